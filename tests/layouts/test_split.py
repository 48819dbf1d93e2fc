from itertools import combinations

import pytest
from surveying import openings, reached, rooms

import housewright as hw
from housewright.model.geometry import Rect

SEEDS = range(12)


def split(**settings):
    return hw.build("split", **settings)


def inner_doors(building):
    """Between two passages, where a leaf could open into neither, the doorway is an arch."""
    return [door for door, one, other in openings(building, "door", "arch") if one and other]


def is_splitting(rects, doors, cutoff):
    """Whether some rooms came of cutting their bounds by the rules, with one door in each new wall."""
    if len(rects) == 1:
        return True
    bounds = Rect.enclosing(rects)
    if min(bounds.w, bounds.h) <= cutoff:
        return False
    vertically = bounds.w >= bounds.h
    for offset in range(1, bounds.w if vertically else bounds.h):
        halves = bounds.cut(offset, vertically)
        parts = [[rect for rect in rects if half.holds(rect)] for half in halves]
        near, far = (set(half.cells()) for half in halves)
        through = [door for door in doors if door.flanks()[0][0] in near and door.flanks()[0][1] in far]
        whole = sum(map(len, parts)) == len(rects)
        if whole and len(through) == 1 and all(is_splitting(part, doors, cutoff) for part in parts):
            return True
    return False


@pytest.mark.parametrize("cutoff", [1, 2, 5])
def test_wide_rooms_are_cut_vertically_and_tall_ones_horizontally_with_a_door_in_each_wall(cutoff):
    for seed in SEEDS:
        building = split(seed=seed, size="14x10", cutoff=cutoff)
        doors = [door.span for door in inner_doors(building)]
        assert {door.length for door in doors} == {1}
        assert len(doors) == len(rooms(building)) - 1
        assert is_splitting([rect for room in rooms(building) for rect in room.rects], doors, cutoff)


def test_without_quitting_each_room_is_cut_down_to_the_cutoff():
    assert {min(room.rects[0][2:]) for room in rooms(split(seed=1, quit=0, cutoff=3))} == {1, 2, 3}


def test_the_first_room_never_quits():
    assert {len(rooms(split(seed=seed, quit=1))) for seed in SEEDS} == {2}


def test_a_floor_at_the_cutoff_stays_one_room():
    assert len(rooms(split(seed=0, size="20x2"))) == 1


@pytest.mark.parametrize(("paint", "least", "most"), [(0, 0, 0), (0.3, 0.25, 0.35), (1, 1, 1)])
def test_floors_are_painted_by_chance(paint, least, most):
    floors = [room.paint for seed in SEEDS for room in rooms(split(seed=seed, paint=paint))]
    assert least <= sum(map(bool, floors)) / len(floors) <= most


def test_a_smaller_cell_gives_more_cells_and_a_note_that_doors_are_narrow():
    with pytest.warns(hw.HousewrightWarning, match="too narrow to walk through"):
        assert split(seed=0, size="6x4", cell=0.25).size == (24, 16)


def test_no_cut_crosses_the_stairwell():
    for seed in SEEDS:
        building = split(seed=seed, size="12x9", storeys=3, quit=0)
        for stair in building.stairs:
            for level in stair.levels:
                assert len({building.storey(level).room_at[cell] for cell in stair.path}) == 1


def test_a_floor_too_small_for_a_stair_is_refused():
    with pytest.raises(hw.HousewrightError, match="no room for a stair, which needs 2 × 4 m"):
        split(seed=0, size="3x3", storeys=2)


def test_a_footprint_is_split_and_keeps_its_courtyard(tmp_path):
    (ring := tmp_path / "ring.wkt").write_text(
        "POLYGON ((0 0, 18 0, 18 14, 0 14, 0 0), (6 5, 12 5, 12 9, 6 9, 6 5))"
    )
    for seed in SEEDS:
        building = split(seed=seed, footprint=ring, storeys=2)
        assert [room.area for room in rooms(building) if not room.roofed] == [24]
        assert reached(building) == set(rooms(building))


def test_seeds_give_different_plans():
    assert all(one != other for one, other in combinations([split(seed=s).storeys for s in SEEDS], 2))
