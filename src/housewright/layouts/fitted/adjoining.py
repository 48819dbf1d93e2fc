"""Keeps account of which rooms must adjoin which, while they are placed in any order."""

from collections import defaultdict

from housewright.layouts.fitted.lot import DraftRoom, FloorDraft
from housewright.model.kinds import RoomKind

MOST_PARTNERS = 12  # of a kind that is placed many times, only the latest are offered as partners

Ties = list[list[DraftRoom]]  # a new room must touch one room of each list


class Adjoining:
    """The rooms placed so far, by kind and storey, and those that still wait for a partner beside them."""

    def __init__(self) -> None:
        self._placed: dict[str, dict[int, list[DraftRoom]]] = defaultdict(lambda: defaultdict(list))
        # The rooms that a kind would have to adjoin, were it built: on any storey, or on the one given.
        self._awaiting: dict[tuple[str, int | None], list[tuple[FloorDraft, DraftRoom]]] = defaultdict(list)

    def placed(self, kind: str, level: int) -> list[DraftRoom]:
        return self._placed[kind][level]

    def ties(self, kind: RoomKind, lot: FloorDraft, last: bool = True) -> Ties | None:
        """Returns the rooms that a new one must touch, or None if it cannot on this storey.

        The `last` room of a kind must touch every room that waits for that kind, and an earlier one only the first.
        """
        awaiting = self._awaiting[kind.kind, None] + self._awaiting[kind.kind, lot.level]
        awaiting = awaiting if last else awaiting[:1]
        if any(where is not lot for where, _ in awaiting):
            return None
        ties = [[space] for _, space in awaiting]
        for name in kind.partners(self._served(kind, lot)):
            if partners := self.placed(name, lot.level):
                ties.append(partners[-MOST_PARTNERS:])
            elif any(self._placed[name].values()):
                return None
        return ties

    def note(self, lot: FloorDraft, space: DraftRoom) -> None:
        """Records a room, and makes partners of it and the rooms that it is to adjoin."""
        kind = space.kind
        for awaiting in (self._awaiting[kind.kind, None], self._awaiting[kind.kind, lot.level]):
            for where, other in list(awaiting):
                if where is lot and _touch(space, other, lot):
                    awaiting.remove((lot, other))
                    join(space, other)
        served = self._served(kind, lot)
        for name in kind.serves[: kind.serves.index(served[0]) if served else None]:
            self._awaiting[name, lot.level].append((lot, space))
        for name in kind.partners(served):
            beside = (other for rect in space.rects for other in lot.neighbours(rect))
            if partners := [other for other in beside if other.kind.kind == name and other is not space]:
                join(space, min(partners, key=lambda other: len(other.partners)))
            else:
                self._awaiting[name, None].append((lot, space))
        self._placed[kind.kind][lot.level].append(space)

    def _served(self, kind: RoomKind, lot: FloorDraft) -> list[str]:
        return [name for name in kind.serves if self.placed(name, lot.level)]


def _touch(one: DraftRoom, other: DraftRoom, lot: FloorDraft) -> bool:
    return any(other in lot.neighbours(rect) for rect in one.rects) and any(
        one in lot.neighbours(rect) for rect in other.rects
    )


def join(one: DraftRoom, other: DraftRoom) -> None:
    one.partners.append(other)
    other.partners.append(one)
