"""Outside doors: the front door, those that rooms ask for, and the back doors of a larger house."""

import math
from collections.abc import Callable, Iterable, Sequence, Set
from functools import partial
from random import Random

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.cellars import cellar_doors, outlets, outside_hatches
from housewright.model.geometry import Cell, Rect, Span, cells_of, regions
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.levels import GROUND_LEVEL
from housewright.model.limits import MAX_PODIUM_M
from housewright.model.mirrors import images, squared
from housewright.model.openings import OpeningKind
from housewright.model.plan import Ids, Plan
from housewright.model.site import Site
from housewright.model.storey import Opening, Room
from housewright.model.waivers import Waiver
from housewright.stages.frontage import Daylight, Frontage, doorless_cells, frontages, yard_walls
from housewright.stages.ground.hillside_steps import WayOut, is_usable
from housewright.stages.ground.open_ground import Outdoors

BACK_DOOR_FROM_M2 = 55.0
FLOOR_PER_EXIT_M2 = 600.0
LONG_CLIMB_M = 3.5  # past this, a door would rather face another way

# The costs of a place for any outside door. The place that costs least is taken.
NOISE = 0.25  # the most that the seed adds
CLIMB_COST, LONG_CLIMB_COST = 1.5, 4  # for each metre of steps, and again for each metre past a long climb
MAX_CLIMB_COST = 14.0  # of the two together, so that the front door stays in the hall
CROWDED_COST = 2  # next to another door
CORNER_COST = 2  # in an inside corner
STAIR_COST = 1.5  # face to face with a stair
FURNITURE_COST = 40.0  # where a piece must be moved
LIGHT_WELL_COST = 8  # over the window of a cellar
NO_IMAGE_COST = 10  # for each mirror image that has no room
HEMMED_IN_COST = 20  # with no open ground before it, where only the user's own change puts a door
PINNED_COST = 100  # in a room whose contents are pinned
# The further costs of a place for the front door.
FRONT_ROOM_COSTS = {"circulation": 5, "shared": 8}  # by the access of its room. A hall costs nothing
PRIVATE_ROOM_COST = 30  # any other room
SHUT_IN_COST = 25  # on a court
NOT_IN_FRONT_COST = 10
SERVICE_ROOM_COST = 2  # a room that belongs at the back
# The further costs of a place for a back door, and for a door that a room's kind asks for.
PASSAGE_COST, LIVING_ROOM_COST = 1, 3  # a room that belongs at the back costs nothing
BACK_IN_FRONT_COST = 4  # a back door in the front
WRONG_SIDE_COST = 3  # the front for a room that belongs at the back, and the back for any other
FLANK_COST = 1.5  # neither the front nor the back
APART_M = 6  # each such distance from the nearest door takes 1 off a back door's cost

DoorCost = Callable[[Frontage, Span], float]  # the cost of a door at a span of a wall


class Entrances:
    """The outside doors of a ground storey, as they are added."""

    def __init__(self, building: Building, plan: Plan, rng: Random) -> None:
        self.building, self.rng = building, rng
        self.mirrors = mirrors = plan.mirrors
        self.storey = building.ground_storey
        self.flight = building.flight_cells(GROUND_LEVEL)
        self.furniture = doorless_cells(building, self.storey, mirrors)
        self.ids = Ids.after(building.storeys)
        self.walls: dict[str, list[Frontage]] = {room.id: [] for room in self.storey.rooms}
        self.kind_of = building.brief.kind
        self.daylight = Daylight(building, self.storey)
        for frontage in frontages(building, self.storey):
            if not frontage.yard and frontage.room.kind not in OPEN_SIDED:
                self.walls[frontage.room.id].append(frontage)
        for frontage in yard_walls(building, self.storey):
            if self.kind_of(frontage.room.kind).outside_door != "none":
                self.walls[frontage.room.id].append(frontage)
        self.walls |= {room: [] for room in plan.hidden}  # a door would give it away
        self.outdoors = Outdoors(building, building.ground) if building.ground else None
        # The ground that a cellar needs: round its hatches and its doors, and before its windows.
        ways = [Rect.around(stair.path) for stair in outside_hatches(building)]
        ways += [door.rect for door in cellar_doors(building)]
        self.reserved = set(cells_of(rect.grown(1) for rect in ways))
        self.wells = set(cells_of(outlet.rect for storey in building.storeys for outlet in outlets(storey)))
        self.usable: dict[Span, bool] = {}
        self.openings = list(self.storey.openings)
        self.doorways: list[Cell] = []  # the floor just inside each outside door
        self.fixed = {edge for opening in self.openings for edge in opening.span.edges()}
        for opening in (way for way in self.openings if way.passable and not way.secret):
            for pair in opening.span.flanks():
                if len(inside := [c for c in pair if c in self.storey.room_at]) == 1:
                    self.doorways += inside

    def cost_at(self, wall: Frontage, span: Span) -> float:
        """The cost of any door at a span of a wall, whether or not steps can be found for it."""
        cost = _off_centre(wall, span) + self._climb_cost(span) + self._surroundings_cost(wall, span, False)
        return cost + HEMMED_IN_COST * (not self._is_open(wall, span))

    def leads_out(self, room: Room) -> bool:
        return any(self.storey.room_at[cell] is room for cell in self.doorways)

    def refuse_if_too_steep(self, rooms: Iterable[Room], door: str) -> None:
        """Names the slope as the cause, if a place for a door to some rooms was given up for want of steps."""
        walls = [wall for room in rooms for wall in self.walls[room.id]]
        barred = (span for span, usable in self.usable.items() if not usable)
        if self.outdoors and any(wall.span.holds(span) for span in barred for wall in walls):
            under = self.outdoors.ground.under(rect for room in self.storey.rooms for rect in room.rects)
            raise DoesNotFit(
                f"The site is too steep: the ground falls {max(under) - min(under):.2f} m under the building, and "
                f"no {door} can be reached from walkable ground by steps that rise at most {MAX_PODIUM_M:g} m. "
                "Use gentler ground."
            )

    def add(
        self,
        rooms: Iterable[Room],
        cost_of: DoorCost,
        kind: OpeningKind = "door",
        width: int = 1,
        optional: bool = False,
    ) -> bool:
        """Adds the door that costs least, if any can be. An `optional` one is not worth the loss of symmetry."""
        places = [
            (
                cost_of(wall, span)
                + PINNED_COST * room.contents_pinned
                + _off_centre(wall, span)
                + self._climb_cost(span)
                + NOISE * self.rng.random(),
                span,
                wall,
            )
            for room in rooms
            if self.daylight.can_spare(room, width) and not (optional and room.contents_pinned)
            for wall in self.walls[room.id]
            for span in self._spans(wall, width)
        ]
        best, least = None, math.inf
        for cost, span, wall in sorted(places, key=lambda place: place[0]):
            if cost >= least:
                break
            if (
                self._clear(wall, span)
                and (cost := cost + self._surroundings_cost(wall, span, optional)) < least
            ):
                best, least = (wall, span), cost
        if not best:
            return False
        wall, span = best
        for frontage, doorway in [(wall, span), *self._twins(span)]:
            self.openings.append(Opening(self.ids.next(kind), kind, doorway))
            self.doorways += frontage.inside(doorway)
            self.daylight.take(frontage.room, doorway.length)
        return True

    def add_on_yard(self, wall: Frontage, span: Span, kind: OpeningKind) -> bool:
        """Adds a door between a room and a yard, unless a stair, another opening or the last window is there."""
        is_clear = self.flight.isdisjoint(wall.inside(span)) and self.fixed.isdisjoint(span.edges())
        if not (is_clear and self.daylight.can_spare(wall.room, span.length)):
            return False
        self.openings.append(Opening(self.ids.next(kind), kind, span))
        self.daylight.take(wall.room, span.length)
        return True

    def _spans(self, wall: Frontage, width: int) -> list[Span]:
        spans = [wall.span.part(start, width) for start in range(wall.span.length - width + 1)]
        if self.mirrors:
            spans = [even if wall.span.holds(even := squared(span, self.mirrors)) else span for span in spans]
        return spans

    def _twins(self, span: Span) -> list[tuple[Frontage, Span]]:
        """The images of a door, in the walls that can take them."""
        return [
            (wall, image)
            for image in images(span, self.mirrors)[1:]
            for cell in image.flanks()[0]
            if (room := self.storey.room_at.get(cell))
            if (kind := self.kind_of(room.kind)).passable or kind.outside_door != "none"
            if self.daylight.can_spare(room, image.length) and not room.contents_pinned
            for wall in self.walls[room.id]
            if wall.span.holds(image) and self._clear(wall, image)
        ]

    def _clear(self, wall: Frontage, span: Span) -> bool:
        return self._is_open(wall, span) and self.meets_the_ground(span)

    def _is_open(self, wall: Frontage, span: Span) -> bool:
        if any(cell in self.flight or cell in self.doorways for cell in wall.inside(span)):
            return False
        if self.fixed and not self.fixed.isdisjoint(span.edges()):
            return False
        before = wall.outside(span)
        if not (self.reserved.isdisjoint(before) and wall.takes_door(span, self.building)):
            return False
        before += [wall.facing.of(cell) for cell in before]
        room_at = self.storey.room_at
        return not any(cell in room_at for cell in before) and any(
            not any(end.of(cell) in room_at for cell in before) for end in span.ends
        )

    def meets_the_ground(self, span: Span) -> bool:
        """Whether a door could be walked to, by steps if need be."""
        if self.outdoors is None:
            return True
        if span not in self.usable:
            way = WayOut.through(self.storey, span, "a door")
            self.usable[span] = way is not None and is_usable(self.outdoors, way)
        return self.usable[span]

    def _climb_cost(self, span: Span) -> float:
        """On a slope, a door is best where it needs few steps."""
        if self.outdoors is None or not (way := WayOut.through(self.storey, span, "a door")):
            return 0
        drop = abs(way.drop(self.outdoors))
        return min(CLIMB_COST * drop + LONG_CLIMB_COST * max(drop - LONG_CLIMB_M, 0), MAX_CLIMB_COST)

    def _surroundings_cost(self, wall: Frontage, span: Span, optional: bool) -> float:
        """A door is best away from other doors and from inside corners, and not face to face with a stair."""
        x, y = wall.inside(span)[0]
        crowded = any(abs(x - dx) + abs(y - dy) <= span.length + 1 for dx, dy in self.doorways)
        cramped = wall.facing.opposite.of((x, y)) in self.flight
        cost = CROWDED_COST * crowded + CORNER_COST * wall.cornered(span, self.storey) + STAIR_COST * cramped
        cost += FURNITURE_COST * (not self.furniture.isdisjoint(span.beside()))
        cost += LIGHT_WELL_COST * (not self.wells.isdisjoint(wall.outside(span)))
        if self.mirrors:
            others = len(images(span, self.mirrors)) - 1
            lacking = others - len(self._twins(span))
            cost += others + (math.inf if optional and lacking else NO_IMAGE_COST * lacking)
        return cost


def _off_centre(wall: Frontage, span: Span) -> float:
    return abs(sum(span) - sum(wall.span)) / 2 / wall.span.length


def add_entrances(building: Building, plan: Plan, rng: Random, site: Site | None = None) -> Building:
    """Among neighbours, the front door is on the street, and another leads to each court that others need."""
    courts, ways = (site.courts, site.ways) if site else (frozenset(), ())
    entrances = Entrances(building, plan, rng)
    ground, kind_of = entrances.storey, building.brief.kind
    complete = plan.sealed and bool(entrances.doorways)
    front = building.facing
    axis = plan.mirror_x if front.step[1] else plan.mirror_y

    def at_the_front(wall: Frontage, span: Span) -> float:
        return front_cost(building, wall, span, axis) + SHUT_IN_COST * (
            not courts.isdisjoint(wall.outside(span))
        )

    def at_the_back(wall: Frontage, span: Span) -> float:
        kind = kind_of(wall.room.kind)
        cost = (
            0 if kind.side == "back" else PASSAGE_COST if kind.access == "circulation" else LIVING_ROOM_COST
        )
        nearest = min(math.dist(span[:2], doorway) for doorway in entrances.doorways)
        cost_of_side = {front.opposite: 0, front: BACK_IN_FRONT_COST}.get(wall.facing, FLANK_COST)
        return cost + cost_of_side - nearest * building.cell / APART_M

    for part in regions(ground.room_at):
        rooms = [room for room in ground.rooms if room.indoors and room.rects[0][:2] in part]
        if rooms and plan.hidden.issuperset(room.id for room in rooms):
            continue
        if part.isdisjoint(entrances.doorways) and not entrances.add(rooms, at_the_front):
            entrances.refuse_if_too_steep(rooms, "door")
            raise DoesNotFit(
                "No outside wall has room for a front door. Leave open ground beside a room, or fewer sides blind."
            )

    _add_rooms_own(building, entrances)

    floor = len(ground.room_at) * building.cell**2
    passable = [room for room in ground.rooms if room.kind != "room" and kind_of(room.kind).passable]
    for way in ways:
        entrances.add(passable, partial(_cost_off_way, way))
    back_doors = (floor >= BACK_DOOR_FROM_M2) + int(floor / FLOOR_PER_EXIT_M2 / (1 + len(plan.mirrors)))
    for _ in range(0 if complete else back_doors):
        entrances.add(
            [room for room in passable if _may_be_back_way(room, entrances)], at_the_back, optional=True
        )
    return building.with_openings({GROUND_LEVEL: entrances.openings})


def front_cost(building: Building, wall: Frontage, span: Span, axis: int | None = None) -> float:
    """The further cost of a place for the front door, which is best in a hall and in the middle of the front.

    An `axis` of symmetry, in half cells, takes the place of that middle.
    """
    kind = building.brief.kind(wall.room.kind)
    cost = 0 if kind.kind == "hall" else FRONT_ROOM_COSTS.get(kind.access, PRIVATE_ROOM_COST)
    cost += NOT_IN_FRONT_COST * (wall.facing is not building.facing) + SERVICE_ROOM_COST * (
        kind.side == "back"
    )
    along = int(not building.facing.step[1])
    width = building.size[along]
    return cost + abs(span[along] + span[along + 2] - (width if axis is None else axis)) / width


def _add_rooms_own(building: Building, entrances: Entrances) -> None:
    """The doors, gates and arches of the rooms whose kind has one, each as wide as there is room for."""
    kind_of, rooms = building.brief.kind, entrances.storey.rooms

    def on_its_side(wall: Frontage, span: Span) -> float:
        worst = building.facing if kind_of(wall.room.kind).side == "back" else building.facing.opposite
        return {worst: WRONG_SIDE_COST, worst.opposite: 0}.get(wall.facing, FLANK_COST)

    shut = []
    for room in rooms:
        kind = kind_of(room.kind)
        is_settled = room.contents_pinned or Waiver("outside-door", room.id) in building.waived
        if kind.outside_door != "none" and not (is_settled or entrances.leads_out(room)):
            widths = range(kind.door_cells(building.cell), 0, -1)
            if not any(entrances.add([room], on_its_side, _opening_for(kind), width) for width in widths):
                shut.append(room)
    yards = [room for room in rooms if not room.indoors and entrances.leads_out(room)]
    on_yards = _add_yard_doors(building, entrances, yards, shut)
    shut = [room for room in shut if room not in on_yards]
    for room in shut:
        served = sum(other.kind == room.kind and other not in shut for other in rooms)
        if served < sum(entry.required for entry in building.brief.rooms if entry.kind == room.kind):
            entrances.refuse_if_too_steep([room], f"door of the {room.kind}")
            if not building.brief.traits.one_room:  # whose front door serves
                raise DoesNotFit(
                    f"The {room.name or room.kind} has no outer wall with room for its "
                    f'{kind_of(room.kind).outside_door}. Give it one, or outside_door = "none".'
                )


def _add_yard_doors(
    building: Building, entrances: Entrances, yards: Sequence[Room], shut: Sequence[Room]
) -> list[Room]:
    """Opens the outbuildings, and the rooms that are `shut` for want of an outer wall, on some gated yards.

    Returns the rooms that gained a door.
    """
    opened: list[Room] = []
    walls = [wall for wall in frontages(building, entrances.storey) if wall.yard in yards] if yards else []
    for wall in sorted(walls, key=lambda wall: -wall.span.length):
        kind = entrances.kind_of(wall.room.kind)
        if (
            wall.room not in opened
            and not wall.room.contents_pinned
            and (kind.access == "outside" or wall.room in shut)
        ):
            span = wall.span.middle(min(wall.span.length, kind.door_cells(building.cell)))
            if entrances.add_on_yard(wall, span, _opening_for(kind)):
                opened.append(wall.room)
    return opened


def _opening_for(kind: RoomKind) -> OpeningKind:
    return "arch" if kind.outside_door == "arch" else "door"


def _cost_off_way(way: Set[Cell], wall: Frontage, span: Span) -> float:
    return 0 if all(cell in way for cell in wall.outside(span)) else math.inf


def _may_be_back_way(room: Room, entrances: Entrances) -> bool:
    return room.kind == "corridor" or not entrances.leads_out(room)
