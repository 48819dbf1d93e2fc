"""Renders a Housewright GLB with Blender's Cycles.

Run it with a Python that has `bpy==4.5.*`, in an environment of its own, as bpy pins an older numpy.

    python scripts/render.py house.glb outside.png
    python scripts/render.py house.glb cutaway.png --up-to 0 --pitch 55
    python scripts/render.py house.glb stair.png --eye 3.5 1.7 6.5 --at 0.5 1.5 3
"""

import argparse
import math
from pathlib import Path

import bpy
from mathutils import Vector

SKY = (0.75, 0.84, 1.0, 1.0)
OUTSIDE_VIEW_DEGREES = 35
INSIDE_VIEW_DEGREES = 85
LANTERN_WATTS = 20


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--up-to", type=int, metavar="LEVEL", help="cut away the storeys above this one")
    parser.add_argument("--bearing", type=float, default=150, help="of the camera, in degrees from north")
    parser.add_argument("--pitch", type=float, default=30, help="of the camera, in degrees above the ground")
    parser.add_argument("--eye", type=float, nargs=3, metavar="M", help="stand here, in the GLB's X Y Z")
    parser.add_argument("--at", type=float, nargs=3, metavar="M", help="and look at this point")
    parser.add_argument("--open-doors", action="store_true")
    parser.add_argument("--pixels", type=int, nargs=2, default=(960, 720))
    parser.add_argument("--samples", type=int, default=16)
    asked = parser.parse_args()
    if (asked.eye is None) != (asked.at is None):
        parser.error("--eye and --at go together")
    return asked


def load(model: Path, up_to: int | None, open_doors: bool) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(model))
    for thing in bpy.data.objects:
        if up_to is not None and thing.parent and thing.parent["level"] > up_to:
            thing.hide_render = True
        if open_doors and thing.name.startswith("door"):
            thing.rotation_mode = "XYZ"
            thing.rotation_euler.z += math.radians(thing["open_degrees"])


def add(thing: bpy.types.Camera | bpy.types.Light, place: Vector, toward: Vector) -> bpy.types.Object:
    placed = bpy.data.objects.new(thing.name, thing)
    placed.location = place
    placed.rotation_euler = (toward - place).to_track_quat("-Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(placed)
    return placed


def add_light(kind: str, energy: float, place: Vector) -> None:
    light = bpy.data.lights.new(kind, kind)
    light.energy = energy
    add(light, place, Vector())


def daylight() -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    background = world.node_tree.nodes["Background"]
    background.inputs["Color"].default_value = SKY
    background.inputs["Strength"].default_value = 0.7
    add_light("SUN", 2.5, Vector((-1, -2, 3)))


def view_from_outside(bearing: float, pitch: float) -> tuple[Vector, Vector]:
    """An eye far enough away to see the whole building, and the building's middle."""
    shown = [thing for thing in bpy.data.objects if thing.parent and not thing.hide_render]
    corners = [thing.matrix_world @ Vector(corner) for thing in shown for corner in thing.bound_box]
    low, high = (Vector(map(pick, zip(*corners, strict=True))) for pick in (min, max))
    distance = (high - low).length / 2 / math.sin(math.radians(OUTSIDE_VIEW_DEGREES / 2))
    level = math.cos(pitch)
    away = Vector((math.sin(bearing) * level, math.cos(bearing) * level, math.sin(pitch)))
    return (low + high) / 2 + distance * away, (low + high) / 2


def main() -> None:
    asked = arguments()
    load(asked.model, asked.up_to, asked.open_doors)
    daylight()
    camera = bpy.data.cameras.new("camera")
    camera.sensor_fit, camera.clip_start, camera.clip_end = "VERTICAL", 0.05, 10_000
    if asked.eye:
        eye, target = (Vector((x, -z, y)) for x, y, z in (asked.eye, asked.at))  # Blender's Z is up
        camera.angle_y = math.radians(INSIDE_VIEW_DEGREES)
        add_light("POINT", LANTERN_WATTS, eye)
    else:
        eye, target = view_from_outside(math.radians(asked.bearing), math.radians(asked.pitch))
        camera.angle_y = math.radians(OUTSIDE_VIEW_DEGREES)
    scene = bpy.context.scene
    scene.camera = add(camera, eye, target)
    scene.render.engine, scene.cycles.samples = "CYCLES", asked.samples
    scene.view_settings.view_transform = "Standard"
    scene.render.resolution_x, scene.render.resolution_y = asked.pixels
    scene.render.filepath = str(asked.picture.resolve())
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    main()
