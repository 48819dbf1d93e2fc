"""The user's --layer, --level, --tiles and --shapes for a map, and how a typed name finds its layer or level."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Generic, NamedTuple, TypeVar

from housewright.errors import HousewrightError, listed, nearest, one_of, shown, warn

T = TypeVar("T")

Names = str | int | Iterable[str | int] | None
SHAPES = ("heed", "only", "ignore")  # what is made of the collision shapes of Tiled's tiles


class Choices(NamedTuple):
    layers: tuple[str, ...] = ()
    level: str | None = None
    tiles: tuple[str, ...] = ()
    shapes: str | None = None

    @staticmethod
    def typed(layer: object, level: object, tiles: object, shapes: object) -> "Choices":
        """The choices from values as a user gives them. Refuses any of the wrong type."""
        levels = _words(level, "level")
        if len(levels) > 1:
            raise HousewrightError("One level is read at a time. Name just one.")
        use = None if shapes is None else one_of(shapes, SHAPES, "--shapes")
        return Choices(_words(layer, "layer"), levels[0] if levels else None, _words(tiles, "tiles"), use)


class Named(NamedTuple, Generic[T]):
    """A layer or a level, with the names that choose it. The label is unique, but others may share an alias."""

    label: str
    aliases: tuple[str, ...]
    thing: T


def warn_unheeded(**flags: object) -> None:
    for name in filter(flags.get, flags):
        warn(f"--{name} means nothing to this kind of map, and is ignored.")


def pick(word: str | None, among: Sequence[Named[T]], noun: str) -> Named[T]:
    """The layer or level that `word` names, in that letter case or else in any. With no word, the only one."""
    if word is None:
        if len(among) == 1:
            return among[0]
        raise HousewrightError(
            f"There are {len(among)} {noun}s. Choose with --{noun} from: {_labels(among)}."
        )
    loose = word.strip().casefold()
    found = (
        [one for one in among if word == one.label]
        or [one for one in among if word in one.aliases]
        or [one for one in among if loose in (name.strip().casefold() for name in (one.label, *one.aliases))]
    )
    if len(found) == 1:
        return found[0]
    cause = f"Several {noun}s go by {shown(word)}" if found else f"There is no {noun} {shown(word)}"
    offer = "" if found else nearest(word, (one.label for one in among))
    raise HousewrightError(f"{cause}.{offer} Choose with --{noun} from: {_labels(found or among)}.")


def _labels(among: Sequence[Named[T]]) -> str:
    return listed((one.label for one in among), most=len(among))


def _words(value: object, keyword: str) -> tuple[str, ...]:
    if value is None:
        return ()
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]
    if any(isinstance(item, bool) or not isinstance(item, str | Integral) for item in items):
        raise HousewrightError(f"{keyword} takes names or whole numbers, not {shown(value)}.")
    return tuple(map(str, items))
