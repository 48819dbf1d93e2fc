"""Hangs the doors of a storey so that all can stand open: no two leaves cross, and none bars a way.

Each door takes the best of its `swings` that clashes with no door hung so far, or else has a door that is in its way
hung again. Mirror images are hung as one. A door that can open neither way is moved along its wall.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Span
from housewright.model.mirrors import Mirror, images
from housewright.model.storey import Opening, Storey
from housewright.stages.doors.shifting import DoorMoves
from housewright.stages.doors.swings import Hanging, Swings

MOST_DISPLACED = 3  # doors in a chain, each of which is hung again to make room for the one before

Group = tuple[Span, ...]  # a door, and then its mirror images


def hung(building: Building, storey: Storey, order: Mapping[str, int], mirrors: Sequence[Mirror]) -> Storey:
    """A storey whose doors all have a swing. One that had a swing keeps it, unless it is in the way and is not pinned.

    `order` ranks the rooms' ids by how late one comes to them. A door that can open nowhere in its wall, or that
    can't be moved as it is a module's exit, becomes an arch.
    """
    hanger = Hanger(building, storey, order, mirrors)
    for group in hanger.groups():
        if hanger.hang(group) or (not building.modules and hanger.move(group)):
            continue
        if hanger.hang(group, outward=True):
            continue
        for span in group:
            if not (hanger.hang((span,)) or hanger.hang((span,), outward=True)):
                hanger.give_up(span)
    return hanger.storey()


class Hanger:
    """The doors of a storey, as they are hung. Those that have a swing hang already, unless they are in the way."""

    def __init__(
        self, building: Building, storey: Storey, order: Mapping[str, int], mirrors: Sequence[Mirror]
    ) -> None:
        self._building, self._storey, self._mirrors = building, storey, mirrors
        self._swings = Swings(building, storey, order)
        self._doors = {way.span: way for way in storey.openings if way.has_leaf}
        self._hung: dict[Group, list[Hanging]] = {}
        # The groups that sweep each cell, and those that screen an edge or need it clear.
        self._near: defaultdict[Cell | Span, set[Group]] = defaultdict(set)
        for span, door in self._doors.items():
            if door.swing in span.sides and (hanging := self._swings.kept(door, self.is_fixed(door))):
                self._put((span,), [hanging])

    def is_fixed(self, door: Opening) -> bool:
        """Whether a door must stay where it is, and as it hangs."""
        return door.pinned

    def hangings_of(self, door: Opening, outward: bool) -> Iterable[Opening]:
        """A door hung in each way that may be tried, best first."""
        if self.is_fixed(door) and door.swing in door.span.sides:
            return [door]
        return self._swings.choices(door, outward)

    def groups(self) -> list[Group]:
        """The doors that are still to be hung."""
        waiting = {span for span in self._doors if (span,) not in self._hung}
        groups = []
        for first in self._doors:
            if first in waiting:
                groups.append(tuple(span for span in images(first, self._mirrors) if span in waiting))
                waiting.difference_update(groups[-1])
        return groups

    def hang(self, group: Group, chain: tuple[Group, ...] = (), outward: bool = False) -> bool:
        """Whether a group could be hung. If not, nothing has changed. The groups in `chain` must stay as they are."""
        contested = []
        for hangings in self._choices(group, outward):
            if not (rivals := self._rivals(hangings)):
                self._put(group, hangings)
                return True
            if len(rivals) == 1 and len(chain) < MOST_DISPLACED and rivals.isdisjoint(chain):
                contested.append((hangings, rivals.pop()))
        for hangings, rival in contested:
            before = self._take_down(rival)
            self._put(group, hangings)
            if self.hang(rival, (*chain, group), outward):
                return True
            self._take_down(group)
            self._put(rival, before)
        return False

    def move(self, group: Group) -> bool:
        """Whether a group could be hung at the nearest other place in its walls. If not, nothing has changed."""
        if any(self.is_fixed(self._doors[span]) for span in group):
            return False
        for places in self._moves.of(group):
            if any(self._is_screened(edge) for span in places.values() for edge in span.edges()):
                continue
            moves = [(self._doors[old], replace(self._doors[old], span=new)) for old, new in places.items()]
            for door, moved in moves:
                self._exchange(door, moved)
            if self.hang(tuple(places.values())):
                self._moves.take(places.values())
                return True
            for door, moved in moves:
                self._exchange(moved, door)
        return False

    def give_up(self, span: Span) -> None:
        """Makes an arch of a door, unless it hung already, is locked, is pinned or leads outside."""
        door = self._doors[span]
        if not (door.swing or door.lock or door.pinned) and all(
            cell in self._storey.room_at for cell in span.beside()
        ):
            self._exchange(door, replace(door, kind="arch", hinge=None))

    def storey(self) -> Storey:
        ways = {way.id: way for way in self._doors.values()}
        ways |= {each.door.id: each.door for hangings in self._hung.values() for each in hangings}
        return self._storey.with_openings([ways.get(way.id, way) for way in self._storey.openings])

    @cached_property
    def _moves(self) -> DoorMoves:
        return DoorMoves(self._building, self._storey, self._mirrors)

    def _exchange(self, old: Opening, new: Opening) -> None:
        del self._doors[old.span]
        self._doors[new.span] = new
        self._swings.exchange(old, new)

    def _is_screened(self, edge: Span) -> bool:
        return any(edge in each.screens for group in self._near.get(edge, ()) for each in self._hung[group])

    def _choices(self, group: Group, outward: bool) -> Iterator[list[Hanging]]:
        """The ways to hang a group, best first. `outward` lets any outside door open out of the building."""
        for first in self.hangings_of(self._doors[group[0]], outward):
            hangings: list[Hanging] = []
            for span in group:
                hanging = self._swings.tried(self._image(first, span))
                if hanging is None or any(map(hanging.clashes_with, hangings)):
                    break
                hangings.append(hanging)
            else:
                yield hangings

    def _image(self, door: Opening, span: Span) -> Opening:
        """The door at a span, hung as the mirror image of another."""
        if span == door.span:
            return door
        mirror = next(mirror for mirror in self._mirrors if mirror.span(door.span) == span)
        swing, hinge = (side and mirror.side(side) for side in (door.swing, door.hinge))
        return replace(self._doors[span], swing=swing, hinge=hinge)

    def _rivals(self, hangings: list[Hanging]) -> set[Group]:
        near = {group for place in _places(hangings) for group in self._near.get(place, ())}
        return {
            g for g in near if any(one.clashes_with(other) for one in hangings for other in self._hung[g])
        }

    def _put(self, group: Group, hangings: list[Hanging]) -> None:
        self._hung[group] = hangings
        for place in _places(hangings):
            self._near[place].add(group)

    def _take_down(self, group: Group) -> list[Hanging]:
        for place in _places(hangings := self._hung.pop(group)):
            self._near[place].discard(group)
        return hangings


def _places(hangings: list[Hanging]) -> list[Cell | Span]:
    cells = [cell for each in hangings for cell in each.swept]
    return [*cells, *(edge for each in hangings for edge in each.screens | each.detours)]
