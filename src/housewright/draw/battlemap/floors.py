"""Paints each kind of floor on a battle map, board by board and stone by stone."""

from collections.abc import Callable
from contextlib import nullcontext

import numpy as np
import shapely
from numpy.random import Generator
from shapely.geometry.base import BaseGeometry

from housewright.draw.battlemap.bonds import courses, herringbone, lay
from housewright.draw.battlemap.canvas import BattleCanvas, Points, blobs, scattered, slivers
from housewright.draw.battlemap.palette import palette
from housewright.draw.inks import SHADOW, SUNLIGHT, blend, glaze, lit
from housewright.model.storey import Flooring

BOARD_M = 2.3 + 0.2j  # its length and its width
BLOCK_M = 0.15  # the width of a block of parquet
FLAGSTONE_M = 0.72 + 0.52j
SETT_M = 0.4 + 0.28j
QUARRY_M = 0.3
CHEQUER_M = 0.5
TESSERA_M = 0.075
LOZENGE_M = 0.75
WORN = 0.35  # how much a floor shows through its paint
JOINT_M = 0.014
SHARP_JOINT_PX = 1.3  # joints this wide need no smoothing, which is slow in so large a picture
BLACK_MARBLE, RED_TESSERAE, BLACK_TESSERAE = "#8b8783", "#ad6a52", "#5f5753"

Painter = Callable[[BattleCanvas, Generator, BaseGeometry, str], None]


def paint_floor(
    canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, floor: Flooring, paint: str | None = None
) -> None:
    bare = lit(palette().floors[floor], rng.uniform(-0.06, 0.04))
    colour = blend(paint, bare, WORN) if paint else bare
    if canvas.detailed and not shape.is_empty:
        sharp = JOINT_M * canvas.metre * canvas.scale >= SHARP_JOINT_PX
        with canvas.unsmoothed() if sharp else nullcontext():
            _PAINTERS[floor](canvas, rng, shape, colour)
    else:
        canvas.area(shape, colour)


def speckle(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, density: float, radius: float) -> None:
    """Paints dark and light specks of grit in a shape, `density` of them to the square metre."""
    radius *= canvas.metre
    for colour, opacity in ((SHADOW, 0.14), (SUNLIGHT, 0.2)) if canvas.detailed else ():
        spots = scattered(rng, shape.buffer(-1.5 * radius), density / 2 / canvas.metre**2)
        specks = blobs(rng, spots, radius * rng.uniform(0.4, 1.2, len(spots)), 5, 0.4)
        canvas.shapes(specks, glaze(colour, opacity))


def grain(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, along: complex, density: float) -> None:
    """Paints streaks in a shape, with the direction of `along` and up to its length."""
    for colour, opacity in ((SHADOW, 0.16), (SUNLIGHT, 0.1)):
        spots = scattered(rng, shape, density / 2 / canvas.metre**2)
        reaches = along * canvas.metre * rng.uniform(0.3, 1, len(spots))
        streaks = slivers(spots - reaches / 2, reaches, 0.016 * canvas.metre)
        canvas.shapes_within(streaks, shape, glaze(colour, opacity))


def _boards(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, colour: str) -> None:
    """Paints floorboards, which run the long way of the room."""
    x0, y0, x1, y1 = shape.bounds
    turn = 1 if x1 - x0 >= y1 - y0 else 1j
    bond = courses(rng, shape, BOARD_M * canvas.metre, 0.2 + 0.08j, 0.38, turn)
    canvas.area(shape, lit(colour, -0.5))
    lay(canvas, rng, bond.units(rng, JOINT_M * canvas.metre), shape, colour, 0.08)
    grain(canvas, rng, shape, 1.1 * turn, 14)
    nails = (bond.starts[:, None] + canvas.metre * np.array([0.05 + 0.05j, 0.05 + 0.14j])).ravel() * turn
    nails = nails[shapely.contains_xy(shape, nails.real, nails.imag)]
    canvas.shapes(blobs(rng, nails, 0.011 * canvas.metre, 4, 0), lit(colour, -0.55))


def _parquet(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, colour: str) -> None:
    field = shape.buffer(-0.3 * canvas.metre, join_style="mitre")
    canvas.area(shape, lit(colour, -0.14))
    if not field.is_empty:
        canvas.area(field, lit(colour, -0.42))
        blocks = herringbone(field, BLOCK_M * canvas.metre, 4).units(rng, 0.8 * JOINT_M * canvas.metre)
        lay(canvas, rng, blocks, field, colour, 0.09)
        canvas.area(field, "none", canvas.line(lit(colour, -0.45), 0.06))
        canvas.area(field, "none", canvas.line(lit(colour, 0.3), 0.022))


def _stones(size: complex, uneven: complex, lap: float, joint: float, corner: float) -> Painter:
    def paint(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, colour: str) -> None:
        metre = canvas.metre
        stones = courses(rng, shape, size * metre, uneven, lap).units(rng, joint * metre, corner * metre)
        canvas.area(shape, lit(colour, -0.36))
        lay(canvas, rng, stones, shape, colour, 0.08)
        _bevel(canvas, stones, shape)
        speckle(canvas, rng, shape, 9, 0.022)

    return paint


def _bevel(canvas: BattleCanvas, stones: Points, shape: BaseGeometry) -> None:
    """Paints the light on each stone's north edge."""
    west, east = stones[:, 1], stones[:, 2]
    depth = 0.022j * canvas.metre
    canvas.shapes_within(np.stack([west, east, east + depth, west + depth], 1), shape, glaze(SUNLIGHT, 0.17))


def _chequers(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, colour: str) -> None:
    """Paints marble squares on the diagonal, so that they are not taken for the grid."""
    side, field = CHEQUER_M * canvas.metre, shape.buffer(-0.28 * canvas.metre, join_style="mitre")
    canvas.area(shape, lit(colour, -0.1))
    if not field.is_empty:
        slabs, dark = _diagonal(rng, field, side, 0.6 * JOINT_M * canvas.metre)
        lay(canvas, rng, slabs[~dark], field, colour, 0.035)
        lay(canvas, rng, slabs[dark], field, BLACK_MARBLE, 0.05)
        grain(canvas, rng, field, 0.3 + 0.12j, 8)
        canvas.area(field, "none", canvas.line(BLACK_MARBLE, 0.07))


def _mosaic(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, colour: str) -> None:
    """Paints a lattice of lozenges within a border."""
    metre = canvas.metre
    canvas.area(shape, colour)
    field = shape.buffer(-0.5 * metre, join_style="mitre")
    if not field.is_empty:
        side = LOZENGE_M * metre
        canvas.area(field, lit(colour, -0.2))
        for joint, tone, other in (
            (0.1, colour, colour),
            (0.58, blend(RED_TESSERAE, colour, 0.25), lit(colour, -0.1)),
            (0.85, colour, colour),
        ):
            lozenges, odd = _diagonal(rng, field, side, joint * side)
            canvas.shapes_within(lozenges[odd], field, tone)
            canvas.shapes_within(lozenges[~odd], field, other)
        canvas.area(field, "none", canvas.line(BLACK_TESSERAE, 0.06))
    canvas.area(shape.buffer(-0.32 * metre, join_style="mitre"), "none", canvas.line(RED_TESSERAE, 0.12))
    for turn in (1, 1j):
        joints = courses(rng, shape, complex(shape.length, TESSERA_M * metre), turn=turn)
        canvas.shapes_within(joints.heads(rng, 0.01 * metre), shape, glaze(SHADOW, 0.13))


def _diagonal(rng: Generator, field: BaseGeometry, side: float, joint: float) -> tuple[Points, Points]:
    """Squares on their points, with one in the middle of a field, and a mask that picks every other one."""
    x0, y0, x1, y1 = field.bounds
    middle, turn = complex(x0 + x1, y0 + y1) / 2, (1 + 1j) / abs(1 + 1j)
    about = shapely.box(x0 - middle.real, y0 - middle.imag, x1 - middle.real, y1 - middle.imag)
    bond = courses(rng, about, side * (1 + 1j), turn=turn)
    odd = np.round((bond.starts.real + bond.starts.imag) / side) % 2 == 0
    return bond.units(rng, joint) + middle - side * (0.5 + 0.5j) * turn, odd


def _earth(canvas: BattleCanvas, rng: Generator, shape: BaseGeometry, colour: str) -> None:
    metre = canvas.metre
    canvas.area(shape, colour)
    for tone in (SHADOW, SUNLIGHT) * 2:
        spots = scattered(rng, shape, 0.5 / metre**2)
        patches = blobs(rng, spots, metre * rng.uniform(0.2, 0.7, len(spots)), 20, 0.25)
        canvas.shapes_within(patches, shape, glaze(tone, 0.045))
    speckle(canvas, rng, shape, 22, 0.03)
    spots = scattered(rng, shape.buffer(-0.2 * metre), 4 / metre**2)
    straws = slivers(spots, 0.2 * metre * np.exp(1j * rng.uniform(0, 7, len(spots))), 0.016 * metre)
    canvas.shapes(straws, "#c9ac63")


_PAINTERS: dict[Flooring, Painter] = {
    "floorboards": _boards,
    "parquet": _parquet,
    "flagstones": _stones(FLAGSTONE_M, 0.24 + 0.16j, 0.43, 0.022, 0.07),
    "paving": _stones(SETT_M, 0.2 + 0.1j, 0.5, 0.026, 0.08),
    "quarry-tiles": _stones(QUARRY_M * (1 + 1j), 0, 0, 0.018, 0.025),
    "chequers": _chequers,
    "mosaic": _mosaic,
    "earth": _earth,
}
