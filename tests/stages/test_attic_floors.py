"""An attic's stair, rooms, chimneys and furniture leave a way through it that one walks upright."""

import pytest

import housewright as hw
from housewright.model.geometry import regions
from housewright.model.headroom import Headroom


@pytest.mark.parametrize(("brief", "seed"), [("tavern", 102), ("tavern", 3), ("manor", 36), ("house", 4)])
def test_every_door_of_a_loft_is_reached_without_stooping(brief, seed):
    building = hw.build(brief, seed=seed, attic=True, cellars=1, secrets=1)
    attic = building.attic
    (stair,) = building.stairs_up(attic.level - 1)
    loft = attic.room_at[stair.head]
    filled = {cell for piece in attic.furniture if piece.blocks for cell in piece.rect.cells()}
    upright = set(loft.cells()) - set(stair.cells()) - filled - Headroom(building, attic).stooping
    doorsteps = {cell for way in attic.openings if way.passable for cell in way.span.beside()} & set(
        loft.cells()
    )
    assert doorsteps and doorsteps <= next(
        part for part in regions(upright | {stair.head}) if stair.head in part
    )
