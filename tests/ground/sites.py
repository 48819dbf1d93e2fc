"""Sloping and rough sites to build on, and the engines' verdict on what is built there."""

import json
from random import Random

import numpy as np
from checks.sound import gap
from msgspec.structs import replace
from sketches import sketch

from housewright.model.brief import Brief
from housewright.model.geometry import Side
from housewright.stages.ground.levelling import set_on_ground
from housewright.stages.ground.outside_steps import add_steps

STEEPEST_PERCENT = 30
MOST_FALL_M = 6


def hillside(plan, slope, *doors, downhill=Side.SOUTH, **brief):
    building = sketch(plan, openings=[[gap("door", *door) for door in doors]])
    sloping = replace(building, brief=Brief(slope=slope, downhill=Side(downhill), **brief))
    return add_steps(set_on_ground(sloping, None, Random(0)))


def steepest(level, downhill):
    """The slope that a building must take: 30%, or 6 m of fall under it, whichever is less."""
    across = [cell[downhill in ("north", "south")] for cell in level.storey(0).room_at]
    return min(STEEPEST_PERCENT, 100 * MOST_FALL_M / ((max(across) + 1 - min(across)) * level.cell))


def hummocks(level, seed):
    """A hillside at any bearing, with waves of 6 to 40 m on it: heights at every metre round a building."""
    rng = np.random.default_rng(seed)
    width, depth = (round(side * level.cell) for side in level.size)
    y, x = np.mgrid[: depth + 41, : width + 41]

    def along(bearing):
        return x * np.cos(bearing) + y * np.sin(bearing)

    heights = 0.2 * along(rng.uniform(0, 2 * np.pi))
    for length in np.geomspace(6, 40, 8):
        bearing, phase = rng.uniform(0, 2 * np.pi, 2)
        heights += 0.015 * length * np.sin(2 * np.pi * along(bearing) / length + phase)
    return 100 + heights * min(1, MOST_FALL_M / np.ptp(heights[20:-20, 20:-20]))


def objections(buildings):
    """For each, the validator's complaints, the rooms that Recast cannot walk into, and any flicker."""
    from engines import judges
    from mesh.specimens import model_of
    from mesh.surveys import flickers, triangles

    models = [model_of(building) for building in buildings]
    jobs = []
    for building, model in zip(buildings, models, strict=True):
        job = judges._walk(building, model, open_doors=False)
        x, _, y = job["start"]
        height = building.ground.at(x / building.cell, y / building.cell) if building.ground else 0
        jobs.append(json.dumps(job | {"start": [x, height, y]}).encode())
    flickering = [[f"flicker at {place}" for place in flickers(triangles(model))] for model in models]
    verdicts = zip(judges.invalid(models), judges._run("walk.mjs", jobs), flickering, strict=True)
    return [invalid + unreached + flicker for invalid, unreached, flicker in verdicts]
