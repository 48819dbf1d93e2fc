"""Which purposes a space could have, and how much an architect would mind each of them there."""

import math
from collections.abc import Sequence

from housewright.layouts.purposes.spaces import Space
from housewright.model.brief import Brief
from housewright.model.geometry import Rect
from housewright.model.kinds import OPEN_SIDED, RoomKind
from housewright.model.levels import above_ground
from housewright.model.usual_rooms import UsualRooms

TOLERANCE = 1e-6  # in metres or square metres
KITCHEN_SHARE = 0.025  # of all the floor, at least
USUAL_SPACES = 35  # the counts of spare purposes, and the kitchen's reach, are for a house of so many
SERVICE_REACH_M = 5.5  # from the kitchen: a service room farther off is out of place
NEED_NO_LIGHT = ("store", "privy", "vault", "closet", "pantry", "buttery", "room", "shop", "landing")


class Costs:
    """The weights by which purposes are matched to spaces. Those of size are for each factor of e."""

    OVERSIZE = 5.0  # past the purpose's greatest area
    LARGE, SMALL = 0.4, 1.5  # above and below the middle of its range
    SMALL_KITCHEN = 6.0  # below its share of the house
    UPSTAGING = 8.0  # a service room that is larger than the kitchen
    REARWARD, FORWARD, ANY_SIDE = 1.0, 1.6, 0.4  # a front room at the back, the reverse, and any other room
    BLANK_FACADE = 9.0  # a windowless room where its twin has a window
    CLOSET_LIVED_IN = 2.0  # a room that needs a window, in a closet
    WINDOW_WASTED, CLOSET_WINDOW_WASTED = 1.2, 0.3  # on a room that could do without
    WRONG_QUARTER = 12.0  # a purpose that belongs in other quarters
    PRIZED_QUARTER = 6.0  # a purpose that belongs nowhere, in a quarter that is kept for others
    SERVICE_ON_AXIS = 4.0
    SERVICE_IN_THE_WAY, SERVICE_BEFORE_SPARE = 3.0, 0.3  # for each room beyond it, with a purpose or without
    SERVICE_CUT_OFF = 3.0  # with no door to a hall or to another service room
    BEHIND_SERVICE, BESIDE_KITCHEN = 5.0, 0.5  # a room of the family's
    DEPTH = 0.7  # a shared room deep inside, or a private one at the door
    DEAD_END_WASTED = 1.5  # on a shared room among the bedrooms
    SUITE_WASTED = 3.0  # a private purpose that parts a closet from its room, or needs no closet and has one
    THOROUGHFARE = 8.0  # for each way into a private room past the first
    REPEATED = 2.5  # a spare purpose that has been given as often as its count
    SAME_STOREY = 1.5  # for each other room of its kind there
    CROWDED = 4.0  # for each other close by, of a kind that comes once in so many m²
    NO_DOOR_YET, UNSERVED = 1.0, 6.0  # to a room that it adjoins; and no wall with the room that it serves
    PARTNER_BEFORE = 5.0  # it is reached through the room that is to adjoin it
    LISTED_KIND_LOST, LAST_OF_KIND_LOST = 20.0, 2.0  # the purpose that the layout had made the space for
    ALREADY = -100.0  # for each of the kind and the name that the space has already
    NOISE = 0.6
    MOST = 4.5  # past which a room that nobody insists on is left out


class Suitability:
    """Judges purposes against the spaces of one house, as they stand when it is asked."""

    def __init__(self, spaces: Sequence[Space], usual: UsualRooms, brief: Brief) -> None:
        self.usual, self.cell, self.strict = usual, brief.cell, brief.traits.doors_follow_purposes
        self.storeys = 1 + max(space.level for space in spaces)
        self.scale = max(1.0, len(spaces) / USUAL_SPACES)
        self._kitchen_m2 = KITCHEN_SHARE * sum(space.area for space in spaces)
        self._kitchens: list[Space] = []
        self._to_kitchen: dict[Space, float] = {}  # in metres, once there is a kitchen
        self._spaces = spaces
        self._at_home = frozenset().union(*usual.quarters.values())

    def note_kitchen(self, kitchen: Space) -> None:
        self._kitchens.append(kitchen)
        for space in self._spaces:
            self._to_kitchen[space] = min(self.apart(space, kitchen), self._to_kitchen.get(space, math.inf))

    def apart(self, one: Space, other: Space) -> float:
        """Returns the metres between two spaces in plan, from wall to wall."""
        return _gap(one.rects[0], other.rects[0]) * self.cell

    def fits(self, space: Space, entry: RoomKind, insist: bool = False) -> bool:
        """Whether a space could have a purpose. To `insist` may put a private room where people pass through."""
        if space.area < entry.area[0] - TOLERANCE or space.width < entry.width - TOLERANCE:
            return False
        if space.roofed != entry.roofed or space.level not in entry.levels(self.storeys):
            return False
        if (entry.window == "needed" and not space.airy) or (
            entry.outside_door != "none" and not space.on_street
        ):
            return False
        if space.purpose and space.is_already(entry):
            return True
        if not space.spare or (entry.window == "none" and space.glazed and entry.roofed):
            return False
        if space.gloomy and entry.window != "needed":
            return entry.kind in NEED_NO_LIGHT or entry.access == "outside"
        if not self.strict:
            return not is_structural(entry) and (entry.passable or insist or space.ways_in() <= 1)
        if entry.access == "closet":
            return space.is_dead_end_closet
        before = space.source and space.source.purpose
        if entry.kind in OPEN_SIDED or (before and not before.passable):
            return False
        return entry.passable or space.ways_in() == 1

    def cost(self, space: Space, entry: RoomKind) -> float:
        """Returns how ill a purpose suits a space that it fits."""
        least, most = entry.area
        size = math.log(space.area / math.sqrt(least * most))
        cost = Costs.LARGE * size if size > 0 else -Costs.SMALL * size
        if space.area > most:
            cost += Costs.OVERSIZE * math.log(space.area / most)
        if entry.kind == "kitchen":
            cost += Costs.SMALL_KITCHEN * max(0.0, math.log(min(self._kitchen_m2, most) / space.area))
        if entry.window == "none":
            cost += Costs.BLANK_FACADE * space.in_facade
        elif entry.window == "needed":
            cost += Costs.CLOSET_LIVED_IN * space.closet
        elif space.airy:
            cost += Costs.CLOSET_WINDOW_WASTED if space.closet else Costs.WINDOW_WASTED
        cost += self._depth_cost(space, entry)
        label = entry.name if entry.name in self._at_home else entry.kind
        at_home = label in self.usual.quarters.get(space.quarter, ())
        if self._at_home and not at_home:
            prized = Costs.PRIZED_QUARTER * (space.quarter in self.usual.prized)
            cost += prized + Costs.WRONG_QUARTER * (label in self._at_home)
        if entry.side == "back":  # in a quarter of their own, service rooms need not be near the kitchen
            return cost if at_home and entry.kind != "kitchen" else cost + self._service_cost(space, entry)
        cost += Costs.REARWARD * space.rearward if entry.side == "front" else Costs.ANY_SIDE
        if above_ground(space.level) or entry.access == "closet":
            return cost
        before = space.source.purpose if space.source else None
        cost += Costs.BEHIND_SERVICE * (before is not None and before.side == "back")
        return cost + Costs.BESIDE_KITCHEN * (self._to_kitchen.get(space) == 0)

    def _service_cost(self, space: Space, entry: RoomKind) -> float:
        """Returns the cost of a service room's place: they keep together, at the back and out of the way."""
        beyond = space.beyond()
        cost = Costs.FORWARD * (1 - space.rearward) + Costs.SERVICE_ON_AXIS * space.on_axis
        cost += sum(Costs.SERVICE_IN_THE_WAY if s.purpose else Costs.SERVICE_BEFORE_SPARE for s in beyond)
        if self._kitchens:
            cost += (self._to_kitchen[space] / SERVICE_REACH_M) ** 2 / self.scale - 1
            next_door = [other.purpose for other in space.doors]
            served = any(kind and (kind.side == "back" or kind.access == "circulation") for kind in next_door)
            cost += Costs.SERVICE_CUT_OFF * (bool(next_door) and not served)
        if entry.kind == "kitchen":  # what lies behind it can only be another service room
            ratio = max((other.area for other in beyond), default=0) / space.area
        else:
            ratio = space.area / max((kitchen.area for kitchen in self._kitchens), default=math.inf)
        return cost + Costs.UPSTAGING * math.log(max(1.0, ratio))

    def _depth_cost(self, space: Space, entry: RoomKind) -> float:
        """Returns the cost of a room's depth: shared rooms lie near the door, and leave dead ends to the private."""
        doors = len(space.doors)
        if entry.access == "shared" and entry.side != "back":
            among_bedrooms = above_ground(space.level) or self.storeys == 1
            return Costs.DEPTH * space.depth + Costs.DEAD_END_WASTED * (among_bedrooms and doors == 1)
        if entry.access != "private":
            return 0.0
        if space.closet and (host := space.source):
            return Costs.SUITE_WASTED * (host.purpose is None and len(host.doors) <= 3)
        cost = Costs.DEPTH * (1 - space.depth)
        if doors > 1:
            cost += Costs.THOROUGHFARE * (space.ways_in() - 1) + Costs.SUITE_WASTED * (
                entry.window != "needed"
            )
        return cost


def is_structural(kind: RoomKind) -> bool:
    """Whether a kind is made by a plan's walls, as a hall or a portico is, and not by the use of a room."""
    return kind.access == "circulation" or kind.kind in (*OPEN_SIDED, "impluvium")


def _gap(one: Rect, other: Rect) -> int:
    return max(0, one.x - other.east, other.x - one.east) + max(0, one.y - other.south, other.y - one.south)
