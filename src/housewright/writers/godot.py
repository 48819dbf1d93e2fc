"""A building or a town as a Godot 4 scene, which inherits the GLB beside it."""

import math
from pathlib import Path

from shapely import LineString

from housewright.errors import HousewrightError
from housewright.mesh.bodies import bounds_of
from housewright.mesh.scene import Node
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.navigation.agent_fit import admitted
from housewright.navigation.lattice import LEAST_PITCH_M
from housewright.navigation.polygon_mesh import sheet_of
from housewright.solids.boxes import Box
from housewright.solids.ground.entrance import entrance
from housewright.writers.glb import modelled
from housewright.writers.options import Options
from housewright.writers.tscn import Scene

BEFORE_GATE_M = 14.0


def write_files(subject: Building | Town, path: Path, options: Options) -> dict[Path, bytes]:
    if isinstance(subject, Town):
        scene, (roots, model) = Scene("town"), modelled(subject, options)
        (x, y), facing = _way_in(subject)
        scene.entrance((x, subject.height(x, y), y), facing)
    else:
        scene, roots, model = _building_scene(subject, options)
    for root in roots:
        scene.extend(root, ".")
    beside = path.with_suffix(".glb")
    return {path: scene.text(beside.name).encode(), beside: model}


def _building_scene(building: Building, options: Options) -> tuple[Scene, list[Node], bytes]:
    """A scene with the building's navigation and entrance, and the roots and the file of its model."""
    if options.storey is not None:
        raise HousewrightError(
            "A Godot scene holds the whole building, as its navigation and patrols run from storey to storey. "
            f"Leave out --storey and hide the nodes of the others, or write storey {options.storey} as a .glb."
        )
    if building.cell < 2 * LEAST_PITCH_M:
        raise HousewrightError(
            f"Godot's navigation is too coarse for cells of {building.cell:g} m. "
            f"Build with --cell {2 * LEAST_PITCH_M:g} or more, or write a .glb."
        )
    routes = admitted(building, options.radius)
    roots, model = modelled(building, options)
    grounds = (bounds_of(root.mesh)[0] for root in roots if root.name == "ground" and root.mesh)
    plot = next(grounds, Box(0, 0, *(side * building.cell for side in building.size)))
    scene = Scene("building")
    scene.navigation(sheet_of(routes, plot), options.radius)
    if way_in := entrance(building):
        place, facing = way_in
        scene.entrance(place, facing.step)
    return scene, roots, model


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
