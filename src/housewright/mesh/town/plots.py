"""What stands on each plot, set in its place: a light shell, a whole building, or a block for one that is to come."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from housewright.mesh import finishes
from housewright.mesh.assembly import assemble
from housewright.mesh.bodies import obstacle
from housewright.mesh.carving import prism
from housewright.mesh.finishes import Finish
from housewright.mesh.ground import foundations
from housewright.mesh.ground.pits import pits_under
from housewright.mesh.roofs import roof_solids
from housewright.mesh.scene import Node, Surface, finished
from housewright.mesh.town.exteriors import exterior
from housewright.mesh.town.land_surface import LandSurface
from housewright.model.town import Plot
from housewright.readers.theme import Theme
from housewright.solids.ground.outside_steps import doorsteps, perrons
from housewright.solids.outlines import Outlines

BLOCK_M = (1.0, 4.0)  # under the lowest ground of a plot that is yet to be built, and over the highest
BEFORE_STEPS_M = 1.2  # that no fence stands in
STAGGER_M = 0.002
TOUCHING_M = 1.0  # between the plots of two buildings that may overlap
# Shares of red, green and blue. Each roof takes one, so that a row of them is not one sheet.
WEATHERING = ((1.0, 1.0, 1.0), (0.86, 0.84, 0.86), (1.03, 1.05, 1.12), (0.78, 0.78, 0.82))


class Standing(NamedTuple):
    """A plot's node, and shapes on the town's plan."""

    node: Node
    hole: BaseGeometry  # in the land
    kept_clear: BaseGeometry  # its walls, and its steps with room to reach them


def built(job: tuple[int, Plot], interiors: bool, theme: Theme | None) -> Standing:
    number, plot = job
    building = plot.building
    assert building
    node = (
        Node("", children=tuple(assemble(building, theme, grounds=False)))
        if interiors
        else exterior(building)
    )
    node = _numbered(_weathered(node, Random(plot.seed).choice(WEATHERING)), number)
    extras: dict[str, object] = {"plot": plot.id, "brief": plot.brief}
    extras |= {"name": building.brief.name, "storeys": len(building.main_storeys)}
    origin, turn = (plot.at[0], plot.elevation, plot.at[1]), -math.radians(plot.bearing)
    node = replace(node, name=f"building-{number}", origin=origin, turn=turn, extras=extras)
    outlines = Outlines.of(building, building.ground_storey)
    hole = foundations.open_under(outlines, pits_under(outlines))
    return Standing(node, *(affine_transform(each, plot.placing) for each in (hole, _with_steps(outlines))))


def staggered(nodes: Sequence[Node], plots: Sequence[Plot]) -> Iterator[Node]:
    """Each is moved down and back by more or fewer hairs than any neighbour.

    The trim of houses in a row overlaps, as do the walls and roofs of real footprints. In one plane they flicker.
    """
    lands, hairs = shapely.STRtree([Polygon(plot.outline) for plot in plots]), list[int]()
    for node, land in zip(nodes, lands.geometries, strict=True):
        taken = {hairs[other] for other in lands.query(land, "dwithin", TOUCHING_M) if other < len(hairs)}
        hairs.append(next(number for number in count() if number not in taken))
        (x, y, z), by = node.origin, STAGGER_M * hairs[-1]
        yield replace(node, origin=(x - by * math.sin(node.turn), y - by, z - by * math.cos(node.turn)))


def unbuilt(number: int, plot: Plot, surface: LandSurface) -> Node:
    """A plain block on the ground that is kept for it."""
    plan = Polygon(plot.kept_ground)
    heights = surface.at(shapely.get_coordinates(plan))
    block = prism(plan, heights.min() - BLOCK_M[0], heights.max() + BLOCK_M[1])
    node = obstacle(f"unbuilt-{number}", finished(block, finishes.PLASTER))
    return replace(node, extras={"plot": plot.id, "brief": plot.brief})


def _with_steps(outlines: Outlines) -> BaseGeometry:
    boxes = [perron.box for perron in perrons(outlines.building, outlines.storey)]
    for flight in doorsteps(outlines.shell):
        boxes += (flight.tread(step) for step in range(max(flight.steps, 1)))
    margins = (shapely.box(*box.widened(BEFORE_STEPS_M)) for box in boxes)
    return shapely.union_all([outlines.footprint, *margins])


def _numbered(node: Node, number: int) -> Node:
    """Godot renames any two nodes that are named alike, so each name ends in its building's number."""
    children = tuple(_numbered(child, number) for child in node.children)
    return replace(node, name=f"{node.name}-of-{number}", children=children)


def _weathered(node: Node, shares: tuple[float, ...]) -> Node:
    def shaded(finish: Finish) -> Finish:
        if finish not in roof_solids.COVERINGS.values():
            return finish
        channels = np.multiply(list(bytes.fromhex(finish.colour[1:])), shares).clip(0, 255)
        return finish._replace(colour="#" + channels.astype(np.uint8).tobytes().hex())

    mesh = node.mesh
    if mesh and node.name.startswith(("roof", "shell")):
        mesh = replace(mesh, surfaces=tuple(Surface(shaded(finish), lot) for finish, lot in mesh.surfaces))
    return replace(node, mesh=mesh, children=tuple(_weathered(child, shares) for child in node.children))
