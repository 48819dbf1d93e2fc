"""The modules that are not rooms: roofs over those that stand free, and undercrofts where the ground falls."""

import math
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.layouts.modular.pieces import KitPattern
from housewright.layouts.modular.stock import KitStock
from housewright.model.building import Building
from housewright.model.kit import Placed
from housewright.model.levels import above_ground
from housewright.model.roofs import Roof
from housewright.model.storey import Room
from housewright.solids.stacks import Walling, carries

PITCH_DEGREES = (10.0, 60.0)


def trimmed(building: Building, stock: KitStock, rooms: list[Placed], rng: Random) -> Building:
    """Returns the building, which must stand on its ground, with roof and undercroft modules for some rooms."""
    modules, roofs = list(building.modules), list(building.roofs)
    for part in ("roof", "undercroft"):
        for placed in rooms:
            room = building.storey(placed.level).room_at[placed.rect[:2]]
            for pattern, turns in _of_its_size(stock.parts(part), placed, rng):
                module = pattern.module
                walls = stock.wallings(pattern, 0)
                if part == "undercroft":
                    walls = [each for each in walls if _may_carry(building, stock, pattern, placed, each)]
                elif not _may_cover(building, pattern, placed):
                    continue
                used = sum(each.module == pattern.name for each in modules)
                if walls and (module.most is None or used < module.most) and rng.random() < module.commonness:
                    clad = _cladding(walls, room, rng) if module.claddings else room.cladding
                    modules.append(Placed(pattern.name, room.id, placed.level, placed.rect, turns, (), clad))
                    if part == "roof":
                        roofs.append(_roof(pattern, placed))
                    break
    return replace(building, modules=tuple(modules), roofs=tuple(roofs))


def _of_its_size(patterns: list[KitPattern], placed: Placed, rng: Random) -> Iterator[tuple[KitPattern, int]]:
    """Yields the modules of a room's size, with their turns. Those made for the room's module come first."""
    for pattern in sorted(patterns, key=lambda p: (not p.module.over + p.module.under, rng.random())):
        hosts = pattern.module.over + pattern.module.under or (placed.module,)
        for turns in (placed.turns, (placed.turns + 1) % 4) if placed.module in hosts else ():
            if pattern.turned_size(turns) == placed.rect[2:]:
                yield pattern, turns
                break


def _cladding(walls: list[Walling], room: Room, rng: Random) -> str:
    return min(walls, key=lambda walling: (walling.cladding != room.cladding, rng.random())).cladding


def _may_cover(building: Building, pattern: KitPattern, placed: Placed) -> bool:
    """Whether a roof module may cover a room.

    It must be of the form that the brief asks for, with nothing over the room. The room must share no roof with
    another, unless the module names the rooms that it is for.
    """
    beside = building.storey(placed.level).room_at
    above = building.over(placed.level).room_at
    return (
        building.brief.roof in (None, pattern.module.form)
        and above.keys().isdisjoint(placed.rect.cells())
        and all(cell in above or pattern.module.over for cell in placed.rect.rim() if cell in beside)
    )


def _may_carry(
    building: Building, stock: KitStock, pattern: KitPattern, placed: Placed, walling: Walling
) -> bool:
    """Whether the ground under a room falls far enough for an undercroft, and its walls bear all above."""
    if above_ground(placed.level) or building.ground is None:
        return False
    ground, fabric = building.ground_storey, stock.fabric
    if ground.elevation - min(building.ground.under([placed.rect])) < pattern.module.height:
        return False
    piles = ([storey.room_at.get(cell) for storey in building.storeys] for cell in placed.rect.cells())
    carried = max(
        sum(fabric.constructions[r.construction].load for r in pile if r and r.construction) for pile in piles
    )
    return carries(fabric, walling, carried, ground.room_at[placed.rect[:2]].cladding or walling.cladding)


def _roof(pattern: KitPattern, placed: Placed) -> Roof:
    """Returns the roof of a roof module. A model stands on a flat roof, which keeps the rain out whatever its shape."""
    module = pattern.module
    if module.model or module.form == "flat":
        return Roof(placed.level, (placed.rect,))
    pitch = math.degrees(math.atan(2 * module.height / min(module.width, module.length)))
    least, most = PITCH_DEGREES
    return Roof(placed.level, (placed.rect,), module.form or "hipped", round(min(max(pitch, least), most), 1))
