"""Inner doors: where in its wall each stands. Where two rooms have mirror images, so has the door between them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Span
from housewright.model.mirrors import Mirror, centred, images, squared
from housewright.model.openings import OpeningKind
from housewright.model.plan import Ids, Plan
from housewright.model.storey import Opening
from housewright.stages.doors.connections import Joints, Link, link_rooms
from housewright.stages.doors.door_places import DoorPlaces
from housewright.stages.doors.leaves import hung

# What is added to the costs of a door's place. The place that costs least is taken.
NOISE = 0.5  # the most that the seed adds
IMAGE_COST = 2.0  # for each mirror image, so that a door stands on an axis if it can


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
        self.ids = Ids.after(building.storeys)
        self.openings = {storey.level: list(storey.openings) for storey in building.storeys}
        self.places = {storey.level: DoorPlaces(building, storey) for storey in building.storeys}

    def join(self, link: Link) -> None:
        """Joins two rooms, and their images."""
        if frozenset(link) in self.joined:
            return
        joints = self.joints
        twins = {
            m: twin for m, twin in joints.reflections(*link).items() if frozenset(twin) not in self.joined
        }
        pairs = list(dict.fromkeys(map(frozenset, [link, *twins.values()])))
        longest = max(span.length for span in joints.between(link))
        level, rooms = joints.storey[link[0]].level, [[joints.rooms[room] for room in pair] for pair in pairs]
        kind, width = self.places[level].way_for(rooms, longest)
        if kind != "open":
            self._pierce(link, twins, kind, width)
        else:
            walls = [span for one, other in map(sorted, pairs) for span in joints.between((one, other))]
            self.openings[level] += [Opening(self.ids.next("open"), "open", span) for span in walls]
            self.joined.update(pairs)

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
            self.places[level].line_up(mirror.span(place), rooms)
        for span in images(squared(place, list(twins)), list(twins)):
            self.places[level].take(span)
            self.openings[level].append(Opening(self.ids.next(kind), kind, span))

    def _best_place(self, link: Link, mirrors: Sequence[Mirror], width: int) -> Span:
        """Returns the stretch of the wall between two rooms that costs least as a door."""
        joints = self.joints
        source, room = (joints.rooms[each] for each in link)
        costs = self.places[joints.storey[room.id].level]

        def cost_of(place: tuple[Span, Span]) -> float:
            twins = len(images(squared(place[1], mirrors), mirrors)) if mirrors else 0
            return self.chance() + costs.cost(source, room, *place) + IMAGE_COST * twins

        places = [(wall, span) for wall in joints.between(link) for span in _places(wall, width, mirrors)]
        return min(places, key=cost_of)[1]


def _places(wall: Span, width: int, mirrors: Sequence[Mirror]) -> list[Span]:
    """Returns each stretch of a wall that could be a door. A wide one in a wall across an axis is on that axis."""
    if wall.length >= width > 1 and any(mirror.span(wall) == wall for mirror in mirrors):
        return [centred(wall, width, mirrors)]
    return [wall.part(offset, width) for offset in range(wall.length - width + 1)]
