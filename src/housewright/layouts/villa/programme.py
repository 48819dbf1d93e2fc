"""What a brief's list of rooms asks of a villa's walls, before they are drafted: enough bays, and some large rooms."""

import math

from housewright.errors import HousewrightError
from housewright.layouts.villa.floor import Role
from housewright.layouts.villa.grid import BAY_M
from housewright.model.brief import Brief

BAYS_PER_BAY = 1.25  # a listed room's, with its share of the halls, the stairs and the rooms that lead to it


def bays_needed(brief: Brief) -> float:
    """Returns the bays that the required rooms call for on their fullest storey."""
    bays = [0.0] * brief.storey_count
    for entry in brief.rooms:
        levels, size = entry.levels(brief.storey_count), math.ceil(entry.area[0] / BAY_M[1] ** 2)
        if entry.required and not levels:
            raise HousewrightError(
                f"The {entry.name or entry.kind} is to be on storey {entry.storey}, and the villa's top storey is "
                f"{brief.storey_count - 1}. Use more storeys, or a lower one for that room."
            )
        for level in levels:
            bays[level] += BAYS_PER_BAY * size * entry.required / len(levels)
    return max(bays)


def large_rooms(brief: Brief, bay_m2: float) -> list[tuple[int, int, Role]]:
    """Returns the level, the bays and the role of each required room that one bay would not hold, largest first."""
    rooms = []
    for entry in sorted(brief.rooms, key=lambda entry: -entry.area[0]):
        if entry.roofed and entry.area[0] > bay_m2:
            levels, bays = entry.levels(brief.storey_count), math.ceil(entry.area[0] / bay_m2)
            role = Role.GREAT if entry.passable else Role.APARTMENT
            rooms += [(levels[number % len(levels)], bays, role) for number in range(entry.required)]
    return rooms
