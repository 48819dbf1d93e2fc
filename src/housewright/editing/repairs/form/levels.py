"""Mends the levels of a file in which a storey has been doubled, deleted or emptied."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.levels import GROUND_LEVEL
from housewright.model.limits import MAX_CELLARS, MAX_STOREYS
from housewright.model.storey import Storey


def with_levels_distinct(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building without an exact copy of a storey. Of two others at one level, one takes the next level outward.

    That is the one whose floor is further from the ground, or else the later. Those beyond it make way.
    """
    storeys: list[Storey] = []
    for storey in building.storeys:
        storeys += [storey] * (storey not in storeys)
    if len(storeys) < len(building.storeys):
        return replace(building, storeys=tuple(storeys))
    level = faults[0].level or GROUND_LEVEL
    way = -1 if level < GROUND_LEVEL else 1
    *_, copy = sorted((s for s in storeys if s.level == level), key=lambda storey: way * storey.elevation)
    others = replace(building, storeys=tuple(storey for storey in storeys if storey is not copy))
    levels, free = {storey.level for storey in storeys}, level
    while free in levels:
        free += way
    if not -MAX_CELLARS <= free < MAX_STOREYS + (building.attic is not None):
        return building
    if free == level + way and any(free in stair.levels for stair in building.stairs):
        return others.with_storeys(replace(copy, level=free))  # its level was mistyped
    moved = _renumbered(others, {n: n + way * (0 < way * (n - level) < way * (free - level)) for n in levels})
    return moved.with_storeys(replace(copy, level=level + way))


def with_levels_closed_up(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building without its empty storeys, with the rest numbered in a row, and with nothing on a missing one."""
    storeys = [storey for storey in building.picked() if storey.rooms]
    named = sorted({level for stair in building.stairs for level in stair.levels})
    is_a_row = bool(named) and named[-1] - named[0] + 1 == len(named) == len(storeys) == len(building.storeys)
    if is_a_row and named != [storey.level for storey in storeys]:
        # The stairs show that a level was mistyped.
        stacked = zip(sorted(storeys, key=lambda storey: storey.elevation), named, strict=True)
        return replace(building, storeys=()).with_storeys(*(replace(s, level=level) for s, level in stacked))
    cellars = [storey.level for storey in reversed(storeys) if storey.below_ground]
    others = [storey.level for storey in storeys if not storey.below_ground]
    if not others or len({*cellars, *others}) < len(storeys):
        return building
    numbers = {level: n for n, level in enumerate(others)}
    numbers |= {level: -1 - n for n, level in enumerate(cellars)}
    return _renumbered(replace(building, storeys=tuple(s for s in building.storeys if s.rooms)), numbers)


def _renumbered(building: Building, numbers: Mapping[int, int]) -> Building:
    """The building with a new level for each of its storeys. What is on any other level is taken out.

    A stair keeps the end that is nearer the ground, and goes one storey on from there. The roofs of a top storey that
    has gone come down on to the one below, and those of one that has a new storey on it are left for their own repair.
    """
    levels, stairs = set(numbers.values()), []
    for stair in building.stairs:
        lower, upper = sorted(stair.levels)
        if lower in numbers and upper in numbers and (numbers[lower], numbers[upper]) == (lower, upper):
            stairs.append(stair)
            continue
        inner, offset = (upper, -1) if lower < GROUND_LEVEL else (lower, 0)
        if inner in numbers and {foot := numbers[inner] + offset, foot + 1} <= levels:
            stairs.append(replace(stair, levels=(foot, foot + 1)))
    main = [storey.level for storey in building.storeys if not storey.attic]
    top = max(main, default=GROUND_LEVEL)
    tops = {level: numbers.get(top, top) for level in range(top + 1, MAX_STOREYS + 1)} | dict(numbers)
    storeys = [replace(storey, level=numbers[storey.level]) for storey in building.storeys]
    is_same = all(old == new for old, new in numbers.items())
    return replace(
        building if is_same else replace(building, storeys=()).with_storeys(*storeys),
        stairs=tuple(stairs),
        roofs=tuple(replace(roof, level=tops[roof.level]) for roof in building.roofs if roof.level in tops),
        chimneys=tuple(
            replace(each, level=tops[each.level]) for each in building.chimneys if each.level in tops
        ),
        modules=tuple(replace(m, level=numbers[m.level]) for m in building.modules if m.level in numbers),
        heist=building.heist and building.heist.relevelled(numbers),
    )


def with_stairs_rising(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each stair's lower level first, and with its storeys stacked if one is not above the last."""
    levels, stairs = {storey.level for storey in building.storeys}, []
    for stair in building.stairs:
        lower, upper = sorted(stair.levels)
        if lower == upper:
            lower, upper = (lower, lower + 1) if lower + 1 in levels else (lower - 1, lower)
        stairs.append(replace(stair, levels=(lower, upper)))
    if tuple(stairs) != building.stairs or GROUND_LEVEL not in levels:
        return replace(building, stairs=tuple(stairs))
    for level in sorted(levels - {GROUND_LEVEL}, key=abs):
        storey, under, over = building.storey(level), building.under(level), building.over(level)
        floor = over.elevation - storey.height if storey.below_ground else under.elevation + under.height
        building = building.with_storeys(replace(storey, elevation=round(floor, 6)))
    return building
