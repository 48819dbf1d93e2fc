"""Gives one roof, or all of them, another form, covering or pitch. A lower roof still spares the windows over it."""

import math
from collections.abc import Iterator, Set
from random import Random

from msgspec.structs import replace

from housewright.editing.roofs.chimneys import with_chimneys_following
from housewright.editing.roofs.joining import fitted_instead, is_bay_or_porch
from housewright.editing.roofs.refitting import cramped_cells, has_edge, usual_roof, with_roof
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError, counted
from housewright.model.building import Building
from housewright.model.edits import Edit, RemoveStorey, SetRoof
from housewright.model.plan import Plan
from housewright.model.roofs import Roof
from housewright.model.slopes import USUAL_PITCH_DEGREES, is_pitched
from housewright.model.storey import Room
from housewright.model.style import RoofCustom
from housewright.model.things import things_in
from housewright.stages.roofs.roofing import (
    ASKED_RISE_M,
    LEAST_THATCH_DEGREES,
    SPIRE_COVERINGS,
    add_roofs,
    at_pitch,
    flattened,
    houses,
    ridge_of,
)

PITCHES_DEGREES = (10.0, 60.0)  # the least and the most, as in a brief
THATCH_DEGREES = 45.0  # to which a low roof is raised, to shed the rain from thatch
LEAST_EASED_DEGREES = 20.0  # to which a deep roof is lowered, for its gables to reach its ridge
STEP_DEGREES = 5.0  # from one pitch to the next that is tried
MOST_ATTIC_LOST = 0.4  # the share of an attic's floor that a new roof may leave too low to stand in


def trials(building: Building, edit: SetRoof, rng: Random) -> Iterator[Trial]:
    if not building.roofs:
        building = add_roofs(building, Plan(building.size, building.storeys), rng)
    targets, custom = _targets(building, edit), usual_roof(building, rng)
    _refuse_senseless(edit, targets[0])
    made, main = building, targets[0]
    for old in targets:
        new = restyled(made, old, edit, custom, is_main=old is main)
        if old is main:
            _refuse_unmet(made, old, first := new, edit)
        made = with_roof(made, old, replace(new, pinned=True))
    if edit.id is None or len(building.roofs) == 1:
        pitch = first.pitch if edit.pitch or edit.steeper or building.brief.pitch else None
        pitch = pitch and min(max(pitch, PITCHES_DEGREES[0]), PITCHES_DEGREES[1])
        form = first.form if edit.form or building.brief.roof else None
        made = replace(made, brief=replace(made.brief, roof=form, pitch=pitch))
    yield Trial(with_chimneys_following(made, building), _said(building, edit, main, first))


def roofs_over(building: Building, rooms: Set[str]) -> list[Roof]:
    """The roofs over the rooms of some ids, whatever storeys lie between, the one with most over them first."""
    cells = {cell for room in building.rooms if room.id in rooms for cell in room.cells()}
    shares = {roof: len(cells.intersection(roof.cells())) for roof in building.roofs}
    return sorted((roof for roof in shares if shares[roof]), key=lambda roof: -shares[roof])


def _targets(building: Building, edit: SetRoof) -> list[Roof]:
    """The roofs that are meant, the chief one first. Of all the roofs, a tent's stays as it is."""
    if edit.id is None:
        solid = [roof for roof in building.roofs if roof.covering != "canvas"] or building.roofs
        roofs = sorted(
            solid, key=lambda r: (not houses(r, building.attic), r.spire, -r.level, -len(r.cells()))
        )
    elif isinstance(thing := things_in(building)[edit.id].thing, Room):
        roofs = roofs_over(building, {thing.id})
    else:
        roofs = [thing] if isinstance(thing, Roof) else []
    if not roofs:
        raise HousewrightError(f"{edit.id or 'The building'} has no roof.")
    return roofs


def _refuse_senseless(edit: SetRoof, main: Roof) -> None:
    least, most = PITCHES_DEGREES
    if edit.pitch is not None and not least <= edit.pitch <= most:
        raise HousewrightError(f"A roof is pitched at {least:g}° to {most:g}°, and not at {edit.pitch:g}°.")
    if edit.covering == "thatch" and edit.pitch and edit.pitch < LEAST_THATCH_DEGREES:
        raise HousewrightError(f"Thatch needs a pitch of {LEAST_THATCH_DEGREES:g}° or more.")
    if main.spire and (edit.form not in (None, main.form)):
        raise HousewrightError("A tower's spire keeps its form. It can have another covering or pitch.")


def restyled(building: Building, roof: Roof, edit: SetRoof, custom: RoofCustom, is_main: bool) -> Roof:
    """A roof as it was asked for, or as near to that as the windows over it and an attic in it allow.

    A spire, a bay or a porch takes only the covering, unless it `is_main`: the one that was chiefly meant.
    """
    if not is_main and (roof.spire or is_bay_or_porch(building, roof)):
        edit = SetRoof(covering=edit.covering)
    form = edit.form or roof.form
    if form == "flat" and not edit.form and is_main and (edit.covering or edit.pitch or edit.steeper > 0):
        form = "hipped" if custom.form == "flat" else custom.form
    if form == "flat":
        return flattened(roof)
    old = roof.pitch or (USUAL_PITCH_DEGREES if is_pitched(roof) else custom.pitch)
    pitch = edit.pitch or old
    if edit.steeper and is_pitched(roof):
        pitch = min(max(pitch + edit.steeper, min(old, PITCHES_DEGREES[0])), max(old, PITCHES_DEGREES[1]))
    covering = edit.covering or (roof.covering if is_pitched(roof) else custom.covering)
    if edit.covering == "thatch" and pitch < LEAST_THATCH_DEGREES and not is_bay_or_porch(building, roof):
        pitch = THATCH_DEGREES
    if roof.spire:
        covering = SPIRE_COVERINGS.get(covering, covering) if covering and not is_main else covering
        rise = roof.rise * math.tan(math.radians(pitch)) / math.tan(math.radians(old))
        return replace(
            roof, covering=covering, pitch=pitch, rise=roof.rise if pitch == old else math.ceil(rise)
        )
    wanted = at_pitch(replace(roof, form=form, covering=covering), pitch)
    # A deep roof keeps its flat top, unless it is to get gables, which must reach its ridge.
    has_flat_top = is_pitched(roof) and ridge_of(building, roof, old) > roof.rise
    needs_gables = edit.form == "gabled" and (roof.form != "gabled" or not has_edge(roof, "verge"))
    if needs_gables or (not has_flat_top and (pitch != old or form != roof.form)):
        wanted = replace(wanted, rise=max(roof.rise, ASKED_RISE_M))
    if replace(wanted, covering=roof.covering) == roof and "thatch" not in (covering, roof.covering):
        return wanted
    pitches = [pitch]
    if not (edit.pitch or edit.steeper):
        steps = range(1, round(PITCHES_DEGREES[1] / STEP_DEGREES))
        pitches += [pitch + n * STEP_DEGREES for n in steps if houses(roof, building.attic)]
        pitches += [pitch - n * STEP_DEGREES for n in steps if needs_gables and is_main]
        pitches = [
            each for each in pitches if each == pitch or LEAST_EASED_DEGREES <= each <= PITCHES_DEGREES[1]
        ]
    return _fitted(building, roof, [at_pitch(wanted, each) for each in pitches], needs_gables)


def _fitted(building: Building, old: Roof, choices: list[Roof], needs_gables: bool) -> Roof:
    """The first of some roofs, with its outline, that has the gables that it needs and keeps the most of an attic."""
    flaws = dict[Roof, tuple[bool, int]]()
    for choice in choices:
        made = fitted_instead(building, old, choice)
        flaws[made] = needs_gables and not has_edge(made, "verge"), len(cramped_cells(building, made))
        if not any(flaws[made]):
            break
    return min(flaws, key=flaws.__getitem__)


def _refuse_unmet(building: Building, old: Roof, new: Roof, edit: SetRoof) -> None:
    """Refuses a roof that has not come out as it was asked for, or that would take too much of an attic."""
    attic = building.attic
    if attic and houses(old, attic):
        lost = cramped_cells(building, new) - cramped_cells(building, old)
        if not is_pitched(new):
            raise HousewrightError("The attic lies in that roof, so it can't be flat.")
        if len(lost) > MOST_ATTIC_LOST * len(attic.room_at):
            share = len(lost) / len(attic.room_at)
            raise HousewrightError(
                f"The attic lies in that roof, and {share:.0%} of it would be too low to stand in."
            )
    if (
        not is_pitched(new)
        and edit.form != "flat"
        and (edit.form or edit.covering or edit.pitch or edit.steeper > 0)
    ):
        raise HousewrightError(
            "A pitched roof there would cover the doors or the windows of the storey above."
        )
    if edit.covering and is_pitched(new) and new.covering != edit.covering:
        raise HousewrightError(
            "That roof must keep low under the windows above, and thatch needs a steep one."
        )
    if edit.form == "gabled" and not has_edge(new, "verge"):
        raise HousewrightError(
            "That roof has no end that is square enough, and neither too wide nor too narrow, for a gable."
        )


def _said(building: Building, edit: SetRoof, old: Roof, new: Roof) -> str:
    is_roof = edit.id is not None and isinstance(things_in(building)[edit.id].thing, Roof)
    name = edit.id if is_roof else f"The roof over {edit.id}" if edit.id else "The roof"
    said = f"{name} {'is already' if replace(new, pinned=old.pinned) == old else 'is now'} {new.form}"
    if not is_pitched(new):
        return said
    said += f", of {new.covering or 'tiles'}, at {new.pitch or USUAL_PITCH_DEGREES:g}°"
    if edit.pitch and new.pitch != edit.pitch:
        said += ", which keeps it under the windows above"
    if lost := cramped_cells(building, new) - cramped_cells(building, old):
        said += f". The attic loses {counted(len(lost), 'cell')} under it"
    return said


def nearest(building: Building, edit: SetRoof) -> Iterator[Edit]:
    """Yields the pitches that are nearest, the same roof without a part of what was asked, and last no attic."""
    least, most = PITCHES_DEGREES
    if edit.pitch is not None and not least <= edit.pitch <= most:
        edit = replace(edit, pitch=min(max(edit.pitch, least), most))
        yield edit
    if edit.covering == "thatch" and edit.pitch and edit.pitch < LEAST_THATCH_DEGREES:
        yield replace(edit, pitch=THATCH_DEGREES)
    attic = building.attic
    home = next((roof for roof in building.roofs if houses(roof, attic)), None)
    if attic and home and edit.form != "flat" and (edit.pitch or edit.steeper):
        custom = usual_roof(building, Random(0))
        pitch = edit.pitch or max((home.pitch or least) + edit.steeper, least - 1)
        while (pitch := math.floor(pitch) + 1) <= most:
            other = replace(edit, pitch=float(pitch), steeper=0.0)
            lost = cramped_cells(building, restyled(building, home, other, custom, is_main=True))
            if len(lost) <= MOST_ATTIC_LOST * len(attic.room_at):
                yield other
                break
    if edit.form and (edit.covering or edit.pitch) and edit.form != "flat":
        yield replace(edit, form=None)
    if attic and home and home in _targets(building, edit):
        yield RemoveStorey(attic.level)
    elif edit.covering == "thatch":
        yield replace(edit, covering=SPIRE_COVERINGS["thatch"])
    elif edit.form == "gabled":
        yield replace(edit, form="hipped")
    if edit.id:
        yield replace(edit, id=None)
