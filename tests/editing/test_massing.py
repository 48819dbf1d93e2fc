"""Outer walls that move and rooms that are built on, with the roofs and the support that must follow."""

import pytest
from editing.small_houses import built, drawn, on_cells, with_room

from housewright.errors import HousewrightError
from housewright.model.geometry import Rect, Side, cells_of
from housewright.model.slopes import RoofShape

LONG = """
    AAAAHHHKKKK
    AAAAHHHKKKK
    AAAAHHHKKKK
    AAAAHHHKKKK
    AAAAHHHKKKK
    AAAAHHHKKKK
"""
SHORT = "\n".join(row[:7] + "...." for row in LONG.split())
KITCHEN = Rect(7, 0, 4, 6)


def spans_on(storey, wall):
    return {way.id: way.span for way in storey.openings if wall.holds(way.span)}


def gables(roof):
    return sum(edge.kind == "verge" for ring in roof.outline for edge in ring)


@pytest.mark.parametrize("cells", [2, -1])
def test_a_wall_takes_its_openings_along_and_the_roof_follows_it(cells):
    house = drawn(LONG)
    old = spans_on(house.ground_storey, KITCHEN.side(Side.EAST))
    new = KITCHEN._replace(w=4 + cells)
    after = on_cells(house, house.room_at(7, 0), new.cells()).building
    assert old
    assert spans_on(after.ground_storey, new.side(Side.EAST)) == {
        n: s.moved(cells, 0) for n, s in old.items()
    }
    (roof,) = after.roofs
    assert (roof.rects, roof.pitch, gables(roof)) == ((Rect(0, 0, 11 + cells, 6),), house.roofs[0].pitch, 2)


def test_a_wall_that_goes_past_the_west_edge_moves_the_grid():
    house = drawn(LONG)
    outcome = on_cells(house, house.room_at(0, 0), Rect(-2, 0, 6, 6).cells())
    assert outcome.building.room(house.room_at(7, 0)).rects == (KITCHEN.moved(2, 0),)
    assert "2 more in x" in outcome.said


def test_a_wall_of_masonry_is_carried_through_the_storeys():
    house = drawn(LONG, LONG)
    for level, width in ((0, 3), (1, 5)):
        after = on_cells(house, house.room_at(7, 0, level), KITCHEN._replace(w=width).cells()).building
        assert [after.room_at(7, 0, each).rects for each in (0, 1)] == [(KITCHEN._replace(w=width),)] * 2
        assert not any(room.projects for room in after.rooms)


def test_a_timber_storey_is_jettied_as_far_as_its_joists_reach():
    house = drawn(LONG, LONG, construction=("stone", "half-timber"))
    upper = house.room_at(7, 0, 1)
    near = on_cells(house, upper, KITCHEN._replace(w=5).cells()).building
    assert near.room(upper).projects
    assert near.ground_storey.rooms == house.ground_storey.rooms
    far = on_cells(house, upper, KITCHEN._replace(w=8).cells()).building
    assert far.room_at(7, 0).rects == (KITCHEN._replace(w=8),)


def test_a_bay_goes_with_its_wall():
    house, bay = with_room(drawn(LONG), "bay", beside="kitchen-1", sides=(Side.EAST,))
    after = on_cells(
        house,
        house.room("kitchen-1"),
        [*KITCHEN.cells(), *(c for c in KITCHEN.beyond(Side.EAST).cells() if c not in bay.cells())],
    ).building
    assert after.room("kitchen-1").rects == (KITCHEN._replace(w=5),)
    assert after.room(bay).rects == tuple(rect.moved(1, 0) for rect in bay.rects)
    assert len(after.ground_storey.lines) == 1
    assert [way.id for way in after.contents(bay).windows] == [way.id for way in house.contents(bay).windows]


def test_a_room_is_pulled_down_unless_another_stands_on_it():
    house = drawn(LONG, SHORT)
    after = on_cells(house, house.room_at(7, 0), []).building
    assert after.roofs == tuple(roof for roof in house.roofs if roof.level == 1)
    tall = drawn(LONG, LONG)
    with pytest.raises(HousewrightError, match="nothing under it"):
        on_cells(tall, tall.room_at(7, 0), [])


def test_a_party_wall_bounds_the_house():
    house = drawn(LONG, blind=("east",))
    with pytest.raises(HousewrightError, match="east side is a party wall"):
        on_cells(house, house.room_at(7, 0), KITCHEN._replace(w=5).cells())


def test_a_house_that_has_drawn_back_from_its_footprint_may_grow_to_it_and_no_farther(tmp_path):
    (plot := tmp_path / "plot.wkt").write_text("POLYGON ((0 0, 12 0, 12 9, 0 9, 0 0))")
    house = built("cottage", 1, footprint=str(plot), attic=False, cellars=0)
    edge = Rect(0, 0, *house.size).strip(Side.EAST).cells()
    room = max(map(house.ground_storey.room_at.get, edge), key=lambda each: each.area)
    cells = set(room.cells())
    smaller = on_cells(house, room, cells.difference(edge)).building
    assert set(on_cells(smaller, room, cells).building.room(room).cells()) == cells
    with pytest.raises(HousewrightError, match="outside the footprint"):
        on_cells(house, room, cells | {Side.EAST.of(cell) for cell in cells.intersection(edge)})


def test_a_room_against_part_of_a_gable_has_a_lower_roof_of_its_own():
    house = drawn(LONG)
    after, store = with_room(house, "store", (3, 3), sides=(Side.EAST,))
    main, own = after.roofs
    assert (main, own.rects) == (house.roofs[0], store.rects)
    assert "abutment" in {edge.kind for edge in own.outline[0]}
    assert store.rects[0].y in (0, 3)
    ridges = (RoofShape(after, roof).height(11, y) for roof, y in ((own, store.rects[0].y + 1.5), (main, 3)))
    assert next(ridges) < next(ridges)


def test_a_new_room_has_a_door_and_the_walls_of_its_neighbour_and_a_kitchen_a_chimney():
    house = drawn(LONG, LONG)
    after, kitchen = with_room(house, "kitchen", beside=house.room_at(0, 0).id, sides=(Side.SOUTH,))
    host = house.room_at(0, 0)
    assert (kitchen.construction, kitchen.cladding, kitchen.pinned) == (
        host.construction,
        host.cladding,
        True,
    )
    assert host.id in {room.id for room in after.rooms_joined_to(kitchen)}
    assert after.chimneys[:-1] == house.chimneys
    assert after.chimneys[-1].at in kitchen.cells()
    assert after.storey(1).openings == house.storey(1).openings


def test_a_room_upstairs_stands_on_a_lower_part():
    house = drawn(LONG, SHORT)
    after, bedroom = with_room(house, "bedroom", level=1)
    assert KITCHEN.holds(bedroom.rects[0])
    assert set(bedroom.cells()) <= {cell for roof in after.roofs if roof.level == 1 for cell in roof.cells()}
    with pytest.raises(HousewrightError, match="no lower part"):
        with_room(drawn(LONG, LONG), "bedroom", level=1)


def test_a_hill_is_cut_back_for_a_room_that_runs_into_it():
    house = drawn(LONG, slope=25, downhill="west")
    after, store = with_room(house, "store", (3, 3), sides=(Side.EAST,))
    assert max(house.ground.under(store.rects)) > house.ground_storey.elevation
    assert max(after.ground.under(store.rects)) <= after.ground_storey.elevation
    assert set(store.cells()) <= set(cells_of(after.undercroft.rects))
    assert after.ground.at(-3, 3) == house.ground.at(-3, 3)


def test_a_portico_stands_before_a_door():
    after, portico = with_room(drawn(LONG), "portico")
    assert any(door.has_leaf for door in after.contents(portico).doors)
    assert len(after.ground_storey.columns) % 2 == 0 < len(after.ground_storey.columns)


@pytest.mark.parametrize("kind", ["balcony", "oriel", "apse", "tower room"])
def test_a_feature_is_built_on_the_side_that_was_named(kind):
    after, room = with_room(drawn(LONG, LONG), kind, sides=(Side.EAST,))
    assert room.kind == kind
    assert max(x for x, _ in room.cells()) >= KITCHEN.east
    assert any(roof.spire for roof in after.roofs) == (kind == "tower room")


@pytest.mark.parametrize(("brief", "seed"), [("cottage", 1), ("cottage", 2), ("house", 3), ("tavern", 2)])
def test_a_room_that_is_built_on_leaves_the_other_rooms_their_floors_and_their_outside_doors(brief, seed):
    house = built(brief, seed)
    after, study = with_room(house, "study", sides=(Side.EAST, Side.SOUTH))
    assert all(after.room(room).rects == room.rects for room in house.rooms)
    doors = {way for way in house.ground_storey.openings if way.passable}
    assert doors <= set(after.ground_storey.openings)
    assert doors.isdisjoint(after.contents(study).doors)
    assert after.waived == ()


@pytest.mark.parametrize("change", [(-1, 0), (1, 0), (0, 1)])
def test_a_balcony_that_is_resized_is_railed_all_round(change):
    house, balcony = with_room(drawn(LONG, LONG), "balcony", sides=(Side.SOUTH,))
    (old,), (longer, shallower) = balcony.rects, change
    new = old._replace(w=old.w + longer, h=old.h - shallower)
    after = on_cells(house, balcony, new.cells()).building
    rails = {way.span for way in after.storey(1).openings if way.is_railed}
    assert rails == {new.side(side) for side in (Side.WEST, Side.SOUTH, Side.EAST)}


@pytest.mark.parametrize("kind", ["bay", "store", "balcony", "portico"])
def test_a_room_that_is_pulled_down_leaves_no_hole_in_the_wall(kind):
    house = drawn(LONG, LONG)
    after = on_cells(*with_room(house, kind), []).building
    for was, now in zip(house.storeys, after.storeys, strict=True):
        assert {way.span for way in now.openings if way.passable} == {
            way.span for way in was.openings if way.passable
        }
        assert (now.lines, now.columns) == ((), ())
    assert after.roofs == house.roofs
