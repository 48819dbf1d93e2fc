"""Builds each court: its roofed walk, the part that is open to the sky, and its columns and pool."""

from random import Random
from typing import NamedTuple

from housewright.layouts.courtyard.quarters import Quarter, margins
from housewright.model.brief import Brief
from housewright.model.classical import Column
from housewright.model.geometry import Rect, Side, Span
from housewright.model.kit import in_cells
from housewright.model.openings import OpeningKind
from housewright.model.plan import Ids
from housewright.model.storey import Furniture, Opening, Room
from housewright.solids.columns.spacing import colonnade, diameter_for

TETRASTYLE_CHANCE = 0.3  # that four columns carry the roof of an atrium, rather than its beams alone
FISHPOND_CHANCE = 0.6
FISHPOND_GARDEN_M = 6.0  # the least depth of a garden that has one


class Court(NamedTuple):
    rooms: list[Room]
    openings: list[Opening]
    columns: list[Column]
    pools: list[Furniture]


def ground_court(quarter: Quarter, brief: Brief, ids: Ids, rng: Random, baths: bool, raised: bool) -> Court:
    """Returns a quarter's court on the ground storey. A `raised` one has a gallery over it."""
    use, _, rect, sky, _ = quarter
    if use in ("yard", "hortus"):
        name = "palaestra" if baths else {"yard": "service court", "hortus": "kitchen garden"}[use]
        return Court([Room(ids.next("courtyard"), "courtyard", (rect,), False, name=name)], [], [], [])

    walk = Room(ids.next(use), use, _ring(quarter))
    if use == "atrium":
        opening = Room(ids.next("impluvium"), "impluvium", (sky,), roofed=False)
        posts = _columns(quarter, brief) if raised or rng.random() < TETRASTYLE_CHANCE else []
        pool = Furniture(ids.next("pool"), "pool", sky)
        return Court([walk, opening], _openings("open", quarter, ids), posts, [pool])

    name = "palaestra" if baths else "garden"
    garden = Room(ids.next("courtyard"), "courtyard", (sky,), roofed=False, name=name)
    deep = min(sky.w, sky.h) >= in_cells(FISHPOND_GARDEN_M, brief.cell)
    watered = deep and (baths or rng.random() < FISHPOND_CHANCE)
    margin_x, margin_y = (min(round(side / 3), (side - 1) // 2) for side in (sky.w, sky.h))
    pond = Rect(sky.x + margin_x, sky.y + margin_y, sky.w - 2 * margin_x, sky.h - 2 * margin_y)
    pools = [Furniture(ids.next("pool"), "pool", pond)] if watered else []
    return Court([walk, garden], _openings("arch", quarter, ids), _columns(quarter, brief), pools)


def gallery(quarter: Quarter, brief: Brief, ids: Ids) -> Court:
    """Returns the walk round a court on an upper storey. Its columns stand on those below."""
    walk = Room(ids.next(quarter.use), quarter.use, _ring(quarter), name="gallery")
    return Court([walk], _openings("rail", quarter, ids), _columns(quarter, brief), [])


def _ring(quarter: Quarter) -> tuple[Rect, ...]:
    """Returns the roofed part of a court, as the rectangles round its open middle."""
    court, sky = quarter.court, quarter.sky
    return tuple(
        court.strip(side, depth) if side.step[1] else sky.beyond(side, depth)
        for side, depth in margins(court, sky).items()
        if depth
    )


def _open_sides(quarter: Quarter) -> list[Span]:
    return [quarter.sky.side(side) for side in Side if quarter.court.holds(quarter.sky.beyond(side))]


def _columns(quarter: Quarter, brief: Brief) -> list[Column]:
    """Returns the columns round a garden, or the four at the corners of an atrium's pool."""
    if quarter.use != "atrium":
        return list(colonnade(*_open_sides(quarter), cell=brief.cell, height=brief.height))
    sky, diameter = quarter.sky, diameter_for(brief.height)
    return [Column((float(x), float(y)), diameter) for x in (sky.x, sky.east) for y in (sky.y, sky.south)]


def _openings(kind: OpeningKind, quarter: Quarter, ids: Ids) -> list[Opening]:
    return [Opening(ids.next(kind), kind, span) for span in _open_sides(quarter)]
