import math

import pytest
from draw.proofs import Proof, opening, with_rooms
from msgspec.structs import replace
from sketches import sketch

from housewright.draw import inks
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture
from housewright.solids.boxes import Box

PAIR = "AAAABBBB " * 4
TOWER = "HHH " * 7
FLIGHT = [(0, y) for y in range(5, -1, -1)]


def pair(*openings, **kinds):
    return Proof(sketch(PAIR, kinds=kinds, openings=[openings]))


def test_walls_are_solid_where_they_meet():
    plan = pair()
    assert plan.colours(-0.3, -0.3, 8.3, 0.05) == plan.colours(3.95, -0.3, 4.05, 4.3) == {inks.INK}


def test_an_open_span_leaves_nothing_and_an_arch_leaves_a_dashed_lintel():
    assert pair(opening("open", 4, 1, 4, 3)).colours(3.8, 1.2, 4.2, 2.8) == {inks.BARE_FLOOR}
    lintel = pair(opening("arch", 4, 1, 4, 3)).colours(3.93, 1.2, 3.93, 2.8)
    assert {inks.BARE_FLOOR, inks.SOFT_INK} <= lintel


def test_a_rail_is_a_bar_in_place_of_the_wall():
    plan = pair(opening("rail", 4, 1, 4, 3))
    assert (plan.colour(4, 1.5), plan.colour(4.06, 1.5)) == (inks.TIMBER, inks.BARE_FLOOR)


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("swing", [0, 1])
@pytest.mark.parametrize("hinge", [0, 1])
def test_a_door_stands_open_at_its_hinge_and_its_arc_runs_to_the_latch(transposed, swing, hinge):
    order = -1 if transposed else 1
    door = opening("door", *(4, 1)[::order], *(4, 2)[::order])
    door = replace(door, swing=door.span.sides[swing], hinge=door.span.ends[hinge])
    plan = Proof(sketch("AAAA " * 4 + "BBBB " * 4 if transposed else PAIR, openings=[[door]]))

    def near(out, along):
        return plan.near(
            *(4 + (0.07 + out) * (2 * swing - 1), 1.93 - along if hinge else 1.07 + along)[::order]
        )

    assert inks.TIMBER in near(0.5, 0.025)
    assert inks.SOFT_INK in near(0.86 / math.sqrt(2), 0.86 / math.sqrt(2))
    assert near(0.5, 0.835) == near(-0.6, 0.025) == {inks.BARE_FLOOR}


def test_a_wide_door_has_a_leaf_at_each_end():
    plan = pair(opening("door", 4, 1, 4, 3, swing=Side.EAST))
    assert plan.colour(4.5, 1.095) == plan.colour(4.5, 2.905) == inks.TIMBER


@pytest.mark.parametrize("swing", [None, Side.NORTH])
def test_a_door_with_no_swing_that_it_can_have_opens_away_from_the_corridor(swing):
    assert pair(opening("door", 4, 1, 4, 2, swing=swing), A="corridor").colour(4.5, 1.095) == inks.TIMBER


def test_a_window_has_glass_and_a_sill_on_the_outside():
    plan = pair(opening("window", 1, 0, 2, 0))
    assert inks.GLASS in plan.colours(1.5, -0.3, 1.5, 0)
    assert (plan.colour(1.5, -0.365), plan.colour(1.5, 0.11)) == (inks.WHITE, inks.BARE_FLOOR)


def test_each_outside_door_has_a_step_and_only_the_halls_has_the_mark():
    plan = pair(opening("door", 1, 4, 2, 4), opening("door", 6, 4, 7, 4), A="kitchen", B="hall")
    assert plan.colour(1.5, 4.5) == plan.colour(6.5, 4.5) == inks.STONE
    assert (plan.colour(1.5, 5.05), plan.colour(6.5, 5.05)) == (None, inks.ACCENT)


def test_paint_is_the_floors_colour_and_a_label_on_a_dark_floor_is_light():
    plan = Proof(with_rooms(sketch(PAIR), paint="#102040", name="Vault"))
    assert plan.colour(1, 1) == "#102040"
    assert inks.WHITE in plan.colours(*plan.words[0].box)


def test_a_courtyard_is_paved():
    plan = Proof(sketch("AAAAAA " + "AYYYYA " * 4 + "AAAAAA", kinds={"Y": "courtyard"}))
    assert {inks.PAVING, inks.PAVING_JOINT} <= plan.colours(1.4, 1.4, 4.6, 2.4)


def test_furniture_is_drawn_and_the_label_keeps_off_it():
    house = sketch("AAAA " * 4, kinds={"A": "kitchen"})
    ground = replace(house.storeys[0], furniture=(Furniture("table-1", "table", Rect(1, 1, 2, 2)),))
    plan = Proof(replace(house, storeys=(ground,)))
    assert plan.colour(1.7, 1.7) != plan.colour(0.3, 3.7)
    assert not plan.find("Kitchen").box.overlaps(Box(1.07, 1.07, 2.93, 2.93))


def test_the_storey_below_shows_only_where_the_upper_leaves_it_in_view():
    plan = Proof(sketch(PAIR, "AAAA.... " * 4), level=1)
    assert plan.colour(7, 1) == inks.ROOF_BELOW
    assert plan.find("roof below").box.x0 > 4.33
    assert inks.FAINT_INK not in Proof(sketch(PAIR, PAIR), level=1).picture.body


def test_stairs_lead_up_from_the_bottom_down_from_the_top_and_both_ways_between():
    tower = sketch(TOWER, TOWER, TOWER, paths=[FLIGHT, FLIGHT])
    plans = [Proof(tower, level) for level in range(3)]
    assert [{line.text for line in plan.words} for plan in plans] == [{"up"}, {"up", "down"}, {"down"}]
    assert plans[1].find("down").box.y1 < 1 and plans[1].find("up").box.y0 > 5
    arrowheads = [[plan.colour(0.54, y) == inks.ACCENT for y in (1.31, 4.69)] for plan in plans]
    assert arrowheads == [[True, False], [False, False], [False, True]]
    broken = [inks.INK in plan.colours(0.15, 1.2, 0.85, 4.8) for plan in plans]
    assert broken == [False, True, False]


def test_a_rail_guards_the_hole_but_not_the_way_on_to_the_stair():
    top = Proof(sketch(TOWER, TOWER, paths=[FLIGHT]), level=1)
    assert inks.TIMBER in top.near(1, 3) & top.near(0.3, 5)
    assert inks.TIMBER not in top.near(0.3, 1, reach=0.1)


def test_the_air_over_a_courtyard_is_not_taken_for_a_room():
    ground = "AAAAAA " + "AYYYYA " * 4 + "AAAAAA"
    house = sketch(ground, ground.replace("Y", "."), kinds={"Y": "courtyard"})
    assert Proof(house, level=1).find("open to below").box.middle == pytest.approx((3, 3), abs=0.1)
