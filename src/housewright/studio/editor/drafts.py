"""Keeps edited buildings on the disk, so that an address needs only a fingerprint however many edits it stands for.

Each edit stores the whole building that it made, as a draft. So nothing is ever replayed: a reload, an undo and a later
release all just open a draft. The phrases are kept too, but only to show the command.
"""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.model.limits import MAX_EDITS
from housewright.release import RELEASE
from housewright.studio.file_cache import File, FileStore
from housewright.studio.limits import DRAFTS_BYTES, MAX_LISTED_WORKS, STORED_DRAFTS_BYTES

_ADDRESS = re.compile(r"(?P<token>[0-9a-f]{20})(-(?P<undone>\d{1,4}))?")


class Step(Struct, frozen=True):
    """One thing that the user did, which one Undo takes back."""

    before: str  # the token of the draft that it was made on
    phrases: tuple[str, ...]
    said: str


class Draft(Struct, frozen=True):
    """A building, with all the steps that led to it."""

    work: str  # shared by all the drafts that stem from one first edit
    title: str
    settings: dict[str, str]  # of the building before any edit
    snapshot: bytes  # its saved file, compressed
    steps: tuple[Step, ...] = ()
    release: str = ""  # the one whose `edit` makes it from the settings and the steps, if there is one


class History(NamedTuple):
    """The latest draft of a work, and how many of its steps have been undone."""

    token: str
    latest: Draft
    undone: int = 0

    @property
    def address(self) -> str:
        return f"{self.token}-{self.undone}" if self.undone else self.token

    @property
    def done(self) -> tuple[Step, ...]:
        return self.latest.steps[: len(self.latest.steps) - self.undone]

    @property
    def shown(self) -> str:
        """The token of the draft that the steps which are not undone have made."""
        return self.latest.steps[-self.undone].before if self.undone else self.token


class Drafts:
    """The drafts of all tabs, and a list of the latest works, which is the way back to those of a closed tab.

    The list has an entry for the latest draft of each history. So a work that two tabs took different ways is there
    twice, and an old bookmark of it takes nothing's place.
    """

    def __init__(self, folder: Path) -> None:
        self._store = FileStore(folder / "drafts", STORED_DRAFTS_BYTES, DRAFTS_BYTES)
        self._list = folder / "works"

    @property
    def failure(self) -> str:
        """Why the last draft is held only in memory, if it is."""
        return self._store.failure

    def history(self, address: str) -> History | None:
        """The history that the text in an address stands for, or None if it is not held."""
        if not (parts := _ADDRESS.fullmatch(address)) or not (latest := self._draft(parts["token"])):
            return None
        return History(parts["token"], latest, min(int(parts["undone"] or 0), len(latest.steps)))

    def snapshot(self, history: History) -> bytes:
        if draft := self._draft(history.shown):
            return draft.snapshot
        raise HousewrightError("The building as it was at that step is no longer held.")

    def begin(self, title: str, settings: dict[str, str], snapshot: bytes, replays: bool = True) -> History:
        """Starts a work on a building, which `replays` if it is just what the settings give."""
        draft = Draft(secrets.token_hex(6), title, settings, snapshot, release=RELEASE * replays)
        return History(self._put(draft), draft)

    def extend(self, history: History, phrases: list[str], said: str, title: str, snapshot: bytes) -> History:
        """Adds a step in place of any that were undone. Past `MAX_EDITS` steps, the oldest can't be undone."""
        steps = (*history.done, Step(history.shown, tuple(phrases), said))
        replays = history.latest.release == RELEASE and sum(len(step.phrases) for step in steps) <= MAX_EDITS
        draft = replace(
            history.latest,
            title=title,
            snapshot=snapshot,
            steps=steps[-MAX_EDITS:],
            release=RELEASE * replays,
        )
        extended = History(self._put(draft), draft)
        self.note(extended, history)
        return extended

    def note(self, history: History, replaced: History | None = None) -> None:
        """Puts a history at the head of the list, and takes off the one that it has grown from."""
        with suppress(OSError):  # `failure` has told of that
            self._list.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._list / history.token).write_text(history.address, "utf-8")
            if replaced:
                (self._list / replaced.token).unlink(missing_ok=True)

    def works(self) -> list[tuple[float, History]]:
        """The listed works, the latest first, each with the time of its last change."""
        found = []
        with suppress(OSError), os.scandir(self._list) as entries:
            times = {Path(each): each.stat().st_mtime for each in entries if _ADDRESS.fullmatch(each.name)}
            for place, path in enumerate(sorted(times, key=times.__getitem__, reverse=True)):
                if place >= MAX_LISTED_WORKS:
                    path.unlink(missing_ok=True)
                elif history := self.history(path.read_text("utf-8", "replace")):
                    self._draft(history.shown)
                    found.append((times[path], history))
        return found

    def _put(self, draft: Draft) -> str:
        if len(draft.steps) % MAX_LISTED_WORKS == 0:
            self.works()  # which uses their drafts, so that the store drops old steps and never a listed building
        return self._store.put(File("draft", msgspec.msgpack.encode(draft)))

    def _draft(self, token: str) -> Draft | None:
        with suppress(msgspec.DecodeError):
            if file := self._store.get(token):
                return msgspec.msgpack.decode(file.content, type=Draft)
        return None
