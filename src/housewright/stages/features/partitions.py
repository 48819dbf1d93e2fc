"""Divides the floor of a cellar or an attic into rooms.

Each trial cuts the floor along grid lines, perhaps after laying a passage through it, and deals kinds to the pieces.
Of the trials in which every room can be reached without crossing a private one, that of least cost is taken.
"""

import math
from collections.abc import Sequence
from itertools import combinations, product
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Brief
from housewright.model.geometry import is_connected
from housewright.model.kinds import RoomKind, usual
from housewright.model.plan import Ids
from housewright.model.storey import Room
from housewright.model.usual_rooms import OF_THE_KIND
from housewright.stages.features.cutting import (
    LONG_COST,
    Expanse,
    Piece,
    cut_up,
    passage_through,
    rects_in,
    wall_lines,
    width_of,
)

TRIALS = 2  # sound ones, that are compared
MOST_TRIALS = 80  # before the listed rooms are given up
TRIALS_PER_STRAY = 6  # after each so many, the number of rooms may stray by one more from that wanted
MOST_EXTRA_ROOMS = 2
LOBBY_M2 = (1.0, 16.0)  # least and most, of a piece that only leads to others
SLIGHT_M = 0.3  # by which a room may be narrower than its entry asks, as cells are whole
PASSAGE_CHANCE = 0.6
PASSAGE_FROM = 4  # rooms. Fewer open into each other, unless they are private

# The costs of a division.
MISFIT_COST = 2.0  # times the logarithm of the factor by which a room is too large or too small
REPEAT_COST = 1.5  # for each room of a kind past its count
PASSAGE_COST = 0.15  # for each m²
MISSING_COST = 3.0  # for each room fewer than was wanted, and each optional one that is left out
NOISE = 0.25  # the most that the seed adds to the misfit of a listed room


def divide(
    floor: Expanse,
    listed: Sequence[RoomKind],
    usual_kinds: Sequence[RoomKind],
    number: int,
    brief: Brief,
    ids: Ids,
    rng: Random,
) -> list[Room]:
    """Returns about `number` rooms, and any passage, that fill a floor, or raises `DoesNotFit`.

    They hold the `listed` entries first, and then the usual kinds in order, each up to its `count` where it suits.
    """
    wanted = [entry for entry in listed for _ in range(entry.count)]
    wanted.sort(key=lambda entry: (entry.optional, -entry.area[0]))
    required = sum(entry.required for entry in listed)
    counted = {entry.kind for entry in listed} | {e.kind for e in brief.rooms if not (e.count or e.per)}
    spare = [
        replace(entry, **{key: getattr(brief.kind(entry.kind), key) for key in OF_THE_KIND})
        for entry in usual_kinds
        if entry.kind not in counted
    ]
    number = max(number, len(wanted), 1)
    walls = wall_lines(floor.walls)
    found: list[tuple[float, list[tuple[Piece, RoomKind]]]] = []
    for trial in range(MOST_TRIALS):
        if len(found) >= (TRIALS if number > 1 else 1):
            break
        # Later trials stray further from the number wanted: a listed room may need a lobby, or a larger piece.
        stray = trial // TRIALS_PER_STRAY
        count = max(required, 1, number + rng.randint(-stray, min(stray, MOST_EXTRA_ROOMS)))
        with_passage = rng.random() < (PASSAGE_CHANCE if count >= PASSAGE_FROM or trial >= TRIALS else 0)
        passage = passage_through(floor, brief.cell, rng) if with_passage and count > 1 else frozenset()
        pieces = cut_up(floor, walls, passage, count, wanted, brief.cell, rng)
        if dealt := _Dealer(floor, pieces, passage, brief).deal(wanted, spare, rng):
            found.append((dealt[0] + MISSING_COST * max(0, number - len(pieces)), dealt[1]))
    if not found:
        names = ", ".join(dict.fromkeys(entry.name or entry.kind for entry in listed)) or "rooms"
        raise DoesNotFit(
            f"A floor of {len(floor.cells) * brief.cell**2:.0f} m² can't be divided into the {names} that the "
            "brief lists for it. List fewer or smaller rooms there, or use a larger size."
        )
    _, best = min(found, key=lambda each: each[0])
    return [Room(ids.next(kind.kind), kind.kind, rects_in(piece), name=kind.name) for piece, kind in best]


class _Dealer:
    """Gives kinds to the pieces of one trial."""

    def __init__(self, floor: Expanse, pieces: list[Piece], passage: Piece, brief: Brief) -> None:
        self.floor, self.passage, self.brief = floor, passage, brief
        self.pieces = [passage] * bool(passage) + pieces
        self.width = {piece: width_of(piece) * brief.cell for piece in self.pieces}
        self.beside: dict[Piece, list[Piece]] = {piece: [] for piece in self.pieces}
        for one, other in combinations(self.pieces, 2):
            walls = (wall for a, b in product(rects_in(one), rects_in(other)) if (wall := a.wall_with(b)))
            if any(floor.blocked.isdisjoint(pair) for wall in walls for pair in wall.flanks()):
                self.beside[one].append(other)
                self.beside[other].append(one)
        self.landings = {
            piece: [each for each in floor.landings if not piece.isdisjoint(each.cells)]
            for piece in self.pieces
        }
        self.kinds: dict[Piece, RoomKind] = {}
        if passage:
            self.kinds[passage] = replace(usual("corridor"), name="passage")

    def deal(
        self, wanted: Sequence[RoomKind], spare: Sequence[RoomKind], rng: Random
    ) -> tuple[float, list[tuple[Piece, RoomKind]]] | None:
        """Returns the cost and each piece's kind, or None if some room would be missing or out of reach."""
        blocked = self.floor.blocked
        with_stairs = (piece for piece in self.pieces if not piece.isdisjoint(blocked))
        if not (all(is_connected(piece - blocked) for piece in with_stairs) and self._all_reached()):
            return None
        cost = 0.0
        for entry in wanted:
            fits = [piece for piece in self._free() if self._meets(piece, entry)]
            fits.sort(
                key=lambda piece: (
                    entry.kind not in self._promised(piece),
                    self._misfit(piece, entry) + NOISE * rng.random(),
                )
            )
            if not self._take_first(fits, entry):
                if entry.required:
                    return None
                cost += MISSING_COST
        for entry in (each for each in spare for _ in range(each.count)):
            fits = [
                piece
                for piece in self._free()
                if self._meets(piece, entry) and not self._misfit(piece, entry)
            ]
            self._take_first(sorted(fits, key=len, reverse=entry.passable), entry)
        for piece in self._free():
            if not (entry_taken := self._take_any(piece, spare)):
                return None
            cost += REPEAT_COST * (list(self.kinds.values()).count(entry_taken) - 1 / 2)
        if not all(self._is_as_listed(piece) for piece in self.pieces):
            return None
        cost += sum(MISFIT_COST * self._misfit(piece, kind) for piece, kind in self.kinds.items())
        cost += sum(
            LONG_COST * len(piece) * self.brief.cell**2 / self.width[piece] ** 2
            for piece in self.pieces
            if piece != self.passage
        )
        cost += PASSAGE_COST * len(self.passage) * self.brief.cell**2
        return cost, [(piece, self.kinds[piece]) for piece in self.pieces]

    def _take_first(self, pieces: Sequence[Piece], entry: RoomKind) -> bool:
        """Gives a kind to the first of some pieces that can take it, and returns whether any could."""
        return any(self._take(piece, entry) for piece in pieces)

    def _take_any(self, piece: Piece, spare: Sequence[RoomKind]) -> RoomKind | None:
        """Gives a piece the kind that suits it best, of those that the floor has fewest of, and returns that."""
        dealt = list(self.kinds.values())
        kinds = [entry for entry in spare if self._is_lit(piece, entry)]
        kinds += [usual("store"), replace(usual("corridor"), name="lobby", area=LOBBY_M2)]
        kinds.sort(
            key=lambda entry: MISFIT_COST * self._misfit(piece, entry) + REPEAT_COST * dealt.count(entry)
        )
        return next((entry for entry in kinds if self._take(piece, entry)), None)

    def _free(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece not in self.kinds]

    def _promised(self, piece: Piece) -> set[str]:
        """The kinds of room that a piece's stairs are to come into."""
        return {landing.kind for landing in self.landings[piece] if landing.kind}

    def _is_lit(self, piece: Piece, entry: RoomKind) -> bool:
        return (
            entry.window != "needed"
            or self.floor.lit is None
            or not self.floor.lit.isdisjoint(piece - self.floor.blocked)
        )

    def _meets(self, piece: Piece, entry: RoomKind) -> bool:
        is_wide = self.width[piece] >= entry.width - SLIGHT_M
        is_large = is_wide and len(piece) * self.brief.cell**2 >= entry.area[0]
        return is_large and self._is_lit(piece, entry) and self._promised(piece) <= {entry.kind}

    def _misfit(self, piece: Piece, entry: RoomKind) -> float:
        area = len(piece) * self.brief.cell**2
        return max(0.0, math.log(area / entry.area[1]), math.log(entry.area[0] / area))

    def _take(self, piece: Piece, entry: RoomKind) -> bool:
        """Gives a piece a kind, unless that would put a stair in a private room or any room out of reach."""
        self.kinds[piece] = entry
        may_be_private = all(each.kind for each in self.landings[piece])
        if self._is_passable(piece) or (may_be_private and self._all_reached()):
            return True
        del self.kinds[piece]
        return False

    def _is_passable(self, piece: Piece) -> bool:
        return piece not in self.kinds or self.brief.kind(self.kinds[piece].kind).passable

    def _all_reached(self) -> bool:
        reached = [piece for piece in self.pieces if any(each.leads_in for each in self.landings[piece])]
        seen = set(reached)
        for piece in reached:
            if self._is_passable(piece):
                reached += [other for other in self.beside[piece] if other not in seen]
                seen.update(self.beside[piece])
        return len(reached) == len(self.pieces)

    def _is_as_listed(self, piece: Piece) -> bool:
        """Whether a piece is the room that its stairs were promised, and lies beside those that it is to adjoin."""
        entry, here = self.kinds[piece], {kind.kind for kind in self.kinds.values()}
        near = {self.kinds[other].kind for other in self.beside[piece]} | {entry.kind}
        return self._promised(piece) <= {entry.kind} and here.intersection(entry.partners(here)) <= near
