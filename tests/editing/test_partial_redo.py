"""`redo` within a part of a building, and what pins keep from it."""

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.cli import main
from housewright.editing.redoing.masks import MaskGrid
from housewright.model.geometry import Rect
from housewright.model.things import things_in


@pytest.fixture(scope="module")
def inn():
    return hw.build("tavern", seed=7)


def floors(storey):
    return {room.id: frozenset(room.cells()) for room in storey.rooms}


def pieces(building, room):
    return building.contents(room).furniture


@pytest.mark.parametrize(
    ("brief", "settings"),
    [("tavern", {"heist": "easy"}), ("house", {"cell": "5ft"}), ("townhouse", {}), ("manor", {})],
)
def test_an_upper_floor_is_planned_again_and_the_others_are_left_exactly(brief, settings):
    before = hw.build(brief, seed=11, **settings)
    after = hw.redo(before, "rooms", within=1, seed=2)
    assert not hw.check(after) and not after.waived
    assert [storey.level for storey in after.storeys if storey != before.storey(storey.level)] == [1]
    assert after.stairs == before.stairs and after.roofs == before.roofs
    old, new = floors(before.storey(1)), floors(after.storey(1))
    assert old.keys() == new.keys()
    assert len(set(new.values()) - set(old.values())) >= len(old) / 2
    assert all(pieces(after, room) for room in after.storey(1).rooms if room.kind.endswith("room"))


def test_the_same_seed_gives_the_same_plan_and_another_gives_another(inn):
    first, again, other = (hw.redo(inn, "rooms", within="upstairs", seed=seed) for seed in (1, 1, 2))
    assert first == again and floors(first.storey(1)) != floors(other.storey(1))


@pytest.mark.parametrize("stage", ["furniture", "doors", "windows"])
def test_a_stage_within_one_room_changes_only_that_room(inn, stage):
    def others(building):
        own = {each.id for some in building.contents("taproom-1")[:3] for each in some}
        return {name: at for name, at in things_in(building).items() if name not in own}

    after = hw.redo(inn, stage, within="taproom-1", seed=3)
    assert not hw.check(after)
    assert after.contents("taproom-1") != inn.contents("taproom-1")
    assert others(after) == others(inn)
    assert after.brief == inn.brief


def test_what_is_kept_stays_and_its_pin_is_saved(inn, tmp_path):
    held = inn.contents("taproom-1")
    kept = [held.furniture[0].id, held.doors[-1].id, held.windows[0].id, "kitchen-1"]
    hw.save(hw.redo(inn, "furniture", keep=kept, seed=1), tmp_path / "inn.json")
    after = hw.redo(hw.load(tmp_path / "inn.json"), "rooms", "doors", "windows", "furniture", seed=2)
    assert not hw.check(after)
    old, new = things_in(inn), things_in(after)
    for name in [*kept[:3], *(each.id for some in inn.contents("kitchen-1")[:3] for each in some)]:
        assert new[name].thing == replace(old[name].thing, pinned=True)
    assert after.room("kitchen-1").rects == inn.room("kitchen-1").rects
    assert len(pieces(after, "kitchen-1")) == len(pieces(inn, "kitchen-1"))
    assert floors(after.storey(1)) != floors(inn.storey(1))


def test_what_the_user_placed_or_changed_is_pinned_without_asking(inn):
    edited = hw.edit(inn, "rename bedroom-1 to The Blue Room", "add a chest to bedroom-2")
    [chest] = [piece for piece in pieces(edited, "bedroom-2") if piece.pinned]
    after = hw.redo(edited, "rooms", "furniture", within=1, seed=4)
    assert after.room("bedroom-1") == edited.room("bedroom-1")
    assert chest in pieces(after, "bedroom-2")
    assert pieces(after, "bedroom-1") != pieces(edited, "bedroom-1")


def test_a_new_heist_keeps_pinned_loot_and_guards():
    before = hw.build("tavern", seed=7, heist="easy")
    loot, guard = before.heist.loot[0], before.heist.guards[0]
    after = hw.redo(before, "heist", keep=["loot-1", guard.id], seed=5)
    assert not hw.check(after)
    assert (
        replace(loot, pinned=True) in after.heist.loot and replace(guard, pinned=True) in after.heist.guards
    )
    assert {each.at for each in after.heist.loot} != {each.at for each in before.heist.loot}


def test_new_roofs_move_no_wall():
    before = hw.build("house", seed=5, attic=False)
    after = hw.redo(before, "roofs", seed=1)
    assert not hw.check(after) and after.roofs != before.roofs
    assert list(map(floors, after.storeys)) == list(map(floors, before.storeys))


def test_a_turned_building_keeps_its_front_through_new_doors(inn):
    after = hw.redo(hw.edit(inn, "turn the building 180"), "doors", seed=1)
    ground = after.ground_storey
    outside = [way for way in after.contents("hall-1").doors if len(ground.rooms_beside(way.span)) == 1]
    assert any(
        way.span.cells_on(after.facing)[0] not in ground.room_at for way in outside if way.span.horizontal
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("rooms --within taproom-1", "Name some beside it too"),
        ("rooms --within 5", "no storey 5"),
        ("furniture --within taprom-1", "taproom"),
        ("furniture --keep nothing-9", "nothing"),
        ("heist --within 0", "use --keep"),
    ],
)
def test_a_part_that_cannot_be_redone_is_refused_and_nothing_is_written(
    inn, tmp_path, capsys, words, message
):
    hw.save(inn, tmp_path / "inn.json")
    assert main(["redo", str(tmp_path / "inn.json"), *words.split(), "-o", str(tmp_path / "new.json")]) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "new.json").exists()


def test_masks_measure_a_shape():
    grid = MaskGrid(Rect(2, 3, 5, 4))
    block, arm = Rect(2, 3, 3, 4).cells(), Rect(5, 3, 2, 1).cells()
    shape = grid.of(block + arm)
    assert set(grid.cells(shape)) == {*block, *arm}
    assert grid.corners(shape) == 6 and grid.is_connected(shape)
    assert set(grid.cells(grid.narrower_than(shape, 2))) == set(arm)
    assert not grid.is_connected(grid.of([(2, 4), (6, 3)]))


def test_new_doors_do_not_bring_back_an_outside_door_that_the_user_has_waived():
    def street_doors(building):
        ground, doors = building.ground_storey, building.contents("shop-1").doors
        return [door.id for door in doors if not all(map(ground.is_indoors, door.span.beside()))]

    before = hw.build("townhouse", seed=1, rooms="shop, kitchen, 2 bedrooms")
    shut = hw.edit(before, [f"remove {door}" for door in street_doors(before)])
    after = hw.redo(shut, "doors", seed=1)
    assert not hw.check(after) and after.waived == shut.waived != ()


def test_a_shop_stays_on_the_street_in_a_new_plan():
    after = hw.redo(hw.build("domus", seed=4), "rooms", within=0, seed=1)
    ground, shops = after.ground_storey, [room for room in after.rooms if room.kind == "shop"]
    ways = [[way.span.beside() for way in after.contents(shop).doors] for shop in shops]
    assert shops and all(any(not set(cells) <= ground.room_at.keys() for cells in own) for own in ways)
