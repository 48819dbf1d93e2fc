"""The base of the views whose building may have been edited: it makes edits, undoes them, and opens their drafts.

The key `edits` in the address stands for a history. The other settings are then those of the building before any edit,
and a change to one of them gives an unedited building, with the history kept under the key `aside`.
"""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from housewright.draw.wording import building_name
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import Edit, Redraw
from housewright.model.heist import Difficulty
from housewright.readers.brief import drawn_seed
from housewright.release import RELEASE
from housewright.studio.building_page import BuildingPage
from housewright.studio.changes import Change
from housewright.studio.editor import jobs
from housewright.studio.editor.drafts import History
from housewright.studio.editor.jobs import Edited, Typed
from housewright.studio.editor.report import in_plan_words
from housewright.studio.file_cache import File
from housewright.studio.jobs import BuildResult, make
from housewright.studio.order import REDONE, BuildRequest, Values
from housewright.studio.uploads import ROLES

Asked = Sequence[Edit] | Typed
_NOT_OF_THE_BUILDING = ("theme", "edits")


class EditablePage(BuildingPage):
    _has_warned_of_disk = False

    @property
    def history(self) -> History | None:
        return self.backend.drafts.history(self.values.get("edits", ""))

    @property
    def origin(self) -> Values:
        """The settings of the building before any edit."""
        return _of_building(self.values)

    @property
    def asked(self) -> Values:
        heist = self.made.building.heist if self.made and self.made.edits else None
        return super().asked | ({"heist": heist.level} if heist and heist.level else {})

    def tell_done(self, lines: list[str], edited: Edited | None = None) -> None:
        """Is called with what an edit or an undo has done, before its building is shown."""

    def tell_refused(self, refusal: HousewrightError) -> None:
        self.warn(str(refusal))

    def edit(self, asking: Callable[[Building], Asked]) -> None:
        """Queues an edit. `asking` is given the building as the edits before it have left it."""
        self.queue(partial(self._edit, asking, self.origin))

    def step_back(self, steps: int) -> None:
        """Queues an undo, or for -1 a redo."""
        self.queue(partial(self._step_back, steps))

    def change(self, values: Values, drag: str | None = None) -> None:
        """Asks for other settings. On an edited building, new furniture or a new heist is one more edit."""
        key, text = next(iter(values.items()))
        level = next((each for each in get_args(Difficulty) if key == "heist" and text == each), None)
        if self.made and (self.made.edits or self._errands) and (level or (key in REDONE and text)):
            self.edit(lambda _: [Redraw((REDONE.get(key, key),), seed=drawn_seed(), heist=level)])
        else:
            super().change(values, drag)

    def amended(self, values: Values, change: Change) -> Values:
        if change.key == "edits" and change.values["edits"]:
            return values | change.values
        amended = super().amended(values, change)
        if _of_building(amended) != _of_building(values):
            amended.pop("edits", None)
        return amended

    async def make(self, values: Values) -> BuildResult:
        if "edits" not in values:
            return await super().make(values)
        if (history := self.backend.drafts.history(values["edits"])) is None:
            raise HousewrightError(
                "The edits in this address are not held on this computer. Take them back to see the building "
                "without them, or open a saved building that has them."
            )
        made = await self.backend.run(make, self._order_for(history, values))
        return made._replace(edits=history.address)

    def settled(self, values: Values, made: BuildResult) -> Values:
        """The settings for the address. Where they leave an edited building, that is put aside."""
        old, new = self.history, self.backend.drafts.history(made.edits)
        aside = self.backend.drafts.history(self.progress.get("aside", ""))
        if old and (new is None or new.latest.work != old.latest.work):
            self.progress["aside"] = old.address
        elif aside and new and aside.latest.work == new.latest.work:
            del self.progress["aside"]
        if new is None:
            return super().settled(values, made)
        self.backend.drafts.note(new)
        return new.latest.settings | _theme_of(values) | {"edits": made.edits}

    async def edited(self, made: BuildResult, asked: Asked) -> tuple[BuildResult, Edited]:
        """Makes an edit in a worker, and stores it as one more step in the building's history."""
        drafts = self.backend.drafts
        done = await self.backend.run(jobs.edited, made.building, asked)
        if done.snapshot is None:
            return made, done
        if (history := drafts.history(made.edits)) is None:
            snapshot = await self.backend.run(jobs.snapshot_of, made.building)
            history = drafts.begin(_title(made.building), self.origin, snapshot, not made.edits)
        said = in_plan_words(done.lines[0], None, [made.building, done.building])
        history = drafts.extend(history, done.phrases, said, _title(done.building), done.snapshot)
        if drafts.failure and not self._has_warned_of_disk:
            self._has_warned_of_disk = True
            self.warn(f"Your edits are held only until the studio ends, as {drafts.failure}")
        return BuildResult(
            self._order_for(history, self.values), done.building, done.notes, history.address
        ), done

    async def _edit(self, asking: Callable[[Building], Asked], aimed_at: Values) -> None:
        try:
            if self.made is None or self.origin != aimed_at:
                raise HousewrightError("That change was not made, as it was meant for another building.")
            if not (asked := asking(self.made.building)):
                return
            made, done = await self.edited(self.made, asked)
        except HousewrightError as refusal:
            self.tell_refused(refusal)
            self.show_controls()
            return
        except Exception:  # a fault of ours, which must not leave a drag in the air or the next edits waiting
            logging.getLogger(__name__).exception("An edit failed.")
            self.tell_refused(
                HousewrightError("That change failed, by a fault in Housewright. Nothing is lost.")
            )
            return
        self.tell_done(done.lines, done)
        if made is not self.made:
            await self.adopt(made)

    async def _step_back(self, by: int) -> None:
        word = "undo" if by > 0 else "redo"
        if (history := self.history) is None or not 0 <= history.undone + by <= len(history.latest.steps):
            self.tell_done([f"There is nothing to {word}."])
            return
        step = history.latest.steps[-max(history.undone, history.undone + by)]
        try:
            made = await self.make(
                self.values | {"edits": history._replace(undone=history.undone + by).address}
            )
        except HousewrightError as refusal:
            self.tell_refused(refusal)
            return
        self.tell_done([f"{word.capitalize()}ne: {step.said}"])
        await self.adopt(made)

    def _order_for(self, history: History, values: Values) -> BuildRequest:
        """The request for an edited building, which needs none of the files that it was first made from.

        Where the edits might not give it again, as in another release, its command starts from its saved file.
        """
        uploads, snapshot = self.backend.uploads, self.backend.drafts.snapshot(history)
        settings = history.latest.settings
        held = {key: text for key, text in settings.items() if key not in ROLES or uploads.get(text)}
        order = BuildRequest.of(held | _theme_of(values), uploads)._replace(snapshot=snapshot)
        if held == settings and history.latest.release == RELEASE:
            return order._replace(phrases=tuple(phrase for step in history.done for phrase in step.phrases))
        saved = order.saved or File(f"{order.stem}.json", b"")
        return order._replace(saved=saved._replace(content=jobs.saved_in(snapshot)), seeds={})


def _of_building(values: Values) -> Values:
    return {key: text for key, text in values.items() if key not in _NOT_OF_THE_BUILDING}


def _theme_of(values: Values) -> Values:
    return {"theme": values["theme"]} if "theme" in values else {}


def _title(building: Building) -> str:
    return f"{building_name(building)}, seed {building.brief.seed}"
