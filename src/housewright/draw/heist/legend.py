"""Draws the legend of a heist, in columns across a sheet of plans. Sizes are in the sheet's unit."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from housewright.draw import inks
from housewright.draw.canvas import Canvas, Point
from housewright.draw.heist import signs
from housewright.draw.heist.marks import key_numbers, takings, ways_in
from housewright.draw.lettering import draw_fitted
from housewright.draw.plan.margins import PADDING
from housewright.draw.wording import sentence
from housewright.model.building import Building
from housewright.model.heist import Key, Loot
from housewright.play import Board
from housewright.solids.boxes import Box

COLUMN = 320  # its least width
ROW = 44
RADIUS = 12
NAME_SIZE = 17
NOTE_SIZE = 13.5
MARGIN = 14  # over the first row, and under the last


class LegendEntry(NamedTuple):
    sign: signs.Sign
    name: str
    note: str


def legend_height(count: int, width: float) -> float:
    return _rows(count, width) * ROW + 2 * MARGIN if count else 0


def draw_legend(canvas: Canvas, entries: Sequence[LegendEntry], band: Box) -> None:
    width = band.x1 - band.x0
    rows = _rows(len(entries), width)
    pitch = (width - 2 * PADDING) / math.ceil(len(entries) / rows)
    measure = pitch - 4.2 * RADIUS
    canvas.stroke([[(band.x0, band.y0), (band.x1, band.y0)]], inks.OUTLINE)
    for index, (sign, name, note) in enumerate(entries):
        column, row = divmod(index, rows)
        x, y = band.x0 + PADDING + column * pitch, band.y0 + MARGIN + (row + 0.5) * ROW
        sign(canvas, (x + 1.2 * RADIUS, y), RADIUS)
        for text, down, size, ink in ((name, -8, NAME_SIZE, inks.INK), (note, 10, NOTE_SIZE, inks.SOFT_INK)):
            draw_fitted(canvas, sentence(text), (x + 3.5 * RADIUS, y + down), measure, size, ink)


def _draw_way(canvas: Canvas, at: Point, radius: float) -> None:
    for along in (-0.9, -0.3, 0.3, 0.9):
        canvas.disc((at[0] + along * radius, at[1]), 0.18 * radius, signs.THIEF)


def _rows(count: int, width: float) -> int:
    return math.ceil(count / max(1, (width - 2 * PADDING) // COLUMN))


def legend_entries(building: Building, solution: bool) -> Iterator[LegendEntry]:
    """Yields the legend's entries, of which there are none without a heist."""
    if (heist := building.heist) is None:
        return
    taken = takings(building) if solution else {}

    def when(thing: Loot | Key) -> str:
        return f" · {taken[thing].rank}, at turn {taken[thing].turn:,}" if thing in taken else ""

    for number, loot in enumerate(heist.loot, 1):
        note = f"{'the prize, ' * loot.prize}worth {loot.value:,}{when(loot)}"
        yield LegendEntry(partial(signs.draw_loot, prize=loot.prize, number=str(number)), loot.name, note)
    locks = Counter(way.lock for storey in building.storeys for way in storey.openings)
    numbers = key_numbers(building)
    for key in heist.keys:
        index, doors = numbers[key.id], locks[key.id]
        note = f"opens {'lock' if doors == 1 else f'{doors} locks'} {signs.key_letter(index)}{when(key)}"
        yield LegendEntry(partial(signs.draw_key, index=index), key.name or key.id, note)
    for index, guard in enumerate(heist.guards):
        note = f"a round of {len(guard.route):,} turns, from this sign" if guard.route[1:] else "stands still"
        yield LegendEntry(partial(signs.draw_guard, index=index, facing=None), guard.name or guard.id, note)
    haul = sum(loot.value for loot in heist.loot)
    yield LegendEntry(signs.draw_thief, "The thief’s start", f"{haul:,} to steal")
    board = Board(building)
    if any(ways_in(board, level) for level in board.storeys):
        yield LegendEntry(signs.draw_way_in, "A way in", "a window that opens, or a cellar’s door")
    if solution and heist.solution:
        note = f"{len(heist.solution) - 1:,} turns, with the order of takings"
        yield LegendEntry(_draw_way, "A way to win", note)
    if heist.guards or solution:
        pause = partial(signs.draw_pause, colour=inks.SOFT_INK, turns=3)
        yield LegendEntry(pause, "A pause", "of so many turns")
