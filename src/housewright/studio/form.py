"""The studio's form controls. Each has a value in text, as in an address, and a place for its messages."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from housewright.studio.controls import div, icon_button
from housewright.studio.order import Values
from housewright.studio.wording import for_the_page

_SIZE = re.compile(r"(?P<numbers>[\d.,]+ ?(?:[x×*, ]|by) ?[\d.,]+) ?(?P<unit>m|ft)?", re.IGNORECASE)
# A slider tells which drag each of its values belongs to. A drag ends with the event `change`.
_MOVED = "({ target }) => emit([target.value, target.dataset.drags ?? 0])"
_DROPPED = "({ target }) => target.dataset.drags = Number(target.dataset.drags ?? 0) + 1"


_HINTS = {  # shown under the controls of these keys, in any view
    "cutoff": "A room this many cells wide is not divided.",
    "quit": "The chance that a wider room is left whole.",
    "paint": "The chance that a floor is given a colour.",
    "obstacles": "The share of the cells that are blocked.",
    "wall": "Their thickness, in cells.",
}


def titled(words: Iterable[str]) -> dict[str, str]:
    return {word: word.capitalize() for word in words}


class SettingsForm:
    def __init__(self, change: Callable[[Values, str | None], None], withdraw: Callable[[str], None]) -> None:
        """`change` is called with a control's key and text, and its drag. `withdraw` is called with a refused key."""
        self._change, self._withdraw = change, withdraw
        self.fields: dict[str, ui.element] = {}
        self._refusals: dict[str, ui.label] = {}
        self._refused: dict[ui.label, str] = {}  # the key that each message is about
        self._notes: dict[str, ui.label] = {}
        self._setters: dict[str, Callable[[str | None], object]] = {}
        self._typed: dict[str, str | None] = {}  # the last value of each box of text
        self._showing = False
        self.reveal: Callable[[], object] = lambda: None  # brings the form into sight, for a new refusal

    def field(self, key: str, also: str | None = None) -> ui.element:
        """Adds and returns a box for a control, over its hint and its messages, which the key `also` shares."""
        with div("field").props(f"data-key={key}") as self.fields[key]:
            box = div("control")
            if key in _HINTS:
                ui.label(_HINTS[key]).classes("hint")
            with div("refused"):
                label = self._refusals[key] = ui.label().classes("refusal").props("role=alert")
                icon_button("Take it back", "close", lambda: self._withdraw(self._refused.get(label, key)))
            self._notes[key] = ui.label().props("aria-live=polite")
        if also:
            self.fields[also], self._refusals[also] = self.fields[key], label
        return box

    def text(self, key: str, label: str, placeholder: str = "", suggested: Sequence[str] = ()) -> ui.element:
        """Adds a line of text, which is read on Enter or when it loses the focus. Returns its box."""
        with self.field(key) as box:
            control = ui.input(label, placeholder=placeholder, autocomplete=list(suggested))
        control.props("outlined dense stack-label").on("change", lambda event: self._changed(key, event.args))
        self._setters[key] = partial(self._show_text, key, control)
        return box

    def lines(self, key: str, label: str, placeholder: str) -> None:
        """Adds a box of text that keeps pasted lines. It is read on Enter, and Shift with Enter starts a line."""
        [control] = self.text(key, label, placeholder)
        control.props("autogrow").on(
            "keydown.enter.exact.prevent", js_handler="(event) => event.target.blur()"
        )

    def size(self, key: str, label: str, usual_unit: Callable[[], str]) -> None:
        """Adds a box for a width by a depth.

        Bare numbers are in the unit that it shows: its value's, or else the usual.
        """
        with self.field(key):
            control = ui.input(label, placeholder="e.g. 24x16").props("outlined dense stack-label")

        def show(value: str | None) -> None:
            size = _SIZE.fullmatch(value or "")
            unit = (size["unit"] or "m").lower() if size else "" if value else usual_unit()
            if control.props.get("suffix") != unit:
                control.props["suffix"] = unit
            self._show_text(key, control, size["numbers"] if size else value)

        def typed(event: Any) -> None:
            text, unit = str(event.args).strip(), control.props.get("suffix") or usual_unit()
            size = _SIZE.fullmatch(text)
            self._changed(key, text + unit if size and not size["unit"] and unit != "m" else text)

        control.on("change", typed)
        self._setters[key] = show

    def choice(self, key: str, label: str, choices: Iterable[str] | Callable[[], Mapping[str, str]]) -> None:
        """Adds a drop-down list of words, or of those in the table of titles that a function gives.

        The first is the default.
        """
        with self.field(key):
            control = ui.select({}, label=label, on_change=lambda event: self._changed(key, event.value))
        control.props("outlined dense options-dense")

        def show(value: str | None) -> None:
            now = choices() if callable(choices) else choices
            options = dict(now) if isinstance(now, Mapping) else titled(now)
            chosen = value or next(iter(options))
            options.setdefault(chosen, chosen)
            if (options, chosen) != (
                control.options,
                control.value,
            ):  # or each edit would send every list again
                control.set_options(options, value=chosen)

        self._setters[key] = show

    def ticks(self, key: str, hints: Mapping[str, str], usual: Callable[[], Iterable[str]]) -> None:
        """Adds a box to tick for each word, over its hint. The value is a list of the words, or "none"."""

        def ticked() -> None:
            self._changed(key, ",".join(word for word, box in boxes.items() if box.value) or "none")

        boxes = {}
        with self.field(key), ui.element("div"):
            for word, hint in hints.items():
                boxes[word] = ui.checkbox(word.replace("-", " ").capitalize(), on_change=ticked).props(
                    "dense"
                )
                ui.label(hint).classes("hint").style("margin: 0 0 6px 28px")

        def show(value: str | None) -> None:
            chosen = set(value.split(",") if value else usual())
            for word, box in boxes.items():
                box.value = word in chosen

        self._setters[key] = show

    def slider(
        self, key: str, label: str, least: float, most: float, step: float = 1, unit: str = ""
    ) -> None:
        with self.field(key), ui.element("label").classes("slider"):
            ui.label(label)
            control = ui.element("input").props(f"type=range min={least} max={most} step={step}")
            shown = ui.label().classes("reading").props("aria-hidden=true")

        def show(value: str | None) -> None:
            control.props["value"] = value or least
            shown.text = f"{value}{unit}" if value else "any"

        control.on("input", lambda e: self._changed(key, e.args[0], f"{key} {e.args[1]}"), js_handler=_MOVED)
        control.on("change", js_handler=_DROPPED)
        self._setters[key] = show

    def show(self, values: Values) -> None:
        """Sets the controls to some values, without reporting that as a change by the user."""
        self._showing = True
        for key, setter in self._setters.items():
            setter(values.get(key))
        self._showing = False

    def named_in(self, message: str, keys: Iterable[str]) -> str | None:
        """The key that a message names first, among those of `keys` that have a control. None if it names none."""
        places = {
            key: found.start()
            for key in keys
            if key in self.fields and (found := re.search(rf"\b{key}\b", message, re.IGNORECASE))
        }
        return min(places, key=places.__getitem__, default=None)

    def refuse(self, reasons: Mapping[str, str]) -> None:
        """Shows these reasons and no others, each at its key's control, or at the first if that is not in sight."""
        first = next(iter(self._refusals.values()))
        labels = {self._refusals[key] if self._is_in_sight(key) else first: key for key in reasons}
        for label in dict.fromkeys(self._refusals.values()):
            text = for_the_page(reasons[labels[label]]) if label in labels else ""
            is_new, label.text = text != label.text, text
            if text and is_new:
                self.reveal()
                label.client.run_javascript(
                    f"setTimeout(() => getHtmlElement({label.id})?.scrollIntoView({{block: 'nearest'}}))"
                )
        self._refused = labels

    def note(self, notes: Iterable[str]) -> list[str]:
        """Shows each note that starts with the key of a control in sight at that control. Returns the others."""
        placed, others = dict[str, str](), []
        for note in map(for_the_page, notes):
            key = note.partition(" ")[0]
            if key in self._notes and self._is_in_sight(key) and key not in placed:
                placed[key] = note[0].upper() + note[1:]
            else:
                others.append(note)
        for key, label in self._notes.items():
            label.classes(replace="note" if key in placed else "").set_text(placed.get(key, ""))
        return others

    def _is_in_sight(self, key: str) -> bool:
        return key in self.fields and all(
            box.visible for box in self.fields[key].ancestors(include_self=True)
        )

    def _show_text(self, key: str, control: ui.input, value: str | None) -> None:
        if self._typed.get(key, "") != value:  # or it would wipe out what is half typed
            self._typed[key], control.value = value, value or ""

    def _changed(self, key: str, value: object, drag: str | None = None) -> None:
        if not self._showing:
            self._typed.pop(key, None)
            self._change({key: str(value).strip()}, drag)
