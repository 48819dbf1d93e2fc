"""Where in a storey's walls an opening may stand. It is a quick screen, and `check` has the last word."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.checks import shafts
from housewright.model.building import Building
from housewright.model.cellars import DOORSTEP_M, ground_along, outside_hatches
from housewright.model.geometry import Cell, Rect, Side, Span, cells_of
from housewright.model.headroom import Headroom
from housewright.model.heights import sill_and_head
from housewright.model.plan import Plan
from housewright.model.storey import Opening
from housewright.model.thickness import Thickness
from housewright.stages.doors.entrances import Entrances
from housewright.stages.frontage import Frontage, frontages, yard_walls
from housewright.stages.roofs.attic_lights import HEAD_M, SILL_M, is_in_gable
from housewright.stages.roofs.skyline import Skyline
from housewright.stages.windows.light_wells import cellar_heights


class Flaw(NamedTuple):
    rule: str
    words: str  # the end of a sentence, as in "it would open on a stair"


class Siting:
    """The walls of one storey, with all that stands in the way of an opening."""

    def __init__(self, building: Building, level: int) -> None:
        self.building, self.storey = building, building.storey(level)
        self.flights = building.flight_cells(level)
        ends = ((s.path[:2] if s.levels[0] == level else s.path[-2:]) for s in building.stairs_at(level))
        self._thresholds = {Span.between(*pair) for pair in ends}
        self._next_door = building.next_door_cells()
        self._taken: defaultdict[Span, list[Opening]] = defaultdict(list)
        for way in self.storey.openings:
            for edge in way.span.edges():
                self._taken[edge].append(way)

    def overlapped_by(self, way: Opening) -> list[Opening]:
        """The other openings that share an edge with one."""
        met = (other for edge in way.span.edges() for other in self._taken.get(edge, ()))
        return [other for other in dict.fromkeys(met) if other.id != way.id]

    def allows(self, way: Opening) -> bool:
        return not self.overlapped_by(way) and next(self.flaws(way), None) is None

    def fitted(self, way: Opening) -> Opening:
        """An opening with the sill and the head that a window needs in a cellar or a gable."""
        if way.is_window and self.storey.below_ground:
            if heights := cellar_heights(self.building, self.storey, way.span):
                return replace(way, sill=heights[0], head=heights[1])
        elif way.is_window and self.storey.attic and way.head is None:
            return replace(way, sill=SILL_M, head=HEAD_M)
        return way

    def flaws(self, way: Opening) -> Iterator[Flaw]:
        """Yields what is wrong with an opening's place, apart from other openings. The slow tests come last."""
        storey, span = self.storey, way.span
        pairs = [(storey.room_at.get(one), storey.room_at.get(other)) for one, other in span.flanks()]
        if any(one is other for one, other in pairs):
            yield Flaw("not-in-wall", "there is no wall there")
            return
        if not self._next_door.isdisjoint(span.beside()):
            yield Flaw("blind-wall", "another building stands against that wall")
        if way.is_window and any(one and other and one.indoors and other.indoors for one, other in pairs):
            yield Flaw("inner-window", "a window must face the open air")
        floors = [sum(bool(room and not room.void) for room in pair) for pair in pairs]
        if not storey.void_cells.isdisjoint(span.beside()):
            if way.passable and (way.has_leaf or any(floors) or not all(map(all, pairs))):
                yield Flaw("void-edge", "there is no floor beyond that wall")
            if way.is_railed and not all(floors):
                yield Flaw("rail-in-air", "there is no floor on either side of that wall")
        if way.passable:
            yield from self._in_the_way(way)
        for facing in span.sides:
            if not all(map(storey.is_indoors, span.cells_on(facing))):
                yield from self._out_of_doors(way, facing)

    @cached_property
    def frontage_at(self) -> dict[Span, Frontage]:
        """For each edge that faces the open air and could have an opening, its stretch of wall."""
        walls = chain(frontages(self.building, self.storey), yard_walls(self.building, self.storey))
        return {edge: wall for wall in walls for edge in wall.span.edges()}

    def frontage_of(self, span: Span) -> Frontage | None:
        wall = self.frontage_at.get(span.part(0))
        return wall if wall and wall.span.holds(span.part(0, span.length)) else None

    @cached_property
    def entrances(self) -> Entrances:
        return Entrances(self.building, Plan(self.building.size, ()), Random(0))

    def _in_the_way(self, way: Opening) -> Iterator[Flaw]:
        span, cell = way.span, self.building.cell
        if any(e not in self._thresholds and not self.flights.isdisjoint(e.beside()) for e in span.edges()):
            yield Flaw("opens-onto-stair", "it would open on a stair")
        if way.has_lintel and (columns := shafts.shafts_before(span, self._shafts, cell)):
            is_within = any(span.start < along < span.start + span.length for along, _, _ in columns)
            if (way.has_leaf and is_within) or not shafts.gaps(span, columns, cell):
                yield Flaw("column-in-doorway", "a column stands in the way")
        if way.has_lintel and self.storey.attic and not self._low_cells.isdisjoint(span.beside()):
            yield Flaw("attic-headroom", "the roof is too low there")

    def _out_of_doors(self, way: Opening, facing: Side) -> Iterator[Flaw]:
        """Yields the flaws of an opening that has a yard or the outside on one side."""
        building, storey, span = self.building, self.storey, way.span
        before = span.cells_on(facing)
        is_outside = any(cell not in storey.room_at for cell in before)
        if not storey.lined_edges.isdisjoint(span.edges()):
            wall = self.frontage_of(span)
            if not (way.has_lintel and wall and (not way.passable or wall.takes_door(span, building))):
                yield Flaw("wall-line-opening", "that slanted or round wall can't hold it")
                return
        if storey.below_ground and is_outside:
            yield from self._under_ground(way, before)
        elif storey.above_ground:
            yield from self._aloft(way, facing, is_outside)
        elif is_outside:
            if way.passable and not self._hatches.isdisjoint(before):
                yield Flaw("hatch-blocked", "a cellar's hatch lies before it")
            if building.ground:
                reach = Thickness.of(building).outward / building.cell
                bank = max(building.ground.under([Rect.around(span.cells_on(facing.opposite))], reach))
                if bank > storey.elevation + sill_and_head(way, storey, building.cell)[0]:
                    yield Flaw("buried", "the ground outside is above its sill")
                elif (
                    way.passable and not self._is_stepped(span) and not self.entrances.meets_the_ground(span)
                ):
                    yield Flaw("no-steps", "no steps could lead up to it from the ground")

    def _under_ground(self, way: Opening, before: list[Cell]) -> Iterator[Flaw]:
        building, storey = self.building, self.storey
        higher = [each for each in building.storeys if each.level > storey.level and not each.above_ground]
        over = [room for each in higher for cell in before if (room := each.room_at.get(cell))]
        flights = (flight.rect for flight in building.ground_storey.outside_flights)
        is_stepped = not set(cells_of(flights)).isdisjoint(before)
        if not way.is_window:
            ground = ground_along(building, way.span)
            drop = storey.elevation - sum(ground) / len(ground)
            if over or max(ground) > storey.elevation:
                yield Flaw("opens-onto-nothing", "there is only earth behind that wall")
            elif drop > DOORSTEP_M or is_stepped:
                yield Flaw("opens-onto-nothing", "there is no level ground before it")
        elif is_stepped or any(room.indoors for room in over):
            yield Flaw("light-well", "rooms or steps stand where its light well would be")
        elif not all(map(building.ground_storey.is_indoors, set(way.span.beside()).difference(before))):
            yield Flaw("light-well", "that wall is not under a wall of the house")
        elif cellar_heights(building, storey, way.span) is None:
            yield Flaw("light-well", "it would lie too deep under the ground")

    def _aloft(self, way: Opening, facing: Side, is_outside: bool) -> Iterator[Flaw]:
        building, storey, span = self.building, self.storey, way.span
        before, below = span.cells_on(facing), building.under(storey.level)
        if way.passable and is_outside and not (way.has_leaf and all(map(below.is_indoors, before))):
            yield Flaw("opens-onto-nothing", "it would open into mid air")
        if storey.attic and is_outside and not (way.is_window and self._lights_attic(span, facing)):
            yield Flaw("attic-window", "that wall is under the slope of the roof")
        sill = sill_and_head(way, storey, building.cell)[0]
        if any(stack.level < storey.level and stack.at in before for stack in building.chimneys):
            yield Flaw("opening-covered", "a chimney stands before it")
        elif max(self._skyline.against(span, facing)) > sill:
            yield Flaw("opening-covered", "a roof would cover it")

    def _lights_attic(self, span: Span, facing: Side) -> bool:
        """Whether a span is the face of a dormer, or lies in a gable."""
        shapes, below = self._headroom.shapes, self.building.under(self.storey.level)
        if any(dormer.span.holds(span) for shape in shapes for dormer in shape.roof.dormers):
            return True
        inside = span.cells_on(facing.opposite)[0]
        own = (shape for shape in shapes if inside in shape.roof.cells())
        is_outer = not any(map(below.is_indoors, span.cells_on(facing)))
        return is_outer and any(is_in_gable(shape, span, facing) for shape in own)

    def _is_stepped(self, span: Span) -> bool:
        return not self.storey.stepped_edges().isdisjoint(span.edges())

    @cached_property
    def _hatches(self) -> set[Cell]:
        return {cell for stair in outside_hatches(self.building) for cell in stair.cells()}

    @cached_property
    def _shafts(self) -> shafts.Shafts:
        return shafts.indexed(self.storey.columns, self.building.cell)

    @cached_property
    def _headroom(self) -> Headroom:
        return Headroom(self.building, self.storey)

    @cached_property
    def _low_cells(self) -> set[Cell]:
        return self._headroom.too_low_for_doors()

    @cached_property
    def _skyline(self) -> Skyline:
        """The lower roofs. An attic's own is not among them."""
        lower = (roof for roof in self.building.roofs if roof.level < self.storey.level - self.storey.attic)
        return Skyline(self.building, self.storey, lower)
