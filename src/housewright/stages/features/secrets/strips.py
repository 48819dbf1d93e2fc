"""Secrets in the thickness of the plan: a strip of one cell is walled off along a blank wall of a large room.

A strip that takes the whole of a wall leaves the room its shape, so that the wall only seems thick. In a symmetric
house, the mirror image of the strip becomes an ordinary closet.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Side, Span, is_connected
from housewright.model.mirrors import Mirror
from housewright.model.outline import rects_of
from housewright.model.plan import Draft, Ids
from housewright.model.secrets import SECRET_PASSAGE, SECRET_ROOM
from housewright.model.storey import Opening, Room, Storey
from housewright.stages.features.secrets.doors import DISGUISES, busy_cells, hosts, hung_door, secret_door
from housewright.stages.frontage import frontages, window_edges
from housewright.stages.roofs.skyline import Skyline

LEAST_DEPTH_M = 2.9  # that a room keeps, from the strip to the wall opposite
NOOK_M = 2.6  # the length of a strip that takes only a corner
LONGEST_ROOM_M = 6.5  # a longer strip is good only for a passage
MOST_TRIALS = 40  # of the best strips

# The costs of a strip. The seed adds up to 1.
NOOK_COST = 1.5
OUTER_WALL_COST = 0.6  # for each cell of it, which would have no window
FRONT_COST = 4.0  # along the front wall
PLAIN_ROOM_COST = 1.0  # in a room that has no bookcase or hearth to hide the door
CELLAR_COST = 1.0


class Strip(NamedTuple):
    storey: Storey
    room: Room
    rect: Rect
    side: Side  # of the room

    def ends(self) -> list[Cell]:
        return list(dict.fromkeys(self.rect.strip(end)[:2] for end in self.side.across))


def wall_off_room(draft: Draft, rng: Random, outer: bool = False) -> Draft | None:
    """Adds a priest hole: a strip that is entered from the room that it was taken from.

    Only with `outer` may it lie along an outer wall, where it leaves a blank among the windows.
    """
    for strip in _best_strips(draft, rng, outer):
        is_short = strip.rect.area * draft.building.cell <= LONGEST_ROOM_M
        if is_short and (walled := _walled_off(draft, strip, SECRET_ROOM, rng.choice(strip.ends()), rng)):
            return draft._replace(building=walled)
    return None


def wall_off_passage(draft: Draft, rng: Random) -> Draft | None:
    """Adds a strip with a door at each end, between two rooms that no door joins."""
    for strip in _best_strips(draft, rng, outer=False):
        old, ends = strip.storey, strip.ends()
        busy, others = busy_cells(draft.building, old), hosts(draft.building, old) - {strip.room}
        for way in old.openings:
            if way.passable and strip.room in (rooms := old.rooms_beside(way.span)):
                others.difference_update(rooms)
        for near, far in (ends, ends[::-1]):
            exits = [s for s in Side if old.room_at.get(s.of(far)) in others and s.of(far) not in busy]
            if exits and (walled := _walled_off(draft, strip, SECRET_PASSAGE, near, rng)):
                storey, side = walled.storey(old.level), rng.choice(exits)
                if door := secret_door(walled, storey, side.of(far), side.opposite, rng):
                    return draft._replace(
                        building=walled.with_openings({old.level: [*storey.openings, door]})
                    )
    return None


def _best_strips(draft: Draft, rng: Random, outer: bool) -> list[Strip]:
    building = draft.building
    costs = [
        (cost + rng.random(), strip)
        for storey in (building.storeys if not building.modules else ())
        for cost, strip in _strips(building, storey)
        if outer or storey.below_ground or all(map(storey.is_indoors, strip.rect.beyond(strip.side).cells()))
    ]
    return [strip for _, strip in sorted(costs, key=lambda pair: pair[0])[:MOST_TRIALS]]


def _strips(building: Building, storey: Storey) -> Iterator[tuple[float, Strip]]:
    """Yields the strips that a storey's rooms can spare, each with its cost."""
    busy = busy_cells(building, storey) | building.over(storey.level).void_cells
    rooms, nook = hosts(building, storey), max(2, round(NOOK_M / building.cell))
    for room in (room for room in storey.rooms if room in rooms):
        kind, main = building.brief.kind(room.kind), max(room.rects, key=lambda rect: rect.area)
        for side in Side if kind.access != "circulation" else ():
            if (main.length(side) - 1) * building.cell < max(LEAST_DEPTH_M, kind.width):
                continue
            whole = main.strip(side)
            corners = [whole.strip(end, nook) for end in side.across] if whole.area > nook + 1 else []
            for rect in (whole, *corners):
                behind = [storey.room_at.get(cell) for cell in rect.beyond(side).cells()]
                is_spare = (room.area - rect.area) * building.cell**2 >= kind.area[0]
                if is_spare and rect.area > 1 and room not in behind and busy.isdisjoint(rect.cells()):
                    cost = NOOK_COST * (rect != whole) + PLAIN_ROOM_COST * (room.kind not in DISGUISES)
                    cost += CELLAR_COST if storey.below_ground else OUTER_WALL_COST * behind.count(None)
                    cost += FRONT_COST * (side is Side.SOUTH and None in behind)
                    yield cost, Strip(storey, room, rect, side)


def _walled_off(draft: Draft, strip: Strip, kind: str, end: Cell, rng: Random) -> Building | None:
    """The building with a strip made a secret room that has a door at one end, and its images made closets."""
    building, storey, side = draft.building, strip.storey, strip.side
    busy, ids = busy_cells(building, storey), Ids.after(building.storeys)
    mirrors = draft.plan.mirrors if storey.is_main else ()
    images = {mirror.rect(strip.rect): mirror for mirror in (*mirrors[::-1], Mirror())}
    cells = [cell for rect in images for cell in rect.cells()]
    if len(set(cells) - busy) < len(cells):
        return None
    for rect, mirror in images.items():
        if mirror.cell(side.opposite.of(end)) in busy.union(cells):
            return None
        own_kind = kind if rect == strip.rect else "closet"
        if not (parted := _parted(building, storey, rect, ids.next(own_kind), own_kind)):
            return None
        storey = parted
    for rect, mirror in images.items():
        inside, swing = mirror.cell(end), mirror.side(side)
        before = swing.opposite.of(inside)
        if rect == strip.rect:
            door = secret_door(building, storey, before, swing, rng)
        else:
            name = Ids.after([*building.storeys, storey]).next("door")
            door = hung_door(building, storey, Opening(name, "door", Span.between(before, inside)), swing)
        if door is None:
            return None
        storey = storey.with_openings([*storey.openings, door])
    return building.with_storeys(storey)


def _parted(building: Building, storey: Storey, rect: Rect, name: str, kind: str) -> Storey | None:
    """The storey with a rect taken from a room as a new one, unless the room can't do without it."""
    room = storey.room_at[rect[:2]]
    own = building.brief.kind(room.kind)
    left = set(room.cells()).difference(rect.cells())
    if room.id not in {host.id for host in hosts(building, storey)}:
        return None
    if not is_connected(left - building.flight_cells(storey.level)):
        return None
    is_on_outer_wall = not all(map(storey.is_indoors, rect.rim()))
    if is_on_outer_wall and own.window == "needed" and not _keeps_light(building, storey, room, left):
        return None
    rest = replace(room, rects=rects_of(left))
    lost = _neighbours(storey, room) - _neighbours(storey, rest)
    for other in (building.brief.kind(each.kind) for each in lost):
        if other.kind in own.adjoins + own.serves or own.kind in other.adjoins + other.serves:
            return None
    new = Room(name, kind, (rect,), True, room.construction, room.cladding)
    return replace(storey, rooms=(*(rest if each is room else each for each in storey.rooms), new))


def _keeps_light(building: Building, storey: Storey, room: Room, left: set[Cell]) -> bool:
    """Whether some cells of a room have wall enough for a window, that no roof covers."""
    walls = [wall for wall in frontages(building, storey) if wall.room.id == room.id]
    edges = window_edges(building, storey, walls).keys() - Skyline(building, storey, building.roofs).buried(
        walls
    )
    return sum(not left.isdisjoint(edge.beside()) for edge in edges) > 1


def _neighbours(storey: Storey, room: Room) -> set[Room]:
    return {other for rect in room.rects for cell in rect.rim() if (other := storey.room_at.get(cell))}
