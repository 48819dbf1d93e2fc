"""The fitted layout in awkward footprints."""

import json
import math

import pytest
from surveying import CIRCULATION, laid_out, reached, rooms, ways

import housewright as hw
from housewright.model.geometry import regions

SEEDS = range(5)


@pytest.fixture
def houses(tmp_path):
    def build(text, name="outline.wkt", **settings):
        (path := tmp_path / name).write_text(text)
        return [laid_out("house", footprint=path, seed=seed, **settings) for seed in SEEDS]

    return build


def dumbbell(neck):
    low, high = 4, 4 + neck
    return f"POLYGON ((0 0, 10 0, 10 {low}, 16 {low}, 16 0, 25 0, 25 9, 16 9, 16 {high}, 10 {high}, 10 9, 0 9, 0 0))"


@pytest.mark.parametrize("neck", [1, 2, 3])
def test_a_narrow_neck_joins_both_ends_indoors_on_every_storey(houses, neck):
    for building in houses(dumbbell(neck)):
        joined = ways(building)
        for storey in building.storeys:
            assert len(storey.room_at) == 171 + 6 * neck
            assert len(list(regions(storey.rooms, joined.get))) == 1


def test_each_part_of_a_multipolygon_has_its_own_door_and_stair(houses):
    def ring(west, width, depth):
        corners = [(0, 0), (width, 0), (width, depth), (0, depth), (0, 0)]
        return [[[500_000 + west + x, 6_700_000 + y] for x, y in corners]]

    geometry = {"type": "MultiPolygon", "coordinates": [ring(0, 12, 9), ring(16, 8, 7), ring(28, 3, 3)]}
    for building in houses(json.dumps(geometry), "farm.geojson", projection="EPSG:3067"):
        assert sorted(map(len, regions(building.storey(0).room_at))) == [9, 56, 108]
        assert sorted(map(len, regions(building.storey(1).room_at))) == [56, 108]  # the shed holds no stair
        assert len(building.stairs) == 2
        assert reached(building) == set(rooms(building))


def test_a_courtyard_is_kept_and_can_be_entered(houses):
    for building in houses("POLYGON ((0 0, 26 0, 26 22, 0 22, 0 0), (8 8, 18 8, 18 14, 8 14, 8 8))"):
        (yard,) = rooms(building, "courtyard")
        assert yard.area == 60
        assert yard in reached(building, through=lambda room: room.kind in CIRCULATION)


@pytest.mark.parametrize("corners", [3, 5, 24])
def test_oblique_walls_still_leave_every_bedroom_a_window(houses, corners):
    turns = [2 * math.pi * (corner % corners) / corners for corner in range(corners + 1)]
    points = ", ".join(f"{13 * math.cos(turn):.2f} {13 * math.sin(turn):.2f}" for turn in turns)
    for building in houses(f"POLYGON (({points}))"):
        assert len(rooms(building, "bedroom")) >= 5
        assert hw.check(building) == []


def test_an_outline_too_thin_for_a_stair_is_refused(houses):
    with pytest.raises(hw.HousewrightError, match="can hold a stair, which needs 2 × 4 m"):
        houses("POLYGON ((0 0, 30 0, 30 1, 0 1, 0 0))")
