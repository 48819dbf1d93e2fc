"""Finds the places where a square room could be built on to a storey, by sliding each likely size along each wall."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from housewright.editing.operations.massing.land import Land
from housewright.editing.operations.massing.outer_walls import ATTACHED
from housewright.editing.operations.massing.site_costs import Appraisal, Site
from housewright.model.building import Building
from housewright.model.cellars import cellar_doors, outside_hatches
from housewright.model.edits import AddRoom
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of, stretches
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.storey import Room, Storey

MOST_SIZES = 8  # that are tried
SLID_SIZES = 2  # the best, which go all along each wall. Others are tried at its ends and its middle
SIZE_PLAY_CELLS = 3  # by which a side may differ from that of a square of the usual area
MOST_SLENDER = 2.0  # length ÷ width
DEEPEST_OPEN_M = 3.0  # a portico or a loggia that is deeper darkens the rooms behind it
LEAST_JOINT_M = 2.0  # of wall, that a room shares with the house where it stands out past a corner
HOST_SHARE = 0.6  # of its back, or else of the wall of a room that was named, which the two must share

POOR_COST = 8.0  # if the best place costs so much, every size is tried everywhere, and past the corners

# The costs of a size.
SIZE_COST = 2.5  # times the logarithm of its area ÷ the usual one
TOO_SMALL_COST = 2.0  # for one under its kind's least area
SLENDER_COST = 1.0  # for each width by which it is longer than wide
DEEP_COST = 0.5  # for one that stands out farther than it is long


def _usual_sizes(kind: RoomKind, cell: float) -> list[tuple[float, int, int]]:
    """The likeliest sizes of a kind of room, each as its cost and then its length and its depth in cells."""
    usual, narrowest = math.sqrt(kind.area[0] * kind.area[1]), max(1, round(kind.width / cell))
    side = max(narrowest, round(math.sqrt(usual) / cell))
    sides = range(max(narrowest, side - SIZE_PLAY_CELLS), side + SIZE_PLAY_CELLS + 1)

    deepest = DEEPEST_OPEN_M if kind.kind in OPEN_SIDED else math.inf

    def cost(length: int, depth: int) -> float:
        area, slenderness = length * depth * cell**2, max(length, depth) / min(length, depth)
        misfit = SIZE_COST * abs(math.log(area / usual)) + TOO_SMALL_COST * (area < kind.area[0])
        misfit += SIZE_COST * max(0.0, depth * cell - deepest)
        return misfit + SLENDER_COST * (slenderness - 1) + DEEP_COST * (depth > length)

    sizes = ((a, b) for a in sides for b in sides if max(a, b) <= MOST_SLENDER * min(a, b))
    return sorted((cost(*size), *size) for size in sizes)[:MOST_SIZES]


def outer_walls(storey: Storey) -> Iterator[tuple[Span, Side]]:
    """Yields each straight outer wall of a storey from corner to corner, with the way that it faces."""
    rows = defaultdict[tuple[Side, int], list[int]](list)
    for span, before, after in storey.borders:
        if not (before and after):
            rows[span.sides[bool(before)], span.line] += range(span.start, span.start + span.length)
    for (facing, line), starts in rows.items():
        for start, stop in stretches(sorted(starts)):
            yield Span.along(facing.step[1] != 0, line, start, stop), facing


class AnnexSearch:
    """The places for one new room on one storey. `reasons` counts why others would not do."""

    def __init__(self, building: Building, storey: Storey, edit: AddRoom, host: Room | None) -> None:
        self._building, self._storey, self._edit, self._host = building, storey, edit, host
        self._land, self.reasons = Land(building), Counter[str]()
        self._door = next(
            (way for way in storey.openings if way.id == edit.where.beside and way.passable), None
        )
        self._taken, self._bearing = self._taken_cells(), self._bearing_cells()

    def sites(self) -> list[Site]:
        """Each place that suits what was asked, with its cost. More are sought if the likely ones are poor."""
        appraisal = Appraisal(self._building, self._storey, self._edit, self._host, self._bearing or set())
        found = dict[Rect, Site]()
        for is_thorough in (False, True):
            fresh = (site for site in self._along_walls(is_thorough) if site.rect not in found)
            free = [site for site in fresh if self._is_as_asked(site) and self._is_free(site.rect)]
            found |= {
                site.rect: site for site in sorted(filter(None, map(appraisal.priced, free)), reverse=True)
            }
            if any(site.cost < POOR_COST for site in found.values()):
                break
        self.reasons["it could have no door there"] += len(free)
        return list(found.values())

    def _along_walls(self, is_thorough: bool) -> Iterator[Site]:
        edit, where, host = self._edit, self._edit.where, self._host
        usual = _usual_sizes(edit.purpose, self._building.cell)
        for wall, facing in outer_walls(self._storey):
            behind = Rect.around(wall.cells_on(facing.opposite))
            if (where.sides and facing not in where.sides) or (
                host and not any(map(behind.overlap, host.rects))
            ):
                continue
            sizes = [(0.0, *(edit.size if wall.horizontal else edit.size[::-1]))] if edit.size else usual
            for rank, (cost, length, depth) in enumerate(sizes):
                x, y, *_ = behind.beyond(facing, depth)
                slides = rank < SLID_SIZES or bool(host or where.cell) or edit.purpose.side == "front"
                for offset in self._offsets(wall.length, length, is_thorough, slides):
                    rect = (
                        Rect(x + offset, y, length, depth)
                        if wall.horizontal
                        else Rect(x, y + offset, depth, length)
                    )
                    yield Site(cost, self._storey.level, rect, facing, wall)

    def _offsets(self, wall: int, length: int, is_thorough: bool, slides: bool) -> Iterable[int]:
        """Where a room of some length may start, in cells from the west or north end of a wall."""
        spare, joint = wall - length, min(wall, length, math.ceil(LEAST_JOINT_M / self._building.cell))
        if is_thorough:
            return range(joint - length, wall - joint + 1)
        return range(spare + 1) if slides and spare >= 0 else sorted({0, spare // 2, spare})

    def _is_as_asked(self, site: Site) -> bool:
        """Whether a place is at the cell, before the door and against the room that were named."""
        rect, host = site.rect, self._host
        if (asked := self._edit.where.cell) and not rect.grown(1).has(asked):
            return False
        if self._door and not rect.side(site.facing.opposite).holds(self._door.span):
            return False
        if not host:
            return True
        back = rect.beyond(site.facing.opposite)
        shared = sum(part.area for part in map(back.overlap, host.rects) if part)
        wall = sum(
            self._storey.room_at.get(cell) is host for cell in site.wall.cells_on(site.facing.opposite)
        )
        return shared > 0 and shared >= HOST_SHARE * min(back.area, wall)

    def _is_free(self, rect: Rect) -> bool:
        reason = self._land.obstacle(rect, self._storey.on_ground)
        if not reason and self._bearing is not None and not self._bearing.issuperset(rect.cells()):
            is_cellar = self._storey.below_ground
            reason = (
                "too little earth is left under the house there"
                if is_cellar
                else "it has no lower part to stand on"
            )
        if not reason and not self._taken.isdisjoint(rect.cells()):
            reason = "a wing, a bay, a pediment or a cellar's way out is in the way"
        self.reasons.update([reason] if reason else [])
        return not reason

    def _taken_cells(self) -> set[Cell]:
        """The cells that can't be built on: the rooms, and the space round bays, towers, hatches and pediments."""
        building, storey = self._building, self._storey
        pediments = (*storey.pediments, *building.under(storey.level).pediments)
        rects = [
            Rect.around(span.beside()) for span in (*storey.lined_edges, *(each.span for each in pediments))
        ]
        rects += [rect.grown(1) for room in storey.rooms if room.kind in ATTACHED for rect in room.rects]
        if storey.on_ground:
            rects += [Rect.around(stair.path[1:]).grown(1) for stair in outside_hatches(building)]
            rects += [door.rect.grown(1) for door in cellar_doors(building)]
        return {*storey.room_at, *cells_of(rects)}

    def _bearing_cells(self) -> set[Cell] | None:
        """The cells that a room upstairs could stand on or a cellar lie under, or None on the ground."""
        building, storey, built = self._building, self._storey, self._building.constructions
        if storey.on_ground:
            return None
        other = building.ground_storey if storey.below_ground else building.under(storey.level)
        rooms = (
            room
            for room in other.rooms
            if room.load_bearing and not room.projects and room.kind not in ATTACHED
        )
        strong = (
            room for room in rooms if room.construction not in built or built[room.construction].capacity
        )
        return {cell for room in strong for cell in room.cells()} - other.lined_cells
