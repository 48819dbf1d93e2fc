"""From a brief to a checked building: the stages, in order."""

from random import Random

from housewright.checks import check
from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts import layout_named
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.fabric import usual_fabric
from housewright.model.relief import Relief
from housewright.model.site import Site
from housewright.release import RELEASE
from housewright.stages.doors import hang_doors
from housewright.stages.entrances import add_entrances
from housewright.stages.ground import set_on_ground
from housewright.stages.roofs import add_roofs
from housewright.stages.steps import add_steps
from housewright.stages.structure import raise_walls
from housewright.stages.windows import glaze

ATTEMPTS = 6


def build(brief: Brief, site: Site | None = None, relief: Relief | None = None) -> Building:
    """A building that passes its check, or a refusal that names what didn't fit."""
    for attempt in range(ATTEMPTS):
        try:
            building = _attempt(brief, site, relief, attempt)
        except DoesNotFit as misfit:
            reason = str(misfit)
            continue
        if not (faults := check(building)):
            return building
        reason = f"No sound building was found. The last one had this fault: {faults[0]} Try another seed."
    raise HousewrightError(reason)


def _attempt(brief: Brief, site: Site | None, relief: Relief | None, attempt: int) -> Building:
    def stream(stage: str) -> Random:
        """Each stage has its own, so that a change to one never alters those before it."""
        return Random(f"{brief.seed}/{stage}/{attempt}")

    plan = layout_named(brief.layout)(brief, site, stream("layout"))
    building = Building(
        release=RELEASE,
        brief=brief,
        cell=brief.cell,
        size=plan.size,
        placement=site.placement if site else None,
        storeys=plan.storeys,
        stairs=plan.stairs,
    )
    building = raise_walls(building, usual_fabric(), stream("structure"))
    building = set_on_ground(building, relief, stream("ground"))
    building = add_entrances(building, plan, stream("entrances"))
    building = hang_doors(building, plan, stream("doors"))
    building = add_steps(building)
    building = add_roofs(building, plan, stream("roofs"))
    return glaze(building, plan)
