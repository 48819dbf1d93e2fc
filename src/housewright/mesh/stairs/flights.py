"""Flights of steps."""

from collections.abc import Iterator

from manifold3d import Manifold

from housewright.mesh.carving import Solid, swept, united
from housewright.model.building import Building
from housewright.model.stair import Stair
from housewright.model.storey import Storey
from housewright.solids.boxes import Box
from housewright.solids.stairs.rails import is_stacked
from housewright.solids.stairs.treads import MAX_RISER_M, pitches

HEADROOM_M = 2.15  # 2 m, and what an engine's voxels may take from it
WAIST_M = (0.05, 0.14)  # from the foot of a riser down to the soffit, least and most


def flights_of(building: Building, storey: Storey) -> Solid:
    """The flights that go up from a storey."""
    stairs = (stair for stair in building.stairs_up(storey.level) if stair.form == "flight")
    return united(run for stair in stairs for run in _flight(building, storey, stair))


def _flight(building: Building, storey: Storey, stair: Stair) -> Iterator[Manifold]:
    """Solid down to the floor; but over another stair, only a waist whose soffit follows the steps."""
    floor, runs = storey.elevation, pitches(building, stair)
    least, most = WAIST_M
    waist = min(max(runs[-1].high - HEADROOM_M - MAX_RISER_M, least), most)
    stacked = is_stacked(building, stair)
    for run, low, high, risers in runs:
        box, count = Box.of(run.rect, building.cell), max(risers, 1)
        length = box.length(run.heading)
        profile = [(length, high - waist if stacked else 0.0), (0.0, low - waist if stacked else 0.0)]
        for index in range(count):
            top = low + (high - low) * (index + 1) / count
            profile += [(length * index / count, top), (length * (index + 1) / count, top)]
        yield swept(box, run.heading, [(along, floor + height) for along, height in profile])
