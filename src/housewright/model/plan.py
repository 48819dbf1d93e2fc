"""What a layout decides, and hands to the stages that finish a building."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.fabric import Fabric
from housewright.model.geometry import Cell, Rect
from housewright.model.kit import Placed
from housewright.model.mirrors import Mirror, mirrors_in
from housewright.model.outline import rects_of
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Room, Storey

GROUND_FLOOR_M = 0.15  # one step above the ground


class Plan(Struct, frozen=True):
    """The rooms and stairs that a layout made. Any openings, columns, pediments, steps and pools in it are fixed."""

    size: tuple[int, int]
    storeys: tuple[Storey, ...]
    stairs: tuple[Stair, ...] = ()
    wanted: tuple[tuple[str, str], ...] = ()  # pairs of rooms, by id, that are to have a door between them
    purposed: bool = False  # its rooms have been through the shared step that gives purposes
    sealed: bool = False  # the inner doors are all among the fixed openings, and no more are to be added
    glazed: bool = False  # and so are the windows
    hidden: frozenset[str] = frozenset()  # the ids of the secret rooms, whose doors are hung already
    # The lines of symmetry that doors and windows keep to, in half cells: x = mirror_x ÷ 2, y = mirror_y ÷ 2.
    mirror_x: int | None = None
    mirror_y: int | None = None
    # Of a modular building, whose outside doors are all among the fixed openings too.
    modules: tuple[Placed, ...] = ()
    fabric: Fabric | None = None  # with the constructions of its modules' own
    plot: tuple[Rect, ...] = ()  # the footprint that its modules grow in, or that a villa fills

    @property
    def mirrors(self) -> tuple[Mirror, ...]:
        return mirrors_in(self.mirror_x, self.mirror_y)


class Draft(NamedTuple):
    """A building part of the way through the stages, and what its layout decided."""

    building: Building
    plan: Plan


class Ids:
    """Hands out ids, such as hall-1, that are unique in a building."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._counts: Counter[str] = Counter()

    @staticmethod
    def after(storeys: Iterable[Storey]) -> "Ids":
        """An `Ids` that avoids the ids of the rooms and openings that some storeys already have."""
        return Ids(part.id for each in storeys for parts in (each.rooms, each.openings) for part in parts)

    def next(self, kind: str) -> str:
        stem = "-".join(kind.split())
        while True:
            self._counts[stem] += 1
            if (name := f"{stem}-{self._counts[stem]}") not in self._taken:
                return name


def courtyards(yards: Iterable[Iterable[Cell]], ids: Ids) -> list[Room]:
    return [Room(ids.next("courtyard"), "courtyard", rects_of(yard), roofed=False) for yard in yards]


def stacked(level: int, height: float, rooms: Sequence[Room], openings: Sequence[Opening] = ()) -> Storey:
    """The storey at a level, in a building whose storeys are all of one height."""
    return Storey(level, round(GROUND_FLOOR_M + level * height, 6), height, tuple(rooms), tuple(openings))


def partnered(storeys: Sequence[Storey], brief: Brief) -> tuple[tuple[str, str], ...]:
    """The pairs of neighbours that the brief would have joined, such as a kitchen and the room it serves."""
    pairs: dict[tuple[str, str], None] = {}
    for storey in storeys:
        kinds = {room.kind for room in storey.rooms}
        for _, one, other in storey.borders:
            if (
                one
                and other
                and any(b.kind in brief.kind(a.kind).partners(kinds) for a, b in ((one, other), (other, one)))
            ):
                pairs[one.id, other.id] = None
    return tuple(pairs)
