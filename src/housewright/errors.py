"""How Housewright refuses, how it warns, and the turns of phrase that its messages share."""

import reprlib
import sys
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import takewhile
from traceback import walk_stack
from typing import TypeVar

MOST_OFFERED = 60  # names, in one message
SLIP_LIKENESS = 0.85  # a new name that is so like a known one may be a slip of the keyboard

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 70
_SHORT.maxlevel = 2

Word = TypeVar("Word", bound=str)


class HousewrightError(Exception):
    """A refusal. The message names the cause and a way out."""


class DoesNotFit(HousewrightError):
    """A refusal that came of one attempt's luck, so that another attempt may succeed."""


class HousewrightWarning(UserWarning):
    """The work was done, with a shortcoming that the user should know of."""


def warn(message: str) -> None:
    """Issues a `HousewrightWarning`, attributed to the line of the user's program that called Housewright."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe()))
    own = takewhile(lambda module: module.partition(".")[0] == __package__, modules)
    warnings.warn(message, HousewrightWarning, stacklevel=len(list(own)) + 1)


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Puts a file's name, or a place in one, before the message of any refusal that the block raises."""
    try:
        yield
    except HousewrightError as refusal:
        raise (HousewrightError(f"{place}: {refusal}") if place else refusal) from None


def shown(value: object) -> str:
    """A user's value as text that is short enough for a message."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return _SHORT.repr(value)


def listed(names: Iterable[str], most: int = MOST_OFFERED) -> str:
    """A user's names as text for a message, each once and in quotes."""
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(map(shown, distinct[:most])) + more


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """Holds back a block's warnings. The list that it yields has the text of each, once, after the block."""
    notes: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=HousewrightWarning) as caught:
        yield notes
    notes += dict.fromkeys(str(warning.message) for warning in caught)


def nearest(typed: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """ " Did you mean ...?" with the choice that is most like an unknown name, or "" if none is like it."""
    names = {name.casefold(): name for name in sorted(choices)}
    typed = typed.strip().casefold()
    found = get_close_matches(typed, names, cutoff=likeness)
    found.sort(key=lambda name: sorted(name) != sorted(typed))  # swapped letters are the likeliest slip
    return f" Did you mean {names[found[0]]!r}?" if found else ""


def suggestion(typed: str, choices: Iterable[str]) -> str:
    """The sentence that follows an unknown name: the nearest choice, or else a list of them."""
    names = sorted(choices)
    more = f" and {len(names) - MOST_OFFERED:,} more" if len(names) > MOST_OFFERED else ""
    return nearest(typed, names).lstrip() or f"Choose from: {', '.join(names[:MOST_OFFERED])}{more}."


def unknown_names(where: str, names: Iterable[str], known: Collection[str], what: str = "") -> Iterator[str]:
    """Yields a sentence for each name that is not among the `known` ones, which are each a `what`."""
    for name in names:
        if name not in known:
            verdict = f"no {what}" if what else "not known"
            yield f"{where} names {shown(name)}, which is {verdict}. {suggestion(name, known)}"


def one_of(typed: object, choices: Iterable[Word], flag: str) -> Word:
    """The choice that was typed for a flag, in any letter case. Refuses anything else."""
    by_name = {str(choice): choice for choice in choices}
    if (name := str(typed).strip().casefold()) not in by_name:
        raise HousewrightError(f"{flag} can't be {shown(typed)}. {suggestion(name, by_name)}")
    return by_name[name]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def command_line(words: Iterable[str]) -> str:
    """A command for the user to copy, quoted as the shells of this system read it."""
    import shlex
    import subprocess

    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
