"""The 3D model as binary glTF 2.0."""

import math
import struct
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from housewright.mesh.assembly import assemble
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Mesh, Node, Surface, normals_of
from housewright.model.building import Building
from housewright.release import RELEASE
from housewright.writers.options import Options

# The numbers that the glTF specification gives these things.
COMPONENT_TYPES = {"<u2": 5123, "<u4": 5125, "<f4": 5126}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963

Entry = dict[str, Any]


def write(building: Building, options: Options) -> bytes:
    document = _Document()
    roots = [document.node(node) for node in assemble(building, options.storey)]
    return document.packed(roots)


class _Document:
    """The tables of a glTF file and its buffer. Each method adds an entry and returns its index."""

    def __init__(self) -> None:
        self._tables: dict[str, list[Entry]] = {}
        self._buffer = bytearray()
        self._meshes: dict[Mesh, int] = {}
        self._materials: dict[Finish, int] = {}

    def node(self, node: Node) -> int:
        entry: Entry = {"name": node.name}
        if node.mesh:
            entry["mesh"] = self._mesh(node.mesh)
        if node.children:
            entry["children"] = [self.node(child) for child in node.children]
        if any(node.origin):
            entry["translation"] = _rounded(*node.origin)
        if node.turn:
            entry["rotation"] = _rounded(0, math.sin(node.turn / 2), 0, math.cos(node.turn / 2))
        if node.extras:
            entry["extras"] = node.extras
        return self._add("nodes", entry)

    def packed(self, roots: list[int]) -> bytes:
        if self._buffer:
            self._add("buffers", {"byteLength": len(self._buffer)})
        asset = {"version": "2.0", "generator": f"Housewright {RELEASE}"}
        scenes = [{"name": "building", "nodes": roots}]
        text = msgspec.json.encode({"asset": asset, "scene": 0, "scenes": scenes, **self._tables})
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(self._buffer))]
        body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks if data)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def _mesh(self, mesh: Mesh) -> int:
        if mesh not in self._meshes:
            primitives = [self._primitive(surface) for surface in mesh.surfaces]
            self._meshes[mesh] = self._add("meshes", {"name": mesh.name, "primitives": primitives})
        return self._meshes[mesh]

    def _primitive(self, surface: Surface) -> Entry:
        normals = normals_of(surface.triangles).repeat(3, axis=0)
        corners = np.hstack([surface.triangles.reshape(-1, 3) + 0.0, normals]).astype("<f4", order="C")
        # Corners that agree in all their bytes are stored once.
        _, firsts, indices = np.unique(corners.view("V24").ravel(), return_index=True, return_inverse=True)
        positions, normals = np.hsplit(corners[firsts], 2)
        bounds = {"min": positions.min(axis=0).tolist(), "max": positions.max(axis=0).tolist()}
        index_type = "<u2" if len(firsts) < 0xFFFF else "<u4"
        return {
            "attributes": {
                "POSITION": self._accessor(positions, VERTEX_BUFFER, type="VEC3", **bounds),
                "NORMAL": self._accessor(normals, VERTEX_BUFFER, type="VEC3"),
            },
            "indices": self._accessor(indices.astype(index_type), INDEX_BUFFER, type="SCALAR"),
            "material": self._material(surface.finish),
        }

    def _accessor(self, values: NDArray[Any], target: int, **fields: object) -> int:
        view = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": values.nbytes, "target": target}
        self._buffer += values.tobytes() + bytes(-values.nbytes % 4)
        entry = {"bufferView": self._add("bufferViews", view), "count": len(values), **fields}
        return self._add("accessors", {**entry, "componentType": COMPONENT_TYPES[values.dtype.str]})

    def _material(self, finish: Finish) -> int:
        if finish not in self._materials:
            colour = [_linear(channel / 255) for channel in bytes.fromhex(finish.colour[1:])]
            shading = {
                "baseColorFactor": _rounded(*colour, finish.opacity),
                "metallicFactor": finish.metallic,
                "roughnessFactor": finish.roughness,
            }
            blend = {"alphaMode": "BLEND"} if finish.opacity < 1 else {}
            entry = {"name": finish.name, "pbrMetallicRoughness": shading, **blend}
            self._materials[finish] = self._add("materials", entry)
        return self._materials[finish]

    def _add(self, table: str, entry: Entry) -> int:
        entries = self._tables.setdefault(table, [])
        entries.append(entry)
        return len(entries) - 1


def _linear(srgb: float) -> float:
    return srgb / 12.92 if srgb <= 0.04045 else math.pow((srgb + 0.055) / 1.055, 2.4)


def _rounded(*numbers: float) -> list[float]:
    """So that the last digit of a sine, which differs between machines, does not reach the file."""
    return [round(number, 7) + 0.0 for number in numbers]
