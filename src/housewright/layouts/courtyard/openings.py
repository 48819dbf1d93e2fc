"""The openings on a floor's courts and streets. Rooms turn to the courts, and show the street little but shops."""

from random import Random

from housewright.layouts.courtyard.floor import DomusFloor
from housewright.layouts.courtyard.ranges import LIT_CELLS, Bay
from housewright.layouts.purposes.suitability import NEED_NO_LIGHT
from housewright.model.geometry import Rect, Span
from housewright.model.levels import on_ground
from housewright.model.openings import OpeningKind
from housewright.model.plan import Ids
from housewright.model.storey import Opening

WIDE_M = 4.0  # at most, of the opening of a dining room or a shop
GATE_M = 2.0
GRILLE_M = (1.1, 2.1)  # the sill and the head of an unglazed window on a roofed court
HIGH_SILL_M = (1.5, 2.2)  # and of a window on the street, above the eyes of passers-by
SHOPKEEPER_CHANCE = 0.4  # that a shop is the household's own, with a door to the court


class _Piercing:
    def __init__(self, floor: DomusFloor, ids: Ids, rng: Random) -> None:
        self.floor, self.ids, self.rng = floor, ids, rng
        self.measures = floor.measures
        self.openings: list[Opening] = []

    def add(self, kind: OpeningKind, span: Span, heights: tuple[float, float] | None = None) -> None:
        sill, head = heights or (None, None)
        self.openings.append(Opening(self.ids.next(kind), kind, span, sill=sill, head=head))

    def passage(self, bay: Bay) -> None:
        """Adds an arch at each end of a passage, or a door where it meets the street or a yard."""
        tablinum = bay.kind == "tablinum"
        for side in (bay.row.side, bay.row.side.opposite):
            end = bay.rect.side(side)
            if not tablinum and side in self.floor.outer_walls(bay.rect):
                self.add("door", end)
            for quarter in self.floor.quarters:
                if wall := bay.rect.wall_with(quarter.court):
                    if wall == end and (quarter is bay.row.quarter or not tablinum):
                        self.add("door" if quarter.sky == quarter.court else "arch", end)
                    elif tablinum and (wall.horizontal, wall.line) == (end.horizontal, end.line):
                        self.add("arch", _middle(wall, max(LIT_CELLS, wall.length - 2)))

    def room(self, bay: Bay) -> None:
        """Opens a room on its court. One that has no wall there is left to the shared step that hangs doors."""
        wall = bay.rect.wall_with(bay.row.court)
        if wall is None:
            return
        lived_in = bay.kind not in NEED_NO_LIGHT
        if bay.front == "open":
            self.add("arch", wall)
        elif bay.kind == "landing":
            self.add("arch", max(wall.clear_of(self.floor.flights), key=lambda span: span.length))
        elif bay.front == "wide":  # between two stubs of wall, if it is long enough to have them
            width = min(wall.length - 2, self.measures.cells(WIDE_M) + wall.length % 2)
            self.add("arch", _middle(wall, width if width >= LIT_CELLS else wall.length))
        elif wall.length < LIT_CELLS:
            self.add("arch" if lived_in else "door", wall)
        else:
            edges = wall.edges()
            if _far_end(wall, bay.row.court):
                edges.reverse()
            edges.sort(key=bay.row.quarter.masks)
            self.add("door", edges[0])
            if lived_in:
                edge, on_yard = min(edges[2:0:-1], key=bay.row.quarter.masks), bay.row.quarter.use == "yard"
                self.add("window" if on_yard else "rail", edge, None if on_yard else GRILLE_M)

    def shop(self, bay: Bay) -> bool:
        """Opens a shop on the street, beside one cell of wall at least. Returns False if it has no street."""
        walls = self.floor.outer_walls(bay.rect)
        if not walls or not on_ground(self.floor.level):
            return False
        wall = walls.get(self.floor.street) or walls.get(bay.row.side) or next(iter(walls.values()))
        width = min(self.measures.cells(WIDE_M), max(1, wall.length - (2 if wall.length > 3 else 1)))
        self.add("arch", wall.middle(width))
        if bay.row.quarter.use != "peristyle" and self.rng.random() < SHOPKEEPER_CHANCE:
            self.room(bay)
        return True

    def outer_window(self, bay: Bay) -> None:
        """Adds a window in a room's outer wall: upstairs, and below only where the court gives too little light."""
        walls = self.floor.outer_walls(bay.rect)
        if (
            walls
            and bay.kind not in NEED_NO_LIGHT
            and (not on_ground(self.floor.level) or bay.frontage < LIT_CELLS)
        ):
            wall = walls.get(bay.row.side) or next(iter(walls.values()))
            self.add(
                "window", wall.part(wall.length // 2), HIGH_SILL_M if on_ground(self.floor.level) else None
            )

    def gates(self) -> None:
        """Adds an arch between each two courts that touch."""
        quarters = self.floor.quarters
        for index, one in enumerate(quarters):
            for other in quarters[:index]:
                if wall := one.court.wall_with(other.court):
                    width = min(wall.length, self.measures.cells(GATE_M))
                    self.add("arch", wall.middle(width))

    def back_gate(self) -> None:
        """Adds a back door to a court that reaches a street itself, for a house that has no passage to one."""
        walls = [
            (quarter.use == "atrium", side is not self.floor.street.opposite, -index, wall)
            for index, quarter in enumerate(self.floor.quarters)
            for side, wall in self.floor.outer_walls(quarter.court).items()
        ]
        if walls:
            self.add("door", min(walls)[-1].part(0))


def pierce(floor: DomusFloor, ids: Ids, rng: Random) -> list[Opening]:
    """Returns a floor's openings, with the front door first."""
    work = _Piercing(floor, ids, rng)
    bays = sorted(floor.bays(), key=lambda bay: bay.name != "fauces")
    for bay in bays:
        if bay.front == "through":
            work.passage(bay)
        elif bay.entry and (wall := bay.rect.wall_with(bay.entry.rect)):
            work.add("door", wall.part(wall.length // 2))
        elif not (bay.kind == "shop" and work.shop(bay)):
            work.outer_window(bay)
            work.room(bay)
    work.gates()
    if on_ground(floor.level) and not any(bay.name == "posticum" for bay in bays):
        work.back_gate()
    return work.openings


def _middle(wall: Span, width: int) -> Span:
    """A stretch of about some width that is centred on a wall."""
    width = min(wall.length, width)
    width += (wall.length - width) % 2 * (-1 if width > LIT_CELLS else 1)
    return wall.middle(width)


def _far_end(wall: Span, court: Rect) -> bool:
    """Whether the east or south end of a wall is the nearer to the middle of its court."""
    middle = 2 * court.x + court.w if wall.horizontal else 2 * court.y + court.h
    return 2 * wall.start + wall.length < middle
