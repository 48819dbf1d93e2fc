"""Finds the extensions that are installed, by their entry points, and keeps a broken one from harming the rest.

To search the installed packages takes tens of milliseconds. So it is done only for a name that is not one of ours, or
for a list, and an extension's code is imported only when it is wanted.
"""

import re
import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from pathlib import PurePath
from traceback import extract_tb
from typing import TYPE_CHECKING, Generic, TypeVar

from housewright.errors import HousewrightError, shown, suggestion
from housewright.model.extensions import Format, Layout, Rule, Stage

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "housewright."  # and then layouts, stages, rules or formats
MOST_QUOTED_LETTERS = 200  # of an extension's error
_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")

Kind = TypeVar("Kind", Layout, Stage, Rule, Format)


class Extension(Generic[Kind]):
    """One entry point of another package."""

    def __init__(self, kind: type[Kind], point: "EntryPoint", package: str, flaw: str) -> None:
        self._kind: type[Kind] = kind
        self._point, self._flaw = point, flaw
        self.name, self.package = point.name, package

    def __str__(self) -> str:
        return f"{self._kind.__name__.lower()} {shown(self.name)} of {self.package}"

    @cached_property
    def _loaded(self) -> Kind | str:
        """What the entry point names, or else what is wrong with it."""
        if self._flaw:
            return self._flaw
        try:
            value = self._point.load()
        except (Exception, SystemExit) as error:
            return f"it can't be imported ({_described(error)})"
        if isinstance(value, self._kind):
            return value
        return f"{self._point.value} is a {type(value).__name__}, and not a {self._kind.__name__}"

    @property
    def flaw(self) -> str:
        """The sentence that says why it can't be used, or "" if it can."""
        return f"The {self} is broken: {self._loaded}." if isinstance(self._loaded, str) else ""

    @property
    def value(self) -> Kind:
        """What the entry point names. Refuses one that is broken."""
        if isinstance(self._loaded, str):
            raise HousewrightError(f"{self.flaw} Upgrade or uninstall that package.")
        return self._loaded

    @property
    def about(self) -> str:
        """Its own description, on one line."""
        return " ".join(str(self.value.about).split()) or f"from {self.package}"

    @contextmanager
    def running(self) -> Iterator[None]:
        """Turns any error in the block into a refusal that names the extension."""
        try:
            yield
        except HousewrightError as refusal:
            if str(self) in str(refusal):
                raise
            raise type(refusal)(f"The {self}: {refusal}") from None
        except (Exception, SystemExit) as error:
            raise HousewrightError(f"The {self} failed ({_described(error)}). Tell its author.") from error

    def nonsense(self, result: str) -> HousewrightError:
        """The refusal of a result that is of no use."""
        return HousewrightError(f"The {self} gave {result.rstrip('.')}. Tell its author.")


class Registry(Generic[Kind]):
    """The installed extensions of one kind. None may take one of `ours` for its name."""

    def __init__(self, kind: type[Kind], ours: Container[str] = ()) -> None:
        self._kind: type[Kind] = kind
        self._ours, self.noun = ours, kind.__name__.lower()
        self._found: dict[tuple[str, ...], list[Extension[Kind]]] = {}  # by where Python looks for packages

    def installed(self) -> list[Extension[Kind]]:
        """All of them in order of name, broken or not."""
        if (path := tuple(sys.path)) not in self._found:
            points = [each for each in _entry_points(path) if each[0].group == f"{GROUP}{self.noun}s"]
            self._found[path] = [
                Extension(self._kind, point, package, self._flaw(point.name, package, points))
                for point, package in points
            ]
        return self._found[path]

    def working(self) -> dict[str, Extension[Kind]]:
        """Those that can be used, by name. This imports them all."""
        return {each.name: each for each in self.installed() if not each.flaw}

    def get(self, name: str) -> Extension[Kind] | None:
        return next((each for each in self.installed() if each.name == name), None)

    def _flaw(self, name: str, package: str, points: list[tuple["EntryPoint", str]]) -> str:
        if not _NAME.fullmatch(name):
            return "a name must be of small letters, digits and hyphens"
        if name in self._ours:
            return f"Housewright has a {self.noun} of that name, which is the one used"
        rivals = [other for point, other in points if point.name == name and other != package]
        return f"{rivals[0]} has a {self.noun} of that name too" if rivals else ""


# These are asked for by name, under a brief's `extensions`. Their names are kept apart from ours, so none can clash.
ADDED_STAGES, ADDED_RULES = Registry(Stage), Registry(Rule)


def refuse_unusable(name: str) -> None:
    """Refuses a name for a brief's `extensions` that is of no stage and no rule, or of a broken one."""
    stage, rule = ADDED_STAGES.get(name), ADDED_RULES.get(name)
    if not (stage or rule):
        names = [each.name for each in ADDED_STAGES.installed()] + [e.name for e in ADDED_RULES.installed()]
        way_out = suggestion(name, set(names)) if names else "Install the package that adds it."
        raise HousewrightError(f"No installed package adds a stage or a rule {shown(name)}. {way_out}")
    if flaw := (stage and stage.flaw) or (rule and rule.flaw):
        raise HousewrightError(f"{flaw} Upgrade that package, or build without it.")


@cache
def _entry_points(path: tuple[str, ...]) -> list[tuple["EntryPoint", str]]:
    """The entry points in our groups, each with its package's name. Of a package's copies, the first one counts."""
    from importlib.metadata import distributions

    packages: dict[str, list[EntryPoint]] = {}
    for each in distributions(path=list(path)):
        with suppress(Exception):  # `entry_points()` would fail altogether on any package's damaged record
            if points := [point for point in each.entry_points if point.group.startswith(GROUP)]:
                packages.setdefault(re.sub(r"[-_.]+", "-", each.name).lower(), points)
    found = ((point, package) for package, points in packages.items() for point in points)
    return sorted(found, key=lambda pair: (pair[0].name, pair[1]))


def _described(error: BaseException) -> str:
    """An error on one line, with the place at which it was raised."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")[:MOST_QUOTED_LETTERS]
    frame = extract_tb(error.__traceback__)[-1]
    is_placed = not isinstance(error, ImportError | SyntaxError)  # whose own words say where
    return f"{text}, in {PurePath(frame.filename).name} line {frame.lineno}" if is_placed else text
