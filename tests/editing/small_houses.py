"""Small sound houses, for tests to change their outlines and their finishes."""

from functools import cache
from itertools import islice
from random import Random

from msgspec.structs import replace

import housewright as hw
from housewright.editing import mend
from housewright.editing.mending import first_sound
from housewright.editing.operations.massing import annexes, reshaped
from housewright.model.edits import AddRoom, Where
from housewright.model.kinds import usual
from housewright.model.things import exchanged

PLAIN = {
    "cellars": 0,
    "attic": False,
    "secrets": 0,
    "jetty": False,
    "bays": 0,
    "oriels": 0,
    "balconies": 0,
    "towers": 0,
}


@cache
def drawn(*drawings, roof="gabled", construction=("stone",), **settings):
    """A house with a drawing for each storey. K is a kitchen, H a hall, and any other letter a plain room."""
    letters = {letter for drawing in drawings for letter in drawing if letter.isalpha()}
    legend = dict.fromkeys(sorted(letters), "room") | {"K": "kitchen", "H": "hall"}
    return hw.build(
        "drawn",
        seed=1,
        drawings=["\n".join(drawing.split()) for drawing in drawings],
        legend=legend,
        storeys=len(drawings),
        roof=roof,
        construction=list(construction),
        **PLAIN | settings,
    )


@cache
def built(brief, seed, **settings):
    return hw.build(brief, seed=seed, **settings)


def sound(trials, before):
    """The outcome of the first of some trials that can be made sound."""
    outcome = first_sound(before, islice(trials, 8), Random(1))
    assert hw.check(outcome.building) == []
    return outcome


def with_room(building, kind, size=None, **where):
    """The building with a room built on, and that room."""
    edit = AddRoom(usual(kind), Where(**where), size)
    after = sound(annexes(building, edit, Random(1)), building).building
    old = {room.id for room in building.rooms}
    return after, next(room for room in after.rooms if room.id not in old)


def on_cells(building, room, cells):
    """The outcome of putting a room on other cells."""
    return sound([reshaped(building, room.id, set(cells))], building)


def by_hand(building, room, **fields):
    """The building with some fields of a room changed, and nothing else."""
    return exchanged(building, {room.id: replace(room, **fields)})


def mended(building):
    assert hw.check(building)
    after = mend(building).building
    assert hw.check(after) == []
    return after
