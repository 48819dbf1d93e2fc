"""The split layout as a composition after Piet Mondrian.

Chance alone often leaves one vast room, a heap of slivers or no colour, so several splits are tried and the best
composed is kept. The first of them is the plan that `build split` gives for the same seed and settings.
"""

from collections import Counter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.art.colouring import neighbours_of
from housewright.art.settings import USUAL_PAINT, Mondrian, palettes
from housewright.layouts.split import Cut, split
from housewright.model.brief import Brief
from housewright.model.geometry import Rect, Span

SLIVER = 4  # a room's length over its width, past which it is one
LARGEST_SHARE = 0.3  # of the board, past which one room overwhelms the rest

# The costs of a composition. An overwhelming room and lopsided paint each have a weight of 1.
SLIVER_COST = 2  # times the share of the board that is slivers
UNUSED_COST = 3  # times the share of the palette that is not used
HUDDLED_COST = 0.5  # times the share of the painted rooms that touch another
PAINT_COST = 2  # times the error in the share of the board that is painted


class WallStep(NamedTuple):
    span: Span
    door: Span


class FloorStep(NamedTuple):
    rect: Rect
    colour: str | None


class Composition(NamedTuple):
    settings: Mondrian
    steps: tuple[WallStep | FloorStep, ...]  # as the layout took them

    @property
    def floors(self) -> list[FloorStep]:
        return [step for step in self.steps if isinstance(step, FloorStep)]


def compose(settings: Mondrian) -> Composition:
    """Returns the best composed of several splits.

    They are judged in the usual paint, so that neither `palette` nor `paint` moves a wall.
    """
    if len(settings.attempts) == 1:
        return _tried(settings, 0)
    usual = replace(settings, palette=tuple(palettes()["primaries"]), paint=USUAL_PAINT)
    return _tried(settings, min(settings.attempts, key=lambda attempt: _cost(_tried(usual, attempt))))


def _tried(settings: Mondrian, attempt: int) -> Composition:
    brief = Brief(cutoff=settings.cutoff, quit=settings.quit, paint=settings.paint)
    taken = split((Rect(0, 0, *settings.grid),), None, brief, Random(f"{settings.seed}/layout/{attempt}"))
    steps = [
        WallStep(step.line, step.doors[0]) if isinstance(step, Cut) else FloorStep(step.rects[0], step.paint)
        for step in taken
    ]
    floors = [step for step in steps if isinstance(step, FloorStep)]
    colours = iter(_painted(floors, settings.palette, Random(f"{settings.seed}/paint/{attempt}")))
    painted = (FloorStep(step.rect, next(colours)) if isinstance(step, FloorStep) else step for step in steps)
    return Composition(settings, tuple(painted))


def _painted(floors: list[FloorStep], palette: tuple[str, ...], rng: Random) -> list[str | None]:
    """Returns each floor's colour. One that the layout paints takes the least used that no neighbour has, if any."""
    neighbours = neighbours_of([floor.rect for floor in floors])
    colours: list[str | None] = [None] * len(floors)
    used: Counter[str] = Counter()
    for index, floor in sorted(enumerate(floors), key=lambda entry: -entry[1].rect.area):
        if floor.colour is None:
            continue
        taken = {colours[other] for other in neighbours[index]}
        preferred = rng.sample(palette, len(palette)) or [floor.colour]
        if free := [colour for colour in preferred if colour not in taken]:
            colours[index] = colour = min(free, key=used.__getitem__)
            used[colour] += 1
    return colours


def _cost(composition: Composition) -> float:
    """Returns how badly a picture is composed, as a weighted sum of faults that each run from 0 to about 1."""
    settings, floors = composition.settings, composition.floors
    width, height = settings.grid
    board = width * height
    rects = [floor.rect for floor in floors]
    painted = [floor.rect for floor in floors if floor.colour]
    paint = sum(rect.area for rect in painted)
    slivers = sum(rect.area for rect in rects if max(rect[2:]) > SLIVER * min(rect[2:])) / board
    overwhelming = max(0, max(rect.area for rect in rects) / board / LARGEST_SHARE - 1)
    unused = 1 - len({floor.colour for floor in floors} - {None}) / len(settings.palette)
    weight = sum(complex((r.x + r.w / 2) / width - 0.5, (r.y + r.h / 2) / height - 0.5) for r in painted)
    lopsided = 2 * abs(weight) / max(1, len(painted))
    huddled = sum(map(bool, neighbours_of(painted))) / max(1, len(painted))
    return (
        SLIVER_COST * slivers
        + overwhelming
        + UNUSED_COST * unused
        + lopsided
        + HUDDLED_COST * huddled
        + PAINT_COST * abs(paint / board - settings.paint)
    )
