"""Mends columns that have no floor or are in the way, and pediments that have lost their walls."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from housewright.checks import Fault, columns, voids
from housewright.checks.survey import Survey
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.classical import Pediment
from housewright.model.storey import Storey

MOST_COLUMNS = 40  # of a storey, that are looked at in one round
FARTHEST_CELLS = 4  # that a pediment follows its wall


def without_stray_columns(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building without each column that stands in the air, on a stair, or in another column."""
    for storey in building.storeys:
        places = {fault.place for fault in faults if fault.level == storey.level and fault.place}
        near = [
            c for c in storey.columns if any(max(abs(c.at[0] - x), abs(c.at[1] - y)) <= 1 for x, y in places)
        ]
        for column in near[::-1][:MOST_COLUMNS]:
            kept = list(building.storey(storey.level).columns)
            kept.remove(column)
            without = building.with_storeys(replace(storey, columns=tuple(kept)))
            if _column_faults(without) < _column_faults(building):
                building = without
    return building


def _column_faults(building: Building) -> int:
    survey = Survey(building)
    found = (*columns.faults(survey), *voids.faults(survey))
    return sum(fault.rule != "column-in-doorway" for fault in found)


def with_pediments_on_walls(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each pediment at fault on the top of the nearest outer wall, or else without it."""
    survey = Survey(building)
    for storey in building.storeys:
        for pediment in storey.pediments:
            if not any((fault.level, fault.place) == (storey.level, pediment.span[:2]) for fault in faults):
                continue
            left = tuple(each for each in building.storey(storey.level).pediments if each != pediment)
            building = building.with_storeys(replace(building.storey(storey.level), pediments=left))
            places = _places(building, storey, pediment)
            if found := next((each for each in places if not columns.pediment_flaw(survey, *each)), None):
                top, moved = found
                building = building.with_storeys(
                    replace(top, pediments=tuple(dict.fromkeys((*top.pediments, moved))))
                )
    return building


def _places(building: Building, storey: Storey, pediment: Pediment) -> Iterator[tuple[Storey, Pediment]]:
    """Yields a pediment on its own wall and those near it, on its own storey and those over it."""
    span = pediment.span
    for offset in sorted(range(-FARTHEST_CELLS, FARTHEST_CELLS + 1), key=abs):
        moved = span.moved(0, offset) if span.horizontal else span.moved(offset, 0)
        for top in (each for each in building.main_storeys if each.level >= storey.level):
            for facing in [pediment.facing] if offset and pediment.facing in span.sides else span.sides:
                yield top, Pediment(moved, facing)
