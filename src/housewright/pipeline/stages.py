"""The stages that finish a building, in order, each with those that it depends on.

A stage adds what the building lacks, and keeps what it has. It runs when it is asked for, or when one that it
depends on has run. So new doors leave the user's furniture and the heist as they are, as far as they can.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.furnishing import Catalogue
from housewright.model.heightmap import Heightmap
from housewright.model.kit import Kit
from housewright.model.plan import Plan
from housewright.model.site import Site
from housewright.stages import redoing
from housewright.stages.additions import new_rooms, with_roofs_carried_on, without_needless_windows
from housewright.stages.doors.entrances import add_entrances
from housewright.stages.doors.inner_doors import hang_doors
from housewright.stages.furnishing import furnish
from housewright.stages.furnishing.keeping import refurnished
from housewright.stages.furnishing.making_way import make_way
from housewright.stages.ground.levelling import extend_ground, set_on_ground
from housewright.stages.ground.outside_steps import add_steps
from housewright.stages.roofs.roofing import add_roofs
from housewright.stages.structure import raise_walls
from housewright.stages.windows.glazing import glaze

REDONE_DOOR_NOISE = 2.0  # in the cost of a door's place, so that most doors come out in another


class Job(NamedTuple):
    """What one call of `build`, `grow` or `redo` works from."""

    seed: str
    asked: frozenset[str]  # the stages that draw afresh, with "layout" where the rooms are new
    standing: Building | None  # the building that is being changed
    site: Site | None = None
    relief: Heightmap | None = None
    kit: Kit = Kit()
    furniture: Catalogue | None = None  # the user's own
    emptied: frozenset[str] = frozenset()  # the ids of the rooms that are to be furnished again

    def stream(self, stage: str, attempt: int = 0) -> Random:
        """A stage's own random stream, so that a change to one stage never alters those before it.

        Furniture that was not asked for keeps its seed, so that a room changes only if its doors or windows have.
        """
        seed = self.seed
        if self.standing and stage == "furniture" and stage not in self.asked:
            seed = str(self.standing.brief.seeds.get("furniture", self.standing.brief.seed))
        return Random(f"{seed}/{stage}/{attempt}")


class Draft(NamedTuple):
    """A building part of the way through the stages, and what its layout decided."""

    building: Building
    plan: Plan


class Stage(NamedTuple):
    name: str
    make: Callable[[Building, Plan, Job, Random], Building]
    depends_on: tuple[str, ...]
    part: str = "walls"  # the stages of one part are judged, and tried again, together


def _structure(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    return raise_walls(building, plan.fabric or job.kit.fabric, rng)


def _ground(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    return extend_ground(building) if job.standing else set_on_ground(building, job.relief, rng)


def _trim(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    """Adds a kit's roof and undercroft modules to a modular building."""
    if not building.modules:
        return building
    from housewright.layouts import modular

    return modular.trim(building, job.kit, new_rooms(building, job.standing), rng)


def _entrances(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    """Adds the outside doors. A modular building has them already, as they are its modules' exits."""
    return building if building.modules else add_entrances(building, plan, rng, job.site)


def _doors(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    if "doors" in job.asked:
        building = hang_doors(building, plan, rng, REDONE_DOOR_NOISE)
    else:
        building = hang_doors(building, plan, rng)
    return redoing.with_locks_of(job.standing, building) if job.standing else building


def _steps(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    return add_steps(building)


def _roofs(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    return add_roofs(with_roofs_carried_on(building, job.standing) if job.standing else building, plan, rng)


def _windows(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    if "windows" in job.asked:
        return glaze(building, plan, rng)
    building = glaze(building, plan)
    return without_needless_windows(building, job.standing) if job.standing else building


def _furniture(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    if "furniture" in job.asked:
        return furnish(building, rng, job.furniture)
    if job.standing is None or not redoing.is_furnished(job.standing):
        return building
    building = make_way(building, job.standing)
    rooms = job.emptied.union(new_rooms(building, job.standing))
    return refurnished(building, job.standing, rooms, rng) if rooms else building


def _heist(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    if "heist" in job.asked:
        from housewright.heist import plot

        return plot(building, rng)
    if job.standing is None or building.heist is None:
        return building
    from housewright.heist.repair import kept

    return kept(building, building.heist, job.standing, rng)


STAGES = (
    Stage("structure", _structure, ("layout",)),
    Stage("ground", _ground, ("structure",)),
    Stage("trim", _trim, ("structure", "ground")),
    Stage("entrances", _entrances, ("layout", "ground")),
    Stage("doors", _doors, ("layout", "entrances")),
    Stage("steps", _steps, ("ground", "entrances")),
    Stage("roofs", _roofs, ("structure", "trim")),
    Stage("windows", _windows, ("layout", "roofs")),
    Stage("furniture", _furniture, ("doors", "steps", "windows"), part="furniture"),
    Stage("heist", _heist, ("doors", "steps", "windows", "furniture"), part="heist"),
)


def stages_of(job: Job) -> Iterator[Stage]:
    """The stages that a job asks for, and all that depend on them, in order."""
    changed = set(job.asked)
    for stage in STAGES:
        if stage.name in job.asked or not changed.isdisjoint(stage.depends_on):
            changed.add(stage.name)
            yield stage
