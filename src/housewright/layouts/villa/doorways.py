"""Where in its wall each door stands: on an axis if it can, in line with another, or in a corner."""

from collections.abc import Iterator, Mapping
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.villa.floor import CIRCULATION, Envelope, Role, originals
from housewright.layouts.villa.frontispiece import entrance_hall
from housewright.layouts.villa.grid import DOUBLE_DOOR_M
from housewright.layouts.villa.ways import Ways
from housewright.model.brief import Brief
from housewright.model.building import Opening
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.kinds import RoomKind
from housewright.model.limits import MAX_SIDE_CELLS
from housewright.model.mirrors import images, squared
from housewright.model.openings import OpeningKind
from housewright.model.plan import Ids

ARCH_M = 2.2
GRAND = (Role.HALL, Role.GREAT, Role.GALLERY)  # two of these have double doors between them
DOOR_WALL_CELLS = 3  # of outer wall, for a door and a window


class Doorways:
    """The doors and arches of one storey, as they are placed."""

    def __init__(
        self,
        ways: Ways,
        kinds: Mapping[Rect, RoomKind],
        shell: Envelope,
        brief: Brief,
        ids: Ids,
        rng: Random,
    ) -> None:
        self.ways, self.kinds, self.brief, self.ids, self.rng = ways, kinds, brief, ids, rng
        self.shell = shell
        self.openings: list[Opening] = []
        self.busy: set[Cell] = set()  # the floor on both sides of each

    def inside(self) -> None:
        ways = self.ways
        done: set[tuple[Rect, ...]] = set()
        links = [(room, other) for room in ways.depth for other in ways.doors[room]]
        for room, other in sorted(links, key=lambda link: min(3, ways.walls[link[0]][link[1]].length)):
            if (room, other) not in done:
                done.update(pair[::step] for pair in ways.pairs(room, other) for step in (1, -1))
                self._join(room, other)

    def outside(self) -> None:
        """The front door, a garden door behind it, and a pair for the servants."""
        floor, mirrors = self.ways.floor, self.ways.mirrors
        hall = entrance_hall(floor)
        if not (walls := self.ways.outer_walls(hall, Side.SOUTH)):
            raise DoesNotFit("The villa's hall has no wall for a front door. Try another seed.")
        front = self._centred(walls[0], min(walls[0].length, self._double()))
        self._add("door", front)
        behind = min((room for room in floor if room.x <= front.x0 < room.east), key=lambda room: room.y)
        if floor[behind] not in (Role.HALL, Role.PORCH):
            self._way_out(behind, [Side.NORTH], self._double() if floor[behind] in GRAND else 1)
        service = [room for room, kind in self.kinds.items() if kind.side == "back"]
        passages = originals(
            (room for room, role in floor.items() if role in CIRCULATION and role is not Role.HALL), mirrors
        )
        for room in sorted(service, key=lambda room: self.kinds[room].kind != "kitchen") + passages:
            if self._way_out(room, [Side.WEST, Side.EAST, Side.NORTH], 1):
                break

    def _way_out(self, room: Rect, sides: list[Side], width: int) -> bool:
        if not all(self.kinds[twin].passable for twin, _ in self.ways.pairs(room, room)):
            return False
        for span in self._ways_out(room, sides, width):
            flanks = {cell for image in images(span, self.ways.mirrors) for cell in image.beside()}
            if flanks.isdisjoint(self.busy) and flanks.isdisjoint(self.ways.barred):
                self._add("door", span)
                return True
        return False

    def _ways_out(self, room: Rect, sides: list[Side], width: int) -> Iterator[Span]:
        """The middle of each wall that faces away from the house, and not into a court."""
        for side in sides:
            for wall in self.ways.outer_walls(room, side):
                line = Rect(wall.x0, wall.y0, wall.x1 - wall.x0, wall.y1 - wall.y0)
                if (
                    wall.length >= DOOR_WALL_CELLS
                    and self.shell.covered.isdisjoint(line.beyond(side).cells())
                    and not any(map(line.beyond(side, MAX_SIDE_CELLS).overlap, self.ways.floor))
                ):
                    yield self._centred(wall, width)

    def _double(self) -> int:
        return 2 if 2 * self.brief.cell <= DOUBLE_DOOR_M else 1

    def _centred(self, wall: Span, width: int) -> Span:
        """An opening of about some width in the middle of a wall, and exactly so on an axis."""
        if (
            wall.length % 2
            and not width % 2
            and any(mirror.span(wall) == wall for mirror in self.ways.mirrors)
        ):
            width -= 1
        return squared(wall.middle(width), self.ways.mirrors)

    def _join(self, room: Rect, other: Rect) -> None:
        wall, roles = self.ways.walls[room][other], [self.ways.floor[room], self.ways.floor[other]]
        if Role.PORCH in roles:
            return  # the front door is there already
        if all(role in CIRCULATION for role in roles):
            arch = max(1, round(ARCH_M / self.brief.cell))
            if Role.PASSAGE in roles and wall.length <= arch:
                self._add("arch" if Role.STAIR in roles else "open", wall)
            else:
                self._add("arch", self._place(wall, min(arch, wall.length), room, other))
        else:
            grand = all(role in GRAND for role in roles) and wall.length > 3
            self._add("door", self._place(wall, self._double() if grand else 1, room, other))

    def _place(self, wall: Span, width: int, room: Rect, other: Rect) -> Span:
        if any(mirror.span(wall) == wall and mirror.rect(room) == room for mirror in self.ways.mirrors):
            return self._centred(wall, width)
        dead_ends = [rect for rect in (room, other) if not self.kinds[rect].passable]
        in_line = {
            opening.span.start
            for opening in self.openings
            if opening.span.horizontal == wall.horizontal and opening.span.length == width
            if _borders(opening.span, room) or _borders(opening.span, other)
        }

        def awkwardness(offset: int) -> float:
            span = wall.part(offset, width)
            cells = span.beside()
            beside = [end.of(cell) for cell in cells for end in span.ends]
            cost = 4.0 * (not self.busy.isdisjoint(cells)) + 1.0 * (not self.busy.isdisjoint(beside))
            from_end = min(offset, wall.length - width - offset)
            if dead_ends:  # near a corner, which leaves a wall for the bed
                return cost + 0.3 * abs(from_end - (wall.length > 3)) + self.rng.random() / 4
            off_centre = abs(2 * offset + width - wall.length) / wall.length
            return (
                cost
                + 0.8 * (from_end == 0)
                + off_centre
                - 1.2 * (span.start in in_line)
                + self.rng.random() / 4
            )

        return wall.part(min(range(wall.length - width + 1), key=awkwardness), width)

    def _add(self, kind: OpeningKind, span: Span) -> None:
        for image in images(span, self.ways.mirrors):
            if self.shell.party.isdisjoint(image.beside()):
                self.openings.append(Opening(self.ids.next(kind), kind, image))
                self.busy.update(*image.flanks())


def _borders(span: Span, room: Rect) -> bool:
    return room.x <= span.x0 and span.x1 <= room.east and room.y <= span.y0 and span.y1 <= room.south
