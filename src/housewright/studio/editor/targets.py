"""Lists what can be selected on a storey's plan, with its shape in cells and the words that name it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from housewright.draw.wording import OPEN_TO_BELOW, plain, room_name, sentence
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Side, Span, stretches
from housewright.model.heist import Guard, Key, Loot
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room, Storey
from housewright.model.things import Thing, things_in

FLAT_M = 0.1  # a piece that is no higher lies on the floor, as a rug does
OPENING_NAMES = {"open": "gap", "rail": "railing"}
STAIR_NAMES = {"flight": "Stair", "spiral": "Spiral stair", "ladder": "Ladder"}

Shape = tuple[int, int, int, int]  # x, y, width and depth. That of a wall or an opening has no thickness


class Wall(NamedTuple):
    """A straight stretch of wall between a room and one other, or the outside."""

    level: int
    room: str
    side: Side  # of the room
    other: str
    span: Span
    is_alone: bool  # the two have no other stretch on that side


class Target(NamedTuple):
    """Something that can be selected, as plan.js takes it."""

    id: str
    kind: str  # room, wall, opening, stair, piece, rug, or mark for the heist's things
    label: str
    shapes: list[Shape]
    rooms: list[str]  # those that hold it
    pinned: bool = False


def walls_of(storey: Storey) -> dict[str, Wall]:
    """A storey's walls, by ids that stay the same as a wall is moved."""
    runs: dict[tuple[str, Side, str], list[tuple[int, int]]] = {}
    for span, before, after in storey.borders:
        room, other = (before, after) if before else (after, before)
        assert room is not None
        side = span.sides[1] if before else span.sides[0]
        edges = ((span.line, span.start + along) for along in range(span.length))
        runs.setdefault((room.id, side, other.id if other else OUTSIDE), []).extend(edges)
    walls = {}
    for (name, side, neighbour), places in runs.items():
        spans = [
            Span(start, line, end, line) if side.step[1] else Span(line, start, line, end)
            for line, row in groupby(sorted(places), key=lambda place: place[0])
            for start, end in stretches(along for _, along in row)
        ]
        for number, span in enumerate(sorted(spans, key=lambda span: span.start)):
            wall = Wall(storey.level, name, side, neighbour, span, len(spans) == 1)
            walls[f"{name}/{side}/{neighbour}/{number}"] = wall
    return walls


def targets_on(building: Building, level: int, with_heist: bool = True) -> list[Target]:
    """The rooms of a storey as one reads a page, and then all else on it."""
    storey = building.storey(level)
    things = [
        Target(name, kind, label_of(building, at.thing), shapes, _rooms_at(storey, shapes), at.thing.pinned)
        for name, at in things_in(building).items()
        if at.level == level or (isinstance(at.thing, Stair) and level in at.thing.levels)
        for kind, shapes in _outline(building, at.thing, at.cell)
        if with_heist or kind != "mark"
    ]
    walls = [
        Target(name, "wall", label_of(building, wall), [_shape_of(wall.span)], [wall.room, wall.other])
        for name, wall in walls_of(storey).items()
    ]
    rooms = [target for target in things if target.kind == "room"]
    rooms.sort(key=lambda room: min((y, x) for x, y, _, _ in room.shapes))
    others = [target for target in things if target.kind != "room"]
    return [*rooms, *walls, *sorted(others, key=lambda target: target.kind != "opening")]


def label_of(building: Building, thing: Thing | Wall) -> str:
    match thing:
        case Room():
            return OPEN_TO_BELOW if thing.void else room_name(building, thing) or "Room"
        case Wall():
            own = label_of(building, building.room(thing.room))
            if thing.other == OUTSIDE:
                return f"{thing.side.capitalize()} wall of {own}"
            return f"Wall between {own} and {label_of(building, building.room(thing.other))}"
        case Opening():
            state = "secret " if thing.secret else "locked " if thing.lock else ""
            return sentence(state + OPENING_NAMES.get(thing.kind, thing.kind))
        case Furniture():
            return kind_title(thing.kind)
        case Stair():
            return STAIR_NAMES[thing.form]
        case Loot() | Key() | Guard():
            return sentence(thing.name or type(thing).__name__)
    return "Roof"


def kind_title(kind: str) -> str:
    return sentence(plain(kind).replace("-", " "))


def told_apart(labels: dict[str, str]) -> dict[str, str]:
    """Labels by ids, with its id after each that another has too."""
    counts = Counter(labels.values())
    return {name: label if counts[label] == 1 else f"{label} ({name})" for name, label in labels.items()}


def _outline(building: Building, thing: Thing, cell: tuple[int, int]) -> Iterator[tuple[str, list[Shape]]]:
    """Yields the kind and the shapes of a thing that a plan shows."""
    match thing:
        case Room() | Stair():
            yield "room" if isinstance(thing, Room) else "stair", [(*rect,) for rect in thing.rects]
        case Opening():
            yield "opening", [_shape_of(thing.span)]
        case Furniture():
            is_flat = not thing.blocks and building.design(thing).height <= FLAT_M
            yield "rug" if is_flat else "piece", [(*thing.rect,)]
        case Loot() | Key() | Guard():
            yield "mark", [(*cell, 1, 1)]


def _shape_of(span: Span) -> Shape:
    x0, y0, x1, y1 = span
    return x0, y0, x1 - x0, y1 - y0


def _rooms_at(storey: Storey, shapes: list[Shape]) -> list[str]:
    x, y, width, depth = shapes[0]
    cells = dict.fromkeys([(x - (width == 0), y - (depth == 0)), (x, y)])
    return [room.id for cell in cells if (room := storey.room_at.get(cell))]
