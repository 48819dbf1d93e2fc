"""Buildings that are assembled from kits."""

import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from modular.kits import HALL, ROOM, hanging, having, over, placed, room_of, village, write_kit
from surveying import openings, rooms

import housewright as hw
from housewright.api.making import builder
from housewright.model.fabric import TERRAINS
from housewright.model.geometry import Rect, Side
from housewright.readers.brief import read_brief
from housewright.solids.exits import doorway_of

CRAFTS = ("baker", "brewer", "carpenter", "potter", "smith", "weaver")


@pytest.mark.parametrize(
    ("size", "exit", "cell"),
    [
        ((5, 5), "front", (2, 4)),
        ((5, 5), "left", (0, 2)),
        ((6, 4), "front", (2, 3)),
        ((6, 4), "back", (2, 0)),
        ((6, 4), "right", (5, 1)),
        ((6, 4), "left-front", (1, 3)),
        ((6, 4), "right-back", (4, 0)),
        ((8, 4), "left-back", (1, 0)),
        ((8, 4), "right-front", (5, 3)),
        ((7, 4), "right-front", (5, 3)),
    ],
)
def test_an_exit_is_the_cell_that_holds_its_point_and_a_tie_goes_left_or_back(size, exit, cell):
    assert doorway_of(Rect(0, 0, *size), 0, exit).cell == cell


def test_a_tie_turns_with_its_module():
    rects = [Rect(0, 0, 6, 4), Rect(0, 0, 4, 6)] * 2
    assert [tuple(doorway_of(rect, turns, "front")) for turns, rect in enumerate(rects)] == [
        ((2, 3), Side.SOUTH),
        ((0, 2), Side.WEST),
        ((3, 0), Side.NORTH),
        ((3, 3), Side.EAST),
    ]


def test_fifty_seeds_give_at_least_45_different_buildings():
    def layout(building):
        x, y = building.modules[0].rect[:2]
        return frozenset(
            (room.kind, s.level, room.rects[0].moved(-x, -y)) for s in building.storeys for room in s.rooms
        )

    assert len({layout(village(seed)) for seed in range(50)}) >= 45


def test_an_exit_that_is_not_used_is_walled_up(tmp_path):
    house = hw.build("modular", kit=write_kit(tmp_path, hall=HALL), modules=1, storeys=1, seed=0)
    (hall,), ((door, *_),) = house.modules, openings(house, "door", "arch", "open")
    assert hall.spare == ("left", "right")
    assert door.span == hall.rect.side(Side.SOUTH).part(2)


@pytest.mark.parametrize(
    ("count", "crafts"), [(2, ()), (9, CRAFTS[:3]), (12, CRAFTS[3:]), (7, ("smith", "smith"))]
)
def test_the_brief_says_how_many_modules_and_which_crafts(count, crafts):
    house = village(1, modules=count, crafts=crafts)
    assert len(rooms(house)) == count
    assert sorted(filter(None, (house.kit.modules[each.module].craft for each in house.modules))) == [*crafts]


def test_a_forge_stands_on_the_ground_under_the_sky_and_a_weaver_may_work_upstairs(tmp_path):
    shop = ROOM | {"most": 1}
    kit = write_kit(
        tmp_path,
        hall=HALL | {"stair": "back"},
        room=ROOM,
        forge=shop | {"craft": "smith", "built_over": False},
        loom=shop | {"craft": "weaver", "upstairs": True},
    )
    houses = [hw.build("modular", kit=kit, crafts="smith,weaver", modules=7, seed=seed) for seed in range(8)]
    assert {(forge.level, *over(house, forge)) for house in houses for forge in placed(house, "forge")} == {
        (0,)
    }
    assert {loom.level for house in houses for loom in placed(house, "loom")} == {0, 1}


def test_no_door_upstairs_leads_out_unless_the_brief_asks_for_roof_space_doors():
    def leading_out(house):
        upstairs = house.storey(1)
        flanks = (way.span.flanks()[0] for way in upstairs.openings if way.passable)
        return [cell for pair in flanks for cell in pair if cell not in upstairs.room_at]

    assert not any(leading_out(village(seed)) for seed in range(20))
    houses = [village(seed, roof_doors=True) for seed in range(6)]
    assert {cell in house.storey(0).room_at for house in houses for cell in leading_out(house)} == {True}


@pytest.mark.parametrize(("name", "rows"), [("gallery", 2), ("balcony", 1), ("jettied-chamber", 1)])
def test_upper_modules_project_as_far_as_their_entries_allow(name, rows):
    houses = [village(seed) for seed in range(50)]
    reaches = [hanging(house, module) for house in houses for module in placed(house, name)]
    assert {min(Rect.around(cells)[2:]) for cells in reaches if cells} == {rows}


def test_modules_on_a_storey_share_one_height(tmp_path):
    hall = HALL | {"height": 3.6, "stair": "back"}
    kit = write_kit(
        tmp_path, hall=hall, tall=ROOM | {"height": 3.6}, low=ROOM | {"height": 2.5, "role": "upper"}
    )
    for seed in range(4):
        house = hw.build("modular", kit=kit, modules=6, seed=seed)
        assert {(house.kit.modules[m.module].height, m.level) for m in house.modules} == {
            (storey.height, storey.level) for storey in house.storeys
        }
        assert house.storey(1).elevation == pytest.approx(house.storey(0).elevation + 3.6)


@pytest.mark.parametrize(("wall", "side"), [("back", Side.NORTH), ("left", Side.WEST), ("right", Side.EAST)])
def test_a_module_says_where_its_stair_is(tmp_path, wall, side):
    kit = write_kit(tmp_path, hall=HALL | {"stair": wall}, room=ROOM)
    house = hw.build("modular", kit=kit, modules=2, seed=0)
    assert side.of(house.stairs[0].path[1]) in house.modules[0].rect.beyond(side).cells()


def test_a_stair_may_be_in_another_module_than_the_entrance(tmp_path):
    kit = write_kit(tmp_path, hall=HALL, well=ROOM | {"stair": "back"})
    house = hw.build("modular", kit=kit, modules=3, seed=0)
    assert house.storey(0).room_at[house.stairs[0].foot].kind == "well"


@pytest.mark.parametrize(
    ("below", "above", "stands"), [(4, 3, True), (3, 4, False), (5, 5, True), (0, 0, False)]
)
def test_a_module_bears_its_own_load_and_no_more(tmp_path, below, above, stands):
    kit = write_kit(tmp_path, hall=HALL | {"stair": "back", "load": below}, room=ROOM | {"load": above})
    if stands:
        house = hw.build("modular", kit=kit, modules=2, seed=0)
        assert [house.constructions[room.construction].load for room in rooms(house)] == [below, above]
    else:
        with pytest.raises(
            hw.HousewrightError, match=rf"bears {below or 'nothing'}, and it would carry {above} "
        ):
            hw.build("modular", kit=kit, modules=2, seed=0)


@pytest.mark.parametrize(("terrain", "cladding"), [("arid", "stucco"), ("forest", "weatherboard")])
def test_a_cladding_is_used_only_where_the_module_and_the_cladding_both_allow(tmp_path, terrain, cladding):
    kit = write_kit(
        tmp_path, hall=HALL | {"claddings": [{"name": "stucco", "terrains": ["arid"]}, "weatherboard"]}
    )
    assert rooms(hw.build("modular", kit=kit, storeys=1, terrain=terrain, seed=0))[0].cladding == cladding
    with pytest.raises(hw.HousewrightError, match=r"No primary module .* found on upland terrain"):
        hw.build("modular", kit=kit, storeys=1, terrain="upland", seed=0)


@pytest.mark.parametrize(("index", "place"), [*enumerate(product(TERRAINS, ("inland", "coastal")))])
def test_it_builds_on_every_terrain_and_culture_at_any_home_cell_and_on_slopes(index, place):
    keys = {"cell": (0.9, 1.1, 1.3, 1.6)[index % 4], "slope": 10 * (index % 3), "crafts": CRAFTS[index % 6]}
    assert hw.check(hw.build("modular", terrain=place[0], culture=place[1], seed=index, **keys)) == []


@pytest.mark.filterwarnings("ignore:The building uses")
def test_it_keeps_within_a_size_or_a_footprint(tmp_path):
    assert village(0, size="14x11").size == (14, 11)
    (tmp_path / "plot.wkt").write_text("POLYGON ((0 0, 24 0, 24 7, 8 7, 8 20, 0 20, 0 0))")
    house = hw.build("modular", footprint=tmp_path / "plot.wkt", seed=0)
    plot = {cell for rect in house.plot for cell in rect.cells()}
    assert len(plot) == 24 * 7 + 8 * 13
    assert len(rooms(house)) > 5
    assert {cell for room in rooms(house) for cell in room.cells()} <= plot


def test_only_the_house_itself_need_be_on_a_heightmap(tmp_path):
    np.save(tmp_path / "ridge.npy", np.tile([0.0, 0, 1, 1, 1, 1, 1, 0, 0], (7, 1)))
    keys = {"heightmap": tmp_path / "ridge.npy", "heightmap_pixel": 1, "heightmap_scale": 1, "storeys": 1}
    house = hw.build("modular", kit=write_kit(tmp_path, hall=HALL), seed=0, **keys)
    x, y, _, _ = house.modules[0].rect
    assert [house.ground.at(x + step, y) for step in range(7)] == [-1, 0, 0, 0, 0, 0, -1]


def test_a_roof_module_covers_a_room_that_stands_free_and_an_undercroft_carries_one_on_a_slope():
    house, roof = having("pavilion-roof", modules=2)
    assert [(each.form, each.pitch) for each in house.roofs if each.rects == (roof.rect,)] == [("hipped", 45)]
    house, cellar = having("cellarage", slope=20)
    assert house.storey(0).elevation - min(house.ground.under([cellar.rect])) >= 1.5
    assert room_of(house, cellar).id == cellar.room
    assert not any(placed(village(seed), "cellarage") for seed in range(20))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"crafts": "smyth"}, "Did you mean 'smith'"),
        ({"modules": 2, "crafts": "smith"}, "2 storeys and 1 workshop need 3"),
        ({"modules": 201}, "from 1 to 200"),
        ({"size": "4x4"}, "no room for the entrance module"),
        ({"size": "10x6", "modules": 12}, r"Only \d of the 12 modules found room"),
        ({"size": "5x5", "crafts": "smith"}, "room for the"),
        ({"construction": "brick,stone"}, r"bears 3, and it would carry 4 \(stone\) = 4"),
        ({"cell": 2}, "takes cells of 0.9 to 1.6 m"),
    ],
)
def test_what_cannot_be_built_is_refused_with_the_cause(keys, words):
    with pytest.raises(hw.HousewrightError, match=words):
        hw.build("modular", seed=0, **keys)


def test_a_kit_with_no_stair_builds_only_one_storey(tmp_path):
    with pytest.raises(hw.HousewrightError, match="No module on storey 0 has a stair"):
        hw.build("modular", kit=write_kit(tmp_path, hall=HALL, room=ROOM), seed=0)


def test_a_kit_with_no_models_needs_no_heavy_library(tmp_path):
    program = (
        "import sys, housewright as hw\n"
        f"hw.save(hw.grow(hw.build('modular', seed=1)), {str(tmp_path / 'house.json')!r})\n"
        "print(sorted({'numpy', 'shapely', 'trimesh'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_a_gallery_does_not_run_on_past_the_wall_that_it_hangs_from():
    request, failures = read_brief("modular", {"seed": 9113, "terrain": "plateau", "culture": "inland"}), []
    builder(request).build(request.brief, on_failure=lambda _, cause: failures.append(cause))
    assert failures == []
