"""What is true of every villa."""

import math
import os
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from statistics import median

import pytest
from surveying import laid_out

import housewright as hw
from housewright.model.geometry import Rect, Side, regions
from housewright.model.mirrors import Mirror
from housewright.pipeline import stages

SEEDS = range(30)


@cache
def manor(seed, **settings):
    return laid_out("manor", seed=seed, **settings)


def manors(**settings):
    return [manor(seed, **settings) for seed in (SEEDS[:8] if settings else SEEDS)]


def rooms(building, kind=None):
    return [room for storey in building.storeys for room in storey.rooms if kind in (None, room.kind)]


def walls(storey):
    return frozenset(edge for wall in storey.borders for edge in wall.span.edges())


def ways(storey):
    """For each room, those that it opens into. None is the outside."""
    joined = defaultdict(set)
    for opening in storey.openings:
        if opening.passable:
            one, other = map(storey.room_at.get, opening.span.flanks()[0])
            joined[one].add(other)
            joined[other].add(one)
    return joined


def loops(building):
    return sum(sum(map(len, ways(storey).values())) // 2 - len(storey.rooms) for storey in building.storeys)


def assert_mirrored(building, mirror):
    for storey in building.storeys:
        assert set(map(mirror.span, walls(storey))) == walls(storey)
        doors = {(opening.kind, opening.span) for opening in storey.openings if opening.passable}
        assert {(kind, mirror.span(span)) for kind, span in doors} == doors


def test_the_default_building_is_a_manor_of_about_35_rooms_on_two_storeys():
    assert laid_out(seed=3) == manor(3)
    assert {len(building.storeys) for building in manors()} == {2}
    assert 32 <= median(len(rooms(building)) for building in manors()) <= 38


def test_each_seed_gives_other_walls_and_most_another_outline():
    assert len({walls(building.storey(0)) for building in manors()}) == len(SEEDS)
    assert len({frozenset(building.storey(0).room_at) for building in manors()}) >= 0.9 * len(SEEDS)


@pytest.mark.parametrize("cell", [1.0, 1.524])
def test_walls_and_doors_mirror_and_the_front_door_is_on_the_axis(cell):
    for building in manors(cell=cell):
        assert_mirrored(building, Mirror(x=building.size[0]))
        ground = building.storey(0)
        hall = next(room for room in rooms(building, "hall") if room.name is None).rects[0]
        (door,) = (
            o
            for o in ground.openings
            if o.kind == "door" and o.span.y0 == o.span.y1 == hall.south and hall.x <= o.span.x0 < hall.east
        )
        assert door.span.x0 + door.span.x1 == building.size[0]
        assert door.span.length * cell <= 2


def test_windows_mirror_though_twin_rooms_differ_in_purpose():
    for building in manors():
        for storey in building.storeys:
            windows = {opening.span for opening in storey.openings if opening.kind == "window"}
            assert set(map(Mirror(x=building.size[0]).span, windows)) == windows


def test_both_mirrors_front_to_back_as_well():
    for building in manors(symmetry="both"):
        assert_mirrored(building, Mirror(x=building.size[0]))
        assert_mirrored(building, Mirror(y=building.size[1]))


def test_none_leaves_the_two_sides_unlike():
    for building in manors(symmetry="none"):
        edges = walls(building.storey(0))
        assert set(map(Mirror(x=building.size[0]).span, edges)) != edges


def test_offset_walls_leave_no_gap_between_rooms():
    for building in manors() + manors(symmetry="none"):
        built = building.storey(0).room_at
        outside = (cell for cell in Rect(0, 0, *building.size).grown(1).cells() if cell not in built)
        assert len(list(regions(outside))) == 1


def test_walls_are_offset_so_that_rooms_are_staggered():
    def staggered(one, other):
        beside = one.east == other.x and one.y < other.y < one.south < other.south
        return beside or (one.south == other.y and one.x < other.x < one.east < other.east)

    grounds = [[room.rects[0] for room in building.storey(0).rooms] for building in manors()]
    assert sum(any(staggered(*pair) for pair in product(rects, rects)) for rects in grounds) >= len(SEEDS) / 2


def test_rooms_range_from_closets_to_great_halls_galleries_and_courts():
    areas = [[room.area for room in rooms(building)] for building in manors()]
    assert median(max(each) / min(each) for each in areas) >= 6
    labels = Counter(room.name or room.kind for building in manors() for room in rooms(building))
    assert min(labels[label] for label in ("great hall", "gallery", "courtyard", "closet", "portico")) >= 3


@pytest.mark.parametrize("symmetry", ["left-right", "both", "none"])
def test_nobody_passes_through_a_bedroom_or_a_privy(symmetry):
    for building in manors(symmetry=symmetry, loops=1):
        assert rooms(building, "bedroom")
        for storey in building.storeys:
            for room, others in ways(storey).items():
                if room and room.kind in ("bedroom", "privy", "bathroom", "vault"):
                    assert sum(other.kind != "closet" for other in others) == 1


def test_the_kitchen_opens_into_the_dining_room_and_has_the_service_rooms_about_it():
    def reach(building, wanted):
        kitchen = rooms(building, "kitchen")[0].rects[0]
        ground = building.storey(0).rooms
        return [math.dist(room.rects[0][:2], kitchen[:2]) for room in ground if room.kind in wanted]

    service, state = [], []
    for building in manors():
        (kitchen,), dining = rooms(building, "kitchen"), rooms(building, "dining room")
        assert not ways(building.storey(0))[kitchen].isdisjoint(dining)
        service += reach(building, ("pantry", "scullery", "servants' hall", "buttery"))
        state += reach(building, ("drawing room", "library", "parlour", "music room"))
    assert 2 * median(service) < median(state)


def test_no_servants_hall_dwarfs_the_kitchen():
    pairs = [(rooms(b, "kitchen")[0], hall) for b in manors() for hall in rooms(b, "servants' hall")]
    assert len(pairs) >= 10
    assert all(hall.area <= 1.5 * kitchen.area for kitchen, hall in pairs)


def test_most_bedrooms_are_upstairs():
    levels = [s.level for b in manors() for s in b.storeys for room in s.rooms if room.kind == "bedroom"]
    assert sum(levels) > 0.85 * len(levels) > 4 * len(SEEDS)


def test_loops_adds_doors():
    few, some, many = (sum(map(loops, manors(loops=chance))) for chance in (0, 0.5, 1))
    assert few < some < many


def test_stairs_come_in_mirrored_pairs_or_stand_on_the_axis():
    for building in manors():
        mirror, ground = Mirror(x=building.size[0]), building.storey(0)
        paths = {stair.path for stair in building.stairs}
        for path in paths:
            hall = ground.room_at[path[0]].rects[0]
            assert tuple(map(mirror.cell, path)) in paths or mirror.rect(hall) == hall


@pytest.mark.parametrize("symmetry", ["left-right", "both", "none"])
@pytest.mark.parametrize(
    ("size", "storeys", "cell", "height"),
    [
        ((12, 12), 1, 1.0, 3.6),
        ((12, 12), 2, 1.0, 3.6),
        ((13, 45), 3, 0.9, 2.4),
        ((70, 13), 2, 1.0, 3.6),
        ((30, 24), 8, 1.6, 3.6),
        ((40, 30), 2, 1.2, 8),
        ((80, 60), 2, 1.0, 3.6),
    ],
)
def test_it_takes_most_of_any_size_and_no_more(size, storeys, cell, height, symmetry):
    building = manor(1, size=size, storeys=storeys, cell=cell, height=height, symmetry=symmetry)
    assert len(building.storeys) == storeys
    assert all(
        0.7 * side <= cells * cell <= side + cell / 2 for side, cells in zip(size, building.size, strict=True)
    )


def test_a_size_too_small_is_refused_with_the_least_that_builds():
    with pytest.raises(hw.HousewrightError, match="needs at least 12 × 8 m"):
        manor(0, size=(11, 20))
    for building in manors(size=(12, 8)):
        assert all(rooms(building, kind) for kind in ("kitchen", "dining room", "bedroom"))


@pytest.mark.parametrize("blind", [("west",), ("east", "west"), ("north", "east", "west")])
def test_blind_sides_have_no_opening(blind):
    for building in manors(blind=blind, size=(26, 24)):
        party = {edge for side in blind for edge in Rect(0, 0, *building.size).side(Side(side)).edges()}
        assert party.isdisjoint(o.span.part(0) for storey in building.storeys for o in storey.openings)
        assert rooms(building, "kitchen")


def test_the_front_cannot_be_blind():
    with pytest.raises(hw.HousewrightError, match="front door is in its south side"):
        manor(0, blind=("south",))


@pytest.mark.parametrize("seed", range(4))
def test_listed_rooms_are_there_as_often_as_the_brief_says(seed):
    listed = [
        "chapel",
        "courtyard",
        "dining room",
        {"kind": "bedroom", "count": 7},
        {"kind": "library", "count": 0},
        {"kind": "laboratory", "name": "alchemist's den", "area": [55, 90], "storey": "upper"},
        {"kind": "store", "name": "plate room", "adjoins": "dining room"},
    ]
    building = laid_out("manor", seed=seed, rooms=listed)
    counts = Counter(room.kind for room in rooms(building))
    assert [counts[kind] for kind in ("chapel", "bedroom", "library", "kitchen")] == [1, 7, 0, 1]
    assert counts["courtyard"]
    (den,) = (room for room in building.storey(1).rooms if room.name == "alchemist's den")
    assert den.area >= 55
    (plate,) = (room for room in rooms(building) if room.name == "plate room")
    assert any(plate.rects[0].contact(room.rects[0]) for room in rooms(building, "dining room"))


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"kind": "ballroom", "area": [150, 200]}, "no place for 1 × ballroom, which needs at least 150 m²"),
        ({"kind": "bedroom", "count": 400}, "far more than this villa can hold"),
        ({"kind": "study", "storey": 5}, "top storey is 1"),
    ],
)
def test_a_room_that_cannot_fit_is_named_unless_it_is_optional(entry, words):
    with pytest.raises(hw.HousewrightError, match=words):
        laid_out("manor", seed=0, size=(12, 10), rooms=[entry])
    assert laid_out("manor", seed=0, size=(12, 10), rooms=[entry | {"optional": True}])


def test_a_large_private_room_is_found_a_place_without_costing_the_kitchen():
    listed = [{"kind": "bedroom", "name": "royal bedroom", "area": [60, 90], "storey": "upper"}]
    for seed in range(6):
        building = laid_out("manor", seed=seed, rooms=listed, furnished=False)
        (royal,) = (room for room in rooms(building) if room.name == "royal bedroom")
        assert royal.area >= 60 and rooms(building, "kitchen") and rooms(building, "dining room")


def test_a_seed_gives_the_same_bytes_in_any_process(tmp_path):
    for name in "12":
        command = [sys.executable, "-m", "housewright", "build", "--seed", "5", "-o", f"{name}.json"]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": name}, check=True)
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()


@pytest.mark.parametrize("cell", [1, "5ft"])
def test_the_shared_step_hangs_every_door_that_a_villa_wants(monkeypatch, cell):
    plans = []
    hang_doors = stages.hang_doors
    monkeypatch.setattr(stages, "hang_doors", lambda *given: plans.append(given[1]) or hang_doors(*given))
    for seed in range(12):
        building = laid_out("manor", seed=seed, cell=cell, furnished=False)
        joined = {
            frozenset(room.id for room in storey.rooms_beside(way.span.part(0)))
            for storey in building.storeys
            for way in storey.openings
            if way.passable
        }
        assert joined >= set(map(frozenset, plans[-1].wanted))
