"""Each action, drag and tool of the studio's editor is an edit whose phrase means just that edit."""

import shlex
import shutil
from contextlib import suppress

import pytest
from studio.visiting import LODGE

import housewright as hw
from housewright.cli import main
from housewright.errors import HousewrightError
from housewright.model.geometry import Rect, Span
from housewright.model.roofs import Roof
from housewright.model.things import things_in
from housewright.readers.edits import phrase_of, read_edits
from housewright.studio import jobs, limits
from housewright.studio.editor.actions import actions_on, actions_on_building, storeys_to_add
from housewright.studio.editor.gestures import Drop, moved, placed, tools_for
from housewright.studio.editor.jobs import Typed, building_in, edited
from housewright.studio.editor.report import in_plan_words
from housewright.studio.editor.targets import targets_on, walls_of
from housewright.studio.file_cache import File
from housewright.studio.order import BuildRequest

AWKWARD = """<b>it's</b> "Tom's", 'and' --seed 3;\nthen remove the hall"""


@pytest.fixture(scope="module")
def house():
    return hw.build("house", seed=3, heist="easy")


@pytest.fixture(scope="module")
def lodge():
    return hw.load(LODGE)


def read_back(phrase, building):
    with suppress(HousewrightError):
        return [*map(phrase_of, read_edits(phrase, building, building))]


def test_the_phrase_of_every_action_and_gesture_reads_back_as_its_edit(house):
    walls = walls_of(house.storey(0))
    things = {name: at.thing for name, at in things_in(house).items() if not isinstance(at.thing, Roof)}
    actions = [*actions_on_building(house, 1), *storeys_to_add()]
    one_of_each = {getattr(thing, "kind", type(thing)): name for name, thing in things.items()}
    for name, thing in ({name: things[name] for name in one_of_each.values()} | walls).items():
        actions += actions_on(house, name, thing)
    texts = {"Purpose": ["study", "alchemist's den"], "Name": [AWKWARD, ""], "Note": [AWKWARD]}
    edits = [
        edit
        for action in actions
        for value in action.options or texts.get(action.label, [""])
        for edit in action.edits(value)
    ]
    drops = [Drop(0, (1, 0), nudged=True), Drop(0, (-20, 2)), Drop(0, wall=next(iter(walls)))]
    edits += [moved(house, name, drop) for name in ("door-1", "stair-1", "loot-1") for drop in drops]
    for tool in tools_for(house).values():
        drop = drops[2] if tool.kind == "opening" else Drop(0, cell=(-2, 3), size=(2, 3))
        edits.append(placed(house, tool, drop))
    assert len(edits) > 500
    assert [phrase for phrase in map(phrase_of, edits) if read_back(phrase, house) != [phrase]] == []


def test_every_edge_between_two_rooms_is_in_one_wall_that_can_be_dragged(house):
    for storey in house.storeys:
        edges = [edge for wall in walls_of(storey).values() for edge in wall.span.edges()]
        assert sorted(edges) == sorted(edge for border in storey.borders for edge in border.span.edges())


def test_a_stair_is_selected_on_both_its_storeys_and_the_heist_only_where_it_is_drawn(house):
    shown = {level: {target.id for target in targets_on(house, level)} for level in (0, 1)}
    assert "stair-1" in shown[0] & shown[1]
    level = house.heist.loot[0].at[0]
    assert "loot-1" in {target.id for target in targets_on(house, level)}
    assert "loot-1" not in {target.id for target in targets_on(house, level, with_heist=False)}


@pytest.mark.parametrize("settings", [{}, {"cell": "5ft", "size": "40x36", "heist": "easy"}])
def test_the_grid_lies_where_the_plan_is_drawn(settings):
    picture = jobs.plan(hw.build("cottage", seed=2, **settings), 0, ["patrols"])
    x, y = picture.svg.split('class="storey level-0" transform="translate(')[1].split(")")[0].split()
    assert picture.scene["origin"] == pytest.approx((float(x), float(y)), abs=0.01)


@pytest.mark.parametrize(
    ("wall", "by", "room", "rect"),
    [
        ("parlour-1/south/kitchen-1/0", (0, 1), "parlour-1", Rect(3, 0, 5, 5)),
        ("parlour-1/south/kitchen-1/0", (0, -1), "kitchen-1", Rect(3, 3, 5, 5)),
        ("bedroom-1/east//0", (2, 0), "bedroom-1", Rect(8, 0, 6, 8)),
    ],
)
def test_a_wall_goes_where_it_is_dropped(lodge, wall, by, room, rect):
    done = edited(lodge, [moved(lodge, wall, Drop(0, by))])
    assert done.building.room(room).rects == (rect,)
    assert building_in(done.snapshot) == done.building


def test_a_door_goes_into_the_wall_that_it_is_dropped_on(lodge):
    done = edited(lodge, [moved(lodge, "door-4", Drop(0, wall="kitchen-1/east/bedroom-1/0", along=1))])
    assert things_in(done.building)["door-4"].thing.span == Span(8, 5, 8, 6)


def test_a_typed_phrase_is_kept_by_ids_and_it_is_what_is_selected(lodge):
    assert edited(lodge, Typed("pin room 2")).phrases == ["pin parlour-1"]
    assert edited(lodge, Typed("pin it", "chest-1")).phrases == ["pin chest-1"]
    assert edited(lodge, Typed("unpin the chest")).snapshot is None


def test_a_message_has_the_plans_names_and_the_users_own_words(lodge):
    text = "hall-1 is now called 'Storey 2 of hall-1'; door-1 moved from 1,8 on storey 0 to 2,8 on storey 1"
    assert in_plan_words(text, 0, [lodge]) == (
        "Hall is now called 'Storey 2 of hall-1'; door-1 moved from 1,8 to 2,8 on the first floor"
    )
    renamed = hw.edit(lodge, "rename parlour-1 to Tom's Den")
    for asked, said in (
        ("pin parlour-1", "Pinned Tom's Den "),
        ("put a rug in parlour-1 and turn it", "to Tom's Den,"),
    ):
        assert said in in_plan_words(edited(renamed, Typed(asked)).lines[0], 0, [renamed])


def test_the_command_for_an_edited_file_writes_the_same_bytes(lodge, tmp_path, monkeypatch):
    building, phrases = lodge, []
    for text in ("split room 4", "rename room 4 to Tom's Den", "remove the chest"):
        done = edited(building, Typed(text))
        building, phrases = building_in(done.snapshot), phrases + done.phrases
    order = BuildRequest("", {}, {}, tuple(phrases), saved=File(LODGE.name, LODGE.read_bytes()))
    monkeypatch.chdir(tmp_path)
    shutil.copy(LODGE, tmp_path)
    assert main(shlex.split(order.command())[1:]) == 0
    assert (tmp_path / "lodge.glb").read_bytes() == jobs.download(building, "lodge.glb", {}, order).content


def test_an_edited_building_is_held_to_the_studios_limits(lodge, monkeypatch):
    with pytest.raises(HousewrightError, match="up to 10,000 letters"):
        edited(lodge, Typed("note on the hall: " + "x" * 10_000))
    monkeypatch.setattr(limits, "MAX_SIDE_CELLS", 13)
    with pytest.raises(HousewrightError, match="The studio takes 13 a side"):
        edited(lodge, [moved(lodge, "bedroom-1/east//0", Drop(0, (2, 0)))])
