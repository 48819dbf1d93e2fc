"""A tile of a map, the words that can name it, and the search for the tiles that `--tiles` names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from housewright.errors import HousewrightError, listed, nearest, shown, warn
from housewright.readers.maps.shapes import TileShape

_RANGE = re.compile(r"(.*:)?([0-9]{1,10})-([0-9]{1,10})")
_ID = re.compile(r"(.*:)?([0-9]{1,10})")


class Word(NamedTuple):
    """One way to name a tile, in a short spelling and an unambiguous one."""

    short: str  # which may mean other things too: "3", "ladder"
    exact: str  # "cave:3", "class=ladder"


class Tile(NamedTuple):
    kind: str  # tiles of a kind may share a rectangle, even by class
    words: tuple[Word, ...] = ()
    solid: bool = True  # unless --tiles says which are
    shape: TileShape | None = None  # what it blocks, unless that is just its cell
    has_collision: bool = False  # whether its tileset gives it collision shapes

    @staticmethod
    def plain(name: str, solid: bool) -> "Tile":
        """A tile that is known only by a letter, a number or a colour."""
        return Tile(name, (Word(name, name),), solid)


EMPTY = Tile("empty", solid=False)

Meanings = dict[str, set[Tile]]  # by exact word


def named_tiles(typed: Sequence[str], used: Sequence[Tile], unused: Sequence[Tile], hint: str) -> set[Tile]:
    """The tiles of the map that the words name. `hint` is added to the refusal of an unknown word.

    A word for an `unused` tile, which the editor knows and this map lacks, is no mistake.
    """
    index, known = _index(used), {word.casefold() for word in _index([*used, *unused])}
    words = [word for text in typed for word in _split(text, known)]
    if not words:
        raise HousewrightError("--tiles names no tile. Give it ids, classes or properties, or leave it out.")
    chosen = {word: _find(word, index) for word in words}
    unknown = [word for word, tiles in chosen.items() if not tiles and word.casefold() not in known]
    mistaken = [word for word in unknown if not (_ID.fullmatch(word) or _RANGE.fullmatch(word))]
    if mistaken or len(unknown) == len(chosen):
        offers = sorted((word.short for tile in used for word in tile.words), key=_names_first)
        way_out = f"Choose with --tiles from: {listed(offers)}." if offers else "The layers are empty."
        offer = nearest(mistaken[0], offers) if mistaken else ""
        raise HousewrightError(f"No tile here goes by {listed(mistaken or unknown)}.{offer} {hint}{way_out}")
    if unknown:
        warn(f"No tile here has the id {listed(unknown)}.")
    return set().union(*chosen.values())


def _index(tiles: Iterable[Tile]) -> dict[str, Meanings]:
    index: dict[str, Meanings] = defaultdict(lambda: defaultdict(set))
    for tile in tiles:
        for word in tile.words:
            for spelling in word:
                index[spelling][word.exact].add(tile)
    return dict(index)


def _split(text: str, known: set[str]) -> list[str]:
    """The words of a list, parted at its commas or else at its spaces. A tile's whole name is never parted."""
    if text.casefold() in known:
        return [text]
    if re.search("[,;]", text):
        return [
            word for part in re.split("[,;]", text) if part.strip() for word in _split(part.strip(), known)
        ]
    parts = text.split()
    is_list = all(part.casefold() in known or _ID.fullmatch(part) or _RANGE.fullmatch(part) for part in parts)
    return parts if is_list else [text]


def _find(word: str, index: dict[str, Meanings]) -> set[Tile]:
    """The tiles that a word or a range of ids names. Refuses a word that could mean different tiles."""
    loose = word.casefold()
    if word in index:
        spellings = [word]
    elif span := _RANGE.fullmatch(loose):
        low, high = sorted((int(span[2]), int(span[3])))
        ids = filter(None, map(_ID.fullmatch, index))
        within = (
            i[0] for i in ids if (i[1] or "").casefold() == (span[1] or "") and low <= int(i[2]) <= high
        )
        return set().union(*(_find(spelling, index) for spelling in within))
    else:
        spellings = [spelling for spelling in index if spelling.casefold() == loose]
    meanings = {exact: tiles for spelling in spellings for exact, tiles in index[spelling].items()}
    if len(set(map(frozenset, meanings.values()))) > 1:
        raise HousewrightError(
            f"{shown(word)} can mean different tiles. Choose with --tiles from: {listed(meanings)}."
        )
    return next(iter(meanings.values()), set())


def _names_first(word: str) -> tuple[bool, int, str]:
    number = _ID.fullmatch(word)
    return bool(number), int(number[2]) if number else 0, word
