"""Refuses a kit whose entries disagree with each other, or in which one entry's fields do."""

from collections.abc import Iterator

from housewright.errors import HousewrightError, shown, unknown_names
from housewright.model.kit import ROLES, Kit, Module, Role

ROOM_HEIGHT_M = (2.4, 8.0)
# The fields that only a room has any use for.
_OF_ROOMS = (
    "kind",
    "label",
    "exits",
    "outside",
    "stair",
    "railed",
    "projects",
    "craft",
    "upstairs",
    "needed",
)


def vet_kit(kit: Kit, where: str) -> None:
    """Refuses a kit whose entries disagree with themselves or with each other."""
    fabric = kit.fabric
    families = {cladding.family for cladding in fabric.claddings.values()}
    for name, cladding in kit.claddings.items():
        for flaw in (
            *unknown_names("constructions", cladding.constructions, fabric.constructions),
            *unknown_names("cultures", cladding.cultures, fabric.cultures),
            *unknown_names("sits_on", cladding.sits_on, families),
        ):
            raise HousewrightError(f"{where}, cladding {shown(name)}: {flaw}")
    for name, module in kit.modules.items():
        for flaw in _flaws(module, kit):
            raise HousewrightError(f"{where}, module {shown(name)}: {flaw}")


def _flaws(module: Module, kit: Kit) -> Iterator[str]:
    """Yields a sentence for each flaw of a module, which starts with the field at fault."""
    fabric = kit.fabric
    yield from unknown_names("role", [module.role], ROLES | kit.roles)
    for facing in module.claddings:
        yield from unknown_names("claddings", [facing.name], fabric.claddings)
        yield from unknown_names("claddings", facing.cultures, fabric.cultures)
    for field in ("exits", "outside", "railed"):
        if len(set(listed := getattr(module, field))) < len(listed):
            yield f"{field} names {max(listed, key=listed.count)} twice. Keep one."
    if module.bears is not None and module.load is None:
        yield "bears goes with a load. Give the load too."
    if module.model and 2 * module.wall >= min(module.width, module.length):
        yield f"wall is {module.wall:g} m, which leaves no room between the walls. Give their thickness."
    role = kit.role(module.role)
    for field, part in (("form", "roof"), ("over", "roof"), ("under", "undercroft")):
        if role and getattr(module, field) and role.part != part:
            yield f"{field} is for a module of the {part}. Leave it out."
    if role and role.part == "roof" and module.load:
        yield "load must be 0, as roofs weigh nothing. Leave it out."
    for field in ("over", "under"):
        yield from unknown_names(field, getattr(module, field), kit.modules)
    if role and role.part == "room":
        yield from _room_flaws(module, role)
    elif role:
        for field in _OF_ROOMS:
            if getattr(module, field):
                yield f"{field} is for a room, and this is a module of the {role.part}. Leave it out."


def _room_flaws(module: Module, role: Role) -> Iterator[str]:
    least, most = ROOM_HEIGHT_M
    if not least <= module.height <= most:
        yield f"height must be from {least:g} to {most:g} m for a room, not {module.height:g}."
    if not module.exits:
        yield 'exits is empty, so nobody could get in. Give at least one, such as ["front"].'
    for exit in module.outside:
        if exit not in module.exits:
            yield f"outside names {exit}, which is not among its exits. Add it to them."
    if role.storey == "upper":
        if module.outside:
            yield "outside is given, but an upper module has no outside door. Leave it out."
        if module.craft and not module.upstairs:
            yield "upstairs must be true for a workshop whose role is only above the ground."
    if role.entrance and (module.craft or role.storey == "upper"):
        yield "role is that of the main entrance, which is on the ground and is no workshop. Use another."
    if module.projects and not role.projects:
        yield f"projects is given, but the role {shown(module.role)} may not project. Use the role upper."
    if module.upstairs and not module.craft:
        yield "upstairs is for a workshop. Give its craft, or leave it out."
    if module.stair and not module.built_over:
        yield "stair leads nowhere, as built_over is false. Leave out one of them."
    for exit in module.exits:
        if (face := exit.rpartition("-")[2]) in module.railed:
            yield f"railed names {face}, which has the exit {exit}. Leave out one of them."
