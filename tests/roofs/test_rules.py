import pytest
from checks.sound import GROUND, gap, house, opened, rules
from msgspec.structs import replace
from roofs.houses import reroofed

import housewright as hw
from housewright.checks import malformed
from housewright.model.geometry import Rect
from housewright.model.roofs import Chimney, Roof, RoofEdge

LOW_PANTRY = "BBBUUNNN. " * 4 + "...UUNNN. ........."


@pytest.fixture
def sound():
    """Its pantry, 3 × 1 cells at (0, 4), is under a lean-to."""
    bare = house(GROUND, LOW_PANTRY, roof="gabled", pitch=50)
    ways = [way for way in bare.storey(1).openings if way.id != "closet"]
    building = reroofed(bare.with_openings({1: ways}))
    assert hw.check(building) == []
    assert [roof.form for roof in building.roofs] == ["gabled", "gabled"]
    return building


def with_roof(building, index, **fields):
    roofs = list(building.roofs)
    roofs[index] = replace(roofs[index], **fields)
    return replace(building, roofs=tuple(roofs))


def test_a_file_without_roofs_is_sound(sound):
    assert rules(replace(sound, roofs=(), chimneys=())) == set()


def test_a_room_may_not_be_left_bare(sound):
    assert rules(replace(sound, roofs=sound.roofs[1:])) == {"unroofed"}


def test_an_outline_takes_in_all_its_cells(sound):
    ring = tuple(RoofEdge(corner) for corner in ((0, 0), (6, 0), (6, 5), (0, 5)))
    (fault,) = hw.check(replace(with_roof(sound, 1, outline=(ring,)), chimneys=()))
    assert (fault.rule, fault.place) == ("unroofed", (6, 0))


@pytest.mark.parametrize(
    ("level", "cell", "rule"),
    [(0, (8, 0), "roof-in-air"), (0, (0, 0), "roof-through-room"), (0, (0, 4), "roof-overlap")],
)
def test_a_roof_stands_on_a_room_with_nothing_else_over_it(sound, level, cell, rule):
    assert rules(replace(sound, roofs=(*sound.roofs, Roof(level, (Rect(*cell, 1, 1),))))) == {rule}


@pytest.mark.parametrize("kind", ["window", "door"])
def test_a_roof_may_not_cover_part_of_an_opening(sound, kind):
    assert rules(opened(sound, 1, gap(kind, 1, 4, 2, 4))) == {"opening-covered"}


def test_a_door_may_open_into_the_roof_space(sound):
    steep = with_roof(sound, 0, pitch=75)
    assert rules(opened(steep, 1, gap("door", 1, 4, 2, 4))) == set()
    assert rules(opened(steep, 1, gap("window", 1, 4, 2, 4))) == {"opening-covered"}


def test_a_chimney_may_not_stand_before_a_window(sound):
    glazed = opened(with_roof(sound, 0, form="flat"), 1, gap("window", 1, 4, 2, 4))
    assert rules(glazed) == set()
    assert rules(replace(glazed, chimneys=(Chimney(0, (1, 4)),))) == {"opening-covered"}


@pytest.mark.parametrize(
    ("chimney", "rule"),
    [
        (Chimney(1, (8, 5)), "chimney-in-air"),
        (Chimney(1, (4, 2), 0.5), "chimney-buried"),
        (Chimney(5, (4, 2)), "chimney"),
        (Chimney(1, (40, 2)), "chimney"),
    ],
)
def test_a_chimney_rises_from_a_roof(sound, chimney, rule):
    assert rules(replace(sound, chimneys=(chimney,))) == {rule}


@pytest.mark.parametrize(
    "fields",
    [
        {"level": 4},
        {"rects": ()},
        {"rects": (Rect(0, 0, 10**9, 10**9),)},
        {"rects": (Rect(2, 2, -1, 1),)},
        {"outline": ()},
        {"outline": ((RoofEdge((0, 0)), RoofEdge((900, 0)), RoofEdge((0, 9))),)},
    ],
    ids=str,
)
def test_a_malformed_roof_is_named(sound, fields):
    assert [fault.rule for fault in malformed(with_roof(sound, 1, **fields))] == ["roof"]
