"""The 3D model as values: a tree of named nodes that hold triangles. X is east, Y up and Z south."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.mesh.carving import Solid
from housewright.mesh.finishes import Finish

LEAST_AREA_M2 = 1e-9

Triangles = NDArray[np.float32]  # (n, 3, 3): corners run anticlockwise, seen from outside


class Surface(NamedTuple):
    finish: Finish
    triangles: Triangles


class Skin(NamedTuple):
    """Part of a user's model, which brings its own UVs."""

    surface: Surface
    uvs: NDArray[np.float32]  # (n, 3, 2)
    image: bytes | None = None  # its base colour, as a PNG


class Drape(NamedTuple):
    """Part of the land. It is shaded smoothly, and its texture is laid on from above."""

    surface: Surface
    normals: NDArray[np.float64]  # (n, 3, 3)
    grains: NDArray[np.float64]  # (n, 2): the X and Z of the way that u runs


class Chord(NamedTuple):
    """One of the flat faces of a round wall. It is shaded as if it were curved, and its texture runs on round."""

    x: float  # of its left end
    z: float
    dx: float  # the way along it
    dz: float
    length: float
    left: float  # the tangent of half the turn at each end, or 0 where the curve ends
    right: float
    before: float  # the length of the chords to its left
    spread: float  # and what they gain for each metre further out


@dataclass(frozen=True, eq=False)
class Mesh:
    """Nodes that hold the same mesh are instances of it."""

    name: str
    surfaces: tuple[Surface, ...]
    skins: tuple[Skin, ...] = ()
    drapes: tuple[Drape, ...] = ()
    chords: tuple[Chord, ...] = ()
    anchor: tuple[float, float, float] = (0.0, 0.0, 0.0)  # its origin's place in the textures of its surfaces

    @property
    def all_surfaces(self) -> tuple[Surface, ...]:
        textured: tuple[Skin | Drape, ...] = (*self.skins, *self.drapes)
        return (*self.surfaces, *(each.surface for each in textured))

    @staticmethod
    def of(name: str, surfaces: Iterable[Surface]) -> "Mesh":
        """With one surface for each finish that has any triangles."""
        lots: dict[Finish, list[Triangles]] = {}
        for finish, triangles in surfaces:
            if len(triangles):
                lots.setdefault(finish, []).append(triangles)
        return Mesh(name, tuple(Surface(finish, np.concatenate(lot)) for finish, lot in lots.items()))


class Shape(NamedTuple):
    """It is collided with or entered, and never drawn: a box about its node's origin, or a mesh or its hull."""

    kind: Literal["box", "convex", "trimesh"]
    size: tuple[float, float, float] = (0.0, 0.0, 0.0)
    mesh: Mesh | None = None


class Light(NamedTuple):
    """It shines every way from its node's origin."""

    colour: str  # sRGB, as #rrggbb
    candelas: float
    reach: float


@dataclass(frozen=True)
class Node:
    """Engines read meaning into names, so a name holds no text of the user's. That goes in `extras`."""

    name: str
    mesh: Mesh | None = None
    children: tuple["Node", ...] = ()
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)
    turn: float = 0.0  # about Y, in radians, anticlockwise from above
    extras: dict[str, Any] = field(default_factory=dict)
    body: Literal["static", "trigger"] | None = None  # which its children's shapes make up
    shape: Shape | None = None
    light: Light | None = None
    scale: float = 1.0

    def walk(self) -> Iterator["Node"]:
        """Itself and all that it holds."""
        yield self
        for child in self.children:
            yield from child.walk()


def part(name: str, surfaces: Iterable[Surface]) -> Iterator[Node]:
    """A node that holds some surfaces, or no node if they are empty."""
    mesh = Mesh.of(name, surfaces)
    if mesh.surfaces:
        yield Node(name, mesh)


def group(name: str, nodes: Iterable[Node]) -> Iterator[Node]:
    """A node that holds others, or no node if there are none."""
    if children := tuple(nodes):
        yield Node(name, children=children)


def in_space(facets: NDArray[np.floating]) -> Triangles:
    """From x east, y south and z up. Swapping y and z mirrors a triangle, so its corners are reversed as well."""
    return facets[:, ::-1][:, :, (0, 2, 1)].astype(np.float32)


def triangles_of(solid: Solid) -> Triangles:
    lots = [np.empty((0, 3, 3), np.float32)]
    for piece in solid:
        mesh = piece.to_mesh64()
        lots.append(in_space(np.asarray(mesh.vert_properties)[np.asarray(mesh.tri_verts)]))
    return sizeable(np.concatenate(lots))


def sizeable(triangles: Triangles) -> Triangles:
    """The triangles that are large enough to have a normal."""
    return np.compress(areas_of(triangles) > LEAST_AREA_M2, triangles, axis=0)


def areas_of(triangles: Triangles) -> NDArray[np.float64]:
    areas: NDArray[np.float64] = np.linalg.norm(_area_vectors(triangles), axis=1)
    return areas


def normals_of(triangles: Triangles) -> NDArray[np.float32]:
    """Rounded, so that the triangles of one face agree and can share their corners."""
    vectors = _area_vectors(triangles)
    normals: NDArray[np.float64] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return (normals.round(4) + 0.0).astype(np.float32)


def finished(solid: Solid, finish: Finish, top: Finish | None = None) -> list[Surface]:
    """A solid's faces in one finish, or in another where they face up."""
    triangles = triangles_of(solid)
    if top is None:
        return [Surface(finish, triangles)]
    up = normals_of(triangles)[:, 1] > 0
    return [Surface(top, triangles[up]), Surface(finish, triangles[~up])]


def _area_vectors(triangles: Triangles) -> NDArray[np.float64]:
    a, b, c = triangles.astype(np.float64).transpose(1, 0, 2)
    (ux, uy, uz), (vx, vy, vz) = (b - a).T, (c - a).T  # np.cross takes longer to set up than to work
    crossed: NDArray[np.float64] = np.stack([uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx], axis=1)
    return crossed / 2
