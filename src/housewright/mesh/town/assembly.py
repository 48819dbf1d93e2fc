"""Puts a town together."""

from functools import partial

from housewright import data
from housewright.mesh.scene import Node, group
from housewright.mesh.town import plots
from housewright.mesh.town.covers import Scenery
from housewright.mesh.town.fences import fences
from housewright.mesh.town.harbour import harbour
from housewright.mesh.town.instancing import MeshPool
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
