"""Files that earlier releases saved. They are never edited or remade: a new format adds a folder."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.model.furniture import usual_designs
from housewright.model.secrets import has_secrets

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


@pytest.mark.parametrize("name", ["cottage-heist", "temple-heist", "town", "district"])
def test_a_file_of_format_1_is_saved_again_byte_for_byte(name, tmp_path):
    """The other files lack some keys that the release always writes."""
    hw.save(hw.load(path := FOLDER / "format-1" / f"{name}.json"), tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == path.read_bytes()


def test_a_file_of_format_1_becomes_format_2_when_it_gains_a_field_of_that(tmp_path):
    old = hw.load(FOLDER / "format-1" / "cottage-heist.json")
    door, *others = old.storey(0).openings
    hw.save(old.with_openings({0: [replace(door, secret=True), *others]}), tmp_path / "new.json")
    saved = json.loads((tmp_path / "new.json").read_bytes())
    assert saved["format"] == 2
    assert ["secret" in way for way in saved["storeys"][0]["openings"]] == [True] + [False] * len(others)


def test_a_saved_brief_gains_no_cellar_attic_or_secret():
    for seed in range(3):
        building = hw.build(FOLDER / "format-1" / "tavern.toml", seed=seed)
        assert building.main_storeys == list(building.storeys) and not has_secrets(building)


def test_a_saved_brief_and_a_saved_kit_still_build():
    assert hw.build(FOLDER / "format-1" / "tavern.toml", seed=0).brief.rooms[0].kind == "taproom"
    assert hw.build("modular", kit=FOLDER / "format-1" / "village.kit.toml", seed=0).modules


def test_saved_furniture_and_a_saved_preset_of_a_town_still_build():
    house = hw.build("house", furniture=FOLDER / "format-1" / "alchemist.furniture.toml", seed=0)
    assert house.designs.keys() - usual_designs().keys()
    town = hw.town(FOLDER / "format-1" / "town.town.toml", houses=20, seed=0, build=False)
    assert len(town.plots) >= 20
