"""Checks that each cladding suits its construction, terrain and culture, and may sit on the one under it."""

from collections.abc import Iterator

from housewright.checks.fault import Fault, corner, named, quoted
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.fabric import usual_fabric
from housewright.model.storey import Room, Storey


def faults(survey: Survey) -> Iterator[Fault]:
    building = survey.building
    for name, variant in building.variants.items():
        if (cladding := building.cladding(name)) and variant not in cladding.variants:
            yield Fault("cladding", f"{quoted(name)} has no variant {quoted(variant)}")
    for level, storey in survey.storeys.items():
        # The first room with each construction and cladding stands for the rest.
        wallings = {(room.construction, room.cladding): room for room in reversed(storey.rooms)}
        for room in reversed(wallings.values()):
            for rule, message in _unsuited(room, building):
                yield Fault(rule, f"{named(room)} is faced with {message}", level, corner(room))
        if below := survey.storeys.get(level - 1):
            yield from _seating(storey, below, building)


def _unsuited(room: Room, building: Building) -> Iterator[tuple[str, str]]:
    if room.cladding is None:
        return
    name, brief = quoted(room.cladding), building.brief
    if not (cladding := building.cladding(room.cladding)):
        yield "cladding", f"{name}, which is not among the claddings"
        return
    # A construction of the file's own may take a built-in cladding, which could not have named it.
    judged = room.construction in usual_fabric().constructions
    if judged and cladding.constructions and room.construction not in cladding.constructions:
        yield "cladding", f"{name}, which does not go on {room.construction}"
    if cladding.terrains and brief.terrain not in cladding.terrains:
        yield "cladding-terrain", f"{name}, which is not found on {brief.terrain} terrain"
    if cladding.cultures and brief.culture not in cladding.cultures:
        yield "cladding-culture", f"{name}, which the culture {quoted(brief.culture)} does not use"


def _seating(storey: Storey, below: Storey, building: Building) -> Iterator[Fault]:
    """Yields a fault for each room whose cladding may not sit on that of the room below."""
    families = {
        room.id: cladding.family for room in below.rooms if (cladding := building.cladding(room.cladding))
    }
    present = set(families.values())
    for room in storey.rooms:
        cladding = building.cladding(room.cladding)
        if cladding and (barred := present.difference(cladding.sits_on)):
            for cell in room.cells():
                if (under := below.room_at.get(cell)) and families.get(under.id) in barred:
                    message = (
                        f"the {quoted(room.cladding or '')} of {named(room)} may not sit on "
                        f"the {quoted(under.cladding or '')} of {named(under)}"
                    )
                    yield Fault("cladding-over", message, storey.level, cell)
                    break
