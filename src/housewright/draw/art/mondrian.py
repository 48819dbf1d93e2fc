"""Draws a composition after Mondrian: black walls on white, floors in colour, and each door an orange line."""

from collections.abc import Sequence

from housewright.art.mondrian import Composition, FloorStep, WallStep
from housewright.draw.art.page import ArtPage, in_beats
from housewright.draw.canvas import Canvas, Picture
from housewright.draw.film import Actor, Cel, Cue, Film
from housewright.solids.boxes import Box

GROUND = "#ffffff"
BLACK = "#121113"
ORANGE = "#ff8a14"
DOOR_WALLS = 0.42  # the thickness of a door's line, against that of its wall
THINNEST_DOOR_CELLS = 0.05
JAMB_CELLS = 0.05  # between a door and the face of a wall that meets its own
DROP_BOARDS = 0.06  # the height from which a wall falls, against the board's
MOST_BEATS = 90
FILM_S = 9.0  # about, unless a beat would then be longer than this:
LONGEST_BEAT_S = 0.4


def mondrian_picture(composition: Composition) -> Picture:
    page = _page(composition)
    canvas = page.canvas()
    _draw_floors(canvas, composition.steps)
    _draw_walls(canvas, composition.steps, composition.settings.wall)
    _draw_frame(canvas, composition)
    return page.picture(canvas, GROUND, _title(composition))


def mondrian_film(composition: Composition) -> Film:
    """A film in which the walls drop in the order that they were cut, and each floor is painted once it is whole."""
    page, weight = _page(composition), composition.settings.wall
    frame = Cel(page.canvas())
    _draw_frame(frame, composition)
    seen = [step for step in composition.steps if isinstance(step, WallStep) or step.colour]
    beats = in_beats(seen, MOST_BEATS)
    aloft = page.pixels((0, -DROP_BOARDS * composition.settings.grid[1]))
    floors, walls = [], []
    for beat, steps in enumerate(beats, 1):
        paint, wall = Cel(frame), Cel(frame)
        _draw_floors(paint, steps)
        _draw_walls(wall, steps, weight)
        if paint.markup():
            floors.append(Actor([Cue(beat + 0.5, paint, page.origin)]))
        if wall.markup():
            walls.append(Actor([Cue(beat, wall, aloft), Cue(beat + 0.5, wall, page.origin)], glides=True))
    still = page.picture(page.canvas(), GROUND, _title(composition))
    actors = [*floors, *walls, Actor([Cue(0, frame, page.origin)])]
    return Film(still, actors, len(beats) + 1, min(LONGEST_BEAT_S, FILM_S / max(1, len(beats))))


def _page(composition: Composition) -> ArtPage:
    settings = composition.settings
    return ArtPage.around(Box(0, 0, *settings.grid).widened(settings.wall / 2), settings.paper)


def _title(composition: Composition) -> str:
    return f"Composition {composition.settings.seed}"


def _draw_frame(canvas: Canvas, composition: Composition) -> None:
    board = Box(0, 0, *composition.settings.grid)
    canvas.fill([board], "none", canvas.pen(BLACK, composition.settings.wall))


def _draw_floors(canvas: Canvas, steps: Sequence[WallStep | FloorStep]) -> None:
    floors = [step for step in steps if isinstance(step, FloorStep)]
    for colour in dict.fromkeys(floor.colour for floor in floors if floor.colour):
        canvas.fill((Box.of(floor.rect, 1) for floor in floors if floor.colour == colour), colour)


def _draw_walls(canvas: Canvas, steps: Sequence[WallStep | FloorStep], weight: float) -> None:
    walls = [step for step in steps if isinstance(step, WallStep)]
    canvas.stroke(((wall.span[:2], wall.span[2:]) for wall in walls), canvas.pen(BLACK, weight))
    doors, jamb = [], weight / 2 + JAMB_CELLS
    for x0, y0, x1, y1 in (wall.door for wall in walls):
        dx, dy = jamb * (x1 - x0), jamb * (y1 - y0)
        doors.append(((x0 + dx, y0 + dy), (x1 - dx, y1 - dy)))
    canvas.stroke(doors, canvas.pen(ORANGE, max(DOOR_WALLS * weight, THINNEST_DOOR_CELLS)))
