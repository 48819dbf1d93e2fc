"""The building file: writing it, reading it back, refusing what is not one, and its schemas."""

import json
import pickle
import runpy
import tomllib
from pathlib import Path

import pytest
from checks.sound import house, with_room, with_storey
from jsonschema import Draft202012Validator
from msgspec.structs import replace

import housewright as hw
from housewright import data
from housewright.readers import saved
from housewright.readers.brief import built_ins
from housewright.readers.saved import read_saved
from housewright.writers.json import write
from housewright.writers.options import Options

ROOT = Path(__file__).parent.parent
BY_HAND = """{
  "format": 1,
  "brief": {"layout": "fitted", "seed": 7},
  "cell": 1,
  "size": [6, 4],
  "ground": null,
  "constructions": {"stone": {"load": 4, "bears": 4}},
  "storeys": [{
    "level": 0, "elevation": 0, "height": 3,
    "rooms": [{"id": "hall-1", "kind": "hall", "rects": [[1, 0, 3, 4]], "roofed": true,
               "construction": "stone", "cladding": "rubble"}],
    "openings": [{"id": "door-1", "kind": "door", "span": [2, 4, 3, 4], "lock": null}],
    "furniture": [{"id": "bench-1", "kind": "bench", "rect": [1, 0, 2, 1], "facing": "south",
                   "blocks": true, "hides": false}]
  }],
  "stairs": [],
  "heist": null
}"""


@pytest.fixture
def load(tmp_path):
    def loaded(content):
        path = tmp_path / "house.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_saved(path)

    return loaded


def validator(name):
    schema = json.loads((data.FOLDER / "schemas" / f"{name}.schema.json").read_text("utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_a_file_written_by_hand_loads_and_is_sound(load):
    assert hw.check(load(BY_HAND)) == []
    assert validator("building").is_valid(json.loads(BY_HAND))


def test_the_example_in_the_manual_is_sound(load):
    manual = (ROOT / "docs" / "file-format.md").read_text("utf-8")
    assert hw.check(load(manual.split("```json")[1].split("```")[0])) == []


def test_an_unsound_building_still_loads(load):
    stair = '"stairs": [{"levels": [0, 1], "rects": [[3, 1, 1, 1]], "path": [[3, 2], [3, 1], [3, 0]]}]'
    assert [fault.rule for fault in hw.check(load(BY_HAND.replace('"stairs": []', stair)))] == [
        "stair-levels"
    ]


def test_a_file_from_a_windows_editor_is_the_same_building(load):
    assert load(BY_HAND.replace("\n", "\r\n").encode("utf-8-sig")) == load(BY_HAND)


def test_a_whole_number_may_be_written_with_a_point(load):
    assert load(BY_HAND.replace("[1, 0, 3, 4]", "[1.0, 0.0, 3.0, 4.0]")) == load(BY_HAND)


def test_a_file_may_name_its_schema_and_keeps_that(load, tmp_path):
    def saved_again(text):
        hw.save(load(text), again := tmp_path / "again.json")
        return json.loads(again.read_bytes())

    named = saved_again(BY_HAND.replace("{", '{"$schema": "../building.schema.json",', 1))
    assert named.pop("$schema") == "../building.schema.json" and named == saved_again(BY_HAND)
    with pytest.raises(hw.HousewrightError, match=r"\$schema must be"):
        load(BY_HAND.replace("{", '{"$schema": 3,', 1))


def test_whole_numbers_in_lengths_do_not_change_the_bytes(load):
    content = write(with_storey(replace(house(height=3), cell=1), 0, height=3, elevation=-0.0), Options())
    assert b'"cell": 1.0' in content
    assert write(load(content), Options()) == content


def test_each_part_has_one_line():
    building = with_room(house(), "K0", name='Küche, "alt": [1]')
    lines = [line.strip().rstrip(",") for line in write(building, Options()).decode().splitlines()]
    parts = [json.loads(line) for line in lines if line.startswith(('{"id"', '{"levels"'))]
    assert len(parts) == sum(len(storey.rooms) + len(storey.openings) for storey in building.storeys) + 1
    assert parts[0]["name"] == 'Küche, "alt": [1]'
    assert any("Küche" in line for line in lines)


@pytest.mark.parametrize("change", [{"cell": float("nan")}, {"release": "\ud800"}])
def test_what_could_not_be_loaded_is_not_saved(change):
    with pytest.raises(hw.HousewrightError):
        write(replace(house(), **change), Options())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BY_HAND.replace('"format": 1', '"format": 3, "moat": true'), "format 3.*Upgrade"),
        (BY_HAND.replace('"format": 1', '"format": "1"'), "'1' is not a format"),
        (BY_HAND.replace('"format": 1', '"format": 0'), "0 is not a format"),
        (
            BY_HAND.replace('"roofed"', '"rofed"'),
            r"'rofed' in storeys\[0\].rooms\[0\]. Did you mean 'roofed'",
        ),
        (BY_HAND.replace("[1, 0, 3, 4]", "[1, 0, 3.5, 4]"), r"rooms\[0\].rects\[0\]\[2\] must be a whole"),
        (BY_HAND.replace('"kind": "door"', '"kind": "hatch"'), r"openings\[0\].kind must be one of"),
        (BY_HAND.replace('"cell": 1', '"cell": NaN'), "cell must be a number"),
        (BY_HAND.replace('"cell": 1,', ""), "'cell' is missing"),
        (BY_HAND.replace('"cell": 1,', '"cell": 1'), "line 5, column 3"),
        (BY_HAND.replace('"lock": null', '"kind": "arch"'), "'kind' is given twice in 'door-1'"),
        (BY_HAND.replace('"seed": 7', '"seed": ' + "7" * 5000), "number too long"),
        (f"{BY_HAND}é".encode("cp1252"), "not UTF-8"),
        ('{"type": "FeatureCollection", "features": []}', "not a building file"),
        ("[1, 2]", "not a building file"),
        ("", "line 1, column 1"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 70 else "",
)
def test_a_bad_file_is_refused_by_name_and_place(load, content, message):
    with pytest.raises(hw.HousewrightError, match=rf"house\.json.*{message}"):
        load(content)


def test_a_file_past_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(saved, "MAX_FILE_BYTES", len(BY_HAND) - 1)
    with pytest.raises(hw.HousewrightError, match="past the limit"):
        load(BY_HAND)


def test_the_schemas_are_current():
    for name, text in runpy.run_path(str(ROOT / "scripts" / "schemas.py"))["texts"]().items():
        assert (data.FOLDER / "schemas" / name).read_text("utf-8") == text, "run scripts/schemas.py"


@pytest.mark.parametrize("name", built_ins())
def test_a_built_building_fits_the_schemas_and_survives_a_round_trip(load, name):
    building = hw.build(name, seed=1)
    content = write(building, Options())
    assert load(content) == building
    assert write(load(content), Options()) == content
    validator("building").validate(json.loads(content))
    validator("brief").validate(json.loads(content)["brief"])
    validator("brief").validate(tomllib.loads(built_ins()[name].read_text("utf-8")))


def test_the_schema_of_a_brief_takes_units_and_shorthands():
    rooms = ["kitchen", {"kind": "study", "area": 12, "width": "8ft", "adjoins": "hall"}]
    assert validator("brief").is_valid({"extends": "cottage", "cell": "5ft", "size": "24x16", "rooms": rooms})


@pytest.mark.parametrize(
    "brief", [{"storys": 2}, {"cell": "wide"}, {"rooms": [{"count": 2}]}, {"storeys": 9}]
)
def test_the_schema_of_a_brief_finds_mistakes(brief):
    assert not validator("brief").is_valid(brief)


def test_the_schema_of_a_building_finds_mistakes():
    assert not validator("building").is_valid(json.loads(BY_HAND.replace('"roofed"', '"rofed"')))


@pytest.mark.parametrize("brief", ["modular", "tavern"])
def test_a_building_that_came_from_another_process_saves_the_same(brief, tmp_path):
    building = hw.build(brief, seed=2)
    hw.save(building, tmp_path / "own.json")
    hw.save(pickle.loads(pickle.dumps(building)), tmp_path / "copy.json")
    assert (tmp_path / "own.json").read_bytes() == (tmp_path / "copy.json").read_bytes()
