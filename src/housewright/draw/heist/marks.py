"""Draws a heist on a plan or a battle map: loot, keys and their locks, patrols, the start and the way to win."""

from collections.abc import Collection
from typing import NamedTuple

from housewright.draw.canvas import Canvas, Point
from housewright.draw.heist import signs
from housewright.draw.heist.tracks import Track, draw_track, in_lanes
from housewright.model.building import Building
from housewright.model.heist import Heist, Key, Loot
from housewright.model.storey import Storey
from housewright.play import Board, Game
from housewright.solids.boxes import Box, middle_of

SIGN_CELLS = 0.45  # the radius of a sign


class Taking(NamedTuple):
    turn: int
    rank: str  # such as 2nd


def draw_heist(canvas: Canvas, building: Building, storey: Storey, *, solution: bool = False) -> None:
    """Draws the heist's marks on one storey, in metres. There are none without a heist."""
    heist, level, cell = building.heist, storey.level, building.cell
    if heist is None:
        return
    radius, numbers = SIGN_CELLS * cell, key_numbers(building)
    patrols, way = _tracks(heist, level, cell, solution)
    tracks = [*((each, signs.guard_colour(index)) for index, each in enumerate(patrols)), (way, signs.THIEF)]
    for track, colour in tracks:
        draw_track(canvas, track, level, radius, colour, dotted=track is way)
    for track, colour in tracks:
        for place, turns in track.pauses(level).items():
            signs.draw_pause(canvas, track.point(place), radius, colour, turns)
    for index, (guard, patrol) in enumerate(zip(heist.guards, patrols, strict=True)):
        if guard.route[0][0] == level:
            signs.draw_guard(canvas, patrol.point(patrol.places[0]), radius, index, guard.route[0][3].step)
    for at, across in ways_in(Board(building), level):
        signs.draw_way_in(canvas, at, radius, across)
    for lock, at in locks_on(building, storey):
        signs.draw_lock(canvas, at, radius, numbers[lock])
    for key in heist.keys:
        if key.at[0] == level:
            signs.draw_key(canvas, middle_of(key.at[1:], cell), radius, numbers[key.id])
    for number, loot in enumerate(heist.loot, 1):
        if loot.at[0] == level:
            signs.draw_loot(canvas, middle_of(loot.at[1:], cell), radius, loot.prize, str(number))
    if heist.start[0] == level:
        signs.draw_thief(canvas, middle_of(heist.start[1:], cell), radius)
    for thing, (_, rank) in takings(building).items() if solution else ():
        if thing.at[0] == level:
            signs.draw_rank(canvas, middle_of(thing.at[1:], cell), radius, rank)


def takings(building: Building) -> dict[Loot | Key, Taking]:
    """The loot and the keys that the solution takes, in order, each with its turn and its rank."""
    game, taken = Game(building), dict[Loot | Key, Taking]()
    for state in game.replay(game.heist.solution):
        keys = (key for key in game.heist.keys if key.id in state.keys)
        things: list[Loot | Key] = [*keys, *(game.heist.loot[index] for index in sorted(state.loot))]
        for thing in things:
            if thing not in taken:
                taken[thing] = Taking(state.turn, _ordinal(len(taken) + 1))
    return taken


def key_numbers(building: Building) -> dict[str, int]:
    """A number from 0 for each key's id, which picks its letter and colour. Locks that have no key come last."""
    keys = [key.id for key in building.heist.keys] if building.heist else []
    locks = [way.lock for storey in building.storeys for way in storey.openings if way.lock is not None]
    return {id: number for number, id in enumerate(dict.fromkeys(keys + locks))}


def locks_on(building: Building, storey: Storey) -> list[tuple[str, Point]]:
    locked = [(way.lock, way.span) for way in storey.openings if way.lock is not None]
    return [(lock, Box.along(span, building.cell).middle) for lock, span in locked]


def ways_in(board: Board, level: int) -> list[tuple[Point, Point]]:
    """The ways through walls that a storey's plan would not show as such, each as its middle and the step across it.

    They are the windows that can be climbed, and on the ground storey the doors from the hillside into the cellars.
    """
    found = {
        way.id: (Box.along(way.span, board.building.cell).middle, way.span.sides[0].step)
        for (here, there), way in board.openings.items()
        if here[0] == level
        and (way.is_window or (here in board.out and there[0] != level and there not in board.flights))
    }
    return list(found.values())


def heist_reach(building: Building, levels: Collection[int], solution: bool) -> list[Point]:
    """The middles of the cells that the plans of some storeys must show. Some lie outside the walls."""
    if (heist := building.heist) is None:
        return []
    walked = heist.patrolled + [*heist.solution] * solution
    return [middle_of(place[1:], building.cell) for place in (*heist.marked, *walked) if place[0] in levels]


def heist_boxes(building: Building, storey: Storey, solution: bool) -> tuple[list[Box], list[Box]]:
    """The floor that the signs cover, and the floor that the lines cross."""
    if (heist := building.heist) is None:
        return [], []
    level, cell = storey.level, building.cell
    patrols, way = _tracks(heist, level, cell, solution)
    points = [middle_of(place[1:], cell) for place in heist.marked if place[0] == level]
    points += [(x, y + SIGN_CELLS * cell) for x, y in points] * solution  # for the tags under them
    points += [at for _, at in locks_on(building, storey)]
    points += [patrol.point(patrol.places[0]) for patrol in patrols if patrol.places[0][0] == level]
    points += [track.point(place) for track in (*patrols, way) for place in track.pauses(level)]
    crossed = [box for track in (*patrols, way) for box in track.boxes(level)]
    return [Box.about(point, SIGN_CELLS * cell) for point in points], crossed


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def _tracks(heist: Heist, level: int, cell: float, solution: bool) -> tuple[list[Track], Track]:
    """The patrols, each closed into a loop, and the thief's way, which is empty unless it is asked for."""
    routes = [[pose[:3] for pose in (*guard.route, guard.route[0])] for guard in heist.guards]
    *patrols, way = in_lanes([*routes, heist.solution if solution else ()], level, cell)
    return patrols, way
