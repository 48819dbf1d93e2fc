"""Puts an opening into a wall on the user's word, or takes one out, and says what it joins."""

from collections.abc import Iterable, Iterator
from itertools import islice

from housewright.editing.openings.changes import shut_in, without_openings
from housewright.editing.openings.dormers import with_dormer, without_dormer
from housewright.editing.openings.hanging import Allowed, hung_in
from housewright.editing.openings.ranking import Ranking
from housewright.editing.openings.siting import Siting
from housewright.editing.openings.steps import with_steps_following
from housewright.editing.openings.walls import ends_of, walls_of
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.openings import OpeningKind, double_door_cells
from housewright.model.storey import Opening, Storey
from housewright.model.things import pinned
from housewright.model.ways import rooms_reached, ways_of

MOST_HUNG = 16  # places at which a door is tried for a way to hang it
NOUNS = {"door": "door", "arch": "arch", "open": "opening", "window": "window", "rail": "rail"}

Pairs = frozenset[frozenset[str]]


def opening_of(building: Building, name: str) -> tuple[Storey, Opening]:
    """The opening of an id, after its storey."""
    return next((storey, way) for storey in building.storeys for way in storey.openings if way.id == name)


def pairs_joined(storey: Storey, way: Opening) -> Pairs:
    """The pairs of rooms, or of a room and the outside, between which one walks through an opening."""
    ends = (ends_of(storey, edge) for edge in way.span.edges() if way.passable)
    return frozenset(frozenset(pair) for pair in ends if pair)


def place_of(storey: Storey, way: Opening) -> str:
    """Words for an opening's wall, as in "between hall-1 and study-1" or "in the north wall of hall-1"."""
    if not (ends := ends_of(storey, way.span.part(0))):
        return "in no wall"
    if OUTSIDE not in ends:
        return f"between {ends[0]} and {ends[1]}"
    return f"in the {way.span.sides[ends.index(OUTSIDE)]} wall of {max(ends)}"


def taken_out(building: Building, level: int, way: Opening) -> Building:
    """The building without an opening, and without its dormer if it is the window of one."""
    return without_dormer(without_openings(building, level, way.id), level, way.span)


def objection_to_shutting(before: Building, after: Building, way: Opening, apart: Pairs) -> str | None:
    """Why a way can't be shut, if it leaves some rooms with no way in, and with no other wall that could have one."""
    if not way.passable or not (shut := shut_in(before, after)):
        return None
    reached = rooms_reached(ways_of(after))
    for storey in after.storeys:
        sources = reached | {OUTSIDE} if storey.on_ground else reached
        walls = (wall for room in storey.rooms if room.id in shut for wall in walls_of(storey, room))
        if any(w.leads_to in sources and frozenset((w.room.id, w.leads_to)) not in apart for w in walls):
            return None
    room = min(shut.intersection(frozenset().union(*apart)) or shut)
    return f"it is the only way into {room}, which has no other wall for a door"


class Fitter:
    """Fits openings on one storey, each as if it were the only new one. It remembers why the first would not fit."""

    def __init__(self, building: Building, level: int, old: Opening | None = None) -> None:
        """An `old` opening is taken out, as the new one is to be in its place."""
        self.start, self._level, self._old = building, level, old
        self.building = taken_out(building, level, old) if old else building
        self.siting = Siting(self.building, level)
        self.reason: str | None = None

    def objection(self, way: Opening, siting: Siting | None = None) -> str | None:
        """Why an opening can't be where it is. An unpinned window makes way for a door, or one that grows."""
        siting = siting or self.siting
        prevails = way.passable or bool(self._old and way.span.length > self._old.span.length)
        for other in siting.overlapped_by(way):
            if not (is_replaced(other, way) or (other.is_window and prevails and not other.pinned)):
                return f"{other.id} is there"
        return next((flaw.words for flaw in siting.flaws(way)), None)

    def each_of(
        self, ways: Iterable[Opening], allowed: Allowed = lambda door: True
    ) -> Iterator[tuple[Building, Opening]]:
        """Yields the building with each of some openings that fits, pinned and hung, and that opening."""
        for building, way in islice(filter(None, map(self._sited, ways)), MOST_HUNG):
            if done := hung_in(building, self._level, pinned(way), allowed=allowed):
                order = {each.id: n for n, each in enumerate(self.start.storey(self._level).openings)}
                openings = sorted(
                    done.storey(self._level).openings, key=lambda w: order.get(w.id, len(order))
                )
                yield with_steps_following(self.start, done.with_openings({self._level: openings})), way
            else:
                leaf = "its leaf" if way.has_leaf else "the door beside it"
                self.reason = self.reason or f"{leaf} would have no room to open"

    def _sited(self, way: Opening) -> tuple[Building, Opening] | None:
        building, siting = self.building, self.siting
        if way.is_window and (raised := with_dormer(building, self._level, way)):
            building, way = raised
            siting = Siting(building, self._level)
        if objection := self.objection(way := siting.fitted(way), siting):
            self.reason = self.reason or objection
            return None
        gone = [other.id for other in siting.overlapped_by(way) if is_replaced(other, way)]
        return without_openings(building, self._level, *gone) if gone else building, way

    def refusal(self, lead: str) -> HousewrightError:
        return HousewrightError(f"{lead}, as {self.reason or 'there is no room for it'}.")


def is_replaced(old: Opening, new: Opening) -> bool:
    """Whether a new opening does away with one that it overlaps: an open stretch has no wall, and the rest need one."""
    if not new.is_wall_less:
        return old.is_wall_less
    return not (old.lock or old.secret)


def converted_within(
    fitter: Fitter, way: Opening, kind: OpeningKind, widest: int | None = None
) -> Iterator[Opening]:
    """Yields an opening as one of another kind, with nothing that only the old kind had, at each place in its span.

    The widest come first, and then those nearest its middle. A door is no wider than a double door.
    """
    span, ranking = way.span, Ranking(fitter.siting)
    widest = widest or (double_door_cells(fitter.building.cell) if kind == "door" else span.length)
    for width in range(min(span.length, widest), 0, -1):
        ways = [Opening(way.id, kind, part) for part in span.parts(width)]
        sound = (each for each in ways if width == span.length or ends_of(fitter.siting.storey, each.span))
        yield from sorted(
            sound, key=lambda each: 2 * span.distance_to(each.span) + ranking.displacement_cost(each)
        )
