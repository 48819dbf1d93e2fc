"""Settles the top roof early, so that an attic can be planned in it.

The roof that the climate favours is made steeper, or given gables, until enough of the floor under it has room to
stand. A `roof` or a `pitch` that the brief gives is kept.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, regions
from housewright.model.headroom import Headroom
from housewright.model.outline import within_squares
from housewright.model.roofs import Roof
from housewright.model.slopes import is_pitched
from housewright.model.storey import Storey
from housewright.stages.roofs.roof_styles import choose_roof
from housewright.stages.roofs.roofing import at_steep_pitch, fitted, wanted_roofs
from housewright.stages.roofs.wall_heads import wall_heads

LOW_DEGREES = 33.0  # where roofs are usually lower than this, houses have no attic unless it is asked for
PITCHES_DEGREES = (45.0, 50.0)  # that are tried, unless the usual one is steeper
STEEPEST_DEGREES = 56.0  # for an attic that was asked for
AMPLE_SHARE = 0.42  # of the floor under the roof. No steeper roof is tried if the attic takes this much
NARROWEST_M = 1.8  # what is narrower is left to the roof space
SMALLEST_M2 = 7.0


class RoofSpace(NamedTuple):
    roof: Roof
    cells: set[Cell]  # those with room to stand, in one piece


def roof_spaces(building: Building, attic: Storey, firm: bool, rng: Random) -> Iterator[RoofSpace]:
    """Yields the roofs that could hold an attic, which has no rooms yet, from the most fitting to the least."""
    return ranked_spaces(building, attic, _roofs(building, building.storey(attic.level - 1), firm, rng))


def ranked_spaces(building: Building, attic: Storey, roofs: Iterable[Roof]) -> Iterator[RoofSpace]:
    """Yields those of some roofs that have ample room, in order, and then those that have any, the largest first."""
    cramped = []
    for roof in roofs:
        under = roof.cells()
        cells = max(regions(sorted(standing_room(building, attic, roof))), key=len, default=set())
        if len(cells) >= AMPLE_SHARE * len(under) and len(cells) * building.cell**2 >= SMALLEST_M2:
            yield RoofSpace(roof, cells)
        elif len(cells) * building.cell**2 >= SMALLEST_M2:
            cramped.append(RoofSpace(roof, cells))
    yield from sorted(cramped, key=lambda space: -len(space.cells))


def standing_room(building: Building, attic: Storey, roof: Roof) -> set[Cell]:
    """The cells under a roof that could be an attic's floor."""
    headroom = Headroom(replace(building, roofs=(roof,)), attic)
    barred = _barred(building, building.storey(attic.level - 1))
    high = {cell for cell in roof.cells() if cell not in barred and headroom.stands(cell)}
    return within_squares(high, math.ceil(NARROWEST_M / building.cell))


def _barred(building: Building, top: Storey) -> set[Cell]:
    """The cells that bear nothing, that a slanted wall may cut, or that a pediment or a spire stands on."""
    cells = {cell for pediment in top.pediments for cell in pediment.span.beside()} | top.lined_cells
    frail = {name for name, construction in building.constructions.items() if not construction.capacity}
    cells.update(cell for room in top.rooms if room.construction in frail for cell in room.cells())
    for ring in (ring for roof in building.roofs if roof.spire for ring in roof.outline):
        cells.update(Rect.around((math.floor(x), math.floor(y)) for x, y in (e.start for e in ring)).cells())
    return cells


def _roofs(building: Building, top: Storey, firm: bool, rng: Random) -> Iterator[Roof]:
    """Yields the forms and pitches to try for the largest roof on the top storey."""
    brief, custom = building.brief, choose_roof(building, rng)
    if brief.roof == "flat":
        raise DoesNotFit("An attic needs a pitched roof. Set roof to hipped or gabled, or set attic = false.")
    is_low = custom.form == "flat" or (custom.pitch < LOW_DEGREES and not brief.pitch)
    if is_low and not firm:
        return
    custom = replace(custom, form="hipped") if custom.form == "flat" else custom
    wanted = (r for r in wanted_roofs(building, top, custom) if r.form != "flat" and not r.spire)
    main = max((r for r in wanted if r.covering != "canvas"), key=lambda r: len(r.cells()), default=None)
    if main is None:
        raise DoesNotFit(
            "An attic needs a pitched roof that is not a tent's, and the top storey has none. Use another "
            "construction or another seed, or set attic = false."
        )
    is_fixed = brief.roof or building.modules or top.pediments
    forms = dict.fromkeys([main.form, main.form if is_fixed else "gabled"])
    pitches = (*PITCHES_DEGREES, STEEPEST_DEGREES) if firm else PITCHES_DEGREES
    steeper = dict.fromkeys(max(pitch, custom.pitch) for pitch in pitches)
    heads = wall_heads(building, top.level, set(main.cells()))
    for pitch, form in product([None] if brief.pitch else steeper, forms):
        roof = replace(at_steep_pitch(building, main, pitch) if pitch else main, form=form)
        if is_pitched(roof := fitted(building, roof, [], heads)):
            yield roof
