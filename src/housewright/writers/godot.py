"""A building as a Godot 4 scene, which inherits the GLB beside it."""

from pathlib import Path

from housewright.errors import HousewrightError
from housewright.mesh.bodies import bounds_of
from housewright.model.building import Building
from housewright.navigation.agent_fit import admitted
from housewright.navigation.polygon_mesh import LEAST_PITCH_M, sheet_of
from housewright.solids.boxes import Box
from housewright.solids.ground.entrance import entrance
from housewright.writers.glb import modelled
from housewright.writers.options import Options
from housewright.writers.tscn import Scene


def write_files(building: Building, path: Path, options: Options) -> dict[Path, bytes]:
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
    beside, scene = path.with_suffix(".glb"), Scene("building")
    scene.navigation(sheet_of(routes, plot), options.radius)
    if way_in := entrance(building):
        place, facing = way_in
        scene.entrance(place, facing.step)
    for root in roots:
        scene.extend(root, ".")
    return {path: scene.text(beside.name).encode(), beside: model}
