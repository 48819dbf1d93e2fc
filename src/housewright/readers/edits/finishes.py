"""Reads what a roof, the walls or a floor is to be made of."""

from collections.abc import Iterator
from typing import Any

from housewright.errors import HousewrightError, shown
from housewright.model import edits
from housewright.model.edits import Edit
from housewright.model.roofs import Roof
from housewright.readers.edits.looks import note_on
from housewright.readers.edits.materials import TABLES, choices_for, read_material
from housewright.readers.edits.named import Named
from housewright.readers.edits.scene import EXACT
from housewright.readers.edits.slots import Slots
from housewright.readers.edits.words import Unread, Words

STEEPER_DEGREES = 10.0  # where no number is given


def finished_anywhere(slots: Slots, any_surface: bool = False) -> list[Edit]:
    """Reads "stone walls" or "a slate roof on the stable", where the material comes first, or else reads nothing.

    Unless `any_surface`, the roof, the walls or the floor must be named.
    """
    words, start = slots.words, slots.words.at
    words.skip("a", "an")
    is_material = read_material(words, slots.scene.building)
    words.at = start
    if not is_material or not (
        any_surface or {"roof", "walls", "floor", "cladding"} & {*words.texts[start:][:4]}
    ):
        return []
    named = slots.read().get("for", "to", "on", "in", "over", "thing")
    storeys = slots.get("level", "to level")
    return list(finished(named or Named({}, part="building", storeys=storeys), slots))


def finished(named: Named, slots: Slots) -> Iterator[Edit]:
    scene = slots.scene
    materials: tuple[dict[str, str], ...] = slots.get("materials") or ()
    are_roofs = bool(named.fits) and all(isinstance(scene.thing(name), Roof) for name in named.fits)
    surface = slots.get("surface")
    surface = "roof" if are_roofs else named.part if named.part in TABLES else surface
    if not surface:  # a room is floored, and a building is clad
        order = ("floor", "wall", "roof") if named.fits and not named.storeys else ("wall", "roof", "floor")
        fitting = (each for each in order if all({*m} & {*TABLES[each]} for m in materials))
        surface = next(fitting, order[0]) if materials else "roof"
    if surface not in TABLES:
        raise _no_such_material("wall")
    odd = [material["typed"] for material in materials if not {*material} & {*TABLES[surface]}]
    if odd and (len(odd) == len(materials) or not all(Words(word).sees("looks") for word in odd)):
        raise _no_such_material(surface)
    if slots.get("looks") or odd:  # "red tile"
        said = " ".join((*slots.values.get("looks", ()), *(material["typed"] for material in materials)))
        is_one = len(named.fits) and not (named.storeys or named.plural or are_roofs)
        yield note_on(named._replace(part="").one(scene) if is_one else None, f"{surface}: {said}", scene)
        if not materials and not any(slot in slots for slot in ("steeper", "gentler")):
            return
    chosen: dict[str, list[Any]] = {
        table: [m[table] for m in materials if table in m] for table in TABLES[surface]
    }
    is_storey = named.storeys and EXACT not in named.fits.values()
    if surface == "roof":
        is_all = (not named.fits and named.part) or (
            are_roofs and not named.settled and not named.owners and not named.sides
        )
        is_all = is_all and not named.place and len(named.fits) in (0, len(scene.building.roofs))
        ids = (
            [None]
            if is_all
            else named.owners or named._replace(plural=bool(named.plural or is_storey)).ids(scene)
        )
        yield from (_roof(name, chosen, slots) for name in ids)
    elif not materials:
        raise _no_such_material(surface)
    elif surface == "floor":
        if named.part and not named.fits:
            rooms = (
                r.id
                for s in scene.building.picked(named.storeys and named.storeys.level)
                for r in s.rooms
                if not r.void
            )
            named = Named(dict.fromkeys(rooms, EXACT), plural=True)
        rooms_named = named._replace(part="", plural=bool(named.plural or is_storey)).rooms(scene)
        yield from (
            edits.SetFloor(name, _only(chosen["floorings"], slots)) for name in rooms_named.ids(scene)
        )
    else:
        if named.sides:
            raise HousewrightError(
                "A cladding goes on all the outer walls of a room, a storey or the building."
            )
        name = " ".join(chosen["claddings"])  # as in "red brick"
        if is_storey or not named.fits:
            yield edits.SetCladding(name, named.storeys.level if named.storeys else None)
        else:
            yield from (
                edits.SetCladding(name, room=room) for room in named._replace(part="").rooms(scene).ids(scene)
            )


def _roof(name: str | None, chosen: dict[str, list[Any]], slots: Slots) -> Edit:
    degrees = slots.get("angle", "width") or slots.length()
    form, covering = _only(chosen["roof_forms"], slots), _only(chosen["coverings"], slots)
    if slots.get("steeper", "gentler"):
        more = float(degrees or STEEPER_DEGREES * (2 if slots.get("much") else 1))
        return edits.SetRoof(name, form, covering, steeper=more if "steeper" in slots else -more)
    if not (form or covering or degrees):
        raise _no_such_material("roof")
    return edits.SetRoof(name, form, covering, degrees and float(degrees))


def _only(choices: list[Any], slots: Slots) -> Any:
    if len(set(choices)) > 1:
        raise Unread(f"It gives more than one choice, in {shown(slots.typed['materials'])}. Keep one.")
    return choices[0] if choices else None


def _no_such_material(surface: str) -> HousewrightError:
    return HousewrightError(f"A {surface} may be: {', '.join(choices_for(surface))}.")
