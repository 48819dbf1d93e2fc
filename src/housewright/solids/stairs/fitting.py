"""Finds places for stairs among rooms that are already drawn."""

from collections.abc import Collection, Iterator, Sequence, Set
from functools import cache
from itertools import chain, islice, pairwise, product, starmap
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Brief, Feature
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, cells_of, neighbours, regions
from housewright.model.stair import Stair, StairForm
from housewright.model.storey import Room, Storey
from housewright.shell import shell_of
from housewright.solids.stair_floor import OPEN_SIDE_COST, StairFloor
from housewright.solids.stairs.stairwells import Stairwell, ladders, smallest_stairwell, spirals, stairwells

MOST_STARTS = 200  # cells tried for a stair to start on, in one pair of rooms
SMALL_ROOM_CELLS = 10  # a room of fewer needs them for its furniture, and gets a stair only as a last resort
MOST_TRIALS = 200  # of the best places there, tested for the floor that they leave

# The costs of a stair's place.
ROOM_COST = {"circulation": 0, "shared": 2, "private": 5, "closet": 5, "outside": 5}  # by its access
FRONT_ROOM_COST = 1.5  # for a cellar's stair, which belongs among the service rooms
HALL_COST = 2.5  # for a further stair in the entrance hall
STEEP_COST = 1.5  # on each of its two storeys
NOISE = 0.5  # the most that the seed adds to a place. It adds up to 1 to a pair of rooms


def fit_stairs(storeys: Sequence[Storey], brief: Brief, rng: Random) -> tuple[Stair, ...]:
    """Returns a flight up to each separate part of each upper storey, in the most public rooms that can hold one."""
    building = Building(brief=brief, cell=brief.cell, size=(1, 1), storeys=tuple(storeys))
    for below, above in pairwise(storeys):
        for part in regions(above.room_at):
            fitter = _Fitter(building, below.level, rng, sparing=False)
            ids = [room.id for room in below.rooms + above.rooms]
            if (stair := fitter.best(["flight"], ids, part)) is None:
                _, _, across, along = smallest_stairwell(brief.height, brief.cell).rect
                raise DoesNotFit(
                    f"There is no place for a stair from storey {below.level} to storey {above.level}. Draw a room "
                    f"of at least {across} × {along} cells, such as a hall, with a room as large straight over it."
                )
            building = replace(building, stairs=(*building.stairs, stair))
    return building.stairs


def fit_stair(
    building: Building,
    level: int,
    forms: Sequence[StairForm],
    rng: Random,
    *,
    rooms: Collection[str] = (),
    within: Set[Cell] | None = None,
) -> Stair | None:
    """Returns a new stair from a storey to the next one up, of the first of some forms that fits, or else None.

    It continues a stair of its form in the same well if it can. A ladder gets a trapdoor. On a storey that has
    any of the ids in `rooms`, it stands in one of those, and on any other in a room that people pass through.
    Its own cells and its head lie `within` some cells, if they are given.
    """
    stair = _Fitter(building, level, rng, sparing=True).best(forms, rooms, within)
    return stair and replace(stair, hatch=stair.form == "ladder")


class _Fitter:
    """The search for one stair from a storey to the next. If `sparing`, it leaves each room most of its floor."""

    def __init__(self, building: Building, level: int, rng: Random, sparing: bool) -> None:
        self.building, self.level, self.rng, self.sparing = building, level, rng, sparing
        self.below, self.above = (StairFloor(building, building.storey(each)) for each in (level, level + 1))
        self.rise = round(self.above.storey.elevation - self.below.storey.elevation, 6)
        lined = (each.storey for each in (self.below, self.above) if each.storey.lines)
        # The cells that true walls cut.
        self.cut = {cell for storey in lined for cell in shell_of(building, storey).cut_cells}

    def best(
        self, forms: Sequence[StairForm], rooms: Collection[str], within: Set[Cell] | None
    ) -> Stair | None:
        stacks: dict[tuple[Room, Room], set[Cell]] = {}  # the cells that two rooms have one over the other
        for lower, upper in product(self.below.usable(rooms), self.above.usable(rooms)):
            if shared := cells_of(filter(None, starmap(Rect.overlap, product(lower.rects, upper.rects)))):
                stacks[lower, upper] = {cell for cell in shared if within is None or cell in within}
        pairs = sorted(filter(stacks.get, stacks), key=self._rooms_cost)
        small = [
            pair for pair in pairs if any(self._is_small(room) and room.id not in rooms for room in pair)
        ]
        searches = (self._continuations, self._new_places)
        choices = product(forms, searches, [pair for pair in pairs if pair not in small])
        small.sort(key=lambda pair: -min(room.area for room in pair))
        last_resorts = product(forms, searches, small if self._is_asked_for() else ())
        for form, search, (lower, upper) in chain(choices, last_resorts):
            stairs = search(form, stacks[lower, upper], self.below.floor(lower), self.above.floor(upper))
            for stair in islice(stairs, MOST_TRIALS):
                if (
                    (within is None or stair.head in within)
                    and (form == "spiral" or self.cut.isdisjoint(stair.cells()))
                    and self.below.can_spare(lower, stair.cells(), self.sparing)
                    and self.above.can_spare(upper, stair.cells(), self.sparing)
                ):
                    return stair
        return None

    def _is_asked_for(self) -> bool:
        """Whether the user asked for what this stair leads to, so that it may not give way."""
        feature: Feature = "attic" if self.above.storey.attic else "spiral"
        feature = "cellars" if self.below.storey.below_ground else feature
        return not self.sparing or self.building.brief.wish(feature).firm

    def _is_small(self, room: Room) -> bool:
        return room.area < SMALL_ROOM_CELLS and self.building.brief.kind(room.kind).access != "circulation"

    def _rooms_cost(self, rooms: tuple[Room, Room]) -> float:
        kinds = [self.building.brief.kind(room.kind) for room in rooms]
        in_front = self.below.storey.below_ground and kinds[1].access == "shared" and kinds[1].side != "back"
        cost = sum(ROOM_COST[kind.access] for kind in kinds) + FRONT_ROOM_COST * in_front
        in_hall = self.sparing and any(kind.kind == "hall" for kind in kinds)
        return cost + HALL_COST * in_hall + self.rng.random()

    def _continuations(
        self, form: StairForm, stack: Set[Cell], floor: Set[Cell], landing: Set[Cell]
    ) -> Iterator[Stair]:
        """Yields each way in which a stair of the next storey up or down could go on in its own well."""
        stairs = self.building.stairs
        used = {cell for stair in stairs if stair.levels[0] == self.level for cell in stair.cells()}
        for stair in stairs if form != "ladder" else ():
            if stair.form == form and not stair.hatch and abs(stair.levels[0] - self.level) == 1:
                new, cells = self.below if stair.levels[0] > self.level else self.above, stair.cells()
                is_clear = set(cells) <= stack and (used | new.taken | new.kept).isdisjoint(cells)
                if is_clear and stair.foot in floor and stair.head in landing and self._climbs(stair):
                    yield replace(stair, levels=(self.level, self.level + 1))

    def _climbs(self, stair: Stair) -> bool:
        """Whether a stair is long enough for this rise."""
        if stair.form == "spiral":
            wells = spirals(self.rise, self.building.cell)
            return any(len(well.flight) <= len(stair.cells()) for well in wells)
        sloping = sum(part.rect.area for part in stair.parts() if part.sloping)
        return round(sloping * self.building.cell, 6) >= self.rise

    def _new_places(
        self, form: StairForm, stack: Set[Cell], floor: Set[Cell], landing: Set[Cell]
    ) -> Iterator[Stair]:
        """Yields each stair that lies within some cells and starts at their edge, the best first."""
        free = {cell for cell in stack if cell in floor and cell in landing}
        free = free - self.below.kept - self.above.kept
        cost = {cell: self.below.cost(cell, floor) + self.above.cost(cell, landing) for cell in free}
        starts = (cell for cell in sorted(free) if not free.issuperset(neighbours(cell)))
        places = []
        for x, y in islice(starts, MOST_STARTS):
            for well, flight, own_cost in stair_shapes(form, self.rise, self.building.cell):
                (foot_x, foot_y), (head_x, head_y) = well.path[0], well.path[-1]
                if (x + foot_x, y + foot_y) not in floor or (x + head_x, y + head_y) not in landing:
                    continue
                if form == "ladder" and self._is_in_the_open((x, y), (x - foot_x, y - foot_y)):
                    continue
                if free.issuperset(cells := [(x + dx, y + dy) for dx, dy in flight]):
                    price = own_cost + sum(map(cost.__getitem__, cells)) + NOISE * self.rng.random()
                    places.append((price, x, y, well))
        for _, x, y, well in sorted(places):
            yield well.at(x + well.rect.x, y + well.rect.y).stair(self.level)

    def _is_in_the_open(self, cell: Cell, behind: Cell) -> bool:
        """Whether a ladder would have no wall to stand against."""
        room_at = self.below.storey.room_at
        return room_at.get(behind) is room_at[cell]


@cache
def stair_shapes(
    form: StairForm, rise: float, cell: float
) -> list[tuple[Stairwell, tuple[Cell, ...], float]]:
    """Each stairwell of a form with its first tread at (0, 0), its cells, and what it costs wherever it stands."""
    shapes = []
    for shape in ladders() if form == "ladder" else (spirals if form == "spiral" else stairwells)(rise, cell):
        well = shape.at(-shape.path[1][0], -shape.path[1][1])
        own = {*well.path, *well.flight}
        inner = sum(beside in own for tread in well.flight for beside in neighbours(tread))
        shapes.append((well, well.flight, 2 * (STEEP_COST * well.steep - OPEN_SIDE_COST * inner)))
    return shapes
