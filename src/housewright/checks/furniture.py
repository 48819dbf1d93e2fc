"""Checks that furniture stands in one room, clear of doors, stairs, columns and windows, where it can be used."""

from collections.abc import Iterator
from itertools import product

from housewright.checks.fault import Fault, named
from housewright.checks.leaves import open_leaves
from housewright.checks.shafts import cells_under
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.furnishing import used_kinds
from housewright.model.furniture import TALL_M
from housewright.model.furniture_lists import flaws
from housewright.model.geometry import Cell
from housewright.model.levels import on_ground
from housewright.model.storey import Furniture, Storey
from housewright.solids.exits import exit_of


def malformed(building: Building) -> Iterator[Fault]:
    if building.furnishings:
        for flaw in flaws(building.furnishings, building.designs):
            yield Fault("furnishings", f"in the furnishings, {flaw}")


def faults(survey: Survey) -> Iterator[Fault]:
    """Yields the furniture's faults. In a file with no designs, pieces are only boxes, which just need a floor."""
    for level, storey in survey.storeys.items():
        if not on_ground(level):  # there it may stand on the ground out of doors
            for piece in storey.furniture:
                if hanging := [cell for cell in piece.rect.cells() if cell not in storey.room_at]:
                    yield Fault("overhang", f"{named(piece)} has no floor under it", level, hanging[0])
        if survey.building.designs:
            yield from _places(survey, storey)
            yield from _uses(survey, storey)


def _places(survey: Survey, storey: Storey) -> Iterator[Fault]:
    building, level, room_at = survey.building, storey.level, storey.room_at.get
    claims = dict(_reserved_cells(survey, storey))
    windows = {cell: way for way in storey.openings if way.kind == "window" for cell in way.span.beside()}
    standing: dict[Cell, Furniture] = {}
    for piece in storey.furniture:
        if piece.is_pool:
            continue
        cells, found = piece.rect.cells(), {}
        room, high = room_at(cells[0]), building.design(piece).height > TALL_M
        for cell in reversed(cells):
            if room_at(cell) is not room:
                found["furniture-through-wall"] = "has a wall through it", cell
            if high and cell in windows:
                found["window-blocked"] = f"is tall, and stands before {named(windows[cell])}", cell
            if not piece.blocks:
                continue
            if cell in claims:
                found[claims[cell][0]] = claims[cell][1], cell
            if (other := standing.setdefault(cell, piece)) is not piece:
                found["furniture-overlap"] = f"overlaps {named(other)}", cell
        for rule, (message, cell) in found.items():
            yield Fault(rule, f"{named(piece)} {message}", level, cell)


def _reserved_cells(survey: Survey, storey: Storey) -> Iterator[tuple[Cell, tuple[str, str]]]:
    """Yields each cell that furniture must leave free, with the rule and the words for a piece that doesn't.

    Flights going up, and the floor at the ends of any flight, are left to the checks of stairs.
    """
    building = survey.building
    for stair in building.stairs:
        if stair.levels[1] == storey.level:
            yield from ((cell, ("stair-blocked", "stands over a stairwell")) for cell in stair.cells())
    for column in storey.columns:
        for cell in cells_under(column, column.diameter / 2 / building.cell):
            yield cell, ("furniture-overlap", "stands against a column")
    for pool in (piece for piece in storey.furniture if piece.is_pool):
        yield from ((cell, ("furniture-overlap", f"stands in {named(pool)}")) for cell in pool.rect.cells())
    for placed in building.modules:
        for exit in placed.spare if placed.level == storey.level else ():
            yield exit_of(placed, exit).cell, ("exit-blocked", "stands at a spare exit")
    for way in storey.openings:
        if way.passable:
            claim = "door-blocked", f"blocks {named(way)}"
            yield from ((cell, claim) for cell in way.span.beside())
    for leaf in open_leaves(building, storey):
        dx, dy = leaf.hinge.opposite.step
        for (x, y), along in product(leaf.cells[1:], range((leaf.door.span.length + 1) // 2)):
            yield (x + along * dx, y + along * dy), ("door-blocked", f"blocks {named(leaf.door)}")


def _uses(survey: Survey, storey: Storey) -> Iterator[Fault]:
    level, room_at, used = storey.level, storey.room_at.get, used_kinds(survey.building.furnishings)
    taken = survey.blocked[level] | survey.flights[level] | survey.pillared[level]

    def some_free(piece: Furniture, cells: list[Cell]) -> bool:
        room = room_at(piece.rect[:2])
        return any(cell not in taken and room_at(cell) is room for cell in cells)

    for piece in storey.furniture:
        if piece.kind in used and not some_free(piece, piece.rect.beyond(piece.facing).cells()):
            message = f"{named(piece)} has no free floor in front, to the {piece.facing}"
            yield Fault("furniture-front", message, level, piece.rect[:2])
        elif piece.hides and not some_free(piece, piece.rect.rim()):
            message = f"{named(piece)} is a hiding place with no free floor beside it"
            yield Fault("hiding-place", message, level, piece.rect[:2])
