"""Gives each building of a town its seed. That depends on no other building, so any one can be made alone."""

from random import Random

from housewright.model.town import Plot, Point

SEEDS = 10**9  # that a plot may have. Each further design is so many on


def seed_at(town_seed: int, place: Point) -> int:
    """A plot's seed, made from the town's seed and from where the plot stands, to the centimetre."""
    return Random(f"{town_seed}/{round(place[0] * 100)}/{round(place[1] * 100)}").randrange(SEEDS)


def design_seed(plot: Plot, design: int) -> int:
    """The seed of one of the designs that are tried on a plot. They are counted from 0."""
    return (plot.seed + design * SEEDS) % 2**63
