"""Paints a battle map's trees, shrubs, rocks, grass and flowers, from above. Each function paints many at once."""

import numpy as np
from numpy.random import Generator

from housewright.draw.battlemap.canvas import SHADOWWARD, BattleCanvas, Points, blobs, slivers
from housewright.draw.inks import SHADOW, blend, glaze, lit

NEW_GROWTH = "#d9e36a"
ROCK = "#96938a"
SUNFLOWER_TURN = 2.4  # in radians, from each seed to the next: it spreads clumps evenly over a disc
CLUMP_M = 0.3  # the radius of a clump of leaves


def paint_broadleaves(
    canvas: BattleCanvas, rng: Generator, spots: Points, radii: Points, colour: str
) -> None:
    """Paints trees or shrubs as tiers of leafy clumps, each smaller, lighter and nearer the sun than the last."""
    crowns = _scalloped(rng, spots, 0.9 * radii, 13, 0.1)
    _cast(canvas, crowns, radii)
    for tier, (reach, growth) in enumerate(((0.84, -0.3), (0.72, -0.1), (0.55, 0.07), (0.34, 0.22))):
        sizes = np.minimum(CLUMP_M * canvas.metre + 0.04 * radii, 0.36 * radii) * (1 - 0.1 * tier)
        counts = np.ceil((1.5 if tier else 2.2) * (reach * radii / sizes) ** 2 + 2).astype(int)
        owner = np.repeat(np.arange(len(spots)), counts)
        rank = np.concatenate([(np.arange(count) + 0.5) / count for count in (1, *counts)])[1:]
        turns = SUNFLOWER_TURN * np.arange(len(owner)) + rng.uniform(-0.4, 0.4, len(owner))
        offsets = reach * np.sqrt(rank) * np.exp(1j * turns) - 0.07 * tier * SHADOWWARD
        centres = spots[owner] + radii[owner] * offsets
        clumps = _scalloped(rng, centres, sizes[owner] * rng.uniform(0.7, 1.15, len(owner)), 6, 0.22)
        tone = _foliage(colour, growth)
        if tier == 0:
            spokes = clumps - centres[:, None]
            canvas.shapes(clumps + 0.025 * canvas.metre * spokes / abs(spokes), lit(colour, -0.68))
            canvas.shapes(crowns, tone)
        else:
            with canvas.unsmoothed():
                canvas.shapes(clumps + 0.06 * canvas.metre * SHADOWWARD, _foliage(colour, growth - 0.3))
        canvas.shapes(clumps, tone)
        if tier and canvas.detailed:
            leaves = np.repeat(centres, 3) + np.repeat(sizes[owner], 3) * _within_disc(rng, 3 * len(owner))
            reaches = 0.11 * canvas.metre * np.exp(1j * rng.uniform(0, 7, len(leaves)))
            with canvas.unsmoothed():
                canvas.shapes(slivers(leaves, reaches, 0.06 * canvas.metre), _foliage(colour, growth + 0.17))


def paint_conifers(canvas: BattleCanvas, rng: Generator, spots: Points, radii: Points, colour: str) -> None:
    for tier, reach in enumerate((1, 0.8, 0.6, 0.41, 0.22)):
        boughs = 26 - 4 * tier
        star = blobs(rng, 0 * spots, reach * radii, 2 * boughs, 0.07)
        star *= np.tile([1, 0.74], boughs) * rng.uniform(0.92, 1.05, star.shape)
        star += (spots - 0.025 * tier * radii * SHADOWWARD)[:, None]
        if tier:
            canvas.shapes(star + 0.07 * radii[:, None] * SHADOWWARD, glaze(SHADOW, 0.22))
        else:
            _cast(canvas, star, radii)
        edge = canvas.line(lit(colour, -0.68 + 0.12 * tier), 0.02)
        canvas.shapes(star, _foliage(colour, 0.11 * tier - 0.2), edge)
        tips, middles = star[:, ::2].ravel(), np.repeat(spots, boughs)
        needles = slivers(tips, 0.3 * (middles - tips), 0.05 * canvas.metre)
        canvas.shapes(needles, _foliage(colour, 0.09 * tier + 0.06))


def paint_palms(canvas: BattleCanvas, rng: Generator, spots: Points, radii: Points, colour: str) -> None:
    along = np.linspace(0, 1, 17)
    breadth = 0.15 * np.sin(np.pi * along**0.9) * np.where(np.arange(17) % 2, 1, 0.45)
    spine = along + 0.14j * along**2
    frond = np.concatenate([spine + breadth * (0.4 - 1j), (spine + breadth * (0.4 + 1j))[::-1]])
    for tier, (count, reach) in enumerate(((9, 1), (7, 0.8), (5, 0.5))):
        turns = np.arange(count) * 2 * np.pi / count + rng.uniform(0, 7, (len(spots), 1))
        arms = (reach * radii[:, None] * np.exp(1j * (turns + rng.uniform(-0.15, 0.15, turns.shape)))).ravel()
        fronds = np.repeat(spots, count)[:, None] + arms[:, None] * frond
        canvas.shapes(fronds + (0.08 if tier else 0.45) * canvas.metre * SHADOWWARD, glaze(SHADOW, 0.24))
        canvas.shapes(fronds, _foliage(colour, 0.16 * tier - 0.12), canvas.line(lit(colour, -0.55), 0.014))


def paint_rocks(canvas: BattleCanvas, rng: Generator, spots: Points, radii: Points, turf: str) -> None:
    """Paints a rock at each spot, with a few smaller ones beside it."""
    chips = np.repeat(spots, 2) + np.repeat(radii, 2) * 1.25 * np.exp(1j * rng.uniform(0, 7, 2 * len(spots)))
    colour = blend(ROCK, turf, 0.2)
    for centres, sizes in ((chips, np.repeat(radii, 2) * rng.uniform(0.2, 0.45, len(chips))), (spots, radii)):
        rocks = blobs(rng, centres, sizes, 8, 0.22)
        _cast(canvas, rocks, sizes)
        canvas.shapes(rocks, lit(colour, -0.2), canvas.line(lit(colour, -0.65)))
        for share, light in ((0.78, 0.02), (0.45, 0.2)):
            top = (centres - 0.55 * (1 - share) * sizes * SHADOWWARD)[:, None]
            facet = (rocks - centres[:, None]) * share * rng.uniform(0.8, 1.05, rocks.shape)
            canvas.shapes(top + facet, lit(colour, light))


def paint_tufts(canvas: BattleCanvas, rng: Generator, spots: Points, turf: str) -> None:
    fan = np.array([-0.55 - 0.7j, 0.05 - 1j, 0.6 - 0.65j]) * 0.14 * canvas.metre
    for own, colour in ((spots[::2], lit(turf, -0.24)), (spots[1::2], blend(turf, NEW_GROWTH, 0.32))):
        blades = fan * (rng.uniform(0.6, 1.3, (len(own), 3)) + 1j * rng.uniform(-0.3, 0.3, (len(own), 1)))
        roots = (own[:, None] + 0.25 * fan.real).ravel()
        half = 0.014 * canvas.metre
        canvas.shapes(np.stack([roots - half, roots + blades.ravel(), roots + half], axis=1), colour)


def paint_flowers(canvas: BattleCanvas, rng: Generator, spots: Points, colours: tuple[str, ...]) -> None:
    """Paints a drift of flowers of one colour at each spot."""
    for index, colour in enumerate(colours):
        drifts = np.repeat(spots[index :: len(colours)], 6)
        heads = drifts + 0.3 * canvas.metre * _within_disc(rng, len(drifts))
        petals = blobs(rng, heads, canvas.metre * rng.uniform(0.02, 0.04, len(heads)), 6, 0)
        canvas.shapes(petals + 0.02 * canvas.metre * SHADOWWARD, glaze(SHADOW, 0.25))
        canvas.shapes(petals, colour)


def _foliage(colour: str, growth: float) -> str:
    return blend(colour, NEW_GROWTH, growth) if growth > 0 else lit(colour, growth)


def _within_disc(rng: Generator, count: int) -> Points:
    points: Points = np.sqrt(rng.random(count)) * np.exp(1j * rng.uniform(0, 2 * np.pi, count))
    return points


def _scalloped(rng: Generator, centres: Points, radii: Points, lobes: int, depth: float) -> Points:
    ring = blobs(rng, 0 * centres, radii, 3 * lobes, 0.12)
    shapes: Points = centres[:, None] + ring * np.tile([1 - depth, 1, 1], lobes)
    return shapes


def _cast(canvas: BattleCanvas, shapes: Points, radii: Points) -> None:
    for share in (0.17, 0.32):
        canvas.shapes(shapes + share * radii[:, None] * SHADOWWARD, glaze(SHADOW, 0.16))
