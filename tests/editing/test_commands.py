"""The commands `edit` and `mend`, waivers, notes, and the queries that a script uses."""

import json

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.api.changing import edit_building
from housewright.cli import main
from housewright.differences import differences
from housewright.draw.battlemap.key import MapKey
from housewright.model.things import exchanged
from housewright.model.waivers import Waiver


@pytest.fixture(scope="module")
def inn():
    return hw.build("tavern", seed=7)


@pytest.fixture
def saved(inn, tmp_path):
    hw.save(inn, tmp_path / "inn.json")
    return tmp_path / "inn.json"


def test_the_command_prints_what_else_it_changed(inn, saved, capsys):
    assert main(["edit", str(saved), "add a workshop next to the kitchen", "-o", str(saved)]) == 0
    said, after = capsys.readouterr().out, hw.load(saved)
    [room] = {room.id for room in after.rooms} - {room.id for room in inn.rooms}
    assert room in said and all(door.id in said for door in after.contents(room).doors)


def test_one_refused_change_writes_nothing(saved, capsys):
    before = saved.read_bytes()
    changes = [
        "rename the taproom to The Lamb",
        "move the wall between taproom-1 and kitchen-1 40 into kitchen-1",
    ]
    assert main(["edit", str(saved), *changes, "-o", str(saved)]) == 2
    assert "The nearest change that can be made" in capsys.readouterr().err
    assert saved.read_bytes() == before


def test_mend_leaves_a_sound_file_as_it_is(inn, saved, capsys):
    saved.write_text(json.dumps(json.loads(saved.read_text()), indent=3))
    before = saved.read_bytes()
    assert main(["mend", str(saved), "-o", str(saved)]) == 0
    assert "is sound" in capsys.readouterr().out
    assert saved.read_bytes() == before and hw.mend(inn) is inn


def test_a_fault_that_the_file_had_blocks_no_edit_and_is_left_alone(inn):
    ground = inn.ground_storey
    faulty = inn.with_storeys(
        ground.with_furniture(
            [*ground.furniture, replace(next(p for p in ground.furniture if p.blocks), id="twin")]
        )
    )
    after = hw.edit(faulty, "add a window to bedroom-1", "rename bedroom-2 to Loft")
    assert hw.check(after) == hw.check(faulty) != []
    assert after.ground_storey == faulty.ground_storey
    assert not hw.check(hw.mend(after))


def test_a_wish_of_the_brief_is_waived_for_one_room_and_only_while_it_must_be(inn):
    window, *others = inn.contents("bedroom-1").windows
    dark = hw.edit(inn, [f"remove {each.id}" for each in (window, *others)])
    assert dark.waived == (Waiver("no-window", "bedroom-1"),) and not hw.check(dark)
    assert [fault.rule for fault in hw.check(replace(dark, waived=(Waiver("no-window", "bedroom-2"),)))] == [
        "no-window"
    ]
    assert hw.edit(dark, "add a window to bedroom-1").waived == ()


def test_a_rule_of_soundness_cannot_be_waived(saved):
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"waived": [{"rule": "unreachable"}]}))
    with pytest.raises(hw.HousewrightError, match="unreachable"):
        hw.load(saved)


def test_notes_are_saved_and_reach_the_key_and_no_file_of_the_players(inn, tmp_path):
    noted = hw.edit(
        inn, "note on the taproom: <b>Zebedee</b> owes money", "note on the building: Quillon burns it"
    )
    hw.save(noted, tmp_path / "inn.json")
    assert hw.load(tmp_path / "inn.json").room("taproom-1").notes == "<b>Zebedee</b> owes money"
    key = repr(MapKey(noted).sections(None, False))
    assert "Zebedee" in key and "Quillon" in key
    for name in ("a.svg", "a.txt", "a.tmj", "a.dd2vtt"):
        hw.save(noted, tmp_path / name, **{"view": "players"} if name in ("a.svg", "a.txt", "a.tmj") else {})
    written = b"".join(file.read_bytes() for file in tmp_path.glob("a*") if file.is_file())
    assert b"Zebedee" not in written and b"Quillon" not in written


@pytest.mark.parametrize("changes", [(), (3,), ("add a cellar",) * 1001])
def test_changes_that_are_not_a_few_phrases_are_refused(inn, changes):
    with pytest.raises(hw.HousewrightError, match="change"):
        hw.edit(inn, *changes)


def test_a_script_finds_a_room_its_neighbours_and_its_contents(inn):
    taproom = inn.room("taproom-1")
    assert inn.room_at(*taproom.rects[0][:2]) is taproom and inn.room_at(-1, -1) is None
    assert inn.storey_of(taproom) is inn.ground_storey
    beside, joined = (
        {room.id for room in query(taproom)} for query in (inn.rooms_beside, inn.rooms_joined_to)
    )
    assert "kitchen-1" in joined <= beside and all(taproom in inn.rooms_beside(name) for name in beside)
    assert inn.room("landing-1") in inn.rooms_joined_to("hall-1")
    every = [piece for room in inn.rooms for piece in inn.contents(room).furniture]
    assert sorted(p.id for p in every) == sorted(p.id for storey in inn.storeys for p in storey.furniture)
    with pytest.raises(hw.HousewrightError, match="Did you mean 'taproom-1'"):
        inn.room("taprom-1")


def test_with_no_file_named_the_change_is_saved_under_a_new_name(saved, monkeypatch):
    monkeypatch.chdir(saved.parent)
    for name in ("Lamb", "Flag"):
        assert main(["edit", "inn.json", f"rename the taproom to {name}"]) == 0
    names = [
        hw.load(file).room("taproom-1").name for file in ("inn.json", "inn-edited.json", "inn-edited-2.json")
    ]
    assert names == [None, "Lamb", "Flag"]


def test_a_piece_that_has_the_id_of_a_room_keeps_it_and_can_be_named(inn):
    piece = inn.contents("kitchen-1").furniture[0]
    twins = exchanged(inn, {piece.id: replace(piece, id="kitchen-1")})
    assert (
        hw.edit(twins, "rename kitchen-1 to Galley").ground_storey.furniture == twins.ground_storey.furniture
    )
    after = hw.edit(twins, "remove kitchen-1-piece")
    assert after.rooms == inn.rooms and piece.rect not in {
        each.rect for each in after.ground_storey.furniture
    }


def test_the_loss_of_something_pinned_is_always_printed(inn):
    pinned = hw.edit(inn, "pin the buttery")
    bare = pinned.with_storeys(pinned.ground_storey.with_furniture([]))
    [line] = [line for line in differences(pinned, bare, ["furniture"]) if "pinned" in line]
    assert all(piece.id in line for piece in inn.contents("buttery-1").furniture)


def test_a_refusal_names_every_change_that_cannot_be_made(inn):
    with pytest.raises(hw.HousewrightError) as refused:
        hw.edit(inn, "remove the moat", "rename the taproom to Lamb", "lock door-900")
    assert refused.value.phrase == "remove the moat" and "door-900" in str(refused.value)
    assert "Lamb" not in str(refused.value)


def test_a_room_is_given_its_label_where_its_id_would_mislead(inn):
    lines = edit_building(inn, ["make the buttery a chapel", "note on buttery-1: cold"]).lines
    assert lines[-1].endswith("buttery-1 (chapel)")


def test_walls_and_a_roof_are_never_taken_for_furniture(inn):
    after = hw.edit(inn, "rename the taproom to Lamb", "give it fieldstone walls and a thatched roof")
    assert after.ground_storey.furniture == inn.ground_storey.furniture
    assert after.room("taproom-1").cladding == "rubble" and "thatch" in {
        roof.covering for roof in after.roofs
    }
    with pytest.raises(hw.HousewrightError, match="gingerbread"):
        hw.edit(inn, "rename the taproom to Lamb", "give it gingerbread walls")


def test_a_curtain_between_rooms_is_an_arch_and_a_chest_stands_at_the_foot_of_a_bed(inn):
    after = hw.edit(inn, "put a curtain between the kitchen and the taproom")
    assert any(way.pinned and way.is_archway for way in after.contents("kitchen-1").doors)
    held = hw.edit(inn, "put a chest at the foot of single-bed-3").contents("bedroom-2").furniture
    [chest] = [piece for piece in held if piece.pinned]
    assert any(chest.rect.contact(piece.rect) for piece in held if "bed" in piece.kind)
