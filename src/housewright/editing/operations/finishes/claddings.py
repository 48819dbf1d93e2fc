"""Faces a building, a storey or a room with another cladding. The walls under and over it follow if they must."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.checks import cladding, load
from housewright.checks.survey import Survey
from housewright.editing.roofs.chimneys import with_chimneys_following
from housewright.editing.roofs.joining import fitted_instead
from housewright.editing.roofs.refitting import cramped_cells, usual_roof, with_roof
from housewright.editing.trials import Trial
from housewright.editing.walling import fabric_of, rewalled, stronger_walls, walling_of, wallings_in
from housewright.errors import HousewrightError, shown, suggestion
from housewright.errors import nearest as did_you_mean
from housewright.model.building import Building
from housewright.model.edits import SetCladding
from housewright.model.fabric import usual_fabric
from housewright.model.slopes import is_pitched
from housewright.model.storey import Room
from housewright.model.thickness import Thickness
from housewright.model.things import exchanged, pinned
from housewright.solids.stacks import Walling
from housewright.stages.roofs.roofing import flattened

# The claddings that each plain word may mean. One that the building or its country has comes first.
PLAIN_WORDS = {
    "stone masonry stonework": ("rubble", "bare-masonry"),
    "ashlar dressed-stone marble": ("bare-masonry",),
    "plaster plastered render rendered": ("stucco", "mud-plaster"),
    "whitewash whitewashed paint painted": ("painted-masonry",),
    "bricks brickwork": ("brick",),
    "mud adobe mud-brick": ("mud-plaster",),
    "timber wood wooden": ("half-timbering", "weatherboard"),
    "half-timber half-timbered timber-frame timber-framed timber-framing daub tudor": ("half-timbering",),
    "boards planks clapboard weatherboards weatherboarding logs": ("weatherboard",),
}
MEANINGS = {word: names for words, names in PLAIN_WORDS.items() for word in words.split()}


class Finish(NamedTuple):
    """What a name asks for."""

    walling: Walling
    variant: str | None = None


def trials(building: Building, edit: SetCladding, rng: Random) -> Iterator[Trial]:
    targets = _targets(building, edit)
    walling, variant = _meant(building, edit.name, targets)
    coloured, walling = _coloured(building, walling, variant, {room.id for room in targets})
    made = _stacked(coloured, targets, walling, is_whole=edit.room is None and edit.level is None)
    if edit.room:
        made = exchanged(made, {edit.room: pinned(made.room(edit.room))})
    made = _with_roofs_to_suit(_with_brief_in_step(made), building, rng)
    yield Trial(made, _said(building, made, edit, walling, variant))


def _targets(building: Building, edit: SetCladding) -> list[Room]:
    """The rooms to face. An attic follows the storey that it stands on, unless it is named."""
    if edit.room is None and edit.level is None:
        return [room for storey in building.main_storeys for room in storey.rooms]
    storey = building.storey_of(edit.room) if edit.room else building.storey(edit.level or 0)
    if storey.below_ground:
        raise HousewrightError("A cellar is of plain masonry, and has no cladding.")
    return [building.room(edit.room)] if edit.room else list(storey.rooms)


def _meant(building: Building, name: str, targets: list[Room]) -> Finish:
    """Reads a cladding, a plain word, a construction or a variant, or a variant and then one of the others."""
    fabric, choices = fabric_of(building), wallings_in(building)
    own = Counter(room.cladding for room in targets)
    # A massive wall is used only where it is asked for, or where it is needed.
    choices.sort(
        key=lambda w: (
            -own[w.cladding],
            (built := fabric.constructions[w.construction]).capacity > built.load,
        )
    )

    def matching(word: str) -> list[Walling]:
        claddings = (word,) if word in fabric.claddings else MEANINGS.get(word, ())
        return [w for w in choices if w.cladding in claddings] or [
            w for w in choices if w.construction == word
        ]

    def variants(walling: Walling) -> dict[str, str]:
        return fabric.claddings[walling.cladding].variants

    families = {fabric.claddings[each].family for each in own if each in fabric.claddings}
    words = name.casefold().replace("-", " ").split()
    if found := matching(name) or matching("-".join(words)):
        return Finish(found[0])
    for count in range(len(words), 0, -1):
        variant, rest = "-".join(words[:count]), "-".join(words[count:])
        found = matching(rest) if rest else choices
        if coloured := [walling for walling in found if variant in variants(walling)]:
            return Finish(
                min(coloured, key=lambda each: fabric.claddings[each.cladding].family not in families),
                variant,
            )
        if rest and found:
            raise HousewrightError(
                f"There is no {shown(variant)} {found[0].cladding}. {suggestion(variant, variants(found[0]))}"
            )
    known = {*fabric.claddings, *fabric.constructions}
    others = {*MEANINGS, *(variant for each in fabric.claddings.values() for variant in each.variants)}
    hint = did_you_mean(name, known | others).lstrip() or suggestion(name, known)
    raise HousewrightError(f"There is no cladding {shown(name)}. {hint}")


def _coloured(
    building: Building, walling: Walling, variant: str | None, rooms: set[str]
) -> tuple[Building, Walling]:
    """The building with a variant in use. The cladding is copied if other rooms have it in another colour."""
    name, found = walling.cladding, fabric_of(building).claddings[walling.cladding]
    if variant is None:
        return building, walling
    is_shared = any(room.cladding == name and room.id not in rooms for room in building.rooms)
    if is_shared and building.variants.get(name, next(iter(found.variants))) != variant:
        name = f"{variant}-{name}"
        building = replace(building, claddings=building.claddings | {name: found})
    return replace(building, variants=building.variants | {name: variant}), walling._replace(cladding=name)


def _stacked(building: Building, targets: list[Room], walling: Walling, is_whole: bool) -> Building:
    """The building with some rooms faced anew, and others rebuilt as far as they must be for it to stand.

    Walls below are made stronger. If that is not enough, those above are made as light as the new ones. Of a whole
    building, the lowest storeys keep a cladding that can bear the rest.
    """
    ids, lowest = {room.id for room in targets}, building.storey_of(targets[0]).level
    known = _faults(building)
    faced = dict.fromkeys(sorted(ids), walling)
    over, cells = dict[str, Walling](), {cell for room in targets for cell in room.cells()}
    for storey in (storey for storey in building.main_storeys if storey.level > lowest):
        over |= {room.id: walling for room in storey.rooms if not cells.isdisjoint(room.cells())}
    for changes in (faced, over | faced):
        made = rewalled(building, changes)
        made = rewalled(made, dict(stronger_walls(made, frozenset() if is_whole else ids)))
        if _faults(made) <= known:
            return made
    if building.storey(lowest).attic:
        raise HousewrightError(
            f"{walling.cladding.capitalize()} is too heavy to sit on the storey under the attic."
        )
    raise HousewrightError(f"Walls of {walling.construction} can't bear the storeys that stand on them.")


def _faults(building: Building) -> int:
    """How many rooms are overloaded, or have a cladding that may not sit on the one below."""
    survey = Survey(building)
    return sum(
        f.rule in ("load", "cladding-over") for family in (load, cladding) for f in family.faults(survey)
    )


def _with_brief_in_step(building: Building) -> Building:
    """The building with each storey's walling in its brief, if that names any. Unusual wallings are left unnamed."""
    brief, claddings = building.brief, usual_fabric().claddings
    chief = [
        Counter(map(walling_of, storey.rooms)).most_common(1)[0][0]
        for storey in building.main_storeys
        if storey.rooms
    ]
    usual = [
        w
        for w in chief
        if w and w.cladding in claddings and claddings[w.cladding].is_found(brief.terrain, brief.culture)
    ]
    stack = usual if usual == chief else []
    construction = tuple(each.construction for each in stack if brief.construction)
    cladding = tuple(each.cladding for each in stack if brief.cladding)
    return replace(building, brief=replace(brief, construction=construction, cladding=cladding))


def _with_roofs_to_suit(building: Building, before: Building, rng: Random) -> Building:
    """The building with its eaves clear of walls that are now thicker, and with canvas over tents alone."""
    is_thicker = Thickness.of(building).outward > Thickness.of(before).outward
    for old in before.roofs:
        room_at, new = building.storey(old.level).room_at, old
        is_tent = all((room := room_at.get(cell)) and room.construction == "tent" for cell in old.cells())
        if is_tent != (old.covering == "canvas") and not old.pinned:
            new = replace(old, covering="canvas" if is_tent else usual_roof(before, rng).covering)
            new = new if is_pitched(new) else flattened(new)
        if is_thicker and is_pitched(old) and not old.spire:
            wider = fitted_instead(building, old, new)
            new = wider if is_pitched(wider) and not cramped_cells(building, wider) else new
        building = with_roof(building, old, new)
    return with_chimneys_following(building, before)


def _said(before: Building, after: Building, edit: SetCladding, walling: Walling, variant: str | None) -> str:
    name = (
        walling.cladding
        if not variant or walling.cladding.startswith(variant)
        else f"{variant} {walling.cladding}"
    )
    name += f", on {walling.construction} walls" * (edit.name == walling.construction != walling.cladding)
    what = edit.room or ("the building" if edit.level is None else f"storey {edit.level}")
    is_same = after.storeys == before.storeys and after.variants == before.variants
    said = (
        f"{edit.room or what.capitalize()} is already faced with {name}"
        if is_same
        else f"Faced {what} with {name}"
    )
    old = {room.id: room for room in before.rooms}
    asked = {room.id for room in _targets(before, edit)}
    for storey in after.main_storeys:
        others = [
            r
            for r in storey.rooms
            if (r.cladding != walling.cladding if r.id in asked else r.cladding != old[r.id].cladding)
        ]
        if others:
            part = (
                f"Storey {storey.level}"
                if len(others) == len(storey.rooms)
                else f"Some of storey {storey.level}"
            )
            said += f". {part} has {others[0].cladding}, so that the walls bear what is over them"
    return said


def nearest(building: Building, edit: SetCladding) -> Iterator[SetCladding]:
    """Yields the same cladding for the top storey, and then for the whole building."""
    top = building.main_storeys[-1].level
    yield from dict.fromkeys([replace(edit, level=top, room=None), replace(edit, level=None, room=None)])
