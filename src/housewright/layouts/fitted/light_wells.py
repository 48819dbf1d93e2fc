"""Opens light wells in the dark middle of a deep plan."""

from collections.abc import Sequence

from housewright.layouts.fitted.lot import FloorDraft
from housewright.model.geometry import Rect

DEEP_M = 4.0  # a well is at least this far from any other daylight
LEAST_LIT_M2 = 22.0  # of rooms, that a well must light to be worth its own floor


def open_light_wells(lots: Sequence[FloorDraft]) -> list[Rect]:
    """Turns a dark patch of free floor into a shaft wherever that lights enough round it, and returns the shafts."""
    ground, top = lots[0], lots[-1]
    floor = top.floor
    dark = [
        slot for parcel in top.parcels for slot in top.slicing.slots(parcel) if not top.light.beside(slot)
    ]
    wells = []
    offcuts: list[list[Rect]] = [[] for _ in lots]
    for slot in sorted(dark, key=lambda slot: (slot.y, slot.x)):
        if min(slot.w, slot.h) < floor.roomy or not ground.ways.beside(slot):
            continue
        if top.light.within(slot.grown(floor.cells_in(DEEP_M))) or not all(
            lot.is_vacant(slot) for lot in lots
        ):
            continue
        if not all(cell in floor.cells for cell in slot.grown(1).cells()):
            continue
        around = slot.grown(floor.roomy + 1)
        beside = [
            parcel.overlap(around) for parcel in top.parcels.around(around) if parcel.overlap(slot.grown(1))
        ]
        if (sum(part.area for part in beside if part) - slot.area) * floor.cell**2 >= LEAST_LIT_M2:
            wells.append(slot)
            for lot, made in zip(lots, offcuts, strict=True):
                made += lot.add_shaft(slot)
    for lot, made in zip(lots, offcuts, strict=True):
        lot.tidy(made)
    return wells
