"""A plan that is mirrored, turned or moved is still the same building."""

from itertools import product
from random import Random

import pytest

from housewright.layouts import temple
from housewright.model.brief import Brief
from housewright.model.geometry import Side, Span
from housewright.model.mirrors import Mirror
from housewright.model.plan import Plan
from housewright.model.storey import Opening
from housewright.model.transform import Transform

EVERY_WAY = [Transform(3, 5, Mirror(x, y), t) for x, y, t in product((None, 40), (None, 60), (False, True))]


@pytest.mark.parametrize("transform", EVERY_WAY)
def test_the_parts_of_a_temple_keep_their_places_among_each_other(transform):
    plan = temple.lay_out(Brief(layout="temple", storeys=2), None, Random(1))
    image = transform.plan(plan, (70, 70))
    before, after = plan.storeys[0], image.storeys[0]

    def rooms_beside(storey, span):
        return sorted(room.id for room in storey.rooms_beside(span))

    assert {transform.original(cell): room.id for cell, room in after.room_at.items()} == {
        cell: room.id for cell, room in before.room_at.items()
    }
    for old, new in zip(before.openings, after.openings, strict=True):
        assert rooms_beside(before, old.span) == rooms_beside(after, new.span)
        assert len(before.columns_on(old.span)) == len(after.columns_on(new.span))
    assert after.steps[0].top == after.pediments[0].span
    assert after.steps[0].heading is after.pediments[0].facing.opposite
    assert set(image.stairs[0].cells()) == set(image.stairs[0].path[1:-1])


def test_a_quarter_turn_clockwise_turns_a_door_and_the_axis():
    turn = Transform(dy=2, mirror=Mirror(y=6), transposed=True)
    door = Opening("door-1", "door", Span(1, 6, 2, 6), hinge=Side.WEST, swing=Side.NORTH)
    assert turn.opening(door) == Opening("door-1", "door", Span(0, 3, 0, 4), None, Side.NORTH, Side.EAST)
    assert turn.plan(Plan((9, 6), (), mirror_x=9), (6, 11)).mirrors == (Mirror(y=13),)
