"""How a door's leaves hang, where its file says and where it doesn't."""

from housewright.model.building import Building, Opening, Storey
from housewright.model.geometry import Side


def hinges_of(door: Opening) -> tuple[Side, ...]:
    """The end of its span on which each leaf hangs."""
    ends = door.span.ends
    if door.span.length > 1:
        return ends
    return ends[1:] if door.hinge is ends[1] else ends[:1]


def swing_of(building: Building, storey: Storey, door: Opening) -> Side:
    """A door that doesn't say opens indoors, and away from a corridor."""
    if door.swing in door.span.sides:
        return door.swing
    beside = dict(zip(door.span.sides, door.span.flanks()[0], strict=True))

    def privacy(side: Side) -> tuple[bool, bool]:
        room = storey.room_at.get(beside[side])
        if room is None:
            return False, False
        return room.roofed, building.brief.kind(room.kind).access != "circulation"

    return max(beside, key=privacy)
