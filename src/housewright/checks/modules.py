"""Checks that a modular building is made of its kit's modules, each where its role allows, joined by their exits."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from housewright.checks.fault import Fault, corner, named, quoted
from housewright.checks.survey import TOLERANCE_M, Edge, Survey, edge_between
from housewright.model.geometry import Cell, Side
from housewright.model.kit import Exit, Module, Placed, Role, in_cells
from housewright.model.levels import above_ground, on_ground
from housewright.model.storey import Room

Flaws = Iterator[tuple[str, str]]  # a rule, and the end of its sentence

OUTWARD = {"front": (0, 1), "back": (0, -1), "left": (-1, 0), "right": (1, 0)}


def faults(survey: Survey) -> Iterator[Fault]:
    building, kit = survey.building, survey.building.kit
    if kit is None and not building.modules:
        return
    rooms = {(level, room.id): room for level, room in survey.rooms()}
    housed: Counter[str] = Counter()
    entries: list[tuple[Placed, Module, Role]] = []
    for placed in building.modules:
        module = kit and kit.modules.get(placed.module)
        role = kit and module and kit.role(module.role)
        room = rooms.get((placed.level, placed.room))
        flaws: Iterable[tuple[str, str]]
        if not (module and role):
            flaws = [("module", "is not in the building's kit, or has a role that is not")]
        elif room is None or room.rects != (placed.rect,):
            flaws = [("module", f"does not have the rect of a room {quoted(placed.room)} of its storey")]
        else:
            entries.append((placed, module, role))
            flaws = _flaws(survey, placed, module, role, room)
        housed[placed.room] += not role or role.part == "room"
        for rule, flaw in flaws:
            yield Fault(rule, f"module {quoted(placed.module)} {flaw}", placed.level, placed.rect[:2])
    for level, room in survey.rooms():
        if housed[room.id] != 1 and survey.storeys[level].is_main:  # cellars and attics are made to fit
            yield Fault("module", f"{named(room)} is made of {housed[room.id]} modules", level, corner(room))
    yield from _programme(survey, entries)


def _flaws(survey: Survey, placed: Placed, module: Module, role: Role, room: Room) -> Flaws:
    cell, storey = survey.building.cell, survey.storeys[placed.level]
    size = in_cells(module.width, cell), in_cells(module.length, cell)
    if placed.rect[2:] != (size[::-1] if placed.turns % 2 else size):
        yield "module-size", f"is {size[0]} × {size[1]} cells, which its rect and its turns disagree with"
        return
    higher = (other for level, other in survey.storeys.items() if level > placed.level)
    over = next((other.room_at[at] for other in higher for at in room.cells() if at in other.room_at), None)
    if over and (role.part == "roof" or not module.built_over):
        yield "module-built-over", f"may have nothing over it, and has {named(over)}"
    yield from _facing(survey, module, placed.cladding if role.part != "room" else room.cladding)
    hosts = {other.module for other in survey.building.modules if other.room == placed.room}
    if (meant := module.over + module.under) and hosts.isdisjoint(meant):
        yield "module", f"goes only with {' or '.join(map(quoted, meant))}"
    if role.part == "undercroft":
        yield from _undercroft(survey, placed, module, room)
    if role.part != "room":
        return
    grounded = role.storey == "ground" or role.entrance or (module.craft and not module.upstairs)
    if (grounded and not on_ground(placed.level)) or (
        role.storey == "upper" and not above_ground(placed.level)
    ):
        yield "module-storey", f"may stand only {'on' if grounded else 'above'} the ground"
    if abs(module.height - storey.height) > TOLERANCE_M:
        yield "module-height", f"is {module.height:g} m high, on a storey of {storey.height:g} m"
    built = survey.building.constructions.get(room.construction or "")
    bears = module.capacity
    if not (built and room.cladding):
        yield "module-load", "needs a construction and a cladding"
    elif module.load is not None and (built.load, built.capacity) != (module.load, bears):
        yield "module-load", f"has a load of {module.load} and bears {bears}, unlike its room's construction"
    yield from _exits(survey, placed, module, role, room)
    for stair in survey.building.stairs if not survey.building.over(placed.level).attic else ():
        if stair.levels[0] == placed.level and storey.room_at.get(first := stair.path[1]) is room:
            if module.stair is None:
                yield "module-stair", "has no stair in the kit, and one rises from it"
            elif storey.room_at.get(_outward(module.stair, placed).of(first)) is room:
                yield "module-stair", f"has a stair that does not start beside its {module.stair} wall"


def _facing(survey: Survey, module: Module, cladding: str | None) -> Flaws:
    brief = survey.building.brief
    allowed = [
        facing.name
        for facing in module.claddings
        if not facing.terrains or brief.terrain in facing.terrains
        if not facing.cultures or brief.culture in facing.cultures
    ]
    if module.claddings and cladding not in allowed:
        yield "module-cladding", f"may not be faced with {quoted(cladding or 'nothing')} in this place"


def _undercroft(survey: Survey, placed: Placed, module: Module, room: Room) -> Flaws:
    if not on_ground(placed.level) or survey.building.undercroft is None:
        yield "module-storey", "may stand only in an undercroft"
    elif (bears := module.capacity) is not None:
        loads = {name: built.load for name, built in survey.building.constructions.items()}
        piles = ([storey.room_at.get(at) for storey in survey.storeys.values()] for at in room.cells())
        carried = max(sum(loads.get(each.construction or "", 0) for each in pile if each) for pile in piles)
        if carried > bears:
            yield "module-load", f"carries a load of {carried}, and bears {bears}"


def _exits(survey: Survey, placed: Placed, module: Module, role: Role, room: Room) -> Flaws:
    """Yields the flaws in a module's exits. Each checks its own side of a door, which must be at an exit of both."""
    passages, room_at = survey.passages[placed.level], survey.storeys[placed.level].room_at
    edges = {exit: _edge(placed, exit) for exit in module.exits}
    ways = [edge for side in Side for edge in placed.rect.side(side).flanks() if edge in passages]
    if stray := [edge for edge in ways if edge not in edges.values()]:
        x, y = next(at for at in stray[0] if room_at.get(at) is room)
        yield "module-exit", f"has a way through its wall at {x},{y}, where it has no exit"
    if set(placed.spare) != (walled := {exit for exit, edge in edges.items() if edge not in passages}):
        yield "module-spare", f"must list as spare the exits that are walled up: {sorted(walled)}"
    if role.entrance and all(at in room_at for edge in ways for at in edge):
        yield "module-entrance", "is the main entrance, and has no outside door"


def _outward(face: str, placed: Placed) -> Side:
    dx, dy = OUTWARD[face]
    dx = -dx if placed.mirrored else dx
    for _ in range(placed.turns):
        dx, dy = -dy, dx
    return Side.between((0, 0), (dx, dy))


def _edge(placed: Placed, exit: Exit) -> Edge:
    """The edge of the grid at an exit of a placed module. A tie between two goes to the left and to the back."""
    half, _, face = exit.rpartition("-")
    x, y, w, h = placed.rect
    out, left, back = (_outward(each, placed) for each in (face, "left", "back"))
    nudge, aside = Fraction(1, 16), {"left": Fraction(1, 4), "right": Fraction(-1, 4), "": Fraction(0)}[half]
    column, row = (
        math.floor(
            start
            + Fraction(size, 2)
            + out.step[axis] * Fraction(size - 1, 2)
            + left.step[axis] * (size * aside + nudge)
            + back.step[axis] * nudge
        )
        for axis, (start, size) in enumerate(((x, w), (y, h)))
    )
    inside: Cell = column, row
    return edge_between(inside, out.of(inside))


def _programme(survey: Survey, entries: list[tuple[Placed, Module, Role]]) -> Iterator[Fault]:
    brief = survey.building.brief
    if (entrances := sum(role.entrance for _, _, role in entries)) != 1:
        yield Fault("module-entrance", f"one module must be the main entrance, and {entrances} are")
    count = sum(role.part == "room" for _, _, role in entries)
    if brief.modules not in (None, count):
        yield Fault("module-count", f"the brief has modules = {brief.modules}, and the building has {count}")
    for craft in Counter(brief.crafts or ()) - Counter(module.craft or "" for _, module, _ in entries):
        yield Fault("module-count", f"a workshop that the brief asks for is missing: {quoted(craft)}")
    counts = Counter(placed.module for placed, _, _ in entries)
    for name, most in {placed.module: module.most for placed, module, _ in entries}.items():
        if most is not None and counts[name] > most:
            yield Fault(
                "module-count", f"module {quoted(name)} is used {counts[name]} times, and at most {most}"
            )
