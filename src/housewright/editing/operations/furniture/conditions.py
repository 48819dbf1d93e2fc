"""Tells the places in a room that are as the user has said from those that are only near it, or not even that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import product

from housewright.editing.operations.whereabouts import cells_of_thing, off_centre, shortfall
from housewright.model.edits import Where
from housewright.model.geometry import Rect, Side
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening
from housewright.model.things import things_in
from housewright.stages.furnishing.arrangement import Arrangement
from housewright.stages.furnishing.sets import SEATS
from housewright.stages.furnishing.setting_down import Priced, turned

NEAR_CELLS = 3  # a place that misses its neighbour by so many is not even near it
END_SHARE = 3  # a piece is near a wall while it is within one part in so many of the room's length
FACING_COST = 60.0  # for a seat that does not face its table. It outweighs the wish for a wall


class Fit(IntEnum):
    EXACT = 0
    NEAR = 1
    NONE = 2


class Conditions:
    """What has been said of the place of one piece in one room."""

    def __init__(self, room: Arrangement, piece: Furniture, where: Where) -> None:
        self.room, self.piece, self.where = room, piece, where
        building, self.bounds = room.building, Rect.around(room.inside or room.cells)
        self._miss = shortfall(building, where, room.room, room.inside)
        self.host = things_in(building)[where.beside].thing if where.beside else None
        level = building.storey_of(room.room).level
        found = cells_of_thing(building, where.beside) if where.beside else ()
        cells = [cell for on, cell in found if on == level and cell in room.cells]
        self.host_rect = Rect.around(cells) if cells else None  # as much of it as is in this room
        self.host_facing = self._host_facing()
        is_seat = piece.kind.split("-")[-1] in SEATS
        is_host_low = isinstance(self.host, Furniture) and self.host.blocks
        self._is_drawn_up = is_seat and is_host_low and where.relation in (None, "before")
        # A throne or an altar at the end of a hall keeps to its axis, though a door or a window is behind it.
        is_ceremonial = room.stock.stance(piece.kind) in ("end", "axis")
        self._is_axial = is_ceremonial and where.middle and len(where.sides) == 1 and not where.beside

    def tiers(self, priced: Iterable[Priced]) -> Iterator[tuple[Fit, list[Priced]]]:
        """Yields the places that will do in classes, the best first. Of two that fit alike, those at a wall lead."""
        if own := [(0.0, rect, facing) for rect, facing in self._own_places()]:
            yield Fit.EXACT, own
            return
        room, piece, tiers = self.room, self.piece, defaultdict(list)
        is_free = self._is_axial or self._is_drawn_up or (self.where.middle and not self.where.sides)
        wants_wall = room.suits_a_wall(piece) and not is_free
        for cost, rect, facing in priced:
            if (fit := self.fit(rect, facing)) is Fit.NONE:
                continue
            order = fit
            if self._is_axial:
                order = Fit.EXACT if self._off_middle(rect) < 1 else Fit.NEAR
            if self._is_drawn_up and self.host_rect:
                cost += FACING_COST * (not rect.beyond(facing, NEAR_CELLS).overlap(self.host_rect))
            is_astray = wants_wall and not room.backs_on_a_wall(piece, rect, facing)
            tiers[order, is_astray, fit].append((cost, rect, facing))
        yield from ((key[2], tiers[key]) for key in sorted(tiers))

    def fit(self, rect: Rect, facing: Side) -> Fit:
        where = self.where
        if where.beside:
            return self._fit_to_host(rect, facing)
        if where.relation == "away" and not self.room.inside.issuperset(rect.beyond(facing.opposite).cells()):
            return Fit.NONE
        fits = [self._fit_to_wall(rect, facing, side) for side in where.sides]
        if where.middle:
            off = self._off_middle(rect)
            is_near = off <= max(self.bounds.w, self.bounds.h) / END_SHARE + 1
            fits.append(Fit.EXACT if off <= 1 else Fit.NEAR if is_near else Fit.NONE)
        return max(fits, default=Fit.EXACT)

    def _off_middle(self, rect: Rect) -> float:
        axes = [axis for axis in (0, 1) if not any(side.step[axis] for side in self.where.sides)]
        return off_centre(rect, self.bounds, axes)

    def _fit_to_wall(self, rect: Rect, facing: Side, side: Side) -> Fit:
        room, piece = self.room, self.piece
        width, depth = room.building.design(piece).size
        has_a_back = room.suits_a_wall(piece) and width >= depth  # a bed may lie along its wall
        if has_a_back and facing.opposite not in self.where.sides and len(self.where.sides) == 1:
            return Fit.NONE if width > depth or room.is_hung(piece) else self._fit_by_gap(rect, side)
        if facing is side.opposite and room.backs_on_a_wall(piece, rect, facing):
            return Fit.EXACT
        return self._fit_by_gap(rect, side)

    def _fit_by_gap(self, rect: Rect, side: Side) -> Fit:
        if self.room.has_wall_behind(rect, side.opposite):
            return Fit.EXACT
        length = self.bounds.h if side.step[1] else self.bounds.w
        end = self.bounds.strip(side, -(-length // END_SHARE))
        return Fit.NEAR if end.overlap(rect) else Fit.NONE

    def _fit_to_host(self, rect: Rect, facing: Side) -> Fit:
        relation, box, front = self.where.relation, self.host_rect, self.host_facing
        if box and relation == "away":
            return Fit.EXACT if rect.steps_to(box) >= NEAR_CELLS else Fit.NONE
        if box and front and relation in ("over", "under"):
            is_backed = facing is front or not isinstance(self.host, Opening)
            return Fit.NONE if not rect.overlap(box) else Fit.EXACT if is_backed else Fit.NEAR
        if box and front and relation in ("before", "behind") and isinstance(self.host, Furniture):
            side = front if relation == "before" else front.opposite
            if rect.overlap(box) or not rect.overlap(box.beyond(side, NEAR_CELLS)):
                return Fit.NONE
            return Fit.EXACT if rect.overlap(box.beyond(side)) else Fit.NEAR
        miss = self._miss(rect)
        if miss < 1 and relation not in ("over", "under"):
            return Fit.EXACT
        return Fit.NEAR if miss < NEAR_CELLS else Fit.NONE

    def _host_facing(self) -> Side | None:
        """The way that a neighbouring piece faces, or that leads from a door or a window into the room."""
        if isinstance(self.host, Opening):
            span = self.host.span
            return next((side for side in span.sides if self.room.cells & set(span.cells_on(side))), None)
        return self.host.facing if isinstance(self.host, Furniture) else None

    def _own_places(self) -> Iterator[tuple[Rect, Side]]:
        """Yields the places that its neighbour gives a piece: centred on the wall with it, or covering its trapdoor."""
        room, piece, box, front = self.room, self.piece, self.host_rect, self.host_facing
        if isinstance(self.host, Stair) and room.is_rug(piece) and self.where.relation == "over":
            hatch = Rect.around(self.host.cells())
            for facing in (Side.SOUTH, Side.EAST) if room.trapdoors.issuperset(hatch.cells()) else ():
                _, _, w, h = turned(piece, facing).rect
                for x, y in product(range(hatch.east - w, hatch.x + 1), range(hatch.south - h, hatch.y + 1)):
                    yield Rect(x, y, w, h), facing
        elif box and front and room.is_hung(piece) and room.has_wall_behind(box, front):
            is_mounted = self.where.relation == "over" or room.is_set_in(piece)
            if is_mounted:
                yield box.strip(front.opposite), front
