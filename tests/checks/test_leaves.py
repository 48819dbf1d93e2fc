"""With every door open, no two leaves cross, and none bars a door, a stair or a passage."""

import pytest
from checks.sound import found, gap, house, opened, walled_up, with_storey
from msgspec.structs import replace
from sketches import sketch

from housewright.checks import check
from housewright.model.classical import Column, Flight, Steps
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture

NORTH, EAST, SOUTH, WEST = Side


def rehung(building, name, *span, level=0, **hanging):
    return opened(walled_up(building, name), level, gap("door", *span, id=name, **hanging))


def with_corner_door(**hanging):
    """The library's door is in its south-west corner, and the front door out of its way."""
    return rehung(rehung(house(), "front", 3, 5, 4, 5), "library", 5, 4, 5, 5, **hanging)


def with_chests(building, *cells):
    chests = tuple(Furniture(f"chest-{n}", "chest", Rect(*cell, 1, 1)) for n, cell in enumerate(cells))
    return with_storey(building, 0, furniture=chests)


def corner_doors(hinge, cell=1.0):
    """Two doors that open into the library's south-west cell. The outer one's leaf is on its east side."""
    building = replace(with_corner_door(swing=EAST, hinge=hinge), cell=cell)
    return opened(building, 0, gap("door", 5, 5, 6, 5, id="garden", swing=NORTH, hinge=EAST))


@pytest.mark.parametrize("cell", [0.9, 1.0, 1.524])
def test_two_leaves_cross_in_a_corner(cell):
    [fault] = (fault for fault in check(corner_doors(NORTH, cell)) if fault.rule != "stair-steep")
    assert str(fault) == (
        "storey 0, cell 5,4: the open leaves of opening 'library' and opening 'garden' cross [leaves-cross]"
    )


@pytest.mark.parametrize(("hinge", "faults"), [(WEST, [("leaves-cross", 0, (0, 1))]), (EAST, [])])
def test_leaves_that_face_each_other_may_not_lie_on_one_wall(hinge, faults):
    doors = [
        gap("door", 0, 2, 1, 2, swing=NORTH, hinge=WEST),
        gap("door", 0, 1, 1, 1, swing=SOUTH, hinge=hinge),
    ]
    assert found(sketch("A B", openings=[doors])) == faults


@pytest.mark.parametrize("kind", ["door", "arch"])
def test_a_leaf_bars_the_doorway_that_it_lies_across(kind):
    building = with_corner_door(swing=EAST, hinge=SOUTH)
    assert found(building) == []
    way_out = gap(kind, 5, 5, 6, 5, **({"swing": SOUTH} if kind == "door" else {}))
    assert found(opened(building, 0, way_out)) == [("leaf-bars-door", 0, (5, 4))]


@pytest.mark.parametrize(("hinge", "faults"), [(NORTH, [("leaf-bars-stair", 0, (3, 4))]), (SOUTH, [])])
def test_a_leaf_bars_the_foot_of_a_stair(hinge, faults):
    assert found(rehung(house(), "pantry", 3, 4, 3, 5, swing=EAST, hinge=hinge)) == faults


def test_a_leaf_bars_the_head_of_a_stair():
    building = rehung(house(), "bedroom", 3, 0, 3, 1, level=1, swing=EAST, hinge=SOUTH)
    assert found(building) == [("leaf-bars-stair", 1, (3, 0))]


def test_a_leaf_bars_outside_steps_that_turn():
    def porch(swing):
        hut = sketch("AAA AAA", openings=[[gap("door", 1, 2, 2, 2, swing=swing, hinge=EAST)]])
        steps = Steps(Rect(1, 2, 1, 1), NORTH, 1.0, (Flight(Rect(2, 2, 2, 1), WEST, 0.0),))
        return with_storey(hut, 0, elevation=1.0, steps=(steps,))

    assert found(porch(NORTH)) == []
    assert found(porch(SOUTH)) == [("leaf-bars-stair", 0, (1, 2))]


@pytest.mark.parametrize("hinge", [NORTH, SOUTH])
def test_a_leaf_bars_a_passage_of_one_cell_though_there_is_a_long_way_round(hinge):
    ring = "HHHHL HCCHL HCCHL HCCHL HHHHL"
    doors = [
        gap("arch", 0, 5, 1, 5),
        gap("arch", 1, 1, 2, 1),
        gap("door", 4, 2, 4, 3, swing=WEST, hinge=hinge),
    ]
    assert found(sketch(ring, openings=[doors])) == [("leaf-bars-passage", 0, (3, 2))]


def test_a_leaf_and_furniture_bar_a_passage_between_them_but_may_close_off_a_nook():
    building = rehung(house(), "library", 5, 2, 5, 3, swing=EAST, hinge=NORTH)
    assert found(with_chests(building, (6, 2))) == []
    assert found(with_chests(building, (6, 2), (7, 2))) == [("leaf-bars-passage", 0, (5, 2))]
    assert found(with_chests(building, (6, 1), (6, 0))) == []


def test_a_pair_of_leaves_needs_a_room_deeper_than_they_are_wide():
    def gate(plan):
        depth = len(plan.split())
        return sketch(plan, openings=[[gap("door", 0, depth, 2, depth, swing=NORTH)]])

    assert found(gate("AA AA")) == []
    assert found(gate("AA")) == [("leaf-strikes", 0, (0, 0)), ("leaf-strikes", 0, (1, 0))]


@pytest.mark.parametrize(("at", "faults"), [((1.5, 3.0), [("leaf-strikes", 0, (1, 3))]), ((1.5, 2.0), [])])
def test_a_leaf_strikes_a_column_in_its_swing(at, faults):
    hall = sketch("AAAAA " * 4, openings=[[gap("door", 1, 4, 4, 4, swing=NORTH)]])
    assert found(with_storey(hall, 0, columns=(Column(at, 0.3),))) == faults


@pytest.mark.parametrize(("swing", "faults"), [(SOUTH, [("door-blocked", 0, (1, 3))]), (NORTH, [])])
def test_a_leaf_that_opens_out_of_a_thick_wall_reaches_a_second_cell(swing, faults):
    doors = [gap("door", 1, 2, 2, 2, swing=swing), gap("arch", 0, 0, 1, 0)]
    building = sketch("AAAA AAAA YYYY YYYY YYYY", kinds={"Y": "courtyard"}, openings=[doors])
    building = replace(with_chests(building, (1, 3)), designs={"chest": usual_designs()["chest"]})
    assert found(building) == faults


def test_a_door_that_does_not_say_how_it_hangs_keeps_off_the_door_beside_it():
    assert found(opened(with_corner_door(), 0, gap("arch", 5, 5, 6, 5))) == []
