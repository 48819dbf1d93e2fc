"""Puts a building together, storey by storey."""

from housewright.mesh.bodies import storey_body, with_own_body
from housewright.mesh.carcass import carcasses, fittings_and_roofs
from housewright.mesh.ground import foundations
from housewright.mesh.markers import heist_markers, markers
from housewright.mesh.rooms import floors
from housewright.mesh.rooms.furniture import furniture
from housewright.mesh.scene import Mesh, Node, group, part
from housewright.mesh.theming import ThemeFitter
from housewright.mesh.walls import modules, wall_solids
from housewright.mesh.walls.doors import LeafDesign, frames, leaves
from housewright.mesh.walls.trim import trim
from housewright.mesh.walls.windows import windows
from housewright.model.building import Building, Storey
from housewright.readers.theme import Theme


def assemble(
    building: Building, theme: Theme | None, level: int | None = None, grounds: bool = True
) -> list[Node]:
    """A node for the ground, for each storey and for the top roof, or for just one storey.

    The ground goes with storey 0. Without `grounds` there is none, as the building is to stand on a town's land.
    """
    wanted, storeys = building.picked(level), carcasses(building, wall_solids.pierced_walls)
    fitted_out, (*lower_roofs, top_roof) = fittings_and_roofs(building, storeys)
    leaf_meshes, fitter = dict[LeafDesign, Mesh](), ThemeFitter(building, theme) if theme else None
    heist = list(heist_markers(building, building.heist)) if building.heist else []

    def completed(parts: list[Node], below: Storey) -> list[Node]:
        """Joists go with the storey or the roof that they carry, so that hiding that lays the rooms open."""
        parts += floors.joists(building, below) if level is None else ()
        return [with_own_body(building, fitter.swapped(node) if fitter else node) for node in parts]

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
            *leaves(outlines.shell, leaf_meshes),
            *roofs,
        ]
        if storey.on_ground:
            parts += foundations.footing(outlines)
            ground = foundations.apron(outlines) if grounds else ()
            nodes += (with_own_body(building, node) for node in ground)
        parts = completed(parts, building.under(storey.level))
        children = (*parts, *storey_body(building, storey), *markers(building, storey, heist))
        extras = {"level": storey.level, "elevation": storey.elevation}
        nodes.append(Node(f"storey-{storey.level}", children=children, extras=extras))
    if top_roof and level is None:
        extras = {"level": storey.level + 1, "elevation": round(storey.elevation + storey.height, 6)}
        nodes.append(Node("roof", children=tuple(completed(top_roof, storey)), extras=extras))
    return nodes
