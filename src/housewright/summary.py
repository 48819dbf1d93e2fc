"""Sums up a building or a town in the few lines that the command prints and the studio shows."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from housewright.draw.wording import area_text, sides_text, storeys_text, unit_of
from housewright.errors import counted
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.heist import Heist
from housewright.model.secrets import count_secrets
from housewright.model.town import Town


def floor_m2(building: Building) -> float:
    """The area of floor that is under a roof, on all storeys, in square metres."""
    cells = sum(
        room.area for storey in building.storeys for room in storey.rooms if room.covered and not room.void
    )
    return cells * building.cell**2


def extent_of(building: Building) -> Rect:
    """The rect round the rooms above ground. The grid may be larger, as a modular building's has room to grow."""
    rects = [rect for storey in building.main_storeys for rect in storey.rects]
    return Rect.enclosing(rects or [Rect(0, 0, *building.size)])


def summary(building: Building) -> list[str]:
    rooms = [room for storey in building.storeys for room in storey.rooms if not room.void]
    area = area_text(floor_m2(building), unit_of(building.cell))
    lines = [
        f"{storeys_text(building)}, {counted(len(rooms), 'room')}, "
        f"{area} of floor, within {sides_text(extent_of(building), building.cell)}"
    ]
    if not building.brief.traits.from_drawings:  # whose optional entries only say what its rooms are like
        built = {(room.kind, name) for room in rooms for name in (room.name, None)}
        wished = [entry for entry in building.brief.rooms if entry.optional and entry.count]
        left_out = [entry.name or entry.kind for entry in wished if (entry.kind, entry.name) not in built]
        if left_out:
            lines.append(f"Optional rooms left out: {', '.join(dict.fromkeys(left_out))}")
    if secrets := count_secrets(building):
        lines.append(f"{counted(secrets, 'secret').capitalize()}, which the players' maps leave out")
    if building.heist:
        lines += _heist(building, building.heist)
    return lines


def _heist(building: Building, heist: Heist) -> Iterator[str]:
    yield (
        f"Heist{f' ({heist.level})' if heist.level else ''}: {counted(len(heist.loot), 'piece')} of loot worth "
        f"{sum(piece.value for piece in heist.loot):,}, {counted(len(heist.keys), 'key')}, "
        f"{counted(len(heist.guards), 'guard')}"
    )
    for piece in heist.loot:
        level, x, y = piece.at
        if piece.prize and (room := building.storey(level).room_at.get((x, y))):
            yield f"The prize: {piece.name}, worth {piece.value:,}, in the {room.name or room.kind} on storey {level}"
    if heist.solution:
        waits = sum(here == there for here, there in pairwise(heist.solution))
        share = heist.tightness
        tightness = "" if share is None else f"; tightness {share:.0%} (turns that are close calls)"
        yield f"Won in {counted(len(heist.solution) - 1, 'turn')}, {waits:,} of them spent waiting{tightness}"


def town_summary(town: Town) -> list[str]:
    west, north, east, south = town.bounds
    standing = [plot for plot in town.plots if not plot.refusal]
    houses = Counter(plot.brief for plot in standing if not plot.gods)
    parts = [counted(houses.total(), "building" if town.placement else "house")]
    parts += [f"{unbuilt:,} left unbuilt"] if (unbuilt := len(town.plots) - len(standing)) else []
    parts += [counted(len(standing) - houses.total(), "temple")] * (len(standing) > houses.total())
    parts += [f"a wall with {counted(len(town.gates), 'gate')}"] * bool(town.wall)
    parts += ["a harbour"] * bool(town.water)
    return [
        f"{', '.join(parts)}, on a map of {east - west:,.0f} × {south - north:,.0f} m",
        ", ".join(f"{name} {count:,}" for name, count in houses.most_common()),
    ]


def additions(building: Building, standing: Building) -> str:
    """The line that names the modules which `grow` added to the `standing` building."""
    old = {placed.room for placed in standing.modules}
    added = (
        f"{placed.module} (storey {placed.level})" for placed in building.modules if placed.room not in old
    )
    return f"Added: {', '.join(added)}"
