"""A town as a Godot 4 scene, which inherits the GLB beside it."""

import math
from pathlib import Path

from shapely import LineString

from housewright.model.town import Town
from housewright.solids.ground.entrance import entrance
from housewright.writers.options import Options
from housewright.writers.towns.glb import modelled
from housewright.writers.tscn import Scene

BEFORE_GATE_M = 14.0


def write_files(town: Town, path: Path, options: Options) -> dict[Path, bytes]:
    roots, model = modelled(town, options)
    beside, scene = path.with_suffix(".glb"), Scene("town")
    (x, y), (east, south) = _way_in(town)
    scene.entrance((x, town.height(x, y), y), (east, south))
    for root in roots:
        scene.extend(root, ".")
    return {path: scene.text(beside.name).encode(), beside: model}


def _way_in(town: Town) -> tuple[tuple[float, float], tuple[float, float]]:
    """A place and the way to face: on the road before a gate, or else before the building nearest the middle."""
    gates = {gate.at for gate in town.gates}
    for road in (street for street in town.streets if street.rank == "road"):
        for line in (line for line in (road.line, road.line[::-1]) if line[0] in gates):
            place = LineString(line).interpolate(BEFORE_GATE_M)
            return (place.x, place.y), (line[0][0] - place.x, line[0][1] - place.y)
    west, north, east, south = town.bounds
    middle = (west + east) / 2, (north + south) / 2
    for plot in sorted(town.plots, key=lambda plot: math.dist(plot.middle, middle)):
        if way_in := plot.building and entrance(plot.building):
            (x, _, y), facing = way_in
            ahead = plot.in_town(*facing.step)
            return plot.in_town(x, y), (ahead[0] - plot.at[0], ahead[1] - plot.at[1])
    return middle, (0, -1)
