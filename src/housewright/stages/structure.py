"""Gives each room its construction and its cladding, and each cladding its variant."""

from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.fabric import Fabric
from housewright.solids.stacks import choose_stack, wallings_for


def raise_walls(building: Building, fabric: Fabric, rng: Random) -> Building:
    """A room whose layout has chosen its construction keeps that, and its cladding."""
    brief = building.brief
    storeys = [storey for storey in building.storeys if not storey.below_ground]  # a cellar is plain masonry
    if any(room.construction is None for storey in storeys for room in storey.rooms):
        choices = [wallings_for(brief, level, fabric) for level in range(len(storeys))]
        classical = any(storey.columns or storey.pediments for storey in storeys)
        if classical and not (brief.construction or brief.cladding):  # marble looks odd on a timber frame
            choices = [
                [each for each in storey if fabric.claddings[each.cladding].family == "masonry"] or storey
                for storey in choices
            ]
        stack = choose_stack(choices, fabric, rng)
        for index, (storey, walling) in enumerate(zip(list(storeys), stack, strict=True)):
            walled = (r if r.construction else replace(r, **walling._asdict()) for r in storey.rooms)
            storeys[index] = replace(storey, rooms=tuple(walled))
    rooms = [room for storey in storeys for room in storey.rooms]
    constructions = {name: fabric.constructions[name] for room in rooms if (name := room.construction)}
    claddings = {room.cladding: fabric.claddings[room.cladding] for room in rooms if room.cladding}
    variants = {name: rng.choice(list(each.variants)) for name, each in claddings.items() if each.variants}
    return replace(
        building.with_storeys(*storeys),
        constructions=building.constructions | constructions,
        claddings=building.claddings | claddings,
        variants=variants | building.variants,
    )
