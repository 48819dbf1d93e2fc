"""Lists what can be done to each kind of thing, and to the whole building, with the edits that each action makes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

from housewright.draw.wording import storey_title
from housewright.model import edits
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE, Edit, Where
from housewright.model.fabric import usual_fabric
from housewright.model.geometry import Side
from housewright.model.heist import Guard, Key, Loot
from housewright.model.roofs import Covering, RoofForm
from housewright.model.stair import Stair
from housewright.model.storey import Flooring, Furniture, Opening, Room
from housewright.model.things import Thing
from housewright.readers.brief import drawn_seed
from housewright.studio.editor.gestures import opening_at, purpose_of, wall_moved
from housewright.studio.editor.targets import STAIR_NAMES, Wall, kind_title, label_of, told_apart

NAME, PURPOSE, NOTE, MOVE, PIN, UNPIN, REMOVE = "Name", "Purpose", "Note", "Move", "Pin", "Unpin", "Remove"
OPENING_KINDS = {"door": "Door", "arch": "Arch", "open": "Gap", "window": "Window"}


class Action(NamedTuple):
    """A button, a button that unfolds some options, or a box of text."""

    label: str
    edits: Callable[[str], Sequence[Edit]]  # for the option that was chosen or the text that was typed
    icon: str = ""
    key: str = ""  # that does it on the plan
    options: Mapping[str, str] | None = None  # their titles, by their values
    text: str | None = None  # that the box holds

    def shown(self) -> dict[str, object]:
        """The action as actions.js takes it."""
        options = None if self.options is None else list(self.options.items())
        return self._asdict() | {"edits": None, "options": options}


def actions_on(building: Building, name: str, thing: Thing | Wall) -> list[Action]:
    if isinstance(thing, Wall):
        return list(_on_wall(thing))
    pin = _button(UNPIN if thing.pinned else PIN, "push_pin", edits.Pin(name, not thing.pinned), "P")
    own = _on_room(building, thing) if isinstance(thing, Room) else _on_part(building, name, thing)
    return [*own, pin, _button(REMOVE, "delete", edits.Remove(name), "Delete")]


def actions_on_building(building: Building, level: int) -> list[Action]:
    claddings = _titled(usual_fabric().claddings | building.claddings)
    mirrors = {"left-right": "Left to right", "front-back": "Front to back"}
    turns = {"1": "To the right", "3": "To the left", "2": "Half round"}
    storey = storey_title(building.storey(level)).lower()
    return [
        Action(NAME, lambda text: [edits.Rename(None, text)], text=building.brief.title),
        _note(None, building.notes),
        _choice("Mirror", "flip", mirrors, lambda way: edits.Reorient(mirror=way)),
        _choice("Turn", "rotate_right", turns, lambda by: edits.Reorient(quarters=int(by))),
        _choice("Roof", "roofing", _titled(get_args(RoofForm)), lambda form: edits.SetRoof(form=form)),
        _choice("Covering", "texture", _titled(get_args(Covering)), lambda of: edits.SetRoof(covering=of)),
        _choice("Cladding", "foundation", claddings, edits.SetCladding),
        _reroll("Reroll all", ("furniture", "doors", "windows", "roofs", *["heist"] * bool(building.heist))),
        _reroll(f"Reroll the {storey}", ("rooms", "furniture", "doors", "windows"), level),
        _button(f"Remove the {storey}", "delete", edits.RemoveStorey(level)),
    ]


def storeys_to_add() -> list[Action]:
    return [
        _button("Storey", "layers", edits.AddStorey("storey")),
        _button("Cellar", "vertical_align_bottom", edits.AddStorey("cellar")),
        _button("Attic", "roofing", edits.AddStorey("attic")),
    ]


def _on_room(building: Building, room: Room) -> Iterator[Action]:
    name = room.id
    neighbours = told_apart({other.id: label_of(building, other) for other in building.rooms_beside(room)})
    sides = {"": "Where it fits"} | {side.value: f"Off the {side}" for side in Side}

    def replanned(other: str) -> Edit:
        return edits.Redraw(("rooms",), (name, *([other] if other else neighbours)), drawn_seed())

    yield _name(name, room.name)
    yield Action(PURPOSE, lambda text: [edits.Repurpose(name, purpose_of(text, building))], text=room.kind)
    yield _note(name, room.notes)
    yield Action(
        "Reroll the furniture", lambda _: [edits.Redraw(("furniture",), (name,), drawn_seed())], "casino", "R"
    )
    if neighbours:
        yield _choice(
            "Reroll the plan with", "casino", {"": "All the rooms beside it"} | neighbours, replanned
        )
    yield _choice(
        "Split", "vertical_split", sides, lambda s: edits.Split(name, sides=(Side(s),) if s else ())
    )
    if neighbours:
        yield _choice("Merge with", "merge", neighbours, lambda other: edits.Merge(name, other))
        yield _choice("Swap with", "swap_horiz", neighbours, lambda other: edits.Swap(name, other))
    yield _choice("Floor", "texture", _titled(get_args(Flooring)), lambda of: edits.SetFloor(name, of))
    ways = building.contents(room).doors
    yield _hide(name, bool(ways) and all(way.secret for way in ways))
    yield _lock(name, any(way.lock for way in ways))


def _on_wall(wall: Wall) -> Iterator[Action]:
    for side in wall.span.sides:
        yield _button(f"Move {side}", side.value, wall_moved(wall, side.step))
    middle = opening_at(wall, (wall.span.length - 1) // 2)
    anywhere = Where(wall.room, wall.other, sides=(wall.side,)) if wall.is_alone else middle
    yield _button("Add a door", "door_front", edits.AddOpening("door", anywhere))
    if wall.other == OUTSIDE:
        yield _button("Add a window", "window", edits.AddOpening("window", anywhere))
    else:
        yield _button("Merge rooms", "merge", edits.Merge(wall.room, wall.other))
        yield _button(REMOVE, "delete", edits.Merge(wall.room, wall.other, wall_only=True), "Delete")


def _on_part(building: Building, name: str, thing: Thing) -> Iterator[Action]:
    if isinstance(thing, Loot | Key | Guard):
        yield _name(name, thing.name)
    yield Action(MOVE, lambda _: [], "open_with", "M")  # the plan picks the thing up
    if isinstance(thing, Furniture | Stair | Guard) or (isinstance(thing, Opening) and thing.has_leaf):
        yield _button("Turn", "rotate_right", edits.Turn(name), "R")
    if isinstance(thing, Stair):
        yield _convert(name, STAIR_NAMES, thing.form)
        yield _hide(name, thing.secret)
    if isinstance(thing, Opening):
        yield _button("Widen", "open_in_full", edits.Resize(name, 1), "W")
        if thing.span.length > 1:
            yield _button("Narrow", "close_fullscreen", edits.Resize(name, -1), "Shift+W")
        yield _convert(name, OPENING_KINDS, thing.kind)
        if thing.is_window:
            yield _lock(name, not thing.opens)
        elif thing.passable:
            yield _lock(name, thing.lock is not None)
            yield _hide(name, thing.secret)


def _titled(kinds: Iterable[str]) -> dict[str, str]:
    return {kind: kind_title(kind) for kind in kinds}


def _button(label: str, icon: str, edit: Edit, key: str = "") -> Action:
    return Action(label, lambda _: [edit], icon, key)


def _choice(label: str, icon: str, options: Mapping[str, str], edit: Callable[..., Edit]) -> Action:
    return Action(label, lambda value: [edit(value)] if value in options else [], icon, options=options)


def _name(name: str, text: str | None) -> Action:
    return Action(NAME, lambda new: [edits.Rename(name, new)], key="F2", text=text or "")


def _note(name: str | None, notes: str) -> Action:
    """The box for a note, whose text takes the place of the old."""
    rubbed_out = [edits.Note(name, "")] * bool(notes)
    return Action(NOTE, lambda text: rubbed_out + [edits.Note(name, text)] * bool(text), text=notes)


def _lock(name: str, is_locked: bool) -> Action:
    label, icon = ("Unlock", "lock_open") if is_locked else ("Lock", "lock")
    return _button(label, icon, edits.Lock(name, not is_locked), "L")


def _hide(name: str, is_hidden: bool) -> Action:
    label, icon = ("Reveal", "visibility") if is_hidden else ("Hide", "visibility_off")
    return _button(label, icon, edits.Hide(name, not is_hidden), "H")


def _convert(name: str, titles: Mapping[str, str], own: str) -> Action:
    others = {kind: title for kind, title in titles.items() if kind != own}
    return _choice("Change to", "sync_alt", others, lambda kind: edits.Convert(name, kind))


def _reroll(label: str, stages: Iterable[str], *within: int) -> Action:
    return _choice(
        label, "casino", _titled(stages), lambda stage: edits.Redraw((stage,), within, drawn_seed())
    )
