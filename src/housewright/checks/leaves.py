"""Checks that with every door open no two leaves cross, and none bars a door, a stair or a passage.

An open leaf stands square to its wall. It is read as a screen along the hinge's side of each cell that it reaches.
"""

import math
from collections.abc import Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from housewright.checks.fault import Fault, named
from housewright.checks.shafts import APPROACH_M
from housewright.checks.survey import TOLERANCE_M, Edge, Survey, edge_between
from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.geometry import Cell, Side, neighbours
from housewright.model.storey import Opening, Storey
from housewright.model.thickness import Thickness, door_width
from housewright.solids.leaves import hinges_of, swing_of

DETOUR_STEPS = 2  # on bare floor, how much longer the way past a leaf may be than straight round its tip
NOOK_CELLS = 2  # so little floor behind a leaf, among furniture, is no passage


class OpenLeaf(NamedTuple):
    """An open leaf. Its lengths are in metres."""

    door: Opening
    hinge: Side
    swing: Side
    cells: list[Cell]  # the cells that it stands in, from the wall outward
    face: float  # the distance from the grid line to the wall's face
    width: float


def faults(survey: Survey) -> Iterator[Fault]:
    for storey in survey.building.storeys:
        leaves = list(open_leaves(survey.building, storey))
        floor = _WalkableFloor(survey, storey, leaves)
        crossed: set[str] = set()
        standing: dict[Cell, list[OpenLeaf]] = {}
        for leaf in leaves:
            for cell in leaf.cells:
                for other in standing.setdefault(cell, []):
                    if other.hinge is not leaf.hinge.opposite and leaf.door.id not in crossed:
                        crossed |= {leaf.door.id, other.door.id}
                        message = f"the open leaves of {named(other.door)} and {named(leaf.door)} cross"
                        yield Fault("leaves-cross", message, storey.level, cell)
                standing[cell].append(leaf)
        for leaf in leaves:
            if leaf.door.id not in crossed and (flaw := floor.struck_by(leaf) or floor.barred_by(leaf)):
                rule, words, cell = flaw
                yield Fault(rule, f"the open leaf of {named(leaf.door)} {words}", storey.level, cell)


def open_leaves(building: Building, storey: Storey) -> Iterator[OpenLeaf]:
    """Yields the leaves of a storey's doors, opened. A door in no wall, or on a flight, is another check's fault."""
    thickness, flights = Thickness.of(building), building.flight_cells(storey.level)
    for door in (way for way in storey.openings if way.kind == "door"):
        flanks = door.span.flanks()
        hinges, swing = hinges_of(building, storey, door), swing_of(building, storey, door)
        side, (dx, dy) = door.span.sides.index(swing), swing.step
        before, behind = storey.room_at.get(flanks[0][side]), storey.room_at.get(flanks[0][1 - side])
        if before is behind or flanks[0][side] in flights:
            continue
        outer = behind and behind.indoors and not (before and before.indoors and before.kind != "portico")
        face = thickness.outward if outer else thickness.inward
        width = door_width(door.span.length, building.cell, thickness) / len(hinges)
        reach = math.ceil((face + width - TOLERANCE_M) / building.cell)
        for hinge in hinges:
            x, y = flanks[0 if hinge is door.span.ends[0] else -1][side]
            yield OpenLeaf(door, hinge, swing, [(x + n * dx, y + n * dy) for n in range(reach)], face, width)


Flaw = tuple[str, str, Cell]  # a rule, the end of its sentence, and a place


class _WalkableFloor:
    """Where one can step on a storey, with all its doors open."""

    def __init__(self, survey: Survey, storey: Storey, leaves: list[OpenLeaf]) -> None:
        self.survey, self.storey, level = survey, storey, storey.level
        self.thickness = Thickness.of(survey.building)
        self.screens = {edge_between(cell, leaf.hinge.of(cell)) for leaf in leaves for cell in leaf.cells}
        self.ways = survey.passages[level]
        self.built = survey.flights[level] | survey.pillared[level]
        self.furnished = self.built | survey.blocked[level]
        # The edges at which one steps on and off a stair, and those that one crosses along outside steps.
        onward = (flight.rect.side(flight.heading) for steps in storey.steps for flight in steps.onward)
        self.treads = survey.stair_ends[level].union(*(span.flanks() for span in onward))

    def struck_by(self, leaf: OpenLeaf) -> Flaw | None:
        """The flaw if a wall, a stair or a column stops a leaf before it is open. Furniture has a rule of its own."""
        size, room_at = self.survey.building.cell, self.storey.room_at.get
        into_wall = len(leaf.cells) * size - leaf.face - leaf.width < self.thickness.inward - TOLERANCE_M
        cells = [*leaf.cells, leaf.swing.of(leaf.cells[-1])] if into_wall else leaf.cells
        for cell, onward in pairwise(cells):
            way = self.ways.get(edge_between(cell, onward))
            if room_at(cell) is not room_at(onward) and not (way and way.kind != "door"):
                return "leaf-strikes", "runs into a wall", cell
        for cell in leaf.cells:
            if cell in self.survey.flights[self.storey.level]:
                return "leaf-bars-stair", "reaches over a stair", cell
            for column in self.survey.shafts[self.storey.level].get(cell, ()):
                if self._sweeps(leaf, column):
                    return "leaf-strikes", f"runs into {named(column)}", cell
        return None

    def _sweeps(self, leaf: OpenLeaf, column: Column) -> bool:
        """Whether a leaf meets a column as it turns. One that stands in the doorway has a rule of its own."""
        (along, out), radius = self._from_hinge(leaf, column.at), column.diameter / 2
        in_doorway = along > 0 and out + leaf.face - radius < APPROACH_M
        within = along > -radius and out > 0 and math.hypot(max(along, 0), out) < leaf.width + radius
        return within and not in_doorway

    def barred_by(self, leaf: OpenLeaf) -> Flaw | None:
        """The flaw for the first door, stair or passage that an open leaf stands across, or None."""
        for cell in leaf.cells:
            beside = leaf.hinge.of(cell)
            edge = edge_between(cell, beside)
            way = self.ways.get(edge)
            if way and (way.kind == "door" or way.span.length == 1):
                return "leaf-bars-door", f"stands across {named(way)}", cell
            if edge in self.treads:
                return "leaf-bars-stair", "stands across a stair", cell
            if (way or self._in_one_room(edge)) and not self._can_be_passed(leaf, edge):
                return "leaf-bars-passage", "bars a passage", cell
        return None

    def _can_be_passed(self, leaf: OpenLeaf, edge: Edge) -> bool:
        """Whether there is a short way round on the bare floor, and some way round among the furniture."""
        shortest = 2 * len(leaf.cells) + 1
        if self.built.isdisjoint(edge) and not self._leads_round(edge, self.built, shortest + DETOUR_STEPS):
            return False
        if len(self.furnished) == len(self.built) or not self.furnished.isdisjoint(edge):
            return True
        rooms = [room for room in map(self.storey.room_at.get, edge) if room]
        if len(rooms) < 2 or self._is_nook(edge[edge[0] in leaf.cells]):
            return True
        return self._leads_round(edge, self.furnished, rooms[0].area + rooms[1].area)

    def _is_nook(self, start: Cell) -> bool:
        """Whether furniture and leaves close a cell into a scrap of floor that leads nowhere."""
        nook = [start]
        for cell in nook:
            for onward in neighbours(cell):
                step = edge_between(cell, onward)
                if len(nook) > NOOK_CELLS or step in self.ways or step in self.treads:
                    return False
                free = onward not in nook and onward not in self.furnished
                if free and step not in self.screens and self._in_one_room(step):
                    nook.append(onward)
        return True

    def _leads_round(self, edge: Edge, obstacles: Set[Cell], most_steps: int) -> bool:
        """Whether one can walk from one side of an edge to the other, within the rooms beside it."""
        room_at, (start, goal) = self.storey.room_at.get, edge
        one, other = room_at(start), room_at(goal)
        steps_to, queue = {start: 0}, [start]
        for cell in queue:
            if steps_to[cell] == most_steps:
                break
            for onward in neighbours(cell):
                if onward in steps_to or onward in obstacles:
                    continue
                room, step = room_at(onward), edge_between(cell, onward)
                joined = room is room_at(cell) or ((room is one or room is other) and step in self.ways)
                if joined and step not in self.screens:
                    if onward == goal:
                        return True
                    steps_to[onward] = steps_to[cell] + 1
                    queue.append(onward)
        return False

    def _in_one_room(self, edge: Edge) -> bool:
        return self.storey.room_at.get(edge[0]) is self.storey.room_at.get(edge[1])

    def _from_hinge(self, leaf: OpenLeaf, point: tuple[float, float]) -> tuple[float, float]:
        """How many metres a point lies from a hinge, along the shut leaf and along the open one."""
        size, span = self.survey.building.cell, leaf.door.span
        x, y = (point[0] - (span.x0 + span.x1) / 2) * size, (point[1] - (span.y0 + span.y1) / 2) * size
        (hinge_x, hinge_y), (swing_x, swing_y) = leaf.hinge.step, leaf.swing.step
        jamb = leaf.width if span.length > 1 else leaf.width / 2
        return jamb - x * hinge_x - y * hinge_y, x * swing_x + y * swing_y - leaf.face
