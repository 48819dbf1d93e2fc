"""The names and the numbers by which every picture and map calls a building and its rooms."""

from collections.abc import Iterator

from housewright.draw.lettering import capitalised
from housewright.draw.typeface import plain
from housewright.model.building import Building, Room, Storey


def building_name(building: Building) -> str:
    return capitalised(plain(building.brief.title) or "building")


def room_name(building: Building, room: Room) -> str:
    """The name that a room is labelled with. It is empty for a room of no particular kind."""
    name = plain(room.name or building.brief.kind(room.kind).name or "")
    return capitalised(name or ("" if room.kind == "room" else plain(room.kind)))


def numbered(building: Building) -> Iterator[tuple[int, Storey, Room]]:
    """Yields each room with its number and its storey: from the lowest storey up, and on each as one reads a page."""
    ordered = [
        (storey, room)
        for storey in building.picked()
        for room in sorted(
            storey.rooms, key=lambda room: min(((y, x) for x, y, _, _ in room.rects), default=())
        )
    ]
    return ((number, *each) for number, each in enumerate(ordered, 1))
