"""A layout, a stage, a rule and a format for Housewright. pyproject.toml names each in an entry point."""

import json
from collections.abc import Iterator
from random import Random

from housewright.extending import (
    Brief,
    Building,
    Fault,
    Format,
    Ids,
    Layout,
    Plan,
    Rect,
    Room,
    Rule,
    Site,
    Stage,
    exchanged,
    fit_stairs,
    grounds,
    replace,
    settled,
    stacked,
)

ROOM_M = 4.0  # along each side
GALLERY_M = 3.0  # wide enough for a stair, and to pass it
ROOMS = (5, 8)  # in a row, least and most
RUMOURS = (
    "A board by the wall sounds hollow.",
    "Someone has scratched a tally of days here.",
    "The last warden is said to have died here.",
    "It smells of lamp oil, though no lamp is kept here.",
)


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    """A row of equal rooms behind a gallery. Their kind is `room`, so the shared step gives them their purposes."""
    side, gallery = (max(2, round(metres / brief.cell)) for metres in (ROOM_M, GALLERY_M))
    plot = grounds(brief, site, least=(ROOMS[0] * side, side + gallery))  # None, with no size or footprint
    length = side * (min(plot.w // side, ROOMS[1]) if plot else rng.randint(*ROOMS))
    ids, storeys = Ids(), []
    for level in range(brief.storey_count):
        rooms = [Room(ids.next("room"), "room", (Rect(x, 0, side, side),)) for x in range(0, length, side)]
        walk = Room(ids.next("corridor"), "corridor", (Rect(0, side, length, gallery),))
        storeys.append(stacked(level, brief.height, [walk, *rooms]))
    return settled(
        Plan((length, side + gallery), tuple(storeys), fit_stairs(storeys, brief, rng)), plot, site
    )


def add_rumours(building: Building, rng: Random) -> Building:
    """Writes a note for the game master on a few of the rooms."""
    rooms = rng.sample(building.rooms, min(len(building.rooms), len(RUMOURS)))
    notes = zip(rooms, RUMOURS, strict=False)
    return exchanged(building, {room.id: replace(room, notes=rumour) for room, rumour in notes})


def ways_out(building: Building) -> Iterator[Fault]:
    ground = building.storey(0)
    doors = [way for way in ground.openings if way.passable]
    outer = [way for way in doors if len(ground.rooms_beside(way.span)) == way.span.length]
    if len(outer) < 2:
        yield Fault("two-ways-out", f"it needs two ways out, and has {len(outer)}", level=0)


def graph(building: Building) -> str:
    """The rooms, and which lead to which, for Graphviz."""

    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    lines = [f"  {quoted(room.id)} [label={quoted(room.name or room.kind)}];" for room in building.rooms]
    for room in building.rooms:
        later = (other for other in building.rooms_joined_to(room) if other.id > room.id)
        lines += [f"  {quoted(room.id)} -- {quoted(other.id)};" for other in later]
    return "\n".join(["graph rooms {", *lines, "}\n"])


almshouse = Layout(lay_out, "a row of equal rooms behind a gallery")
rumours = Stage(add_rumours, "notes for the game master on a few rooms")
two_ways_out = Rule(ways_out, "the ground floor has two outside doors")
dot = Format(graph, "a graph of the rooms, for Graphviz")
