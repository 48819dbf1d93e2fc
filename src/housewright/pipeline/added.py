"""The stages of other packages' that a brief asks for.

They run only when a building is first made. What they leave is then like the rest of it, so that `redo`, `grow` and
`edit` do the same on a machine that lacks them.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

import msgspec
from msgspec.structs import replace

from housewright.checks import malformed
from housewright.model import extensions
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.layouts import added_layout
from housewright.model.plan import Plan
from housewright.model.registry import ADDED_STAGES, Extension, refuse_unusable
from housewright.pipeline.stages import Job, Stage
from housewright.readers.decoding import convert


def added_stages(brief: Brief, part: str) -> list[Stage]:
    """Those that follow our own stages of one part, in the brief's order. Each has its own random stream."""
    return [
        Stage(f"extension/{each.name}", partial(_made, each), (), part)
        for each in _asked_for(brief)
        if each.value.after == part
    ]


def makers_of(brief: Brief) -> str:
    """The words for the layout and the stages of other packages' that a brief asks for, or "" if it has none."""
    return " and ".join(f"the {each}" for each in (added_layout(brief), *_asked_for(brief)) if each)


def _asked_for(brief: Brief) -> Iterator[Extension[extensions.Stage]]:
    for name in brief.extensions or ():
        refuse_unusable(name)  # again, as this may be a worker on another machine
    return filter(None, map(ADDED_STAGES.get, brief.extensions or ()))


def _made(
    stage: Extension[extensions.Stage], before: Building, plan: Plan, job: Job, rng: Random
) -> Building:
    with stage.running():
        building = stage.value.make(before, rng)
        if not isinstance(building, Building):
            raise stage.nonsense(f"a {type(building).__name__}, and not a Building")
        building = convert(msgspec.to_builtins(building), Building, "its building is not well formed")
        if faults := malformed(building):
            raise stage.nonsense(f"a building that is not well formed: {faults[0]}")
    return replace(building, brief=before.brief)  # which is what the user asked for, whatever was made of it
