"""The bar under the plan: Undo and Redo, the box for a typed change, and what the last change did."""

import re
from collections.abc import Callable, Sequence

from nicegui import events, ui

from housewright.api.changing import Refused
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.studio.controls import button, div, icon_button
from housewright.studio.editor.drafts import History
from housewright.studio.editor.panels import set_props
from housewright.studio.editor.targets import label_of, told_apart
from housewright.studio.wording import for_the_page, with_storey_names

EXAMPLES = "such as: add a cellar · put a chest in the kitchen · lock it"
_ID = re.compile(r"(?<![\w-])[a-z][a-z-]*-\d+(?![\w-])")
_LEVEL_OF_STOREY = (
    r",? a[st] storey -?\d+"  # as in "Added a cellar, as storey -1", where its name would only repeat
)
_QUOTED = re.compile(r"""((?<!\w)'.*?'(?!\w)|".*?")""")


class Report:
    def __init__(self, say: Callable[[str], None], step_back: Callable[[int], None]) -> None:
        """`say` is called with a phrase, and `step_back` with 1 for Undo and -1 for Redo."""
        self._say, self._sent = say, ""
        self.nearest: str | None = None  # the phrase that the last refusal offers
        with div("editbar"):
            self._undo = icon_button("Undo", "undo", lambda: step_back(1))
            self._redo = icon_button("Redo", "redo", lambda: step_back(-1))
            self.box = ui.input("Type a change", placeholder=EXAMPLES).props("outlined dense stack-label")
            self.box.on(
                "keydown.enter", self._typed, js_handler="(e) => e.isComposing || emit(e.target.value)"
            )
        self.lines = div("report").props('role=log aria-label="What the last change did"')
        self.show_history(None)

    def show_history(self, history: History | None) -> None:
        done, undone = (history.done, history.latest.steps[len(history.done) :]) if history else ((), ())
        for name, control, steps in (("Undo", self._undo, done[-1:]), ("Redo", self._redo, undone[:1])):
            title = f"{name}: {steps[0].said}" if steps else name
            set_props(control, **{"aria-disabled": str(not steps).lower(), "title": title})

    def tell(self, lines: Sequence[str]) -> None:
        """Shows what was done, and more faintly what followed from it, which is indented."""
        if self._sent and self.box.value.strip() == self._sent:
            self.box.value = ""
        self.nearest, self._sent = None, ""
        with self.lines.clear():
            for line in lines:
                ui.label(line.strip()).classes("followed" if line.startswith(" ") else "said")

    def refuse(self, refusal: HousewrightError, reworded: Callable[[str], str]) -> None:
        """Shows why a change was not made, and offers the nearest. A typed one stays in its box, to be put right."""
        refused = refusal if isinstance(refusal, Refused) else Refused("", str(refusal))
        self.nearest, self._sent = refused.nearest, ""
        with self.lines.clear(), div("refused"):
            ui.label(reworded(for_the_page(refused.reason))).classes("refusal")
            if self.nearest:
                offer = button(f"Instead: {reworded(self.nearest)}", None, self.accept).classes("nearest")
                offer.props.update({"aria-keyshortcuts": "Y", "title": "Make this change instead (Y)"})

    def accept(self) -> None:
        """Makes the change that the last refusal offers."""
        if phrase := self.nearest:
            self.nearest = None
            self._say(phrase)

    def _typed(self, event: events.GenericEventArguments) -> None:
        if text := str(event.args).strip():
            self._sent = text
            self._say(text)


def in_plan_words(text: str, level: int | None, buildings: Sequence[Building]) -> str:
    """A message with the plan's names for rooms and storeys, and no storey after a cell on the one at `level`.

    A room is named as in the first of the buildings that has it. What is in quotes is the user's, and is left alone.
    """
    names: dict[str, str] = {}
    for building in buildings:
        names = told_apart({room.id: label_of(building, room) for room in building.rooms}) | names
        for room in building.rooms:  # the command's gloss of an id, which would only repeat the name
            text = text.replace(f"{room.id} ({room.name or room.kind})", room.id)
    attic = next((building.attic.level for building in buildings if building.attic), None)
    parts = _QUOTED.split(text)
    for place in range(0, len(parts), 2):
        part = with_storey_names(
            re.sub(rf"(?<=\d) on storey {level}\b|{_LEVEL_OF_STOREY}", "", parts[place]), attic
        )
        parts[place] = _ID.sub(lambda found: names.get(found[0], found[0]), part)
    return "".join(parts)
