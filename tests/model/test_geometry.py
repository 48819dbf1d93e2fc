from random import Random

import pytest
from sketches import letters, sketch

from housewright.model.geometry import Rect, Side, Span, cells_of, neighbours
from housewright.model.outline import holes, rects_of, square_corners, within_squares
from housewright.solids.stairs.stairwells import smallest_stairwell, stairwells


def random_rects(count):
    rng = Random(0)
    return [
        Rect(rng.randrange(6), rng.randrange(6), rng.randint(1, 4), rng.randint(1, 4)) for _ in range(count)
    ]


def test_overlap_and_contact_agree_with_the_cells():
    for one in (rects := random_rects(40)):
        for other in rects:
            shared = set(one.cells()) & set(other.cells())
            assert one.overlap(other) == (Rect.around(shared) if shared else None)
            if not shared:
                assert one.contact(other) == len(set(one.rim()) & set(other.cells()))


@pytest.mark.parametrize("side", Side)
def test_a_side_lies_between_a_rectangle_and_what_is_beyond_it(side):
    rect = Rect(2, 3, 4, 5)
    beyond = rect.beyond(side).cells()
    assert rect.side(side).edges() == [Span.between(cell, side.opposite.of(cell)) for cell in beyond]


def test_a_shape_is_peeled_into_rectangles_that_tile_it_the_largest_first():
    rng = Random(0)
    for _ in range(60):
        cells = {cell for cell in Rect(0, -2, 7, 6).cells() if rng.random() < 0.8}
        rects = rects_of(cells)
        assert sorted(cells_of(rects)) == sorted(cells)
        within = (Rect(x, y, w, h) for x, y in cells for w in range(1, 8) for h in range(1, 7))
        assert rects[0].area == max(rect.area for rect in within if cells.issuperset(rect.cells()))


def test_a_hole_is_enclosed_and_a_bay_is_not():
    assert holes(set(letters("AAAAA A.A.A AAA.A")["A"])) == [{(1, 1)}]


def test_walls_are_the_edges_between_unlike_cells_each_once():
    storey = sketch("AAB. ACBB .CCB").storeys[0]
    at = storey.room_at.get
    expected = {Span.between(c, n) for c in storey.room_at for n in neighbours(c) if at(c) is not at(n)}
    assert sorted(edge for wall in storey.borders for edge in wall.span.edges()) == sorted(expected)
    assert all(
        (wall.before, wall.after) == tuple(map(at, pair))
        for wall in storey.borders
        for pair in wall.span.flanks()
    )


@pytest.mark.parametrize("rise", [2.4, 2.8, 5.2, 8])
@pytest.mark.parametrize("cell", [0.9, 1, 1.524])
def test_every_stairwell_climbs_its_rise_and_has_floor_at_both_ends(rise, cell):
    wells = stairwells(rise, cell)
    assert {well.shape for well in wells} == {"straight", "quarter-turn", "dog-leg"}
    for well in wells:
        assert sum(run.rect.area for run in well.stair(0).parts() if run.sloping) * cell >= rise
        assert {well.path[0], well.path[-1]} <= set(well.floor())


def test_an_ordinary_stair_needs_two_metres_by_four():
    assert smallest_stairwell(2.8, 1).rect == (0, 0, 2, 4)


@pytest.mark.parametrize("side", range(1, 8))
def test_a_shape_loses_only_the_parts_that_are_too_narrow_for_a_square(side):
    cells = set(cells_of([Rect(0, 0, 6, 7), Rect(6, 2, 5, 3), Rect(11, 3, 4, 1), Rect(-2, -2, 2, 2)]))
    squares = [square for x, y in cells if cells >= (square := set(Rect(x, y, side, side).cells()))]
    assert square_corners(cells, side) == set(map(min, squares))
    assert within_squares(cells, side) == set().union(*squares)
