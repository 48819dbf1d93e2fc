"""Files that earlier releases saved. They are never edited or remade: a new format adds a folder."""

import json
from pathlib import Path

import pytest

import housewright as hw
from housewright.model.furniture import usual_designs

FOLDER = Path(__file__).parent
# Open leaves were not judged when these were saved.
FAULTS = {"cottage-heist": [("leaf-bars-door", 0, (5, 3))], "town": [("leaf-bars-passage", 0, (4, 2))]}


def holds(saved, resaved):
    """Whether all of one JSON value is in another, which may have more keys."""
    if isinstance(saved, dict):
        return all(key in resaved and holds(value, resaved[key]) for key, value in saved.items())
    if isinstance(saved, list):
        return len(saved) == len(resaved) and all(map(holds, saved, resaved))
    return saved == resaved


@pytest.mark.parametrize("path", sorted(FOLDER.glob("format-1/*.json")), ids=lambda path: path.stem)
def test_a_saved_building_or_town_opens_whole_with_no_new_fault(path, tmp_path):
    building = hw.load(path)
    assert [(fault.rule, fault.level, fault.place) for fault in hw.check(building)] == FAULTS.get(
        path.stem, []
    )
    hw.save(building, tmp_path / "again.json")
    assert holds(*(json.loads(file.read_bytes()) for file in (path, tmp_path / "again.json")))


def test_a_saved_brief_and_a_saved_kit_still_build():
    assert hw.build(FOLDER / "format-1" / "tavern.toml", seed=0).brief.rooms[0].kind == "taproom"
    assert hw.build("modular", kit=FOLDER / "format-1" / "village.kit.toml", seed=0).modules


def test_saved_furniture_and_a_saved_preset_of_a_town_still_build():
    house = hw.build("house", furniture=FOLDER / "format-1" / "alchemist.furniture.toml", seed=0)
    assert house.designs.keys() - usual_designs().keys()
    town = hw.town(FOLDER / "format-1" / "town.town.toml", houses=20, seed=0, build=False)
    assert len(town.plots) >= 20
