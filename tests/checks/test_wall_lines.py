"""Each rule of true walls, broken in just that way."""

import pytest
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.model.geometry import Span
from housewright.model.storey import Opening
from housewright.model.wall_lines import WallLine

PLAN = "AAAA... AAAA... AAAAA.. AAAAAA. AAAAAA. AAAAAAA AAAAAAA"
SPANS = tuple(
    Span(*ends)
    for ends in (
        (4, 0, 4, 2),
        (4, 2, 5, 2),
        (5, 2, 5, 3),
        (5, 3, 6, 3),
        (6, 3, 6, 5),
        (6, 5, 7, 5),
        (7, 5, 7, 7),
    )
)
LINE = WallLine(((4, 0), (8, 7), (7, 7)), SPANS)
DOOR = Opening("door", "door", Span(5, 2, 5, 3))


def broken(*storeys, openings=(DOOR,)):
    """The rules of true walls that are broken, given the lines of each storey."""
    house = sketch(*[PLAN] * len(storeys), openings=[openings])
    lined = (
        replace(storey, lines=tuple(lines)) for storey, lines in zip(house.storeys, storeys, strict=True)
    )
    house = house.with_storeys(*lined)
    return {fault.rule for fault in hw.check(house) if fault.rule.startswith(("wall-line", "heaped"))}


def through(*points):
    return replace(LINE, points=((4, 0), *points, (7, 7)))


def test_a_sound_line_breaks_no_rule():
    assert broken([LINE], [LINE]) == set()


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ([through((900, 7))], "wall-line"),
        ([through((8, 7), (8, 7))], "wall-line"),
        ([replace(LINE, spans=(Span(4, 0, 5, 2),))], "wall-line"),
        ([replace(LINE, spans=(Span(4, 0, 4, 10**9),))], "wall-line"),
        ([replace(LINE, spans=(Span(3, 0, 3, 2), *SPANS[1:]))], "wall-line"),
        ([replace(LINE, spans=SPANS[::-1])], "wall-line"),
        ([replace(LINE, points=LINE.points[:2])], "wall-line"),
        ([LINE, LINE], "wall-line"),
        ([through(*[(8, 0), (8, 7)] * 400)], "heaped"),
        ([through((12, 0), (12, 7))], "wall-line-astray"),
        ([through((13, -5.5), (5, 1), (8, 7))], "wall-line-astray"),
        ([through((7, 3), (7, 1), (5.3, 2.2), (8, 6), (8, 7))], "wall-line-crossing"),
        ([through()], "wall-line-cuts"),
        ([through((5.6, 2.5), (6.9, 4.9), (6.2, 5), (6.95, 5.05), (8, 7))], None),
        ([through((7.4, 5.95), (6.7, 6), (7.45, 6.05), (8, 7))], "wall-line-cuts"),
    ],
)
def test_a_line_that_is_wrong(lines, rule):
    assert broken(lines, openings=()) == ({rule} if rule else set())


def test_a_line_leaves_each_opening_its_width():
    toothed = through(
        (4.9, 0.5),
        (4.6, 1),
        (5.2, 1.2),
        (5.3, 1.8),
        (5.9, 1.7),
        (5.8, 2.4),
        (6.4, 2.3),
        (6.3, 3),
        (6.9, 2.9),
        (6.8, 3.6),
        (7.4, 3.6),
        (8, 7),
    )
    assert broken([toothed], openings=()) == set()
    assert broken([toothed]) == {"wall-line-opening"}
    assert broken([LINE], openings=[replace(DOOR, kind="open")]) == {"wall-line-opening"}


def test_an_upper_line_stands_on_the_one_below():
    assert broken([LINE], [through((4.6, 0), (8.6, 7))]) == {"wall-line-overhang"}
    assert broken([], [LINE]) == {"wall-line-overhang"}
    assert broken([through((4.6, 0), (8.6, 7))], [LINE]) == set()
