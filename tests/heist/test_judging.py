"""A heist made by hand passes its check, and each way of spoiling it is named."""

import json
from random import Random

import pytest
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.checks import judge, malformed
from housewright.model.geometry import Side, Span
from housewright.model.heist import Guard, Heist, Key, Loot
from housewright.model.storey import Opening

WAY_IN = ((0, 0, 3), (0, 0, 2), (0, 0, 1), (0, 1, 1), (0, 2, 1), (0, 3, 1))
GUARD = Guard("guard-1", ((0, 5, 0, Side.NORTH), (0, 4, 0, Side.NORTH)))
SOUND = Heist(
    start=WAY_IN[0],
    loot=(Loot((0, 4, 1), 10, "vase"),),
    keys=(Key("k", (0, 0, 0)),),
    guards=(GUARD,),
    solution=WAY_IN + WAY_IN[-2::-1],
)


def faults(inner="door", **changes):
    openings = [Opening("front", "door", Span(0, 3, 1, 3)), Opening("inner", inner, Span(3, 1, 3, 2), "k")]
    building = replace(sketch("AAABBB " * 3, openings=[openings]), heist=replace(SOUND, **changes))
    return "\n".join(map(str, malformed(building) or judge(building, after="heist")))


def guard(*route):
    return (Guard("guard-1", tuple((0, x, y, Side.WEST) for x, y in route)),)


def test_the_sound_heist_has_no_fault():
    assert faults() == ""


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"solution": (*WAY_IN[:2], (0, 1, 2), (0, 2, 2), (0, 3, 2))}, "at turn 4: a wall is in the way"),
        ({"solution": (WAY_IN[0], WAY_IN[4])}, "not the next"),
        ({"keys": (Key("k", (0, -2, 0)),)}, "at turn 5: the door is locked"),
        ({"keys": (Key("k", (0, 5, 2)),)}, "key 'k' cannot be reached"),
        ({"keys": ()}, "needs the key 'k', which the heist lacks"),
        ({"keys": SOUND.keys * 2}, "duplicate-id"),
        ({"inner": "arch"}, "only a door locks"),
        ({"guards": guard((5, 1))}, "loses at turn 5: guard-1 sees the thief"),
        ({"guards": guard((4, 1))}, "under a guard who never moves"),
        ({"guards": guard((3, 0), (2, 0))}, "cannot go to [0, 2, 0] after turn 0: a wall"),
        ({"guards": guard((3, 0), (4, 0), (5, 0))}, "cannot go back to the start of the route"),
        ({"solution": WAY_IN}, "ends before the thief is on the ground outside"),
        ({"solution": WAY_IN[:1]}, "leaves loot 'vase' behind"),
        ({"solution": SOUND.solution + WAY_IN}, "goes on after it has won"),
        ({"solution": SOUND.solution[1:]}, "does not begin at the start"),
        ({"solution": ()}, "is missing"),
        ({"solution": WAY_IN[:1] * 10_001}, "may have 10,000"),
        ({"start": (0, 1, 1)}, "must start on the ground outside"),
        ({"start": (0, 10**30, 1)}, "outside the cells"),
        ({"loot": (Loot((3, 1, 1), 1),)}, "on a storey that is missing"),
        ({"loot": ()}, "no loot"),
        ({"loot": (Loot((0, 4, 1), 1, prize=True),) * 2}, "2 prizes"),
    ],
)
def test_a_spoilt_heist_is_faulted(changes, words):
    assert words in faults(**changes)


def numbers_in(value):
    """Each whole number in some JSON, as its list and its index."""
    for index, item in enumerate(value.values() if isinstance(value, dict) else value):
        if isinstance(item, list | dict):
            yield from numbers_in(item)
        elif isinstance(value, list) and isinstance(item, int):
            yield value, index


def test_any_number_edited_by_hand_gives_faults_or_a_refusal(tmp_path):
    file, rng, noticed = tmp_path / "edited.json", Random(0), 0
    hw.save(hw.build("house", seed=1, heist="hard"), file)
    text = file.read_text("utf-8")
    for _ in range(40):
        saved = json.loads(text)
        row, index = rng.choice(list(numbers_in(saved[rng.choice(["heist", "heist", "stairs", "storeys"])])))
        row[index] += rng.choice([-40, -2, 1, 3, 10**12])
        file.write_text(json.dumps(saved), "utf-8")
        try:
            noticed += bool(hw.check(hw.load(file)))
        except hw.HousewrightError:
            noticed += 1
    assert noticed > 32
