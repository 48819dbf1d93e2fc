"""Doors and windows keep to a plan's axes, and to what its layout has fixed."""

from random import Random

import pytest
from sketches import sketch

from housewright.checks import check
from housewright.model.brief import Brief
from housewright.model.geometry import Span
from housewright.model.mirrors import images
from housewright.model.plan import Plan
from housewright.model.storey import Opening
from housewright.stages.doors.entrances import add_entrances
from housewright.stages.doors.inner_doors import hang_doors
from housewright.stages.windows.glazing import glaze

KINDS = {"H": "hall", "A": "parlour", "B": "library", "C": "bedroom", "D": "study", "P": "portico"}
SEEDS = range(6)


def house(middle):
    """Three rows of three rooms, of which those on the axis are so many cells wide."""
    rows = [("C", "S", "D", 4), ("E", "T", "F", 5), ("A", "H", "B", 4)]
    return " ".join(f"{west * 5}{centre * middle}{east * 5} " * deep for west, centre, east, deep in rows)


def finished(drawing, seed=0, kinds=KINDS, fixed=(), brief=None, **plan_fields):
    building = sketch(drawing, kinds=kinds, openings=[fixed], brief=brief)
    plan = Plan(building.size, building.storeys, **plan_fields)
    building = add_entrances(building, plan, Random(seed))
    building = glaze(hang_doors(building, plan, Random(seed)), plan)
    assert check(building) == []
    return building.storey(0), plan


def spans(storey, kind):
    return {opening.span for opening in storey.openings if opening.kind == kind}


def outside_doors(storey):
    return {span for span in spans(storey, "door") if not all(c in storey.room_at for c in span.flanks()[0])}


def assert_mirrored(storey, plan):
    at = {opening.span: opening for opening in storey.openings}
    for mirror in plan.mirrors:
        for span, opening in at.items():
            twin = at[mirror.span(span)]
            assert twin.kind == opening.kind
            if twin is not opening and opening.hinge:
                assert twin.swing == mirror.side(opening.swing)
                if len(images(span, plan.mirrors)) > len(plan.mirrors):  # a leaf on an axis must take a side
                    assert twin.hinge == mirror.side(opening.hinge)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("middle", [4, 5])
def test_doors_swings_and_windows_mirror_left_to_right(middle, seed):
    assert_mirrored(*finished(house(middle), seed, mirror_x=10 + middle))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("middle", [4, 5])
def test_they_mirror_in_two_axes(middle, seed):
    assert_mirrored(*finished(house(middle), seed, kinds={"H": "hall"}, mirror_x=10 + middle, mirror_y=13))


@pytest.mark.parametrize(("middle", "door"), [(4, Span(6, 13, 8, 13)), (5, Span(7, 13, 8, 13))])
def test_the_front_door_lies_evenly_across_the_axis(middle, door):
    storey, _ = finished(house(middle), mirror_x=10 + middle)
    assert door in outside_doors(storey)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_image_of_a_door_does_not_make_a_bedroom_a_passage(seed):
    kinds = {"H": "hall", "F": "bedroom", "A": "parlour"}
    storey, plan = finished(house(5), seed, kinds, brief=Brief(layout="drawn", loops=1), mirror_x=15)
    assert_mirrored(storey, plan)
    bedroom = {cell for cell, room in storey.room_at.items() if room.kind == "bedroom"}
    assert sum(not bedroom.isdisjoint(span.flanks()[0]) for span in spans(storey, "door")) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_doors_mirror_where_the_walls_do_though_other_walls_do_not(seed):
    storey, _ = finished("CCCCDDDDDDDDD " * 4 + "AAAAAHHHBBBBB " * 4, seed, mirror_x=13)
    west, east = ({span.y0 for span in spans(storey, "door") if span.x0 == span.x1 == x} for x in (5, 8))
    assert west == east != set()


def test_a_fixed_window_lights_its_room_and_no_other_crowds_it():
    window = Opening("window-1", "window", Span(2, 0, 3, 0))
    brief = Brief(layout="drawn", blind=("west", "east"))
    storey, _ = finished("CCCCC " * 3 + "HHHHH " * 3, fixed=[window], brief=brief)
    assert {span.x0 for span in spans(storey, "window") if span.y0 == 0} == {2}


def test_a_sealed_plan_with_its_own_front_door_gets_no_back_door():
    door = Opening("door-1", "door", Span(7, 13, 8, 13))
    assert outside_doors(finished(house(5), fixed=[door], sealed=True)[0]) == {door.span}
    assert len(outside_doors(finished(house(5), fixed=[door])[0])) > 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_portico_has_no_window_and_no_door_but_the_one_into_the_house(seed):
    arch = Opening("arch-1", "arch", Span(3, 16, 12, 16))
    storey, _ = finished(house(5) + "...PPPPPPPPP... " * 3, seed, fixed=[arch], mirror_x=15)
    portico = {cell for cell, room in storey.room_at.items() if room.kind == "portico"}
    (door,) = (o for o in storey.openings if o != arch and not portico.isdisjoint(o.span.flanks()[0]))
    assert (door.span, door.swing) == (Span(7, 13, 8, 13), "north")
