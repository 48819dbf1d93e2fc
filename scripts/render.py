"""Renders a Housewright GLB with Blender's Cycles.

Run it with a Python that has `bpy==4.5.*`, in an environment of its own, as bpy pins an older numpy.

    python scripts/render.py house.glb outside.png
    python scripts/render.py house.glb cutaway.png --up-to 0 --pitch 55
    python scripts/render.py house.glb cellar.png --up-to -1 --pitch 55
    python scripts/render.py house.glb stair.png --eye 3.5 1.7 6.5 --at 0.5 1.5 3
    python scripts/render.py town.glb street.png --eye 0 5 0 --at 20 5 10 --outdoors 55
"""

import argparse
import math
from pathlib import Path

import bpy
from mathutils import Vector

SKY = (0.62, 0.76, 1.0, 1.0)
SUNLIGHT, LANTERN = (1.0, 0.92, 0.78), (0.93, 0.95, 1.0)
SUN_PITCH_DEGREES = 38
SUN_ASIDE_DEGREES = 55  # from the camera's bearing, so that one of the two faces in view is in shade
OUTSIDE_VIEW_DEGREES = 26
INSIDE_VIEW_DEGREES = 70
MARGIN = 1.1  # round the building
LANTERN_WATTS_PER_M2 = 3.0  # of the square of the distance to what is looked at


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--up-to", type=int, metavar="LEVEL", help="cut away the storeys above this one")
    parser.add_argument("--bearing", type=float, default=150, help="of the camera, in degrees from north")
    parser.add_argument("--pitch", type=float, default=20, help="of the camera, in degrees above the ground")
    parser.add_argument("--eye", type=float, nargs=3, metavar="M", help="stand here, in the GLB's X Y Z")
    parser.add_argument("--at", type=float, nargs=3, metavar="M", help="and look at this point")
    parser.add_argument(
        "--outdoors", type=float, metavar="DEGREES", help="see so much from --eye, with no lantern"
    )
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
        if up_to is not None and is_cut_away(thing, up_to):
            thing.hide_render = True
        if open_doors and thing.name.startswith("door"):
            thing.rotation_mode = "XYZ"
            thing.rotation_euler.z += math.radians(thing["open_degrees"])


def is_cut_away(thing: bpy.types.Object, up_to: int) -> bool:
    """The roof counts as one more storey, and the ground round a cellar as storey 0."""
    while thing.parent:
        thing = thing.parent
    return thing.get("level", up_to) > up_to


def add(thing: bpy.types.Camera | bpy.types.Light, place: Vector, toward: Vector) -> bpy.types.Object:
    placed = bpy.data.objects.new(thing.name, thing)
    placed.location = place
    placed.rotation_euler = (toward - place).to_track_quat("-Z", "Y").to_euler()
    bpy.context.scene.collection.objects.link(placed)
    return placed


def add_light(kind: str, energy: float, colour: tuple[float, ...], place: Vector) -> bpy.types.Light:
    light = bpy.data.lights.new(kind, kind)
    light.energy, light.color = energy, colour
    add(light, place, Vector())
    return light


def heading(bearing: float, pitch: float) -> Vector:
    bearing, pitch = math.radians(bearing), math.radians(pitch)
    return Vector((math.sin(bearing) * math.cos(pitch), math.cos(bearing) * math.cos(pitch), math.sin(pitch)))


def daylight(bearing: float) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    background = world.node_tree.nodes["Background"]
    background.inputs["Color"].default_value = SKY
    background.inputs["Strength"].default_value = 0.85
    sun = add_light("SUN", 3.3, SUNLIGHT, heading(bearing + SUN_ASIDE_DEGREES, SUN_PITCH_DEGREES))
    sun.angle = math.radians(3)


def view_from_outside(away: Vector, aspect: float) -> tuple[Vector, Vector]:
    """The nearest eye that sees the whole building, and the point that it looks at."""
    shown = [
        thing for thing in bpy.data.objects if thing.parent and thing.type == "MESH" and not thing.hide_render
    ]
    turn = (-away).to_track_quat("-Z", "Y")
    seen = [
        turn.inverted() @ (thing.matrix_world @ vertex.co)
        for thing in shown
        for vertex in thing.data.vertices
    ]
    tall = math.tan(math.radians(OUTSIDE_VIEW_DEGREES / 2)) / MARGIN
    middle, distances = [], []
    for axis, slope in enumerate((tall * aspect, tall)):  # where two opposite sides of the view meet
        high = max(point[axis] + slope * point.z for point in seen)
        low = min(point[axis] - slope * point.z for point in seen)
        middle.append((high + low) / 2)
        distances.append((high - low) / 2 / slope)
    eye = turn @ Vector((*middle, max(distances)))
    return eye, eye - away


def main() -> None:
    asked = arguments()
    load(asked.model, asked.up_to, asked.open_doors)
    daylight(asked.bearing)
    camera = bpy.data.cameras.new("camera")
    camera.sensor_fit, camera.clip_start, camera.clip_end = "VERTICAL", 0.05, 10_000
    if asked.eye:
        eye, target = (Vector((x, -z, y)) for x, y, z in (asked.eye, asked.at))  # Blender's Z is up
        camera.angle_y = math.radians(asked.outdoors or INSIDE_VIEW_DEGREES)
        if not asked.outdoors:
            watts = LANTERN_WATTS_PER_M2 * (target - eye).length_squared
            add_light("POINT", watts, LANTERN, eye.lerp(target, 0.35)).shadow_soft_size = 0.5
    else:
        eye, target = view_from_outside(
            heading(asked.bearing, asked.pitch), asked.pixels[0] / asked.pixels[1]
        )
        camera.angle_y = math.radians(OUTSIDE_VIEW_DEGREES)
    scene = bpy.context.scene
    scene.camera = add(camera, eye, target)
    scene.render.engine, scene.cycles.samples = "CYCLES", asked.samples
    scene.cycles.max_bounces = 4
    scene.view_settings.view_transform = "Khronos PBR Neutral"
    scene.render.resolution_x, scene.render.resolution_y = asked.pixels
    scene.render.filepath = str(asked.picture.resolve())
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    main()
