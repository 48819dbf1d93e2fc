"""Mirrors and turns the whole building, with its ground and its heist. Nothing in it then needs a repair."""

from collections.abc import Iterator
from random import Random

from housewright.editing.trials import Operation, Operations, Trial
from housewright.model.building import Building
from housewright.model.edits import Reorient
from housewright.model.transform import reoriented

_TURNS = {1: "a quarter turn clockwise", 2: "a half turn", 3: "a quarter turn anticlockwise"}


def _trials(building: Building, edit: Reorient, rng: Random) -> Iterator[Trial]:
    """Left and right are those of the plan, as the user sees it, whichever way the building faces."""
    mirrors = edit.mirror == "left-right", edit.mirror == "front-back"
    steps = [f"mirrored {'west to east' if mirrors[0] else 'north to south'}"] if edit.mirror else []
    steps += [f"given {turn}"] if (turn := _TURNS.get(edit.quarters % 4)) else []
    yield Trial(
        reoriented(building, *mirrors, edit.quarters), f"The building is {' and '.join(steps) or 'as it was'}"
    )


OPERATIONS: Operations = {(Reorient, None): Operation(_trials)}
