"""A building as a roguelike's map."""

import re

import pytest
from tiles.subjects import NAMES, built, lodge

import housewright as hw
from housewright.model.geometry import neighbours, regions
from housewright.readers.brief import built_ins

BLOCKING = '#"/%Oo~=&_ '


@pytest.fixture
def text(tmp_path):
    def write(building, **options):
        hw.save(building, tmp_path / "a.txt", **options)
        return (tmp_path / "a.txt").read_text("utf-8")

    return write


def grids(text):
    return [part.split("\n")[1:] for part in text.split("\n\n") if part.startswith("Storey")]


def test_the_game_master_sees_everything(text):
    ground, upper = grids(text(lodge()))
    assert [row[2:-2] for row in ground[2:10]] == [
        "###############",
        "#..<<<<<%.#..&#",
        "#.%%%%%%%.#.2.#",
        "#...1G````X..*#",
        "#.........#####",
        "#.........'.3~#",
        '###+###"#######',
        ",,,@,,,,,,,,,,,",
    ]
    assert upper[6:8] == ["  #...O.....#      ", "  #k.......$#      "]


def test_the_lists_give_names_as_they_are_and_places_on_the_grid(text):
    whole = text(lodge(), storey=0)
    [grid] = grids(whole)
    listed = re.findall(r"^  (\S)  (\d+),(\d+) +(.*)$", whole, re.MULTILINE)
    assert [sign for sign, *_ in listed] == [grid[int(y)][int(x)] for _, x, y, _ in listed] == list("123@G*X")
    assert [words.split(",")[0].lower() for *_, words in listed[:3]] == [name.lower() for name in NAMES]
    assert "crown & <orb>, worth 500" in whole and "opened by iron" in whole


def test_players_learn_nothing_of_the_heist_or_the_rooms(text):
    shown = text(lodge(), view="players")
    assert shown == text(lodge(heist=False), view="players")
    assert not any(secret in shown.lower() for secret in ("seed", "küche", "cupboard", "hide", "&"))


@pytest.mark.parametrize("brief", built_ins())
def test_the_grid_is_ascii_with_a_legend_and_all_its_floor_can_be_walked_to(brief, text):
    whole = text(built(brief, 2, "5ft"), view="players")
    rows = [(level, y, row) for level, grid in enumerate(grids(whole)) for y, row in enumerate(grid)]
    letters = {(level, x, y): letter for level, y, row in rows for x, letter in enumerate(row)}
    assert whole.isascii() and len({len(row) for *_, row in rows}) == 1
    assert set(letters.values()) - {" "} == set(re.findall(r"^  (\S)  [a-z]", whole, re.MULTILINE))

    def onward(place):
        level, x, y = place
        climb = {"<": [1], "H": [1], ">": [-1], "h": [-1], "T": [-1]}.get(letters[place], [])
        return [(level, *cell) for cell in neighbours((x, y))] + [(level + step, x, y) for step in climb]

    reached = next(regions((place for place, letter in letters.items() if letter not in BLOCKING), onward))
    middles = {
        (level, x, y) for (level, x, y), letter in letters.items() if letter == "." and x % 2 and y % 2
    }
    assert middles <= reached
