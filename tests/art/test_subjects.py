"""The art shows what the real algorithms did."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

import housewright as hw
from housewright.art.mondrian import FloorStep, WallStep, compose
from housewright.art.rectangles import patch, scatter
from housewright.art.settings import Mondrian, Rectangles, presets, read_art
from housewright.layouts.split import lay_out
from housewright.model.geometry import Rect

PALETTES = ["primaries", "random", "earth", "teal", "white,black", "#888"]


def mondrian(**typed):
    return compose(read_art(Mondrian, typed))


def patchwork(grid=None, **typed):
    return patch(read_art(Rectangles, {"tries": 2} | typed), grid)


def points(span):
    return set(product(range(span.x0, span.x1 + 1), range(span.y0, span.y1 + 1)))


@pytest.mark.parametrize("seed", range(4))
def test_the_first_try_is_the_plan_that_build_gives(seed):
    settings = {"seed": seed, "size": "30x12", "cell": 1.5, "cutoff": 2, "quit": 0.1, "paint": 0.4}
    work, building = mondrian(tries=1, palette="random", **settings), hw.build("split", **settings)
    (storey,) = building.storeys
    assert work.floors == [(room.rects[0], room.paint) for room in storey.rooms]
    doors = {step.door for step in work.steps if isinstance(step, WallStep)}
    (laid_out,) = lay_out(building.brief, None, Random(f"{seed}/layout/0")).storeys
    assert doors == {way.span for way in laid_out.openings}

    def joined(spans):
        pairs = ({storey.room_at.get(cell) for cell in span.flanks()[0]} for span in spans)
        return {frozenset(rooms) for rooms in pairs if None not in rooms}

    assert joined(doors) == joined(way.span for way in storey.openings if way.passable)


@pytest.mark.parametrize("seed", range(4))
def test_each_wall_divides_a_room_that_stands_and_holds_its_door(seed):
    rooms = {Rect(0, 0, 24, 16)}
    for step in mondrian(seed=seed, tries=3).steps:
        if isinstance(step, FloorStep):
            rooms.remove(step.rect)
            continue
        span = step.span
        (room,) = (room for room in rooms if set(room.cells()) >= {c for two in span.flanks() for c in two})
        assert span.length == (room.w if span.horizontal else room.h) and step.door in span.edges()
        rooms ^= {room, *room.cut(span.line - room[span.horizontal], not span.horizontal)}
    assert not rooms


@pytest.mark.parametrize("preset", [None, "gallery"])
def test_a_usual_mondrian_has_all_three_primaries_and_white(preset):
    for seed in range(6):
        assert len({floor.colour for floor in mondrian(seed=seed, preset=preset).floors}) == 4


@pytest.mark.parametrize(
    "paint", [*({"palette": name} for name in PALETTES[1:]), {"paint": 0.1}, {"paint": 1}]
)
def test_other_paint_moves_no_wall(paint):
    for seed in (2, 11):
        usual, other = (mondrian(seed=seed, tries=15, **typed) for typed in ({}, paint))
        assert [step[0] for step in usual.steps] == [step[0] for step in other.steps]
        assert usual.floors != other.floors
    usual, other = (patchwork(seed=2, palette=name) for name in (None, paint.get("palette", "sea")))
    assert [tile.rect for tile in usual.tiles] == [tile.rect for tile in other.tiles]


@pytest.mark.parametrize("palette", PALETTES)
def test_neighbours_differ_in_colour(palette):
    for seed in range(4):
        work = patchwork(seed=seed, palette=palette, scanner=True, obstacles=0.02 + 0.05 * seed)
        painted = [
            floor for floor in mondrian(seed=seed, palette=palette, paint=1, tries=1).floors if floor[1]
        ]
        for tiles in (painted, work.tiles, *(scan.tiles for scan in work.scans)):
            assert tiles and all(colour for _, colour in tiles)
            assert not [(a, b) for a, b in combinations(tiles, 2) if a[1] == b[1] and a[0].contact(b[0])]


@pytest.mark.parametrize("seed", range(8))
def test_the_patchwork_is_a_least_cover_and_its_chords_are_the_proof(seed):
    work = patchwork(seed=seed, scanner=True, obstacles=0.15)
    best, scanned = hw.cover(work.free), hw.cover(work.free, "scanner")
    assert replace(best, rects=np.array([tile.rect for tile in work.tiles])).verify(work.free) == []
    assert {name: len(scan.tiles) for scan in work.scans for name in scan.positions} == scanned.positions
    assert len(work.chosen) == len(work.chords) - len(work.pairs) == best.proof.independent_chords
    assert all(points(a).isdisjoint(points(b)) for a, b in combinations(work.chosen, 2))
    tile_at = {cell: tile for tile in work.tiles for cell in tile.rect.cells()}
    assert all(tile_at[a] != tile_at[b] for chord in work.chosen for a, b in chord.flanks())


def test_each_scanner_sweeps_one_way():
    for _, heading, tiles in patchwork(seed=1, scanner=True).scans:
        rows = [sum(heading.step) * tile.rect.side(heading.opposite).line for tile in tiles]
        assert rows == sorted(rows) and rows[0] < rows[-1]


def test_a_board_has_its_share_of_obstacles():
    free = scatter(read_art(Rectangles, {"size": "20x10", "obstacles": "15%"}))
    assert free.shape == (10, 20) and np.count_nonzero(~free) == 30


def test_a_grid_is_covered_as_it_is_given_and_within_a_limit():
    assert [tile.rect for tile in patchwork([[1, 1, 0], [1, 1, 0]]).tiles] == [(0, 0, 2, 2)]
    with pytest.raises(hw.HousewrightError, match="600 × 500 cells"):
        patchwork(np.ones((500, 600), bool))


def test_every_preset_reads_and_gives_way_to_a_setting():
    for kind in (Mondrian, Rectangles):
        for name, preset in presets(kind).items():
            assert read_art(kind, {"preset": name.upper()}).grid == tuple(map(int, preset["size"].split("x")))
            assert read_art(kind, {"preset": name, "size": (5, 4)}).grid == (5, 4)


def test_with_no_size_a_board_takes_the_shape_of_its_part_of_the_paper():
    assert read_art(Mondrian, {"paper": "40x60cm"}).grid == (16, 24)
    assert read_art(Rectangles, {"paper": "90x30cm", "scanner": True}).grid == (24, 16)


def test_a_palette_is_read_as_people_type_it():
    for typed in ("Red, #0F0,0000ff", "red lime blue", ["red", "#00ff00", "#00f", "RED"]):
        assert read_art(Mondrian, {"palette": typed}).palette == ("#ff0000", "#00ff00", "#0000ff")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("size", value) for value in ("big", "0.1x5", "9000x9000")),
        *(("palette", value) for value in ("primary", "", '"/><script>', {"a": 1})),
        *(("paper", value) for value in ("B9", "50x70", 4)),
        *{"cell": 0, "wall": 2, "dpi": "x", "seed": -1, "quit": 1.5, "paint": "nan", "cutoff": 0}.items(),
        *{"tries": 10**6, "preset": "galery", "obstacles": 0.1}.items(),
    ],
)
def test_a_refusal_names_the_key(key, value):
    with pytest.raises(hw.HousewrightError, match=key):
        read_art(Mondrian, {key: value})
