"""Packs a tree of nodes as binary glTF 2.0."""

import math
import struct
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from housewright.mesh.finishes import Finish
from housewright.mesh.materials import Material, material
from housewright.mesh.scene import Light, Mesh, Node, Shape
from housewright.mesh.unwrapping import Vertices, draped, mapped, unwrapped
from housewright.readers.theme import MaterialOverride, Theme
from housewright.release import RELEASE

# The numbers that the glTF specification gives these things.
COMPONENT_TYPES = {"<u2": 5123, "<u4": 5125, "<f4": 5126}
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
TRILINEAR = {"magFilter": 9729, "minFilter": 9987}

BODY, SHAPE, LIGHTS = "OMI_physics_body", "OMI_physics_shape", "KHR_lights_punctual"

Entry = dict[str, Any]


def packed(scene: str, roots: Sequence[Node], theme: Theme | None) -> bytes:
    document = _Document(theme.materials if theme else {})
    return document.packed(scene, [document.node(root) for root in roots])


class _Document:
    """The tables of a glTF file and its buffer. Each method adds an entry and returns its index."""

    def __init__(self, looks: dict[str, MaterialOverride]) -> None:
        self._looks = looks
        self._tables: dict[str, list[Entry]] = {}
        self._buffer: list[bytes] = []  # its parts are joined only once, as a town's is large
        self._length = 0
        self._meshes: dict[Mesh, int] = {}
        self._materials: dict[tuple[Finish, bytes | None], tuple[Material, int]] = {}
        self._textures: dict[bytes, int] = {}
        self._accessors: dict[tuple[bytes, str, str], int] = {}
        self._shapes: dict[Shape, int] = {}
        self._lights: dict[Light, int] = {}

    def node(self, node: Node, role: str = "collider") -> int:
        """Adds a node and those under it. A shape among them is a "collider" or a "trigger", as `role` says."""
        entry: Entry = {"name": node.name}
        if node.mesh and node.mesh.all_surfaces:
            entry["mesh"] = self._mesh(node.mesh)
        if node.children:
            within = "trigger" if node.body == "trigger" else role
            entry["children"] = [self.node(child, within) for child in node.children]
        if any(node.origin):
            entry["translation"] = _rounded(*node.origin)
        if node.turn:
            entry["rotation"] = _rounded(0, math.sin(node.turn / 2), 0, math.cos(node.turn / 2))
        if node.scale != 1:
            entry["scale"] = _rounded(node.scale) * 3
        if node.extras:
            entry["extras"] = node.extras
        if node.body == "static":
            entry["extensions"] = {BODY: {"motion": {"type": "static"}}}
        elif node.body:
            entry["extensions"] = {BODY: {"trigger": {"nodes": entry["children"]}}}
        elif node.shape:
            shape = self._shapes.setdefault(node.shape, len(self._shapes))
            entry["extensions"] = {BODY: {role: {"shape": shape}}}
        elif node.light:
            entry["extensions"] = {LIGHTS: {"light": self._lights.setdefault(node.light, len(self._lights))}}
        return self._add("nodes", entry)

    def packed(self, scene: str, roots: list[int]) -> bytes:
        extensions = self._extensions()
        if self._buffer:
            self._add("buffers", {"byteLength": self._length})
        asset = {"version": "2.0", "generator": f"Housewright {RELEASE}"}
        head = {"asset": asset, "scene": 0, "scenes": [{"name": scene, "nodes": roots}]}
        text = msgspec.json.encode(head | extensions | self._tables)
        text += b" " * (-len(text) % 4)
        parts = [struct.pack("<I4s", len(text), b"JSON"), text]
        if self._buffer:
            parts += struct.pack("<I4s", self._length, b"BIN\0"), *self._buffer
        return b"".join([struct.pack("<4sII", b"glTF", 2, 12 + sum(map(len, parts))), *parts])

    def _extensions(self) -> Entry:
        """The file's extensions. None is required, so a program that lacks them still shows the building."""
        tables: Entry = {}
        if self._shapes:
            tables[SHAPE] = {"shapes": [self._shape(shape) for shape in self._shapes]}
        if self._lights:
            lights = [
                {"type": "point", "color": _rounded(*_linear(colour)), "intensity": candelas, "range": reach}
                for colour, candelas, reach in self._lights
            ]
            tables[LIGHTS] = {"lights": lights}
        used = [BODY, *tables] if self._shapes else [*tables]
        return {"extensionsUsed": used, "extensions": tables} if tables else {}

    def _shape(self, shape: Shape) -> Entry:
        form: Entry = {"mesh": self._bare(shape.mesh)} if shape.mesh else {"size": shape.size}
        return {"type": shape.kind, shape.kind: form}

    def _bare(self, mesh: Mesh) -> int:
        """The index of a collider's mesh. One that no node draws needs only its corners."""
        if mesh in self._meshes:
            return self._meshes[mesh]
        corners = np.concatenate([surface.triangles for surface in mesh.surfaces]).reshape(-1, 3)
        primitive = {"attributes": {"POSITION": self._positions(corners)}}
        return self._add("meshes", {"name": mesh.name, "primitives": [primitive]})

    def _mesh(self, mesh: Mesh) -> int:
        if mesh not in self._meshes:
            primitives = list(self._primitives(mesh))
            self._meshes[mesh] = self._add("meshes", {"name": mesh.name, "primitives": primitives})
        return self._meshes[mesh]

    def _primitives(self, mesh: Mesh) -> Iterator[Entry]:
        for finish, triangles in mesh.surfaces:
            made, index = self._material(finish, None)
            corners = unwrapped(triangles, made.tile_m, made.grained, mesh.chords, mesh.anchor)
            yield self._primitive(corners, made, index)
        for (finish, triangles), uvs, image in mesh.skins:
            yield self._primitive(mapped(triangles, uvs), *self._material(finish, image))
        for drape in mesh.drapes:
            made, index = self._material(drape.surface.finish, None)
            yield self._primitive(draped(drape, made.tile_m), made, index)

    def _primitive(self, corners: Vertices, made: Material, index: int) -> Entry:
        positions = corners.positions
        attributes = {
            "POSITION": self._positions(positions),
            "NORMAL": self._accessor(corners.normals, VERTEX_BUFFER, type="VEC3"),
            "TEXCOORD_0": self._accessor(corners.uvs, VERTEX_BUFFER, type="VEC2"),
        }
        if made.normal_map:
            attributes["TANGENT"] = self._accessor(corners.tangents, VERTEX_BUFFER, type="VEC4")
        numbers = corners.indices.astype("<u2" if len(positions) < 0xFFFF else "<u4")
        indices = self._accessor(numbers, INDEX_BUFFER, type="SCALAR")
        return {"attributes": attributes, "indices": indices, "material": index}

    def _positions(self, points: NDArray[np.float32]) -> int:
        """The bounds have the fewest digits that give the same single-precision numbers."""
        low, high = ([float(str(number)) for number in end] for end in (points.min(0), points.max(0)))
        return self._accessor(points, VERTEX_BUFFER, type="VEC3", min=low, max=high)

    def _accessor(self, values: NDArray[Any], target: int, **fields: object) -> int:
        """Things of one form and of different sizes share their indices and normals."""
        key = values.tobytes(), values.dtype.str, repr(fields)
        if key not in self._accessors:
            entry = {"bufferView": self._view(key[0], target=target), "count": len(values), **fields}
            self._accessors[key] = self._add("accessors", {**entry, "componentType": COMPONENT_TYPES[key[1]]})
        return self._accessors[key]

    def _view(self, content: bytes, **fields: int) -> int:
        view = {"buffer": 0, "byteOffset": self._length, "byteLength": len(content), **fields}
        padding = bytes(-len(content) % 4)
        self._buffer += content, padding
        self._length += len(content) + len(padding)
        return self._add("bufferViews", view)

    def _material(self, asked: Finish, image: bytes | None) -> tuple[Material, int]:
        if (asked, image) not in self._materials:
            made = material(asked, self._looks.get(asked.name), image)
            finish = made.finish
            shading: Entry = {
                "baseColorFactor": _rounded(*_linear(finish.colour), finish.opacity),
                "metallicFactor": finish.metallic,
                "roughnessFactor": finish.roughness,
            }
            entry: Entry = {"name": finish.name, "pbrMetallicRoughness": shading}
            for table, slot, content in (
                (shading, "baseColorTexture", made.colour_map),
                (shading, "metallicRoughnessTexture", made.roughness_map),
                (entry, "normalTexture", made.normal_map),
            ):
                if content:
                    name = f"{finish.name}-{slot.removesuffix('Texture')}"
                    table[slot] = {"index": self._texture(name, content)}
            if finish.glows:
                entry["emissiveFactor"] = _rounded(*_linear(finish.colour))
            if finish.opacity < 1 or finish.alpha_mode:
                entry["alphaMode"] = "BLEND" if finish.opacity < 1 else finish.alpha_mode
            self._materials[asked, image] = made, self._add("materials", entry)
        return self._materials[asked, image]

    def _texture(self, name: str, content: bytes) -> int:
        if content not in self._textures:
            self._tables["samplers"] = [TRILINEAR]
            kind = "image/png" if content.startswith(b"\x89PNG") else "image/jpeg"
            image = self._add("images", {"name": name, "mimeType": kind, "bufferView": self._view(content)})
            self._textures[content] = self._add("textures", {"source": image, "sampler": 0})
        return self._textures[content]

    def _add(self, table: str, entry: Entry) -> int:
        entries = self._tables.setdefault(table, [])
        entries.append(entry)
        return len(entries) - 1


def _linear(colour: str) -> list[float]:
    """The channels of an sRGB colour, given as #rrggbb."""
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    return [srgb / 12.92 if srgb <= 0.04045 else math.pow((srgb + 0.055) / 1.055, 2.4) for srgb in channels]


def _rounded(*numbers: float) -> list[float]:
    """The numbers without their last digits, which for a sine differ between machines."""
    return [round(number, 7) + 0.0 for number in numbers]
