import pytest
from checks.sound import NORTHWARD, found, gap, house, opened, with_room, with_stair, with_storey
from msgspec.structs import replace

from housewright.checks import Fault, check, malformed
from housewright.model.geometry import Rect
from housewright.model.storey import Furniture

HUGE = 10**12
WHOLE = Rect(0, 0, 9, 6)
CHESTS = tuple(Furniture(f"chest-{number}", "chest", WHOLE) for number in range(3))

MALFORMED = {
    "a rect of no width": ("rect", with_room(house(), "P0", rects=(Rect(0, 4, 0, 1),))),
    "a rect of negative size": ("rect", with_room(house(), "P0", rects=(Rect(3, 5, -3, -1),))),
    "a rect west of the grid": ("rect", with_room(house(), "P0", rects=(Rect(-1, 4, 4, 1),))),
    "a vast rect": ("rect", with_room(house(), "P0", rects=(Rect(0, 4, HUGE, HUGE),))),
    "a room with no rects": ("rect", with_room(house(), "P0", rects=())),
    "a stair with no rects": ("rect", with_stair(house(), rects=())),
    "vast furniture": (
        "rect",
        with_storey(house(), 0, furniture=(Furniture("a", "bed", Rect(0, 0, HUGE, 1)),)),
    ),
    "a slanting span": ("span", opened(house(), 0, gap("door", 0, 0, 1, 1))),
    "a span of no length": ("span", opened(house(), 0, gap("door", 0, 1, 0, 1))),
    "a vast span": ("span", opened(house(), 0, gap("door", 0, 0, HUGE, 0))),
    "two rooms of one id": ("duplicate-id", with_room(house(), "B1", id="K0")),
    "two openings of one id": ("duplicate-id", opened(house(), 0, gap("door", 0, 0, 1, 0, id="front"))),
    "two storeys of one level": ("duplicate-level", with_storey(replace(house(), stairs=()), 1, level=0)),
    "a path that leaps": ("stair-path", with_stair(house(), path=((3, 4), (3, 2), (3, 1), (3, 0)))),
    "a path off the grid": ("stair-path", with_stair(house(), path=(*NORTHWARD, (3, -1)))),
    "a path of turns alone": ("stair-path", with_stair(house(), path=((4, 3), (3, 3), (3, 2)))),
    "a stair to a missing storey": ("stair-levels", with_stair(house(), levels=(1, 2))),
    "a stair listed downward": ("stair-levels", with_stair(house(), levels=(1, 0))),
    "a stair between level floors": ("stair-levels", with_storey(house(), 1, elevation=0.15)),
    "too many cells": ("limits", replace(house(), size=(1000, 501))),
    "a ninth storey": ("limits", with_storey(replace(house(), stairs=()), 1, level=8)),
    "rooms heaped up": ("heaped", with_room(house(), "P0", rects=(WHOLE,) * 3)),
    "furniture heaped up": ("heaped", with_storey(house(), 0, furniture=CHESTS)),
    "flights heaped up": ("heaped", with_stair(house(), rects=(WHOLE,) * 3)),
    "openings heaped up": (
        "heaped",
        opened(house(), 0, *(gap("arch", 0, 0, 9, 0, id=f"{n}") for n in range(30))),
    ),
}


@pytest.mark.parametrize("case", MALFORMED)
def test_a_malformed_building_is_judged_no_further(case):
    rule, building = MALFORMED[case]
    assert [fault.rule for fault in malformed(building)] == [rule]
    assert check(building) == malformed(building)


def test_the_house_that_these_tests_break_is_sound():
    assert found(house()) == []


def test_a_building_may_be_well_formed_and_unsound():
    building = with_storey(house(), 0, openings=())
    assert not malformed(building)
    assert check(building)


def test_a_fault_is_one_line_with_its_place():
    assert str(Fault("overhang", "it hangs", 1, (4, 5))) == "storey 1, cell 4,5: it hangs [overhang]"
    assert str(Fault("brief-size", "too wide")) == "building: too wide [brief-size]"
    [fault] = check(with_room(house(), "P0", id="pan\ntry" * 1000, rects=()))
    assert "\n" not in str(fault)
    assert len(str(fault)) < 200
