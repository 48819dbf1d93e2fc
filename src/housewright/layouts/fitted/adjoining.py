"""Keeps account of which rooms must adjoin which, while they are placed in any order."""

from collections import defaultdict

from housewright.layouts.fitted.lot import DraftRoom, FloorDraft
from housewright.model.kinds import RoomKind

MOST_PARTNERS = 12  # of a kind that is placed many times, only the latest are offered as partners

Ties = list[list[DraftRoom]]  # a new room must touch one room of each list


class Adjoining:
    def __init__(self) -> None:
        self._placed: defaultdict[str, defaultdict[int, list[DraftRoom]]] = defaultdict(
            lambda: defaultdict(list)
        )
        # The rooms that a kind would have to adjoin, were it built: on any storey, or on the one given.
        self._owed: defaultdict[tuple[str, int | None], list[tuple[FloorDraft, DraftRoom]]] = defaultdict(
            list
        )

    def placed(self, kind: str, level: int) -> list[DraftRoom]:
        return self._placed[kind][level]

    def ties(self, kind: RoomKind, lot: FloorDraft, last: bool = True) -> Ties | None:
        """What a new room must touch, or None if it can't on this lot. The `last` of its kind pays every debt."""
        debts = self._owed[kind.kind, None] + self._owed[kind.kind, lot.level]
        debts = debts if last else debts[:1]
        if any(where is not lot for where, _ in debts):
            return None
        ties = [[space] for _, space in debts]
        for name in kind.partners(self._served(kind, lot)):
            if partners := self.placed(name, lot.level):
                ties.append(partners[-MOST_PARTNERS:])
            elif any(self._placed[name].values()):
                return None
        return ties

    def note(self, lot: FloorDraft, space: DraftRoom) -> None:
        """Records a room, and makes partners of it and the rooms that it is to adjoin."""
        kind = space.kind
        for debts in (self._owed[kind.kind, None], self._owed[kind.kind, lot.level]):
            for debt in [
                (where, other) for where, other in debts if where is lot and _touch(space, other, lot)
            ]:
                debts.remove(debt)
                join(space, debt[1])
        served = self._served(kind, lot)
        for name in kind.serves[: kind.serves.index(served[0]) if served else None]:
            self._owed[name, lot.level].append((lot, space))
        for name in kind.partners(served):
            beside = [
                other for rect in space.rects for other in lot.neighbours(rect) if other.kind.kind == name
            ]
            if partners := [other for other in beside if other is not space]:
                join(space, min(partners, key=lambda other: len(other.partners)))
            else:
                self._owed[name, None].append((lot, space))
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
