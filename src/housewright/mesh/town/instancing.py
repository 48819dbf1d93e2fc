"""Makes instances of the meshes that are alike, such as the windows and the furniture of different houses."""

from dataclasses import replace
from hashlib import blake2b

from housewright.mesh.scene import Mesh, Node


class MeshPool:
    """Keeps one of each mesh, whichever building or process made it."""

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
    digest = blake2b(mesh.name.encode())
    for finish, triangles in mesh.all_surfaces:
        digest.update(repr(finish).encode() + triangles.tobytes())
    for each in mesh.skins:
        digest.update(each.uvs.tobytes() + (each.image or b""))
    return digest.digest()
