"""What a name may mean, until it is clear which things are wanted."""

from collections.abc import Callable
from typing import NamedTuple

from housewright.errors import HousewrightError, counted, shown
from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Cell, Side
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening
from housewright.readers.edits.amounts import Storeys
from housewright.readers.edits.scene import EXACT, KIND, Scene

MOST_LISTED = 8  # things, in a refusal that asks which is meant


class Named(NamedTuple):
    """What a name may mean."""

    fits: dict[str, int]  # the ids, each with how well the name fits it
    typed: str = ""
    plural: bool = False
    wanted: int | None = None  # so many are wanted, and any will do
    place: str = ""  # which one in their order, as `amounts.ordinal` gives it
    settled: bool = False  # it is an id, a number or a pronoun, which nothing need narrow
    storeys: Storeys | None = None  # it may mean a whole storey, as "the cellar" does
    owners: tuple[str, ...] = ()  # the rooms that it has been narrowed to
    part: str = ""  # it means this part of those things, such as "wall", or of the building if there are none
    other: "Named | None" = None  # the room beyond a wall
    sides: tuple[Side, ...] = ()  # of a wall or an opening. Of other things, it means those farthest that way
    cell: Cell | None = None  # beside a wall

    def only(self, test: Callable[[str], object]) -> "Named":
        return self._replace(fits={name: fit for name, fit in self.fits.items() if test(name)}, storeys=None)

    def preferring(self, test: Callable[[str], object]) -> "Named":
        """Only the things that pass a test, unless none does."""
        return some if (some := self.only(test)).fits else self

    def are_rooms(self, scene: Scene) -> bool:
        """Whether a room is among the things that the name fits best."""
        best = min(self.fits.values(), default=EXACT)
        return any(not name or scene.is_room(name) for name, fit in self.fits.items() if fit == best)

    def best(self, scene: Scene) -> list[str]:
        """The ids that the name fits best. Of a room and a piece that it fits equally, that is the room."""
        fits, sides = self.fits, () if self.part else self.sides
        if sides and any(isinstance(scene.thing(name), Opening) for name in fits):
            rooms: tuple[str | None, ...] = self.owners or (None,)
            walls = {name: {scene.side_of(name, room) for room in rooms} for name in fits}
            # Of several in one wall, "the left window" is the one at its west end.
            is_one_wall = len(fits) > 1 and len(set().union(*walls.values())) == 1
            if not (is_one_wall and next(iter(walls.values())) <= {*sides[0].across}):
                fits, sides = self.only(lambda name: walls[name] & {*self.sides}).fits, ()
        if not fits:
            raise HousewrightError(f"Nothing in the building fits {shown(self.typed)}.")
        worst = min(fits.values())
        # "The west stairs" are one of twin main stairs, where there are such, and not those to a cellar.
        twins = (
            sides
            and sum(fit == worst and isinstance(scene.thing(name), Stair) for name, fit in fits.items()) > 1
        )
        worst = max(worst, KIND) if self.plural or self.place or (sides and not twins) else worst
        ids = [name for name, fit in fits.items() if fit <= worst]
        ids = [name for name in ids if scene.is_room(name)] or ids
        reach = {name: sum(scene.reach(name, side) for side in sides) for name in ids}
        return [name for name in ids if reach[name] == max(reach.values())]

    def ids(self, scene: Scene) -> list[str]:
        """The ids that are meant. It refuses a singular that fits several things, unless any will do."""
        ids = self.best(scene)
        if self.place in ("largest", "smallest"):
            sizes = {name: len(scene.cells(name)) for name in ids}
            size = (max if self.place == "largest" else min)(sizes.values())
            ids = [name for name in ids if sizes[name] == size]
        elif self.place == "middle":
            ids = sorted(ids, key=scene.centre)[(len(ids) - 1) // 2 : len(ids) // 2 + 1]
        elif self.place:
            ids = ids[-1:] if self.place == "last" else ids[int(self.place) - 1 : int(self.place)]
        if len(ids) < (self.wanted or 1):
            there = counted(len(self.best(scene)), "such thing")
            raise HousewrightError(f"Nothing fits {shown(self.typed)}, as the building has {there}.")
        if self.wanted:  # what the user has placed is taken last
            return sorted(ids, key=lambda name: bool(name) and scene.thing(name).pinned)[: self.wanted]
        if len(ids) > 1 and not self.plural:
            return [self._likeliest(ids, scene)]
        return ids

    def _likeliest(self, ids: list[str], scene: Scene) -> str:
        """Of several, the one last spoken of, or else the only pinned one. Many changes pin a room in passing."""
        if scene.last_named in ids:
            return scene.last_named
        things = [name for name in ids if name and not scene.is_room(name)]
        pieces = [name for name in things if isinstance(scene.thing(name), Furniture)]
        # A note about a piece is written on its room, which is then what was last spoken of.
        in_last_room = [name for name in pieces if scene.last_named in scene.rooms(name)]
        for some in (in_last_room, [name for name in things if scene.thing(name).pinned]):
            if len(some) == 1:
                return some[0]
        raise self._unclear(ids, scene)

    def one(self, scene: Scene) -> str:
        if len(ids := self.ids(scene)) > 1:
            raise self._unclear(ids, scene)
        return ids[0]

    def rooms(self, scene: Scene) -> "Named":
        """Only the rooms among these things. It refuses a name that means other things alone."""
        rooms = self.only(lambda name: not name or scene.is_room(name))
        if self.part or (self.fits and not rooms.fits):
            raise HousewrightError(f"{shown(self.typed)} is not a room.")
        return rooms

    def _unclear(self, ids: list[str], scene: Scene) -> HousewrightError:
        more = f", and {len(ids) - MOST_LISTED} more" if len(ids) > MOST_LISTED else ""
        some = "; ".join(map(scene.described, ids[:MOST_LISTED]))
        return HousewrightError(f"{shown(self.typed)} may mean {some}{more}. Name one by its id.")


def on_storeys(named: Named, storeys: Storeys, scene: Scene) -> Named:
    if named.part and not named.fits:
        return named._replace(storeys=storeys)
    return named.only(lambda name: set(storeys.levels) & {*scene.levels(name)})


OUTDOORS = Named({OUTSIDE: EXACT}, "outside", settled=True)
