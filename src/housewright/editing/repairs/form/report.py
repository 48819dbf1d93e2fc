"""Describes the repairs to a malformed file. It compares fields, as such a file's cells are not safe to list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.transform import Transform


def form_changes(typed: Building, formed: Building) -> Iterator[str]:
    """Yields a line for each sort of change between a file as it was typed and the same made well-formed."""
    if typed.size != formed.size:
        shift = _shift(typed, formed)
        moved = [f"{cells} more in {axis}" for cells, axis in zip(shift, "xy", strict=True) if cells]
        so = f", so every cell is {' and '.join(moved)}" * bool(moved)
        yield f"The grid has grown to {formed.size[0]} × {formed.size[1]} cells{so}"
        typed = Transform(*shift).building(typed, formed.size)
    was, now = (sorted(storey.level for storey in each.storeys) for each in (typed, formed))
    if was != now:
        yield f"The storeys' levels are now {now}, where they were {was}"
    if clauses := Counter(_clauses(_parts(typed), _parts(formed))):
        yield "Corrected: " + "; ".join(f"{each}{f' ({n:,} times)' * (n > 1)}" for each, n in clauses.items())


def _shift(typed: Building, formed: Building) -> Cell:
    """How far most rooms have moved, as the grid grew to the west or the north."""
    old = {room.id: room.rects[0] for room in typed.rooms if room.rects}
    pairs = ((old[room.id], room.rects[0]) for room in formed.rooms if room.id in old)
    moves = Counter((now.x - was.x, now.y - was.y) for was, now in pairs if was[2:] == now[2:])
    return max(moves, key=moves.__getitem__, default=(0, 0))


def _parts(building: Building) -> Counter[Struct]:
    parts = Counter[Struct]((*building.stairs, *building.roofs, *building.chimneys))
    for s in building.storeys:
        parts.update((*s.rooms, *s.openings, *s.furniture, *s.columns, *s.pediments, *s.steps, *s.lines))
    return parts


def _clauses(old: Counter[Struct], new: Counter[Struct]) -> Iterator[str]:
    """Yields what became of each old part that is not among the new. It is known by its id, or else by its place."""
    added = new - old
    by_mark = defaultdict(list)
    for part in added:
        for mark in _marks(part):
            by_mark[mark].append(part)
    for was in (old - new).elements():
        alike = (part for mark in _marks(was) for part in by_mark[mark] if added[part])
        if (now := next(alike, None)) is None:
            yield f"{_label(was)} removed"
        elif (name := getattr(now, "id", None)) != getattr(was, "id", None):
            yield f"a copy of {_label(was)} is now {name}"
        else:
            fields = (field for field in was.__struct_fields__ if getattr(was, field) != getattr(now, field))
            yield f"the {' and '.join(fields)} of {_label(was)}"
        added.subtract([now] if now else [])


def _marks(part: Struct) -> Iterable[object]:
    fields = ("id", "rects", "rect", "span", "at", "path", "level")
    return [(type(part), field, getattr(part, field)) for field in fields if hasattr(part, field)]


def _label(part: Struct) -> str:
    return getattr(part, "id", f"a {type(part).__name__.lower()}")
