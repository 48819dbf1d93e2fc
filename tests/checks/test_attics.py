import pytest
from checks.sound import rules
from msgspec.structs import replace
from roofs.houses import roofed

import housewright as hw
from housewright.checks import malformed
from housewright.model.geometry import Rect, Side, Span
from housewright.model.roofs import Chimney, Dormer
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Room, Storey


@pytest.fixture(scope="module")
def sound():
    """A hall of 12 × 7 cells between two gables. Its attic has the five middle rows, and a dormer to the south."""
    house = roofed("HHHHHHHHHHHH " * 7, kinds={"H": "hall"}, roof="gabled", pitch=47)
    ground = house.ground_storey
    ground = ground.with_openings([Opening("front", "door", Span(5, 7, 6, 7))])
    rooms = (
        Room("loft", "lumber room", (Rect(0, 1, 8, 5), Rect(3, 6, 1, 1))),
        Room("garret", "garret", (Rect(8, 1, 4, 5),)),
    )
    openings = (
        Opening("door", "door", Span(8, 3, 8, 4)),
        Opening("dormer", "window", Span(3, 7, 4, 7), head=1.85),
        Opening("gable", "window", Span(12, 3, 12, 4)),
    )
    attic = Storey(1, ground.elevation + ground.height, 3.2, rooms, openings, attic=True)
    flight = Stair((0, 1), (Rect(2, 3, 3, 1),), tuple(Rect(1, 3, 5, 1).cells()))
    house = replace(house.with_storeys(ground, attic), stairs=(flight,))
    building = with_roof(house, dormers=(Dormer(Span(3, 7, 4, 7), Side.SOUTH),))
    assert hw.check(building) == []
    return building


def with_attic(building, **fields):
    return building.with_storeys(replace(building.attic, **fields))


def with_roof(building, **fields):
    return replace(building, roofs=(replace(building.roofs[0], **fields),))


def with_opening(building, opening):
    return with_attic(building, openings=(*building.attic.openings, opening))


def test_an_attic_is_over_another_storey_and_under_none(sound):
    assert "attic-storey" in rules(sound.with_storeys(replace(sound.ground_storey, attic=True)))


def test_an_attic_needs_a_pitched_roof(sound):
    assert rules(with_roof(sound, form="flat", outline=(), dormers=())) == {"attic-roof"}


def test_an_attic_does_not_roof_the_storey_below(sound):
    half = with_roof(sound, rects=(Rect(0, 1, 12, 6),))
    assert rules(half) == {"unroofed"}


def test_a_cell_under_the_eaves_has_no_room_to_stand(sound):
    loft, garret = sound.attic.rooms
    (fault,) = hw.check(
        with_attic(sound, rooms=(replace(loft, rects=(*loft.rects, Rect(5, 0, 1, 1))), garret))
    )
    assert (fault.rule, fault.place) == ("attic-headroom", (5, 0))


def test_a_body_needs_more_than_headroom_over_the_middle_of_a_cell(sound):
    faults = hw.check(with_roof(sound, pitch=44))
    assert {fault.rule for fault in faults} == {"attic-headroom"}
    assert "must pass" in faults[0].message


def test_a_door_needs_headroom_from_jamb_to_jamb(sound):
    assert rules(with_opening(sound, Opening("low", "arch", Span(8, 1, 8, 2)))) == {"attic-headroom"}


def test_a_window_may_not_open_into_the_roof(sound):
    window = Opening("blind", "window", Span(5, 1, 6, 1), head=1.3)
    assert rules(with_opening(sound, window)) == {"attic-window"}


def test_a_gable_window_is_under_the_verge(sound):
    assert rules(with_opening(sound, Opening("tall", "window", Span(0, 1, 0, 2)))) == {"attic-window"}


def test_a_dormer_has_the_attic_behind_it(sound):
    dormers = (*sound.roofs[0].dormers, Dormer(Span(5, 0, 6, 0), Side.NORTH))
    assert rules(with_roof(sound, dormers=dormers)) == {"dormer"}


def test_a_dormer_runs_into_the_roof(sound):
    assert "dormer" in rules(with_roof(sound, rise=2.5))


def test_a_dormer_needs_an_attic(sound):
    assert rules(replace(sound, storeys=sound.storeys[:1], stairs=())) == {"dormer"}


@pytest.mark.parametrize("span", [Span(0, 0, 1, 1), Span(0, 0, 0, 0), Span(0, 0, 0, 1), Span(0, 0, 10**9, 0)])
def test_a_dormer_is_a_short_stretch_of_a_grid_line(sound, span):
    assert [fault.rule for fault in malformed(with_roof(sound, dormers=(Dormer(span, Side.NORTH),)))] == [
        "roof"
    ]


def test_a_chimney_takes_its_cell_out_of_the_attic(sound):
    chimneys = (*sound.chimneys, Chimney(0, (6, 1), 6.0))
    assert rules(replace(sound, chimneys=chimneys)) == {"chimney-in-attic"}
