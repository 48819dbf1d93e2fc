"""How well a place suits an opening: the costs by which `build` chooses, and those of disturbing a finished house."""

from collections import defaultdict
from functools import cached_property

from housewright.editing.openings.siting import Siting
from housewright.editing.openings.walls import Wall, ends_of
from housewright.model.geometry import Cell, Span
from housewright.model.kinds import OPEN_SIDED
from housewright.model.storey import Furniture, Opening
from housewright.solids.exits import doorway_of
from housewright.solids.leaves import screens_of
from housewright.stages.doors.door_places import DoorPlaces
from housewright.stages.windows.glazing import BAY_M, IN_LINE
from housewright.stages.windows.light_wells import barred_ground
from housewright.stages.windows.window_places import cramping

PIECE_COST, PINNED_PIECE_COST = 3.0, 60.0  # for each piece that must make way
PIECE_CELL_COST = 1.0  # and for each of its cells, as a large one is hard to find another place for
FLUE_COST = 8.0  # and again for a hearth or a stove, which must stay near its chimney
NO_PIER_COST = 8.0  # of an outside door that has no wall between it and the next opening
WINDOW_COST, PINNED_WINDOW_COST = 15.0, 60.0  # for each window, likewise
LEAF_COST = 2.0  # for another door that must be hung again
HEIST_COST = 3.0  # where loot or a key lies
SPARE_EXIT_COST = -6.0  # at a module's spare exit, which is where its kit would have a door
STAIR_COST = 8.0  # of a window beside a flight, or of a door at its very end
WELL_COST = 8.0  # of a light well in a path
CLOSE_COST = 1.0  # of a window, for each metre by which it is nearer to another than the ideal
OFF_CENTRE_COST = 0.6  # of a window at the end of its wall


class Ranking:
    """The costs of places for one more opening on a storey. The place that costs least is the best."""

    def __init__(self, siting: Siting) -> None:
        self.siting, self._building, self._storey = siting, siting.building, siting.storey

    def cost(self, wall: Wall, way: Opening) -> float:
        """The cost of an opening in a wall. A door counts as leading into the wall's room."""
        own = self._window_cost(wall, way.span) if way.is_window else self._door_cost(wall, way.span)
        return own + self.displacement_cost(way)

    def displacement_cost(self, way: Opening) -> float:
        """The cost of all that would have to make way for an opening."""
        cells, cost = set(way.span.beside()), 0.0
        for piece in self.displaced_by(way):
            is_fire = piece.blocks and self._building.design(piece).light > 0
            cost += PINNED_PIECE_COST if piece.pinned or piece.is_pool else PIECE_COST
            cost += PIECE_CELL_COST * piece.rect.area + FLUE_COST * is_fire
        for other in self.siting.overlapped_by(way):
            cost += PINNED_WINDOW_COST if other.pinned else WINDOW_COST
        if way.passable:
            cost += LEAF_COST * (not self._screens.isdisjoint(way.span.edges()))
            cost += HEIST_COST * (not cells.isdisjoint(self._marked))
        return cost

    def displaced_by(self, way: Opening) -> list[Furniture]:
        """The pieces that would stand in an opening's way, or in its light."""
        near = dict.fromkeys(piece for cell in way.span.beside() for piece in self._pieces_at.get(cell, ()))
        return [piece for piece in near if self._building.is_tall(piece) or (piece.blocks and way.passable)]

    @cached_property
    def _pieces_at(self) -> dict[Cell, list[Furniture]]:
        pieces = defaultdict(list)
        for piece in self._storey.furniture:
            for cell in piece.rect.cells():
                pieces[cell].append(piece)
        return pieces

    @cached_property
    def door_places(self) -> DoorPlaces:
        places = DoorPlaces(self._building, self._storey)
        for way in self._storey.openings:
            if way.passable and (ends := ends_of(self._storey, way.span)):
                places.line_up(way.span, ends)
        return places

    def _door_cost(self, wall: Wall, span: Span) -> float:
        cost = SPARE_EXIT_COST * sum((cell, span) in self._spare_exits for cell in span.beside())
        cost += STAIR_COST * (not self.siting.flights.isdisjoint(span.beside()))
        if wall.beyond:
            return cost + self.door_places.cost(wall.beyond, wall.room, wall.span, span)
        cost += NO_PIER_COST * (not self._pierced.isdisjoint((span.part(-1), span.part(span.length))))
        frontage = self.siting.frontage_of(span) if self._storey.on_ground else None
        return cost + (self.siting.entrances.cost_at(frontage, span) if frontage else _off_centre(wall, span))

    def _window_cost(self, wall: Wall, span: Span) -> float:
        """A window is best over or under others, a bay's width from its neighbours, and not cramped."""
        building, storey = self._building, self._storey
        cost = OFF_CENTRE_COST * _off_centre(wall, span)
        if frontage := self.siting.frontage_of(span):
            cost += cramping(frontage, span, storey, self._pierced)
        if wall.beyond and wall.beyond.kind in OPEN_SIDED:
            cost += IN_LINE
        along = [w.span for w in storey.openings if w.span.sides == span.sides and w.span.line == span.line]
        gap = min((span.distance_to(other) for other in along), default=None)
        if gap is not None:
            cost += CLOSE_COST * max(0.0, BAY_M[1] - gap * building.cell)
        cost -= IN_LINE * (span.part(0) in self._bays)
        cost += STAIR_COST * (not self.siting.flights.isdisjoint(span.beside()))
        return cost + WELL_COST * (
            storey.below_ground and not self._paths.isdisjoint(span.cells_on(wall.facing))
        )

    @cached_property
    def _pierced(self) -> set[Span]:
        return self._storey.opening_edges()

    @cached_property
    def _bays(self) -> set[Span]:
        """The edges that have a window or a door in them on some other storey."""
        others = (storey for storey in self._building.storeys if storey.level != self._storey.level)
        return {edge for each in others for way in each.openings if way.is_shut for edge in way.span.edges()}

    @cached_property
    def _paths(self) -> set[Cell]:
        return barred_ground(self._building)

    @cached_property
    def _screens(self) -> set[Span]:
        """The edges along which open leaves stand."""
        doors = (way for way in self._storey.openings if way.has_leaf)
        sides = (side for door in doors for side in screens_of(self._building, self._storey, door))
        return {Span.between(cell, side.of(cell)) for cell, side in sides}

    @cached_property
    def _marked(self) -> set[Cell]:
        places = self._building.heist.marked if self._building.heist else ()
        return {(x, y) for level, x, y in places if level == self._storey.level}

    @cached_property
    def _spare_exits(self) -> set[tuple[Cell, Span]]:
        modules = (placed for placed in self._building.modules if placed.level == self._storey.level)
        doorways = (
            doorway_of(placed.rect, placed.turns, exit) for placed in modules for exit in placed.spare
        )
        return {(way.cell, way.span) for way in doorways}


def _off_centre(wall: Wall, span: Span) -> float:
    """How far a span is from the middle of its wall, from 0 to nearly 1."""
    return 2 * span.distance_to(wall.span) / wall.span.length
