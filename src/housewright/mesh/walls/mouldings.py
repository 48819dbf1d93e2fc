"""What runs round the walls of a room: a skirting, and in the better rooms a dado and a cornice."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from housewright.mesh import finishes
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Surface, Triangles, normals_of, sizeable
from housewright.mesh.walls import dressings
from housewright.model.building import Building
from housewright.model.flooring import floor_under, indoor_floor
from housewright.model.heights import ceiling_of
from housewright.model.storey import Room, Storey
from housewright.model.style import style_of
from housewright.model.thickness import INNER_WALL_M
from housewright.shell import shell_of
from housewright.solids.boxes import rects_shape
from housewright.solids.outlines import Outlines

LINING_M = 0.002  # of a door's frame, within the gap round its leaf
CROSSWISE_M = 0.0015  # by which frames' heads in north-south walls differ, for where two meet in a corner
SKIRTING_M = 0.127
DADO_M, DADO_RAIL_M = 0.863, 0.05
CORNICE = ((0.0, -0.21), (0.03, -0.18), (0.045, -0.09), (0.12, -0.035), (0.12, 0.0))
LOWEST_CORNICED_M = 2.6
ON_EDGE_M = 0.001
SHARPEST_MITRE = -0.75  # the cosine between the normals of two faces

Points = NDArray[np.float32]
# From the bottom: distances out from the wall, and up from the edge.
Profile = tuple[tuple[float, float], ...]


class Edges(NamedTuple):
    """Level edges of walls, each from the left of someone who faces it."""

    left: Points
    right: Points
    normals: Points

    @staticmethod
    def at(height: float, faces: Triangles) -> "Edges":
        normals, there = normals_of(faces), np.abs(faces[..., 1] - height) < ON_EDGE_M
        which, corner = np.nonzero(there & np.roll(there, -1, axis=1) & (np.abs(normals[:, 1:2]) < 0.5))
        one, other, normals = faces[which, corner], faces[which, (corner + 1) % 3], normals[which]
        under = faces[which, (corner + 2) % 3, 1:2] < height  # then the corners run leftward
        return Edges(np.where(under, other, one), np.where(under, one, other), normals)

    def only(self, kept: NDArray[np.bool_]) -> "Edges":
        return Edges(*(part[kept] for part in self))

    @property
    def before(self) -> Points:
        """A point on the plan just in front of each."""
        return np.asarray((self.left + self.right) / 2 + 2 * ON_EDGE_M * self.normals, np.float32)[:, ::2]

    def divided(self, cell: float, inward: float) -> "Edges":
        """At the faces of every wall that there could be, as an edge may run on through a doorway."""
        way = np.cross((0, 1, 0), self.normals)
        start, end = ((points * way).sum(axis=1) for points in (self.left, self.right))
        count = int(np.abs([start, end]).max(initial=0) / cell) + 1
        stops = (np.arange(-count, count + 1)[:, None] * cell + (-inward, inward)).ravel()
        first, last = np.searchsorted(stops, [start + ON_EDGE_M, end - ON_EDGE_M])
        parts = np.maximum(last - first, 0) + 1
        edge = np.repeat(np.arange(len(parts)), parts)
        place = np.arange(len(edge)) - np.repeat(parts.cumsum() - parts, parts)
        along = stops.take(first[edge] + place - 1, mode="clip") - start[edge]
        left = (self.left[edge] + way[edge] * (along * (place > 0))[:, None]).astype(np.float32)
        right = np.where((place == parts[edge] - 1)[:, None], self.right[edge], np.roll(left, -1, axis=0))
        return Edges(left, right, self.normals[edge])

    def joined(self) -> "Edges":
        """With each that runs straight on from the last made one with it."""
        starts = np.ones(len(self.left), bool)
        breaks = (self.left[1:] != self.right[:-1]) | (self.normals[1:] != self.normals[:-1])
        starts[1:] = breaks.any(axis=1)
        return Edges(self.left[starts], self.right[np.roll(starts, -1)], self.normals[starts])

    def swept(self, profile: Profile) -> Triangles:
        """With a mitre wherever two edges meet."""
        out, up = np.array(profile).T[:, :, None, None]
        left = self.left + self._mitres(self.left, self.right) * out + up * (0, 1, 0)
        right = self.right + self._mitres(self.right, self.left) * out + up * (0, 1, 0)
        corners = [left[:-1], right[:-1], right[1:], left[:-1], right[1:], left[1:]]
        return sizeable(np.stack(corners, axis=2).reshape(-1, 3, 3).astype(np.float32))

    def _mitres(self, ends: Points, others: Points) -> Points:
        meeting = {tuple(point): index for index, point in enumerate(others.tolist())}
        beside = self.normals[[meeting.get(tuple(point), own) for own, point in enumerate(ends.tolist())]]
        cosines = (beside * self.normals).sum(axis=1, keepdims=True)
        mitres = (self.normals + beside) / np.maximum(1 + cosines, 1 + SHARPEST_MITRE)
        return np.where(cosines > SHARPEST_MITRE, mitres, self.normals)


def mouldings(outlines: Outlines, plaster: Triangles, on_leaf: bool = False) -> list[Surface]:
    """Along the plastered faces of a storey's walls, other than in its doorways, or along a secret door's leaf."""
    building, storey, cell = outlines.building, outlines.storey, outlines.building.cell
    if storey.below_ground:
        return []
    out = max(dressings.moulding_m(building) / 2, LINING_M + CROSSWISE_M)
    sills = (hole.sill for hole in outlines.shell.apertures if not hole.opening.passable)
    rail = min([DADO_M, *(sill - 2 * out for sill in sills if sill > 0)]) - DADO_RAIL_M
    dados = {
        room: _dado(building, storey, room)
        for room in storey.rooms
        if rail > 2 * SKIRTING_M and not storey.attic
    }
    dado = next(filter(None, dados.values()), None)
    shapely.prepare(outlines.walls)
    fine = outlines.floor(room for room in dados if dados[room])

    def in_rooms(height: float, voids: Storey) -> tuple[Edges, NDArray[np.bool_]]:
        """The edges at a height over the floor, but for those at a storey's voids, and which are in better rooms."""
        edges = Edges.at(storey.elevation + height, plaster).divided(cell, INNER_WALL_M / 2)
        edges = edges.only(~shapely.contains_xy(outlines.walls, edges.before))
        if voids.void_cells:
            air = shell_of(building, voids).shapes.floor(room for room in voids.rooms if room.void)
            edges = edges.only(~shapely.contains_xy(air, edges.before))
        return edges, np.asarray(shapely.contains_xy(fine, edges.before))

    feet, better = in_rooms(0, storey)
    board: Profile = (out, 0.0), (out, SKIRTING_M)
    skirting = feet.only(~better).joined().swept((*board, (0.0, SKIRTING_M + out)))
    surfaces = [Surface(finishes.JOINERY, skirting)]
    if dado is None:
        return surfaces
    feet, top = feet.only(better).joined(), rail + DADO_RAIL_M
    surfaces += [
        Surface(finishes.JOINERY, feet.swept(board)),
        Surface(dado, feet.swept(((out, SKIRTING_M), (out, rail)))),
        Surface(finishes.JOINERY, feet.swept(((out, rail), (out, top), (0.0, top + out)))),
    ]
    if ceiling_of(storey) >= LOWEST_CORNICED_M and not on_leaf:
        heads, better = in_rooms(ceiling_of(storey), building.over(storey.level))
        heads = heads.only(better).joined()
        flights = rects_shape((r for stair in building.stairs_up(storey.level) for r in stair.rects), cell)
        lines = shapely.linestrings(np.stack([heads.left, heads.right], axis=1)[..., ::2])
        clear = heads.only(~np.asarray(shapely.intersects(flights, lines)))
        surfaces.append(Surface(finishes.PAINTWORK, clear.swept(CORNICE)))
    return surfaces


def _dado(building: Building, storey: Storey, room: Room) -> Finish | None:
    floors = style_of(building.brief).floors
    if room.indoors and indoor_floor(building, *floor_under(building, storey, room)) in floors.dados:
        return finishes.DADO._replace(colour=floors.dado_colour or finishes.DADO.colour)
    return None
