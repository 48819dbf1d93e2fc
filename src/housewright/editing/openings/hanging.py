"""Hangs a few doors of a finished storey, and changes the others as little as it can."""

from collections.abc import Callable, Iterable, Set

from msgspec.structs import replace

from housewright.editing.openings.changes import with_opening
from housewright.model.building import Building
from housewright.model.geometry import Span
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Storey
from housewright.solids.leaves import hinges_of, screens_of, swing_of
from housewright.stages.doors.leaves import Hanger

# A door opens into the more private of two rooms, by their access. A hidden room is the most private of all.
PRIVACY = {"circulation": 0, "outside": 1, "shared": 1, "private": 2, "closet": 3}
HIDDEN = 4
REACH_CELLS = 3  # a door that is farther from a new opening is never hung again to suit it

Allowed = Callable[[Opening], bool]  # whether a door may hang in some way


def as_it_hangs(building: Building, storey: Storey, door: Opening) -> Opening:
    """A door with the swing and the hinge that it has, whether or not its file says so."""
    hinges = hinges_of(building, storey, door)
    return replace(
        door, swing=swing_of(building, storey, door), hinge=hinges[0] if len(hinges) == 1 else None
    )


def hung_in(
    building: Building,
    level: int,
    way: Opening,
    held: Set[str] = frozenset(),
    allowed: Allowed = lambda door: True,
) -> Building | None:
    """The building with an opening put in, or None if the leaves there could not then all stand open.

    A door keeps any swing that it has if it can. Others are hung again where they must be, unless they are `held`.
    Furniture is heeded if it can be, and is otherwise left to make way.
    """
    building = with_opening(building, level, way)
    if not way.passable:
        return building
    storey = building.storey(level)
    near = [
        each
        for each in storey.openings
        if _gap(way.span, each.span) <= 2 * REACH_CELLS + way.span.length + each.span.length
    ]
    held = held | {each.id for each in near if _gap(way.span, each.span) > REACH_CELLS}
    hanging = {door.id: as_it_hangs(building, storey, door) for door in near if door.has_leaf}
    flanks = {frozenset(pair) for pair in way.span.flanks()} if way.has_leaf or way.span.length == 1 else ()
    loose = [way] if way.has_leaf else []
    for door in hanging.values():
        screens = (frozenset((cell, side.of(cell))) for cell, side in screens_of(building, storey, door))
        if door.id != way.id and any(screen in flanks for screen in screens):
            loose.append(door)
    if not loose:
        return building
    start = hanging | {door.id: replace(door, swing=None) for door in loose}
    furnished = storey.with_openings([start.get(each.id, each) for each in near])
    for floor in [furnished, furnished.with_furniture(())][: 1 + bool(storey.furniture)]:
        hanger = _Rehanger(building, floor, hanging | {way.id: way}, held - {way.id}, way.id, allowed)
        if all(hanger.hang((door.span,)) or hanger.hang((door.span,), outward=True) for door in loose):
            done = (each for each in hanger.storey().openings if each.has_leaf)
            return with_opening(building, level, *(d for d in done if d.id == way.id or d != hanging[d.id]))
    return None


def _gap(one: Span, other: Span) -> int:
    """The cells between two spans, along x or along y, whichever is more."""
    return max(one.x0 - other.x1, other.x0 - one.x1, one.y0 - other.y1, other.y0 - one.y1)


class _Rehanger(Hanger):
    def __init__(
        self,
        building: Building,
        storey: Storey,
        before: dict[str, Opening],
        held: Set[str],
        subject: str,
        allowed: Allowed,
    ) -> None:
        self._before, self._held, self._subject, self._allowed = before, held, subject, allowed
        hidden, kind_of = hidden_rooms(building), building.brief.kind
        order = {r.id: HIDDEN if r.id in hidden else PRIVACY[kind_of(r.kind).access] for r in storey.rooms}
        super().__init__(building, storey, order, ())

    def is_fixed(self, door: Opening) -> bool:
        """Those that hang already stay hung, even in a way that was at fault before."""
        return door.swing is not None

    def hangings_of(self, door: Opening, outward: bool) -> Iterable[Opening]:
        was = self._before[door.id]
        if door.id in self._held or (door.pinned and door.id != self._subject and not outward):
            return [was]
        outward |= bool(was.swing and door.span.cells_on(was.swing)[0] not in self._storey.room_at)
        choices = list(self._swings.choices(door, outward))
        if door.id == self._subject:
            choices = list(filter(self._allowed, choices))
        elif was.secret and was.disguise != "wall":  # its disguise is on the side that it swings away from
            choices = [each for each in choices if each.swing is was.swing]
        if was.swing:
            choices.sort(key=lambda each: (each.swing is not was.swing, was.hinge not in (None, each.hinge)))
        return choices
