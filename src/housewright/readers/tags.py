"""Reads a map feature's tags, as OpenStreetMap and Overture give them. `data/district.toml` has the words."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress

import msgspec

from housewright.errors import shown
from housewright.model.district import BuildingUse, zoning
from housewright.model.limits import MAX_CELLARS
from housewright.readers import units

MOST_LEVELS = 200  # no building has more, so a greater number is a year or a slip
MOST_HEIGHT_M = 1000.0
HEADROOM_M = 2.0  # a building that starts lower than this stands on a plinth, and nobody passes under it

_NESTS = ("tags", "other:tags", "all:tags")
_BLANKS = ("", "null", "nan", "none", "<na>", "n/a")  # what tables hold in an empty cell
_NO = ("no", "false", "0")
_QUOTED = r'"((?:[^"\\]|\\.)*)"'
_HSTORE = re.compile(rf"(?:^|,)\s*{_QUOTED}\s*=>\s*{_QUOTED}")
_ASIDE = re.compile(r"\([^()]*\)|(?<![\d.])\d+(?:\.\d+)? ?(?:(?:m|met(?:re|er)s?|ft|feet)\b|')")
_NUMBER = re.compile(r"(?<![\d.])\d+(?:\.\d+)?")


class Tags:
    """A feature's properties as text, however its exporter nested and spelled them.

    A key is in lower case, with a colon for an underscore or a dot, as in `building:min:level`.
    """

    def __init__(self, properties: Mapping[str, object]) -> None:
        self.texts: dict[str, str] = {}
        for key, value in _flattened(properties):
            text = str(value).strip() if isinstance(value, str | int | float) else ""
            if text.lower() not in _BLANKS:
                self.texts.setdefault(key, text)

    def text(self, meaning: str) -> str:
        """The value of the first of the keys that `data/district.toml` lists for a meaning, or else ""."""
        return next((self.texts[key] for key in map(_key, zoning().keys[meaning]) if key in self.texts), "")

    def word(self, meaning: str) -> str:
        """The first value that the tags give for a meaning, spelled as OpenStreetMap spells it."""
        return _word(self.text(meaning).partition(";")[0])

    def number(self, meaning: str) -> float | None:
        with suppress(units.Misread):
            return units.in_units("°")(_in_plain_digits(self.text(meaning)))
        return None

    def metres(self, meaning: str) -> float | None:
        """The greatest length that the tags give for a meaning, or None if none is one that a building could have."""
        with suppress(units.Misread):
            most = max(
                units.length(_in_plain_digits(each).lstrip("~≈<> ")) for each in self.text(meaning).split(";")
            )
            return most if 0 < most <= MOST_HEIGHT_M else None
        return None

    def first_of(self, patterns: tuple[str, ...]) -> str | None:
        """The first tag that matches a `key` or a `key=value`, as `key=value`. A key alone never matches `no`."""
        for key, _, wanted in (pattern.partition("=") for pattern in patterns):
            value = _word(self.texts.get(_key(key), ""))
            if value == wanted if wanted else value and value not in _NO:
                return f"{key}={shown(value)[1:-1]}"
        return None

    @property
    def is_part(self) -> bool:
        """Whether the feature is only a piece of a building, whose outline is another feature."""
        return not self.first_of(("building",)) and bool(self.first_of(zoning().parts))

    @property
    def is_canopy(self) -> bool:
        return self.use.canopy

    @property
    def use(self) -> BuildingUse:
        general, *others = zoning().uses
        if self.word("wall") in _NO:
            return next(use for use in others if use.canopy)
        keys = [key for key in map(_key, zoning().keys["use"]) if key in self.texts]
        named = [_word(value) for key in keys for value in (*self.texts[key].split(";"), key)]
        return next((use for value in named for use in others if value in use.values), general)

    @property
    def levels(self) -> int | None:
        """The storeys above ground, with a half rounded up. None where the tag is absent or gives no storey."""
        text = self.text("levels")[:100].lower()
        text = re.sub(r"(?<=\d)(?:,5\b| ?½| 1/2\b)", ".5", text)
        counts = map(_summed, re.split(r"[;,/]|(?<=\w) ?[-–]", _ASIDE.sub("", text)))
        most = max((count for count in counts if count <= MOST_LEVELS), default=0)
        return math.floor(most + 0.5) or None

    @property
    def cellars(self) -> int | None:
        """The storeys below ground, up to the most that a building has here. None where the tag gives no count."""
        count = self.number("cellars")
        return None if count is None or not 0 <= count <= MOST_LEVELS else min(math.ceil(count), MAX_CELLARS)

    def why_not_built(self) -> str | None:
        """A sentence on why the feature is no building on the ground, or None if it is one, or a part of one."""
        words = zoning()
        if other := self.first_of(words.never_buildings):
            return f"It is tagged {other}, so it is no building."
        is_building = self.first_of(("building",)) or self.is_part
        if not is_building and (
            other := self.first_of(("building=no", "building=false", *words.not_buildings))
        ):
            return f"It is tagged {other}, and not building=yes, so it is no building."
        if below := self._underground():
            return f"It is tagged {below}, so it lies underground."
        if above := self._raised():
            return f"It is tagged {above}, so it does not stand on the ground."
        return None

    def _underground(self) -> str | None:
        if (layer := self.number("layer") or 0) < 0:
            return f"layer={layer:g}"
        if self.number("levels") == 0 and (self.number("cellars") or 0) > 0:
            return "with levels below ground only"
        return self.first_of(zoning().underground)

    def _raised(self) -> str | None:
        """The words for a tag that puts the feature above the ground, or None.

        A canopy's `min_height` is only its posts'.
        """
        if not self.is_canopy:
            if (level := self.number("min_level") or 0) >= 1:
                return f"to start at level {level:g}"
            if (height := self.metres("min_height") or 0) >= HEADROOM_M:
                return f"to start {height:g} m up"
        return self.first_of(zoning().raised)


def _summed(text: str) -> float:
    """The storeys above ground in one count, such as `3 floors`, `two`, `G+3` or `2B+G+5`."""
    words, total = zoning().level_words, 0.0
    for term in text.split("+"):
        letters = re.findall(r"[^\W\d]+", term)
        worth = next((words[each] for each in letters if each in words), None)
        if worth != 0 and not term.strip().startswith(("-", "\N{MINUS SIGN}")):
            number = _NUMBER.search(term)
            total += float(number[0]) if number else worth or 0
    return total


def _in_plain_digits(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")


def _key(name: str) -> str:
    return re.sub(r"[_. ]", ":", name.strip().lower())


def _word(value: str) -> str:
    return "_".join(value.lower().replace("-", " ").split())


def _flattened(properties: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """Yields each key with its value: first the properties, and then those that are nested in them."""
    pairs = [(_key(name), value) for name, value in properties.items()]
    yield from pairs
    for key, value in pairs:
        if key in _NESTS or key == "names":
            prefix = "" if key in _NESTS else f"{key}:"
            yield from ((prefix + _key(name), inner) for name, inner in _nested(value).items())


def _nested(value: object) -> dict[str, object]:
    """The table in a value: an object, a list of pairs, either as JSON text, or GDAL's `"key"=>"value"` text."""
    if isinstance(value, str):
        if pairs := _HSTORE.findall(value):
            return {key: re.sub(r"\\(.)", r"\1", text) for key, text in pairs}
        with suppress(msgspec.DecodeError, RecursionError):
            value = msgspec.json.decode(value)
    if isinstance(value, list):
        entries = (list(each.values()) if isinstance(each, dict) else each for each in value)
        return {str(each[0]): each[1] for each in entries if isinstance(each, list) and len(each) == 2}
    return value if isinstance(value, dict) else {}
