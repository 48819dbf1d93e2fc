"""Puts GLB files before the Khronos validator and Recast, which run under Node."""

import io
import json
import math
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import trimesh

from housewright import data
from housewright.model.geometry import regions
from housewright.navigation.routes import Routes

FOLDER = Path(__file__).parent
TRIES_A_PLACE = 8
LEAVES = ("door", "trapdoor", "covering")  # how the names of the nodes that swing begin
BRIEFS = sorted(file.name.removesuffix(".toml") for file in (data.FOLDER / "briefs").iterdir())


def missing():
    """What is to be installed before the judges can run, or None."""
    if not shutil.which("node"):
        return "Node is not installed"
    packages = json.loads((FOLDER / "package.json").read_text("utf-8"))["dependencies"]
    if not all((FOLDER / "node_modules" / package).is_dir() for package in packages):
        return "run `npm install --prefix tests/engines`"
    return None


def invalid(models):
    """The validator's errors and warnings, for each model's bytes."""
    return _run("validate.mjs", models)


def unreached(pairs, open_doors=False):
    """For each building and its model's bytes, the rooms that Recast cannot walk into from outside.

    The leaves of doors and trapdoors are left out, or else swung as far open as the model says that they go.
    Each ladder that the building's navmesh lists is an off-mesh link.
    """
    return _run("walk.mjs", [json.dumps(_walk(*pair, open_doors)).encode() for pair in pairs])


def opened(model):
    """A GLB in which each leaf is turned by its `open_degrees`."""
    length = int.from_bytes(model[12:16], "little")
    document = json.loads(model[20 : 20 + length])
    for leaf in (node for node in document["nodes"] if node["name"].startswith(("door", "trapdoor"))):
        _, y, _, w = leaf.get("rotation", (0, 0, 0, 1))
        half = math.radians(leaf["extras"]["open_degrees"]) / 2
        sin, cos = math.sin(half), math.cos(half)
        about_x, about_y = [w * sin, y * cos, -y * sin, w * cos], [0, y * cos + w * sin, 0, w * cos - y * sin]
        leaf["rotation"] = about_y if leaf["name"].startswith("door") else about_x
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = len(text).to_bytes(4, "little") + b"JSON" + text + model[20 + length :]
    return model[:8] + (12 + len(chunks)).to_bytes(4, "little") + chunks


def placed_triangles(model):
    """Each node's triangles in the world, as trimesh reads them. A node comes once for each material."""
    scene = trimesh.load_scene(io.BytesIO(model), file_type="glb", process=False)
    for node in scene.graph.nodes_geometry:
        placing, geometry = scene.graph[node]
        mesh = scene.geometry[geometry]
        yield node, trimesh.transform_points(mesh.vertices, placing)[mesh.faces]


def _walk(building, model, open_doors):
    lots = placed_triangles(opened(model) if open_doors else model)
    solid = np.concatenate([lot for name, lot in lots if open_doors or not name.startswith(LEAVES)])
    positions, indices = np.unique(solid.reshape(-1, 3).round(5), axis=0, return_inverse=True)
    west, _, north = positions.min(axis=0)
    ground = (
        building.ground.at((west + 1) / building.cell, (north + 1) / building.cell) if building.ground else 0
    )
    return {
        "positions": positions.ravel().tolist(),
        "indices": indices.ravel().tolist(),
        "start": [west + 1, ground, north + 1],
        "links": list(_ladders(building)),
        "targets": (targets := dict(places(building))),
        "low": [name for name in targets if building.attic and f" on storey {building.attic.level} " in name],
    }


def _ladders(building):
    """The two ends of each, as the navmesh's file has them. They are a voxel further off, as Recast's floor is."""
    if any(stair.form == "ladder" for stair in building.stairs):
        links = Routes(building, 0.35).as_dict()["links"]
        yield from ([link["points"][0], link["points"][-1]] for link in links if link.get("form") == "ladder")


def places(building):
    """The middles of some cells, for each part into which stairs and furniture divide each room's floor."""
    for storey in building.storeys:
        taken = building.flight_cells(storey.level)
        taken |= {cell for piece in storey.furniture for cell in piece.rect.cells()}
        for room in storey.rooms:
            if room.void or (not room.roofed and storey.level > 0 and not room.projects):
                continue
            for floor in regions(cell for cell in room.cells() if cell not in taken):
                cells = sorted(floor)
                tried = (np.array(cells[:: -(-len(cells) // TRIES_A_PLACE)]) + 0.5) * building.cell
                name = f"{room.id} on storey {storey.level} at {cells[0]}"
                yield name, [[x, storey.elevation, y] for x, y in tried.tolist()]


def _run(script, contents):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(index)) for index in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)
        done = subprocess.run(["node", FOLDER / script, *files], capture_output=True, text=True, timeout=600)
    if done.returncode:
        raise RuntimeError(f"{script} failed:\n{done.stderr[-2000:]}")
    return json.loads(done.stdout)
