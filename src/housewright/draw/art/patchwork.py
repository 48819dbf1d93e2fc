"""Draws a board's fewest rectangles in colour, with the scanner's covers beside them if it has any."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from housewright.art.rectangles import ColouredRect, Patchwork, Scan
from housewright.draw import inks
from housewright.draw.art.page import ArtPage, in_beats
from housewright.draw.canvas import Canvas, Picture, Point
from housewright.draw.film import Actor, Cel, Cue, Film
from housewright.errors import counted
from housewright.model.geometry import Rect, Span
from housewright.rectangles.optimal import Ints
from housewright.solids.boxes import Box

T = TypeVar("T")

OBSTACLE = "#1d1b20"
ACROSS, DOWN = "#d9541a", "#1f66c1"
LETTER = 0.024  # against the board's longer side, or with the scanner this:
COMPARED_LETTER = 0.032
CAPTION_LETTERS = 3.0  # the height of the band under a board
LONGEST_CAPTION_LETTERS = 27
SMALL_LETTER = 0.7  # of a scanner's caption, against the optimum's
SQUARISH = 1.2  # a board's width over its height, up to which the scanner stands beside it
GAP_LETTERS = 1.4  # between boards
STAGE_BEATS = 24  # at most, for each stage of the chords
TILE_BEATS = 70
PAUSE_BEATS = 8  # between stages
BEAT_S = 0.08


class Panel(NamedTuple):
    """Where one cover stands on the page, in the cells of the largest."""

    corner: Point
    scale: float
    caption: Point
    letter: float

    def box(self, box: Box) -> Box:
        x, y = self.corner
        return Box(*(start + self.scale * edge for start, edge in zip((x, y, x, y), box, strict=True)))

    def boxes(self, rects: Ints, inset: float) -> NDArray[np.float64]:
        """The edges on the page of rects that are rows of x, y, width and height, each drawn in by `inset`."""
        edges = np.hstack([rects[:, :2] + inset, rects[:, :2] + rects[:, 2:] - inset])
        return np.asarray(np.tile(self.corner, 2) + self.scale * edges, np.float64)


def patchwork_picture(work: Patchwork) -> Picture:
    page, panels = _arranged(work)
    canvas = page.canvas()
    for panel, scan in zip(panels, [None, *work.scans], strict=True):
        _draw_tiles(canvas, (scan or work).tiles, panel, work.settings.wall)
        _draw_obstacles(canvas, work, panel)
        _draw_caption(canvas, panel, _result(work, scan))
    return page.picture(canvas, inks.PAPER, _result(work, None))


def board_on_picture(work: Patchwork) -> tuple[tuple[float, float], Box]:
    """The picture's size, and where the optimum's board lies on it, in pixels."""
    page, (panel, *_) = _arranged(work)
    x0, y0, x1, y1 = panel.box(Box(0, 0, *work.free.shape[::-1]))
    return page.size, Box(*page.pixels((x0, y0)), *page.pixels((x1, y1)))


def patchwork_film(work: Patchwork) -> Film:
    """A film in which chords are found, paired and chosen, and the rectangles cut, while each scanner sweeps."""
    page, panels = _arranged(work)
    canvas = page.canvas()
    for panel in panels:
        _draw_obstacles(canvas, work, panel)
    actors = _solving(work, page, panels[0])
    beats = round(max(actor.cues[-1].beat for actor in actors))
    for panel, scan in zip(panels[1:], work.scans, strict=True):
        actors += _scanning(work, scan, page, panel, beats)
    edges, board = Cel(canvas), Box(0, 0, work.free.shape[1], work.free.shape[0])
    edges.fill((panel.box(board) for panel in panels), "none", inks.FAINT)
    actors.insert(0, Actor([Cue(0, edges, page.origin), Cue(beats, None, page.origin)]))
    return Film(page.picture(canvas, inks.PAPER, _result(work, None)), actors, beats, BEAT_S)


def _solving(work: Patchwork, page: ArtPage, panel: Panel) -> list[Actor]:
    captions: list[Cue] = []
    beat = 0

    def stage(
        words: str, steps: Sequence[T], most: int, draw: Callable[[Cel, Sequence[T]], None]
    ) -> list[Cue]:
        nonlocal beat
        if not steps:
            return []
        captions.append(_caption(page, panel, words, beat))
        cues = []
        for index, some in enumerate(in_beats(steps, most)):
            draw(cel := Cel(page.canvas()), some)
            cues.append(Cue(beat + index, cel, page.origin))
        beat += len(cues) + PAUSE_BEATS
        return cues

    words = f"{counted(len(work.chords), 'chord')} from one inner corner to another"
    chords = stage(words, work.chords, STAGE_BEATS, partial(_draw_chords, chosen=False))
    words = f"{counted(len(work.pairs), 'pair')} that meet: one of each must go"
    pairs = stage(words, work.pairs, STAGE_BEATS, _draw_pairs)
    words = f"{counted(len(work.chosen), 'chord')} chosen, of which no two meet"
    chosen = stage(words, work.chosen, STAGE_BEATS, partial(_draw_chords, chosen=True))
    cutting = beat
    words = "A cut from each corner that is left"
    tiles = stage(words, work.tiles, TILE_BEATS, partial(_draw_tiles, panel=panel, gap=work.settings.wall))
    captions.append(_caption(page, panel, _result(work, None), beat))
    return [
        *(Actor([cue, Cue(cutting, None, cue.at)]) for cue in chords + pairs),
        *(Actor([cue]) for cue in tiles),
        *(Actor([cue, Cue(beat, None, cue.at)]) for cue in chosen),
        Actor(captions),
    ]


def _scanning(work: Patchwork, scan: Scan, page: ArtPage, panel: Panel, beats: int) -> list[Actor]:
    """The actors that show one scanner's sweep. Its line stands on the row in which the latest rectangle starts."""
    height, width = work.free.shape
    board, behind = Box(0, 0, width, height), scan.heading.opposite
    line = Cel(page.canvas())
    line.fill([panel.box(board.strip(behind, 0, _stroke(work) / panel.scale))], inks.INK)
    groups = in_beats(scan.tiles, TILE_BEATS)
    actors, sweep = [], []
    for index, tiles in enumerate(groups):
        beat, cel = index * beats // len(groups), Cel(line)
        _draw_tiles(cel, tiles, panel, work.settings.wall)
        actors.append(Actor([Cue(beat, cel, page.origin)]))
        start, edge = tiles[-1].rect.side(behind), board.strip(behind, 0, 0)
        shift = (0, start.y0 - edge.y0) if start.horizontal else (start.x0 - edge.x0, 0)
        sweep.append(Cue(beat, line, page.pixels((shift[0] * panel.scale, shift[1] * panel.scale))))
    words = f"Scanner {scan.positions[0]}"
    captions = [_caption(page, panel, words, 0), _caption(page, panel, _result(work, scan), beats)]
    return [*actors, Actor([*sweep, Cue(beats, None, page.origin)]), Actor(captions)]


def _arranged(work: Patchwork) -> tuple[ArtPage, list[Panel]]:
    """The page, and its panels: the optimum, and the scanner's four covers two by two, beside it or else under it."""
    height, width = work.free.shape
    paper, longer = work.settings.paper, max(width, height)
    letter = (COMPARED_LETTER if work.scans else LETTER) * longer
    band, gap = CAPTION_LETTERS * letter, GAP_LETTERS * letter
    across = max(width, LONGEST_CAPTION_LETTERS * letter)  # a narrow board leaves room for its captions

    def panel(x: float, y: float, scale: float, size: float) -> Panel:
        middle = x + scale * across / 2
        return Panel((middle - scale * width / 2, y), scale, (middle, y + scale * height + 1.5 * size), size)

    beside = paper.width > paper.height if paper and not paper.turns else width <= SQUARISH * height
    small = (across - gap) / 2 / across
    if beside and height >= width / 2:
        small = (height - SMALL_LETTER * band) / 2 / height
    left, top = (across + gap, 0.0) if beside else (0.0, height + band)
    pitch = small * across + gap, small * height + SMALL_LETTER * band
    panels = [panel(0, 0, 1, letter)] + [
        panel(left + index % 2 * pitch[0], top + index // 2 * pitch[1], small, SMALL_LETTER * letter)
        for index in range(len(work.scans))
    ]
    right = max(panel.caption[0] + panel.scale * across / 2 for panel in panels)
    bottom = max(panel.caption[1] + panel.letter / 2 for panel in panels)
    return ArtPage.around(Box(0, 0, right, bottom), paper), panels


def _result(work: Patchwork, scan: Scan | None) -> str:
    if scan is None:
        return f"{counted(len(work.tiles), 'rectangle')}, the fewest possible"
    return f"Scanner {scan.positions[0]}: {len(scan.tiles):,} (+{len(scan.tiles) - len(work.tiles):,})"


def _stroke(work: Patchwork) -> float:
    return float(max(work.free.shape)) / 200


def _caption(page: ArtPage, panel: Panel, words: str, beat: int) -> Cue:
    cel = Cel(page.canvas())
    _draw_caption(cel, panel, words)
    return Cue(beat, cel, page.origin)


def _draw_caption(canvas: Canvas, panel: Panel, words: str) -> None:
    canvas.text(words, panel.caption, panel.letter, inks.SOFT_INK if panel.scale < 1 else inks.INK)


def _draw_tiles(canvas: Canvas, tiles: Sequence[ColouredRect], panel: Panel, gap: float) -> None:
    rects: dict[str, list[Rect]] = {}
    for rect, colour in tiles:
        rects.setdefault(colour, []).append(rect)
    for colour, own in rects.items():
        canvas.blocks(panel.boxes(np.array(own), gap / 2), colour)


def _draw_obstacles(canvas: Canvas, work: Patchwork, panel: Panel) -> None:
    """Draws the blocked cells, so that those which touch run together."""
    blocked = ~work.free
    east, south = blocked[:, :-1] & blocked[:, 1:], blocked[:-1] & blocked[1:]
    parts = ((blocked, 1, 1), (east, 2, 1), (south, 1, 2), (east[:-1] & east[1:], 2, 2))
    rects = [np.insert(np.argwhere(cells)[:, ::-1], [2, 2], [w, h], axis=1) for cells, w, h in parts]
    canvas.blocks(panel.boxes(np.concatenate(rects), work.settings.wall / 2), OBSTACLE)


def _draw_chords(canvas: Canvas, chords: Sequence[Span], chosen: bool) -> None:
    for horizontal, colour in ((True, ACROSS), (False, DOWN)):
        lines = [(chord[:2], chord[2:]) for chord in chords if chord.horizontal is horizontal]
        canvas.trail(lines, canvas.pen(OBSTACLE, 0.2) if chosen else canvas.pen(colour, 0.08))


def _draw_pairs(canvas: Canvas, points: Sequence[tuple[int, int]]) -> None:
    for point in points:
        canvas.disc(point, 0.2, inks.PAPER, canvas.pen(OBSTACLE, 0.07))
