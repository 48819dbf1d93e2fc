"""The sizes of a storey's columns, and of the beams and the stone strips over and under its colonnades."""

from collections.abc import Collection
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.geometry import Cell, Rect
from housewright.model.heights import ceiling_of
from housewright.model.openings import ARCH_HEAD_M
from housewright.model.storey import Opening, Storey
from housewright.solids.boxes import Box
from housewright.solids.columns.spacing import PLINTH_DIAMETERS, cells_near

SPRINGING_M = 2.06  # of a vault, over the floor: a walker passes under all of it
ENTABLATURE = 0.15  # of the storey's height, where that leaves an arch's headroom
PARAPET_DIAMETERS = 0.6  # of a balustrade between columns
NECK_DIAMETERS = 0.84  # the top of a shaft, and the beam on it


class Pillar(NamedTuple):
    """A column in metres. One that is set in a wall does not show in the cells behind that."""

    centre: tuple[float, float]
    diameter: float
    height: float
    hidden: list[Box]

    @property
    def plinth(self) -> Box:
        return Box.about(self.centre, PLINTH_DIAMETERS * self.diameter / 2)


class Colonnade(NamedTuple):
    """An opening with columns on its line."""

    opening: Opening
    line: Box  # of no width
    columns: list[Column]
    underside: float  # of its entablature, above the floor

    @property
    def diameter(self) -> float:
        return max(column.diameter for column in self.columns)

    def band(self, diameters: float) -> Box:
        """A strip of some width along it, which runs on past a column at either end."""
        span, box, half = self.opening.span, self.line, diameters * self.diameter / 2
        stands = {column.at[not span.horizontal] for column in self.columns}
        for end, along in zip(span.ends, (span.start, span.start + span.length), strict=True):
            box = box.grown(end, half * (along in stands))
        return box.thickened(span.sides[0], half)

    @property
    def stylobate(self) -> Box:
        """The stone on which its plinths stand."""
        return self.band(PLINTH_DIAMETERS)

    @property
    def parapet(self) -> Box:
        """Where its opening is a rail."""
        return self.band(PARAPET_DIAMETERS)


def colonnades(building: Building, storey: Storey) -> list[Colonnade]:
    ceiling = ceiling_of(storey)
    usual = min(max(ceiling - ENTABLATURE * storey.height, ARCH_HEAD_M), ceiling)
    found = []
    for way in filter(storey.is_colonnade, storey.openings):
        line, columns = Box.along(way.span, building.cell), storey.columns_on(way.span)
        found.append(Colonnade(way, line, columns, min(way.head or usual, ceiling)))
    return found


def pillars(building: Building, storey: Storey) -> list[Pillar]:
    """A storey's columns in metres. Each reaches the lowest entablature that it carries, or else the ceiling."""
    carried: dict[Column, list[Colonnade]] = {column: [] for column in storey.columns}
    for colonnade in colonnades(building, storey):
        for column in colonnade.columns:
            carried[column].append(colonnade)
    found = []
    for column, rows in carried.items():
        centre = column.at[0] * building.cell, column.at[1] * building.cell
        height = min((row.underside for row in rows), default=_headroom(building, storey, column))
        found.append(Pillar(centre, column.diameter, height, _behind(storey, column, rows, building.cell)))
    return found


def _headroom(building: Building, storey: Storey, column: Column) -> float:
    """The height of what a column carries if it is in no colonnade: a vault, or a ceiling."""
    cells = cells_near(column.at, column.diameter / 2 / building.cell)
    if all((room := storey.room_at.get(place)) and room.vaulted for place in cells):
        return min(SPRINGING_M, ceiling_of(storey))
    return headroom_over(building, storey, cells)


def headroom_over(building: Building, storey: Storey, cells: Collection[Cell]) -> float:
    """The height from a storey's floor to the ceiling over some cells, which in a tall hall is that of its void."""
    upper = building.over(storey.level)
    if cells and upper.void_cells.issuperset(cells):
        return storey.height + headroom_over(building, upper, cells)
    return ceiling_of(storey)


def _behind(storey: Storey, column: Column, rows: list[Colonnade], cell: float) -> list[Box]:
    """The cells round a column that are in roofed rooms into which none of its colonnades opens."""
    if not rows:
        return []
    shown = {room.id for row in rows for room in storey.rooms_beside(row.opening.span)}
    return [
        Box.of(Rect(*place, 1, 1), cell)
        for place in cells_near(column.at, column.diameter / cell)
        if (room := storey.room_at.get(place)) and room.indoors and room.id not in shown
    ]
