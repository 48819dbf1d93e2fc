"""How a door's leaves hang, where its file says and where it doesn't, and the floor that they take when open."""

from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, Span
from housewright.model.storey import Opening, Storey

WALL_SEARCH_CELLS = 4


def hinges_of(building: Building, storey: Storey, door: Opening) -> tuple[Side, ...]:
    """The end of its span on which each leaf hangs. A single leaf that doesn't say hangs on the better end."""
    if door.span.length > 1:
        return door.span.ends
    if door.hinge in door.span.ends:
        return (door.hinge,)
    return (ranked_ends(storey, door.span, swing_of(building, storey, door))[0],)


def ranked_ends(storey: Storey, span: Span, swing: Side) -> list[Side]:
    """The ends of a single door, the better for a hinge first: that nearer a wall, unless a way leads off there."""
    start = span.cells_on(swing)[0]
    room = storey.room_at.get(start)

    def cost(end: Side) -> tuple[bool, int]:
        cell, distance = end.of(start), 0
        is_way = Span.between(start, cell) in storey.way_at
        while distance < WALL_SEARCH_CELLS and storey.room_at.get(cell) is room:
            cell, distance = end.of(cell), distance + 1
        return is_way, distance

    return sorted(span.ends, key=cost)


def swing_of(building: Building, storey: Storey, door: Opening) -> Side:
    """A door that doesn't say opens indoors, away from a corridor, and into the larger room."""
    if door.swing in door.span.sides:
        return door.swing
    beside = dict(zip(door.span.sides, door.span.flanks()[0], strict=True))

    def privacy(side: Side) -> tuple[bool, bool, int]:
        room = storey.room_at.get(beside[side])
        if room is None:
            return False, False, 0
        return room.indoors, building.brief.kind(room.kind).access != "circulation", room.area

    return max(beside, key=privacy)


def swept_rows(storey: Storey, span: Span, swing: Side) -> list[list[Cell]]:
    """The cells that a door's leaves pass over, in rows from its wall outward. Each row is in the span's order."""
    first, (dx, dy) = span.cells_on(swing), swing.step
    # The face of an outer wall stands well out from its grid line, and the leaves with it.
    sheltered = storey.is_indoors(first[0]) and storey.room_at[first[0]].kind != "portico"
    outer = storey.is_indoors(swing.opposite.of(first[0])) and not sheltered
    return [[(x + n * dx, y + n * dy) for x, y in first] for n in range((span.length + 1) // 2 + outer)]


def screens_of(building: Building, storey: Storey, door: Opening) -> list[tuple[Cell, Side]]:
    """The sides of cells along which a door's open leaves stand, so that nobody steps across them."""
    rows, first = swept_rows(storey, door.span, swing_of(building, storey, door)), door.span.ends[0]
    hinges = hinges_of(building, storey, door)
    return [(row[0 if hinge is first else -1], hinge) for hinge in hinges for row in rows]
