"""The base of every studio view that makes something from its settings, and makes it again when they change.

All that a view could lose is text in its address: the settings of what is shown, and the work in progress on it,
such as a game. So a reload, a link and Back all restore it in the same way.
"""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import reduce
from typing import ClassVar, Generic, TypeVar
from urllib.parse import urlencode

from nicegui import events, ui
from starlette.requests import Request

from housewright.errors import HousewrightError
from housewright.readers.brief import drawn_seed
from housewright.studio.backend import Backend
from housewright.studio.changes import Change, Outcome, tried
from housewright.studio.controls import icon_button
from housewright.studio.form import SettingsForm
from housewright.studio.latest_task import LatestTask
from housewright.studio.limits import MAX_SETTING_LETTERS
from housewright.studio.order import Values
from housewright.studio.page import StudioPage

CONNECT_S = 60.0

T = TypeVar("T")
KeyTable = dict[str, tuple[str, ...]]


class SettingsPage(StudioPage, Generic[T]):
    """A view that makes a `T` from settings. A subclass supplies `lay_out`, `make`, `show` and `show_controls`."""

    KEYS: ClassVar[tuple[str, ...]]  # the keys of its settings
    DRAWINGS: ClassVar[tuple[str, ...]]  # the keys whose values may be long
    RESETS: ClassVar[KeyTable]  # what a new value of each key sets back to its default
    PARTS: ClassVar[KeyTable] = {}  # the settings that say how to read a key's file
    PROGRESS: ClassVar[KeyTable] = {}  # each key of work in progress, and the settings whose change ends it

    def __init__(self, route: str, query: Mapping[str, str], backend: Backend) -> None:
        super().__init__(route, backend)
        self.made: T | None = None
        given = {key: text for key in self.KEYS if (text := query.get(key, "").strip())}
        self.values = self.completed({"seed": str(drawn_seed())} | given)  # of what is shown
        self.progress = {key: query[key] for key in self.PROGRESS if query.get(key)}
        self.refused: list[Change] = []
        self._trying: list[Change] = []
        self._waiting: list[Change] = []
        self._errands: list[Callable[[], Awaitable[None]]] = []
        self._drag: str | None = None  # the slider's drag that made the latest step in the history
        self.form = SettingsForm(self.change, self._withdraw)
        self._follow = LatestTask(self._remake, self.stage)
        self.address.on("leave", self._leave)
        self.lay_out()
        self.show_controls()

    @classmethod
    def register(cls, route: str, backend: Backend) -> None:
        """Serves the view at a route. The page is laid out at once, and filled when the tab has connected."""

        @ui.page(route)
        async def page(request: Request) -> None:
            view = cls(route, request.query_params, backend)
            await view.client.connected(CONNECT_S)
            view._follow.ask()

    def lay_out(self) -> None:
        raise NotImplementedError

    async def make(self, values: Values) -> T:
        raise NotImplementedError

    def show_controls(self) -> None:
        raise NotImplementedError

    async def show(self, made: T) -> None:
        raise NotImplementedError

    def usual(self, values: Values) -> Values:
        """The defaults that the controls show for the keys that `values` leaves out."""
        return {}

    def completed(self, values: Values) -> Values:
        """The settings, with any others that they imply."""
        return values

    def settled(self, values: Values, made: T) -> Values:
        """The settings that the address is to hold, so that they give again what was made from `values`."""
        return values

    @property
    def asked(self) -> Values:
        """The values that the controls show: the settings, overlaid by the changes that are refused or not yet made."""
        values = dict(self.values)
        for change in (*self.refused, *self._trying, *self._waiting):
            values |= {key: change.values.get(key, "") for key in self._own(change.key)}
        values = {key: text for key, text in values.items() if text}
        return self.usual(values) | values

    def amended(self, values: Values, change: Change) -> Values:
        """The settings after a change.

        A key that keeps its value resets nothing, and an empty seed keeps the old one.
        """
        usual = self.usual(values)
        new = {
            key: text
            for key, text in change.values.items()
            if text not in ([values[key]] if key in values else ["", usual.get(key)])
        }
        if new.get("seed") == "":
            del new["seed"]
        reset = {key for changed in new for key in self.RESETS.get(changed, ())}
        kept = {key: text for key, text in values.items() if key not in reset or key in change.values}
        return self.completed({key: text for key, text in (kept | new).items() if text})

    def change(self, values: Values, drag: str | None = None) -> None:
        """Asks for other settings. An empty text sets a key back to its default."""
        change = Change(values, drag)
        for earlier in (*self.refused, *self._trying, *self._waiting):
            if change.key in self.PARTS.get(earlier.key, ()):
                change = Change(earlier.values | values)
        self._waiting = [*(each for each in self._waiting if each.key != change.key), change]
        self.show_controls()
        self._follow.ask()

    def queue(self, errand: Callable[[], Awaitable[None]]) -> None:
        """Has some work done on what is shown, after any earlier errand and before any change that is waiting."""
        self._errands.append(errand)
        self._follow.ask()

    async def adopt(self, made: T) -> None:
        """Shows what an errand has made. It is no step for Back."""
        self._adopt(Outcome(self.values, made, self.refused), [])
        await self.show(made)
        self.show_controls()

    def refuse(self, key: str, reason: str) -> None:
        """Shows at a control why what was given there is of no use. The next change takes the reason away."""
        if not (earlier := [change for change in self.refused if change.key == key]):
            earlier = [Change({key: self.values.get(key, "")})]
        others = [change for change in self.refused if change.key != key]
        self.refused = [*others, earlier[0]._replace(reason=reason)]
        self.form.refuse({change.key: change.reason for change in self.refused})

    def roll(self, key: str = "seed") -> None:
        self.change({key: str(drawn_seed())})

    def keep(self, key: str, text: str) -> None:
        """Puts work in progress in the address. Nothing is made again, and it is no step for Back."""
        self.progress[key] = text
        self._remember(is_step=False)

    async def latest(self) -> T | None:
        """Waits until every change so far has been made or refused, and returns what is then shown."""
        await self._follow.finished()
        return self.made

    async def _leave(self, event: events.GenericEventArguments) -> None:
        """Follows a link to another view, once the address holds all that the user has asked for."""
        if self._trying or self._waiting or self._errands:
            await self._follow.finished()
        self.address.run_method("go", event.args)

    def add_seed(self) -> ui.element:
        """Adds the seed's control, and returns the box that holds it."""
        with self.form.text("seed", "Seed") as box:
            icon_button("Roll the seed", "casino", lambda: self.roll(), primary=True)
        return box

    def _own(self, key: str) -> tuple[str, ...]:
        return key, *self.PARTS.get(key, ())

    def _withdraw(self, key: str) -> None:
        """Puts a refused control back to the setting of what is shown."""
        self.change({key: self.values.get(key, "") if self.made else ""})

    async def _made(self, values: Values) -> T:
        for key, value in values.items():
            if key not in self.DRAWINGS and len(value) > MAX_SETTING_LETTERS:
                raise HousewrightError(f"{key} is longer than {MAX_SETTING_LETTERS} letters. Shorten it.")
        return await self.make(values)

    async def _remake(self) -> None:
        while self._errands:
            try:
                await self._errands[0]()
            finally:
                del self._errands[0]
        if self._waiting or self.made is None:
            await self._try_changes()

    async def _try_changes(self) -> None:
        changes = self._trying = self._waiting
        self._waiting = []
        try:
            outcome = await self._outcome(changes)
        finally:
            self._trying = []
        is_new = outcome is not None and outcome.made is not self.made
        if outcome:
            self._adopt(outcome, changes)
        self.show_controls()
        self.form.refuse({change.key: change.reason for change in self.refused})
        if outcome and is_new:
            await self.show(outcome.made)

    async def _outcome(self, changes: list[Change]) -> Outcome[T] | None:
        """The outcome of some changes, or None while even the settings that the page was opened with are refused."""
        if self.made is not None:
            replaced = {key for change in changes for key in change.values}
            standing = Outcome(self.values, self.made, [c for c in self.refused if c.key not in replaced])
            return await tried(standing, changes, self.amended, self._made)
        values = reduce(self.amended, changes, self.values)
        try:
            return Outcome(values, await self._made(values), [])
        except HousewrightError as refusal:
            self._end_progress(values)
            self.values = values
            key = await self._blamed(str(refusal))
            self.refused = [Change({own: values.get(own, "") for own in self._own(key)}, reason=str(refusal))]
            return None

    async def _blamed(self, reason: str) -> str:
        """The key at whose control to show a refusal of the whole address: as before, or one whose removal mends it."""
        if earlier := [change.key for change in self.refused if change.reason == reason]:
            return earlier[0]
        suspects = [
            key for key in self.values if key in self.form.fields and key not in (self.KEYS[0], "seed")
        ]
        for suspect in suspects:
            with suppress(HousewrightError):
                await self._made({key: text for key, text in self.values.items() if key != suspect})
                return suspect
        return self.form.named_in(reason, self.values) or self.KEYS[0]

    def _adopt(self, outcome: Outcome[T], changes: list[Change]) -> None:
        drag = changes[-1].drag if changes else None
        is_step = outcome.made is not self.made and bool(changes) and (drag is None or drag != self._drag)
        if outcome.made is not self.made:
            self._drag = drag
        values = self.settled(outcome.values, outcome.made)
        self._end_progress(outcome.values if self.made is None else values)
        self.values = values
        self.made, self.refused = outcome.made, outcome.refused
        self._remember(is_step)

    def _end_progress(self, values: Values) -> None:
        for key, settings in self.PROGRESS.items():
            if any(values.get(setting) != self.values.get(setting) for setting in settings):
                self.progress.pop(key, None)

    def _remember(self, is_step: bool) -> None:
        """Puts the settings and the progress in the address. If `is_step`, the browser's Back button undoes that."""
        held = self.values | self.progress
        query = urlencode({key: held[key] for key in (*self.KEYS, *self.PROGRESS) if held.get(key)})
        if query != self.address.props.get("query"):
            self.address.props.update(query=query, steps=self.address.props["steps"] + is_step)
