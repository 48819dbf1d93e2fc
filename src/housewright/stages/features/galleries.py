"""Cuts voids out of a storey, and makes galleries of the floor that is left round them.

A room that loses cells stays a room if what is left is still a good one. Otherwise the rest of it joins the gallery, as
do the landings and corridors that are cut, so that the gallery carries the ways that they did.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Span, cells_of, is_connected, regions
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.outline import rects_of, within_squares
from housewright.model.plan import Draft, Ids
from housewright.model.storey import Opening, Room, Storey
from housewright.stages.frontage import frontages, window_edges

LEAST_RAIL_M = 2.5  # along each void, so that there is a gallery to speak of


class UpperStorey:
    """The storey over a hall, with what any cut in it must keep."""

    def __init__(self, draft: Draft, storey: Storey) -> None:
        building, plan = draft
        self.building, self.storey, self.kind = building, storey, building.brief.kind
        self.flight = building.flight_cells(storey.level)
        stairs = building.stairs_at(storey.level)
        self.heads = [stair.head for stair in stairs if stair.levels[1] == storey.level]
        self.held = self.flight.union(stair.end_on(storey.level) for stair in stairs)  # these stay floor
        self.twins = [mirror.twins(storey) for mirror in plan.mirrors]
        lights = [edge for way in storey.openings if way.is_glazed for edge in way.span.edges()]
        if not plan.glazed:
            lights += window_edges(building, storey, frontages(building, storey))
        self.lit = {cell for edge in lights for cell in edge.beside()}

    def may_cut(self, room: Room) -> bool:
        return room.indoors and not room.void and room.kind not in OPEN_SIDED

    def cut(self, taken: Set[Cell], voids: Sequence[Rect], hall: Set[Cell]) -> Storey | None:
        """The storey with some cells `taken` for voids and their galleries, or None if it would then be unsound."""
        storey, air = self.storey, set(cells_of(voids))
        if not self.held.isdisjoint(air):
            return None
        touched = {room.id: room for room in map(storey.room_at.__getitem__, sorted(taken))}
        left = {name: self._remainder(room, taken, hall) for name, room in touched.items()}
        ids = Ids.after(self.building.storeys)
        rooms = [room for room in storey.rooms if room.id not in touched]
        floor = {cell for room in touched.values() for cell in room.cells()} - air
        for name, room in touched.items():
            images = (left.get(twins[name].id, ()) for twins in self.twins if name in twins)
            if left[name] and all(len(image) == len(left[name]) for image in images):
                rooms.append(replace(room, rects=rects_of(left[name])))
                floor -= left[name]

        def made(kind: str, cells: Set[Cell], name: str | None = None) -> Room:
            was = storey.room_at[min(cells)]
            walling = was.construction, was.cladding
            return Room(ids.next(name or kind), kind, rects_of(cells), True, *walling, name)

        galleries = list(regions(sorted(floor)))
        if not all(is_connected(cells - self.flight) for cells in galleries):
            return None
        rooms += [made("landing", cells, "gallery") for cells in galleries]
        rooms += [replace(made("void", set(void.cells())), void=True) for void in voids]
        after = replace(storey, rooms=tuple(rooms))
        kept = self._openings(after)
        rails = list(self._rails(after))
        lengths = Counter(room.id for rail in rails for room in after.rooms_beside(rail))
        if kept is None or any(r.void and lengths[r.id] * self.building.cell < LEAST_RAIL_M for r in rooms):
            return None
        if not (self._is_served(after) and self._keeps_the_list(after)):
            return None
        return after.with_openings([*kept, *(Opening(ids.next("rail"), "rail", span) for span in rails)])

    def _remainder(self, room: Room, taken: Set[Cell], hall: Set[Cell]) -> set[Cell]:
        """The cells with which a room that is cut stays a room, or none if it is to join the gallery."""
        kind, cell = self.kind(room.kind), self.building.cell
        cells = set(room.cells()) - taken
        if kind.access == "circulation" or (kind.passable and cells <= hall):
            return set()
        side = min(max(1, round(kind.width / cell)), *room.rects[0][2:])
        core = within_squares(cells, side)
        is_lit = kind.window != "needed" or not self.lit.isdisjoint(core)
        is_good = len(core) * cell**2 >= kind.area[0] and is_lit and is_connected(core - self.flight)
        return core if is_good and core.issuperset(self.held.intersection(room.cells())) else set()

    def _openings(self, after: Storey) -> list[Opening] | None:
        """The layout's openings that are still in a wall, or None if a room's door would open on a void."""
        kept = []
        for opening in after.openings:
            pairs = [tuple(map(after.room_at.get, edge)) for edge in opening.span.flanks()]
            if any(one is other for one, other in pairs):
                continue
            if not opening.passable or after.void_cells.isdisjoint(opening.span.beside()):
                kept.append(opening)
            elif not all(room and (room.void or room.name == "gallery") for pair in pairs for room in pair):
                return None
        return kept

    def _rails(self, after: Storey) -> Iterator[Span]:
        """Yields the stretches between a void and the floor of a gallery, a landing or a corridor."""
        for span, *pair in after.borders:
            floors = [room for room in pair if room and not room.void]
            if all(pair) and len(floors) == 1 and self.kind(floors[0].kind).access == "circulation":
                yield from span.clear_of(self.flight)

    def _is_served(self, after: Storey) -> bool:
        """Whether each stair still serves the rooms that it did, and one of them serves each gallery."""
        served = self._served(after)
        floors = {room.id for room in after.rooms if not room.void}
        galleries = floors - {room.id for room in self.storey.rooms}
        kept = all(now >= before & floors for before, now in zip(self._served_before, served, strict=True))
        return kept and galleries <= set().union(*served)

    @cached_property
    def _served_before(self) -> list[set[str]]:
        return self._served(self.storey)

    def _served(self, storey: Storey) -> list[set[str]]:
        """For each stair, the ids of the rooms that doors could lead to from it. A private room leads to closets."""
        beside: defaultdict[str, list[Room]] = defaultdict(list)
        for span, one, other in storey.borders:
            if one and other and not (one.void or other.void) and any(span.clear_of(self.flight)):
                beside[one.id].append(other)
                beside[other.id].append(one)
        found = []
        for head in self.heads:
            reached = [storey.room_at[head]]
            found.append(served := {reached[0].id})
            for room in reached:
                kind = self.kind(room.kind)
                for other in beside[room.id]:
                    is_own = kind.access == "private" and self.kind(other.kind).access == "closet"
                    if other.id not in served and (kind.passable or is_own) and room.kind not in OPEN_SIDED:
                        served.add(other.id)
                        reached.append(other)
        return found

    def _keeps_the_list(self, after: Storey) -> bool:
        """Whether the building still has the rooms that its brief requires, beside those that they are to adjoin."""
        before, brief = self.building, self.building.brief
        changed = before.with_storeys(after)
        for entry in brief.rooms:
            required = sum(
                other.required
                for other in brief.rooms
                if (other.kind, other.name) == (entry.kind, entry.name)
            )
            if entry.required and _count(changed, entry) < min(required, _count(before, entry)):
                return False
        staying = {room.id for room in after.rooms}
        return {pair for pair in self._partners(self.storey) if pair[0] in staying} <= self._partners(after)

    def _partners(self, storey: Storey) -> set[tuple[str, str]]:
        """Each room's id with each kind that it is to adjoin, and does."""
        pairs = ((one, other) for _, *pair in storey.borders for one, other in (pair, pair[::-1]))
        return {
            (one.id, other.kind)
            for one, other in pairs
            if one and other and other.kind in self.kind(one.kind).adjoins + self.kind(one.kind).serves
        }


def _count(building: Building, entry: RoomKind) -> int:
    """How many of a building's rooms would do for an entry of its brief."""
    levels = entry.levels(building.brief.storey_count)
    return sum(
        (room.kind, room.name) == (entry.kind, entry.name) and room.area * building.cell**2 >= entry.area[0]
        for storey in building.storeys
        if storey.level in levels
        for room in storey.rooms
    )
