"""A user's own file of furniture."""

import re
from pathlib import Path
from random import Random

import pytest

import housewright as hw
from housewright.cli import main
from housewright.model.brief import Brief
from housewright.model.furnishing import Entry
from housewright.model.furniture import usual_designs
from housewright.model.furniture_lists import lists_of
from housewright.model.layouts import LAYOUTS
from housewright.readers.furniture import read_furniture
from housewright.stages.furnishing import furnish

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "furniture" / "alchemist.toml"


def written(folder, text):
    (path := folder / "mine.toml").write_bytes(text.encode())
    return path


def kinds(building):
    return {piece.kind for storey in building.storeys for piece in storey.furniture}


def test_the_example_is_placed_and_is_drawn_again_with_no_file_beside_it(tmp_path):
    building = hw.build("drawn", seed=0, furniture=EXAMPLE)
    assert {"still", "skull-stand"} <= kinds(building)
    assert building.designs["chest"].hides
    assert building.designs["chest"].parts == usual_designs()["chest"].parts
    hw.save(building, tmp_path / "house.json")
    again = furnish(hw.load(tmp_path / "house.json"), Random(3))
    assert {"still", "skull-stand"} <= kinds(again)
    assert "cauldron" in again.designs
    assert hw.check(again) == []


def test_the_printed_furniture_gives_the_built_in_result(tmp_path, capsys):
    assert main(["furniture"]) == 0
    path = written(tmp_path, capsys.readouterr().out)
    for brief in ("tavern", "domus"):
        assert hw.build(brief, seed=2, furniture=path).storeys == hw.build(brief, seed=2).storeys


def test_the_sample_in_the_manual_is_read(tmp_path):
    sample = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "furniture.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    assert "still" in kinds(hw.build("drawn", seed=0, furniture=written(tmp_path, sample)))


def test_letter_case_line_endings_and_a_byte_order_mark_change_nothing(tmp_path):
    typed = "\ufeff" + EXAMPLE.read_text("utf-8").upper().replace("TRUE", "true").replace("\n", "\r\n")
    assert read_furniture(written(tmp_path, typed)) == read_furniture(EXAMPLE)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_may_have_lists_of_its_own(tmp_path, layout):
    own = read_furniture(written(tmp_path, f'[layouts.{layout}]\nstudy = ["bed"]'))
    taking = [other for other in LAYOUTS if lists_of(own, Brief(layout=other))["study"] == (Entry("bed"),)]
    assert taking == [layout]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        ("room = {}", "Did you mean 'rooms'"),
        ("rooms = 3", "must be a table"),
        ('rooms.hall = "bed"', "must be a list"),
        ('rooms.hall = ["wardobe"]', "Did you mean 'wardrobe'"),
        ('rooms.hall = ["bed,"]', "no piece or group"),
        ("rooms.hall = [{ count = 2 }]", "either put or like"),
        ('rooms.hall = [{ put = "bed", count = 9999 }]', "entry 1: count must be"),
        ('rooms.hall = [{ put = "bed", per = nan }]', "per must be"),
        ('rooms.hall = [{ like = "hal" }]', "Did you mean 'hall'"),
        ('rooms.hall = [{ like = "hall" }]', "is like itself"),
        ('rooms.landing = [{ like = "stair hall" }]', "is like itself"),
        ("rooms.hall = [" + '"bed", ' * 61 + "]", "over 60 entries"),
        ("rooms = { Hall = [], hall = [] }", "twice"),
        ('groups.nook.rows = [".."]', "has no piece"),
        ('groups.nook.rows = ["bed", " "]', "must be some text"),
        ("groups.nook = {}", "'nook', which is no piece"),
        ('groups.bed.stands = "roof"', "stands must be one of"),
        ('groups.bed.rug = "chest"', "would block"),
        ("designs.gong = { height = 1 }", "'size' is missing"),
        ("designs.pool = { size = [1, 1] }", "part of the layout"),
        ('designs."a, b" = { size = [1, 1] }', "one short word"),
        ("layouts.vila = {}", "Did you mean 'villa'"),
        ('used = ["gong"]', "no piece"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, said):
    with pytest.raises(hw.HousewrightError, match=said):
        read_furniture(written(tmp_path, text))


@pytest.mark.parametrize("scale", [(0.5, 0.7), (1.3, 2)])
def test_a_new_size_stretches_the_parts_of_any_design(tmp_path, scale):
    sizes = {kind: [d.size[0] * scale[0], d.size[1] * scale[1]] for kind, d in usual_designs().items()}
    path = written(tmp_path, "\n".join(f"designs.{kind}.size = {size}" for kind, size in sizes.items()))
    designs = hw.build("cottage", seed=0, furniture=path).designs
    assert len(designs) > 8
    for kind, design in designs.items():
        for line, usual in zip(design.parts, usual_designs()[kind].parts, strict=True):
            east, usual_east = (float(text.split()[2].split("-")[1]) for text in (line, usual))
            assert east == pytest.approx(usual_east * scale[0], abs=1e-5)


def test_a_piece_too_large_for_any_room_is_left_out(tmp_path):
    path = written(tmp_path, 'designs.ship.size = [100, 100]\nrooms.hall = ["ship | chest"]')
    assert "ship" not in kinds(hw.build("drawn", seed=0, furniture=path))
