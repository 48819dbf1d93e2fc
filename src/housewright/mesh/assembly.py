"""Puts a building together, storey by storey."""

from dataclasses import replace

from housewright.mesh.bodies import storey_body, with_own_body
from housewright.mesh.carcass import carcasses, fittings_and_roofs
from housewright.mesh.ground import foundations
from housewright.mesh.markers import heist_markers, markers
from housewright.mesh.rooms import floors
from housewright.mesh.rooms.furniture import furniture
from housewright.mesh.rooms.vaults import vaults
from housewright.mesh.scene import Chord, Mesh, Node, group, part
from housewright.mesh.theming import ThemeFitter
from housewright.mesh.walls import modules, wall_solids
from housewright.mesh.walls.doors import LeafDesign, frames, leaves
from housewright.mesh.walls.facades import chords_of
from housewright.mesh.walls.secret_doors import without_leaves
from housewright.mesh.walls.trim import trim
from housewright.mesh.walls.windows import windows
from housewright.model.building import Building
from housewright.readers.theme import Theme
from housewright.solids.outlines import Outlines

ROUNDED = ("walls", "floor", "trim", "plinth", "undercroft", "roof")  # the parts that follow a round wall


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

    pits = [carcass.pit for carcass in storeys if carcass.pit]
    plans = [carcass.outlines for carcass in storeys]
    chords = tuple(chord for outlines in plans for chord in chords_of(outlines.shell))

    def completed(parts: list[Node], below: Outlines | None, above: Outlines | None) -> list[Node]:
        """Joists and vaults go with the storey or the roof that they carry, so that hiding that lays the rooms open."""
        if below and level is None:
            parts += [*floors.joists(below, above), *vaults(below, above)]
        parts = [_rounded(node, chords) for node in parts] if chords else parts
        return [with_own_body(building, fitter.swapped(node) if fitter else node) for node in parts]

    nodes: list[Node] = []
    for carcass, below, fitted, roofs in zip(storeys, [None, *plans], fitted_out, lower_roofs, strict=False):
        outlines, storey = carcass.outlines, carcass.outlines.storey
        if storey.attic:  # it is inside these roofs, which are hidden to look into it
            top_roof, roofs = roofs + top_roof, []
        if not any(storey is other for other in wanted):
            continue
        all_trim = trim(outlines.shell)
        parts = [
            *floors.floor(outlines),
            *wall_solids.walls(outlines, carcass.walls),
            *group(f"windows-{storey.level}", windows(outlines.shell)),
            *group(f"frames-{storey.level}", frames(outlines.shell)),
            *part(f"trim-{storey.level}", without_leaves(outlines, all_trim)),
            *modules.models(building, storey),
            *fitted,
            *group(f"furniture-{storey.level}", furniture(building, storey)),
            *leaves(outlines, leaf_meshes, all_trim),
            *roofs,
        ]
        if storey.on_ground:
            parts += foundations.footing(outlines, pits)
            ground = foundations.apron(outlines, pits) if grounds else ()
            nodes[:0] = (with_own_body(building, node) for node in ground)
        parts = completed(parts, below, outlines)
        children = (*parts, *storey_body(building, storey), *markers(building, storey, heist))
        extras = {"level": storey.level, "elevation": storey.elevation}
        nodes.append(Node(f"storey-{storey.level}", children=children, extras=extras))
    if top_roof and level is None:
        extras = {"level": storey.level + 1, "elevation": round(storey.elevation + storey.height, 6)}
        nodes.append(Node("roof", children=tuple(completed(top_roof, outlines, None)), extras=extras))
    return nodes


def _rounded(node: Node, chords: tuple[Chord, ...]) -> Node:
    """A node, told of the building's round walls if it may have some of their faces."""
    if node.mesh and node.name.startswith(ROUNDED):
        return replace(node, mesh=replace(node.mesh, chords=chords))
    return node
