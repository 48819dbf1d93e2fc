"""The tabs at the side of the Build view: the settings, the actions on the selection, the palette and the rooms."""

from collections import Counter
from collections.abc import Iterable

from nicegui import ui

from housewright.draw.wording import area_text, plain, storey_title, unit_of
from housewright.model.building import Building
from housewright.model.known import numbered
from housewright.model.storey import Room
from housewright.model.things import Thing
from housewright.studio.controls import div, icon_button, section
from housewright.studio.editor.actions import Action, actions_on, actions_on_building, storeys_to_add
from housewright.studio.editor.gestures import purposes, tools_for
from housewright.studio.editor.targets import Wall, kind_title, label_of

SETTINGS, EDIT, ADD, ROOMS = TABS = ("Settings", "Edit", "Add", "Rooms")
KEYS = (
    ("N, T", "next room; next thing in it. Shift goes back"),
    ("Arrows", "nudge it, or go to the next room. With Shift, move the plan"),
    ("M", "pick it up, to put down with Enter"),
    ("Enter, F2", "go to this panel; rename"),
    ("R", "turn it, or reroll a room's furniture"),
    ("L, H, W, P", "lock, hide, widen, pin"),
    ("Delete", "remove"),
    ("A, /", "add something; type a change"),
    ("Y", "make the change that a refusal offers"),
    ("PgUp, PgDn", "the storey above, or below"),
    ("Esc", "select nothing. From elsewhere, go to the plan"),
    ("Ctrl-Z", "undo. With Shift, redo"),
)


class Actions(ui.element, component="actions.js"):
    """The boxes and buttons of some actions. It reports `act`, and `leave` when it gives up the focus."""

    def __init__(self) -> None:
        super().__init__()
        self.props["actions"] = []

    def show(self, subject: str | None, actions: Iterable[Action], unnamed: str = "") -> None:
        set_props(self, subject=subject, actions=[action.shown() for action in actions], unnamed=unnamed)


class Palette(ui.element, component="palette.js"):
    """The tools. It reports `take`."""


class RoomList(ui.element, component="rooms.js"):
    """The rooms by storey. It reports `choose`, `act` and `add`."""


def set_props(element: ui.element, **props: object) -> None:
    """Sets some props, and sends the page nothing if they are as they were."""
    if changed := {key: value for key, value in props.items() if element.props.get(key) != value}:
        element.props.update(changed)


class Panels:
    def __init__(self) -> None:
        with ui.tabs().props("dense no-caps").classes("tabs") as self.tabs:
            for name in TABS:
                ui.tab(name)
        # The browser draws the whole page again at each update, and so is spared the tabs that are shut.
        with ui.tab_panels(self.tabs, value=SETTINGS, animated=False, keep_alive=False):
            self.pages = {name: ui.tab_panel(name).classes("tabbed") for name in TABS}
        with self.pages[EDIT]:
            self._add_selection()
        with self.pages[ADD]:
            ui.label("Choose something, and then click its place on the plan.").classes("about")
            with Palette() as self.palette, section("Or a whole floor"):
                self.storeys = Actions().classes("three")
            self.palette.props["tools"] = []
        with self.pages[ROOMS], RoomList() as self.rooms:
            self.room_boxes = Actions()
        self._purposes, self._offered = ui.element("datalist"), list[str]()
        self._purposes.props["id"] = "purposes"

    def _add_selection(self) -> None:
        with section():
            with div("subject"):
                with div("caption"):
                    self.title = ui.label().classes("filename")
                    self.about = ui.label().classes("about")
                self.deselect = icon_button("Select the whole building", "close", lambda: None)
            self.actions = Actions()
        with ui.expansion("Keys, when the plan has the focus").props("dense").classes("more"):  # noqa: SIM117
            with ui.element("dl").classes("keys"):
                for keys, meaning in KEYS:
                    ui.html(keys, tag="dt", sanitize=False)
                    ui.html(meaning, tag="dd", sanitize=False)

    def show(self, building: Building, level: int, name: str | None, thing: Thing | Wall | None) -> None:
        """Fills the tab that is open. The others wait until they are."""
        if self.tabs.value == EDIT:
            self._show_selection(building, level, name, thing)
        elif self.tabs.value == ADD:
            self._show_palette(building)
        elif self.tabs.value == ROOMS:
            self._show_rooms(building, level, thing if isinstance(thing, Room) else None)
        if self.tabs.value != SETTINGS and (offered := purposes(building)) != self._offered:
            self._offered = offered
            with self._purposes.clear():
                for kind in offered:
                    ui.element("option").props["value"] = kind

    def _show_selection(
        self, building: Building, level: int, name: str | None, thing: Thing | Wall | None
    ) -> None:
        self.deselect.visible = thing is not None
        if name is None or thing is None:
            self.title.text, self.about.text = "The whole building", "Or click anything on the plan."
            self.actions.show(None, actions_on_building(building, level))
            return
        self.title.text = label = label_of(building, thing)
        if isinstance(thing, Wall):
            self.about.text = "Drag it, or nudge it with the arrows."
        else:
            facts = [
                plain(name),
                _area(building, thing) if isinstance(thing, Room) else "",
                "pinned" * thing.pinned,
            ]
            self.about.text = " · ".join(filter(None, facts))
        self.actions.show(name, actions_on(building, name, thing), label)

    def _show_palette(self, building: Building) -> None:
        uses = Counter(f"room/{kind_title(room.kind)}" for room in building.rooms)
        uses.update(
            f"piece/{kind_title(each.kind)}" for storey in building.storeys for each in storey.furniture
        )
        tools = [
            {"id": name, "title": tool.title, "kind": tool.kind, "icon": tool.icon, "uses": uses[name]}
            for name, tool in tools_for(building).items()
        ]
        set_props(self.palette, tools=tools)
        self.storeys.show(None, storeys_to_add())

    def _show_rooms(self, building: Building, level: int, chosen: Room | None) -> None:
        storeys: dict[str, list[dict[str, object]]] = {}
        for number, storey, room in numbered(building):
            label = label_of(building, room)
            facts = [
                room.kind * (label.lower() != room.kind),
                _area(building, room),
                "noted" * bool(room.notes),
            ]
            row = {"id": room.id, "number": number, "label": label, "pinned": room.pinned}
            storeys.setdefault(storey_title(storey), []).append(
                row | {"detail": " · ".join(filter(None, facts))}
            )
        title = storey_title(building.storey(level)).lower()
        set_props(
            self.rooms, storeys=[*map(list, storeys.items())], storey=title, chosen=chosen and chosen.id
        )
        if chosen:
            boxes = (action for action in actions_on(building, chosen.id, chosen) if action.text is not None)
            self.room_boxes.show(chosen.id, boxes, label_of(building, chosen))


def _area(building: Building, room: Room) -> str:
    return area_text(room.area * building.cell**2, unit_of(building.cell))
