"""Mends what copying and pasting leaves: two things with one id."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.plan import Ids
from housewright.model.storey import Furniture, Opening, Room

Copied = TypeVar("Copied", Room, Opening, Furniture)


def without_copies(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building without any exact copy of a thing on its own storey. Of two that differ, the later is renamed."""
    storeys = building.storeys
    ids = Ids(part.id for s in storeys for parts in (s.rooms, s.openings, s.furniture) for part in parts)
    seen: set[tuple[type, str]] = set()

    def distinct(parts: Iterable[Copied]) -> Iterator[Copied]:
        for part in dict.fromkeys(parts):
            yield replace(part, id=ids.next(part.kind)) if (type(part), part.id) in seen else part
            seen.add((type(part), part.id))

    mended = (
        replace(
            storey,
            rooms=tuple(
                replace(room, rects=tuple(dict.fromkeys(room.rects))) for room in distinct(storey.rooms)
            ),
            openings=tuple(distinct(storey.openings)),
            furniture=tuple(distinct(storey.furniture)),
            columns=tuple(dict.fromkeys(storey.columns)),
        )
        for storey in storeys
    )
    stairs, roofs = tuple(dict.fromkeys(building.stairs)), tuple(dict.fromkeys(building.roofs))
    return replace(building, storeys=tuple(mended), stairs=stairs, roofs=roofs)
