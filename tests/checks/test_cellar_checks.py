"""Each rule for cellars is broken by one change to a sound house."""

import pytest
from deep import deep_house
from msgspec.structs import replace

import housewright as hw
from housewright.model.cellars import cellar_doors, outside_hatches
from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Side, Span
from housewright.model.ground import Ground
from housewright.model.kinds import RoomKind
from housewright.model.storey import Opening, Room

PLAIN = {"attic": False, "secrets": 0, "furnished": False}


def rules(building):
    return {fault.rule for fault in hw.check(building)}


def changed(building, level, **fields):
    return building.with_storeys(replace(building.storey(level), **fields))


def briefed(building, **keys):
    return replace(building, brief=replace(building.brief, **keys))


def with_opening(building, level, opening):
    return changed(building, level, openings=(*building.storey(level).openings, opening))


@pytest.fixture(scope="module")
def hillside():
    return hw.build("house", seed=1, cellars=1, slope=20, downhill="east", **PLAIN)


@pytest.fixture(scope="module")
def hatched():
    taverns = (hw.build("tavern", seed=seed, cellars=1, **PLAIN) for seed in range(5))
    return next(filter(outside_hatches, taverns))


def test_the_houses_that_are_broken_here_start_sound(hillside, hatched):
    assert not rules(deep_house()) | rules(hillside) | rules(hatched)


def test_a_cellar_too_low_to_stand_in():
    house = deep_house()
    assert "cellar-headroom" in rules(
        changed(house, -1, height=2.1, elevation=house.storeys[0].elevation - 2.1)
    )


@pytest.mark.parametrize(("width", "found"), [(2, set()), (3, {"cellar-outside"})])
def test_only_a_tunnel_may_reach_out_past_the_house(width, found):
    house = replace(deep_house(), size=(16, 16))
    rooms = (*house.storey(-1).rooms, Room("tunnel", "corridor", (Rect(2, 8, width, 5),)))
    house = with_opening(changed(house, -1, rooms=rooms), -1, Opening("way", "arch", Span(2, 8, 3, 8)))
    assert rules(house) == found
    assert "cellar-outside" in rules(replace(house, neighbours=((2, 10),)))


def test_a_window_under_a_room_or_under_steps_gets_no_light():
    house = deep_house()
    under_hall = Opening("dark", "window", Span(7, 6, 7, 7), sill=1.7, head=2.4)
    assert rules(with_opening(house, -1, under_hall)) == {"light-well"}
    assert "light-well" in rules(changed(house, 0, steps=(Steps(Rect(-2, 4, 2, 1), Side.EAST),)))


def test_a_cellar_door_on_level_ground_opens_into_the_earth():
    door = Opening("buried", "door", Span(0, 2, 0, 3), swing=Side.WEST)
    assert "opens-onto-nothing" in rules(with_opening(deep_house(), -1, door))


@pytest.mark.parametrize(("sunk", "words"), [(0.1, "into the earth"), (-0.4, "above the ground")])
def test_a_hillside_door_is_within_a_doorstep_of_the_ground(hillside, sunk, words):
    cellar = hillside.storey(-1)
    moved = changed(hillside, -1, elevation=cellar.elevation - sunk, height=cellar.height + sunk)
    assert any(words in fault.message for fault in hw.check(moved) if fault.rule == "opens-onto-nothing")


def test_a_hillside_door_is_a_way_in_unless_steps_stand_before_it(hillside):
    (door,) = cellar_doors(hillside)
    stairs = tuple(stair for stair in hillside.stairs if stair.levels[0] >= 0)
    assert "unreachable" not in rules(replace(hillside, stairs=stairs))
    steps = (*hillside.ground_storey.steps, Steps(door.rect, door.facing.opposite))
    assert any("stand before" in fault.message for fault in hw.check(changed(hillside, 0, steps=steps)))


def test_a_hillside_door_at_the_top_of_a_cliff_is_cut_off(hillside):
    (door,), ground = cellar_doors(hillside), hillside.ground
    edge = door.rect.x - ground.origin[0]
    heights = tuple(tuple(height - 5 * (x > edge) for x, height in enumerate(row)) for row in ground.heights)
    faults = hw.check(replace(hillside, ground=replace(ground, heights=heights)))
    assert any(fault.rule == "cut-off" and door.opening.id in fault.message for fault in faults)


def test_a_hatch_is_clear_of_steps_and_doors(hatched):
    (hatch,) = outside_hatches(hatched)
    assert "hatch-blocked" in rules(changed(hatched, 0, steps=(Steps(hatch.rects[0]),)))
    assert "hatch-blocked" in rules(
        with_opening(hatched, 0, Opening("over", "arch", Span.between(*hatch.path[:2])))
    )


@pytest.mark.parametrize("height", [-0.6, 0.3])
def test_a_hatch_lies_a_kerb_above_the_ground(hatched, height):
    width, depth = hatched.size
    ground = Ground((-5, -5), ((height,) * (width + 11),) * (depth + 11))
    assert "hatch-level" in rules(replace(hatched, ground=ground))


@pytest.mark.parametrize("keys", [{"cellars": 0}, {"cellars": 2}, {"attic": False}])
def test_a_building_has_the_cellars_and_the_attic_that_its_brief_states(keys):
    assert not rules(briefed(deep_house(), cellars=1, attic=True))
    assert rules(briefed(deep_house(), **keys)) == {"brief-storeys"}


def test_a_cellar_adjoins_a_room_over_it_by_a_stair():
    house = hw.build("house", seed=1, rooms="living room, kitchen with a wine cellar", **PLAIN)
    rooms = [replace(e, adjoins=("living room",)) if e.in_cellar else e for e in house.brief.rooms]
    (fault,) = hw.check(briefed(house, rooms=tuple(rooms)))
    assert (fault.rule, "no stair or trapdoor" in fault.message) == ("adjoins", True)
    missing = RoomKind("crypt", storey="cellar")
    assert rules(briefed(house, rooms=(*house.brief.rooms, missing))) == {"room-missing"}


@pytest.mark.parametrize(("side", "is_too_wide"), [(100, False), (101, True)])
def test_a_tunnel_is_measured_in_metres_on_the_finest_cells(side, is_too_wide):
    house = replace(deep_house(), cell=0.02, size=(120, 130))
    rooms = (*house.storey(-1).rooms, Room("tunnel", "corridor", (Rect(2, 20, side, 105),)))
    assert ("cellar-outside" in rules(changed(house, -1, rooms=rooms, columns=()))) is is_too_wide
