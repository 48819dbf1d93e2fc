"""The stages that finish a building, in order, each with those that it depends on.

A stage adds what the building lacks, and keeps what it has. It runs when it is asked for, or when one that it
depends on has run. So new doors leave the user's furniture and the heist as they are, as far as they can.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.model.brief import Feature, Wish
from housewright.model.building import Building
from housewright.model.furnishing import Catalogue
from housewright.model.heightmap import Heightmap
from housewright.model.kit import Kit
from housewright.model.limits import MAX_CELLARS
from housewright.model.plan import Draft, Plan
from housewright.model.site import Site
from housewright.stages import redoing
from housewright.stages.additions import new_rooms, with_roofs_carried_on, without_needless_windows
from housewright.stages.doors.entrances import add_entrances
from housewright.stages.doors.inner_doors import hang_doors
from housewright.stages.features.annexes.projections import add_balconies, add_oriels
from housewright.stages.features.annexes.recesses import add_apse, add_bays
from housewright.stages.features.annexes.towers import add_towers
from housewright.stages.features.attics import add_attic
from housewright.stages.features.cellars import add_cellars
from housewright.stages.features.jetties import add_jetty
from housewright.stages.features.secrets import add_secrets
from housewright.stages.features.spirals import add_spiral
from housewright.stages.features.tall_halls import add_tall_hall
from housewright.stages.furnishing import furnish
from housewright.stages.furnishing.keeping import refurnished
from housewright.stages.furnishing.making_way import make_way
from housewright.stages.ground.levelling import extend_ground, set_on_ground
from housewright.stages.ground.outside_steps import add_steps
from housewright.stages.roofs.dormers import light_attic, mend_attic_windows
from housewright.stages.roofs.roofing import add_roofs
from housewright.stages.structure import raise_walls
from housewright.stages.true_walls import follow_outline
from housewright.stages.windows.casements import open_casements
from housewright.stages.windows.glazing import glaze
from housewright.stages.windows.light_wells import light_cellars

REDONE_DOOR_NOISE = 2.0  # in the cost of a door's place, so that most doors come out in another
# With more cells than this, over all the storeys that it might get, a building has no feature that was not asked for.
# So such a feature never takes a building past a limit, of which the studio's is the least.
MOST_USUAL_CELLS = 30_000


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
    plain: bool = False  # it leaves out the features that the user did not ask for

    def stream(self, stage: str, attempt: int = 0) -> Random:
        """A stage's own random stream, so that a change to one stage never alters those before it.

        Furniture that was not asked for keeps its seed, so that a room changes only if its doors or windows have.
        """
        seed = self.seed
        if self.standing and stage == "furniture" and stage not in self.asked:
            seed = str(self.standing.brief.seeds.get("furniture", self.standing.brief.seed))
        return Random(f"{seed}/{stage}/{attempt}")


class Stage(NamedTuple):
    name: str
    make: Callable[[Building, Plan, Job, Random], Building | Draft]  # a draft, if it changes the plan
    depends_on: tuple[str, ...]
    part: str = "walls"  # the stages of one part are judged, and tried again, together


def _feature(name: Feature, add: Callable[[Draft, Wish, Random], Draft]) -> Stage:
    """The stage that adds a feature to a new building. One that is only usual gives way where it does not fit."""

    def make(building: Building, plan: Plan, job: Job, rng: Random) -> Building | Draft:
        wish = building.brief.wish(name)
        cells = building.size[0] * building.size[1] * (building.brief.storey_count + MAX_CELLARS + 1)
        if job.standing or not wish.number or (not wish.firm and (job.plain or cells > MOST_USUAL_CELLS)):
            return building
        try:
            return add(Draft(building, plan), wish, rng)
        except DoesNotFit:
            if wish.firm:
                raise
            return building

    return Stage(name, make, ("layout",))


def _true_walls(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    return follow_outline(building, job.site) if job.site else building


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


def _dormers(building: Building, plan: Plan, job: Job, rng: Random) -> Building:
    return building if job.standing else light_attic(building, plan)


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
    building = mend_attic_windows(building) if job.standing else building
    building = glaze(building, plan, rng if "windows" in job.asked else None)
    if job.standing and "windows" not in job.asked:
        return without_needless_windows(building, job.standing)
    return open_casements(light_cellars(building, plan, rng), rng)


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
    Stage("true walls", _true_walls, ("layout",)),
    _feature("tall_hall", add_tall_hall),
    _feature("towers", add_towers),
    _feature("apse", add_apse),
    _feature("jetty", add_jetty),
    _feature("bays", add_bays),
    _feature("oriels", add_oriels),
    _feature("balconies", add_balconies),
    Stage("ground", _ground, ("structure",)),
    Stage("trim", _trim, ("structure", "ground")),
    _feature("attic", add_attic),
    _feature("cellars", add_cellars),
    _feature("spiral", add_spiral),
    Stage("entrances", _entrances, ("layout", "ground")),
    Stage("doors", _doors, ("layout", "entrances")),
    Stage("steps", _steps, ("ground", "entrances")),
    Stage("roofs", _roofs, ("structure", "trim")),
    _feature("secrets", add_secrets),
    Stage("windows", _windows, ("layout", "roofs")),
    Stage("dormers", _dormers, ("attic",)),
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
