"""What holds of every built-in brief, whatever its layout."""

import os
import subprocess
import sys
from functools import cache
from itertools import pairwise

import pytest
from surveying import openings, reached, rooms

import housewright as hw
from housewright.readers.brief import built_ins

VARIATIONS = [
    {"seed": 0},
    {"seed": 1},
    {"seed": 2, "cell": "5ft"},
    {"seed": 3, "cell": 0.9},
    {"seed": 4, "storeys": 1},
    {"seed": 5, "storeys": 3},
]


@cache
def built(name, variation):
    return hw.build(name, **VARIATIONS[variation])


@pytest.fixture(
    params=[(name, variation) for name in built_ins() for variation in range(len(VARIATIONS))],
    ids=lambda param: f"{param[0]}-{param[1]}",
)
def building(request):
    return built(*request.param)


def test_every_room_is_reached_from_outside(building):
    assert reached(building) == {room for room in rooms(building) if not room.void}


def test_a_stair_leads_up_from_each_storey_but_the_top(building):
    levels = [storey.level for storey in building.picked()]
    assert {stair.levels for stair in building.stairs} == set(pairwise(levels))
    assert len(building.main_storeys) == building.brief.storeys
    assert all(building.storeys[level].level == level for level in levels)


def test_no_flight_is_steeper_than_45_degrees(building):
    flights = [stair for stair in building.stairs if stair.form == "flight"]
    rises = [building.storey(s.levels[1]).elevation - building.storey(s.levels[0]).elevation for s in flights]
    goings = [sum(run.rect.area for run in s.parts() if run.sloping) * building.cell for s in flights]
    assert all(rise <= going + 1e-9 for rise, going in zip(rises, goings, strict=True))


def test_rooms_that_people_live_in_have_a_window(building):
    lit = {room for _, *pair in openings(building, "window") for room in pair}
    for _, *pair in openings(building, "arch"):  # a bay or an oriel lights the room that it opens on
        lit.update(
            pair
            if any(room in lit and room.kind in ("bay", "oriel", "apse") for room in pair if room)
            else ()
        )
    assert {room for room in rooms(building) if building.brief.kind(room.kind).window == "needed"} <= lit


def test_it_is_saved_whole_and_sound(building, tmp_path):
    hw.save(building, tmp_path / "saved.json")
    loaded = hw.load(tmp_path / "saved.json")
    assert loaded == building
    assert hw.check(loaded) == []


def test_a_seed_gives_the_same_bytes_in_any_process():
    program = (
        "import hashlib, msgspec, housewright as hw\n"
        f"for name in {list(built_ins())}:\n"
        "    print(hashlib.sha256(msgspec.json.encode([hw.build(name, seed=s) for s in range(3)])).hexdigest())"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert len(set(first.split())) == len(built_ins())
