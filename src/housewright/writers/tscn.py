"""The text of a Godot 4 scene. It inherits a GLB, and adds what glTF cannot hold: navigation, paths and swings."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from housewright.mesh.scene import Node
from housewright.navigation.polygon_mesh import Sheet
from housewright.navigation.routes import STATURE_M

SWING_S = 0.6
# Without shadows a lamp shines through walls. Far from the camera it loses them, and then goes out.
SHADOWS = {
    "shadow_enabled": "true",
    "distance_fade_enabled": "true",
    "distance_fade_shadow": 6.0,
    "distance_fade_begin": 14.0,
    "distance_fade_length": 6.0,
}
GROUPS = {
    "building": "buildings",
    "room": "rooms",
    "door": "doors",
    "trapdoor": "trapdoors",
    "ladder": "ladders",
    "light": "lamps",
    "loot": "loot",
    "key": "keys",
    "patrol": "patrols",
}


class Scene:
    """The sections of a scene file. Values are given as Godot writes them."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._resources: dict[tuple[str, str], int] = {}
        self._nodes: list[str] = []

    def text(self, model: str) -> str:
        quoted = model.replace("\\", "\\\\").replace('"', '\\"')
        resources = self._resources.items()
        sections = [
            "[gd_scene format=3]\n",
            f'[ext_resource type="PackedScene" path="./{quoted}" id="model"]\n',
            *(f'[sub_resource type="{kind}" id="{n}"]\n{lines}' for (kind, lines), n in resources),
            f'[node name="{self._name}" instance=ExtResource("model")]\n',
            *self._nodes,
        ]
        return "\n".join(sections)

    def node(self, name: str, parent: str, kind: str = "", group: str = "", /, **values: object) -> None:
        """Adds a node. Without a kind, it changes the GLB's node of that name."""
        typed, grouped = kind and f' type="{kind}"', group and f' groups=["{group}"]'
        self._nodes.append(f'[node name="{name}"{typed} parent="{parent}"{grouped}]\n{_lines(values)}')

    def entrance(self, place: Sequence[float], facing: tuple[float, float]) -> None:
        turn = math.atan2(-facing[0], -facing[1])  # Godot's cameras and characters look along -Z
        self.node("entrance", ".", "Marker3D", position=_vector(place), rotation=_vector((0, turn, 0)))

    def navigation(self, sheet: Sheet, radius: float) -> None:
        polygons = ", ".join(f"PackedInt32Array({_numbers(polygon)})" for polygon in sheet.polygons)
        mesh = self._resource(
            "NavigationMesh",
            vertices=_vectors(sheet.vertices),
            polygons=f"[{polygons}]",
            agent_height=STATURE_M,
            agent_radius=float(radius),
        )
        self.node("navigation", ".", "NavigationRegion3D", navigation_mesh=mesh)
        for number, (foot, head) in enumerate(sheet.ladders, 1):
            ends = {"start_position": _vector(foot), "end_position": _vector(head)}
            self.node(f"link-{number}", "navigation", "NavigationLink3D", **ends)

    def extend(self, node: Node, parent: str) -> None:
        """Puts the GLB's markers in groups, and gives each what it lacks."""
        part, path = node.name.partition("-")[0], f"{parent}/{node.name}".removeprefix("./")
        if part in GROUPS:
            self.node(node.name, parent, "", GROUPS[part], **(SHADOWS if node.light else {}))
        if part in ("door", "trapdoor"):
            self.node("swing", path, "AnimationPlayer", libraries=self._swing(node), callback_mode_process=0)
        elif part == "patrol":
            self.node("path", path, "Path3D", curve=self._curve(node.extras["points"]))
        for child in node.children:
            self.extend(child, path)

    def _swing(self, leaf: Node) -> str:
        """The keys start from the leaf's own turn, as the track sets its whole rotation."""
        by = math.radians(leaf.extras["open_degrees"])
        opened = (by, leaf.turn, 0) if leaf.name.startswith("trapdoor") else (0, leaf.turn + by, 0)
        values = ", ".join(map(_vector, ((0, leaf.turn, 0), opened)))
        keys = f'"times": PackedFloat32Array(0, {SWING_S}), "transitions": PackedFloat32Array(-2, 1)'
        track = {
            "tracks/0/type": '"value"',
            "tracks/0/path": 'NodePath(".:rotation")',
            "tracks/0/keys": f'{{{keys}, "update": 0, "values": [{values}]}}',
        }
        swing = self._resource("Animation", length=SWING_S, **track)
        library = self._resource("AnimationLibrary", _data=f'{{"open": {swing}}}')
        return f'{{"": {library}}}'

    def _curve(self, points: list[list[float]]) -> str:
        """Straight from point to point, and back to the first. Each has two handles before it."""
        places = [place for place, _ in groupby([*points, points[0]])]
        handled = _vectors(vector for place in places for vector in ((0, 0, 0), (0, 0, 0), place))
        data = f'{{"points": {handled}, "tilts": PackedFloat32Array({_numbers([0] * len(places))})}}'
        return self._resource("Curve3D", up_vector_enabled="false", _data=data, point_count=len(places))

    def _resource(self, kind: str, **values: object) -> str:
        """Adds a resource, unless there is one like it, and returns the reference to it."""
        number = self._resources.setdefault((kind, _lines(values)), len(self._resources) + 1)
        return f'SubResource("{number}")'


def _lines(values: dict[str, object]) -> str:
    return "".join(f"{name} = {value}\n" for name, value in values.items())


def _numbers(numbers: Iterable[float]) -> str:
    return ", ".join(f"{round(number, 5) + 0:.10g}" for number in numbers)


def _vector(vector: Sequence[float]) -> str:
    return f"Vector3({_numbers(vector)})"


def _vectors(vectors: Iterable[Sequence[float]]) -> str:
    return f"PackedVector3Array({_numbers(number for vector in vectors for number in vector)})"
