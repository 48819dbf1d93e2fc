"""Sets of places as the bits of one integer, so that a few shifts move all of them a turn."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from housewright.model.geometry import Cell
from housewright.model.heist import Place
from housewright.play.board import Board, Move

Ways = dict[int, int]  # for each shift, the places from which it is a move. Every move can be reversed


class Bitsets:
    """Converts between a board's places and sets of them held as bits, and finds ways through them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        west, north, width, depth = board.bounds
        storey = {level: index for index, level in enumerate(sorted(board.storeys))}
        self.index = {
            (level, x, y): (storey[level] * depth + y - north) * width + x - west
            for level, x, y in board.moves
        }
        self._place = {index: place for place, index in self.index.items()}
        sources = defaultdict(list)
        for place, onward in board.moves.items():
            here = self.index[place]
            for other in onward:
                sources[self.index[other] - here].append(place)
        self.ways: Ways = {shift: self.of(places) for shift, places in sources.items()}

    def of(self, places: Iterable[Place]) -> int:
        bits = 0
        for place in places:
            bits |= 1 << self.index[place]
        return bits

    def places(self, bits: int) -> Iterator[Place]:
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            yield self._place[index]

    def holds(self, bits: int, place: Place) -> bool:
        return bool(bits >> self.index[place] & 1)

    def without_doors(self, shut: Collection[str]) -> Ways:
        """The moves that are left while the doors of some ids are shut."""
        return self.without(move for move, door in self.board.openings.items() if door.id in shut)

    def without(self, moves: Iterable[Move]) -> Ways:
        ways = dict(self.ways)
        for here, there in moves:
            ways[self.index[there] - self.index[here]] &= ~(1 << self.index[here])
        return ways

    def onward(self, place: Place, ways: Ways) -> list[Place]:
        here, index = self.index[place], self.index
        return [other for other in self.board.moves[place] if ways[index[other] - here] >> here & 1]

    def walk(self, start: Place, goal: int, ways: Ways, within: int = -1) -> list[Place]:
        """Returns a shortest way, with few turnings, to the nearest place of `goal`, or [] if there is none."""
        rings = []
        for ring in rings_from(goal, ways, within):
            if self.holds(ring, start):
                break
            rings.append(ring)
        else:
            return []
        path, heading = [start], (0, 0)
        for ring in reversed(rings):
            here = path[-1]
            nearer = [place for place in self.onward(here, ways) if self.holds(ring, place)]
            path.append(max(nearer, key=lambda place: step_between(here, place) == heading))
            heading = step_between(here, path[-1])
        return path


def step_between(here: Place, there: Place) -> Cell:
    return there[1] - here[1], there[2] - here[2]


def spread(bits: int, ways: Ways) -> int:
    """Returns the places that are at most one move from some."""
    later = bits
    for shift, sources in ways.items():
        later |= (bits & sources) << shift if shift > 0 else (bits & sources) >> -shift
    return later


def rings_from(bits: int, ways: Ways, within: int = -1) -> Iterator[int]:
    """Yields the set of places at each distance from some, from 0 on: a breadth-first search."""
    seen = bits
    while bits:
        yield bits
        bits = spread(bits, ways) & within & ~seen
        seen |= bits


def flood(bits: int, ways: Ways, within: int = -1) -> int:
    return sum(rings_from(bits, ways, within))
