"""Puts a town together."""

from dataclasses import replace
from functools import partial
from hashlib import blake2b

from housewright import data
from housewright.mesh.scene import Mesh, Node, group
from housewright.mesh.town import plots
from housewright.mesh.town.covers import Scenery
from housewright.mesh.town.fences import fences
from housewright.mesh.town.harbour import harbour
from housewright.mesh.town.land import base_of, land
from housewright.mesh.town.land_surface import LandSurface
from housewright.mesh.town.trees import trees
from housewright.mesh.town.wall import wall
from housewright.model.town import Town
from housewright.readers.theme import Theme
from housewright.towns.workers import run_jobs


def assemble(
    town: Town, interiors: bool = False, theme: Theme | None = None, jobs: int | None = None
) -> list[Node]:
    """A root for each kind of thing that it has. A building's number is its plot's place in the file, from 1."""
    surface = LandSurface(town)
    scenery = data.read("town-model.toml", dict[str, Scenery])[town.charter.terrain]
    numbered = list(enumerate(town.plots, 1))
    waiting, pool = [job for job in numbered if job[1].building], MeshPool()
    done = run_jobs(partial(plots.built, interiors=interiors, theme=theme), waiting, len(waiting), jobs)
    by_number = {number: each._replace(node=pool.shared(each.node)) for (number, _), each in done}
    standing = [by_number[number] for number, _ in waiting]
    houses = plots.staggered([each.node for each in standing], [plot for _, plot in waiting])
    unbuilt = [(number, plot) for number, plot in numbered if not (plot.building or plot.refusal)]
    blocks = [plots.unbuilt(number, plot, surface) for number, plot in unbuilt]
    return [
        *group("land", land(town, surface, scenery, [each.hole for each in standing])),
        *group("harbour", harbour(town.water, surface, base_of(town, surface)) if town.water else ()),
        *group("wall", wall(town, town.wall, surface, scenery.wall) if town.wall else ()),
        *group("fences", fences(town, surface, scenery, [each.kept_clear for each in standing])),
        *group("trees", trees(town, surface, scenery)),
        *group("buildings", [*houses, *blocks]),
    ]


class MeshPool:
    """Keeps one of each mesh, such as a window or a table, whichever building or process made it."""

    def __init__(self) -> None:
        self._meshes: dict[bytes, Mesh] = {}

    def shared(self, node: Node, known: dict[Mesh, Mesh] | None = None) -> Node:
        known = {} if known is None else known

        def kept(mesh: Mesh | None) -> Mesh | None:
            if mesh and mesh not in known:
                known[mesh] = self._meshes.setdefault(_digest(mesh), mesh)
            return mesh and known[mesh]

        children = tuple(self.shared(child, known) for child in node.children)
        shape = node.shape and node.shape._replace(mesh=kept(node.shape.mesh))
        return replace(node, mesh=kept(node.mesh), children=children, shape=shape)


def _digest(mesh: Mesh) -> bytes:
    digest = blake2b(repr((mesh.name, mesh.chords, mesh.anchor)).encode())
    for finish, triangles in mesh.all_surfaces:
        digest.update(repr(finish).encode() + triangles.tobytes())
    for each in mesh.skins:
        digest.update(each.uvs.tobytes() + (each.image or b""))
    return digest.digest()
