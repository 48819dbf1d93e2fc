"""Joins the plan, the panels and the report of the Build view: it holds the selection, and asks the page for edits."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import msgspec
from nicegui import ui

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import AddRoom, Edit, Where
from housewright.model.stair import Stair
from housewright.model.things import Thing, things_in
from housewright.studio.editor import gestures
from housewright.studio.editor.actions import MOVE, Action, actions_on, actions_on_building, storeys_to_add
from housewright.studio.editor.gestures import GONE, Drop
from housewright.studio.editor.jobs import Edited, Typed
from housewright.studio.editor.page import Asked
from housewright.studio.editor.panels import ADD, EDIT, ROOMS, Panels
from housewright.studio.editor.report import Report
from housewright.studio.editor.targets import Wall, walls_of

if TYPE_CHECKING:
    from housewright.studio.build_page import BuildPage

STOREY_KEYS = {"PageUp": 1, "PageDown": -1}


class Marks(ui.element, component="plan.js", dependencies=["plan_keys.js", "plan_shapes.js"]):
    """The layer over the plan. It reports `choose`, `move`, `place`, `key` and `history`."""


class Editor:
    def __init__(self, page: "BuildPage", panels: Panels) -> None:
        self._page, self._panels = page, panels
        self._chosen: str | None = None  # the id of a thing or of a wall
        self._choices = 0  # how often the user has selected something
        self._choices_at_edit: int | None = (
            None  # and how often when they asked for the edit that is being made
        )
        with page.plan:
            self.marks = Marks()
        self.report = Report(lambda text: self._edit(lambda _: Typed(text, self._chosen)), page.step_back)
        handlers: list[tuple[ui.element, str, Callable[..., object]]] = [
            (self.marks, "choose", self._chosen_on_plan),
            (self.marks, "move", self._move),
            (self.marks, "place", self._place),
            (self.marks, "key", self._press),
            (self.marks, "history", lambda back: page.step_back(1 if back else -1)),
            (panels.palette, "take", self._take),
            (panels.rooms, "choose", self._chosen_in_list),
            (panels.rooms, "add", self._add_room),
            *(
                (each, "act", self._act)
                for each in (panels.actions, panels.storeys, panels.rooms, panels.room_boxes)
            ),
        ]
        for element, name, handler in handlers:
            element.on(name, lambda event, handler=handler: page.made and handler(**event.args))
        panels.actions.on("leave", js_handler=f"() => getElement({self.marks.id}).focus()")
        panels.room_boxes.on("leave", js_handler=f"() => getElement({panels.rooms.id})?.focus()")
        panels.deselect.on_click(lambda: self._select(None))
        panels.tabs.on_value_change(self.show)

    @property
    def _building(self) -> Building:
        assert self._page.made is not None
        return self._page.made.building

    def show(self) -> None:
        """Brings the panels up to date with the building, the storey and the selection."""
        if self._page.made is None:
            return
        level = self._page.level_in(self._building)
        if (thing := _found(self._building, self._chosen, level)) is None and self._chosen is not None:
            self._select(None)
            return
        self._panels.show(self._building, level, self._chosen, thing)
        self.report.show_history(self._page.history)

    def forget(self) -> None:
        """Drops the selection and the report, as another building is shown."""
        self._select(None)
        self.report.tell([])

    def follow(self, edited: Edited, before: Building) -> None:
        """Selects what an edit has added or changed, and turns to its storey, or to a new one.

        If the user has selected something else since they asked for the edit, that stays selected.
        """
        asked_at, self._choices_at_edit = self._choices_at_edit, None
        if asked_at not in (None, self._choices):
            return
        chosen = self._chosen
        things, page, level = things_in(edited.building), self._page, self._page.level_in(before)
        levels = {storey.level for storey in edited.building.storeys} - {
            each.level for each in before.storeys
        }
        if levels and not edited.subject:
            page.level = min(levels)
        elif self._chosen in walls_of(before.storey(level)):
            return  # a wall stays selected, to be nudged again
        elif edited.subject:
            if not _is_on(things[edited.subject].thing, things[edited.subject].level, page.level):
                page.level = things[edited.subject].level
            self._chosen = edited.subject
        elif len(things) < len(things_in(before)) and _found(before, self._chosen, level) != _found(
            edited.building, self._chosen, level
        ):
            self._chosen = None
        if self._chosen != chosen:
            self.marks.run_method("show", self._chosen)

    def _edit(self, asking: Callable[[Building], Asked]) -> None:
        choices = self._choices

        def in_turn(building: Building) -> Asked:
            self._choices_at_edit = choices
            return asking(building)

        self._page.edit(in_turn)

    def _select(self, name: str | None) -> None:
        self._chosen = name
        self.marks.run_method("show", name, True)
        self.show()

    def _chosen_on_plan(self, id: str | None) -> None:
        self._chosen = id
        self._choices += 1
        if id is not None and not (
            self._panels.tabs.value == ROOMS and id in {r.id for r in self._building.rooms}
        ):
            self._panels.tabs.value = EDIT
        self.show()

    def _chosen_in_list(self, id: str | None) -> None:
        self._choices += 1
        if id is not None and (at := things_in(self._building).get(id)) and at.level != self._page.level:
            self._page.turn_to(at.level)
        self._select(id)

    def _move(self, id: str, drop: dict[str, Any]) -> None:
        self._edit(lambda building: [gestures.moved(building, id, msgspec.convert(drop, Drop))])

    def _take(self, id: str) -> None:
        if tool := gestures.tools_for(self._building).get(id):
            self._page.show_plan(with_heist=tool.kind == "mark")
            self.marks.run_method(
                "hold", {"id": id, "title": tool.title, "kind": tool.kind, "size": tool.size}
            )

    def _place(self, id: str, drop: dict[str, Any]) -> None:
        def edits(building: Building) -> list[Edit]:
            if (tool := gestures.tools_for(building).get(id)) is None:
                raise HousewrightError(GONE)
            return [gestures.placed(building, tool, msgspec.convert(drop, Drop))]

        self._select(None)
        self._edit(edits)

    def _add_room(self, purpose: str) -> None:
        where = Where(level=self._page.level)
        self._edit(lambda building: [AddRoom(gestures.purpose_of(purpose, building), where)])

    def _act(self, id: str | None, label: str, value: str) -> None:
        if label == MOVE:
            self.marks.run_method("carry")
        else:
            self._do(id, lambda action: action.label == label, value.strip())

    def _do(
        self, name: str | None, is_meant: Callable[[Action], bool], value: str = "", key: str = ""
    ) -> None:
        """Asks for an action, which is looked up when its turn comes, as earlier edits may yet change the thing."""
        level = self._page.level

        def edits(building: Building) -> Sequence[Edit]:
            action = next(filter(is_meant, _actions(building, name, level)), None)
            if action is None and key:
                raise HousewrightError(f"{key} does nothing to what is selected. Enter goes to its buttons.")
            return action.edits(value) if action and action.text != value else []

        self._edit(edits)

    def _press(self, id: str | None, key: str) -> None:
        panels = self._panels
        if key in STOREY_KEYS:
            self._page.turn_to(self._page.level + STOREY_KEYS[key])
        elif key in ("Enter", "F2", "A"):
            panels.tabs.value = ADD if key == "A" else EDIT
            (panels.palette if key == "A" else panels.actions).run_method("focus")
        elif key == "/":
            self.report.box.run_method("focus")
        elif key == "Y":
            self.report.accept()
        elif id is not None:
            self._do(id, lambda action: action.key == key, key=key)


def _is_on(thing: Thing, own_level: int, level: int) -> bool:
    return level in (thing.levels if isinstance(thing, Stair) else (own_level,))


def _found(building: Building, name: str | None, level: int) -> Thing | Wall | None:
    """The thing or the wall of an id, if it is on the storey at a level."""
    if name is None or all(storey.level != level for storey in building.storeys):
        return None
    if at := things_in(building).get(name):
        return at.thing if _is_on(at.thing, at.level, level) else None
    return walls_of(building.storey(level)).get(name)


def _actions(building: Building, name: str | None, level: int) -> list[Action]:
    """The actions on a thing on any storey, on a wall at a level, or for no id on the building."""
    if name is None and any(storey.level == level for storey in building.storeys):
        return [*actions_on_building(building, level), *storeys_to_add()]
    at = things_in(building).get(name or "")
    if name is None or (thing := at.thing if at else _found(building, name, level)) is None:
        raise HousewrightError(GONE)
    return actions_on(building, name, thing)
