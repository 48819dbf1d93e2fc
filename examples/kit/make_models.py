"""Makes this kit's models with Blender, beside this file.

    blender --background --python make_models.py      # or, with the bpy package: python make_models.py

Blender's Z is up, and a module's front faces -Y, toward you in the front view. The exporters turn that into
the Y up and +Z front that Housewright reads.
"""

from pathlib import Path

import bpy

HERE = Path(__file__).resolve().parent
SIDE_M = 5.0
WALL_M = 0.4  # `wall` in kit.toml: from the outermost point to the inner face
PIER_M = 0.12  # how far the buttresses stand out from the wall


def finish(material: str) -> None:
    materials = bpy.data.materials
    bpy.context.object.data.materials.append(materials.get(material) or materials.new(material))


def box(material: str, least: tuple[float, ...], greatest: tuple[float, ...]) -> None:
    bpy.ops.mesh.primitive_cube_add(
        size=1, location=[(a + b) / 2 for a, b in zip(least, greatest, strict=True)]
    )
    bpy.context.object.scale = [b - a for a, b in zip(least, greatest, strict=True)]
    finish(material)


def ring(material: str, outer: float, inner: float, bottom: float, top: float) -> None:
    """Four walls round the origin, between two distances from it."""
    for near, far in ((inner, outer), (-outer, -inner)):
        box(material, (-outer, near, bottom), (outer, far, top))
        box(material, (near, -inner, bottom), (far, inner, top))


def chapel() -> None:
    """Blank walls, as Housewright cuts the doors and windows. It has no floor and no ceiling."""
    edge, face, inside = SIDE_M / 2, SIDE_M / 2 - PIER_M, SIDE_M / 2 - WALL_M
    ring("walls", face, inside + 0.03, 0, 2.55)
    ring("plaster", inside + 0.03, inside, 0, 2.5)
    ring("freestone", edge, inside, 2.5, 2.8)
    for x in (-edge, edge - WALL_M + 0.05):
        for y in (-edge, edge - WALL_M + 0.05):
            box("freestone", (x, y, 0), (x + WALL_M - 0.05, y + WALL_M - 0.05, 2.5))
    for y in (-1.0, 1.0):
        box("timber", (-inside, y - 0.1, 2.55), (inside, y + 0.1, 2.78))


def spire() -> None:
    """A low pyramid, and an octagonal needle on it."""
    bpy.ops.mesh.primitive_cone_add(
        vertices=4, radius1=SIDE_M / 2**0.5, depth=1.8, location=(0, 0, 0.9), rotation=(0, 0, 0.7853982)
    )
    finish("slate")
    bpy.ops.mesh.primitive_cone_add(vertices=8, radius1=1.4, depth=5.5, location=(0, 0, 3.25))
    finish("slate")


bpy.ops.wm.read_factory_settings(use_empty=True)
chapel()
bpy.ops.export_scene.gltf(filepath=str(HERE / "chapel.glb"), export_texcoords=False, export_normals=False)

bpy.ops.wm.read_factory_settings(use_empty=True)
spire()
bpy.ops.wm.obj_export(filepath=str(HERE / "spire.obj"), export_uv=False, export_normals=False)
