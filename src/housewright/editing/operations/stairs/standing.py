"""A stair that stands in a building, and the ways to put another in its place."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from housewright.editing.operations.stairs.aims import ends_of
from housewright.editing.repairs.stairs.outside import is_in_trench, without_stair
from housewright.editing.repairs.stairs.places import StairSite, Wanted, with_stair
from housewright.model.building import Building
from housewright.model.geometry import Cell, is_connected
from housewright.model.outline import rects_of, within_squares
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.model.things import things_in

PLACES_PER_SEARCH = 2  # that are offered as trials
LEAST_KEPT = 0.7  # the share of its floor that a room keeps when a stair is boxed into it


class Standing:
    """A stair that is to be changed. The stairs over and under it in the same well follow it if they must."""

    def __init__(self, building: Building, name: str) -> None:
        stair = things_in(building)[name].thing
        assert isinstance(stair, Stair)
        self.building, self.stair, self.level = building, stair, stair.levels[0]
        self.index = next(index for index, each in enumerate(building.stairs) if each is stair)
        self.rooms = [room.id for room in ends_of(building, stair)]
        self.is_outside = is_in_trench(building, stair)
        self.without = without_stair(building, stair)

    def sites(self) -> Iterator[StairSite]:
        """Yields the two storeys without the stair, and then without the others of its well too, if it has any."""
        yield StairSite(self.without, self.level)
        cells = set(self.stair.cells())
        others = tuple(each for each in self.without.stairs if each.pinned or cells.isdisjoint(each.cells()))
        if len(others) < len(self.without.stairs):
            yield StairSite(replace(self.without, stairs=others), self.level)

    def replaced(self, stair: Stair, building: Building | None = None) -> Building:
        """The building with another stair in this one's place in the list, which is pinned."""
        return with_stair(building or self.without, replace(stair, pinned=True), self.index)

    def as_given(self, stairs: Iterable[Stair]) -> Iterator[tuple[Building, Stair]]:
        """Yields each of some stairs that can stand just as it is, with the building that has it."""
        stairs = list(stairs)
        for site in self.sites():
            fitting = (stair for stair in stairs if not site.flaw(stair))
            yield from ((self.replaced(stair), stair) for stair in islice(fitting, PLACES_PER_SEARCH))

    def boxed_in(self, stair: Stair) -> Iterator[tuple[Building, Stair]]:
        """Yields a stair with the building that has it, if it can stand once the walls that cross it go round it."""
        storeys = [self.without.storey(level) for level in stair.levels]
        boxed = [_boxed(storey, [*stair.cells(), stair.end_on(storey.level)]) for storey in storeys]
        if boxed != storeys and not self.building.modules:
            for site in self.sites():
                if not StairSite(site.building.with_storeys(*boxed), self.level).flaw(stair):
                    yield self.replaced(stair, self.without.with_storeys(*boxed)), stair
                    return

    def found(self, wanted: Wanted, secret: bool) -> Iterator[tuple[Building, Stair]]:
        """Yields the best places of a search, each with the building that has the stair there."""
        for site in self.sites():
            for stair in islice(site.places(wanted), PLACES_PER_SEARCH):
                yield self.replaced(replace(stair, secret=secret)), stair


def _boxed(storey: Storey, cells: list[Cell]) -> Storey:
    """The storey with some cells all in the room that has most of them, if the other rooms can spare theirs."""
    holders = Counter(storey.room_at.get(cell) for cell in cells)
    host, changed = holders.most_common(1)[0][0], dict[Room, set[Cell]]()
    for room in holders:
        if room is None or room.void or not room.indoors or (room.pinned and len(holders) > 1):
            return storey
        own = set(room.cells())
        changed[room] = left = own.union(cells) if room is host else own.difference(cells)
        slivers = (left - within_squares(left, 2)) & within_squares(own, 2)
        if len(left) < LEAST_KEPT * len(own) or not is_connected(left) or (slivers and room is not host):
            return storey
    rooms = (replace(r, rects=rects_of(changed[r])) if r in changed else r for r in storey.rooms)
    return replace(storey, rooms=tuple(rooms)) if len(holders) > 1 else storey
