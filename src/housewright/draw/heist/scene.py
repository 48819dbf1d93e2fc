"""Draws a heist being played: one moment of it, or a film of many.

A moment is a list of sprites, each a drawing and a place. The film is the same sprites from turn to turn, so the
two cannot differ.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from housewright.draw.canvas import Canvas, Picture, Point
from housewright.draw.film import Actor, Cel, Cue, Film
from housewright.draw.heist import signs
from housewright.draw.heist.marks import key_numbers, locks_on
from housewright.draw.heist.night import DIM, GAP, PALE, Night, patch_of, shows_on
from housewright.draw.heist.tracks import Track, draw_track
from housewright.draw.lettering import shortened
from housewright.draw.typeface import Typeface
from housewright.draw.wording import sentence
from housewright.model.geometry import Cell
from housewright.model.heist import Place
from housewright.play import Game, State, pose_at
from housewright.solids.boxes import middle_of

TURN_S = 0.2
SIGN_CELLS = 0.46  # the radius of a sign
LEAST_SIGN_PX = 8
ALARM = "#ff8d7d"

# In the header, in pixels.
LINES = (28, 60)  # the heights of its two lines
COUNTER = 330  # the width of its right-hand part
DIGIT = 13
TOKEN = 10  # the radius of what has been taken


class Sprite(NamedTuple):
    """A drawing at a place, which `draw(canvas, *shape)` draws about the origin. Without a shape it is hidden."""

    draw: Callable[..., None]
    shape: tuple[Hashable, ...] | None
    at: Point  # in pixels
    glides: bool = False


class HeistScene:
    """The storeys of a game, or the one at a level, ready to show any of its states."""

    def __init__(self, game: Game, level: int | None = None, font: Path | None = None) -> None:
        building = game.board.building
        levels = [storey.level for storey in building.picked(level)]
        self.game = game
        self.night = Night.over(game, levels, Typeface.of(font))
        self._cell, self._scale = building.cell, self.night.canvas.scale
        self._radius = max(SIGN_CELLS * building.cell, LEAST_SIGN_PX / self._scale)
        self._key_numbers = key_numbers(building)
        self._locks = {level: locks_on(building, building.storey(level)) for level in levels}

    @property
    def cell_px(self) -> float:
        return self._cell * self._scale

    def pixel_of(self, place: Place) -> Point:
        """The pixel at the middle of a place, whose storey must be one that is shown."""
        (left, top), (x, y) = self.night.origins[place[0]], middle_of(place[1:], self._cell)
        return left + x * self._scale, top + y * self._scale

    def moment(self, state: State) -> Picture:
        """The picture of one state. Its body starts with that of `night.still`, which a page need send only once."""
        return self.film([state]).at(0)

    def film(self, states: Sequence[State], trail: bool = False) -> Film:
        """A film with a beat for each state.

        A sprite changes its look half way through a step. With `trail`, the thief's way is drawn too.
        """
        cels: dict[Hashable, Cel] = {}

        def cel_of(sprite: Sprite) -> Cel | None:
            if sprite.shape is not None and sprite[:2] not in cels:
                sprite.draw(cels.setdefault(sprite[:2], Cel(self.night.canvas)), *sprite.shape)
            return cels.get(sprite[:2])

        latest = list(self._sprites(states[0]))
        cues = [[Cue(0, cel_of(sprite), sprite.at)] for sprite in latest]
        for beat, state in enumerate(states[1:], 1):
            sprites = list(self._sprites(state))
            for own, old, new in zip(cues, latest, sprites, strict=True):
                if new.glides:
                    halfway = (old.at[0] + new.at[0]) / 2, (old.at[1] + new.at[1]) / 2
                    own += [Cue(beat - 0.5, cel_of(new), halfway), Cue(beat, cel_of(new), new.at)]
                elif new != old:
                    own.append(Cue(beat - 0.5, cel_of(new), new.at))
            latest = sprites
        actors = [Actor(own, sprite.glides) for own, sprite in zip(cues, latest, strict=True)]
        trails = list(self._trails(states)) if trail else []
        return Film(self.night.still, trails + actors, len(states) - 1, TURN_S)

    def _trails(self, states: Sequence[State]) -> Iterator[Actor]:
        way = Track([state.place for state in states], 0, self._cell)
        for level, origin in self.night.origins.items():
            cel = Cel(self.night.canvas)
            draw_track(cel, way, level, 0.7 * self._radius, signs.THIEF, dotted=True)
            yield Actor([Cue(0, cel, origin)])

    def _sprites(self, state: State) -> Iterator[Sprite]:
        """Yields a state's sprites, from the back to the front. Every state has the same ones, in the same order."""
        for level in self.night.origins:
            yield from self._on_storey(state, level)
        yield from self._in_header(state)

    def _on_storey(self, state: State, level: int) -> Iterator[Sprite]:
        heist, board, cell = self.game.heist, self.game.board, self._cell
        left, top = self.night.origins[level]

        def sign(draw: Callable[..., None], point: Point, shown: bool, *details: Hashable) -> Sprite:
            at = left + point[0] * self._scale, top + point[1] * self._scale
            return Sprite(draw, ((0, 0), self._radius, *details) if shown else None, at)

        poses = [pose_at(guard, state.turn) for guard in heist.guards]
        for index, pose in enumerate(poses):
            seen = frozenset(at[1:] for at in self.game.sight.cone(pose) if shows_on(board, at, level))
            seen |= {pose[1:3]} if shows_on(board, pose[:3], level) else set()
            yield Sprite(_draw_cone, (seen, cell, index) if seen else None, (left, top))
        for lock, point in self._locks[level]:
            yield sign(signs.draw_lock, point, True, self._key_numbers[lock], lock in state.keys)
        for key in (key for key in heist.keys if key.at[0] == level):
            point = middle_of(key.at[1:], cell)
            yield sign(signs.draw_key, point, key.id not in state.keys, self._key_numbers[key.id])
        for index, loot in enumerate(heist.loot):
            if loot.at[0] == level:
                point = middle_of(loot.at[1:], cell)
                yield sign(signs.draw_loot, point, index not in state.loot, loot.prize, str(index + 1))
        for index, pose in enumerate(poses):
            # A guard in a tall hall shows on its gallery's storey, and one on the gallery on the hall's.
            afar = level not in (pose[0], board.flights.get(pose[:3]))
            shown = not afar or any(each.level == level for each in self.game.sight.overlooks_from(pose[:3]))
            guard = sign(signs.draw_guard, middle_of(pose[1:3], cell), shown, index, pose[3].step, afar)
            yield guard._replace(glides=True)
        point, shown = middle_of(state.place[1:], cell), shows_on(board, state.place, level)
        thief = sign(_draw_thief, point, shown, state.place in board.hiding, state.lost is not None)
        yield thief._replace(glides=True)

    def _in_header(self, state: State) -> Iterator[Sprite]:
        heist, still = self.game.heist, self.night.still
        counter = still.width - GAP - COUNTER

        def words(text: str, x: float, line: int, size: float, ink: str, room: float) -> Sprite:
            text = shortened(still.typeface, text, room / size)
            return Sprite(_draw_words, (text, size, ink) if text else None, (x, LINES[line]))

        yield words(still.title, GAP, 0, 26, PALE, counter - 2 * GAP)
        news, ink = self._news(state)
        yield words(news, GAP, 1, 17, ink, counter - 2 * GAP)
        yield words("Turn", counter, 0, 15, DIM, COUNTER)
        for place, digit in enumerate(f"{state.turn:<6}"[:6]):
            yield words(digit.strip(), counter + 40 + place * DIGIT, 0, 24, PALE, COUNTER)
        haul = sum(heist.loot[index].value for index in state.loot)
        yield words("Loot", counter + 116, 0, 15, DIM, COUNTER)
        tally = f"{len(state.loot)}/{len(heist.loot)} · {haul:,}"
        yield words(tally, counter + 156, 0, 24, signs.GOLD, COUNTER - 156)
        tokens: list[tuple[Callable[..., None], bool, tuple[Hashable, ...]]] = []
        for index, loot in enumerate(heist.loot):
            tokens.append((signs.draw_loot, index in state.loot, (loot.prize, str(index + 1))))
        tokens += ((signs.draw_key, key.id in state.keys, (self._key_numbers[key.id],)) for key in heist.keys)
        pitch = min(2.9 * TOKEN, COUNTER / max(1, len(tokens)))
        about = (0, 0), min(TOKEN, pitch / 2.4) / self._scale
        for place, (draw, held, details) in enumerate(tokens):
            at = counter + TOKEN + place * pitch, LINES[1]
            yield Sprite(draw, (*about, *details), at) if held else Sprite(_draw_gap, about, at)

    def _news(self, state: State) -> tuple[str, str]:
        """The line of news for the header, and its ink."""
        heist = self.game.heist
        if state.lost:
            return sentence(f"caught: {state.lost}"), ALARM
        if state.won:
            return f"Away unseen, in {state.turn:,} turns", signs.GOLD
        if piece := self.game.board.hiding.get(state.place):
            return sentence(f"hidden by the {piece.kind.replace('-', ' ')}"), PALE
        left = [loot for index, loot in enumerate(heist.loot) if index not in state.loot]
        if prize := next((loot for loot in left if loot.prize), None):
            return sentence(f"the prize: {prize.name}"), DIM
        return f"{len(left)} more to take" if left else "Now to get out", DIM


def _draw_cone(canvas: Canvas, seen: frozenset[Cell], cell: float, index: int) -> None:
    glow = signs.sight_colour(index)
    canvas.fill([patch_of(seen, cell)], glow + signs.SIGHT_OPACITY, canvas.pen(glow, 0.08 * cell))


def _draw_thief(canvas: Canvas, at: Point, radius: float, hidden: bool, caught: bool) -> None:
    """Draws the thief, with a halo by which the eye finds him unless he hides."""
    if caught or not hidden:
        canvas.disc(at, 1.7 * radius, "#ff3b2690" if caught else "#ffffff59")
    signs.draw_thief(canvas, at, 1.1 * radius, hidden)


def _draw_gap(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.disc(at, 0.7 * radius, "none", canvas.pen(DIM, 0.1 * radius))


def _draw_words(canvas: Canvas, text: str, size_px: float, ink: str) -> None:
    canvas.text(text, (0, 0), size_px / canvas.scale, ink, align="start")
