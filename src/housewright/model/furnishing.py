"""Which furniture each kind of room takes, and how it stands. docs/furniture.md explains each key."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

from housewright import data
from housewright.errors import shown, suggestion
from housewright.model.furniture import Design, usual_designs
from housewright.model.geometry import Side
from housewright.model.kinds import RoomKind
from housewright.model.limits import Chance
from housewright.model.room_names import lineage
from housewright.model.sparse import Sparse

FLUE_M = 3.2  # a hearth this near a chimney, on the plan, has its flue there
COARSE_M = 1.3  # in a cell of this size or more, most pieces leave room to spare
MAX_COUNT = 60  # of one entry, in one room
MAX_ENTRIES = 60  # in the list of one room
MAX_LIKES = 8  # rooms in a chain, each like the next
TURNS = {"^": Side.NORTH, ">": Side.EAST, "<": Side.WEST}

Stance = Literal[
    "wall", "solid", "window", "end", "axis", "chimney", "corner", "lining", "pair", "spaced",
    "middle", "rows", "ranks",
]  # fmt: skip
Line = Annotated[str, Meta(min_length=1, max_length=300)]
Measure = Annotated[float, Meta(ge=0, le=1_000_000)]


class Group(Sparse, frozen=True):
    """Pieces that are set out together, drawn as they stand against a north wall."""

    # From the back. Each word is a piece, which may end in < > or ^ for the way it faces, or a dot for each
    # metre of free floor. Without rows, it is the one piece of the group's name.
    rows: Annotated[tuple[Line, ...], Meta(max_length=12)] = ()
    stands: Stance = "wall"
    rug: str | None = None  # the piece that lies under it
    coarse: Annotated[tuple[Line, ...], Meta(max_length=12)] = ()  # its rows on coarse cells, if they differ


class Entry(Sparse, frozen=True):
    """A line of a room's list. In `put` and `like`, the seed orders "a, b", and "a | b" has b if a won't fit."""

    put: Line | None = None  # groups or pieces
    like: Line | None = None  # another room, whose whole list is taken
    count: Annotated[int, Meta(ge=0, le=MAX_COUNT)] | None = None  # at most; by default, one or as `per` says
    per: Annotated[float, Meta(ge=0.1, le=1_000_000)] | None = None  # one for each so many m²
    counting: Line | None = None  # pieces that go toward the count, if the room has them already
    over: Measure = 0.0  # only in a room of so many m² or more
    under: Measure | None = None  # and of less than so many
    width: Measure = 0.0  # and that is at least so many metres wide
    chance: Chance = 1.0
    needed: bool = False  # if it finds no place, the room is begun again with this first


RoomList = Annotated[tuple[Line | Entry, ...], Meta(max_length=MAX_ENTRIES)]


class Catalogue(Sparse, frozen=True):
    """The built-in furnishings, or a user's own, which lie over them."""

    designs: dict[str, Design] = field(default_factory=dict)
    used: tuple[str, ...] = ()  # the pieces that need free floor in front
    groups: dict[str, Group] = field(default_factory=dict)
    rooms: dict[str, RoomList] = field(default_factory=dict)  # by a room's name or kind
    layouts: dict[str, dict[str, RoomList]] = field(default_factory=dict)  # the lists that differ in one


def usual_text() -> str:
    """The built-in groups and lists, as one TOML file."""
    names = ("furniture-groups.toml", "furnishings.toml")
    return "\n".join((data.FOLDER / name).read_text("utf-8") for name in names)


@cache
def usual_furnishings() -> Catalogue:
    return msgspec.convert(tomllib.loads(usual_text()), Catalogue)


def used_kinds(own: Catalogue | None) -> frozenset[str]:
    return frozenset(usual_furnishings().used + (own.used if own else ()))


def lists_of(own: Catalogue, layout: str) -> dict[str, RoomList]:
    usual = usual_furnishings()
    return usual.rooms | usual.layouts.get(layout, {}) | own.rooms | own.layouts.get(layout, {})


def list_name(room: RoomKind, own: Catalogue, layout: str) -> tuple[str, bool]:
    """Returns the name of the list that a room takes, and whether it is named for the room or is a last resort."""
    lists, kind, name = lists_of(own, layout), room.kind.casefold(), (room.name or room.kind).casefold()
    last_words = (text.rpartition(" ")[2] for text in (name, kind))
    in_own = [word for word in last_words if word in own.rooms or word in own.layouts.get(layout, ())]
    for key in (f"{kind}: {name}", name, kind, *in_own, *lineage(kind), *lineage(name)):
        if key in lists:
            return key, True
    return "courtyard" if not room.roofed else "hall" if room.access == "circulation" else "chamber", False


def entry_of(line: str | Entry) -> Entry:
    return Entry(put=line) if isinstance(line, str) else line


def choices(line: str) -> list[list[str]]:
    """The names in an entry, in tiers from the most wanted."""
    return [[name.strip() for name in tier.split(",")] for tier in line.split("|")]


def word_of(word: str) -> tuple[str | None, Side]:
    """The piece that a word of a row names, which is None for free floor, and the way it faces."""
    if word[-1] in TURNS:
        return word[:-1], TURNS[word[-1]]
    return word if word.strip(".") else None, Side.SOUTH


def flaws(own: Catalogue, designs: Mapping[str, Design]) -> Iterator[str]:
    """What is amiss in a user's entries, given their designs. Each says where, and a way out."""
    usual, kinds = usual_furnishings(), {**usual_designs(), **designs}
    yield from _unknown("used", "piece", own.used, kinds)
    for name, group in own.groups.items():
        words = [word for row in (*(group.rows or [name]), *group.coarse) for word in row.split()]
        pieces = [kind for kind, _ in map(word_of, words) if kind is not None]
        if not pieces or not all(map(str.split, group.rows + group.coarse)):
            yield f"group {name!r} has no piece, or an empty row. Write a piece's name, or a dot for free floor."
        yield from _unknown(f"group {name!r}", "piece", [*pieces, *filter(None, [group.rug])], kinds)
    for name, group in (usual.groups | own.groups).items():
        if group.rug in kinds and kinds[group.rug].blocks:
            yield f"the rug of group {name!r} would block the floor. Give it a design with blocks = false."
    things = {*kinds, *usual.groups, *own.groups}
    for layout in ("", *usual.layouts, *own.layouts):
        lists = lists_of(own, layout)
        lengths: dict[str, int] = {}
        for name, lines in (own.rooms | own.layouts.get(layout, {})).items():
            for entry in map(entry_of, lines):
                if (entry.put is None) == (entry.like is None):
                    yield f"an entry of room {name!r} needs either put or like. Give one of them."
                yield from _unknown(f"room {name!r}", "piece or group", _names(entry.put), things)
                yield from _unknown(f"room {name!r}", "piece", _names(entry.counting), kinds)
                yield from _unknown(f"room {name!r}", "room", _names(entry.like), lists)
            if _length(name, lists, lengths, MAX_LIKES) > MAX_ENTRIES:
                yield (
                    f"room {name!r} is like itself, or goes through over {MAX_LIKES} other rooms, "
                    f"or comes to over {MAX_ENTRIES} entries. Shorten its list."
                )


def _names(line: str | None) -> list[str]:
    return [name for tier in choices(line) for name in tier] if line else []


def _unknown(where: str, what: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            yield f"{where} names {shown(name)}, which is no {what}. {suggestion(name, known)}"


def _length(name: str, lists: dict[str, RoomList], lengths: dict[str, int], likes: int) -> int:
    """The most entries that a list can come to. One that goes round in a ring, or on too far, is too long."""
    if name not in lengths:
        lengths[name] = MAX_ENTRIES + 1
        if likes >= 0:
            lengths[name] = sum(
                max((_length(other, lists, lengths, likes - 1) for other in _names(entry.like)), default=1)
                for entry in map(entry_of, lists.get(name, ()))
            )
    return lengths[name]
