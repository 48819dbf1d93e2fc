"""Inner doors: where in its wall each stands. Where two rooms have mirror images, so has the door between them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building, Opening, Room, Storey
from housewright.model.geometry import Cell, Span, neighbours
from housewright.model.mirrors import Mirror, images, squared
from housewright.model.plan import Ids, Plan
from housewright.stages.doors.connections import Joints, Link, link_rooms
from housewright.stages.doors.leaves import hung
from housewright.stages.doors.swings import SMALL_ROOM_CELLS

LAST_CELL_COST = 6.0  # more than that of sharing a cell with another door


def hang_doors(building: Building, plan: Plan, rng: Random, whim: float = 0.5) -> Building:
    """`whim` is how much chance counts in a door's place, where 0.6 is the worth of a corner."""
    joints = Joints(building, plan.mirrors)
    links, joined, reached = link_rooms(building, joints, plan, rng)
    doorways = _Doorways(building, joints, joined if plan.mirrors else set(), partial(rng.uniform, 0, whim))
    for link in sorted(links, key=lambda link: sum(span.length for span in joints.between(link))):
        doorways.join(link)
    order = {room: rank for rank, room in enumerate(reached)}
    building = building.with_openings(doorways.openings)
    return replace(building, storeys=tuple(hung(building, s, order, plan.mirrors) for s in building.storeys))


class _Doorways:
    """The openings of each storey, as they are added."""

    def __init__(
        self, building: Building, joints: Joints, joined: set[frozenset[str]], chance: Callable[[], float]
    ) -> None:
        self.joints, self.joined, self.chance = joints, joined, chance
        self.ids = Ids.after(building.storeys)
        self.openings = {storey.level: list(storey.openings) for storey in building.storeys}
        self.busy = {
            level: {cell for opening in fixed for cell in opening.span.beside()}
            for level, fixed in self.openings.items()
        }
        for stair in building.stairs:
            self.busy[stair.levels[0]].add(stair.foot)
            self.busy[stair.levels[1]].add(stair.head)

    def join(self, link: Link) -> None:
        """Two rooms, and their images. Halls and corridors have no wall between them."""
        if frozenset(link) in self.joined:
            return
        joints = self.joints
        twins = {
            m: twin for m, twin in joints.reflections(*link).items() if frozenset(twin) not in self.joined
        }
        pairs = list(dict.fromkeys(map(frozenset, [link, *twins.values()])))
        if all(joints.kind[room].access == "circulation" for pair in pairs for room in pair):
            walls = [span for one, other in map(sorted, pairs) for span in joints.between((one, other))]
            self.openings[joints.storey[link[0]].level] += [
                Opening(self.ids.next("open"), "open", span) for span in walls
            ]
            self.joined.update(pairs)
        else:
            self._add_door(link, twins)

    def _add_door(self, link: Link, twins: dict[Mirror, Link]) -> None:
        joints = self.joints
        room, storey = joints.rooms[link[1]], joints.storey[link[1]]
        busy = self.busy[storey.level]
        spared = {cell for each in link for cell in self._last_free_cell(each, busy)}
        edge = _doorway(joints.between(link), room, storey, busy, spared, self.chance, list(twins))
        # A flight may stand against the image of a door. Those rooms are then left to find their own.
        twins = {m: twin for m, twin in twins.items() if _lies_in(m.span(edge), joints.between(twin))}
        self.joined.update(map(frozenset, [link, *twins.values()]))
        for span in images(squared(edge, list(twins)), list(twins)):
            self.busy[storey.level].update(span.beside())
            self.openings[storey.level].append(Opening(self.ids.next("door"), "door", span))

    def _last_free_cell(self, name: str, busy: set[Cell]) -> list[Cell]:
        """The one cell that doors have left to a small room's furniture, or none if they have left more."""
        room = self.joints.rooms[name]
        if room.area > SMALL_ROOM_CELLS or self.joints.kind[name].access == "circulation":
            return []
        free = [cell for cell in room.cells() if cell not in busy]
        return free if len(free) == 1 else []


def _lies_in(edge: Span, spans: list[Span]) -> bool:
    return any(edge in span.edges() for span in spans)


def _doorway(
    spans: list[Span],
    room: Room,
    storey: Storey,
    busy: set[Cell],
    spared: set[Cell],
    chance: Callable[[], float],
    mirrors: Sequence[Mirror],
) -> Span:
    """A door is best on an axis, or else in a corner of the room it enters, and clear of others and of `spared`."""

    def awkwardness(edge: Span) -> float:
        before, after = edge.flanks()[0]
        inner, outer = (before, after) if storey.room_at[before] is room else (after, before)
        cornered = any(storey.room_at.get(end.of(inner)) is not room for end in edge.ends)
        crowding = 4 * (inner in busy) + (outer in busy) + 0.5 * (not busy.isdisjoint(neighbours(inner)))
        crowding += LAST_CELL_COST * ((inner in spared) + (outer in spared))
        if mirrors:
            crowding += 2 * len(images(squared(edge, mirrors), mirrors))
        return crowding + 0.6 * (not cornered) + chance()

    return min((edge for span in spans for edge in span.edges()), key=awkwardness)
