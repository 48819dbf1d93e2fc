"""Reads a user's 3D model, glTF or OBJ, as triangles by material. It is in metres, with Y up and its front to +Z."""

import io
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError, shown, warn
from housewright.readers.files import read_bytes, read_text
from housewright.readers.references import MAX_MODEL_BYTES

EXTENSIONS = (".glb", ".gltf", ".obj")
MAX_TRIANGLES = 200_000
MAX_REACH_M = 100_000.0  # from the origin
LEAST_AREA_M2 = 1e-9


class MaterialMesh(NamedTuple):
    """The triangles of one material."""

    material: str  # its name in the file, or "" if it has none
    colour: str | None  # its base colour in sRGB, as #rrggbb
    triangles: NDArray[np.float32]  # (n, 3, 3): corners run anticlockwise, seen from outside
    uvs: NDArray[np.float32] | None  # (n, 3, 2), with v downward as in glTF
    alpha_mode: str | None = None  # glTF's BLEND or MASK, if it is seen through
    opacity: float = 1.0


class Model(NamedTuple):
    pieces: tuple[MaterialMesh, ...]

    @property
    def bounds(self) -> NDArray[np.float64]:
        """An array of two rows: the least X, Y and Z, and the greatest."""
        corners = np.concatenate([piece.triangles for piece in self.pieces]).reshape(-1, 3)
        return np.array([corners.min(axis=0), corners.max(axis=0)], dtype=np.float64)


def read_model(path: Path) -> Model:
    """Reads every mesh in a glTF or OBJ file, each where its node puts it."""
    scene = _scene(path)
    placed = [scene.graph[node] for node in sorted(scene.graph.nodes_geometry, key=str)]
    meshes = [
        (matrix, mesh) for matrix, name in placed if len(getattr(mesh := scene.geometry[name], "faces", ()))
    ]
    if (count := sum(len(mesh.faces) for _, mesh in meshes)) > MAX_TRIANGLES:
        raise HousewrightError(
            f"{path} has {count:,} triangles, past the limit of {MAX_TRIANGLES:,}. Use a simpler model."
        )
    pieces = [piece for matrix, mesh in meshes if len((piece := _piece(path, matrix, mesh)).triangles)]
    if not pieces:
        raise HousewrightError(f"{path} has no faces in it. Export the model's meshes again.")
    # trimesh makes up a random name for a node whose own is taken, so the order is set by the content.
    return Model(tuple(sorted(pieces, key=lambda piece: (piece.material, piece.triangles.tobytes()))))


def read_pictures(path: Path) -> dict[str, bytes]:
    """The base-colour picture of each of a model's materials that has one, as a PNG, by the material's name."""
    pictures = {}
    for mesh in _scene(path).geometry.values():
        material = getattr(mesh.visual, "material", None)
        image = getattr(material, "baseColorTexture", None) or getattr(material, "image", None)
        name = str(getattr(material, "name", None) or "")
        # Only a picture that was read has a format. trimesh makes one up for a mesh that has UVs and no picture.
        if image is not None and image.format and name not in pictures:
            file = io.BytesIO()
            try:
                image.convert("RGBA" if _alpha_mode(material) else "RGB").save(file, "PNG", icc_profile=None)
            except OSError:
                raise HousewrightError(
                    f"The picture of {shown(name)} in {path} is damaged. Export it again."
                ) from None
            pictures[name] = file.getvalue()
    return pictures


def _scene(path: Path) -> Any:
    if (extension := path.suffix.lower()) not in EXTENSIONS:
        raise HousewrightError(
            f"{path} is not a model that can be read. Export it as one of: {', '.join(EXTENSIONS)}."
        )
    if extension == ".glb":
        content = read_bytes(path, "model", MAX_MODEL_BYTES)
    else:
        content = read_text(path, "model", MAX_MODEL_BYTES).encode()
    import trimesh  # takes about a second

    from housewright.readers.model_parts import PartFinder

    parts = PartFinder(path, MAX_MODEL_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            scene = trimesh.load_scene(io.BytesIO(content), extension[1:], resolver=parts, process=False)
    except Exception as error:  # its parsers fail on a damaged file with errors of any type
        raise HousewrightError(
            f"{path} can't be read as a {extension} model ({str(error)[:100] or type(error).__name__}). "
            "Export it again, with no compression, and keep any .bin or .mtl file beside it."
        ) from None
    for failure in parts.failures:
        warn(f"{path} lacks some of its colours or pictures. {failure}")
    return scene


def _piece(path: Path, matrix: NDArray[np.float64], mesh: Any) -> MaterialMesh:
    faces, points = np.asarray(mesh.faces), np.asarray(mesh.vertices)
    if points.shape[1:] != (3,) or faces.min() < 0 or faces.max() >= len(points):
        raise HousewrightError(f"{path} has a face whose corners are missing. Export it again.")
    points = points @ matrix[:3, :3].T + matrix[:3, 3]
    if not (np.abs(points) < MAX_REACH_M).all():
        raise HousewrightError(
            f"{path} has a point that is not within {MAX_REACH_M:,g} m of its origin. Export it in metres."
        )
    if np.linalg.det(matrix[:3, :3]) < 0:  # a mirrored node turns its faces inside out
        faces = faces[:, ::-1]
    points = points.astype(np.float32)
    a, b, c = points[faces].astype(np.float64).transpose(1, 0, 2)
    faces = faces[np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2 > LEAST_AREA_M2]

    material, uvs = getattr(mesh.visual, "material", None), getattr(mesh.visual, "uv", None)
    if uvs is not None and len(uvs) == len(points) and np.isfinite(uvs).all():
        uvs = (np.asarray(uvs) * (1, -1) + (0, 1)).astype(np.float32)[faces]
    else:
        uvs = None
    name, mode = str(getattr(material, "name", None) or ""), _alpha_mode(material)
    factor = getattr(material, "baseColorFactor", None) if mode else None
    return MaterialMesh(
        name, _colour(material), points[faces], uvs, mode, 1.0 if factor is None else float(factor[3]) / 255
    )


def _alpha_mode(material: Any) -> str | None:
    """BLEND or MASK for a glTF material that is seen through, and None for any other."""
    mode = getattr(material, "alphaMode", None)
    return mode if mode in ("BLEND", "MASK") else None


def _colour(material: Any) -> str | None:
    """A material's base colour as #rrggbb in sRGB, or None. Both glTF and OBJ hold it as linear light."""
    factor = getattr(material, "baseColorFactor", getattr(material, "diffuse", None))
    if factor is None:
        return None
    linear = np.asarray(factor[:3]) / 255
    encoded = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in encoded)
