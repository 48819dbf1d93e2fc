"""Where there is light, and what a guard sees."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product

from housewright.model.geometry import Cell, Side, cells_of
from housewright.model.heist import Place, Pose, Rules
from housewright.model.storey import Storey
from housewright.play.board import Board
from housewright.play.ground_ways import Edge
from housewright.play.overlooks import Overlook, overlooks_of
from housewright.shell import shell_of


@dataclass(slots=True, eq=False)
class Ray:
    """The lines of sight that have come through the same cells so far."""

    onward: dict[Cell, "Ray"] = field(default_factory=dict)  # by the next cell of each
    ends: bool = False  # some line ends in the cell that it has come to


Lines = list[tuple[Ray, Cell]]  # lines of sight, each with the cell that it has come to


class Sight:
    """The lit places of a board, and the places that a guard sees from each pose."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board, self.rules = board, rules
        self.overlooks = overlooks_of(board.building)
        self._cones: dict[Pose, frozenset[Place]] = {}
        self._screens = {level: self._screens_on(storey) for level, storey in board.storeys.items()}

    @cached_property
    def lit(self) -> frozenset[Place]:
        """The places that are lit: the open air by the moon, and a room by its lamp or by one across a void.

        With no lamp at all, the halls are.
        """
        board, brief = self.board, self.board.building.brief
        lamplit = {place for storey in board.storeys.values() for place in self._lamplit(storey)}
        open_air = {place for place in board.moves if place[1:] not in board.storeys[place[0]].room_at}
        shone_on = {
            (level, *cell)
            for level, storey in board.storeys.items()
            for room in storey.rooms
            if not room.covered or (not lamplit and brief.kind(room.kind).access == "circulation")
            for cell in room.cells()
        }
        return frozenset(open_air | (lamplit | shone_on) & board.moves.keys())

    def cone(self, pose: Pose) -> frozenset[Place]:
        """The places where a guard would see the thief. Stairs and voids show some of other storeys."""
        if pose not in self._cones:
            self._cones[pose] = frozenset(self._seen(pose, _rays(self.rules, pose[3])))
        return self._cones[pose]

    def sees(self, pose: Pose, place: Place) -> bool:
        """Whether a place is in a guard's cone. Only the lines to that place are followed."""
        offset = place[1] - pose[1], place[2] - pose[2]
        return place in self._seen(pose, _rays(self.rules, pose[3], offset))

    def _seen(self, pose: Pose, rays: Ray) -> list[Place]:
        """A line of sight keeps to one storey, or passes once through a void between a hall and its gallery."""
        board, place, cell = self.board, pose[:3], pose[1:3]
        upper = pose[0] if place in board.shut_in else board.flights.get(place, pose[0])
        seen = []
        for level in {pose[0], upper} & self._screens.keys():
            lines = self._followed(level, cell, [(rays, cell)])
            seen += self._ends(level, cell, lines)
            for other, cells, void in self.overlooks_from((level, *cell)):
                passed = self._followed(other, cell, [line for line in lines if line[1] in void])
                seen += self._ends(other, cell, [line for line in passed if line[1] in cells])
        return seen

    def _followed(self, level: int, eye: Cell, begun: Lines) -> Lines:
        """Returns some lines of sight, and all that they lead on to on a storey."""
        (x, y), screens, lines = eye, self._screens[level], list(begun)
        known = dict(begun) if len(begun) > 1 else None  # of several, one may lead to another
        for ray, cell in lines:
            for (dx, dy), onward in ray.onward.items():
                if (cell, ahead := (x + dx, y + dy)) not in screens and not (known and onward in known):
                    lines.append((onward, ahead))
        return lines

    def _ends(self, level: int, eye: Cell, lines: Lines) -> list[Place]:
        """The places at the ends of some lines that are lit or near enough: on a storey, or on a flight up to it."""
        board, lit, dark, seen = self.board, self.lit, self.rules.sight_dark**2, []
        moves, hiding, flights = board.moves, board.hiding, board.flights
        for ray, (x, y) in lines:
            if ray.ends:
                near = (x - eye[0]) ** 2 + (y - eye[1]) ** 2 <= dark
                place, below = (level, x, y), (level - 1, x, y)
                if (place in lit or (near and place in moves)) and place not in hiding:
                    seen.append(place)
                if below in flights and below not in board.shut_in and (near or below in lit):
                    seen.append(below)
        return seen

    def overlooks_from(self, place: Place) -> list[Overlook]:
        """What the room of a place looks up or down on through a void."""
        room = self.board.room(place)
        return self.overlooks.get(room.id, []) if room else []

    def _screens_on(self, storey: Storey) -> set[Edge]:
        """The steps from cell to cell that no line of sight takes."""
        walls = shell_of(self.board.building, storey).edges.items()
        edges = {edge.flanks()[0] for edge, way in walls if not way or way.secret or not way.traits.sight}
        edges |= {(after, before) for before, after in edges}
        for piece in storey.furniture:
            if piece.blocks and self.board.building.design(piece).tall:
                edges |= {(side.of(cell), cell) for cell in piece.rect.cells() for side in Side}
        return edges

    def _lamplit(self, storey: Storey) -> Iterator[Place]:
        building = self.board.building
        for piece in storey.furniture:
            x, y, w, h = piece.rect
            room, reach = storey.room_at.get((x, y)), building.design(piece).light / building.cell
            if room and reach:
                glow = piece.rect.grown(math.ceil(reach))
                middle = x + (w - 1) / 2, y + (h - 1) / 2
                near = cells_of(filter(None, map(glow.overlap, room.rects)))
                places = [(storey.level, *cell) for cell in near]
                for level, cells, _ in self.overlooks.get(room.id, ()):
                    places += [(level, *cell) for cell in cells]
                yield from [place for place in places if math.dist(place[1:], middle) <= reach]


@lru_cache(maxsize=2048)
def _rays(rules: Rules, facing: Side, only: Cell | None = None) -> Ray:
    """Returns the tree of sight lines from a guard's cell to each cell of the cone, or to `only` one, as offsets."""
    root, (ahead_x, ahead_y) = Ray(), facing.step
    far, cosine = rules.sight, math.cos(math.radians(rules.cone / 2))
    for dx, dy in [only] if only else product(range(-far, far + 1), repeat=2):
        distance = math.hypot(dx, dy)
        if 0 < distance <= far and dx * ahead_x + dy * ahead_y >= distance * cosine - 1e-9:
            for across_first in (True, False):
                ray = root
                for cell in _line(dx, dy, across_first):
                    ray = ray.onward.setdefault(cell, Ray())
                ray.ends = True
    return root


def _line(dx: int, dy: int, across_first: bool) -> Iterator[Cell]:
    """Yields the cells that a line from (0, 0) crosses. Where it meets a corner, it may pass on either side."""
    x = y = 0
    while (x, y) != (abs(dx), abs(dy)):
        lead = (2 * x + 1) * abs(dy) - (2 * y + 1) * abs(dx)
        if lead < 0 or (lead == 0 and across_first):
            x += 1
        else:
            y += 1
        yield x if dx > 0 else -x, y if dy > 0 else -y
