"""Chooses what a new top storey is built of, and strengthens the walls under it if they can't bear it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.fabric import usual_fabric
from housewright.model.geometry import Cell
from housewright.model.storey import Room, Storey
from housewright.solids.stacks import Walling, wallings_for

STOUT = "stout "  # before the name of a construction that has been strengthened


def with_walls_borne(building: Building, level: int) -> tuple[Building, str]:
    """The building with its new storey carried, and a sentence on what that took, if anything.

    The storey is built like the one under it, or else of something lighter that looks right there.
    """
    storey = building.storey(level)
    if not _overloads(building):
        return building, ""
    for walling in _lighter(building, storey):
        if not _overloads(lighter := _built_of(building, storey, walling)):
            return lighter, f"It is of {walling.construction}, as the walls below would not bear more"
    building, levels = _with_stouter_walls(building)
    return (
        building,
        f"The walls of storey{'s' * (len(levels) > 1)} {' and '.join(map(str, levels))} were strengthened to bear it",
    )


def _overloads(building: Building) -> dict[tuple[int, str], int]:
    """The greatest load on the walls of each level and construction that carry more than they bear."""
    found: dict[tuple[int, str], int] = {}
    carried: Counter[Cell] = Counter()
    for storey in building.picked()[::-1]:
        for room in storey.rooms:
            if built := building.constructions.get(room.construction or ""):
                key = storey.level, room.construction or ""
                if (load := max(carried[cell] for cell in room.cells())) > built.capacity:
                    found[key] = max(load, found.get(key, 0))
                carried.update(dict.fromkeys(room.cells(), built.load))
    return found


def _lighter(building: Building, storey: Storey) -> Iterator[Walling]:
    """Yields the wallings that are found in the place and may stand on the storey below, the commonest first."""
    fabric, below = usual_fabric(), building.under(storey.level)
    is_classical = any(each.columns or each.pediments for each in building.main_storeys)
    families = {each.family for room in below.rooms if (each := building.cladding(room.cladding))}
    with suppress(HousewrightError):  # a kit's own culture or cladding is not among the usual ones
        wallings = wallings_for(replace(building.brief, construction=(), cladding=()), storey.level, fabric)
        for walling in sorted(wallings, key=lambda each: -fabric.claddings[each.cladding].commonness):
            cladding = fabric.claddings[walling.cladding]
            is_in_keeping = cladding.family in families or not (is_classical or building.modules)
            if is_in_keeping and families <= set(cladding.sits_on) and building.brief.traits.style != "roman":
                yield walling


def _built_of(building: Building, storey: Storey, walling: Walling) -> Building:
    fabric, (construction, cladding) = usual_fabric(), walling
    rooms = tuple(replace(room, **walling._asdict()) for room in storey.rooms)
    return replace(
        building.with_storeys(replace(storey, rooms=rooms)),
        constructions={construction: fabric.constructions[construction]} | building.constructions,
        claddings={cladding: fabric.claddings[cladding]} | building.claddings,
    )


def _with_stouter_walls(building: Building) -> tuple[Building, list[int]]:
    """The building with a stouter construction for the walls that need it, and their levels.

    It is as thick and as heavy as the old one, so that nothing moves and nothing looks different.
    """
    overloads, constructions = _overloads(building), dict(building.constructions)
    for (level, name), load in overloads.items():
        stout = STOUT + name.removeprefix(STOUT)
        bears = max(load, constructions.get(stout, constructions[name]).capacity)
        constructions[stout] = replace(constructions[name], bears=bears)

        def rebuilt(room: Room, name: str = name, stout: str = stout) -> Room:
            return replace(room, construction=stout) if room.construction == name else room

        storey = building.storey(level)
        building = building.with_storeys(replace(storey, rooms=tuple(map(rebuilt, storey.rooms))))
    return replace(building, constructions=constructions), sorted({level for level, _ in overloads})
