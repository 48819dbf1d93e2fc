"""Makes an edit in one of the studio's workers, and turns a building into the bytes of a draft and back."""

import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from housewright.api.changing import Refused, edit_building
from housewright.errors import HousewrightError, collected_notes
from housewright.model.building import Building
from housewright.model.edits import (
    Edit,
    EditOf,
    Note,
    Pin,
    Redraw,
    Remove,
    Rename,
    SetCladding,
    SetRoof,
    Split,
)
from housewright.model.things import things_in
from housewright.play.board import counted_storeys
from housewright.readers.decoding import convert
from housewright.readers.edits import phrase_of, read_clause
from housewright.studio.limits import MAX_PHRASE_LETTERS, MAX_UPLOAD_BYTES, refuse_large
from housewright.writers.json import write
from housewright.writers.options import Options


class Typed(NamedTuple):
    """A phrase in the user's own words."""

    text: str
    it: str | None = None  # the id of what is selected


class Edited(NamedTuple):
    building: Building
    phrases: list[str]  # by ids alone, so that they mean the same in one command with all the others
    lines: list[str]  # what was done, and what else changed
    notes: list[str]
    snapshot: bytes | None  # None if nothing has changed
    subject: str | None  # the id of what was added or changed, if it is to be selected
    is_of_exterior: bool  # it was to the roofs or the cladding


def edited(building: Building, asked: Sequence[Edit] | Typed) -> Edited:
    after, phrases, lines = building, list[str](), list[str]()
    with collected_notes() as notes:
        while True:  # each part of a typed phrase is read once the one before it is made
            before = after
            edits, rest = _read(asked, before, building) if isinstance(asked, Typed) else (asked, "")
            some = [_within_limit(phrase_of(edit)) for edit in edits]
            after, said, _ = edit_building(before, some)
            phrases, lines, subject = phrases + some, lines + said, _subject_of(edits[-1], before, after)
            if not rest:
                break
            asked = Typed(rest, subject)
    if (after.size, counted_storeys(after)) != (building.size, counted_storeys(building)):
        refuse_large("building", after.size, counted_storeys(after), "edit")
    snapshot = None if after == building else snapshot_of(after)
    last = edits[-1]
    is_of_exterior = isinstance(last, SetRoof | SetCladding) or (
        isinstance(last, Redraw) and "roofs" in last.stages
    )
    if isinstance(last, Pin):
        subject = None  # so that the list of rooms stays still while one pins several
    return Edited(after, phrases, lines, notes, snapshot, subject, is_of_exterior)


def snapshot_of(building: Building) -> bytes:
    if len(saved := write(building, Options())) > MAX_UPLOAD_BYTES:
        raise HousewrightError(
            f"The building's file would pass {MAX_UPLOAD_BYTES // 10**6} MB, which is all that the studio takes."
        )
    return zlib.compress(saved, 1)


def saved_in(snapshot: bytes) -> bytes:
    return zlib.decompress(snapshot)


def building_in(snapshot: bytes) -> Building:
    try:
        return convert(json.loads(saved_in(snapshot)), Building, "The edited building")
    except (zlib.error, ValueError):
        raise HousewrightError("The edited building that was kept is damaged.") from None


def _read(typed: Typed, building: Building, first: Building) -> tuple[list[Edit], str]:
    it = typed.it if typed.it in things_in(building) else None
    try:
        return read_clause(_within_limit(typed.text), building, first, it)
    except HousewrightError as refusal:
        raise Refused(typed.text, str(refusal)) from None


def _within_limit(phrase: str) -> str:
    if len(phrase) > MAX_PHRASE_LETTERS:
        raise HousewrightError(
            f"The studio takes a change of up to {MAX_PHRASE_LETTERS:,} letters. Shorten it."
        )
    return phrase


def _subject_of(edit: Edit, before: Building, after: Building) -> str | None:
    old, new = things_in(before), things_in(after)
    if isinstance(edit, Remove | SetRoof):
        return None  # the next piece of loot or stair may have taken its id, and a plan has no roof to select
    if isinstance(edit, EditOf | Rename | Note) and not isinstance(edit, Split):
        return edit.id if edit.id in new else None
    return next((name for name, at in new.items() if name not in old and at.thing.pinned), None)
