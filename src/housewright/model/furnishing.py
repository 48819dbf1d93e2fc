"""Which furniture each kind of room takes, and how it stands. docs/furniture.md explains each key."""

import tomllib
from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

from housewright import data
from housewright.model.furniture import Design
from housewright.model.geometry import Side
from housewright.model.limits import Chance
from housewright.model.sparse import Sparse

FLUE_M = 3.2  # a hearth this near a chimney, on the plan, has its flue there
COARSE_M = 1.3  # in a cell of this size or more, most pieces leave room to spare
MAX_COUNT = 60  # of one entry, in one room
MAX_ENTRIES = 60  # in the list of one room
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
