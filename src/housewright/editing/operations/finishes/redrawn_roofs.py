"""Draws roofs again, for `redo roofs`: in another form, pitch or covering that suits the climate."""

from collections.abc import Iterator, Set
from random import Random

from msgspec.structs import replace

from housewright.checks import attics
from housewright.checks.survey import Survey
from housewright.editing.operations.finishes.roofs import PITCHES_DEGREES, restyled, roofs_over
from housewright.editing.roofs.chimneys import with_chimneys_following
from housewright.editing.roofs.refitting import usual_roof, with_roof
from housewright.model.building import Building
from housewright.model.edits import SetRoof
from housewright.model.roofs import Roof, RoofForm
from housewright.model.slopes import is_pitched
from housewright.stages.roofs.roof_styles import suited_roofs

PLAY_DEGREES = (-5.0, 0.0, 6.0)  # by which a pitch may differ from that of its custom
LEAST_CHANGE_DEGREES = 4.0  # that one would notice
FORMS: tuple[RoofForm, ...] = ("hipped", "gabled")
UNUSUAL_FORM_WEIGHT = 0.3  # of a form that is not its custom's, against 1 for the one that is


def redrawn_roofs(building: Building, rng: Random, within: Set[str] | None = None) -> Building:
    """The building with other roofs over the rooms of some ids, or over all. It is the same if no other would suit.

    Pinned roofs stay, as do a `roof` and a `pitch` that the brief gives, every window, and all of an attic.
    """
    roofs = building.roofs if within is None else roofs_over(building, within)
    targets = [roof for roof in roofs if not roof.pinned and roof.covering != "canvas"]
    targets.sort(key=lambda roof: (roof.spire, -roof.level, -len(roof.cells())))
    if not targets:
        return building
    custom, known = usual_roof(building, rng), len(list(attics.faults(Survey(building))))
    for style in _styles(building, targets[0], len(targets) == len(building.roofs), rng):
        made, changed = building, False
        for old in targets:
            new = restyled(made, old, style, custom, is_main=old is targets[0] and not old.spire)
            if old is targets[0] and not (changed := _differs(old, new)):
                break
            made = with_roof(made, old, new)
        if changed and len(list(attics.faults(Survey(made)))) <= known:
            return with_chimneys_following(made, building)
    return building


def _styles(building: Building, main: Roof, is_whole: bool, rng: Random) -> Iterator[SetRoof]:
    """Yields the ways to roof a building, in an order that favours the commoner. A part would keep its covering."""
    brief, weights = building.brief, dict[SetRoof, float]()
    for custom in suited_roofs(building):
        forms = (brief.roof,) if brief.roof else (custom.form, *FORMS)
        base = max(custom.pitch, main.pitch or 0) if building.attic else custom.pitch
        for form, play in ((form, play) for form in forms for play in PLAY_DEGREES):
            pitch = brief.pitch or min(max(round(base + play), PITCHES_DEGREES[0]), PITCHES_DEGREES[1])
            style = SetRoof(form=form, covering=custom.covering, pitch=float(pitch))
            weights[style] = custom.commonness * (1 if form == custom.form else UNUSUAL_FORM_WEIGHT)
    styles = sorted(weights, key=lambda style: rng.expovariate(weights[style]))
    if not is_whole and is_pitched(main):
        yield from dict.fromkeys(replace(style, covering=None) for style in styles)
    yield from styles


def _differs(old: Roof, new: Roof) -> bool:
    """Whether anyone would see that a roof is another."""
    if not (is_pitched(old) and is_pitched(new)):
        return is_pitched(old) is not is_pitched(new)
    kinds = ([edge.kind for ring in roof.outline for edge in ring] for roof in (old, new))
    is_steeper_or_lower = abs((old.pitch or 0) - (new.pitch or 0)) >= LEAST_CHANGE_DEGREES
    return old.covering != new.covering or is_steeper_or_lower or next(kinds) != next(kinds)
