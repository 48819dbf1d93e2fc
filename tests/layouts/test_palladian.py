"""Palladian villas: the catalogue of plans, and what holds of every villa built from it."""

import hashlib
import os
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader
from surveying import laid_out

import housewright as hw
from housewright.cli import main
from housewright.errors import HousewrightWarning
from housewright.layouts.palladian.catalogue import Scheme, catalogue
from housewright.model.geometry import Rect, Side, Span
from housewright.model.mirrors import Mirror

SAMPLES = Path(__file__).parents[3] / "shared" / "data" / "palladian"
PLANS = [(grid, number) for grid, count in (("3x3", 20), ("5x3", 210)) for number in range(1, count + 1)]
PROPORTIONS = (1, 2**0.5, 4 / 3, 3 / 2, 5 / 3, 2)


def villa(**settings):
    return laid_out("palladian", **{"seed": 0} | settings)


@cache
def picked():
    return [villa(grid=grid, plan=number, seed=number) for grid, number in PLANS]


@cache
def seeded():
    return [villa(seed=seed) for seed in range(80)]


def everyone():
    return picked() + seeded()


def block_of(building):
    """The ground storey's rooms, without a front that stands out."""
    rooms = building.storey(0).rooms
    return [room for room in rooms if room.kind not in ("portico", "loggia") or _is_flanked(building, room)]


def _is_flanked(building, room):
    return room.rects[0].beyond(Side.WEST)[:2] in building.storey(0).room_at


def front_of(building):
    (room,) = [
        room for room in building.storey(0).rooms if room.kind in ("portico", "loggia") and not room.name
    ]
    return room


def scheme_of(building):
    """Reads the plan back from the walls."""
    rects = [rect for room in block_of(building) for rect in room.rects]
    xs, ys = sorted({rect.x for rect in rects}), sorted({rect.y for rect in rects})
    return Scheme.lettered([[building.storey(0).room_at[x, y].id for x in xs] for y in ys])


def disproportion(rect):
    ratio = max(rect.w, rect.h) / min(rect.w, rect.h)
    return min(abs(ratio / proportion - 1) for proportion in PROPORTIONS)


def enfilades(storey):
    """The files of cells that run from outer wall to outer wall through openings alone."""
    kinds = {edge: opening.kind for opening in storey.openings for edge in opening.span.edges()}
    found = []
    for start in storey.room_at:
        for way in (Side.EAST, Side.SOUTH):
            if way.opposite.of(start) in storey.room_at:
                continue
            cells = [way.opposite.of(start), start]
            while cells[-1] in storey.room_at:
                cells.append(way.of(cells[-1]))
            steps = [(a, b) for a, b in pairwise(cells) if storey.room_at.get(a) is not storey.room_at.get(b)]
            walls = [Span.between(*step) for step in steps]
            if all(wall in kinds for wall in walls):
                found.append((cells[1:-1], walls, [kinds[wall] for wall in walls]))
    return found


def ways_out(storey):
    ways = defaultdict(list)
    for opening in storey.openings:
        one, other = map(storey.room_at.get, opening.span.flanks()[0])
        if opening.passable and one and other:
            ways[one].append(other)
            ways[other].append(one)
    return ways


def test_the_catalogue_has_the_published_counts():
    assert [len(catalogue(grid)) for grid in ("3x3", "5x3")] == [20, 210]
    assert sum(len(plan.rooms) == 9 for plan in catalogue("5x3")) == 43


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the outside list of Palladian plans is absent")
@pytest.mark.parametrize("grid", ["3x3", "5x3"])
def test_the_catalogue_matches_an_outside_list_either_way_round(grid):
    listed = [Scheme.lettered(line.split("/")) for line in (SAMPLES / f"{grid}.txt").read_text().split()]
    ours, theirs = ({frozenset((p, p.reversed())) for p in plans} for plans in (catalogue(grid), listed))
    assert ours == theirs


def test_plans_keep_their_numbers_for_good():
    assert str(catalogue("5x3")[142 - 1]) == "abcde/fcccg/hhcii"
    text = " ".join(str(plan) for grid in ("3x3", "5x3") for plan in catalogue(grid))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "11cb88ef8c37b13e"


def test_every_plan_is_built_as_the_catalogue_draws_it():
    for (grid, number), building in zip(PLANS, picked(), strict=True):
        assert scheme_of(building) == catalogue(grid)[number - 1]
        assert not hw.check(building)


def test_at_the_default_size_every_rectangular_room_is_in_proportion():
    for building in everyone():
        assert building.size[0] <= 40 and building.size[1] <= 30
        for storey in building.storeys:
            assert all(disproportion(room.rects[0]) <= 0.06 for room in storey.rooms if len(room.rects) == 1)


def test_walls_openings_columns_and_stairs_mirror_and_no_wall_is_on_the_axis():
    for building in [*everyone(), villa(size="80x60")]:
        width = building.size[0]
        mirror = Mirror(width)
        for storey in building.storeys:
            walls = {edge for wall in storey.borders for edge in wall.span.edges()}
            assert walls == set(map(mirror.span, walls))
            assert not any(2 * edge.x0 == 2 * edge.x1 == width for edge in walls)
            openings = {(opening.kind, opening.span) for opening in storey.openings}
            assert openings == {(kind, mirror.span(span)) for kind, span in openings}
            columns = {column.at for column in storey.columns}
            assert columns == {(width - x, y) for x, y in columns}
        paths = {stair.path for stair in building.stairs}
        assert len(paths) == 2 and paths == {tuple(map(mirror.cell, path)) for path in paths}


def test_the_main_storey_is_about_as_high_as_its_rooms_are_wide_and_those_above_are_lower():
    ratios = []
    for building in [*seeded(), villa(storeys=4)]:
        rooms = sorted(block_of(building), key=lambda room: -room.area)
        widths = [min(7, *room.rects[0][2:]) for room in rooms[:3]]
        main, *upper = (storey.height for storey in building.storeys)
        assert 0.7 * min(widths) <= main <= max(widths)
        ratios.append(main / mean(widths))
        assert upper[0] < main and upper == sorted(upper, reverse=True)
    assert 0.9 <= mean(ratios) <= 1.1


def test_one_enfilade_runs_down_the_axis_and_others_cross_it_from_window_to_window():
    for building in everyone():
        ground = building.storey(0)
        files = enfilades(ground)
        assert any({x for x, _ in cells} == {building.size[0] // 2} for cells, _, _ in files)
        crosswise = [kinds for _, walls, kinds in files if not walls[0].horizontal]
        assert any(kinds[0] == kinds[-1] == "window" for kinds in crosswise)
        # Beside a hall from wall to wall, the stairs may take every other row.
        if all(len(set(row)) > 1 for row in scheme_of(building).rows):
            assert any("door" in kinds for kinds in crosswise)


def test_most_doors_of_the_main_floor_are_in_an_enfilade():
    tally = Counter()
    for building in seeded():
        ground = building.storey(0)
        in_line = {wall for _, walls, _ in enfilades(ground) for wall in walls}
        for door in (opening for opening in ground.openings if opening.kind == "door"):
            rooms = [ground.room_at.get(cell) for cell in door.span.flanks()[0]]
            if not any(room and room.name == "stair" for room in rooms):
                tally[door.span.part(0) in in_line] += 1
    assert tally[True] / tally.total() > 0.8, tally


def test_loops_adds_enfilades_from_front_to_back():
    counts = [len(enfilades(villa(plan=208, front="portico", loops=loops).storey(0))) for loops in (0, 1)]
    assert counts[0] < counts[1]


def test_stairs_are_in_side_rooms_and_off_the_enfilades():
    for building in everyone():
        ground, flights = building.storey(0), building.flight_cells(0)
        (room, _) = {ground.room_at[cell] for cell in flights}
        rect = room.rects[0]
        assert 2 * rect.east < building.size[0] or 2 * rect.x > building.size[0]
        # A side room that runs the whole depth of the house cannot be passed by.
        whole_depth = rect.h == Rect.enclosing(r for each in block_of(building) for r in each.rects).h
        barred = flights if whole_depth else set(room.cells())
        assert all(barred.isdisjoint(cells) for cells, _, kinds in enfilades(ground) if "door" in kinds)


@pytest.mark.parametrize("kind", ["portico", "loggia"])
def test_the_front_has_an_even_number_of_columns_a_pediment_and_steps(kind):
    for seed in range(25):
        building = villa(seed=seed, front=kind, storeys=1 + seed % 3)
        ground, front = building.storey(0), front_of(building)
        face = front.rects[0].side(Side.SOUTH)
        columns = len(ground.columns_on(face))
        assert front.kind == kind and columns >= 2 and columns % 2 == 0
        assert [pediment.span for storey in building.storeys for pediment in storey.pediments] == [face]
        assert ground.elevation >= 0.6
        assert any(steps.rect.contact(front.rects[0]) for steps in ground.steps)


def test_nobody_passes_through_a_private_room_and_there_are_beds():
    low = [villa(seed=seed, storeys=1) for seed in range(20)]
    for building in everyone() + low:
        for storey in building.storeys:
            for room, ways in ways_out(storey).items():
                assert building.brief.kind(room.kind).passable or len(ways) == 1
    for building in seeded() + low:
        assert {"bedroom", "chamber"} & {room.kind for room in building.storeys[-1].rooms}


def test_seeds_differ_and_favour_a_great_hall_on_the_axis():
    assert len({frozenset(room.rects for room in each.storey(0).rooms) for each in seeded()}) >= 0.9 * 80

    def share(buildings):
        great = 0
        for building in buildings:
            hall = max(block_of(building), key=lambda room: room.area)
            great += Rect.enclosing(hall.rects).x > 0 and hall.name == "great hall"
        return great / len(buildings)

    assert share(seeded()) > 0.8 > share(picked())


@pytest.mark.filterwarnings("ignore::housewright.errors.HousewrightWarning")
@pytest.mark.parametrize("cell", [0.9, 1.0, 1.25, 1.524, 1.6])
def test_it_builds_at_any_cell_size_and_number_of_storeys(cell):
    sizes = [(10 * cell, 12 * cell), (17 * cell, 13 * cell), (18, 60), (80, 20), (33, 27), (56, 30), (80, 60)]
    for seed, size in enumerate(sizes * 2):
        building = villa(seed=seed, cell=cell, size=size, storeys=1 + seed % 8)
        assert all(cells * cell <= side + cell / 2 for cells, side in zip(building.size, size, strict=True))


def test_wide_grounds_get_colonnaded_wings_with_the_kitchen_in_one():
    for seed in range(6):
        building = villa(seed=seed, size="80x60")
        rooms = building.storey(0).rooms
        assert sum(room.name == "barchessa" for room in rooms) == 2
        (kitchen,) = [room.rects[0] for room in rooms if room.kind == "kitchen"]
        assert kitchen.x == 0 or kitchen.east == building.size[0]


@pytest.mark.filterwarnings("ignore:The building uses")
def test_on_a_footprint_it_stands_inside_the_outline(tmp_path):
    rows = ["." * 14 + "#" * 26] * 22 + ["#" * 40] * 5
    (tmp_path / "plot.txt").write_text("\n".join(rows))
    building = villa(footprint=tmp_path / "plot.txt")
    assert building.size == (40, 27)
    assert all(rows[y][x] == "#" for x, y in building.storey(0).room_at)
    assert min(x for x, _ in building.storey(0).room_at) >= 14


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"size": "9x12"}, "at least 10 × 12 m"),
        ({"size": "15x30", "plan": 5}, "5x3 grid needs at least 16 × 12 m"),
        ({"plan": 211}, "1 to 210"),
        ({"plan": 21, "grid": "3x3"}, "1 to 20"),
        ({"blind": "west"}, "Leave blind out"),
        ({"cell": 0.5}, "0.9 to 1.6"),
    ],
)
def test_what_cannot_be_built_is_refused_with_a_way_out(settings, words):
    with pytest.raises(hw.HousewrightError, match=words):
        villa(**settings)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"height": 4}, "height has no effect"),
        ({"plan": 3, "size": "16x12"}, "from the nearest of Palladio's proportions"),
    ],
)
def test_what_is_not_met_is_noted(settings, words):
    with pytest.warns(HousewrightWarning, match=words):
        villa(**settings)


def test_a_seed_gives_the_same_bytes_in_any_process_without_numpy_or_shapely():
    program = (
        "import sys, msgspec, housewright as hw\n"
        "for seed in range(12):\n"
        "    villa = hw.build('palladian', seed=seed, size=[None, '80x60'][seed % 2], storeys=1 + seed % 3)\n"
        "    print(msgspec.json.encode(villa))\n"
        "assert not {'numpy', 'shapely'} & set(sys.modules)"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in "12"
    )
    assert first == second


def test_the_command_draws_each_plan_over_its_number(tmp_path):
    svg, png, pdf = (tmp_path / f"plans.{extension}" for extension in ("svg", "png", "pdf"))
    assert main(["catalogue", "-o", str(svg)]) == 0
    groups = [g for g in ElementTree.parse(svg).iterfind(".//{*}g") if g.get("class").startswith("plan")]
    assert [(g.get("class")[-3:], int(g.find("{*}text").text)) for g in groups] == PLANS
    assert len({tuple(path.get("d") for path in g.iterfind("{*}path")) for g in groups}) == len(PLANS)

    assert main(["catalogue", "--grid", "3x3", "-o", str(png), "-o", str(pdf)]) == 0
    assert Image.open(png).width > 1000
    text = PdfReader(pdf).pages[0].extract_text()
    assert "20 plans" in text and "210" not in text


@pytest.mark.parametrize("arguments", [["--grid", "4x3"], ["-o", "plans.glb"]])
def test_the_command_refuses_another_grid_or_format(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["catalogue", *arguments]) == 2
    assert capsys.readouterr().err.startswith("error:") and not list(tmp_path.iterdir())


def test_the_kitchen_keeps_off_the_front_in_all_but_the_plans_that_have_no_other_room():
    def is_at_the_front(building):
        rooms = [room for room in building.storey(0).rooms if room.kind not in ("portico", "loggia")]
        (kitchen,) = (room for room in rooms if room.kind == "kitchen")
        return kitchen.rects[0].south == max(room.rects[0].south for room in rooms)

    assert sum(map(is_at_the_front, seeded())) <= 2


def test_no_room_of_state_is_spent_on_a_bathroom():
    rooms = [room for building in seeded() for storey in building.storeys for room in storey.rooms]
    assert max(room.area for room in rooms if room.kind == "bathroom") <= 24
