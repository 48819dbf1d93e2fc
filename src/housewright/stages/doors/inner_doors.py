"""Inner doors: where in its wall each stands. Where two rooms have mirror images, so has the door between them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Span, neighbours
from housewright.model.mirrors import Mirror, centred, images, squared
from housewright.model.openings import OpeningKind, double_door_cells
from housewright.model.plan import Ids, Plan
from housewright.model.storey import Opening
from housewright.model.style import style_of
from housewright.shell import shell_of
from housewright.stages.doors.connections import Joints, Link, link_rooms
from housewright.stages.doors.leaves import hung
from housewright.stages.doors.swings import SMALL_ROOM_CELLS

# Where the style has formal doors.
ARCH_M = 2.2  # wide, between two halls
STATE_ROOM_M2 = 36.0  # at least. Two such rooms have a double door between them
DOUBLE_DOOR_WALL_CELLS = 4  # at least

# The costs of a door's place. The place that costs least is taken.
NOISE = 0.5  # the most that the seed adds
SHARED_CELL_COST, SHARED_OUTER_CELL_COST = (
    4.0,
    1.0,
)  # with another door: in the room entered, and in the other
CROWDED_COST = 0.5  # next to another door
LAST_CELL_COST = 6.0  # on the one cell that a small room has left for furniture
CUT_CELL_COST = 5.0  # beside a cell of which a true wall takes a part
IMAGE_COST = 2.0  # for each mirror image, so that a door stands on an axis if it can
OFF_CORNER_COST = 0.6  # away from a corner of the room entered, where it would leave the wall to furniture
# And in place of that last, those of a formal door between two rooms that people pass through.
WALL_END_COST, OFF_CENTRE_COST, IN_LINE_COST = 1.6, 2.0, -2.4


def hang_doors(building: Building, plan: Plan, rng: Random, noise: float = NOISE) -> Building:
    """Returns the building with a door to every room, and a swing for every leaf."""
    joints = Joints(building, plan)
    links, joined, reached = link_rooms(building, joints, plan, rng)
    doorways = _Doorways(building, joints, joined if plan.mirrors else set(), partial(rng.uniform, 0, noise))
    for link in sorted(links, key=lambda link: sum(span.length for span in joints.between(link))):
        doorways.join(link)
    order = {room: rank for rank, room in enumerate([*reached, *sorted(plan.hidden)])}
    building = building.with_openings(doorways.openings)
    return replace(building, storeys=tuple(hung(building, s, order, plan.mirrors) for s in building.storeys))


class _Doorways:
    """The openings of each storey, as they are added."""

    def __init__(
        self, building: Building, joints: Joints, joined: set[frozenset[str]], chance: Callable[[], float]
    ) -> None:
        self.joints, self.joined, self.chance = joints, joined, chance
        self.cell, self.formal = building.cell, style_of(building.brief).formal_doors
        self.ids = Ids.after(building.storeys)
        self.openings = {storey.level: list(storey.openings) for storey in building.storeys}
        self.busy = {
            level: {cell for opening in fixed for cell in opening.span.beside()}
            for level, fixed in self.openings.items()
        }
        self.lines: defaultdict[str, set[tuple[bool, int, int]]] = defaultdict(
            set
        )  # of each room's new doors
        self.cut = {s.level: shell_of(building, s).cut_cells for s in building.storeys if s.lines}
        for stair in building.stairs:
            self.busy[stair.levels[0]].add(stair.foot)
            self.busy[stair.levels[1]].add(stair.head)

    def join(self, link: Link) -> None:
        """Joins two rooms, and their images. Halls and corridors have no door between them."""
        if frozenset(link) in self.joined:
            return
        joints = self.joints
        twins = {
            m: twin for m, twin in joints.reflections(*link).items() if frozenset(twin) not in self.joined
        }
        pairs = list(dict.fromkeys(map(frozenset, [link, *twins.values()])))
        longest = max(span.length for span in joints.between(link))
        if not all(joints.kind[room].access == "circulation" for pair in pairs for room in pair):
            grand = self.formal and longest >= DOUBLE_DOOR_WALL_CELLS and all(map(self._is_of_state, pairs))
            self._pierce(link, twins, "door", double_door_cells(self.cell) if grand else 1)
        elif self.formal and not self._is_end_of_passage(link, longest):
            self._pierce(link, twins, "arch", min(longest, max(1, round(ARCH_M / self.cell))))
        else:
            walls = [span for one, other in map(sorted, pairs) for span in joints.between((one, other))]
            self.openings[joints.storey[link[0]].level] += [
                Opening(self.ids.next("open"), "open", span) for span in walls
            ]
            self.joined.update(pairs)

    def _is_of_state(self, rooms: frozenset[str]) -> bool:
        return all(
            kind.passable and kind.side != "back" and area * self.cell**2 >= STATE_ROOM_M2
            for kind, area in ((self.joints.kind[room], self.joints.rooms[room].area) for room in rooms)
        )

    def _is_end_of_passage(self, link: Link, wall: int) -> bool:
        """Whether two corridors share a wall that an arch would take the whole of."""
        return wall * self.cell <= ARCH_M and all(self.joints.kind[room].kind == "corridor" for room in link)

    def _pierce(self, link: Link, twins: dict[Mirror, Link], kind: OpeningKind, width: int) -> None:
        joints = self.joints
        level = joints.storey[link[1]].level
        place = self._best_place(link, list(twins), width)
        # Furniture may stand against the image of a door. Those rooms are then left to find their own.
        twins = {
            m: twin for m, twin in twins.items() if any(w.holds(m.span(place)) for w in joints.between(twin))
        }
        for mirror, rooms in ((Mirror(), link), *twins.items()):
            self.joined.add(frozenset(rooms))
            for room in rooms:
                self.lines[room].add(_line_of(mirror.span(place)))
        for span in images(squared(place, list(twins)), list(twins)):
            self.busy[level].update(span.beside())
            self.openings[level].append(Opening(self.ids.next(kind), kind, span))

    def _best_place(self, link: Link, mirrors: Sequence[Mirror], width: int) -> Span:
        """Returns the stretch of the wall between two rooms that costs least as a door."""
        joints = self.joints
        room, storey = joints.rooms[link[1]], joints.storey[link[1]]
        busy, room_at = self.busy[storey.level], storey.room_at
        cut = self.cut.get(storey.level, frozenset())
        spared = {cell for each in link for cell in self._last_free_cell(each, busy)}
        formal = self.formal and all(joints.kind[each].passable for each in link)
        lines = self.lines[link[0]] | self.lines[link[1]]

        def cost_of(place: tuple[Span, Span]) -> float:
            wall, span = place
            cost = self.chance()
            for before, after in span.flanks():
                inner, outer = (before, after) if room_at[before] is room else (after, before)
                cost += SHARED_CELL_COST * (inner in busy) + SHARED_OUTER_CELL_COST * (outer in busy)
                cost += CROWDED_COST * (not busy.isdisjoint(neighbours(inner)))
                cost += LAST_CELL_COST * ((inner in spared) + (outer in spared))
                cost += CUT_CELL_COST * (inner in cut or outer in cut)
            if mirrors:
                cost += IMAGE_COST * len(images(squared(span, mirrors), mirrors))
            if not formal:
                return cost + OFF_CORNER_COST * all(room_at.get(end.of(inner)) is room for end in span.ends)
            ahead, behind = span.start - wall.start, wall.start + wall.length - span.start - span.length
            cost += WALL_END_COST * (min(ahead, behind) == 0) + IN_LINE_COST * (_line_of(span) in lines)
            return cost + OFF_CENTRE_COST * abs(ahead - behind) / wall.length

        places = [(wall, span) for wall in joints.between(link) for span in _places(wall, width, mirrors)]
        return min(places, key=cost_of)[1]

    def _last_free_cell(self, name: str, busy: set[Cell]) -> list[Cell]:
        """Returns the one cell that doors have left to a small room's furniture, or none if they have left more."""
        room = self.joints.rooms[name]
        if room.area > SMALL_ROOM_CELLS or self.joints.kind[name].access == "circulation":
            return []
        free = [cell for cell in room.cells() if cell not in busy]
        return free if len(free) == 1 else []


def _places(wall: Span, width: int, mirrors: Sequence[Mirror]) -> list[Span]:
    """Returns each stretch of a wall that could be a door. A wide one in a wall across an axis is on that axis."""
    if wall.length >= width > 1 and any(mirror.span(wall) == wall for mirror in mirrors):
        return [centred(wall, width, mirrors)]
    return [wall.part(offset, width) for offset in range(wall.length - width + 1)]


def _line_of(span: Span) -> tuple[bool, int, int]:
    """Returns what two doors have in common if they face each other across a room."""
    return span.horizontal, span.start, span.length
