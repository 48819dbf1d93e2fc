"""What `mend` does for the roofs, the support and the walling of a file that was edited by hand."""

import pytest
from editing.small_houses import built, by_hand, drawn, mended, with_room
from msgspec.structs import replace

from housewright.model.geometry import Rect, Side
from housewright.model.storey import Room

HOUSE = "AAAAHHHKKKK " * 6


def wider(building, cells):
    return replace(building, size=(building.size[0] + cells, building.size[1]))


def test_a_room_that_is_added_by_hand_gets_a_roof_and_the_walls_of_its_neighbours():
    house = drawn(HOUSE, HOUSE)
    ground, shed = house.ground_storey, Room("shed", "store", (Rect(11, 0, 3, 3),))
    after = mended(wider(house, 3).with_storeys(replace(ground, rooms=(*ground.rooms, shed))))
    assert after.room("shed").cladding == ground.rooms[0].cladding
    assert after.roofs[:-1] == house.roofs
    assert after.roofs[-1].rects == shed.rects
    assert after.chimneys == house.chimneys


@pytest.mark.parametrize(("cells", "is_jetty"), [(1, True), (4, False)])
def test_a_room_in_the_air_is_jettied_or_built_under(cells, is_jetty):
    house = drawn(HOUSE, HOUSE)
    upper = house.room_at(7, 0, 1)
    after = mended(by_hand(wider(house, cells), upper, rects=(Rect(7, 0, 4 + cells, 6),)))
    assert after.room(upper).area == (4 + cells) * 6
    assert after.room(upper).projects == is_jetty
    assert (after.room_at(11, 0) is None) == is_jetty


def test_the_floors_follow_a_storey_that_is_made_higher():
    house = drawn(HOUSE, HOUSE)
    after = mended(house.with_storeys(replace(house.ground_storey, height=3.0)))
    assert after.storey(1).elevation == pytest.approx(house.ground_storey.elevation + 3.0)


def test_an_attic_whose_roof_was_deleted_gets_one_that_keeps_it_whole():
    house = built("cottage", 1)
    after = mended(replace(house, roofs=(), chimneys=()))
    assert (after.attic.rooms, after.attic.openings) == (house.attic.rooms, house.attic.openings)


def test_a_buried_chimney_is_raised_where_it_stands():
    house = drawn(HOUSE)
    after = mended(replace(house, chimneys=tuple(replace(each, height=0.1) for each in house.chimneys)))
    assert after.chimneys == house.chimneys != ()


def test_a_cladding_that_was_typed_in_takes_its_construction_and_the_walls_below_then_bear_it():
    house = drawn(HOUSE, HOUSE, construction=("half-timber",))
    upper = house.room_at(7, 0, 1)
    after = mended(by_hand(house, upper, cladding="rubble"))
    assert (after.room(upper).cladding, after.room(upper).construction) == ("rubble", "stone")
    assert after.room_at(7, 0).construction == "stone"
    assert after.room_at(0, 0) == house.room_at(0, 0)


def test_a_mistyped_construction_gives_way_to_the_one_for_its_cladding():
    house = drawn(HOUSE)
    assert mended(by_hand(house, house.rooms[0], construction="stoen")).rooms == house.rooms


def test_a_round_wall_is_kept_where_no_room_has_been_put_against_it():
    house, apse = with_room(drawn(HOUSE), "apse", sides=(Side.EAST,))
    ground, (x, y) = house.ground_storey, min(apse.cells())
    shed = (
        Room("shed", "store", (Rect(x, y - 1, 1, 1),))
        if y
        else Room("shed", "store", (Rect(x, max(c[1] for c in apse.cells()) + 1, 1, 1),))
    )
    after = mended(house.with_storeys(replace(ground, rooms=(*ground.rooms, shed))))
    assert set() < after.ground_storey.lined_edges < ground.lined_edges


def test_a_true_wall_whose_last_span_is_mistyped_is_mended():
    house = built("townhouse", 10, cell="5ft", slope=6)
    storey = house.storey(1)
    line, *others = storey.lines
    spans = (*line.spans[:3], line.spans[3]._replace(y1=10), *line.spans[4:])
    after = mended(house.with_storeys(replace(storey, lines=(replace(line, spans=spans), *others))))
    assert after.rooms == house.rooms


def test_constructions_that_a_file_lacks_are_defined_in_the_order_of_their_rooms():
    house = drawn(HOUSE)
    names = ["tent", "stone", "half-timber"]
    for room, name in zip(house.rooms, names, strict=True):
        house = by_hand(house, room, construction=name, cladding=None)
    assert list(mended(replace(house, constructions={})).constructions) == names
