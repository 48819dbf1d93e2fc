"""Divides the floor of a cellar or an attic into rooms.

Each trial cuts the floor along grid lines, perhaps after laying a passage through it, and deals kinds to the pieces.
Of the trials in which every room can be reached without crossing a private one, that of least cost is taken.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.brief import Brief
from housewright.model.building import Room
from housewright.model.geometry import Cell, Rect, Span, is_connected, neighbours, regions
from housewright.model.kinds import RoomKind, usual
from housewright.model.outline import rects_of
from housewright.model.plan import Ids
from housewright.model.usual_rooms import OF_THE_KIND

TRIALS = 4  # that are compared
MOST_TRIALS = 80  # before the listed rooms are given up
NARROWEST_M = 1.8  # of a room that a cut makes
SMALLEST_M2 = 4.0
PASSAGE_M = 0.9  # wide, at least
PASSAGE_FROM = 4  # rooms. Fewer open into each other, unless they are private

# The costs of a cut.
OFF_WALL_COST = 1.2  # if no part of it stands on a line that is preferred
UNEVEN_COST = 2.0  # times the share by which it misses the sizes aimed at
LONG_COST = 0.5  # for each piece, times its length ÷ its width
CUT_NOISE = 0.5
# And those of a whole division.
MISFIT_COST = 2.0  # times the logarithm of the factor by which a room is too large or too small
PASSAGE_COST = 0.15  # for each m²
MISSING_COST = 3.0  # for each room fewer than was wanted, and each optional one that is left out

Piece = frozenset[Cell]


class Landing(NamedTuple):
    """A stair's own cells and the floor at its end, which stay in one room."""

    cells: Set[Cell]
    kind: str | None = (
        None  # of the listed room that it must be in. With none, it is in one that people pass through
    )
    leads_in: bool = (
        True  # false for one by which the household does not come, such as a hatch or a stair onward
    )


class Expanse(NamedTuple):
    """A floor that is to be divided. Each separate part of it needs a landing that leads in."""

    cells: Set[Cell]
    landings: Sequence[Landing]
    walls: Set[Span] = frozenset()  # the edges, one cell long, on which walls had best stand
    lit: Set[Cell] | None = None  # the cells that could have a window; None for all
    blocked: Set[Cell] = frozenset()  # the cells that no door may open on, such as those of the stairs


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
    found: list[tuple[float, list[tuple[Piece, RoomKind]]]] = []
    for trial in range(MOST_TRIALS):
        if len(found) >= (TRIALS if number > 1 else 1):
            break
        # Later trials stray further from the number wanted: a listed room may need a lobby, or a larger piece.
        count = max(required, 1, number + rng.randint(-(trial // 6), min(trial // 6, 2)))
        with_passage = rng.random() < (0.6 if count >= PASSAGE_FROM or trial >= TRIALS else 0)
        passage = _passage(floor, brief.cell, rng) if with_passage and count > 1 else frozenset()
        pieces = _cut_up(floor, passage, count, wanted, brief.cell, rng)
        if dealt := _Dealer(floor, pieces, passage, brief).deal(wanted, spare, rng):
            found.append((dealt[0] + MISSING_COST * max(0, number - len(pieces)), dealt[1]))
    if not found:
        names = ", ".join(dict.fromkeys(entry.name or entry.kind for entry in listed)) or "rooms"
        raise DoesNotFit(
            f"A floor of {len(floor.cells) * brief.cell**2:.0f} m² can't be divided into the {names} that the "
            "brief lists for it. List fewer or smaller rooms there, or use a larger size."
        )
    _, best = min(found, key=lambda each: each[0])
    return [Room(ids.next(kind.kind), kind.kind, rects_of(piece), name=kind.name) for piece, kind in best]


def _passage(floor: Expanse, cell: float, rng: Random) -> Piece:
    """Returns a strip along the floor that takes in a landing, and any slivers beside it. It may be empty."""
    landing = next((each for each in floor.landings if each.leads_in and not each.kind), None)
    if landing is None:
        return frozenset()
    bounds, well = Rect.around(floor.cells), Rect.around(landing.cells)
    axis = int(bounds.w * rng.uniform(0.7, 1.4) >= bounds.h)  # the coordinate that is the same all along it
    width = math.ceil(PASSAGE_M / cell)
    lines = range(well[axis] - width, well[axis] + well[axis + 2] + 1)
    middle = bounds[axis] + (bounds[axis + 2] - width) / 2
    line = min(lines, key=lambda at: abs(at - middle) + 3 * rng.random())
    # It may stop short of either end, where a room then takes the whole width.
    first = min(bounds[1 - axis] + rng.choice((0, round(3 / cell))), well[1 - axis])
    last = max(
        bounds[1 - axis] + bounds[3 - axis] - rng.choice((0, round(3 / cell))),
        well[1 - axis] + well[3 - axis],
    )
    strip = {at for at in floor.cells if line <= at[axis] < line + width and first <= at[1 - axis] < last}
    strip |= floor.cells & set(well.cells())
    for other in floor.landings:
        if not strip.isdisjoint(other.cells):
            strip |= other.cells
    strip = next(part for part in regions(sorted(strip)) if not part.isdisjoint(landing.cells))
    roomy = {at for rect in rects_of(floor.cells - strip, _narrowest(cell)) for at in rect.cells()}
    for part in regions(sorted(floor.cells - strip)):
        if len(part & roomy) * cell**2 < SMALLEST_M2 and any(
            not strip.isdisjoint(neighbours(at)) for at in part
        ):
            strip |= part
    return frozenset(strip)


def _narrowest(cell: float) -> int:
    return max(2, round(NARROWEST_M / cell)) if cell < NARROWEST_M else 1


def _cut_up(
    floor: Expanse, passage: Piece, count: int, wanted: Sequence[RoomKind], cell: float, rng: Random
) -> list[Piece]:
    """Returns the floor, less the passage, in up to `count` pieces. Each has a share of the areas aimed at."""
    parts = [frozenset(part) for part in regions(sorted(floor.cells - passage))]
    mean = sum(map(len, parts)) / count
    aims = [rng.uniform(entry.area[0], sum(entry.area) / 2) * 1.15 / cell**2 for entry in wanted[:count]]
    rest = max((mean * count - sum(aims)) / max(count - len(aims), 1), SMALLEST_M2 / cell**2)
    aims += [rest * rng.uniform(0.6, 1.4) for _ in range(count - len(aims))]
    shares: dict[Piece, list[float]] = {part: [] for part in parts}
    for aim in sorted(aims, reverse=True) if parts else ():
        shares[max(parts, key=lambda part: len(part) - sum(shares[part]))].append(aim)
    pieces, waiting = [], list(shares.items())
    while waiting:
        piece, share = waiting.pop()
        rng.shuffle(share)
        first, second = share[: len(share) // 2], share[len(share) // 2 :]
        if first and (halves := _halves(piece, sum(first) / sum(share), floor, cell, rng)):
            waiting += zip(halves, (first, second), strict=True)
        else:
            pieces.append(piece)
    return pieces


def _halves(
    piece: Piece, share: float, floor: Expanse, cell: float, rng: Random
) -> tuple[Piece, Piece] | None:
    """Returns a piece in two, the first about a share of it, or None if no wall could stand in it."""
    bounds, least = Rect.around(piece), _narrowest(cell)
    wells = [Rect.around(each.cells) for each in floor.landings if not piece.isdisjoint(each.cells)]
    cuts = []
    for axis in (0, 1):
        start, length, across = bounds[axis], bounds[axis + 2], bounds[3 - axis]
        rows = Counter(at[axis] for at in piece)
        for line in range(start + least, start + length - least + 1):
            if any(well[axis] < line < well[axis] + well[axis + 2] for well in wells):
                continue
            before = sum(rows[row] for row in range(start, line))
            if min(before, len(piece) - before) * cell**2 < SMALLEST_M2:
                continue
            edges = bounds.cut(line - start, not axis)[0].wall_with(bounds.cut(line - start, not axis)[1])
            cost = UNEVEN_COST * abs(before / len(piece) - share) + CUT_NOISE * rng.random()
            if floor.walls and edges:
                cost += OFF_WALL_COST * (1 - len(floor.walls & set(edges.edges())) / across)
            cost += LONG_COST * sum(
                max(n / across, across / n) for n in (line - start, start + length - line)
            )
            cuts.append((cost, axis, line))
    for _, axis, line in sorted(cuts):
        first = frozenset(at for at in piece if at[axis] < line)
        if all(
            is_connected(half - floor.blocked) and is_connected(half) and rects_of(half, least)
            for half in (first, piece - first)
        ):
            return first, piece - first
    return None


class _Dealer:
    """Gives kinds to the pieces of one trial."""

    def __init__(self, floor: Expanse, pieces: list[Piece], passage: Piece, brief: Brief) -> None:
        self.floor, self.passage, self.brief = floor, passage, brief
        self.pieces = [passage] * bool(passage) + pieces
        self.width = {
            piece: max(min(rect[2:]) for rect in rects_of(piece)) * brief.cell for piece in self.pieces
        }
        piece_at = {at: piece for piece in self.pieces for at in piece - floor.blocked}
        self.beside = {
            piece: {
                piece_at[near] for at in piece - floor.blocked for near in neighbours(at) if near in piece_at
            }
            - {piece}
            for piece in self.pieces
        }
        self.kinds: dict[Piece, RoomKind] = (
            {passage: replace(usual("corridor"), name="passage")} if passage else {}
        )

    def deal(
        self, wanted: Sequence[RoomKind], spare: Sequence[RoomKind], rng: Random
    ) -> tuple[float, list[tuple[Piece, RoomKind]]] | None:
        """Returns the cost and each piece's kind, or None if some room would be missing or out of reach."""
        if (
            not all(is_connected(piece - self.floor.blocked) for piece in self.pieces)
            or not self._all_reached()
        ):
            return None
        cost = 0.0
        for entry in wanted:
            fits = [piece for piece in self._free() if self._meets(piece, entry)]
            fits.sort(
                key=lambda piece: (
                    entry.kind not in self._promised(piece),
                    self._misfit(piece, entry) + rng.random() / 4,
                )
            )
            if not any(self._take(piece, entry) for piece in fits):
                if entry.required:
                    return None
                cost += MISSING_COST
        for entry in (each for each in spare for _ in range(each.count)):
            fits = [
                piece
                for piece in self._free()
                if self._meets(piece, entry) and not self._misfit(piece, entry)
            ]
            any(self._take(piece, entry) for piece in sorted(fits, key=len, reverse=entry.passable))
        for piece in self._free():
            last_resorts = [usual("store"), replace(usual("corridor"), name="lobby")]
            kinds = sorted((e for e in spare if self._is_lit(piece, e)), key=lambda e: self._misfit(piece, e))
            if not any(self._take(piece, entry) for entry in kinds + last_resorts):
                return None
            cost += MISFIT_COST / 4
        if not all(self._is_kept(piece) for piece in self.pieces):
            return None
        cost += sum(MISFIT_COST * self._misfit(piece, kind) for piece, kind in self.kinds.items())
        cost += sum(
            LONG_COST * len(piece) * self.brief.cell**2 / self.width[piece] ** 2
            for piece in self.pieces
            if piece != self.passage
        )
        cost += PASSAGE_COST * len(self.passage) * self.brief.cell**2
        return cost, [(piece, self.kinds[piece]) for piece in self.pieces]

    def _free(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece not in self.kinds]

    def _landings(self, piece: Piece) -> Iterator[Landing]:
        return (landing for landing in self.floor.landings if not piece.isdisjoint(landing.cells))

    def _promised(self, piece: Piece) -> set[str]:
        return {landing.kind for landing in self._landings(piece) if landing.kind}

    def _is_lit(self, piece: Piece, entry: RoomKind) -> bool:
        return (
            entry.window != "needed"
            or self.floor.lit is None
            or not self.floor.lit.isdisjoint(piece - self.floor.blocked)
        )

    def _meets(self, piece: Piece, entry: RoomKind) -> bool:
        large = len(piece) * self.brief.cell**2 >= entry.area[0] and self.width[piece] >= entry.width - 0.3
        return large and self._is_lit(piece, entry) and self._promised(piece) <= {entry.kind}

    def _misfit(self, piece: Piece, entry: RoomKind) -> float:
        area = len(piece) * self.brief.cell**2
        return max(0.0, math.log(area / entry.area[1]), math.log(entry.area[0] / area))

    def _take(self, piece: Piece, entry: RoomKind) -> bool:
        """Gives a piece a kind, unless that would put a stair in a private room or any room out of reach."""
        self.kinds[piece] = entry
        if self._is_passable(piece) or (
            all(each.kind for each in self._landings(piece)) and self._all_reached()
        ):
            return True
        del self.kinds[piece]
        return False

    def _is_passable(self, piece: Piece) -> bool:
        return piece not in self.kinds or self.brief.kind(self.kinds[piece].kind).passable

    def _all_reached(self) -> bool:
        reached = [piece for piece in self.pieces if any(each.leads_in for each in self._landings(piece))]
        for piece in reached:
            if self._is_passable(piece):
                reached += self.beside[piece].difference(reached)
        return len(reached) == len(self.pieces)

    def _is_kept(self, piece: Piece) -> bool:
        """Whether a piece is the room that its stairs were promised, and lies beside those that it is to adjoin."""
        entry, here = self.kinds[piece], {kind.kind for kind in self.kinds.values()}
        near = {self.kinds[other].kind for other in self.beside[piece]} | {entry.kind}
        return self._promised(piece) <= {entry.kind} and here.intersection(entry.partners(here)) <= near
