"""Cellars as they are dug: their outlines, rooms, stairs, windows and ways in from outside."""

from functools import cache
from random import Random

import pytest

import housewright as hw
from housewright.errors import DoesNotFit
from housewright.model.brief import Brief
from housewright.model.cellars import cellar_doors, ground_along, light_wells, outside_hatches
from housewright.model.geometry import Rect, Side, Span
from housewright.model.kinds import usual
from housewright.model.plan import Ids
from housewright.model.usual_rooms import usual_rooms
from housewright.stages.features.cutting import Expanse, Landing
from housewright.stages.features.partitions import divide

PLAIN = {"attic": False, "secrets": 0, "furnished": False}


@cache
def built(brief, seed=1, **keys):
    return hw.build(brief, seed=seed, **PLAIN | keys)


def kinds(storey):
    return [room.kind for room in storey.rooms]


def joined_by_stairs(building, level):
    below, above = building.storey(level).room_at, building.over(level).room_at
    stairs = (stair for stair in building.stairs_up(level) if stair.head in above)
    return {(below[stair.foot].kind, above[stair.head].kind) for stair in stairs}


@pytest.mark.parametrize(
    "brief", ["house", "manor", "palladian", "domus", "temple", "split", "drawn", "modular"]
)
def test_every_layout_has_two_levels_of_cellars_under_it(brief):
    building = built(brief, cellars=2)
    ground, first, second = (building.storey(level).room_at.keys() for level in (0, -1, -2))
    hatches = {cell for stair in outside_hatches(building) for cell in stair.cells()}
    assert second <= first - hatches <= ground
    assert building.stairs_up(-1)
    assert building.stairs_up(-2)


def test_a_cellar_suits_what_is_over_it():
    assert "beer cellar" in kinds(built("tavern", cellars=1).storey(-1))
    assert "crypt" in kinds(built("temple", cellars=2).storey(-1))
    assert "coal cellar" not in kinds(built("domus", cellars=2).storey(-1))
    manor, cottage = built("manor", cellars=2), built("cottage", cellars=1)
    assert 5 <= len(manor.storey(-1).rooms) <= 10
    assert len(manor.storey(-1).room_at) < len(manor.ground_storey.room_at) / 2
    assert len(cottage.storey(-1).rooms) <= 3


def test_a_small_house_often_has_a_trapdoor_and_a_large_one_continues_its_stair():
    stairs = [built("cottage", seed, cellars=1).stairs_up(-1)[0] for seed in range(4)]
    assert any(stair.form == "ladder" and stair.hatch for stair in stairs)
    taverns = [built("tavern", seed, cellars=1) for seed in range(3)]
    assert any(tavern.stairs_up(-1)[0].path == tavern.stairs_up(0)[0].path for tavern in taverns)


def test_a_wide_room_has_a_vault_or_posts():
    cellars = [built(brief, cellars=2).storey(-1) for brief in ("manor", "palladian", "temple", "split")]
    wide = [(each, room) for each in cellars for room in each.rooms if min(room.rects[0][2:]) >= 6]
    assert any(room.vaulted for each in cellars for room in each.rooms)
    assert wide
    for cellar, room in wide:
        assert room.vaulted or any(
            cellar.room_at[tuple(map(int, post.at))] is room for post in cellar.columns
        )


def test_a_tavern_has_a_hatch_unless_its_plot_leaves_no_ground():
    assert any(outside_hatches(built("tavern", seed, cellars=1)) for seed in range(3))
    tavern = built("tavern", cellars=1, size="18x12", shapes="bar")
    assert (tavern.size, outside_hatches(tavern)) == ((18, 12), [])


def test_most_light_wells_lie_under_the_windows_above():
    houses = [built("tavern", seed, cellars=1) for seed in range(3)]
    wells = [(house, well) for house in houses for well in light_wells(house, house.storey(-1))]
    in_line = [
        well
        for house, well in wells
        if any(way.span == well.window.span for way in house.storeys[0].openings)
    ]
    assert len(in_line) > len(wells) / 2 >= 1


@pytest.mark.parametrize("cell", ["1m", "5ft"])
@pytest.mark.parametrize("downhill", ["east", "west", "north"])
def test_on_a_slope_a_door_leads_out_at_the_level_of_the_cellars_floor(downhill, cell):
    house = built("house", cellars=1, slope=25, downhill=downhill, cell=cell)
    (door,) = cellar_doors(house)
    along = ground_along(house, door.opening.span)
    assert 0 <= house.storey(-1).elevation - sum(along) / len(along) <= 0.2


def test_on_a_steep_slope_the_door_is_that_of_the_lower_cellar():
    house = built("house", cellars=2, size="14x9", shapes="bar", slope=40, downhill="east")
    assert [(door.level, door.facing) for door in cellar_doors(house)] == [(-2, "east")]


def test_a_cellar_has_ordinary_windows_where_it_stands_clear():
    tavern = built("tavern", cellars=1, slope=15, downhill="east")
    assert any(way.is_glazed and way.sill is None for way in tavern.storey(-1).openings)


def test_a_cellar_under_a_slanted_wall_follows_it(tmp_path):
    (plot := tmp_path / "plot.wkt").write_text("POLYGON ((0 0, 12 0, 9 8, 0 8, 0 0))")
    houses = [built("house", seed, cellars=1, footprint=plot) for seed in range(5)]
    assert any(house.storey(-1).lines for house in houses)
    for house in houses:
        over, own = (
            {e for line in s.lines for span in line.spans for e in span.edges()}
            for s in house.picked()[1::-1]
        )
        assert all(edge in own for edge in over if house.storey(-1).rooms_beside(edge))


def test_listed_rooms_go_below_ground_unless_their_storey_says_otherwise():
    rooms = [
        "kitchen",
        "wine cellar",
        {"kind": "cellar", "storey": "ground"},
        {"kind": "crypt", "storey": -2},
    ]
    house = hw.build("house", seed=2, rooms=rooms, **PLAIN)
    assert "cellar" in kinds(house.ground_storey)
    assert ("wine cellar" in kinds(house.storey(-1)), "crypt" in kinds(house.storey(-2))) == (True, True)


@pytest.mark.parametrize(
    "rooms", ["cellar", "kitchen, dungeon, 6 cells, torture chamber, crypt, wine cellar"]
)
def test_a_house_is_large_enough_for_the_cellars_that_it_lists(rooms):
    house = built("house", rooms=rooms)
    below = [room.kind for storey in house.storeys if storey.below_ground for room in storey.rooms]
    assert all(below.count(entry.kind) == entry.count for entry in house.brief.rooms if entry.in_cellar)


@pytest.mark.parametrize(("below", "above"), [("cellar", "kitchen"), ("root cellar", "buttery")])
def test_a_cellar_that_adjoins_a_room_has_a_stair_up_to_it(below, above):
    house = hw.build(
        "house", seed=3, rooms=["living room", above, {"kind": below, "adjoins": above}], **PLAIN
    )
    assert (below, above) in joined_by_stairs(house, -1)


def test_a_cellar_in_a_drawing_stays_where_it_is_drawn():
    drawn = hw.build("drawn", drawings=["HHHCCC\nHHHCCC"], legend={"H": "hall", "C": "cellar"}, **PLAIN)
    assert [kinds(storey) for storey in drawn.storeys] == [["hall", "cellar"]]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"rooms": "kitchen, crypt", "cellars": 0}, "crypt is below ground.*Set cellars = 1"),
        ({"rooms": ["kitchen", {"kind": "crypt", "storey": -2}], "cellars": 1}, "Set cellars = 2"),
        ({"rooms": "kitchen, stable in the cellar"}, "stable needs its own outside door"),
        ({"rooms": ["bedroom", {"kind": "crypt", "adjoins": "bedroom"}]}, "not on the storey over it"),
        ({"rooms": "kitchen, 6 crypts", "size": "7x7"}, "can't be divided into the crypt.*larger size"),
    ],
)
def test_a_cellar_that_cannot_be_had_is_refused_with_a_way_out(keys, cause):
    with pytest.raises(hw.HousewrightError, match=cause):
        hw.build("house", seed=1, **PLAIN | keys)


@pytest.mark.parametrize("slope", [0, 20])
@pytest.mark.parametrize("stage", ["doors", "windows"])
def test_redo_keeps_a_cellar_lit_and_its_ways_in(stage, slope):
    before = built("tavern", 2, cellars=1, slope=slope)
    after = hw.redo(before, stage, seed=5)
    assert not hw.check(after)
    assert any(way.is_glazed for way in after.storey(-1).openings)
    assert (after.stairs, len(cellar_doors(after))) == (before.stairs, len(cellar_doors(before)))


@pytest.mark.parametrize("slope", [0, 20])
def test_a_modular_building_grows_over_its_cellars(slope):
    before = built("modular", 2, cellars=1, slope=slope, modules=6)
    after = hw.grow(before, 3, seed=1)
    assert not hw.check(after)
    assert (after.storey(-1).rooms, after.stairs) == (before.storey(-1).rooms, before.stairs)


@pytest.mark.parametrize("brief", ["house", "townhouse", "tavern"])
def test_a_spiral_joins_the_main_storeys_of_a_house_that_has_no_other_place_for_one(brief):
    assert any(stair.form == "spiral" for stair in built(brief, spiral=True, cellars=0).stairs)


def test_a_spiral_goes_down_to_the_cellar_and_is_refused_where_there_is_nowhere_to_go():
    assert built("cottage", spiral=True, cellars=1).stairs_up(-1)[0].form == "spiral"
    with pytest.raises(hw.HousewrightError, match=r"nowhere for a spiral.*cellars = 1"):
        built("cottage", spiral=True, cellars=0)


def divided(listed, number, seed, walls=()):
    flight = {(5, 2), (5, 3), (5, 4)}
    floor = Expanse(set(Rect(0, 0, 14, 7).cells()), [Landing(flight | {(5, 1)})], walls, blocked=flight)
    return divide(floor, listed, usual_rooms()["cellar"].spare, number, Brief(), Ids(), Random(seed))


@pytest.mark.parametrize("seed", range(4))
def test_a_divided_floor_keeps_its_stair_in_one_passable_room(seed):
    rooms = divided([usual("cell")] * 4, 6, seed)
    assert sorted(cell for room in rooms for cell in room.cells()) == sorted(Rect(0, 0, 14, 7).cells())
    (holder,) = {room for room in rooms for y in range(1, 5) if (5, y) in room.cells()}
    assert usual(holder.kind).passable
    assert sum(room.kind == "cell" for room in rooms) == 4


def test_a_floor_is_cut_under_the_wall_above_and_refuses_what_it_cannot_hold():
    assert {room.rects for room in divided([], 2, 0, [Span(8, 0, 8, 7)])} == {
        ((0, 0, 8, 7),),
        ((8, 0, 6, 7),),
    }
    with pytest.raises(DoesNotFit, match="98 m²"):
        divided([usual("crypt")] * 7, 7, 0)


def test_a_symmetric_house_has_no_hatch_in_its_front():
    hatches = [stair for seed in (21, 22, 23) for stair in outside_hatches(built("manor", seed, cellars=1))]
    assert hatches
    assert all(Side.between(*stair.path[-2:]) is not Side.SOUTH for stair in hatches)
