"""Our scenes and the example project, in Godot itself. Any error or warning that it prints fails a test."""

import shutil

import pytest
from deep import deep_house
from engines import godot, judges
from engines.subjects import NAMES, deep_buildings, lodge
from mesh.specimens import tower
from msgspec.structs import replace

import housewright as hw
from housewright.cli import main
from housewright.model.geometry import Span
from housewright.solids.stairs.stairwells import spirals

pytestmark = pytest.mark.usefixtures("headless_godot")

REQUESTS = {f"{brief}.tscn": (brief, {}) for brief in judges.BRIEFS} | {
    "on a slope.tscn": ("tavern", {"slope": 25, "heist": "normal"}),
    "levels/5 ft/house.v2.tscn": ("house", {"cell": "5ft"}),
}
DEEP_FILES = [f"{name}.tscn" for name in ("deep", "towers", "hillside", "skewed")]
SPIRALS = {"tight spiral.tscn": (1.0, 2.8), "wide spiral.tscn": (1.0, 3.6), "5 ft spiral.tscn": (1.524, 2.8)}
ODD_FILE = "Küche [1] & 'x' 100%/cart_wheel.tscn"


@pytest.fixture(scope="module")
def buildings():
    made = {file: hw.build(brief, seed=1, **settings) for file, (brief, settings) in REQUESTS.items()}
    made |= {f"{name}.tscn": building for name, building in deep_buildings().items()}
    for turn, (file, (cell, height)) in enumerate(SPIRALS.items()):
        made[file] = tower(spirals(height, cell)[turn], cell, height, margin=turn % 2)
    house = lodge()
    walled_up = replace(house, storeys=(replace(house.storeys[0], openings=house.storeys[0].openings[:2]),))
    return made | {ODD_FILE: house, "walled up.tscn": walled_up}


@pytest.fixture(scope="module")
def stock_reports(buildings):
    return godot.surveyed(buildings)


def stuck_in(reports):
    return [file for file, report in reports.items() if any("stuck" in fault for fault in report["faults"])]


@pytest.fixture(scope="module")
def reports(buildings, stock_reports):
    """Where a stock capsule sticks to a corner, the building is walked again with the manual's settings."""
    again = {file: buildings[file] for file in stuck_in(stock_reports)}
    return stock_reports | (godot.surveyed(again, physics="Jolt Physics", margin=0.01) if again else {})


def test_a_stock_capsule_sticks_in_few_buildings(stock_reports):
    """The manual gives about one in twelve."""
    assert len(stuck_in(stock_reports)) <= 3


@pytest.mark.parametrize("file", [*REQUESTS, *DEEP_FILES, *SPIRALS, ODD_FILE])
def test_a_capsule_walks_from_outside_to_every_room_and_is_stopped_by_walls_and_shut_doors(
    buildings, reports, file
):
    building, report = buildings[file], reports[file]
    assert report["faults"] == []
    assert report["highest"] == pytest.approx(building.picked()[-1].elevation, abs=0.1)
    assert report["lowest"] == pytest.approx(building.picked()[0].elevation, abs=0.1)
    assert report["trapdoors"] == sum(stair.hatch for stair in building.stairs)
    assert (
        report["doors"]
        >= sum(way.kind == "door" for storey in building.storeys for way in storey.openings)
        > 0
    )
    for place, _ in judges.places(building):
        assert report["entered"][place] == [place.split(" on storey")[0]]


def test_a_stock_capsule_walks_up_and_down_every_spiral(stock_reports):
    assert [stock_reports[file]["faults"] for file in SPIRALS] == [[]] * len(SPIRALS)


def test_a_path_takes_a_ladder_by_its_link(reports):
    assert reports["deep.tscn"]["climbs"] >= 2


def test_a_room_whose_door_is_walled_up_has_no_path(reports):
    assert reports["walled up.tscn"]["faults"] == [f"no path to {NAMES[2]} on storey 0 at (3, 0)"]


def test_names_come_through_as_plain_text(reports):
    report = reports[ODD_FILE]
    assert [(room["class"], room["name"]) for room in report["rooms"]] == [("Area3D", name) for name in NAMES]
    assert [report[group][0]["name"] for group in ("loot", "patrols", "keys")] == NAMES


def test_lamps_are_lights_and_patrols_are_closed_paths(reports):
    assert [lamp["class"] for lamp in reports[ODD_FILE]["lamps"]] == ["OmniLight3D"]
    assert [patrol["length"] for patrol in reports[ODD_FILE]["patrols"]] == pytest.approx([6, 0], abs=0.01)


@pytest.fixture
def example(tmp_path):
    assert main(["godot", str(tmp_path / "walk")]) == 0
    return tmp_path / "walk"


def test_the_example_is_played_by_its_keys(example):
    """The front door is made a double one, so that the player looks straight at the slit between its leaves."""
    house = lodge()
    front, *others = house.storey(0).openings
    house = house.with_openings({0: [replace(front, span=Span(0, 6, 3, 6)), *others]})
    hw.save(house, example / "house" / "house.tscn")
    report = godot.played(example, "play.gd")
    outside, at_door, _, locked, _, still_locked, with_key, _, at_prize = report["said"]
    assert outside["status"] == "Outside\nLoot: 0, with 2 left to find"
    assert at_door["notice"] == "E  open"
    assert locked == still_locked
    assert locked["status"].startswith("Cart_wheel") and locked["notice"].startswith("Locked")
    assert with_key["status"].endswith(NAMES[2]) and with_key["notice"] == "E  open"
    assert at_prize["status"].startswith(f"{NAMES[0]}\nLoot: 500, with 1 left")
    assert report["guards_moved"] == [True, False]


def test_the_examples_player_goes_down_a_hatch_and_up_a_ladder_through_a_trapdoor(example):
    hw.save(deep_house(), example / "house" / "house.tscn")
    with (example / "project.godot").open("a", encoding="utf-8") as project:
        project.write(godot.QUICK_IMPORT)
    shutil.copy(judges.FOLDER / "play.gd", example)
    report = godot.played(example, "climb.gd")
    on_hatch, in_cellar, under_trapdoor, in_attic, back_down = report
    assert on_hatch["notice"] == "E  open" and on_hatch["status"] == "Outside"
    assert in_cellar["status"] == "Wine cellar"
    assert under_trapdoor["status"] == "Landing" and under_trapdoor["notice"] == "E  open"
    assert in_attic["status"] == "Lumber room" and back_down["status"] == "Landing"


def test_the_example_says_how_to_make_its_house(example):
    (screen,) = godot.played(example, "play.gd")["said"]
    assert "housewright build tavern --heist normal -o house/house.tscn" in screen["notice"]
