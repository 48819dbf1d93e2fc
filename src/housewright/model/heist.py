"""A heist as it is saved: the loot, the keys, the guards, and a solution that proves that it can be won."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from housewright.model.geometry import Side
from housewright.model.limits import Level

MAX_SIGHT_CELLS = 20
MAX_BOARD_CELLS = 60_000  # of the building and its margin, times its storeys
MAX_TURNS = 10_000  # of a solution, and of a guard's route
MAX_VALUE = 10**9  # of a piece of loot
MAX_THINGS = 200  # pieces of loot, and keys

Difficulty = Literal["easy", "normal", "hard"]
Place = tuple[Level, int, int]  # a level, x and y. On a flight the level is the lower one
Pose = tuple[Level, int, int, Side]  # and the way that a guard faces


class Loot(Struct, frozen=True, forbid_unknown_fields=True):
    at: Place
    value: Annotated[int, Meta(ge=0, le=MAX_VALUE)]
    name: str = "loot"
    prize: bool = False
    pinned: bool = False  # `redo` keeps it

    FIRST_SPARSE: ClassVar[str] = "pinned"


class Key(Struct, frozen=True, forbid_unknown_fields=True):
    """A key, which opens each door whose `lock` is its id."""

    id: str
    at: Place
    name: str | None = None
    pinned: bool = False  # `redo` keeps it

    FIRST_SPARSE: ClassVar[str] = "pinned"


class Guard(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    route: Annotated[tuple[Pose, ...], Meta(min_length=1)]  # a pose for each turn, in a loop
    name: str | None = None
    pinned: bool = False  # `redo` keeps it

    FIRST_SPARSE: ClassVar[str] = "pinned"


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """How far a guard sees, in cells, and how widely, in degrees."""

    sight_lit: Annotated[int, Meta(ge=2, le=MAX_SIGHT_CELLS)] = 8
    sight_dark: Annotated[int, Meta(ge=2, le=MAX_SIGHT_CELLS)] = 3
    cone: Annotated[float, Meta(ge=10, le=180)] = 90.0

    @property
    def sight(self) -> int:
        """The farthest that a guard sees."""
        return max(self.sight_lit, self.sight_dark)


class Heist(Struct, frozen=True, forbid_unknown_fields=True):
    start: Place
    loot: tuple[Loot, ...]
    keys: tuple[Key, ...] = ()
    guards: tuple[Guard, ...] = ()
    solution: tuple[Place, ...] = ()  # the thief's place at each turn, from turn 0
    rules: Rules = Rules()
    level: Difficulty | None = None
    # The share of the solution's turns that are close calls. None where it was not measured.
    tightness: Annotated[float, Meta(ge=0, le=1)] | None = None

    @property
    def marked(self) -> list[Place]:
        """The thief's start, and the places of the loot and the keys."""
        return [self.start, *(loot.at for loot in self.loot), *(key.at for key in self.keys)]

    def relevelled(self, levels: Mapping[int, int]) -> "Heist":
        """The heist with all that is on some levels moved to others. What is on any other level stays there."""

        def moved(place: Place) -> Place:
            return levels.get(place[0], place[0]), place[1], place[2]

        return replace(
            self,
            start=moved(self.start),
            loot=tuple(replace(loot, at=moved(loot.at)) for loot in self.loot),
            keys=tuple(replace(key, at=moved(key.at)) for key in self.keys),
            guards=tuple(
                replace(guard, route=tuple((*moved(pose[:3]), pose[3]) for pose in guard.route))
                for guard in self.guards
            ),
            solution=tuple(map(moved, self.solution)),
        )

    @property
    def patrolled(self) -> list[Place]:
        return [pose[:3] for guard in self.guards for pose in guard.route]
