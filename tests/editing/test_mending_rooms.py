"""`mend` of files whose rooms, ids, levels and paths have been edited by hand."""

import json
from functools import cache
from itertools import permutations, product
from random import Random

import pytest

import housewright as hw
from housewright.model.geometry import Rect, Side
from housewright.readers.brief import built_ins

built = cache(hw.build)


@pytest.fixture
def mended(tmp_path):
    """Saves a building, changes the JSON, and then reads and mends it."""

    def mend(building, change):
        hw.save(building, path := tmp_path / "building.json")
        fields = json.loads(path.read_text(encoding="utf-8"))
        change(fields)
        path.write_text(json.dumps(fields), encoding="utf-8")
        after = hw.mend(hw.load(path))
        assert hw.check(after) == []
        return after

    return mend


def with_rects(rects):
    def change(fields):
        for room in (room for storey in fields["storeys"] for room in storey["rooms"]):
            room["rects"] = rects.get(room["id"], room["rects"])

    return change


def wall_moves(building):
    """Yields the new rects of two rooms, for each whole wall between them that could move by a cell."""
    for storey in building.storeys:
        plain = [room for room in storey.rooms if len(room.rects) == 1]
        for (one, other), side in product(permutations(plain, 2), Side):
            [grows], [shrinks] = one.rects, other.rects
            if grows.side(side) == shrinks.side(side.opposite) and shrinks.length(side) > 2:
                grown = Rect.enclosing([grows, grows.beyond(side)])
                yield {one.id: [grown], other.id: [shrinks.pared(side.opposite, 1)[1]]}


def places(building, but=()):
    own = {thing.id for room in but for things in building.contents(room)[:3] for thing in things}
    found = {way.id: way.span for storey in building.storeys for way in storey.openings}
    found |= {piece.id: piece.rect for storey in building.storeys for piece in storey.furniture}
    return {name: place for name, place in found.items() if name not in own}


def floors(building):
    return {room.id: set(room.cells()) for room in building.rooms}


@pytest.mark.parametrize("brief", sorted(built_ins()))
def test_a_wall_moved_by_hand_leaves_the_other_rooms_as_they_were(brief, mended):
    building = next(each for seed in range(5, 12) if any(wall_moves(each := built(brief, seed=seed))))
    moves = list(wall_moves(building))
    for rects in Random(brief).sample(moves, min(3, len(moves))):
        after = mended(building, with_rects(rects))
        assert places(building, but=rects).items() <= places(after).items()
        assert after.stairs == building.stairs
        assert {
            name for name, cells in floors(after).items() if cells != floors(building)[name]
        } <= rects.keys()


# In the tavern of seed 1, the scullery is east of the buttery, and the hall's stair runs along the taproom's wall.
GROWN, SHRUNK = {"buttery-1": [Rect(0, 8, 4, 3)]}, {"scullery-1": [Rect(4, 8, 2, 3)]}


@pytest.mark.parametrize("rects", [GROWN, SHRUNK, GROWN | SHRUNK])
def test_the_room_that_was_forgotten_follows_the_one_that_was_edited(rects, mended):
    after = mended(built("tavern", seed=1), with_rects(rects))
    assert {name: list(after.room(name).rects) for name in GROWN | SHRUNK} == GROWN | SHRUNK


def test_a_wall_goes_round_a_stair(mended):
    tavern = built("tavern", seed=1)
    rects = {
        "taproom-1": [Rect(0, 11, 12, 6), Rect(12, 14, 1, 1)],
        "hall-1": [Rect(12, 12, 2, 2), Rect(13, 14, 1, 1), Rect(12, 15, 2, 2)],
    }
    after = mended(tavern, with_rects(rects))
    assert (after.stairs, floors(after)) == (tavern.stairs, floors(tavern))


def test_a_neighbour_takes_the_floor_of_a_deleted_room(mended):
    tavern = built("tavern", seed=1)

    def delete(fields):
        fields["storeys"][0]["rooms"] = [r for r in fields["storeys"][0]["rooms"] if r["id"] != "pantry-1"]

    assert mended(tavern, delete).ground_storey.room_at.keys() == tavern.ground_storey.room_at.keys()


def test_a_pasted_room_gets_an_id_and_the_floor_that_it_was_drawn_on(mended):
    def paste(fields):
        stable = next(room for room in fields["storeys"][0]["rooms"] if room["id"] == "stable-1")
        fields["storeys"][0]["rooms"].append(stable | {"kind": "woodshed", "rects": [[15, 0, 2, 2]]})

    after = mended(built("tavern", seed=1), paste)
    assert (after.room("woodshed-1").area, after.room("stable-1").area) == (4, 31)


def test_a_piece_of_a_room_becomes_a_room(mended):
    tavern = built("tavern", seed=1)
    snug = tavern.room("snug-1")

    def join(fields):
        rooms = fields["storeys"][0]["rooms"]
        rooms[:] = [room for room in rooms if room["id"] != snug.id]
        with_rects({"parlour-1": [*tavern.room("parlour-1").rects, *snug.rects]})(fields)

    assert mended(tavern, join).room("parlour-2").rects == snug.rects


def test_the_grid_grows_to_hold_a_room(mended):
    after = mended(built("tavern", seed=1), with_rects({"stable-1": [Rect(10, -2, 7, 7)]}))
    assert (after.room("stable-1").rects, after.room("taproom-1").rects) == (
        (Rect(10, 0, 7, 7),),
        (Rect(0, 13, 12, 6),),
    )


def put(*path):
    """A change that sets the value at the end of a path, or works it out from the old one."""

    def change(fields):
        *keys, last, value = path
        for key in keys:
            fields = fields[key]
        fields[last] = value(fields[last]) if callable(value) else value

    return change


SLIPS = {
    "a doubled room": put("storeys", 0, "rooms", lambda rooms: [*rooms, rooms[0]]),
    "a doubled storey": put("storeys", lambda storeys: [*storeys, storeys[1]]),
    "a mistyped level": put("storeys", 1, "level", 5),
    "the level of another": put("storeys", 1, "level", 0),
    "no width": put("storeys", 0, "rooms", 1, "rects", 0, 2, 0),
    "a vast width": put("storeys", 0, "rooms", 1, "rects", 0, 2, 10**9),
    "a slanting span": put("storeys", 0, "openings", 0, "span", 3, lambda y: y + 4),
    "a leap in a path": put("stairs", 0, "path", lambda path: [*path[:2], *path[3:]]),
    "a path astray": put("stairs", 0, "path", 2, 0, 500),
    "a stair with no rects": put("stairs", 0, "rects", []),
    "a stair upside down": put("stairs", 0, "levels", lambda levels: levels[::-1]),
    "a column off the grid": put("storeys", 0, "columns", [{"at": [-3, 4]}]),
    "a column in the air": put("storeys", 0, "columns", [{"at": [1, 1]}]),
    "a pediment indoors": put("storeys", 0, "pediments", [{"span": [0, 11, 3, 11]}]),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_undone_and_nothing_else_changes(slip, mended):
    tavern = built("tavern", seed=1)
    after = mended(tavern, SLIPS[slip])
    assert (floors(after), places(after), after.stairs) == (floors(tavern), places(tavern), tavern.stairs)
    assert [(s.level, s.columns, s.pediments) for s in after.picked()] == [
        (s.level, s.columns, s.pediments) for s in tavern.picked()
    ]


def test_the_storeys_over_a_deleted_one_come_down(mended):
    house = built("townhouse", seed=1)
    after = mended(house, put("storeys", lambda storeys: [s for s in storeys if s["level"] != 1]))
    assert [room.id for room in after.storey(1).rooms] == [room.id for room in house.storey(2).rooms]


def test_a_room_far_off_the_grid_is_left_to_the_user(mended):
    with pytest.raises(hw.HousewrightError, match=r"snug-1.* is off the grid"):
        mended(built("tavern", seed=1), with_rects({"snug-1": [Rect(500, 500, 3, 3)]}))


def test_a_door_into_a_void_becomes_a_rail_again(mended):
    tavern = built("tavern", seed=7, tall_hall=True)
    index = next(n for n, way in enumerate(tavern.storey(1).openings) if way.is_railed)
    assert mended(tavern, put("storeys", 1, "openings", index, "kind", "open")) == tavern


def test_a_walled_up_exit_is_listed_as_spare(mended):
    house = built("modular", seed=1)
    index = next(n for n, placed in enumerate(house.modules) if placed.spare)
    assert mended(house, put("modules", index, "spare", [])).modules == house.modules


def test_a_room_keeps_the_way_to_its_stair(mended):
    house = built("house", seed=0)
    after = mended(house, with_rects({"kitchen-1": [Rect(6, 0, 4, 4)], "hall-1": [Rect(6, 4, 4, 3)]}))
    assert after.stairs == house.stairs
    assert set(Rect(6, 3, 4, 1).cells()) & floors(after)["kitchen-1"] == {(6, 3), (9, 3)}


def test_a_room_that_loses_its_wall_with_the_corridor_keeps_a_lobby_at_its_door(mended):
    tavern = built("tavern", seed=1)
    rects = {"bedroom-1": [Rect(0, 13, 3, 5)], "bedroom-2": [Rect(3, 13, 5, 5)]}
    after = mended(tavern, with_rects(rects))
    assert after.contents("bedroom-1").doors[0].span == tavern.contents("bedroom-1").doors[0].span
    assert (after.room("bedroom-1").area, after.waived) == (16, ())
