"""Phrases are read as people mean them, or are refused with the reason."""

import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import housewright as hw
from housewright import data
from housewright.cli import main
from housewright.model import edits
from housewright.model.things import exchanged, things_in
from housewright.readers.edits import phrase_of, read_clause, read_edits, read_ids, read_level
from housewright.readers.edits.examples import EXAMPLES
from housewright.readers.edits.scene import usual_pieces
from housewright.readers.edits.words import split

HERE = Path(__file__).parent
TAVERN = HERE / "guessed_tavern.json"  # kept, so that its rooms' numbers and ids outlast a change to `build`
LINES = (HERE / "guessed_phrases.txt").read_text("utf-8").splitlines()
GUESSES = dict(line.split(" => ") for line in LINES if not line.startswith("# "))
VOCABULARY = tomllib.loads((data.FOLDER / "phrases.toml").read_text("utf-8"))


@cache
def tavern():
    return hw.load(TAVERN)


def meaning(phrase, building=None, first=None, last_named=None):
    try:
        made, rest = read_clause(phrase, building or tavern(), first, last_named)
    except hw.HousewrightError as refusal:
        return f"! {refusal}"
    phrases = [*map(phrase_of, made[:3]), f"{len(made)} in all" * (len(made) > 3), rest and f"then {rest}"]
    return "; ".join(filter(None, phrases))


def with_rooms(**changes):
    """The tavern with some fields of rooms changed, by their ids without the hyphen."""
    ids = {room.id.replace("-", ""): room for room in tavern().rooms}
    return exchanged(
        tavern(), {ids[name].id: replace(ids[name], **fields) for name, fields in changes.items()}
    )


def test_guessed_phrases_mean_what_was_meant():
    read = {phrase: meaning(phrase) for phrase in GUESSES}
    cut = {phrase: text[: len(GUESSES[phrase])] if text[0] == "!" else text for phrase, text in read.items()}
    assert cut == GUESSES


def test_the_examples_of_the_help_and_the_manual_are_read():
    page = (HERE.parents[1] / "docs" / "phrases.md").read_text("utf-8")
    changes, names = (
        part.partition("\n## ")[0] for part in re.split("## Changes|## Naming things", page)[1:]
    )
    examples = [*re.findall(r"`([^`]+)`", changes), *(each for some in EXAMPLES.values() for each in some)]
    assert len(examples) > 100
    assert [phrase for phrase in examples if meaning(phrase, last_named="bar-1")[0] == "!"] == []
    rows = "\n".join(line for line in names.splitlines() if line.startswith("|"))
    assert all(read_ids(name, tavern()) for name in re.findall(r"`([^`]+)`", rows))


def test_a_room_keeps_its_number_through_a_command():
    fewer = exchanged(tavern(), {"pantry-1": None})
    assert meaning("pin room 10", fewer) == "pin snug-1"
    assert meaning("pin room 10", fewer, tavern()) == "pin stable-1"
    assert "was pantry-1, has gone" in meaning("pin room 9", fewer, tavern())


def test_it_and_the_new_one_are_what_the_command_has_added():
    before = exchanged(tavern(), {"store-2": None})
    assert meaning("lock the new store", tavern(), before) == "lock store-2"
    assert meaning("lock the old store", tavern(), before) == "lock store-1"
    assert meaning("widen its door", last_named="pantry-1") == "enlarge door-11 by 1"


def test_the_users_names_are_read_whatever_words_they_hold():
    building = with_rooms(snug1={"name": "Bed and Board"}, parlour1={"name": "Room 8"}, store1={"name": "2"})
    assert meaning("swap bed and board and the kitchen", building) == "swap snug-1 and kitchen-1"
    assert "may mean kitchen-1" in meaning("remove room 8", building)
    assert meaning("remove 'Room 8'", building) == "remove parlour-1"
    assert meaning("move the bar 2 west", building) == "move bar-1 2 west"


def test_a_word_of_the_users_name_comes_before_a_synonym():
    building = with_rooms(store1={"name": "Smugglers' Den"}, bedroom2={"name": "Landlord's Bedroom"})
    assert meaning("pin the den", building) == "pin store-1"
    assert meaning("pin the den") != "pin store-1"
    assert meaning("pin the landlord's bed", building) == meaning("pin the bed in bedroom-2", building)
    assert meaning("the landlord has the key in the parlour", building).startswith("move key-2 to bedroom-2")


def test_the_west_stairs_are_one_of_the_main_stairs():
    building = hw.build("manor", seed=3, furnished=False)
    (west,), (east,) = (read_ids(f"the {side} staircase", building) for side in ("west", "east"))
    assert west != east
    assert {things_in(building)[name].thing.levels for name in (west, east)} == {(0, 1)}


def test_each_clause_is_read_once_the_one_before_is_made():
    after = hw.edit(tavern(), "add an iron door between 9 and 10 and lock it, then call room 9 The Cage")
    (door,) = read_ids("the door between 9 and 10", after)
    assert things_in(after)[door].thing.lock
    assert (after.room("pantry-1").name, after.room("pantry-1").notes) == ("The Cage", "iron door")


def test_of_several_pieces_the_last_added_is_meant_or_else_the_only_pinned_one():
    assert "may mean" in meaning("remove the chest")
    one = hw.edit(tavern(), "put a chest in the snug")
    (chest,) = read_ids("the chest in the snug", one)
    assert meaning("remove the chest", one) == f"remove {chest}"
    assert meaning("remove the chest", one, last_named="chest-1") == "remove chest-1"


def test_what_cannot_hang_over_a_piece_goes_beside_it():
    things = things_in(hw.edit(tavern(), "hang a stuffed heron over the bar"))
    assert things["stuffed-heron-1"].thing.rect.steps_to(things["bar-1"].thing.rect) <= 2


def test_a_corner_that_is_not_named_may_be_any():
    (loose,) = read_edits("add a stage in the corner of the taproom", tavern())
    (exact,) = read_edits("add a stage in the north-west corner of the taproom", tavern())
    assert (loose.where.any_corner, exact.where.any_corner) == (True, False)


def test_the_front_door_is_the_one_that_was_made_the_main_entrance():
    assert read_ids("the front door", hw.edit(tavern(), "make door-2 the main entrance")) == ["door-2"]


def test_the_note_that_a_refusal_offers_is_read():
    offered = re.search("write '(.*)'", meaning("put a portcullis at the front entrance"))[1]
    assert meaning(offered) == "note on the building: 'portcullis at the front entrance'"


def test_a_hint_is_given_only_where_it_is_close():
    assert "closest" not in meaning("hang a chandelier zorble at frob in the taproom")
    assert "Did you mean" not in meaning("bill the snug")


def test_lengths_are_rounded_to_the_buildings_cells():
    building = replace(tavern(), cell=1.524)
    assert meaning("make the stable 15x20ft", building) == "make stable-1 3x4"
    assert meaning("move the bar 3m west", building) == "move bar-1 2 west"
    assert "must be from 1 to" in meaning("move the bar 1 ft west", building)


def test_a_misreading_says_which_words_and_shows_the_closest_forms():
    refusal = meaning("move the wall between the kitchen and the pantry 1 east gently")
    assert "'gently'" in refusal
    assert 'closest forms are "move the wall between the kitchen and the pantry 1 east"' in refusal
    assert "Did you mean 'kitchen'?" in meaning("remove the kitchn")


@pytest.mark.parametrize("junk", ["zorble", "but not today"])
def test_no_word_is_dropped(junk):
    texts = (edits.Rename, edits.Note, edits.AddLoot, edits.AddKey, edits.AddGuard)
    for phrase in (phrase for some in EXAMPLES.values() for phrase in some):
        if not isinstance(read_edits(phrase, tavern(), last_named="bar-1")[0], texts):
            read = meaning(f"{phrase} {junk}", last_named="bar-1")
            assert read[0] == "!" or f"{junk}' in" in read, phrase  # a piece of the user's own has any name


@pytest.mark.parametrize(
    ("phrase", "reason"),
    [
        ("note on room 3: " + "a" * 5000, "letters at most"),
        ("pin the bar" + " and the bar" * 100, "more than 80 words"),
        ("pin the chest" + " on the north side of a chest" * 10 + " zorble", "not understood|too involved"),
        ("add 99999999 chairs to the snug", "from 1 to 30 things"),
        ("move the bar 99999999 west", "from 1 to 1,000 cells"),
        ("move the bar " + "9" * 3000 + " west", "too many digits"),
        ("", "empty"),
    ],
    ids=range(7),
)
def test_a_phrase_has_limits(phrase, reason):
    assert re.search(reason, meaning(phrase))


WORDS = sorted(
    {word for phrase in GUESSES for word in phrase.split()} | {"'", '"', "-1", "0", "1.5", "²", "٣"}
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted(GUESSES)), st.data())
def test_a_garbled_phrase_is_read_or_refused(phrase, drawn):
    words = phrase.split()
    start = drawn.draw(st.integers(0, len(words)))
    others = drawn.draw(st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=3))
    words[start : start + drawn.draw(st.integers(0, 2))] = others
    with suppress(hw.HousewrightError):
        made, _ = read_clause(" ".join(words), tavern())
        assert made
        assert all(map(phrase_of, made))


def test_no_spelling_has_two_meanings_in_one_table():
    for name, table in VOCABULARY.items():
        spelt = [
            (tuple(w.text for w in split(each)), term) for term in table for each in table[term].split(",")
        ]
        assert len(dict(spelt)) == len(set(spelt)), name
    assert set(VOCABULARY["pieces"]) <= set(usual_pieces())


@pytest.mark.parametrize(
    ("typed", "level"),
    {"1": 1, "-1": -1, "Upstairs": 1, "the cellar": -1, "attic": 2, "ground floor": 0, "storey 1": 1}.items(),
)
def test_a_level_is_read_by_its_number_or_its_name(typed, level):
    assert read_level(typed, tavern()) == level


@pytest.mark.parametrize("typed", ["kitchen", "room 1", "wine cellar", "cellar-1", "attic stairs", ""])
def test_other_names_are_no_levels(typed):
    assert read_level(typed, tavern()) is None


def printed(capsys, *arguments):
    assert main([*map(str, arguments)]) == 0
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_list_gives_what_a_phrase_can_name(capsys):
    assert "8 kitchen-1 kitchen 0,0 4x5 N W 1 9 17" in printed(capsys, "list", TAVERN)
    lines = printed(capsys, "list", TAVERN, "parlour")
    assert "door-6 at 17,6 north wall, to hall-1, 1 wide" in lines
    assert "sofa-1 at 20,8 1x2, facing west" in lines
    assert len(printed(capsys, "list", TAVERN, "guards")) == len(tavern().heist.guards)
    assert "four-poster" in " ".join(printed(capsys, "list", "--kinds"))


def test_the_help_gives_the_phrases_before_the_formats(capsys):
    text = " ".join(printed(capsys, "edit", "--help"))
    assert text.index("thatch the roof") < text.index("housewright list") < text.index(".dd2vtt")


@pytest.mark.parametrize("brief", ["palladian", "temple"])
def test_the_front_door_of_a_house_with_a_portico_is_behind_it(brief):
    building = hw.build(brief, seed=5, furnished=False)
    (name,) = read_ids("the front door", building)
    door = things_in(building)[name].thing
    assert door.has_leaf
    assert "portico" in {room.kind for room in building.ground_storey.rooms_beside(door.span)}
    assert meaning("make the front face west", building) == "turn the building 90 degrees"
    assert meaning("pin the stairs", building).startswith(("pin stair-", "! 'the stairs' may mean stair-"))
