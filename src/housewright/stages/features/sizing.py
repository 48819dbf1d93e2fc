"""Sizes a house so that it can hold the rooms that its brief lists for the cellars and the attic."""

from msgspec.structs import replace

from housewright.model.brief import Brief
from housewright.stages.features.cellars.rooms import ROOM_TO_SPARE, STAIR_M2

LEAST_HOUSE_M2 = 60.0  # of a ground storey that is sized here
LEEWAY = 1.3  # its greatest area ÷ its least
STANDING_SHARE = 0.5  # of the floor under a roof, where there is room to stand
HALLS_SHARE = 1.25  # a storey's floor ÷ the areas of its listed rooms


def brief_for_layout(brief: Brief) -> Brief:
    """Returns the brief that a layout is given: that of the main storeys, with ground enough for the other rooms.

    A house that takes its size from its list is given an area if its cellars or its attic need more than a main storey.
    """
    main, attic = brief.of_main_storeys(), brief.wish("attic")
    has_extent = brief.size or brief.area or brief.footprint or not brief.traits.plans_round_list
    if has_extent or (main is brief and not (attic.firm and attic.number)):
        return main
    below = sum(entry.required * entry.area[0] for entry in brief.rooms if entry.in_cellar)
    in_roof = sum(entry.required * entry.area[0] for entry in brief.rooms if entry.in_attic)
    needed = max(
        LEAST_HOUSE_M2 * bool(in_roof or brief.attic),
        (ROOM_TO_SPARE * below + 2 * STAIR_M2) * bool(below),
        (ROOM_TO_SPARE * in_roof + STAIR_M2) / STANDING_SHARE * bool(in_roof),
    )
    floors = [0.0] * brief.storey_count
    for entry in main.rooms:
        for level in (levels := entry.levels(brief.storey_count)):
            floors[min(level, len(floors) - 1)] += entry.required * sum(entry.area) / 2 / len(levels)
    if needed <= max(floors) and main.rooms:
        return main
    least = max(needed, LEAST_HOUSE_M2, HALLS_SHARE * max(floors))
    return replace(main, area=(least, least * LEEWAY))
