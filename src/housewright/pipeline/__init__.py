"""`build`, `grow` and `redo`. Each makes a first draft in its own way, and then runs the same list of stages on it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from itertools import groupby
from random import Random

from msgspec.structs import replace

from housewright.checks import Fault, check, malformed
from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts import layout_named
from housewright.model.brief import Brief, Stage
from housewright.model.building import Building
from housewright.model.furnishing import Catalogue
from housewright.model.heightmap import Heightmap
from housewright.model.kit import Kit
from housewright.model.outline import refuse_oversized
from housewright.model.plan import Draft
from housewright.model.site import Site
from housewright.pipeline.running import run
from housewright.pipeline.stages import Job
from housewright.release import RELEASE
from housewright.stages import redoing
from housewright.stages.additions import enlarged, keeps_cellars_open, without_cellars
from housewright.stages.features.sizing import brief_for_layout
from housewright.stages.furnishing.keeping import emptied, untouched_rooms
from housewright.stages.ground.levelling import can_stand
from housewright.stages.true_walls import sites_to_try


def build(
    brief: Brief,
    site: Site | None = None,
    relief: Heightmap | None = None,
    kit: Kit | None = None,
    furniture: Catalogue | None = None,
    on_failure: Callable[[str, DoesNotFit | Fault], None] = lambda part, cause: None,
) -> Building:
    """A building that passes its check, or a refusal that names what didn't fit.

    `on_failure` is told of each attempt that fails: at the `walls`, the `furniture` or the `heist`, and why.
    """
    if site:
        refuse_oversized(*site.size, brief.storey_count)
    if brief.heist:
        from housewright.heist.capacity import refuse_too_large_a_request

        refuse_too_large_a_request(brief, site)
    wanted = {"furniture": brief.is_furnished, "heist": brief.heist is not None}
    seeds = {stage: seed for stage, seed in brief.seeds.items() if wanted.get(stage, True)}
    wanted["heist"] &= "heist" not in seeds
    asked = frozenset(["layout", *filter(wanted.get, wanted)])
    job = Job(str(brief.seed), asked, None, site, relief, kit or Kit(), furniture)
    for each in sites_to_try(brief, site):
        try:
            job = job._replace(site=each)
            building = run(job, partial(_laid_out, replace(brief, seeds={}), job), on_failure=on_failure)
            break
        except HousewrightError:
            if each is site:  # otherwise the footprint is tried again, in steps
                raise
    for seed, stages in groupby(seeds, seeds.__getitem__):
        building = redo(building, list(stages), seed)
    return replace(building, brief=replace(building.brief, seeds=brief.seeds)) if brief.seeds else building


def grow(standing: Building, kit: Kit, count: int, crafts: Sequence[str], seed: int) -> Building:
    """A modular building with more modules, among them a workshop for each craft. It gains no fault."""
    if standing.attic:
        raise HousewrightError(
            "A building with an attic can't grow, as new rooms would change the roof that it lies in. "
            "Build it again with more modules, or with attic = false."
        )
    job = Job(f"{seed}/grow/{len(standing.modules)}", frozenset(["layout"]), standing, kit=kit)
    return run(job, partial(_extended, standing, kit, count, crafts), check(standing))


def redo(
    standing: Building, stages: Collection[Stage], seed: int, furniture: Catalogue | None = None
) -> Building:
    """The same walls, with some stages drawn again. It keeps the user's work in the others, and gains no fault."""
    if "heist" in stages:
        from housewright.heist.capacity import difficulty_of

        standing = replace(standing, brief=replace(standing.brief, heist=difficulty_of(standing)))
    building = redoing.cleared(standing, stages, seed)
    if faults := malformed(building):
        raise HousewrightError(
            f"Nothing can be redone, as the building is malformed: {faults[0]}. Run `housewright mend` on it first."
        )
    building = redoing.without_stray_openings(building, stages)
    asked = frozenset({*stages, "entrances"} if "doors" in stages else stages)
    job = Job(str(seed), asked, building, furniture=furniture)
    known = check(replace(building.with_locks({}), heist=None) if "heist" in stages else building)
    if "furniture" not in asked and not asked.isdisjoint({"doors", "windows"}):
        job = job._replace(emptied=untouched_rooms(building, job.stream("furniture")))
    return run(job, partial(_reopened, emptied(building, job.emptied), stages), known)


def _laid_out(brief: Brief, job: Job, rng: Random) -> Draft:
    site = job.site
    plan = layout_named(brief.layout, job.kit)(brief_for_layout(brief), site, rng)
    building = Building(
        release=RELEASE,
        brief=brief,
        cell=brief.cell,
        size=plan.size,
        placement=site.placement if site else None,
        neighbours=tuple(sorted(site.neighbours)) if site else (),
        storeys=plan.storeys,
        stairs=plan.stairs,
        modules=plan.modules,
        kit=job.kit if plan.modules else None,
        plot=plan.plot,
    )
    return Draft(building, plan)


def _extended(standing: Building, kit: Kit, count: int, crafts: Sequence[str], rng: Random) -> Draft:
    from housewright.layouts import modular  # like every layout, imported when it is used

    stands = cache(lambda rect: can_stand(standing, [rect]) and keeps_cellars_open(standing, rect))
    plan = modular.extend(without_cellars(standing), kit, count, crafts, stands, rng)
    return Draft(enlarged(standing, plan, crafts), plan)


def _reopened(standing: Building, stages: Collection[Stage], rng: Random) -> Draft:
    plan = redoing.plan_of(standing)
    building = redoing.without_windows(standing) if "windows" in stages else standing
    if "doors" in stages:
        building = redoing.with_doors_undone(building, plan, rng)
    return Draft(building, plan)
