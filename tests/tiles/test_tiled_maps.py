"""A building as a Tiled map."""

from xml.etree import ElementTree

import numpy as np
import pymunk
import pytest
from msgspec.structs import replace
from PIL import Image
from sketches import sketch
from tiles.subjects import NAMES, built, facts, lodge, saved

import housewright as hw
from housewright.model.furniture import Design, usual_designs
from housewright.model.geometry import Rect, neighbours, regions
from housewright.model.known import lived_in
from housewright.model.storey import Furniture, Room
from housewright.readers.brief import built_ins
from housewright.solids.furniture.placement import footing
from housewright.writers.tiled.arrangement import fixed

RADIUS_M = 0.3


def sweeper(tiled, level):
    """Whether a circle gets from the middle of one cell to the middle of another."""
    space, radius = (
        pymunk.Space(),
        RADIUS_M / tiled.facts["cell_metres"] * tiled.facts["cell_tiles"] * tiled.tile_px,
    )
    for box in tiled.objects(level, "colliders"):
        edges = pymunk.BB(box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
        space.add(pymunk.Poly.create_box_bb(space.static_body, edges))
    walker = pymunk.Body(body_type=pymunk.Body.KINEMATIC)

    def passes(*cells):
        swept = pymunk.Segment(walker, *(tiled.px(x + 0.5, y + 0.5) for x, y in cells), radius)
        return not space.shape_query(swept)

    return passes


@pytest.mark.parametrize(("seed", "cell"), [(1, 0.9), (2, "5ft")])
@pytest.mark.parametrize("brief", built_ins())
def test_a_circle_passes_every_door_and_no_wall_and_reaches_every_room(brief, seed, cell, tmp_path):
    building = built(brief, seed, cell)
    tiled, ways, shut = saved(building, tmp_path / "a.tmj"), {}, 0
    for storey in building.storeys:
        level, passes = storey.level, sweeper(tiled, storey.level)
        gaps = {edge for way in storey.openings if way.passable for edge in way.span.edges()}
        for edge in {edge for wall in storey.borders for edge in wall.span.edges()} - gaps:
            assert not passes(*edge.flanks()[0])
            shut += 1
        for door in (way for way in storey.openings if way.kind == "door"):
            assert all(passes(*pair) for pair in door.span.flanks()), door
        plot = Rect.enclosing(rect for each in building.storeys for rect in each.rects).grown(2)
        for cell in plot.cells() if level == 0 else storey.room_at.keys() - storey.void_cells:
            for other in neighbours(cell)[1:3]:
                if passes(cell, other):
                    ways.setdefault((level, cell), []).append((level, other))
                    ways.setdefault((level, other), []).append((level, cell))
    for stair in building.stairs:
        for path, (level, other) in ((stair.path, stair.levels), (stair.path[::-1], stair.levels[::-1])):
            ways[level, path[1]].append((other, path[-1]))
    outside = min(place for place in ways if place[0] == 0)
    reached = next(regions([outside, *ways], ways.__getitem__))
    rooms = [(storey.level, room) for storey in building.storeys for room in lived_in(storey) if room.roofed]
    assert shut and outside[1] not in building.storey(0).room_at
    assert not [
        room.id for level, room in rooms if reached.isdisjoint((level, cell) for cell in room.cells())
    ]


@pytest.mark.parametrize("brief", ["tavern", "palladian", "domus"])
def test_the_colliders_are_the_fewest_boxes_over_the_tiles_that_block_in_both_forms(brief, tmp_path):
    tiled = saved(built(brief, 2, "5ft"), tmp_path / "a.tmj", storey=0)
    hw.save(built(brief, 2, "5ft"), tmp_path / "a.tmx", storey=0)
    boxes = [
        [box[key] / 16 for key in ("x", "y", "width", "height")] for box in tiled.objects(0, "colliders")
    ]
    for name in ("a.tmx", "a.tmj"):
        grid = hw.read_map(tmp_path / name, layer=["walls", "furniture"])
        assert (fewest := hw.cover(grid)).rects.tolist() == boxes and not fewest.verify(grid)


def test_each_thing_has_its_tile_in_its_layer(tmp_path):
    tiled = saved(lodge(), tmp_path / "a.tmj")
    expected = {
        (0, "walls", 0, 1.5): "wall",
        (0, "walls", 3.5, 3): "window",
        (0, "walls", 1.5, 3): None,
        (0, "doors", 1.5, 3): "door",
        (0, "doors", 5, 1.5): "locked-door",
        (0, "floor", 5, 2.5): "threshold",
        (0, "floor", 2.5, 0.5): "stair",
        (0, "floor", -1, -1): "grass",
        (0, "walls", 2.5, 1): "rail",
        (0, "walls", 1, 0.5): None,
        (0, "walls", 4, 0.5): "rail",
        (1, "walls", 1, 0.5): "rail",
        (1, "walls", 4, 0.5): None,
        (1, "walls", 2, 2): "column",
        (1, "floor", 6.5, 1.5): "roof",
        (1, "floor", -1, -1): None,
        (0, "furniture", 6.75, 0.5): "cupboard",
        (0, "furniture", 6.25, 0.5): None,
        (0, "furniture", 6.5, 2.5): "pool",
        (0, "decor", 3, 2.5): "small-rug",
    }
    assert {place: tiled.kind_at(*place) for place in expected} == expected
    assert [group["visible"] for group in tiled.root["layers"]] == [True, False]


@pytest.mark.parametrize(("cell", "pitch"), [(0.9, 4), (1, 4), (1.3, 7), ("5ft", 8)])
def test_no_piece_of_a_users_tileset_that_blocks_is_cut_to_fit_its_cells(cell, pitch, tmp_path):
    Image.new("RGB", (64, 64)).save(mine := tmp_path / "mine.png")
    tiled = saved(inn := built("tavern", 2, cell), tmp_path / "a.tmj", storey=0, tileset=mine)
    whole = sum(fixed().furniture[piece.kind].area for piece in inn.storey(0).furniture if piece.blocks)
    assert tiled.facts["cell_tiles"] == pitch and np.count_nonzero(tiled.tiles(0, "furniture")) == whole > 0


@pytest.mark.parametrize("cell", [0.9, 1, 1.3, "5ft"])
def test_a_piece_takes_the_floor_that_it_takes_in_the_building_to_within_a_tile(cell, tmp_path):
    tiled = saved(inn := built("tavern", 2, cell), tmp_path / "a.tmj", storey=0)
    tiles, pitch = tiled.tiles(0, "furniture"), tiled.facts["cell_tiles"]
    for piece in (piece for piece in inn.storey(0).furniture if piece.blocks):
        x, y, w, h = piece.rect
        west, north = (int(px // tiled.tile_px) for px in tiled.px(x, y))
        taken = tiles[north + 1 : north + h * pitch, west + 1 : west + w * pitch] > 0
        size = [taken.any(axis).sum() for axis in (0, 1)]
        assert size == pytest.approx([m * pitch / inn.cell for m in footing(inn, piece).size], abs=1.01)


def test_a_wall_is_numbered_by_the_sides_on_which_it_joins_another(tmp_path):
    walls = saved(sketch("AB CD"), tmp_path / "a.tmj").tiles(0, "walls")
    numbers = {gid: number for number, gid in enumerate(fixed().ids(fixed().fabric["wall"]).ravel())}
    assert [[numbers[gid] for gid in row] for row in walls[8:17:4, 8:17:4]] == [
        [6, 14, 12],
        [7, 15, 13],
        [3, 11, 9],
    ]


def test_the_objects_say_what_a_game_needs_with_their_types(tmp_path):
    tiled = saved(lodge(), tmp_path / "a.tmj")
    front, strong = tiled.objects(0, "doorways")
    assert facts(front) == {"locked": False, "hinge": "west", "swing": "north", "north": "A0"}
    assert facts(strong)["lock"] == facts(tiled.objects(1, "keys")[0])["id"] == "iron"
    [up], [down] = tiled.objects(0, "stairs"), tiled.objects(1, "stairs")
    assert [tuple(facts(one).values()) for one in (up, down)] == [
        (1, *tiled.px(4.5, 0.5), "flight"),
        (0, *tiled.px(0.5, 0.5), "flight"),
    ]
    [prize] = tiled.objects(0, "loot")
    assert (prize["x"] + prize["width"] / 2, prize["y"] - prize["height"] / 2) == tiled.px(6.5, 1.5)
    assert [(one["type"], one["value"]) for one in prize["properties"]] == [("int", 500), ("bool", True)]
    [patrol] = tiled.objects(0, "patrols")
    points = [(patrol["x"] + point["x"], patrol["y"] + point["y"]) for point in patrol["polyline"]]
    assert points == [tiled.px(x + 0.5, 1.5) for x in (2, 3, 4, 3, 2)] and facts(patrol)["facings"] == "eeewe"
    assert not tiled.objects(1, "patrols")


def test_names_stay_text_and_the_two_forms_hold_the_same_objects(tmp_path):
    tiled = saved(lodge(), tmp_path / "a.tmj")
    hw.save(lodge(), tmp_path / 'a & "b".TMX')
    root = ElementTree.parse(tmp_path / 'a & "b".TMX').getroot()
    assert [room["name"] for room in tiled.objects(0, "rooms")] == NAMES
    listed = [
        one for group in tiled.root["layers"] for layer in group["layers"] for one in layer.get("objects", ())
    ]
    assert [(int(one.get("id")), one.get("name"), float(one.get("x"))) for one in root.iter("object")] == [
        (number, one["name"], one["x"]) for number, one in enumerate(listed, 1)
    ]
    assert (tmp_path / root.find("tileset/image").get("source")).is_file()


def test_the_blocks_of_the_tileset_are_all_drawn_and_never_overlap(tmp_path):
    hw.save(lodge(), tmp_path / "a.tmx")
    painted = np.array(Image.open(tmp_path / "a.tiles.png"))[..., 3].reshape(64, 16, 64, 16).any(axis=(1, 3))
    taken = np.zeros_like(painted, int)
    for block in (*fixed().floors.values(), *fixed().fabric.values(), *fixed().furniture.values()):
        taken[block.y : block.south, block.x : block.east] += 1
        assert painted[block.y : block.south, block.x : block.east].any()
    assert taken.max() == 1 and not painted[taken == 0].any()
    assert fixed().furniture.keys() <= usual_designs().keys()


def test_own_and_redefined_furniture_is_drawn_in_a_second_tileset(tmp_path):
    ground, upper = lodge().storeys
    ground = replace(ground, furniture=(*ground.furniture, Furniture("idol-1", "<idol>", Rect(0, 2, 1, 1))))
    building = replace(lodge(), storeys=(ground, upper), designs={"cupboard": Design((0.75, 0.25))})
    tiled = saved(building, tmp_path / "a.tmj")
    own = tiled.root["tilesets"][1]
    assert {tile["type"] for tile in own["tiles"]} == {"<idol>", "cupboard"}
    assert tiled.kind_at(0, "furniture", 0.5, 2.5) == "<idol>"
    assert Image.open(tmp_path / own["image"]).size == (own["imagewidth"], own["imageheight"]) == (96, 48)


def test_a_users_tileset_is_referred_to_and_sets_the_size_of_a_tile(tmp_path):
    Image.new("RGB", (512, 512)).save(tmp_path / "mine.png")
    tiled = saved(lodge(), tmp_path / "maps" / "a.tmj", tileset=tmp_path / "mine.png")
    assert (tiled.tile_px, tiled.root["tilesets"][0]["image"]) == (8, "../mine.png")
    assert [file.name for file in (tmp_path / "maps").iterdir()] == ["a.tmj"]


@pytest.mark.parametrize(
    ("spoil", "words"), [("size", "is 512 × 500 pixels"), ("cut", "not an image"), ("text", "not an image")]
)
def test_an_unfit_tileset_is_refused(spoil, words, tmp_path):
    Image.new("RGB", (512, 500 if spoil == "size" else 512)).save(file := tmp_path / "mine.png")
    file.write_bytes({"size": file.read_bytes(), "cut": file.read_bytes()[:200], "text": b"tiles"}[spoil])
    with pytest.raises(hw.HousewrightError, match=words):
        hw.save(lodge(), tmp_path / "a.tmx", tileset=file)


def test_a_map_past_the_limit_is_refused(tmp_path):
    small = sketch("A")
    storey = replace(small.storeys[0], rooms=(Room("A", "hall", (Rect(0, 0, 1000, 1000),)),))
    with pytest.raises(hw.HousewrightError, match="limit of 5,000,000 tiles"):
        hw.save(replace(small, size=(1000, 1000), storeys=(storey,)), tmp_path / "a.tmx")
