"""The domus: its axis, its proportions, its light, and what the brief's keys do to it."""

import math
import os
import subprocess
import sys
from collections import Counter
from functools import cache
from statistics import median

import pytest

import housewright as hw
from housewright import pipeline
from housewright.model.geometry import Rect, Side
from housewright.readers.brief import read_brief

COURTS = ("atrium", "peristyle", "courtyard")
LIVED_IN = ("bedroom", "dining room", "oecus", "diaeta", "exedra", "tablinum", "ala", "library", "cella")
SMALLEST_M = {0.9: (10.8, 13.5), 1.0: (12, 15), 1.2: (14.4, 18), 1.524: (13.8, 16.8), 1.6: (14.4, 17.6)}


@cache
def usual_houses():
    return [hw.build("domus", seed=seed) for seed in range(40)]


@cache
def assorted_houses():
    """Of every size and cell, wide and deep, on one storey and on two."""
    plots = [(15, 18), (17, 26), (16, 60), (30, 24), (56, 20), (45, 45), (80, 60)]
    requests = [{"size": size, "cell": cell} for size in plots for cell in (0.9, 1.0, 1.25, 1.6)]
    return usual_houses() + [
        hw.build("domus", seed=seed, storeys=1 + (seed % 3 == 0), **keys)
        for seed, keys in enumerate(requests)
    ]


def rooms(house, *kinds, level=0):
    return [room for room in house.storey(level).rooms if room.kind in kinds or room.name in kinds]


def bounds(room):
    return Rect.enclosing(room.rects)


def outlooks(storey, room):
    """Each opening in a room's walls, with the room beyond it, or None for the outside."""
    for opening in storey.openings:
        before, after = map(storey.room_at.get, opening.span.flanks()[0])
        if room in (before, after):
            yield opening, after if before is room else before


def court_count(house):
    return sum(not room.roofed for room in house.storey(0).rooms)


def axis(house):
    """The rooms that one sees from the front door, looking straight in, and the openings between them."""
    ground = house.storey(0)
    door = ground.openings[0].span
    x, seen = (door.x0 + door.x1) // 2, []
    clear = {edge for opening in ground.openings if opening.passable for edge in opening.span.flanks()}
    for y in reversed(range(door.y0)):
        room = ground.room_at[x, y]
        if not seen or room is not seen[-1]:
            if ((x, y), (x, y + 1)) not in clear:
                break
            seen.append(room)
    return seen


def test_from_the_street_one_sees_through_the_atrium_and_the_tablinum_into_the_garden():
    for house in usual_houses():
        seen = axis(house)[:7]
        assert [room.name or room.kind for room in seen] == [
            *("fauces", "atrium", "impluvium", "atrium", "tablinum", "peristyle", "garden")
        ]
        assert len({2 * bounds(room).x + bounds(room).w for room in seen}) == 1


def test_a_narrow_entrance_lies_between_shops_that_open_on_the_street():
    for house in assorted_houses():
        ground, entrance = house.storey(0), bounds(axis(house)[0])
        assert entrance.w * house.cell <= 3.25
        for x in (entrance.x - 1, entrance.east):
            shop = ground.room_at[x, entrance.south - 1]
            assert shop.kind == "shop" or shop.name == "stair"
        for shop in rooms(house, "shop"):
            assert any(way.passable and beyond is None for way, beyond in outlooks(ground, shop))


def test_an_atrium_has_a_pool_under_its_roof_opening_and_a_wing_on_each_side():
    for house in assorted_houses():
        ground = house.storey(0)
        pools = [piece.rect for piece in ground.furniture if piece.kind == "pool"]
        for atrium in rooms(house, "atrium"):
            beside = {beyond for _, beyond in outlooks(ground, atrium) if beyond}
            (opening,) = [room for room in beside if room.kind == "impluvium"]
            assert not opening.roofed and bounds(opening) in pools
            west, east = sorted(bounds(room) for room in beside if room.kind == "ala")
            assert (west.east, west.y, west.h) == (bounds(atrium).x, east.y, east.h)
            assert east.x == bounds(atrium).east


def test_bedrooms_open_on_the_atrium_and_a_passage_runs_beside_the_tablinum():
    for house in usual_houses():
        _, atrium, _, _, tablinum, walk, *_ = axis(house)
        beside = {beyond for way, beyond in outlooks(house.storey(0), atrium) if way.passable}
        assert sum(room.kind == "bedroom" for room in beside) >= 2
        (andron,) = [
            room for room in beside if room.name == "andron" and bounds(room).contact(bounds(tablinum))
        ]
        assert walk in {beyond for _, beyond in outlooks(house.storey(0), andron)}


def test_the_rooms_have_the_proportions_of_vitruvius_to_the_nearest_cell():
    for house in assorted_houses():
        ground = house.storey(0)
        for atrium in rooms(house, "atrium"):
            _, _, width, length = bounds(atrium)
            parts = {beyond.kind: bounds(beyond) for _, beyond in outlooks(ground, atrium) if beyond}
            assert any(abs(length - width * ratio) <= 0.5 for ratio in (5 / 3, 3 / 2, math.sqrt(2)))
            assert width / 2 - 0.5 <= parts["tablinum"].w <= width * 2 / 3 + 0.5
            assert width / 4 - 0.5 <= parts["impluvium"].w <= width / 3 + 0.5
        for _, _, across, along in map(bounds, rooms(house, "garden")):
            assert abs(across - along * 4 / 3) <= 0.5
        assert rooms(house, "dining room")
        for _, _, w, h in map(bounds, rooms(house, "dining room")):
            assert max(w, h) == 2 * min(w, h)


def test_a_garden_has_columns_on_every_side_of_its_walk():
    for house in assorted_houses():
        ground = house.storey(0)
        for garden in rooms(house, "garden"):
            sides = [way.span for way, beyond in outlooks(ground, garden) if beyond.kind == "peristyle"]
            assert len(sides) >= 3
            assert all(sum(column.stands_on(side) for column in ground.columns) >= 2 for side in sides)


def test_the_garden_has_a_dining_room_and_a_kitchen_and_the_house_a_back_door():
    kinds = Counter()
    for house in usual_houses():
        ground = house.storey(0)
        kinds.update({beyond.kind for _, beyond in outlooks(ground, axis(house)[5]) if beyond})
        ways_out = [
            way.span
            for room in rooms(house, "posticum", "peristyle", "courtyard")
            for way, beyond in outlooks(ground, room)
            if way.kind == "door" and beyond is None
        ]
        assert any(span.y0 < house.size[1] for span in ways_out)
    assert kinds["dining room"] == kinds["kitchen"] == len(usual_houses())


def test_every_room_that_people_live_in_takes_light_from_a_court():
    for house in assorted_houses():
        for storey in house.storeys:
            for room in rooms(house, *LIVED_IN, level=storey.level):
                assert any(
                    way.kind in ("window", "rail") or (way.kind == "arch" and way.span.length >= 2)
                    for way, beyond in outlooks(storey, room)
                    if beyond and beyond.kind in COURTS
                ), (house, room)


def test_the_street_walls_are_nearly_blind():
    for house in usual_houses():
        ground = house.storey(0)
        windows = [
            way
            for way in ground.openings
            if way.kind == "window" and not all(cell in ground.room_at for cell in way.span.flanks()[0])
        ]
        assert len(windows) <= 2


def test_no_room_is_entered_through_a_shop_but_its_own_store():
    for house in usual_houses():
        for shop in rooms(house, "shop"):
            beside = [beyond for _, beyond in outlooks(house.storey(0), shop) if beyond]
            assert all(room.kind in (*COURTS, "store", "privy", "vault") for room in beside)


def test_small_rooms_stand_around_large_courts():
    areas = [[room.area for room in house.storey(0).rooms] for house in usual_houses()]
    assert median(max(each) / min(each) for each in areas) >= 6


def test_the_seed_varies_the_arrangement_of_one_plot():
    houses = [hw.build("domus", size=(34, 48), seed=seed) for seed in range(20)]
    assert len({frozenset(wall.span for wall in house.storey(0).borders) for house in houses}) == len(houses)
    courts = [
        sorted(room.name or room.kind for room in house.storey(0).rooms if not room.roofed)
        for house in houses
    ]
    assert len({tuple(each) for each in courts}) >= 6
    assert any(each.count("impluvium") == 2 for each in courts)
    assert {"service court", "palaestra"} <= {name for each in courts for name in each}


def test_one_passes_through_the_baths_in_order():
    bathhouses = [house for house in assorted_houses() if rooms(house, "bath")]
    assert bathhouses
    for house in bathhouses:
        (hot,) = rooms(house, "caldarium")
        (warm,) = rooms(house, "tepidarium")
        assert "tepidarium" in {beyond.name for _, beyond in outlooks(house.storey(0), hot)}
        assert "apodyterium" in {beyond.name for _, beyond in outlooks(house.storey(0), warm)}
        assert not any(beyond.kind in COURTS for _, beyond in outlooks(house.storey(0), hot))


@pytest.mark.parametrize(
    ("size", "least", "most"), [((12, 15), 1, 1), ((15, 18), 1, 1), ((18, 38), 2, 3), ((80, 60), 5, 14)]
)
def test_a_larger_plot_gets_more_courts(size, least, most):
    for seed in range(4):
        assert least <= court_count(hw.build("domus", size=size, seed=seed)) <= most


@pytest.mark.parametrize("size", [None, (60, 50)])
@pytest.mark.parametrize("courts", [1, 2, 3, 6])
def test_a_house_has_the_courts_that_are_asked_for(size, courts):
    for seed in range(3):
        assert court_count(hw.build("domus", size=size, courts=courts, seed=seed)) == courts


def test_more_courts_than_fit_are_refused():
    with pytest.raises(hw.HousewrightError, match=r"no room for 3 courts.*larger size"):
        hw.build("domus", size=(14, 18), courts=3, seed=0)


@pytest.mark.parametrize(("cell", "size"), SMALLEST_M.items())
def test_the_smallest_plot_that_the_refusal_names_is_built_on(cell, size):
    for smaller in ((size[0] - cell, 60), (60, size[1] - cell)):
        with pytest.raises(hw.HousewrightError, match=f"at least {size[0]:g} × {size[1]:g} m"):
            hw.build("domus", size=smaller, cell=cell, seed=0)
    for seed in range(6):
        house = hw.build("domus", size=size, cell=cell, seed=seed, storeys=1 + seed % 2)
        assert rooms(house, "kitchen") and court_count(house) == 1


def test_the_first_attempt_is_sound_on_small_plots_and_between_party_walls(monkeypatch):
    monkeypatch.setattr("housewright.pipeline.running.ATTEMPTS", 1)
    for seed, size in enumerate((w, d) for w in range(12, 24, 2) for d in (15, 16, 18, 21, 25, 31)):
        keys = {
            "size": size,
            "seed": seed,
            "storeys": 1 + seed % 2,
            "blind": ["east", "west", "north"][: seed % 4],
        }
        assert hw.check(pipeline.build(read_brief("domus", keys).brief)) == []


@pytest.mark.parametrize(("size", "storeys"), [((12, 15), 2), ((22, 40), 3), ((22, 40), 8), ((70, 50), 2)])
def test_upper_rooms_open_on_a_gallery_around_a_court_that_stays_open_to_the_sky(size, storeys):
    house = hw.build("domus", size=size, storeys=storeys, seed=1)
    sky = {cell for room in house.storey(0).rooms if not room.roofed for cell in room.cells()}
    for storey in house.storeys[1:]:
        galleries = rooms(house, "gallery", level=storey.level)
        assert len(galleries) == sum(stair.levels[1] == storey.level for stair in house.stairs) > 0
        assert sky.isdisjoint(storey.room_at)
        assert {column.at for column in storey.columns} <= {column.at for column in house.storey(0).columns}
        for gallery in galleries:
            assert sum(way.kind == "rail" and not beyond for way, beyond in outlooks(storey, gallery)) >= 3
        assert rooms(house, "bedroom", level=storey.level)


@pytest.mark.parametrize(
    ("blind", "front"),
    [
        ("east,west,north", Side.SOUTH),
        ("south", Side.NORTH),
        ("south,north", Side.EAST),
        ("south,north,east", Side.WEST),
    ],
)
def test_the_house_fronts_a_side_that_is_not_blind(blind, front):
    house = hw.build("domus", size=(36, 34), blind=blind.split(","), storeys=2, seed=2)
    door = house.storey(0).openings[0].span
    assert set(door.edges()) <= set(Rect(0, 0, *house.size).side(front).edges())


def test_a_plot_with_no_open_side_is_refused():
    with pytest.raises(hw.HousewrightError, match="Leave one side open"):
        hw.build("domus", blind=["north", "east", "south", "west"], seed=0)


@pytest.mark.filterwarnings("ignore:The building uses")
def test_the_house_stands_within_a_footprint(tmp_path):
    (footprint := tmp_path / "plot.wkt").write_text("POLYGON ((0 0, 40 0, 40 12, 22 12, 22 40, 0 40, 0 0))")
    house = hw.build("domus", footprint=footprint, storeys=2, seed=0)
    built = Rect.around(house.storey(0).room_at)
    assert house.size == (40, 40) and sorted(built[2:]) == [22, 40]


def amended(tmp_path, entries):
    (brief := tmp_path / "mine.toml").write_text(f'extends = "domus"\nsize = "26x46"\nrooms = [{entries}]')
    return hw.build(brief, seed=3)


def test_listed_rooms_take_the_places_of_lesser_ones(tmp_path):
    house = amended(
        tmp_path,
        '{kind = "study", count = 2}, {kind = "stable", area = [9, 40]}, {kind = "bedroom", count = 10}',
    )
    ground = house.storey(0)
    assert len(rooms(house, "study")) == 2 and len(rooms(house, "bedroom")) >= 10
    assert all(
        any(way.kind == "window" for way, _ in outlooks(ground, room)) for room in rooms(house, "study")
    )
    assert any(way.passable and not beyond for way, beyond in outlooks(ground, rooms(house, "stable")[0]))


def test_a_count_of_nought_removes_a_kind(tmp_path):
    assert not rooms(amended(tmp_path, '{kind = "shop", count = 0}'), "shop")


def test_a_list_that_the_house_cannot_hold_is_refused(tmp_path):
    with pytest.raises(hw.HousewrightError, match=r"has only \d+ places for 400 × bedroom"):
        amended(tmp_path, '{kind = "bedroom", count = 400}')


def test_a_room_lies_beside_the_one_that_it_serves(tmp_path):
    ground = amended(tmp_path, '{kind = "pantry", serves = "kitchen"}').storey(0)
    assert any({a.kind, b.kind} == {"pantry", "kitchen"} for _, a, b in ground.borders if a and b)


def test_where_bedrooms_need_true_windows_those_on_the_atrium_alone_are_cubicula():
    house = hw.build("domus", rooms=[], size=(18, 36), blind=["east", "west"], seed=0)
    assert rooms(house, "cubiculum")
    for bedroom in rooms(house, "bedroom"):
        assert any(way.kind == "window" for way, _ in outlooks(house.storey(0), bedroom))


def test_a_seed_gives_the_same_bytes_in_any_process_and_without_numpy():
    program = (
        "import sys, msgspec, housewright as hw\n"
        "print(msgspec.json.encode(hw.build('domus', size=(60, 50), storeys=2, seed=5)))\n"
        "assert not {'numpy', 'shapely'} & set(sys.modules)"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in ("1", "2")
    }
    assert len(outputs) == 1
