"""Setting out colonnades, the stage that adds steps, and the heights of openings."""

from itertools import pairwise

import pytest
from classical import on_the_ground, peristyle_house, portico_house, way
from sketches import sketch

import housewright
from housewright.errors import DoesNotFit
from housewright.model.classical import Steps
from housewright.model.geometry import Rect, Side, Span
from housewright.model.heights import sill_and_head
from housewright.solids.columns.spacing import colonnade
from housewright.stages.ground.outside_steps import add_steps


@pytest.mark.parametrize("cell", [0.9, 1.0, 1.524])
@pytest.mark.parametrize("height", [2.8, 4.5, 7.0])
def test_a_colonnade_is_even_and_has_a_bay_on_its_axis(cell, height):
    for length in range(2, 40):
        columns = colonnade(Span(3, 5, 3 + length, 5), cell=cell, height=height)
        places = [column.at[0] for column in columns]
        bays = [(far - near) * cell for near, far in pairwise(places)]
        assert len(columns) % 2 == 0
        assert (places[0], places[-1]) == (3, 3 + length)
        assert places == [6 + length - place for place in reversed(places)]
        assert max(bays) - min(bays) < 0.2
        assert min(bays) - columns[0].diameter >= 0.75


def test_colonnades_share_their_corners_and_a_loggia_has_none_at_its_ends():
    sides = list(map(Rect(0, 0, 6, 6).side, Side))
    assert len(colonnade(*sides, cell=1, height=4)) == 12
    assert [column.at for column in colonnade(sides[3], cell=1, height=4, ends=False)] == [(0, 2), (0, 4)]


def raised(plan, *openings, elevation=1.0):
    return add_steps(on_the_ground(sketch(plan, openings=[list(openings)]), elevation=elevation))


@pytest.mark.parametrize("side", Side)
def test_a_raised_door_gets_a_broad_flight_that_climbs_to_it(side):
    building = raised("AAA AAA AAA", way("door", *Rect(0, 0, 3, 3).side(side).part(1)))
    assert building.storeys[0].steps == (Steps(Rect(0, 0, 3, 3).beyond(side, 3), side.opposite),)
    assert housewright.check(building) == []


def test_doors_side_by_side_or_by_a_wing_get_narrow_flights():
    doors = [way("door", x, 2, x + 1, 2) for x in (1, 3, 4)]
    building = raised("AAAAAAA AAAAAAA A...... A......", *doors)
    assert [steps.rect.w for steps in building.storeys[0].steps] == [1, 1, 1]
    assert housewright.check(building) == []


def test_a_door_one_step_up_gets_no_flight_and_a_layouts_own_is_kept():
    assert raised("A", way("door", 0, 1, 1, 1), elevation=0.15).storeys[0].steps == ()
    assert add_steps(portico_house()) == portico_house()


def test_a_door_with_no_room_for_steps_is_refused():
    with pytest.raises(DoesNotFit, match="no room outside door-0-1-1-1"):
        raised("AA .A AA", way("door", 0, 1, 1, 1))


@pytest.mark.parametrize("kind", ["door", "arch", "window"])
def test_openings_are_taller_in_tall_rooms_but_never_slots(kind):
    def head(height, cells):
        storey = on_the_ground(sketch("AAA"), height=height).storeys[0]
        return sill_and_head(way(kind, 0, 0, cells, 0), storey, 1.0)[1]

    assert head(2.4, 1) <= head(2.8, 1) == head(2.8, 2) <= 2.3 < head(7, 1) <= 3.4 < head(7, 2) < 5


@pytest.mark.parametrize("building", [portico_house(), peristyle_house()])
def test_the_classical_parts_are_saved_and_loaded(building, tmp_path):
    housewright.save(building, tmp_path / "house.json")
    assert housewright.load(tmp_path / "house.json") == building


@pytest.mark.parametrize(
    ("sound", "spoiled"),
    [
        ('"diameter": 0.5', '"diameter": -1'),
        ('"at": [2.0, 11.0]', '"at": [2.0]'),
        ('"heading": "north"', '"heading": "up"'),
        ('"constructions": {}', '"constructions": {"lead": {"load": 1000001, "bears": 1}}'),
    ],
)
def test_a_value_out_of_range_is_refused_on_loading(sound, spoiled, tmp_path):
    file = tmp_path / "house.json"
    housewright.save(portico_house(), file)
    file.write_text(file.read_text("utf-8").replace(sound, spoiled, 1), "utf-8")
    with pytest.raises(housewright.HousewrightError):
        housewright.load(file)
