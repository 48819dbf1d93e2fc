"""`redo` and `grow` keep what was placed or renamed by hand, and say all that they changed."""

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.cli import main
from housewright.differences import differences
from housewright.model.geometry import Rect
from housewright.model.storey import Furniture

pytestmark = pytest.mark.filterwarnings("ignore:The .* are where they were")


def pieces(building):
    return {piece for storey in building.storeys for piece in storey.furniture}


def with_ground(building, **fields):
    return replace(building, storeys=(replace(building.storey(0), **fields), *building.storeys[1:]))


def renamed(building):
    """Its loot, keys and guards have names and values of the user's own."""
    heist = building.heist
    loot = tuple(replace(piece, name=f"relic {n}", value=n) for n, piece in enumerate(heist.loot))
    keys = tuple(replace(key, name=f"my {key.id}") for key in heist.keys)
    guards = tuple(replace(guard, name=f"my {guard.id}") for guard in heist.guards)
    return replace(building, heist=replace(heist, loot=loot, keys=keys, guards=guards))


def names(heist):
    return (
        [(p.name, p.value) for p in heist.loot],
        [k.name for k in heist.keys],
        [g.name for g in heist.guards],
    )


def locked_rooms(building):
    """The rooms that have a lock on every way in."""
    locks = {}
    for storey in building.storeys:
        for way in (way for way in storey.openings if way.passable):
            for room in filter(None, map(storey.room_at.get, way.span.flanks()[0])):
                locks.setdefault(room.id, set()).add(way.lock)
    return {room: each for room, each in locks.items() if None not in each}


@pytest.mark.parametrize("stage", ["doors", "windows"])
@pytest.mark.parametrize("seed", range(3))
def test_a_room_that_was_furnished_by_hand_stays_as_it_is(stage, seed):
    built = hw.build("tavern", seed=seed)
    ground = built.storey(0)
    kitchen = next(room for room in ground.rooms if room.kind == "kitchen")
    own = [piece for piece in ground.furniture if ground.room_at[piece.rect[:2]] is kitchen]
    edited = with_ground(built, furniture=tuple(piece for piece in ground.furniture if piece is not own[0]))
    after = hw.redo(edited, stage, seed=5)
    left = {piece for piece in after.storey(0).furniture if piece.rect[:2] in kitchen.cells()}
    assert left == set(own[1:]) and hw.check(after) == []
    assert pieces(after) != pieces(edited), "the rooms that nobody touched follow their doors and windows"


@pytest.mark.parametrize("stage", ["doors", "windows"])
def test_one_piece_in_a_bare_house_gets_no_company(stage):
    built = hw.build("cottage", seed=2, cellars=0, attic=False)
    mine = replace(max(built.storey(0).furniture, key=lambda piece: piece.rect.area), id="mine")
    assert pieces(hw.redo(with_ground(built, furniture=(mine,)), stage, seed=1)) == {mine}


def test_rooms_are_still_known_to_be_untouched_after_a_redo():
    once = hw.redo(hw.build("tavern", seed=3), "doors", seed=1)
    twice = hw.redo(once, "windows", seed=2)
    assert {piece.id for piece in pieces(twice)} - {piece.id for piece in pieces(once)}
    old, new = ({replace(piece, id="") for piece in each.storey(0).furniture} for each in (once, twice))
    assert len(set(once.storey(0).furniture) & set(twice.storey(0).furniture)) == len(old & new) > 0


def test_new_doors_leave_the_windows():
    before = hw.build("house", seed=4)
    windows = [[way for way in storey.openings if way.kind == "window"] for storey in before.storeys]
    after = hw.redo(before, "doors", seed=1)
    assert [[way for way in storey.openings if way.kind == "window"] for storey in after.storeys] == windows


def test_a_piece_with_a_new_wall_through_it_moves_and_is_named():
    bare = hw.build("cottage", layout="undivided", rooms="living room", size="8x6", seed=1)
    (room,) = bare.storey(0).rooms
    rooms = replace(room, rects=(Rect(0, 0, 5, 6),)), replace(room, id="snug", rects=(Rect(5, 0, 3, 6),))
    table = Furniture("my-table", "table", Rect(4, 2, 2, 1))
    edited = with_ground(bare, rooms=rooms, furniture=(table,))
    after = hw.redo(edited, "doors", seed=1)
    assert pieces(after) == {replace(table, rect=Rect(3, 2, 2, 1))}
    assert "Furniture: my-table moved from 4,2 on storey 0 to 3,2 on storey 0" in differences(
        edited, after, ["doors"]
    )


@pytest.mark.parametrize("stage", ["doors", "windows", "furniture"])
@pytest.mark.parametrize("brief", ["tavern", "manor"])
def test_a_heist_keeps_its_names_and_its_locks_and_is_proved_again(brief, stage):
    before = renamed(hw.build(brief, seed=6, heist="normal"))
    after = hw.redo(before, stage, seed=3)
    assert names(after.heist) == names(before.heist) and hw.check(after) == []
    assert locked_rooms(after) == locked_rooms(before) != {}
    for old, new in zip(before.heist.loot, after.heist.loot, strict=True):
        room_at = before.storey(old.at[0]).room_at
        assert (new.at[0], room_at[new.at[1:]]) == (old.at[0], room_at[old.at[1:]])


def test_a_key_that_comes_to_lie_behind_its_own_lock_is_brought_out():
    built = hw.build("tavern", seed=6, heist="normal")
    key, prize = built.heist.keys[0], None
    for piece in built.heist.loot:
        room = built.storey(piece.at[0]).room_at[piece.at[1:]]
        prize = piece if locked_rooms(built).get(room.id) == {key.id} else prize
    keys = (replace(key, at=prize.at), *built.heist.keys[1:])
    edited = replace(built, heist=replace(built.heist, keys=keys))
    assert hw.check(edited) and hw.check(hw.redo(edited, "windows", seed=1)) == []


def test_growing_keeps_the_furniture_the_heist_and_the_roofs():
    built = renamed(hw.build("modular", seed=1, heist="easy"))
    roofs = tuple(replace(roof, covering="slate") if roof.level == 0 else roof for roof in built.roofs)
    stacks = tuple(replace(stack, height=9.0) for stack in built.chimneys)
    before = replace(built, roofs=roofs, chimneys=stacks)
    assert any(roof.covering != "slate" for roof in roofs)
    after = hw.grow(before, 2)
    assert pieces(before) < pieces(after) and hw.check(after) == []
    assert after.heist.loot == before.heist.loot and names(after.heist) == names(before.heist)
    low = {cell for roof in roofs if roof.level == 0 and roof.form != "flat" for cell in roof.cells()}
    still = [roof for roof in after.roofs if roof.level == 0 and low.intersection(roof.cells())]
    assert {roof.covering for roof in still if roof.form != "flat"} == {"slate"}
    assert set(stacks) & set(after.chimneys)


def test_a_fault_that_a_file_has_does_not_stop_it_growing():
    built = hw.build("modular", seed=1)
    ground = built.storey(0)
    faulty = with_ground(built, furniture=(*ground.furniture, replace(ground.furniture[0], id="twin")))
    faults = {fault.message for fault in hw.check(faulty)}
    assert faults and {fault.message for fault in hw.check(hw.grow(faulty))} == faults


def test_the_commands_print_all_that_they_changed(tmp_path, capsys):
    saved, out = tmp_path / "house.json", tmp_path / "after.json"
    hw.save(before := hw.build("modular", seed=1, heist="easy"), saved)
    assert main(["grow", str(saved), "--modules", "3", "-o", str(out)]) == 0
    said, after = capsys.readouterr().out, hw.load(out)
    old, new = (
        {(s.level, way.span): way for s in each.storeys for way in s.openings} for each in (before, after)
    )
    lost = [way.id for place, way in old.items() if place not in new]
    assert lost and all(f"{id} at " in said or f"{id} moved from " in said for id in lost)
    assert all(f"{room.id} added" in said for room in set(after.rooms) - set(before.rooms))
    assert main(["redo", str(saved), "windows", "--seed", "2", "-o", str(out)]) == 0
    said, after = capsys.readouterr().out, hw.load(out)
    changed = {
        storey.room_at[piece.rect[:2]].id
        for storey in after.storeys
        for piece in set(storey.furniture) - pieces(before)
    }
    assert changed and all(room in said for room in changed)
    assert differences(before, before) == []
