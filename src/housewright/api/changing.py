"""Changes a building by phrases, mends it, or draws some of it again, and says what was done."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from housewright import checks, editing
from housewright.api.making import own_furniture
from housewright.api.vetting import as_building, refuse_malformed
from housewright.checks import Fault
from housewright.differences import differences
from housewright.editing.mending import Outcome
from housewright.editing.operations.labels import with_pins
from housewright.editing.redoing import redone
from housewright.editing.repairs.form.report import form_changes
from housewright.errors import HousewrightError, listed, shown, warn
from housewright.model.building import Building
from housewright.model.edits import Edit, EditOf, Note, Redraw, Rename, Reorient
from housewright.model.geometry import Span
from housewright.model.known import numbered
from housewright.model.limits import MAX_EDITS
from housewright.model.things import things_in, with_distinct_ids, with_pieces_renamed
from housewright.readers.edits import phrase_of, read_clause, read_ids, read_level
from housewright.readers.redo import Redo
from housewright.readers.values import printable
from housewright.stages.redoing import is_furnished

MOST_REFUSALS = 8  # that one call reports
MOST_TOLD_APART = 6  # changes of one phrase. More are summed up together


class Changed(NamedTuple):
    building: Building
    lines: list[str]  # what was done, each with what else that changed indented under it
    left: tuple[Fault, ...] = ()  # what `mend` could not repair


class Refused(HousewrightError):
    """A change that can't be made, and any later ones that can't be either."""

    def __init__(
        self, phrase: str, reason: str, nearest: str | None = None, later: Sequence["Refused"] = ()
    ) -> None:
        super().__init__(phrase, reason, nearest, later)
        self.phrase, self.reason, self.nearest, self.later = phrase, reason, nearest, later

    def __str__(self) -> str:
        offer = f' The nearest change that can be made is "{self.nearest}".' if self.nearest else ""
        also = "".join(f" Also refused, {each}" for each in self.later)
        return f"{shown(self.phrase)}: {self.reason}{offer}{also}"


def edit_building(building: Building, phrases: Iterable[object]) -> Changed:
    """Makes the changes in order. After a refusal it tries the rest, so that `Refused` can name them all."""
    first = building = as_building(building)
    phrases = list(phrases)
    if not 0 < len(phrases) <= MAX_EDITS:
        raise HousewrightError(f'Give from 1 to {MAX_EDITS:,} changes, such as "rename room 3 to Snug".')
    refuse_malformed("The building can't be edited, as it", checks.malformed(building))
    building, own_ids = with_distinct_ids(building)
    lines, last_named, refusals = list[str](), None, list[Refused]()
    for phrase in phrases:
        if not isinstance(phrase, str):
            raise HousewrightError(f'{shown(phrase)} is not a change. Write one as text: "add a cellar".')
        try:
            building, said, last_named = _obeyed(phrase, building, first, last_named)
            lines += said
        except Refused as refusal:
            refusals.append(refusal)
            if len(refusals) == MOST_REFUSALS:
                break
    if refusals:
        earliest, *later = refusals
        raise Refused(earliest.phrase, earliest.reason, earliest.nearest, later)
    numbers = {room.id: number for number, _, room in numbered(first)}
    if any(numbers.get(room.id, number) != number for number, _, room in numbered(building)):
        lines.append("The rooms have new numbers on the map")
    return Changed(with_pieces_renamed(building, own_ids), lines)


def _obeyed(
    phrase: str, building: Building, first: Building, last_named: str | None, rest: str = ""
) -> tuple[Building, list[str], str | None]:
    """Returns the building after one phrase, the lines that say what was done, and the id that "it" now means."""
    try:
        edits, rest = read_clause(rest or phrase, building, first, last_named)
    except HousewrightError as refusal:
        raise Refused(phrase, str(refusal)) from None
    start, lines, overruled, subjects = building, list[str](), list[Fault](), list[str]()
    for edit in edits:
        try:
            outcome = editing.edited(building, edit)
        except HousewrightError as refusal:
            nearest = editing.nearest_to(edit, building)
            reason = _with_names(str(refusal), building)
            raise Refused(phrase, reason, phrase_of(nearest) if nearest else None) from None
        subject = _subject_of(edit, building, outcome.building)
        subjects += [subject] if subject else []
        lines += [outcome.said, *(f"  {line}" for line in _consequences(outcome, edit, [subject]))]
        building, last_named = outcome.building, subject or last_named
        overruled += outcome.overruled
    is_of_one_kind = len({type(edit) for edit in edits}) == 1
    if len(edits) > MOST_TOLD_APART and is_of_one_kind and start.size == building.size:
        whole = Outcome(
            building,
            start,
            f"{lines[0]}, and likewise {listed(subjects[1:], MOST_TOLD_APART)}",
            overruled,
            [],
        )
        lines = [whole.said, *(f"  {line}" for line in _consequences(whole, None, subjects))]
    lines, more = [_with_names(line, building) for line in lines], list[str]()
    if rest:  # the phrase's next clause is read in the building as it now is
        building, more, last_named = _obeyed(phrase, building, first, last_named, rest)
    return building, lines + more, last_named


def _with_names(line: str, building: Building) -> str:
    """A line with a room's label after its id, where the id no longer says what the room is, as after a swap."""
    rooms = {room.id: room for room in building.rooms}

    def named(word: re.Match[str]) -> str:
        if (room := rooms.pop(word[0], None)) is None:
            return word[0]
        label = room.name or room.kind
        is_plain = label.casefold() in line.casefold().replace("-", " ") or not room.pinned
        return room.id if is_plain else f"{room.id} ({label})"

    return re.sub(r"""(?<![\w'"-])\w[\w'-]*-\d+\b""", named, line)


def mend_building(building: Building) -> Changed:
    """Makes the least repairs. A sound building is returned as it is, with no lines."""
    if not (faults := checks.check(building := as_building(building))):
        return Changed(building, [])
    building, own_ids = with_distinct_ids(building)
    outcome = editing.mend(building)
    standing = {(fault.level, fault.message) for fault in (*outcome.left, *outcome.overruled)}
    lines = [f"Mended: {fault}" for fault in faults if (fault.level, fault.message) not in standing]
    floors = {storey.level: storey.elevation for storey in outcome.before.storeys}
    restacked = (
        f"The floor of storey {storey.level} is now at {storey.elevation:g} m"
        for storey in outcome.building.picked()
        if floors.get(storey.level, storey.elevation) != storey.elevation
    )
    changes = *form_changes(building, outcome.before), *restacked, *_consequences(outcome)
    lines += [f"  {line}" for line in changes]
    return Changed(with_pieces_renamed(outcome.building, own_ids), lines, tuple(outcome.left))


def redo_building(standing: Building, request: Redo) -> Changed:
    """Pins what is to be kept, and draws some stages again."""
    standing, stages = as_building(standing), request.stages
    if request.within or request.keep or "rooms" in stages or "roofs" in stages:
        refuse_malformed("The building can't be redone, as it", checks.malformed(standing))
    standing, own_ids = with_distinct_ids(standing)
    kept = [name for typed in request.keep for name in read_ids(str(typed), standing)]
    within = [part for typed in request.within for part in _parts_named(typed, standing)]
    settings = request.heist | ({"furniture": printable(request.furniture.name)} if request.furniture else {})
    building = replace(
        with_pins(standing, kept) if kept else standing, brief=replace(standing.brief, **settings)
    )
    building = redone(building, stages, request.seed, within, own_furniture(request.furniture))
    for stage, fitting in (("doors", "leaf"), ("windows", "glass")):
        if stage in stages and _spans(building, fitting) == _spans(standing, fitting):
            note = f"The {stage} are where they were, as this plan leaves them few or no other places."
            if is_furnished(building) and "furniture" not in stages:
                note += " They keep clear of furniture that was placed by hand, unless you redo that too."
            warn(note)
    lines = [f"New {', '.join(stages)}, seed {request.seed}", *[f"Pinned: {', '.join(kept)}"] * bool(kept)]
    return Changed(with_pieces_renamed(building, own_ids), lines + differences(standing, building, stages))


def _parts_named(typed: object, building: Building) -> list[int | str]:
    """The level, or the ids of the rooms, that a value of `within` names."""
    if (level := read_level(str(typed), building)) is not None:
        return [building.storey(level).level]
    return [building.room(name).id for name in read_ids(str(typed), building)]


def _spans(building: Building, fitting: str) -> set[tuple[int, Span]]:
    return {
        (s.level, way.span) for s in building.storeys for way in s.openings if way.traits.fitting == fitting
    }


def _consequences(
    outcome: Outcome, edit: Edit | None = None, subjects: Collection[str | None] = ()
) -> Iterator[str]:
    """Yields the lines for what changed besides the things that the user named."""
    if not isinstance(edit, Reorient):
        yield from differences(
            outcome.before, outcome.building, edit.stages if isinstance(edit, Redraw) else (), subjects
        )
    for fault in outcome.overruled:
        yield f"Allowed, though the brief did not wish it: {fault.message} [{fault.rule}]"


def _subject_of(edit: Edit, before: Building, after: Building) -> str | None:
    """The id of what a change was made to, or of what it has added, which the next phrase may call "it"."""
    if isinstance(edit, EditOf | Rename | Note):
        return edit.id
    old = things_in(before)
    return next((name for name, at in things_in(after).items() if name not in old and at.thing.pinned), None)
