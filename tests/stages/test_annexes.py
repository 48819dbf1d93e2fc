import math
from functools import cache

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.model.geometry import Side
from housewright.model.mirrors import axes_of
from housewright.model.true_shapes import cells_held
from housewright.stages.features.annexes import figures
from housewright.stages.features.annexes.siting import way_out

PLAIN = {"usually": {}, "furnished": False}
KINDS = {"towers": ("tower room", "stair tower"), "bays": ("bay",), "oriels": ("oriel",), "apse": ("apse",)}
CELLS = [0.9, 1.0, 1.25, 1.524]


@cache
def built(name, seed, **settings):
    return hw.build(name, seed=seed, **PLAIN, **settings)


def rooms(building, *kinds):
    return [(storey, room) for storey in building.storeys for room in storey.rooms if room.kind in kinds]


def openings(storey, room, kind):
    return [way for way in storey.openings if way.kind == kind and room in storey.rooms_beside(way.span)]


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("width", [3, 4, 5])
def test_a_round_tower_is_a_circle_and_a_polygonal_one_is_regular(width, cell):
    for tower in (figures.corner_tower, figures.wall_tower):
        circle, octagon = tower(width, cell, False), tower(width, cell, True)
        radii = [math.dist(point, figures.centre_of(circle.spire)) for point in circle.line.points]
        assert max(radii) - min(radii) < 0.001
        assert max(map(math.dist, circle.line.points, circle.line.points[1:])) * cell < 0.6
        sides = list(map(math.dist, octagon.spire, octagon.spire[1:] + octagon.spire[:1]))
        assert len(sides) == 8 and max(sides) - min(sides) < 0.001


@pytest.mark.parametrize("cell", CELLS)
def test_a_canted_bay_holds_its_whole_row_of_cells(cell):
    bay = figures.canted(3, cell)
    assert set(bay.cells) == cells_held([bay.line.points], cell) == {(0, -1), (1, -1), (2, -1)}


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("feature", KINDS)
def test_each_has_a_true_wall_with_windows_and_keeps_them_when_they_are_redone(feature, cell):
    building = built("tavern", 1, cell=cell, **{feature: True if feature == "apse" else 1})
    for each in (building, hw.redo(building, "windows", seed=3)):
        found = rooms(each, *KINDS[feature])
        assert len(found) == (2 if feature == "towers" else 1)
        for storey, room in found:
            assert len(storey.lines) == 1 and openings(storey, room, "window")
            assert room.projects == (feature == "oriels")


def test_a_tower_has_a_spire_and_a_way_from_the_house_on_every_storey():
    for seed in range(3):
        building = built("house", seed, towers=2, storeys=3)
        assert [roof.level for roof in building.roofs if roof.spire] == [2, 2]
        for storey, room in rooms(building, *KINDS["towers"]):
            assert any(way.passable and room in storey.rooms_beside(way.span) for way in storey.openings)


def test_some_towers_hold_a_spiral():
    towers = [built("tavern", seed, towers=1) for seed in range(8)]
    holding = [building for building in towers if rooms(building, "stair tower")]
    assert 0 < len(holding) < len(towers)
    for building in holding:
        (spiral,) = (stair for stair in building.stairs if stair.form == "spiral")
        assert building.ground_storey.room_at[spiral.foot].kind == "stair tower"


@pytest.mark.parametrize("cell", [1.0, 1.524])
def test_a_symmetric_house_mirrors_all_that_is_built_out(cell):
    building = built("manor", 0, cell=cell, towers=2, bays=2, oriels=2, balconies=1, slope=8)
    mirror = axes_of(building)
    assert len(rooms(building, *KINDS["towers"])) == 4
    for storey in building.storeys:
        points = {(round(x, 2), round(y, 2)) for line in storey.lines for x, y in line.points}
        assert points and all(min(math.dist((mirror.x - x, y), p) for p in points) < 0.02 for x, y in points)


def test_a_balcony_has_a_door_and_a_rail_all_round_even_when_the_doors_are_redone():
    building = built("house", 2, balconies=1)
    for each in (building, hw.redo(building, "doors", seed=5)):
        ((storey, balcony),) = rooms(each, "balcony")
        (floor,) = balcony.rects
        assert balcony.projects and not balcony.roofed and len(openings(storey, balcony, "door")) == 1
        assert (
            len({rail.span for rail in openings(storey, balcony, "rail")} & set(map(floor.side, Side))) == 3
        )


def test_a_manors_balcony_stands_on_its_portico():
    building = built("manor", 2, balconies=1)
    ((_, balcony),), ((_, portico),) = rooms(building, "balcony"), rooms(building, "portico")
    assert balcony.rects == portico.rects


def test_a_bay_lights_its_room_through_an_arch_but_not_through_a_door():
    building = built("house", 1, bays=1)
    ((storey, bay),) = rooms(building, "bay")
    (arch,) = openings(storey, bay, "arch")
    (parent,) = set(storey.rooms_beside(arch.span)) - {bay}
    dark = [way for way in storey.openings if way not in openings(storey, parent, "window")]
    assert hw.check(building.with_openings({0: dark})) == []
    shut = [replace(way, kind="door", span=way.span.part(1)) if way is arch else way for way in dark]
    assert [fault.rule for fault in hw.check(building.with_openings({0: shut}))] == ["no-window"]


@pytest.mark.parametrize("cell", [1.0, 1.524])
def test_a_jetty_carries_a_timber_storey_one_cell_over_the_street(cell):
    for seed in range(3):
        ground, upper = built("tavern", seed, cell=cell, jetty=True).storeys
        hanging = upper.room_at.keys() - ground.room_at.keys()
        assert len(hanging) * cell >= 3 and {y for _, y in hanging} == {max(y for _, y in ground.room_at) + 1}
        assert {(upper.room_at[c].projects, upper.room_at[c].construction) for c in hanging} == {
            (True, "half-timber")
        }


def test_masonry_is_jettied_only_if_that_is_asked_for():
    def hangs(**settings):
        building = hw.build("tavern", seed=1, construction=["stone"], furnished=False, **settings)
        return {room.construction for room in building.storey(1).rooms if room.projects}

    assert hangs(usually={"jetty": 1}) == set()
    assert hangs(usually={}, jetty=True) == {"stone"}


def test_what_is_asked_for_is_built_within_a_given_size():
    building = built("house", 0, size="22x15", towers=2, bays=1)
    assert building.size[0] <= 22 and building.size[1] <= 15
    points = [point for storey in building.storeys for line in storey.lines for point in line.points]
    assert all(-0.1 <= x <= 22.1 and -0.1 <= y <= 15.1 for x, y in points)
    assert len(rooms(building, "bay")) == 1 and sum(roof.spire for roof in building.roofs) == 2


@pytest.mark.parametrize("asked", [{"oriels": 1}, {"balconies": 1}, {"jetty": True}])
def test_nothing_hangs_from_a_house_of_one_storey(asked):
    with pytest.raises(hw.HousewrightError, match="storeys = 2"):
        built("house", 0, storeys=1, **asked)


def test_a_house_between_party_walls_has_no_room_for_four_towers():
    with pytest.raises(hw.HousewrightError, match="fewer sides blind"):
        built("townhouse", 0, towers=4, storeys=2)


def test_what_hangs_keeps_a_cell_clear_of_the_eaves_of_a_lower_wing():
    for seed in (0, 4):
        building = built("house", seed, oriels=2, balconies=1)
        lower = building.ground_storey.room_at.keys() - building.storey(1).room_at.keys()
        assert lower
        for _, room in rooms(building, "oriel", "balcony"):
            assert lower.isdisjoint(room.rects[0].grown(1).cells())


def test_a_townhouses_balconies_stand_one_over_another():
    floors = [room.rects for _, room in rooms(built("townhouse", 0, balconies=3), "balcony")]
    assert len(set(floors)) < len(floors) == 3


def test_a_refusal_that_the_plot_did_not_cause_has_only_its_own_way_out():
    house = built("house", 0)
    assert way_out(house, "ask for fewer") == "Ask for fewer."
    blind = replace(house, brief=replace(house.brief, blind=(Side.EAST,)))
    assert way_out(blind, "ask for fewer") == "Leave fewer sides blind. Or ask for fewer."
