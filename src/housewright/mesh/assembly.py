"""Puts a building together, storey by storey."""

from housewright.mesh.bodies import with_bodies
from housewright.mesh.carcass import carcasses, fittings, roofing
from housewright.mesh.carving import Solid
from housewright.mesh.ground import foundations
from housewright.mesh.markers import with_markers
from housewright.mesh.rooms import floors
from housewright.mesh.rooms.ceilings import with_joists
from housewright.mesh.rooms.furniture import furniture
from housewright.mesh.scene import Node, group, part
from housewright.mesh.theming import ThemeFitter
from housewright.mesh.walls import modules, wall_solids
from housewright.mesh.walls.doors import DoorMeshes, frames
from housewright.mesh.walls.trim import trim
from housewright.mesh.walls.windows import windows
from housewright.model.building import Building
from housewright.readers.theme import Theme


def assemble(
    building: Building, theme: Theme | None, level: int | None = None, grounds: bool = True
) -> list[Node]:
    """With its colliders and its markers. Without `grounds`, it is to stand on a town's land."""
    nodes = list(with_joists(building, _fabric(building, level, grounds)))
    nodes = list(map(ThemeFitter(building, theme).swapped, nodes)) if theme else nodes
    return with_markers(building, list(with_bodies(building, nodes)))


def _fabric(building: Building, level: int | None, grounds: bool) -> list[Node]:
    """A node for each storey and one for the top roof, or for just one storey. The ground goes with storey 0."""
    wanted = building.picked(level)
    storeys = carcasses(building, wall_solids.pierced_walls)
    stonework: Solid = []
    fitted_out = list(fittings(building, storeys, stonework))
    *lower_roofs, top_roof = roofing(building, storeys, stonework)
    leaves = DoorMeshes(building)
    nodes: list[Node] = []
    for carcass, fitted, roofs in zip(storeys, fitted_out, lower_roofs, strict=True):
        outlines, storey = carcass.outlines, carcass.outlines.storey
        if not any(storey is other for other in wanted):
            continue
        parts = [
            *floors.floor(outlines),
            *wall_solids.walls(outlines, carcass.walls),
            *group(f"windows-{storey.level}", windows(outlines.shell)),
            *group(f"frames-{storey.level}", frames(outlines.shell)),
            *part(f"trim-{storey.level}", trim(outlines.shell)),
            *modules.models(building, storey),
            *fitted,
            *group(f"furniture-{storey.level}", furniture(building, storey)),
            *leaves.doors(outlines.shell),
            *roofs,
        ]
        if storey.on_ground:
            parts += foundations.footing(outlines)
            nodes += foundations.apron(outlines) if grounds else ()
        extras: dict[str, str | float] = {"level": storey.level, "elevation": storey.elevation}
        nodes.append(Node(f"storey-{storey.level}", children=tuple(parts), extras=extras))
    if top_roof and level is None:
        extras = {"level": storey.level + 1, "elevation": round(storey.elevation + storey.height, 6)}
        nodes.append(Node("roof", children=tuple(top_roof), extras=extras))
    return nodes
