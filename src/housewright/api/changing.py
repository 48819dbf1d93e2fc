"""Changes a building by phrases, or mends it, and says what was done."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from housewright import checks, editing
from housewright.api.vetting import as_building
from housewright.checks import Fault
from housewright.differences import differences
from housewright.editing.mending import Outcome
from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.edits import Edit, EditOf, Note, Rename
from housewright.model.limits import MAX_EDITS
from housewright.model.things import things_in
from housewright.readers.edits import phrase_of, read_edits


class Changed(NamedTuple):
    building: Building
    lines: list[str]  # what was done, each with what else that changed indented under it
    left: tuple[Fault, ...] = ()  # what `mend` could not repair


class Refused(HousewrightError):
    """A change that can't be made."""

    def __init__(self, phrase: str, reason: str, nearest: str | None = None) -> None:
        super().__init__(phrase, reason, nearest)
        self.phrase, self.reason, self.nearest = phrase, reason, nearest

    def __str__(self) -> str:
        offer = f' The nearest change that can be made is "{self.nearest}".' if self.nearest else ""
        return f"{shown(self.phrase)}: {self.reason}{offer}"


def edit_building(building: Building, phrases: Iterable[object]) -> Changed:
    """Makes the changes in order, or raises `Refused` at the first that can't be made."""
    first = building = as_building(building)
    phrases = list(phrases)
    if not 0 < len(phrases) <= MAX_EDITS:
        raise HousewrightError(f'Give from 1 to {MAX_EDITS:,} changes, such as "rename room 3 to Snug".')
    if faults := checks.malformed(building):
        raise HousewrightError(
            f"The building can't be edited, as it is malformed: {faults[0]}. Run `housewright mend` on it first."
        )
    lines, last_named = list[str](), None
    for phrase in phrases:
        if not isinstance(phrase, str):
            raise HousewrightError(f'{shown(phrase)} is not a change. Write one as text: "add a cellar".')
        try:
            edits = read_edits(phrase, building, first, last_named)
        except HousewrightError as refusal:
            raise Refused(phrase, str(refusal)) from None
        for edit in edits:
            try:
                outcome = editing.edited(building, edit)
            except HousewrightError as refusal:
                nearest = editing.nearest_to(edit, building)
                raise Refused(phrase, str(refusal), phrase_of(nearest) if nearest else None) from None
            lines += [outcome.said, *(f"  {line}" for line in _consequences(building, outcome))]
            last_named = _subject_of(edit, building, outcome.building) or last_named
            building = outcome.building
    return Changed(building, lines)


def mend_building(building: Building) -> Changed:
    """Makes the least repairs. A sound building is returned as it is, with no lines."""
    if not checks.check(building := as_building(building)):
        return Changed(building, [])
    outcome = editing.mend(building)
    return Changed(outcome.building, list(_consequences(building, outcome)), tuple(outcome.left))


def _consequences(before: Building, outcome: Outcome) -> Iterator[str]:
    yield from differences(before, outcome.building)
    for fault in outcome.overruled:
        yield f"Waived the rule {fault.rule}: {fault.message}"


def _subject_of(edit: Edit, before: Building, after: Building) -> str | None:
    """The id of what a change was made to, or of what it has added, which the next phrase may call "it"."""
    if isinstance(edit, EditOf | Rename | Note):
        return edit.id
    old = things_in(before)
    return next((name for name, at in things_in(after).items() if name not in old and at.thing.pinned), None)
