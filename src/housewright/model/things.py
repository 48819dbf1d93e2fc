"""All the things in a building that a user can name and change, by their ids.

A stair, a roof and a piece of loot have no id in the file. They are called by their places in its lists, as in stair-1.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.heist import Guard, Key, Loot
from housewright.model.plan import Ids
from housewright.model.roofs import Roof
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room, Storey

Thing = Room | Opening | Furniture | Stair | Roof | Loot | Key | Guard
Kind = TypeVar("Kind", bound=Thing)
PIECE = "-piece"  # follows the id of a piece that a room has too, as a file may have it


class Located(NamedTuple):
    thing: Thing
    level: int  # of a stair, the lower one. Of a guard, that on which the round starts
    cell: Cell  # its north-west cell, or the west or north end of an opening


def things_in(building: Building) -> dict[str, Located]:
    """Each thing of a building by its id."""
    found: dict[str, Located] = {}
    for storey in building.picked():
        level = storey.level
        found |= {way.id: Located(way, level, way.span[:2]) for way in storey.openings}
        found |= {room.id: Located(room, level, room.rects[0][:2]) for room in storey.rooms if room.rects}
    taken = set(found)
    for storey in building.picked():
        for piece in storey.furniture:
            found[piece.id + PIECE * (piece.id in taken)] = Located(piece, storey.level, piece.rect[:2])
    heist, ids = building.heist, Ids(found)
    found |= {ids.next("stair"): Located(stair, stair.levels[0], stair.path[1]) for stair in building.stairs}
    found |= {
        ids.next("roof"): Located(roof, roof.level, roof.rects[0][:2])
        for roof in building.roofs
        if roof.rects
    }
    if heist:
        found |= {ids.next("loot"): Located(loot, loot.at[0], loot.at[1:]) for loot in heist.loot}
        for key in heist.keys:
            found[key.id if key.id not in found else ids.next("key")] = Located(key, key.at[0], key.at[1:])
        for guard in heist.guards:
            level, x, y, _ = guard.route[0]
            found[guard.id if guard.id not in found else ids.next("guard")] = Located(guard, level, (x, y))
    return found


def with_distinct_ids(building: Building) -> tuple[Building, dict[str, str]]:
    """The building with each piece under its name in `things_in`, and the old id of each that this has changed."""
    pieces = {name: at.thing for name, at in things_in(building).items() if isinstance(at.thing, Furniture)}
    old = {name: piece.id for name, piece in pieces.items() if piece.id != name}
    return with_pieces_renamed(building, {piece: name for name, piece in old.items()}), old


def with_pieces_renamed(building: Building, ids: Mapping[str, str]) -> Building:
    if not ids:
        return building
    renamed = ([replace(p, id=ids.get(p.id, p.id)) for p in storey.furniture] for storey in building.storeys)
    return replace(building, storeys=tuple(map(Storey.with_furniture, building.storeys, renamed)))


def new_ids(*buildings: Building) -> Ids:
    """Hands out ids that nothing has in a building, or in any of its versions."""
    return Ids(name for building in buildings for name in things_in(building))


def exchanged(building: Building, changes: Mapping[str, Thing | None]) -> Building:
    """The building with the things of some ids replaced, each on its own storey, or taken out for a None."""
    located = things_in(building)
    news = {id(located[name].thing): new for name, new in changes.items()}
    levels = {located[name].level for name in changes}

    def renewed(things: Iterable[Kind]) -> tuple[Kind, ...]:
        kept = (news.get(id(thing), thing) for thing in things)
        return tuple(thing for thing in kept if thing is not None)  # type: ignore[misc]

    storeys = []
    for storey in building.storeys:
        if storey.level in levels:
            if (rooms := renewed(storey.rooms)) != storey.rooms:
                storey = replace(storey, rooms=rooms)
            storey = storey.with_openings(renewed(storey.openings)).with_furniture(renewed(storey.furniture))
        storeys.append(storey)
    if heist := building.heist:
        heist = replace(
            heist, loot=renewed(heist.loot), keys=renewed(heist.keys), guards=renewed(heist.guards)
        )
    stairs, roofs = renewed(building.stairs), renewed(building.roofs)
    return replace(building, storeys=tuple(storeys), stairs=stairs, roofs=roofs, heist=heist)


def pinned(thing: Kind) -> Kind:
    """The thing, marked as the user's own, which `redo` keeps."""
    return replace(thing, pinned=True)
