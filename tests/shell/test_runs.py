"""The wall runs that are derived from a storey's rooms."""

from msgspec.structs import replace
from sketches import sketch

from housewright.model.geometry import Rect, Side, Span
from housewright.model.storey import Opening
from housewright.shell import shell_of


def shell(building):
    return shell_of(building, building.storeys[0])


def exposures(building, span):
    (run,) = [run for run in shell(building).runs if span in run.edges()]
    return sorted((face.exposure, round(face.thickness, 2)) for face in (run.left, run.right))


def test_a_run_is_as_long_as_its_two_sides_stay_the_same():
    runs = shell(sketch("AAB AAB AAA")).runs
    assert sorted(run.spans[0] for run in runs if run.is_outer) == [
        Span(0, 0, 0, 3),
        Span(0, 0, 2, 0),
        Span(0, 3, 3, 3),
        Span(2, 0, 3, 0),
        Span(3, 0, 3, 2),
        Span(3, 2, 3, 3),
    ]


def test_each_side_has_its_exposure_and_its_thickness():
    house = sketch("AABB AABB CCCC", kinds={"C": "courtyard"})
    house = replace(house, neighbours=((4, 0),), brief=replace(house.brief, blind=(Side.WEST,)))
    assert exposures(house, Span(2, 0, 2, 1)) == [("room", 0.07), ("room", 0.07)]
    assert exposures(house, Span(0, 2, 1, 2)) == [("air", 0.33), ("room", 0.07)]
    assert exposures(house, Span(0, 3, 1, 3)) == [("air", 0.07), ("air", 0.07)]
    assert exposures(house, Span(4, 1, 4, 2)) == [("air", 0.33), ("room", 0.07)]
    for party_wall in (Span(4, 0, 4, 1), Span(0, 0, 0, 1)):
        assert exposures(house, party_wall) == [("neighbour", 0.33), ("room", 0.07)]
    cellar = replace(house, storeys=(replace(house.storeys[0], level=-1),))
    assert exposures(cellar, Span(0, 0, 1, 0)) == [("earth", 0.33), ("room", 0.07)]


def test_a_room_round_another_has_a_hole():
    house = sketch("AAA ABA AAA")
    outer, inner = (shell(house).shapes.room(room) for room in house.storeys[0].rooms)
    assert (outer.area, len(outer.interiors), inner.area) == (8, 1, 1)


def test_rooms_that_overlap_by_an_edit_share_out_the_floor():
    house = sketch("AABB AABB")
    one, other = house.storeys[0].rooms
    rooms = replace(one, rects=(Rect(0, 0, 3, 2),)), other
    house = replace(house, storeys=(replace(house.storeys[0], rooms=rooms),))
    assert [shell(house).shapes.room(room).area for room in rooms] == [4, 4]


def test_an_aperture_goes_from_jamb_to_jamb_and_from_face_to_face():
    house = sketch("AAA AAA", openings=[[Opening("door", "door", Span(1, 2, 2, 2))]])
    (hole,) = shell(house).apertures
    corners = sorted((round(x, 2), round(y, 2)) for x, y in hole.strip.corners())
    assert corners == [(1.07, 1.93), (1.07, 2.33), (1.93, 1.93), (1.93, 2.33)]
    assert (hole.sill, hole.head, hole.open_air) == (0, 2.1, Side.SOUTH)
