import pytest
from sketches import letters
from surveying import openings, rooms, ways

import housewright as hw

LEGEND = {"H": "hall", "K": "kitchen", "L": "living room", "B": "bedroom", "U": "landing"}
GROUND = """
KKKHHHLLL
KKKHHHLLL
KKKHHHLLL
BBBHHHLLL
BBBHHHLLL
"""
UPPER = """
BBBUUU...
BBBUUU...
BBBUUU...
BBBUUU...
BBBUUU...
"""


def drawn(*drawings, legend=LEGEND, **settings):
    return hw.build("drawn", drawings=list(drawings), legend=legend, seed=0, **settings)


def test_the_rooms_are_as_they_were_drawn():
    for storey, drawing in zip(drawn(GROUND, UPPER).storeys, (GROUND, UPPER), strict=True):
        assert {room.kind: sorted(room.cells()) for room in storey.rooms} == {
            LEGEND[letter]: sorted(cells) for letter, cells in letters(drawing).items()
        }


def test_the_stair_goes_from_the_hall_to_the_landing():
    building = drawn(GROUND, UPPER)
    (stair,) = building.stairs
    assert building.storey(0).room_at[stair.foot].kind == "hall"
    assert building.storey(1).room_at[stair.head].kind == "landing"


def test_bedrooms_open_off_the_hall_and_the_landing_alone():
    building = drawn(GROUND, UPPER)
    joined = ways(building)
    assert [[other.kind for other in joined[room]] for room in rooms(building, "bedroom")] == [
        ["hall"],
        ["landing"],
    ]


def test_a_letter_in_two_places_makes_two_rooms():
    assert len(rooms(drawn("BBBHHBBB\nBBBHHBBB\nBBBHHBBB"), "bedroom")) == 2


def test_what_the_rooms_enclose_is_a_courtyard_with_windows_on_it():
    building = drawn("LLLLLLL\nLLLLLLL\nKK...HH\nKK...HH\nKK...HH\nHHHHHHH")
    (yard,) = rooms(building, "courtyard")
    assert (yard.area, yard.roofed) == (9, False)
    assert any(yard in pair for _, *pair in openings(building, "window"))


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n\n    "),
        str.lower,
        lambda text: "\n".join(map(" ".join, text.split())),
        lambda text: "\n".join(map(",".join, text.split())),
        lambda text: "\n".join(map("\t".join, text.split())),
    ],
)
def test_a_drawing_reads_the_same_however_it_was_typed(retype):
    assert drawn(retype(GROUND), retype(UPPER)).storeys == drawn(GROUND, UPPER).storeys


@pytest.mark.parametrize(
    ("drawings", "cause"),
    [
        ([GROUND.replace("K", "#")], "has '#' in row 1, and the legend does not say"),
        ([UPPER, GROUND], "living room on storey 1 hangs in the air at row 1, column 7"),
        ([GROUND, "...\n..."], "storey 1 has no room in it"),
        (["HHL\nHHL", "UUB\nUUB"], "no place for a stair from storey 0 to storey 1"),
        (["HHHHH\nHBBBH\nHBBBH\nHHHHH"], r"bedroom at \(1, 1\) on storey 0 has no wall for a window"),
        (["H" * 1001], "past the limit"),
    ],
)
def test_a_plan_that_cannot_be_built_is_refused_with_its_cause(drawings, cause):
    with pytest.raises(hw.HousewrightError, match=cause):
        drawn(*drawings)
