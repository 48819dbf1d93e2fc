"""Which rooms of a building are joined by a door.

Doors spread from the outside doors as a cheapest spanning tree, so that each room is entered from the most
public room beside it. The doors that the plan wants, and some that make loops, are added to that.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, Span
from housewright.model.headroom import Headroom
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.mirrors import Mirror
from housewright.model.plan import Plan
from housewright.model.secrets import SECRET_ROOM
from housewright.model.storey import Room, Storey
from housewright.stages.frontage import Daylight, doorless_cells

LOOPS_FROM_M2 = 55.0  # of a storey
MOST_DOORS = 3  # a room with more has no wall left for furniture
DEAD_END = 10.0  # added to the cost of entering one, so that all passable rooms are reached first
FURNITURE_COST = 40.0  # of a door for which a piece must be moved
PINNED_COST = 1000.0  # of a new door between two rooms whose contents are pinned
INTRUSION = 100.0  # the cost of leaving a dead end, which a drawing or a courtyard house's corner can force
NEVER_CROSSED = ("privy", "bathroom", SECRET_ROOM)  # if any other dead end would do

Link = tuple[str, str]  # the room that one comes from, and the room that one enters


class Joints:
    """The stretches of wall, between each two rooms of a building, that an ordinary door could join."""

    def __init__(self, building: Building, plan: Plan) -> None:
        mirrors = plan.mirrors
        rooms = [(s, r) for s in building.storeys for r in s.rooms if not (r.void or r.id in plan.hidden)]
        self.rooms = {room.id: room for _, room in rooms}
        self.storey = {room.id: storey for storey, room in rooms}
        self.kind = {room.id: building.brief.kind(room.kind) for room in self.rooms.values()}
        self.spans: dict[str, dict[str, list[Span]]] = {room: {} for room in self.rooms}
        self.furnished: set[frozenset[str]] = set()  # the pairs whose wall has furniture all along it
        for storey in building.storeys:
            flight = building.flight_cells(storey.level)
            if storey.attic:
                flight |= Headroom(building, storey).too_low_for_doors()
            mirrored = flight.union(m.cell(cell) for m in mirrors if storey.is_main for cell in flight)
            taken = {
                edge for way in storey.openings if way.secret or not way.passable for edge in way.span.edges()
            }
            for span, before, after in storey.borders:
                if not (before and after and before.id in self.rooms and after.id in self.rooms):
                    continue
                clear = list(span.clear_of(mirrored, taken))
                if not clear and self.kind[before.id].access == self.kind[after.id].access == "circulation":
                    clear = list(span.clear_of(flight, taken))  # a way through matters more than symmetry
                if clear:
                    spans = self.spans[before.id].setdefault(after.id, [])
                    spans += clear
                    self.spans[after.id][before.id] = spans
            if storey.furniture:
                self._avoid_furniture(storey, doorless_cells(building, storey, mirrors))
            if not all(room.indoors for room in storey.rooms):
                self._spare_last_windows(storey, Daylight(building, storey))
        self.twins = {
            mirror: {
                room: twin.id
                for storey in building.main_storeys
                for room, twin in mirror.twins(storey).items()
                if room in self.rooms and twin.id in self.rooms
            }
            for mirror in mirrors
        }

    def between(self, link: Link) -> list[Span]:
        return self.spans[link[0]][link[1]]

    def are_pinned(self, *rooms: str) -> bool:
        """Whether the user has pinned the contents of some rooms, so that they want no new door."""
        return all(self.rooms[room].contents_pinned for room in rooms)

    def meet_at_a_corner(self, link: Link) -> bool:
        """Whether two rooms share only one cell's length of wall, though neither is as narrow as a passage."""
        narrowest = min(min(self.rooms[room].rects[0][2:]) for room in link)
        return narrowest > 2 and sum(span.length for span in self.between(link)) == 1

    def reflections(self, one: str, other: str) -> dict[Mirror, Link]:
        """The images of a link, in the mirrors in which it has one."""
        return {
            mirror: (twin[one], twin[other])
            for mirror, twin in self.twins.items()
            if one in twin and twin.get(other) in self.spans[twin[one]]
        }

    def _avoid_furniture(self, storey: Storey, taken: set[Cell]) -> None:
        """Leaves two rooms only the stretches that are clear of some cells, if they have any, or no wall at all."""
        for room in storey.rooms:
            for other, spans in self.spans.get(room.id, {}).items():
                if self.kind[room.id].access == self.kind[other].access == "circulation":
                    continue
                if clear := [part for span in spans for part in span.clear_of(taken)]:
                    spans[:] = clear
                else:
                    self.furnished.add(frozenset((room.id, other)))

    def _spare_last_windows(self, storey: Storey, daylight: Daylight) -> None:
        """A lived-in room gets no door to a yard if that might leave it no wall for a window."""
        for room in storey.rooms:
            yards = [other for other in self.spans.get(room.id, ()) if not self.rooms[other].indoors]
            if room.indoors and not daylight.can_spare(room, len(yards)):
                for yard in yards:
                    del self.spans[room.id][yard], self.spans[yard][room.id]


class Circulation(NamedTuple):
    links: list[Link]  # that are to have a new door
    joined: set[frozenset[str]]  # the pairs of rooms that a fixed opening or a stair joins already
    reached: list[str]  # all the rooms, in the order in which one comes to them


def link_rooms(building: Building, joints: Joints, plan: Plan, rng: Random) -> Circulation:
    ways, entered = _ways(building, joints.rooms)
    wanted = {frozenset(pair) for pair in plan.wanted}
    joined = {frozenset((one, other)) for one in ways for other in ways[one]}
    links, reached = _spread(joints, ways, entered, wanted, plan.sealed, rng)
    if not plan.sealed:
        links += loops(building, joints, joined.union(map(frozenset, links)), wanted, rng)
    return Circulation(links, joined, reached)


def _ways(building: Building, rooms: Container[str]) -> tuple[defaultdict[str, list[str]], list[str]]:
    """The rooms to which fixed openings and stairs already lead from each room, and those entered from outside.

    The household does not come in by a secret way, or up from the cellars, or go down to them through a dead end.
    Only the given `rooms` count, as an edit by hand may have left a door or a stair leading into a void or a wall.
    """

    def is_dead_end(room: Room) -> bool:
        return building.brief.traits.doors_follow_purposes and not building.brief.kind(room.kind).passable

    ways: defaultdict[str, list[str]] = defaultdict(list)
    entered = []
    for storey in building.storeys:
        for opening in (way for way in storey.openings if way.passable and not way.secret):
            one, other = map(storey.room_at.get, opening.span.flanks()[0])
            if any(room and room.id not in rooms for room in (one, other)):
                continue
            if one and other:
                ways[one.id].append(other.id)
                ways[other.id].append(one.id)
            elif (room := one or other) and not storey.below_ground:
                entered.append(room.id)
    for stair in (stair for stair in building.stairs if not stair.secret):
        lower, upper = map(building.storey, stair.levels)
        foot, head = lower.room_at.get(stair.foot), upper.room_at.get(stair.head)
        if not (foot and head and foot.id in rooms and head.id in rooms):
            continue
        if not (upper.on_ground and is_dead_end(head)):
            ways[head.id].append(foot.id)
            ways[foot.id] += [head.id] * (not upper.on_ground)
    return ways, entered


def _spread(
    joints: Joints,
    ways: defaultdict[str, list[str]],
    entered: list[str],
    wanted: set[frozenset[str]],
    sealed: bool,
    rng: Random,
) -> tuple[list[Link], list[str]]:
    """The new doors that reach every room, and the rooms in the order that they were reached."""
    # A shop with its own street door is still joined to the house, so such doors are the last resort.
    apart = ("circulation", "outside")
    queue = [
        (0.0 if sealed or rank == 0 or joints.kind[room].access in apart else INTRUSION / 2, room, "")
        for rank, room in enumerate(entered)
    ]
    heapq.heapify(queue)
    reached: dict[str, None] = {}
    links = []
    while queue:
        _, room, source = heapq.heappop(queue)
        if room in reached:
            continue
        reached[room] = None
        if source:
            links.append((source, room))
            for twin_source, twin in joints.reflections(source, room).values() if joints.twins else ():
                if twin_source in reached:
                    heapq.heappush(queue, (-2.0, twin, twin_source))
        for other in ways[room]:
            heapq.heappush(queue, (-1.0, other, ""))
        for other in joints.spans[room]:
            if other not in reached:
                is_wanted = frozenset((room, other)) in wanted
                images = joints.reflections(room, other).values() if joints.twins else ()
                cost = max(
                    entry_cost(joints.kind[a], joints.kind[b], is_wanted) for a, b in ((room, other), *images)
                )
                cost += FURNITURE_COST * (frozenset((room, other)) in joints.furnished)
                cost += PINNED_COST * joints.are_pinned(room, other)
                heapq.heappush(queue, (cost + rng.random() / 4, other, room))
    for room, storey in joints.storey.items():
        if room not in reached:
            x, y, _, _ = joints.rooms[room].rects[0]
            raise DoesNotFit(
                f"No door can reach the {joints.rooms[room].kind} at ({x}, {y}) on storey {storey.level}. "
                "Give it a wall in common with another room, away from the stair."
            )
    return links, list(reached)


def entry_cost(source: RoomKind, target: RoomKind, wanted: bool) -> float:
    """How unlike a real house it is for one kind of room to be entered from another."""
    cost = 0.0 if target.passable else DEAD_END
    if target.access == "closet" and source.access == "private":
        return cost + (0.0 if wanted else 0.5 if source.window == "needed" else 4.0)
    if not source.passable:
        return INTRUSION + cost + (source.window == "needed") + 2 * (source.kind in NEVER_CROSSED)
    if wanted:
        return cost
    if source.access == "circulation":
        return cost + (target.access != "circulation")
    if source.kind in OPEN_SIDED:  # it is the way into the house, and not from room to room
        return cost + 6 + (target.access != "circulation")
    return cost + 2 + _mismatch(source, target) + 3 * (not source.roofed)


def _mismatch(one: RoomKind, other: RoomKind) -> bool:
    """Whether a door would join the service rooms to the others."""
    return (one.side == "back") != (other.side == "back")


def loops(
    building: Building,
    joints: Joints,
    joined: set[frozenset[str]],
    wanted: set[frozenset[str]],
    rng: Random,
) -> Iterator[Link]:
    """Doors between passable rooms that the tree left out."""
    doors = Counter(room for pair in joined for room in pair)
    through = {room for room, kind in joints.kind.items() if kind.passable and kind.kind not in OPEN_SIDED}
    pairs = [
        (one, other)
        for one, others in joints.spans.items()
        for other in others
        if one < other and one in through and other in through and frozenset((one, other)) not in joined
        if frozenset((one, other)) in wanted or frozenset((one, other)) not in joints.furnished
        if not joints.are_pinned(one, other)
        # One pair stands for all its images.
        if all(
            through.issuperset(link) and sorted(link) >= [one, other] and frozenset(link) not in joined
            for link in joints.reflections(one, other).values()
        )
    ]
    rng.shuffle(pairs)

    def oddness(pair: Link) -> int:
        one, other = (joints.kind[room] for room in pair)
        if frozenset(pair) in wanted:
            return 0
        if joints.meet_at_a_corner(pair):
            return 2
        return 0 if "circulation" in (one.access, other.access) else 1 + _mismatch(one, other)

    looped = set()
    for pair in sorted(pairs, key=oddness):
        storey = joints.storey[pair[0]]
        if odd := oddness(pair):
            if any(map(joints.are_pinned, pair)):
                continue
            if building.brief.loops == 0 or len(storey.room_at) * building.cell**2 < LOOPS_FROM_M2:
                continue
            crowded = max(doors[room] for room in pair) >= MOST_DOORS
            if storey.level in looped and (odd > 1 or crowded or rng.random() >= building.brief.loops):
                continue
        looped.add(storey.level)
        doors.update(pair)
        yield pair[::-1] if joints.kind[pair[1]].access == "circulation" else pair
