"""A stair that stands in a building, and the ways to put another in its place."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import product

from msgspec.structs import replace

from housewright.editing.operations.stairs.aims import rooms_at_ends
from housewright.editing.stairs.access import cut_off
from housewright.editing.stairs.floors import with_stair
from housewright.editing.stairs.outside import is_in_trench, without_stair
from housewright.editing.stairs.places import StairSite, WantedStair, public_rooms
from housewright.editing.stairs.walls import best_places, boxed_in, boxed_places
from housewright.editing.trials import Trial
from housewright.model.building import Building
from housewright.model.stair import Stair
from housewright.model.storey import Room, Storey
from housewright.model.things import exchanged, things_in

PLACES_PER_SEARCH = 3  # that are offered as trials


class OldStair:
    """A stair that is to be changed. The stairs over and under it in the same well follow it if they must."""

    def __init__(self, building: Building, name: str) -> None:
        stair = things_in(building)[name].thing
        assert isinstance(stair, Stair)
        self.building, self.stair, self.level = building, stair, stair.levels[0]
        self.index = next(index for index, each in enumerate(building.stairs) if each is stair)
        self.rooms = [room.id for room in rooms_at_ends(building, stair)]
        self.is_outside = is_in_trench(building, stair)
        self.without = without_stair(building, stair)

    @cached_property
    def sites(self) -> list[StairSite]:
        """The two storeys without the stair, and then without the others of its well too, if it has any."""
        cells = set(self.stair.cells())
        others = tuple(each for each in self.without.stairs if each.pinned or cells.isdisjoint(each.cells()))
        buildings = [self.without, replace(self.without, stairs=others)]
        return [StairSite(each, self.level) for each in buildings[: 1 + (others != self.without.stairs)]]

    def _replaced(
        self, site: StairSite, storeys: list[Storey], stair: Stair
    ) -> Iterator[tuple[Building, Stair]]:
        """Yields the building with another stair for this one, if those that a site leaves out can follow it."""
        building = with_stair(site.building.with_storeys(*storeys), stair := replace(stair, pinned=True))
        order = {id(each): index for index, each in enumerate(self.building.stairs)} | {id(stair): self.index}
        left_out = (each for each in self.without.stairs if each not in site.building.stairs)
        for other in sorted(left_out, key=lambda each: abs(each.levels[0] - self.level)):
            there, level, moved = StairSite(building, other.levels[0]), other.levels[0], other
            if not there.suits(other):
                wanted = WantedStair(
                    level, [other.form], public_rooms(building), like=other, hatch=other.hatch
                )
                if (place := next(there.places(wanted), None)) is None:
                    return
                moved = replace(place, secret=other.secret)
            building, order[id(moved)] = with_stair(building, moved), order[id(other)]
        yield (
            replace(building, stairs=tuple(sorted(building.stairs, key=lambda each: order[id(each)]))),
            stair,
        )

    def as_given(self, stair: Stair) -> Iterator[tuple[Building, Stair]]:
        """Yields a stair with the building that has it, if it can stand just as it is."""
        for site in self.sites:
            if not site.flaw(stair):
                yield from self._replaced(site, [], stair)

    def boxed_in(self, stair: Stair) -> Iterator[tuple[Building, Stair]]:
        """Yields a stair with the building that has it, if it can stand once the walls that cross it go round it."""
        for site, rooms in product(self.sites, (self.rooms, ())):
            if boxed := boxed_in(site, stair, rooms):
                yield from self._replaced(site, boxed, stair)

    def found(
        self, wanted: WantedStair, secret: bool, may_box: bool = True
    ) -> Iterator[tuple[Building, Stair]]:
        """Yields the best places of a search, each with the building that has the stair there."""
        for search, site in product((best_places, boxed_places) if may_box else (best_places,), self.sites):
            for storeys, stair in search(site, wanted, PLACES_PER_SEARCH):
                yield from self._replaced(site, storeys, replace(stair, secret=secret))

    def trial(self, building: Building, said: str, named: Collection[Room] = ()) -> Trial:
        """A change as a trial. A private room that a storey's only stair comes up in is a landing, unless `named`."""
        stair = building.stairs[self.index]
        lower, upper = map(building.storey, stair.levels)
        room = upper.room_at.get(stair.head)
        is_main_stair = lower.is_main and upper.is_main and not stair.hatch and not building.modules
        if not (is_main_stair and room) or room.pinned or room.id in (*self.rooms, *public_rooms(building)):
            return Trial(building, said)
        if room in named or len(cut_off(self.without)) == len(cut_off(self.building)):
            return Trial(building, said)
        building = exchanged(building, {room.id: replace(room, kind="landing", name=None)})
        return Trial(building, f"{said}, which is now a landing", to_furnish=frozenset([room.id]))
