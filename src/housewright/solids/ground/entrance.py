"""Where a visitor stands before going in."""

from housewright.model.building import Building
from housewright.model.geometry import Side
from housewright.model.mirrors import axes_of
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.solids.ground.outside_steps import perrons

BEFORE_DOOR_M = 2.5
BEFORE_STEPS_M = 0.7


def front_of(building: Building) -> Side:
    """The side that it faces, unless its only axis runs across that. Then it is where that leaves a hall by a door."""
    axes = axes_of(building)
    inward, across = axes[::-1] if building.facing in (Side.EAST, Side.WEST) else axes
    if inward is not None or across is None:
        return building.facing
    fronts = (
        side
        for hole in shell_of(building, building.ground_storey).apertures
        if hole.opening.passable and axes.span(hole.opening.span) == hole.opening.span
        for side in hole.outside
        if (room := hole.face(side.opposite).room) and room.kind == "hall"
    )
    return next(fronts, building.facing)


def entrance(building: Building) -> tuple[tuple[float, float, float], Side] | None:
    """X, Y and Z on the ground before the main way in, or else the widest, best on the front, and the way to face."""
    front = front_of(building)
    ways = [
        ((hole.opening.main, side is front), hole.opening.span.length, hole.opening.span, side, storey)
        for storey in building.storeys
        if storey.on_ground
        for hole in shell_of(building, storey).apertures
        for side in hole.outside
        if hole.opening.passable and not hole.opening.secret
    ]
    if not ways:
        return None
    _, _, span, out, storey = max(ways, key=lambda way: way[:2])
    box, distance = Box.along(span, building.cell), BEFORE_DOOR_M
    flights = list(zip(storey.steps, perrons(building, storey), strict=False))
    served = [flight for flight in flights if not set(flight[0].top.edges()).isdisjoint(span.edges())]
    if served:  # a terrace has no way down of its own
        descending = (each for each in served + flights if each[0].flights[-1].foot < storey.elevation)
        _, perron = next(descending, served[0])
        box, up, _, _ = perron.pitches[-1]
        out, distance = up.opposite, BEFORE_STEPS_M
    x, y = box.strip(out, -distance, -distance).middle
    height = building.ground.at(x / building.cell, y / building.cell) if building.ground else 0.0
    return (x, height, y), out.opposite
