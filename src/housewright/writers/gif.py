"""A film as a GIF, and a building's heist as a film.

The still and each cel are rendered once. A frame repaints only where an actor has changed, in one palette for the
whole film, and is written at once with the rest left transparent, so that memory does not grow with its length.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from housewright.draw.film import Cel, Film
from housewright.draw.heist.scene import HeistScene
from housewright.errors import HousewrightError, warn
from housewright.model.building import Building
from housewright.play import Game
from housewright.writers import png
from housewright.writers.options import Options
from housewright.writers.pictures import is_battle_map

MAX_STEPS = 100_000  # the turns, times the thief and the guards

MAX_SIDE_PX = 1280
MAX_FRAMES = 1000
SHORTEST_FRAME_S = 0.06
CLEAR = 255  # the palette's last place, for a pixel that stays as it was
EXACT_COLOURS = 112
SAMPLES = 6  # of the instants that the palette is chosen from
Patch = tuple[int, int, int, int]  # left, top, right and bottom, in pixels


def write(building: Building, options: Options) -> bytes:
    return gif_of(heist_film(building, options))


def heist_film(building: Building, options: Options) -> Film:
    """A film of the stored solution, as the rules play it."""
    if (heist := building.heist) is None:
        raise HousewrightError(
            "An animation plays out a heist, and this building has none. Build it with --heist normal, "
            "or write a still picture."
        )
    if (steps := len(heist.solution) * (len(heist.guards) + 1)) > MAX_STEPS:
        raise HousewrightError(
            f"The thief and the guards take {steps:,} steps, and an animation may have {MAX_STEPS:,}. "
            "Draw the way to win on a still picture, with --solution."
        )
    if options.view == "players":
        raise HousewrightError("An animation gives the heist away. Leave out --view players, or --animate.")
    game = Game(building)
    if not (states := list(game.replay(heist.solution))):
        raise HousewrightError(
            "The heist has no solution to play from its start. `housewright redo FILE heist` makes a new heist."
        )
    if not states[-1].won:
        warn(f"The solution does not win, and the animation stops at turn {states[-1].turn}. check says why.")
    if is_battle_map(options):
        warn("A battle map is never animated, so the animation is of the plan.")
    return HeistScene(game, options.storey, options.font).film(states, trail=bool(options.solution))


class Stamp(NamedTuple):
    cel: Cel
    patch: Patch


class Stage:
    """A film's still and cels as bitmaps."""

    def __init__(self, film: Film, side_px: int) -> None:
        self._film = film
        self._zoom = min(1.0, side_px / max(film.still.width, film.still.height))
        self.still = png.bitmap(film.still, self._zoom).convert("RGB")
        self._cels = {cel: self._rendered(cel) for cel in film.cels()}

    def stamps(self, beat: float) -> list[Stamp | None]:
        """The cel that each actor shows at a beat, and where, or None for one that is hidden."""
        return [shot and self._stamp(*shot) for shot in (actor.shot(beat) for actor in self._film.actors)]

    def painted(self, stamps: list[Stamp | None], patch: Patch) -> Image.Image:
        left, top, right, bottom = patch
        image = self.still.crop(patch)
        for cel, (x0, y0, x1, y1) in filter(None, stamps):
            if x0 < right and left < x1 and y0 < bottom and top < y1:
                bitmap, _ = self._cels[cel]
                image.paste(bitmap, (x0 - left, y0 - top), bitmap)
        return image

    def _stamp(self, cel: Cel, at: tuple[float, float]) -> Stamp:
        bitmap, (left, top) = self._cels[cel]
        x, y = left + round(at[0] * self._zoom), top + round(at[1] * self._zoom)
        return Stamp(cel, (x, y, x + bitmap.width, y + bitmap.height))

    def _rendered(self, cel: Cel) -> tuple[Image.Image, tuple[int, int]]:
        """A cel's bitmap, and the place of its corner."""
        left, top, right, bottom = (math.floor(edge * self._zoom) for edge in cel.reach())
        body = f'<g transform="translate({-left} {-top}) scale({self._zoom})">{cel.markup()}</g>'
        picture = cel.picture(right - left + 1, bottom - top + 1, "")._replace(body=body)
        return png.bitmap(picture).convert("RGBA"), (left, top)


def gif_of(film: Film, side_px: int = MAX_SIDE_PX) -> bytes:
    stage = Stage(film, side_px)
    palette = _palette(stage, film)
    whole = (0, 0, *stage.still.size)
    beats = _instants(film)
    frame_cs = round(100 * film.beat_s * film.beats / max(1, len(beats) - 1))
    parts, _ = GifImagePlugin.getheader(palette.resize(stage.still.size), info={"loop": 0})
    screen = np.full(stage.still.size[::-1], CLEAR, np.uint8)
    before: list[Stamp | None] = []
    for beat in beats:
        stamps, frame = stage.stamps(beat), np.full_like(screen, CLEAR)
        for patch in _changed(before, stamps, whole) if beat else [whole]:
            area = np.s_[patch[1] : patch[3], patch[0] : patch[2]]
            new = np.asarray(stage.painted(stamps, patch).quantize(palette=palette, dither=Image.Dither.NONE))
            np.copyto(frame[area], new, where=new != screen[area])
            screen[area] = new
        length_cs = round(100 * film.rest_s) if beat == beats[-1] else frame_cs
        parts += _encoded(frame, length_cs)
        before = stamps
    return b"".join([*parts, b";"])


def _instants(film: Film) -> list[float]:
    """The beat of each frame: several frames to a beat or, in a long film, several beats to a frame."""
    tweens = min(int(film.beat_s / SHORTEST_FRAME_S), (MAX_FRAMES - 1) // max(1, film.beats))
    if tweens:
        return [frame / tweens for frame in range(film.beats * tweens + 1)]
    return [*range(0, film.beats, math.ceil(film.beats / (MAX_FRAMES - 1))), film.beats]


def _palette(stage: Stage, film: Film) -> Image.Image:
    """The commonest colours of some instants exactly, and a spread of the rest, so that small signs keep theirs."""
    whole, counts = (0, 0, *stage.still.size), Counter[Any]()
    for sample in range(SAMPLES + 1):
        image = stage.painted(stage.stamps(film.beats * sample // SAMPLES), whole)
        counts.update({colour: count for count, colour in image.getcolors(image.width * image.height) or ()})
    colours = np.array([colour for colour, _ in counts.most_common()], np.uint8)
    spread = Image.fromarray(colours[None]).quantize(CLEAR - EXACT_COLOURS, Image.Quantize.MAXCOVERAGE)
    chosen = [*colours[:EXACT_COLOURS].tobytes(), *(spread.getpalette() or ())]
    palette = Image.new("P", (1, 1))
    palette.putpalette(chosen + chosen[:3] * (CLEAR + 1 - len(chosen) // 3))  # of equals, the first is used
    return palette


def _changed(before: list[Stamp | None], after: list[Stamp | None], whole: Patch) -> Iterator[Patch]:
    """For each actor that has changed, what it covered and what it covers."""
    for old, new in zip(before, after, strict=True):
        if old != new:
            lefts, tops, rights, bottoms = zip(*(stamp.patch for stamp in (old, new) if stamp), strict=True)
            x0, y0 = max(min(lefts), 0), max(min(tops), 0)
            x1, y1 = min(max(rights), whole[2]), min(max(bottoms), whole[3])
            if x0 < x1 and y0 < y1:
                yield x0, y0, x1, y1


def _encoded(frame: NDArray[np.uint8], length_cs: int) -> list[bytes]:
    patch = Image.fromarray(frame != CLEAR).getbbox() or (0, 0, 1, 1)
    image = Image.fromarray(frame).crop(patch)
    return GifImagePlugin.getdata(image, patch[:2], duration=10 * length_cs, transparency=CLEAR, disposal=1)
