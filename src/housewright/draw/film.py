"""An animation: a still picture, and actors over it that each show one cel at a time.

Time is counted in beats. The film plays itself as an SVG, with no script, and any instant of it can be taken as
a still or as a list of cels and places, which is what a GIF is made from.
"""

import zlib
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from housewright.draw.canvas import Canvas, Picture, Point
from housewright.draw.inks import Pen
from housewright.solids.boxes import Box

_MOVE = 'animateTransform attributeName="transform" type="translate"'

Shot = tuple["Cel", Point]  # where the cel's origin lies on the picture, in pixels


class Cel(Canvas):
    """One drawing of an animation, which knows how far it reaches."""

    def __init__(self, like: Canvas) -> None:
        super().__init__(like.typeface, like.scale, like.weight)
        self._points: list[Point] = []
        self._stroke = 0.0

    def reach(self) -> Box:
        """The box that holds the drawing, in pixels, with room for the mitres of its lines."""
        points = [(x * self.scale, y * self.scale) for x, y in self._points] or [(0, 0)]
        return Box.around(points).widened(2 * self._stroke + 1)

    def _covers(self, *points: Point) -> None:
        self._points += points

    def _inked(self, pen: Pen | None) -> str:
        self._stroke = max(self._stroke, pen.width * self.weight if pen else 0)
        return super()._inked(pen)


class Cue(NamedTuple):
    """From this beat on an actor shows a cel, or nothing. The place is in pixels."""

    beat: float
    cel: Cel | None
    at: Point = (0, 0)


class Actor(NamedTuple):
    """Something that moves or changes in a film."""

    cues: Sequence[Cue]  # in order of time. Nothing shows before the first
    glides: bool = False  # it moves evenly from each cue's place to the next, and otherwise jumps

    def shot(self, beat: float) -> Shot | None:
        """The cel that shows at a beat, with its place, or None."""
        index = bisect_right(self.cues, beat, key=lambda cue: cue.beat) - 1
        if index < 0 or (cel := self.cues[index].cel) is None:
            return None
        start, _, (x, y) = self.cues[index]
        if self.glides and index + 1 < len(self.cues):
            end, _, (far_x, far_y) = self.cues[index + 1]
            share = (beat - start) / (end - start)
            x, y = x + share * (far_x - x), y + share * (far_y - y)
        return cel, (x, y)


class Film(NamedTuple):
    still: Picture
    actors: Sequence[Actor]  # from the back to the front
    beats: int  # the last instant. The film rests there, and starts again
    beat_s: float
    rest_s: float = 3.0

    def at(self, beat: float) -> Picture:
        """The picture of one instant."""
        shots = [shot for actor in self.actors if (shot := actor.shot(beat))]
        return self._with([f'<g transform="translate({_place(at)})">{cel.markup()}</g>' for cel, at in shots])

    def svg(self) -> str:
        """The film as an SVG that plays itself. A viewer that cannot play it shows the last instant."""
        markups = {cel: cel.markup() if cel else "" for cel in (None, *self.cels())}
        own = zlib.crc32("".join(markups.values()).encode()) % 16**5  # so that two films can share a page
        names = {cel: f"c{own:05x}{index:x}" for index, cel in enumerate(markups)}
        defined = [f'<g id="{names[cel]}">{markup}</g>' for cel, markup in markups.items()]
        parts = ['<g xmlns:xlink="http://www.w3.org/1999/xlink"><defs>', *defined, "</defs>"]
        parts += [self._played(actor, names) for actor in self.actors if actor.cues]
        return self._with([*parts, "</g>"]).svg()

    def cels(self) -> list[Cel]:
        return list(dict.fromkeys(cue.cel for actor in self.actors for cue in actor.cues if cue.cel))

    def letters(self) -> frozenset[str]:
        return self.still.letters.union(*(cel.letters for cel in self.cels()))

    def _with(self, parts: list[str]) -> Picture:
        return self.still._replace(body="\n".join([self.still.body, *parts]), letters=self.letters())

    def _played(self, actor: Actor, names: dict[Cel | None, str]) -> str:
        """The SVG element that plays one actor. A key frame that changes nothing is left out."""
        first, last = actor.cues[0], actor.cues[-1]
        cues = [Cue(0, None, first.at)] * (first.beat > 0) + [*actor.cues]
        looks = [next(run) for _, run in groupby(cues, key=lambda cue: cue.cel)]
        shown = [(cue.beat, f"#{names[cue.cel]}") for cue in looks]
        if actor.glides:
            path = [*cues, last._replace(beat=self.beats + self.rest_s / self.beat_s)]
            moves = [next(legs)[0] for _, legs in groupby(pairwise(path), key=_velocity)] + path[-1:]
        else:
            moves = [next(run) for _, run in groupby(cues, key=lambda cue: cue.at)]
        places = [(cue.beat, _place(cue.at)) for cue in moves]
        changing = self._animation('animate attributeName="xlink:href"', shown, glides=False)
        moving = self._animation(_MOVE, places, actor.glides)
        return f'<use xlink:href="{shown[-1][1]}" transform="translate({places[-1][1]})">{changing}{moving}</use>'

    def _animation(self, opening: str, keys: list[tuple[float, str]], glides: bool) -> str:
        if len({value for _, value in keys}) == 1:
            return ""
        length_s = self.beats * self.beat_s + self.rest_s
        times = (f"{beat * self.beat_s / length_s:.6f}".strip("0").rstrip(".") or "0" for beat, _ in keys)
        return (
            f'<{opening} dur="{length_s:g}s" repeatCount="indefinite" '
            f'calcMode="{"linear" if glides else "discrete"}" keyTimes="{";".join(times)}" '
            f'values="{";".join(value for _, value in keys)}"/>'
        )


def _velocity(leg: tuple[Cue, Cue]) -> Point:
    (start, _, (x0, y0)), (end, _, (x1, y1)) = leg
    return round((x1 - x0) / (end - start), 3), round((y1 - y0) / (end - start), 3)


def _place(at: Point) -> str:
    return " ".join(f"{round(pixels, 1) + 0.0:g}" for pixels in at)
