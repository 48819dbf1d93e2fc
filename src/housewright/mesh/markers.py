"""What a game needs besides walls: rooms, lamps' lights, and a heist's loot, keys and patrols."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from housewright.mesh.bodies import box_node
from housewright.mesh.rooms.loot import casket, coins, key_model, resting_place
from housewright.mesh.scene import Light, Mesh, Node, group
from housewright.model.building import Building
from housewright.model.heights import ceiling_of
from housewright.model.heist import Heist, Place
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Storey
from housewright.navigation.underfoot import Underfoot
from housewright.solids.boxes import Box
from housewright.solids.furniture.placement import lamps

FLAME = "#ffc890"
CANDELAS_PER_M = 0.3  # of a lamp's reach. A candle gives about one
RANGE_SHARE = 1.5  # of its reach, as engines fade a light out well before its range


def markers(building: Building, storey: Storey, heist: Sequence[Node]) -> Iterator[Node]:
    """Yields a storey's rooms, its lights, and its share of the `heist_markers`. A patrol goes where it starts."""
    yield from group(f"rooms-{storey.level}", _rooms(building, storey))
    yield from group(f"lights-{storey.level}", _lights(building, storey))
    yield from group(f"heist-{storey.level}", (n for n in heist if n.extras["level"] == storey.level))


def _rooms(building: Building, storey: Storey) -> Iterator[Node]:
    """A room's origin is on its floor, in the middle of its largest rect. A void's is where a floor would be."""
    level, height = storey.level, max(ceiling_of(storey), storey.height / 2)
    hidden = hidden_rooms(building)
    for number, room in enumerate((room for room in storey.rooms if room.rects), 1):
        x, y = Box.of(max(room.rects, key=lambda rect: rect.area), building.cell).middle
        boxes = (Box.of(rect, building.cell) for rect in room.rects)
        shapes = (
            box_node(f"space-{level}-{number}-{part}", Box(x0 - x, y0 - y, x1 - x, y1 - y), 0, height)
            for part, (x0, y0, x1, y1) in enumerate(boxes, 1)
        )
        name = room.name or building.brief.kind(room.kind).name or room.kind.replace("-", " ")
        extras = {"id": room.id, "kind": room.kind, "name": name, "level": level, "roofed": room.roofed}
        flags = {flag: True for flag, holds in (("void", room.void), ("secret", room.id in hidden)) if holds}
        yield Node(
            f"room-{level}-{number}",
            children=tuple(shapes),
            origin=(x, storey.elevation, y),
            extras=extras | flags,
            body="trigger",
        )


def _lights(building: Building, storey: Storey) -> Iterator[Node]:
    for number, (piece, (x, y), height, reach) in enumerate(lamps(building, storey), 1):
        yield Node(
            f"light-{storey.level}-{number}",
            origin=(x, storey.elevation + height, y),
            extras={"id": piece.id, "kind": piece.kind},
            light=Light(FLAME, round(CANDELAS_PER_M * reach, 3), round(RANGE_SHARE * reach, 3)),
        )


def heist_markers(building: Building, heist: Heist) -> Iterator[Node]:
    underfoot = Underfoot(building)

    def laid(name: str, mesh: Mesh, place: Place, /, **extras: Any) -> Node:
        origin = resting_place(building, underfoot, place)
        return Node(name, mesh, origin=origin, extras={**extras, "level": place[0]})

    yield Node("start", origin=underfoot.at(heist.start), extras={"level": heist.start[0]})
    meshes, key_mesh = {False: coins(), True: casket()}, key_model()
    for number, loot in enumerate(heist.loot, 1):
        mesh = meshes[loot.prize]
        yield laid(f"loot-{number}", mesh, loot.at, value=loot.value, prize=loot.prize, name=loot.name)
    for number, key in enumerate(heist.keys, 1):
        yield laid(f"key-{number}", key_mesh, key.at, id=key.id, name=key.name or key.id)
    for number, guard in enumerate(heist.guards, 1):
        patrol = {
            "id": guard.id,
            "name": guard.name or guard.id,
            "level": guard.route[0][0],
            "points": np.round([underfoot.at(pose[:3]) for pose in guard.route], 4).tolist(),
            "degrees": [round(math.degrees(math.atan2(*pose[3].step))) for pose in guard.route],
        }
        yield Node(f"patrol-{number}", extras=patrol)
