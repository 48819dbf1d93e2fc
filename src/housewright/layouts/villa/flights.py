"""Stands a stairwell in each stair room, where it leaves the most doors and windows possible."""

from collections.abc import Iterator, Sequence
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.villa.floor import CIRCULATION, Envelope, Floor, Role, orbit, originals
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, Rect, is_connected, neighbours
from housewright.model.mirrors import Mirror
from housewright.solids.stairs.stairwells import Stairwell, stairwells

# The costs of a flight in its room.
SHAPE_COST = {"quarter-turn": 0.0, "dog-leg": 0.2, "straight": 0.9}
STEEP_COST = 1.5
SHUT_COST = dict.fromkeys(CIRCULATION, 6.0) | {Role.GREAT: 2.0}  # for covering the whole wall on such a room
SHUT_ROOM_COST = 0.5  # the same, on any other
LOPSIDED_COST = 4  # for a single flight in a room on the axis
DARK_COST = 4  # for covering the whole outer wall
MIRRORED_CELL_COST = 0.4  # for each further cell that its mirror image keeps from doors
NOISE = 0.5


def place_flights(
    floors: Sequence[Floor], envelope: Envelope, mirrors: Sequence[Mirror], brief: Brief, rng: Random
) -> list[Stairwell]:
    """Returns the stairwells of all stair rooms.

    Twin rooms get twin stairs, and a room on the axis gets a pair if it has space for one.
    """
    wells = []
    for room in originals((rect for rect, role in floors[0].items() if role is Role.STAIR), mirrors):
        own = [mirror for mirror in mirrors if mirror.rect(room) == room]
        placed = _best(room, floors, envelope, own, brief, rng)
        twins = {mirror.rect(room): mirror for mirror in reversed(mirrors)}
        wells += placed
        wells += [well.reflected(twins[image]) for image in orbit(room, mirrors)[1:] for well in placed]
    return wells


def _best(
    room: Rect, floors: Sequence[Floor], envelope: Envelope, own: list[Mirror], brief: Brief, rng: Random
) -> list[Stairwell]:
    """Returns the cheapest stairwell, or mirrored pair of them, that leaves a room's floor in one piece."""
    cells = set(room.cells())
    doorways = [
        (SHUT_COST.get(role, SHUT_ROOM_COST), cells.intersection(other.rim()))
        for floor in floors[:3]
        for other, role in floor.items()
        if room.contact(other)
    ]
    at_windows = {cell for cell in cells if not envelope.covered.issuperset(neighbours(cell))}

    def cost(wells: list[Stairwell]) -> float:
        flight = {cell for well in wells for cell in well.flight}
        barred = flight.union(mirror.cell(cell) for mirror in own for cell in flight)  # doors must mirror
        shut = sum(worth * (len(wall & barred) / len(wall)) ** 3 for worth, wall in doorways)
        dark = len(at_windows & barred) / (len(at_windows) or 1)
        shape = SHAPE_COST[wells[0].shape] + STEEP_COST * wells[0].steep
        lopsided = bool(own) and len(wells) == 1
        return (
            shut
            + LOPSIDED_COST * lopsided
            + DARK_COST * dark
            + shape
            + MIRRORED_CELL_COST * len(barred - flight)
            + NOISE * rng.random()
        )

    for wells in sorted(_arrangements(room, own, brief), key=cost):
        if is_connected(cells.difference(*(well.flight for well in wells))):
            return wells
    raise DoesNotFit("No stair fits the villa's stair hall. Use a larger size or a lower height.")


def _arrangements(room: Rect, own: list[Mirror], brief: Brief) -> Iterator[list[Stairwell]]:
    """Yields each shape of stair with its flight against a room's walls, alone and with its mirror image."""
    for shape in stairwells(brief.height, brief.cell):
        _, _, w, h = shape.rect
        if w <= room.w and h <= room.h:
            x, y = _turn(shape)
            well = shape.at(room.x if 2 * x < w else room.east - w, room.y if 2 * y < h else room.south - h)
            yield [well]
            for mirror in own[:1]:
                twin = well.reflected(mirror)
                if set(well.flight).isdisjoint(twin.path):
                    yield [well, twin]


def _turn(well: Stairwell) -> Cell:
    """The cell of a flight that belongs in a corner of the room."""
    steps = zip(well.path, well.flight, well.path[2:], strict=False)
    return next((b for a, b, c in steps if a[0] != c[0] and a[1] != c[1]), well.path[-1])
