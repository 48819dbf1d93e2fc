"""Puts scenes before headless Godot: the program that GODOT names, or else `godot` on the path."""

import json
import math
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import shapely
from engines import judges

import housewright
from housewright.model.geometry import Side, Span
from housewright.navigation.routes import Routes
from housewright.shell import shell_of
from housewright.solids.ground.entrance import entrance

# The textures take longer to import than all else. The test of the example imports them.
QUICK_IMPORT = """[importer_defaults]
scene={"gltf/embedded_image_handling": 0, "meshes/generate_lods": false, "meshes/create_shadow_meshes": false}
"""
PROJECT = f'config_version=5\n{QUICK_IMPORT}[physics]\n3d/physics_engine="PHYSICS"\n'
HURRIED = "job system exceeded"  # Jolt says so, and waits, when a test runs far faster than real time
CLOSING_LINE = "Finished: "
STOCK_MARGIN_M = 0.001  # a CharacterBody3D's safe_margin
BEFORE_WALL_M = 0.5
STREET_M = 0.5  # into it, or past any steps that stand in it


def program():
    return shutil.which(os.environ.get("GODOT", "godot"))


def run(project, *arguments, timeout=600):
    """What Godot prints. It exits with 0 after most errors, so any that it prints is raised, as is a warning."""
    with tempfile.TemporaryDirectory() as home:
        homes = {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "CACHE")}
        done = subprocess.run(
            [program(), "--headless", "--path", project, *arguments],
            env={**os.environ, **homes, "GODOT_SILENCE_ROOT_WARNING": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=timeout,
        )
    complaints = re.findall(r"^.*(?:ERROR|WARNING):.*\n.*", done.stdout, re.MULTILINE)
    if complaints := [complaint for complaint in complaints if HURRIED not in complaint]:
        raise RuntimeError("Godot complains:\n" + "\n".join(complaints[:10]))
    return done.stdout


def played(project, script):
    """Imports a project and runs one of our scripts in it, as fast as it will go. Gives the script's report."""
    shutil.copy(judges.FOLDER / script, project)
    if any(Path(project).rglob("*.glb")):
        run(project, "--import")
    printed = run(project, "--fixed-fps", "60", "--quit-after", "20000", "--script", script)
    assert CLOSING_LINE in printed, printed[-2000:]
    return json.loads(printed.split(CLOSING_LINE)[1].splitlines()[0])


def surveyed(buildings, radius=0.3, physics="GodotPhysics3D", margin=STOCK_MARGIN_M, past_leaves=False):
    """What survey.gd finds in each building, by the name of its scene file."""
    with tempfile.TemporaryDirectory() as folder:
        jobs = {}
        for name, building in buildings.items():
            housewright.save(building, Path(folder, name), agent_radius=radius)
            jobs[name] = {
                "radius": radius,
                "margin": margin,
                "past_leaves": past_leaves,
                "places": list(judges.places(building)),
                "walls": _walls(building),
            }
        Path(folder, "jobs.json").write_text(json.dumps(jobs), "utf-8")
        Path(folder, "project.godot").write_text(PROJECT.replace("PHYSICS", physics), "utf-8")
        return played(folder, "survey.gd")


def strolled(towns, radius=0.3):
    """What stroll.gd finds in each town, which is given by name with its scene's files."""
    with tempfile.TemporaryDirectory() as folder:
        jobs = {}
        for name, (town, files) in towns.items():
            Path(folder, name).mkdir()
            for extension, content in files.items():
                Path(folder, name, f"town{extension}").write_bytes(content)
            walks = {plot.id: way_in(town, plot, radius)[0] for plot in town.plots}
            jobs[f"{name}/town.tscn"] = {"radius": radius, "walks": walks}
        Path(folder, "jobs.json").write_text(json.dumps(jobs), "utf-8")
        Path(folder, "project.godot").write_text(PROJECT.replace("PHYSICS", "Jolt Physics"), "utf-8")
        shutil.copy(judges.FOLDER / "survey.gd", folder)
        return dict(zip(towns, map(played(folder, "stroll.gd").get, jobs), strict=True))


def way_in(town, plot, radius=0.3):
    """A line of X, Y and Z from the street to just inside the widest front door, and the room there."""
    building, storey, cell = plot.building, plot.building.storey(0), plot.building.cell
    fronts = (way.span.flanks() for way in storey.openings if way.passable and way.span.horizontal)
    sill = max((flanks for flanks in fronts if flanks[0][1] not in storey.room_at), key=len)
    (x, _, y), _ = entrance(building)
    sight = shapely.LineString([plot.in_town(x, y), plot.in_town(x, y + 99)])
    street = x / cell, (y + (sight & shapely.Polygon(plot.outline)).length + STREET_M) / cell, 0
    routes = Routes(building, radius)
    (column, row), _ = sill[len(sill) // 2]  # in a portico, a column may stand there
    inside = next((column, y) for y in (row, row - 1) if routes.holds((column + 0.5, y + 0.5, 0)))
    route = routes.path(street, (inside[0] + 0.5, inside[1] + 0.5, 0))
    line = [plot.in_town(east * cell, south * cell) for east, south, _ in route.points]
    return [(east, town.height(east, south), south) for east, south in line], storey.room_at[inside].id


def _walls(building):
    """For each side of each room, where it has one, a free cell beside a wall or a rail, and the way to push."""
    found = []
    for storey in building.storeys:
        taken = building.flight_cells(storey.level)
        taken |= {cell for piece in storey.furniture for cell in piece.rect.cells()}
        ways = {pair for way in storey.openings if way.passable for pair in way.span.flanks()}
        taken |= {cell for pair in ways for cell in pair}
        shell = shell_of(building, storey)
        square = {edge for run in shell.runs if not run.on_line for edge in run.edges()}
        found += list(_true_walls(shell, taken | storey.void_cells))
        for room in (room for room in storey.rooms if (room.roofed or room.projects) and not room.void):
            for side in Side:
                walled = (cell for cell in room.cells() if Span.between(cell, side.of(cell)) in square)
                for x, y in [cell for cell in walled if cell not in taken][:1]:
                    middle = [(x + 0.5) * building.cell, storey.elevation, (y + 0.5) * building.cell]
                    found.append([middle, [side.step[0], 0, side.step[1]], building.cell / 2])
    return found


def _true_walls(shell, taken):
    """The same for each wall that slants or curves: a place before its middle, away from doors."""
    cell, doors = (
        shell.building.cell,
        [hole.strip.middle for hole in shell.apertures if hole.opening.passable],
    )
    for run in (run for run in shell.runs if run.on_line):
        (x, y), (dx, dy) = run.at(0.5), run.leftward
        x, y = x - dx * BEFORE_WALL_M, y - dy * BEFORE_WALL_M
        near = {
            (math.floor(x / cell + east), math.floor(y / cell + south))
            for east in (-0.4, 0.4)
            for south in (-0.4, 0.4)
        }
        if near.isdisjoint(taken) and all(math.dist((x, y), door) > 2 * cell for door in doors):
            yield [[x, shell.storey.elevation, y], [dx, 0, dy], BEFORE_WALL_M]
