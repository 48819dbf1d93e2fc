"""Reads a phrase that asks for a change to a building, and writes a change as such a phrase."""

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import Edit


def read_edits(phrase: str, building: Building, first: Building, last_named: str | None = None) -> list[Edit]:
    """The changes that a phrase asks for. Rooms have the numbers of `first`, and "it" is the id `last_named`."""
    raise HousewrightError("Phrases can't be read.")


def phrase_of(edit: Edit) -> str:
    """A phrase that `read_edits` reads as just this change."""
    return repr(edit)


def read_ids(name: str, building: Building) -> list[str]:
    """The ids of the things that a name means."""
    return [name]


def phrases_help() -> str:
    """The phrases, by example, for the command's help."""
    return ""
