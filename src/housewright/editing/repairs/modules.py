"""Keeps the record of a building's modules true. A room that is no longer its module becomes an ordinary room."""

from collections.abc import Sequence

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.kit import Module, Placed
from housewright.model.things import exchanged
from housewright.solids.exits import exit_of, modules_of

UNMADE_BY = ("module", "module-size", "module-height", "module-load")  # the rules of being a module at all
# And those that a module with a model of its own can't be let off, as the model would then stand in the way.
UNMADE_WITH_MODEL_BY = ("module-exit", "module-stair", "module-built-over")


def _without_unmade(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building without the entries at fault, or the roof and undercroft modules that went with their rooms."""
    parts = dict(modules_of(building, "roof") + modules_of(building, "undercroft"))
    entries = dict(modules_of(building, "room")) | parts

    def is_unmade(placed: Placed) -> bool:
        rules = {
            fault.rule for fault in faults if (fault.level, fault.place) == (placed.level, placed.rect[:2])
        }
        if placed in parts and "module-built-over" in rules:
            return True
        has_model = placed in entries and entries[placed].model
        return not rules.isdisjoint(UNMADE_BY + UNMADE_WITH_MODEL_BY * bool(has_model))

    unmade = {placed.room for placed in building.modules if placed not in parts and is_unmade(placed)}
    kept = tuple(placed for placed in building.modules if placed.room not in unmade and not is_unmade(placed))
    # A module may hang past the storey below by the kit's leave, and an ordinary room only if it says so.
    hanging = (
        room
        for storey in building.main_storeys[1:]
        for room in storey.rooms
        if room.id in unmade
        and not (room.projects or building.under(storey.level).room_at.keys() >= set(room.cells()))
    )
    return exchanged(
        replace(building, modules=kept), {room.id: replace(room, projects=True) for room in hanging}
    )


def _with_spares_restated(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with those exits listed as spare that are walled up."""
    places, entries = {(fault.level, fault.place) for fault in faults}, dict(modules_of(building, "room"))

    def restated(placed: Placed, module: Module | None) -> Placed:
        if module is None or (placed.level, placed.rect[:2]) not in places:
            return placed
        way_at = building.storey(placed.level).way_at
        return replace(
            placed, spare=tuple(exit for exit in module.exits if exit_of(placed, exit).span not in way_at)
        )

    return replace(
        building, modules=tuple(restated(placed, entries.get(placed)) for placed in building.modules)
    )


def _with_count_restated(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    if building.brief.modules is None:
        return building
    return replace(building, brief=replace(building.brief, modules=len(modules_of(building, "room")) or None))


REPAIRS = (
    Repair(UNMADE_BY + UNMADE_WITH_MODEL_BY, _without_unmade),
    Repair(("module-spare",), _with_spares_restated),
    Repair(("module-count",), _with_count_restated),
)
