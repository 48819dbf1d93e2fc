"""Swaps a theme's models into the tree of nodes, each stretched to fit its opening or its piece."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from housewright.errors import HousewrightError, nearest, shown, suggestion, warn
from housewright.mesh import finishes
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import LEAST_AREA_M2, Mesh, Node, Skin, Surface, areas_of
from housewright.mesh.walls.doors import GAP_M
from housewright.model.building import Building
from housewright.model.furniture import usual_designs
from housewright.model.heights import ceiling_of
from housewright.model.storey import Furniture, Storey
from housewright.readers.theme import Prop, Theme
from housewright.solids.furniture.placement import Stance

UNNAMED = Finish("theme", "#cccccc")

Size = tuple[float, float, float]


def refuse_unknown_materials(theme: Theme, roots: Iterable[Node], buildings: Sequence[Building]) -> None:
    meshes = {node.mesh for root in roots for node in root.walk() if node.mesh}
    props = filter(None, (theme.door, theme.window, *theme.furniture.values()))
    known = finishes.names() | {
        *(surface.finish.name for mesh in meshes for surface in mesh.surfaces),
        *(cladding.material for building in buildings for cladding in building.claddings.values()),
    }
    known |= {piece.material or UNNAMED.name for prop in props for piece in prop.model.pieces}
    for name, look in theme.materials.items():
        if name not in known and not look.optional and not re.fullmatch("paint-[0-9a-f]{6}", name):
            raise HousewrightError(
                f"{theme.path}, [materials]: there is no material {shown(name)}. {suggestion(name, sorted(known))} "
                "If only some buildings have it, add optional = true to its table."
            )
    kinds = set(usual_designs()).union(*(building.designs for building in buildings))
    for kind in theme.furniture:
        if kind not in kinds:
            warn(f"{theme.path}, [furniture]: there is no kind {shown(kind)}.{nearest(kind, kinds)}")


class ThemeFitter:
    """Swaps in a theme's models, and makes one mesh for each model at each size."""

    def __init__(self, building: Building, theme: Theme) -> None:
        self._building, self._theme = building, theme
        self._meshes: dict[tuple[str, int, Size, Size], Mesh] = {}

    def swapped(self, node: Node) -> Node:
        part, _, place = node.name.partition("-")
        if part == "furniture" and node.children:
            storey = self._building.storey(int(place))
            pieces = (piece for piece in storey.furniture if not piece.is_pool)
            pairs = zip(node.children, pieces, strict=True)
            return replace(node, children=tuple(self._piece(child, storey, piece) for child, piece in pairs))
        prop = {"door": self._theme.door, "window": self._theme.window}.get(part)
        if prop is None or node.extras.get("secret"):
            return replace(node, children=tuple(map(self.swapped, node.children)))
        width, height = float(node.extras["width"]), float(node.extras["height"])
        depth = prop.depth_m or prop.size[2] * min(width / prop.size[0], height / prop.size[1])
        if part == "window":
            return replace(node, mesh=self._fitted("window", prop, (width, height, depth), (0, 0, 0)))
        # The face that leads as it opens is the model's front, and it is in line with the hinge.
        hand, gap = math.copysign(1, float(node.extras["open_degrees"])), GAP_M * min(1, width, height)
        size = width - 2 * gap, height - 2 * gap, -hand * depth
        return replace(node, mesh=self._fitted("door-leaf", prop, size, (width / 2, gap, hand * depth / 2)))

    def _piece(self, node: Node, storey: Storey, piece: Furniture) -> Node:
        """A model takes the piece's footing, so that it agrees with the plan and the colliders."""
        if (prop := self._theme.furniture.get(piece.kind)) is None:
            return node
        width, depth = Stance.of(self._building, piece).size
        height = prop.height_m or prop.size[1] * min(width / prop.size[0], depth / prop.size[2])
        size = width, min(height, ceiling_of(storey)), depth
        return replace(node, mesh=self._fitted("furniture", prop, size, (0, 0, 0)))

    def _fitted(self, name: str, prop: Prop, size: Size, foot: Size) -> Mesh:
        """With the middle of its foot at a point. A negative depth mirrors it."""
        key = name, id(prop), (round(size[0], 4), round(size[1], 4), round(size[2], 4)), foot
        if key not in self._meshes:
            low, high = prop.model.bounds
            anchor, scale = (low + (high - low) * (0.5, 0, 0.5)), np.divide(size, prop.size)
            order = slice(None, None, -1 if size[2] < 0 else 1)
            surfaces, skins = [], []
            for piece in prop.model.pieces:
                finish = Finish(piece.material or UNNAMED.name, piece.colour or "#ffffff")
                finish = finish._replace(opacity=piece.opacity, alpha_mode=piece.alpha_mode)
                triangles = ((piece.triangles - anchor) * scale + foot).astype(np.float32)[:, order]
                kept = areas_of(triangles) > LEAST_AREA_M2
                image = prop.images.get(piece.material)
                if image is None and piece.material in (ours := finishes.by_name()):
                    surfaces.append(Surface(ours[piece.material], triangles[kept]))
                elif piece.uvs is None:
                    surfaces.append(Surface(finish, triangles[kept]))
                elif kept.any():
                    skins.append(Skin(Surface(finish, triangles[kept]), piece.uvs[kept][:, order], image))
            self._meshes[key] = replace(Mesh.of(name, surfaces), skins=tuple(skins))
        return self._meshes[key]
