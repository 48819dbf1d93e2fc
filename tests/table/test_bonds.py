"""The stones of a battle map can be clipped to any shape."""

import numpy as np
import shapely

from housewright.draw.battlemap.bonds import courses


def test_no_chipped_stone_crosses_itself():
    rng = np.random.default_rng(0)
    rubble = courses(rng, shapely.box(0, 0, 20, 20), 0.42 + 0.3j, 0.3 + 0.2j, 0.45)
    stones = rubble.units(rng, joint=0.03, corner=0.09)
    assert shapely.is_valid(shapely.polygons(np.stack([stones.real, stones.imag], axis=-1))).all()
