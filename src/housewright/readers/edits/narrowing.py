"""The ways in which other words narrow what a noun may mean: by room, by side, by cell and by quality."""

import math
from collections.abc import Callable

from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Cell, Side
from housewright.model.heist import Key
from housewright.model.roofs import Roof
from housewright.model.storey import Opening
from housewright.model.things import things_in
from housewright.readers.edits.named import OUTDOORS, Named, on_storeys
from housewright.readers.edits.scene import EXACT, PARTLY, Scene

QUALITIES = ("secret", "locked", "unlocked", "double", "pinned", "outside", "middle", "whole")
Sides = tuple[Side, ...]


def within(named: Named, owner: Named, scene: Scene) -> Named:
    """The things that are in a room or on a storey, or that belong to another thing, as a key does to its door."""
    if owner.part == "building":
        return named
    if named.part and not named.fits:
        if owner.storeys and named.part in ("wall", "floor") and EXACT not in owner.fits.values():
            return named._replace(storeys=owner.storeys)
        return owner._replace(part=named.part, sides=named.sides, cell=named.cell, other=named.other)
    if owner.storeys and not owner.wanted:
        # "The cellar" may be one room and a storey of several. Its stairs are those of the storey.
        on_storey = on_storeys(named, owner.storeys, scene)
        if named.plural:
            return on_storey
        return on_storey.preferring(lambda name: any(owner.fits.get(r) == EXACT for r in scene.rooms(name)))
    owners = owner.ids(scene) if owner.place or not owner.fits else owner.best(scene)
    doors = {name: at.thing.lock for name, at in scene.things.items() if isinstance(at.thing, Opening)}

    def belongs(name: str) -> bool:
        if isinstance(thing := scene.thing(name), Key):
            opened = [door for door, lock in doors.items() if lock == thing.id]
            if any({door, *scene.rooms(door)}.intersection(owners) for door in opened):
                return True
        shared = (set(scene.cells(name)) & {*scene.cells(o)} for o in owners if not scene.is_room(o))
        same_level = any(scene.levels(name) == scene.levels(each) for each in owners)
        return bool({*scene.rooms(name)}.intersection(owners)) or (same_level and any(shared))

    if named.fits and all(isinstance(scene.thing(name), Roof) for name in named.fits):
        return named._replace(owners=tuple(owner.ids(scene)))
    found = named.only(belongs)
    used = [each for each in owners if any(each in scene.rooms(name) for name in found.fits)]
    if len(used) > 1 and not owner.plural:  # "the beds in the bedroom" must not mean those of every bedroom
        chosen = owner.only(used.__contains__).one(scene)
        found, used = found.only(lambda name: chosen in scene.rooms(name)), [chosen]
    return found._replace(owners=tuple(used))


def between(named: Named, one: Named, other: Named, scene: Scene) -> Named:
    if named.part:
        return one._replace(part=named.part, other=other, sides=named.sides)
    ones, others = (
        {*each.only(bool).best(scene)} if each.only(bool).fits else {OUTSIDE} for each in (one, other)
    )
    if one.place or other.place or not one.fits or not other.fits:
        ones, others = {*one.ids(scene)}, {*other.ids(scene)}
    return named.only(
        lambda name: any(
            a in ones and b in others for a in scene.rooms(name) for b in scene.rooms(name) if a != b
        )
    )


def at_cell(named: Named, cell: Cell, scene: Scene) -> Named:
    """The things at a cell. Those of the ground floor fit best."""
    if named.part:
        return named._replace(cell=cell)
    there = named.only(lambda name: cell in scene.cells(name)).fits
    return named._replace(fits={name: EXACT if 0 in scene.levels(name) else PARTLY for name in there})


def at_front(named: Named, front: bool, scene: Scene) -> Named:
    """The front door or the back door, or the other things that are on that side of the building."""
    doors = [name for name in scene.entrances if name in named.fits]
    if not doors or named.part:
        return named._replace(sides=(scene.front if front else scene.front.opposite,))
    if front:
        doors = doors[:1]
    else:
        others = [name for name in doors if name != scene.front_door]
        behind = [name for name in others if scene.entrances[name] is scene.front.opposite]
        doors = behind or [name for name in others if scene.entrances[name] is not scene.front]
    return named._replace(fits=dict.fromkeys(doors, EXACT))


def new(named: Named, is_new: bool, scene: Scene) -> Named:
    """The things that this command has added, or else that the user has placed. The old ones are the others."""
    old = things_in(scene.first)
    if any(name not in old for name in named.fits):
        return named.only(lambda name: (name not in old) == is_new)
    return named.only(lambda name: scene.thing(name).pinned == is_new)


def main(named: Named, scene: Scene) -> Named:
    """The largest room, the front door, or the stairs that "the stairs" are."""
    if named.are_rooms(scene):
        return named._replace(place="largest")
    return at_front(named, True, scene) if {*scene.entrances} & {*named.fits} else named


def having(named: Named, quality: str, scene: Scene) -> Named:
    def has(name: str) -> object:
        thing = scene.thing(name)
        if quality == "outside":
            return OUTSIDE in (scene.walls(name) if scene.is_room(name) else scene.rooms(name))
        if quality == "double":
            return isinstance(thing, Opening) and thing.span.length > 1
        if quality in ("locked", "unlocked"):
            return isinstance(thing, Opening) and (thing.lock is not None) == (quality == "locked")
        return getattr(thing, quality, False)

    if quality == "middle":
        return named._replace(place="middle")
    if named.part:
        return named._replace(other=OUTDOORS) if quality == "outside" else named
    return named if quality == "whole" else named.only(has)


def beside(named: Named, other: Named, sides: Sides, scene: Scene) -> Named:
    """The rooms that share a wall with another, or else the things that are nearest to another."""
    others = other.best(scene)
    if named.are_rooms(scene) and other.are_rooms(scene):
        walls = [wall for each in others for wall in scene.walls(each).items()]
        return named.only({name for name, its in walls if not sides or {*sides} & {*its}}.__contains__)

    def distance(name: str) -> float:
        near = [
            each
            for each in others
            if each != name and {*scene.rooms(name)} & {*scene.rooms(each)} - {OUTSIDE}
        ]
        return min((math.dist(scene.centre(name), scene.centre(each)) for each in near), default=math.inf)

    distances = {name: distance(name) for name in named.fits}
    least = min(distances.values(), default=0.0)
    return named.only(lambda name: distances[name] == least < math.inf)


def _holding(named: Named, other: Named, sides: Sides, scene: Scene) -> Named:
    return named.only({room for each in other.best(scene) for room in scene.rooms(each)}.__contains__)


def _stacked(rise: int) -> Callable[[Named, Named, Sides, Scene], Named]:
    def narrowed(named: Named, other: Named, sides: Sides, scene: Scene) -> Named:
        places = {
            (scene.levels(each)[0] + rise, cell) for each in other.best(scene) for cell in scene.cells(each)
        }
        return named.only(
            lambda name: any((scene.levels(name)[0], cell) in places for cell in scene.cells(name))
        )

    return narrowed


RELATIONS = {"beside": beside, "by": beside, "with": _holding, "over": _stacked(1), "under": _stacked(-1)}
