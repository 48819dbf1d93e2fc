"""Which parts of a building no stair leads to. Doors are not counted, as the door repair can add those."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.editing.stairs.floors import with_stair
from housewright.editing.stairs.places import StairSite, WantedStair
from housewright.model.building import Building
from housewright.model.cellars import cellar_doors
from housewright.model.geometry import Cell, regions
from housewright.model.levels import GROUND_LEVEL
from housewright.model.stair import StairForm


class FloorPart(NamedTuple):
    """Some floor of one storey, which is joined edge to edge."""

    level: int
    cells: frozenset[Cell]


def cut_off(building: Building) -> list[FloorPart]:
    """The parts that no stairs join to the ground, those nearest to it first."""
    parts = [
        FloorPart(storey.level, frozenset(cells))
        for storey in sorted(building.storeys, key=lambda storey: abs(storey.level))
        if not storey.on_ground
        for cells in regions(sorted(storey.room_at.keys() - storey.void_cells))
    ]
    part_at = {(part.level, cell): part for part in parts for cell in part.cells}
    ways = [{part_at.get((level, s.end_on(level))) for level in s.levels} for s in building.stairs]
    ways += [
        {None, part_at.get((door.level, door.opening.span.cells_on(door.facing.opposite)[0]))}
        for door in cellar_doors(building)
    ]
    reached: set[FloorPart | None] = {None}  # which stands for the ground
    while further := [way for way in ways if way & reached and way - reached]:
        reached.update(*further)
    return [part for part in parts if part not in reached]


def forms_between(building: Building, level: int, first: StairForm = "flight") -> list[StairForm]:
    """The forms that suit a stair from a storey to the next. Only a cellar or an attic makes do with a ladder."""
    is_humble = not (building.storey(level).is_main and building.storey(level + 1).is_main)
    others: list[StairForm] = ["flight", "ladder", "spiral"] if is_humble else ["flight", "spiral"]
    return list(dict.fromkeys([first, *others]))


def ways_to(building: Building, part: FloorPart, with_ladders: bool = False) -> Iterator[Building]:
    """Yields the building with a stair to a part, from the next storey toward the ground."""
    level = part.level - 1 if part.level > GROUND_LEVEL else part.level
    if building.over(level).rooms and building.under(level + 1).rooms:
        forms = forms_between(building, level) + ["ladder"] * with_ladders
        rooms = {building.storey(part.level).room_at[cell].id for cell in part.cells}
        site = StairSite(building, level)
        yield from (
            with_stair(building, stair)
            for stair in site.places(WantedStair(level, forms, rooms, at_any_cost=True))
        )
