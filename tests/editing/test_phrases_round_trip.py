"""Every change can be written as a phrase, which reads back as that change."""

from functools import cache
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.model import edits
from housewright.model.edits import OUTSIDE, Where
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Side
from housewright.model.room_names import described, known_kinds
from housewright.model.things import exchanged, things_in
from housewright.readers.edits import phrase_of, read_edits

TEXTS = (
    *("Snug", "The Cook's Room", "to", "a, b and c: d", "it's 'here'", "'", "''", '"', "two\nlines.", " x "),
    *("Thank You", "room 3", "“curly” ’", "in the hall", "Ærø 北", "<b>&", "please", "wait..."),
)
ODD_IDS = {"snug-1": "north", "laundry-1": "Cook's room (old)", "door-5": "7"}


@cache
def tavern():
    building = hw.build("tavern", seed=3, heist="easy")
    things = things_in(building)
    return exchanged(building, {old: replace(things[old].thing, id=new) for old, new in ODD_IDS.items()})


def some_edits(rng):
    """Yields a random change of each class."""
    building, pick = tavern(), rng.choice
    things = things_in(building)

    def of(*sorts):
        return pick([name for name, at in things.items() if type(at.thing).__name__ in sorts])

    def maybe(value):
        return pick([None, value])

    def coin():
        return rng.random() < 0.5

    def sides():
        return tuple(rng.sample(list(Side), pick([0, 0, 1, 2])))

    def cell():
        return rng.randint(-3, 20), rng.randint(-3, 20)

    def where(*beside):
        other = maybe(pick([OUTSIDE, of("Room"), of(*beside, "Room")]))
        return Where(
            maybe(of("Room")), other, maybe(rng.randint(-1, 2)), maybe(cell()), sides(), coin() and coin()
        )

    def purpose():
        listed = {name for entry in building.brief.rooms for name in (entry.kind, entry.name)}
        kind = pick([pick(sorted(known_kinds() - listed)), "Wizard's lair of doom", "flurb"])
        return replace(described(kind), name=maybe(pick(TEXTS)))

    room, side, cells, text = of("Room"), pick(list(Side)), rng.randint(1, 9), pick(TEXTS)
    signed, disguise = pick([cells, -cells]), maybe(pick(get_args(edits.Disguise)))
    kind, piece = pick(get_args(edits.OpeningKind)), pick(list(usual_designs()))
    movable = of(pick(["Opening", "Furniture", "Stair", "Loot", "Guard"]))
    yield edits.Rename(maybe(of("Room", "Loot", "Guard")), pick([text, text, ""]))
    yield edits.Note(maybe(room), pick([text, text, ""]))
    yield edits.Pin(pick([room, movable, of("Roof")]), coin())
    yield pick([edits.Remove(movable), edits.Remove(room, maybe(of("Room")))])
    yield pick([edits.Move(movable, where("Furniture")), edits.Move(movable, toward=side, cells=cells)])
    yield pick([edits.Turn(movable, side), edits.Turn(movable, quarters=rng.randint(1, 3))])
    yield edits.Resize(pick([room, of("Opening")]), signed, sides=sides())
    yield edits.Resize(
        pick([room, of("Opening")]), to=pick([(cells, 4), (cells, None), (None, cells)]), sides=sides()
    )
    yield edits.Lock(of("Room", "Opening"), coin())
    yield pick([edits.Hide(of("Room", "Opening", "Stair"), True, disguise), edits.Hide(of("Opening"), False)])
    yield edits.Convert(of("Opening"), kind)
    yield edits.Convert(of("Stair"), pick(get_args(edits.StairForm)))
    yield edits.Convert(of("Furniture"), pick([piece, "Odd thing"]))
    yield edits.Repurpose(room, purpose())
    yield edits.Revalue(of("Loot"), rng.randint(0, 10**6))
    yield edits.SetEntrance(of("Opening"))
    yield edits.SetHeight(room, rng.randint(1, 4))
    yield edits.AddColumns(room)
    yield edits.AddPassage(room, pick([OUTSIDE, of("Room")]), coin(), maybe(text))
    yield edits.Move(of("Furniture"), Where(relation="away"))
    by_a_piece = Where(beside=of("Furniture"), relation=pick(["under", "over", "behind", "before"]))
    yield edits.AddPiece(piece, by_a_piece, spread=maybe(pick(get_args(edits.Spread))))
    yield edits.Swap(room, of("Room"))
    other = pick([None, OUTSIDE, "hall-1" if room != "hall-1" else "kitchen-1"])
    yield edits.MoveWall(room, other, maybe(side), signed, maybe(cell()))
    yield edits.Split(room, maybe(purpose()), maybe(purpose()), sides(), maybe(cells))
    yield edits.Merge(room, of("Room"), coin())
    yield edits.AddRoom(purpose(), where(), maybe((cells, 3)), maybe(of("Room")))
    rooms = tuple(purpose() for _ in range(rng.randint(0, 2)))
    yield edits.AddStorey(pick(["storey", "cellar", "attic"]), rooms, Where(maybe(room)))
    yield edits.RemoveStorey(rng.randint(-1, 2))
    secret, opens = bool(disguise) or coin(), kind == "window" and coin()
    yield edits.AddOpening(kind, where("Opening"), maybe(cells), secret, disguise, coin(), opens)
    yield edits.AddStair(
        where(), maybe(pick(["up", "down"])), maybe(pick(get_args(edits.StairForm))), coin(), coin()
    )
    yield edits.AddPiece(pick([piece, piece, "Odd thing"]), where("Furniture", "Opening"), maybe(side))
    yield edits.AddLoot(where("Furniture"), maybe(text), maybe(rng.randint(0, 10**6)), coin())
    yield edits.AddKey(maybe(of("Opening")), where("Furniture"), maybe(text))
    yield edits.AddGuard(where(), maybe(text))
    yield edits.Reorient(pick([None, "left-right", "front-back"]), rng.randint(0, 3))
    roof, form = pick([None, room, of("Roof")]), pick(get_args(edits.RoofForm))
    yield edits.SetRoof(roof, form, maybe(pick(get_args(edits.Covering))), maybe(37.5))
    yield edits.SetRoof(roof, maybe(form), steeper=float(signed))
    cladding = pick(["rubble", "half-timber", "half-timbering", "stone", "white", "canvas"])
    yield pick([edits.SetCladding(cladding, maybe(1)), edits.SetCladding(cladding, room=room)])
    yield edits.SetFloor(room, pick(get_args(edits.Flooring)))
    stages = tuple(
        rng.sample(["rooms", "roofs", "doors", "windows", "furniture", "heist"], rng.randint(1, 2))
    )
    within = tuple(rng.sample([room, -1, 1], rng.randint(0, 2)))
    yield edits.Redraw(stages, within, maybe(rng.randrange(2**62)), maybe(pick(get_args(edits.Difficulty))))


@pytest.mark.parametrize("seed", range(30))
def test_a_change_is_read_back_from_its_phrase(seed):
    for edit in some_edits(Random(seed)):
        assert read_edits(phrase := phrase_of(edit), tavern()) == [edit], phrase


def test_every_class_of_change_is_tried():
    classes = {*edits.Edit.__subclasses__(), *edits.EditOf.__subclasses__()} - {edits.EditOf}
    assert {type(edit) for edit in some_edits(Random(0))} == classes


def test_a_phrase_has_double_quotes_only_from_the_users_text():
    for edit in some_edits(Random(1)):
        assert ('"' in phrase_of(edit)) == ("'\"'" in repr(edit))
