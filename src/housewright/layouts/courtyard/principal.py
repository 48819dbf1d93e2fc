"""The rooms whose place or proportions make the house Roman. Each is reserved before the ranges are divided."""

import math
from collections.abc import Iterable, Sequence
from random import Random

from housewright.errors import DoesNotFit
from housewright.layouts.courtyard.floor import DomusFloor
from housewright.layouts.courtyard.measures import Atrium
from housewright.layouts.courtyard.quarters import Quarter
from housewright.layouts.courtyard.ranges import LIT_CELLS, SLIVER, Bay, Range, Vacancy
from housewright.model.geometry import Rect

DINING_GARDEN_M2 = 100.0  # a garden so large has a second
MOST_DINING_ROOMS = 2
EXEDRA_M = (4.0, 7.0)
EXEDRA_CHANCE = 0.5  # in a garden that is off the axis
KITCHEN_M2 = 15.0
BATH_ROOMS = ("apodyterium", "tepidarium", "caldarium")  # in the order in which one passes through them
BATH_ROOM_M = 4.0
BATHS_CHANCE = 0.3  # for each court beyond those on the axis

# The costs of a place for a dining room or the kitchen, beside the waste that it leaves.
FRONTAGE_COST = 2  # for a dining room, divided by the cells of its wall on the court
DARK_KITCHEN_COST = 2
ATRIUM_KITCHEN_COST = 6  # for a kitchen in a range at the side of an atrium
TABLINUM_KITCHEN_COST = 2  # for one in the tablinum's range
KITCHEN_WALK_M = 10  # of the walk to the back door, that costs 1


def reserve_axis(floor: DomusFloor, rng: Random) -> Quarter:
    """Reserves the rooms on the axis, and returns the household's quarter: its first garden, or else the atrium."""
    for quarter in floor.quarters:
        if quarter.atrium:
            _reserve_atrium(floor, quarter, quarter.atrium)
    atrium = floor.quarters[0]
    home = next((quarter for quarter in floor.quarters if quarter.use == "peristyle"), atrium)
    row = floor.range_of(atrium, floor.street.opposite)
    if row and home is not atrium and home.court.overlap(row.rect.beyond(row.side)):
        # The rooms beside the tablinum have far more wall on the garden than on the atrium.
        row.court, row.side = home.court, floor.street
    for quarter in floor.quarters:
        if quarter.use == "peristyle" and (quarter is home or rng.random() < EXEDRA_CHANCE):
            _reserve_exedra(floor, quarter, rng)
    return home


def _reserve_atrium(floor: DomusFloor, quarter: Quarter, atrium: Atrium) -> None:
    """Reserves the entrance and the tablinum on an atrium's axis, and a wing at the far end of each side."""
    street = floor.street
    for row in [row for row in floor.ranges if row.quarter is quarter]:
        if row.side is street:
            row.add(_centred(row, atrium.entrance), "corridor", "fauces", "through")
        elif row.side is street.opposite:
            row.add(_centred(row, atrium.tablinum), "tablinum", front="through")
        else:
            side = row.extent(quarter.court)
            start = side.start if sum(street.step) > 0 else side.stop - atrium.wing
            row.add_shallow(row.part(start, atrium.wing), "ala", front="open")


def _reserve_exedra(floor: DomusFloor, quarter: Quarter, rng: Random) -> None:
    """Reserves an open room behind a garden, which ends the view along its axis."""
    row, measures = floor.range_of(quarter, floor.street.opposite), floor.measures
    if row is None:
        return
    garden = len(row.extent(quarter.sky))
    least, most = (measures.cells(metres) for metres in EXEDRA_M)
    if widths := [width for width in range(least, min(most, garden) + 1) if width % 2 == garden % 2]:
        width = min(widths, key=lambda width: abs(width - row.depth) + 2 * rng.random())
        row.add(_centred(row, width), "exedra", front="open")


def _centred(row: Range, width: int) -> Rect:
    court = row.extent(row.quarter.court)
    return row.part(court.start + (len(court) - width) // 2, width)


def reserve_dining_room(floor: DomusFloor, choices: Sequence[list[Range]], rng: Random) -> None:
    """Reserves the dining room that every house has, in the first set of ranges that has a place for it."""
    for rows in choices:
        if _dining_room(_indoor(floor, rows), math.inf, rng):
            return
    raise DoesNotFit("There is no place for a dining room. Use a larger size.")


def reserve_further_dining_rooms(floor: DomusFloor, rng: Random) -> None:
    """Reserves more dining rooms on each garden, where they leave no sliver beside them."""
    for quarter in floor.quarters:
        if quarter.use == "peristyle":
            garden_m2 = quarter.sky.area * floor.measures.cell**2
            for _ in range(min(MOST_DINING_ROOMS, 1 + int(garden_m2 / DINING_GARDEN_M2))):
                _dining_room(_indoor(floor, floor.around(quarter)), SLIVER, rng)


def _dining_room(rows: Iterable[Range], waste: float, rng: Random) -> Bay | None:
    places = [
        place
        for row in rows
        for length in row.measures.dining_lengths(row.depth)
        for place in row.places(length)
        if place.waste < waste
    ]

    def cost(place: Vacancy) -> float:
        others = sum(bay.kind == "dining room" for bay in place.row.bays)
        lengthwise = place.length > place.row.depth
        return place.waste + FRONTAGE_COST / place.frontage + others + lengthwise + rng.random()

    return min(places, key=cost).take("dining room", "triclinium", "wide") if places else None


def reserve_kitchen(
    floor: DomusFloor, choices: Sequence[list[Range]], backs: Sequence[Bay], rng: Random
) -> None:
    """Reserves the kitchen in the first set of ranges that has a place for it, and as near the back door as can be."""
    measures = floor.measures

    def cost(place: Vacancy) -> float:
        x, y, w, h = place.rect
        walk = min((abs(x - bay.rect.x) + abs(y - bay.rect.y) for bay in backs[:1]), default=0)
        beside = any(bay.rect.contact(place.rect) for bay in backs[:1])
        neighbours = {bay.kind for bay in place.row.bays}
        return (
            place.waste
            + abs(w * h * measures.cell**2 / KITCHEN_M2 - 1)
            + (0 if beside else 1 + walk * measures.cell / KITCHEN_WALK_M)
            + DARK_KITCHEN_COST * (place.frontage < LIT_CELLS)
            + ATRIUM_KITCHEN_COST * ("ala" in neighbours)
            + TABLINUM_KITCHEN_COST * ("tablinum" in neighbours)
            + rng.random()
        )

    for rows in choices:
        lengths = range(measures.room, 2 * measures.room + 1)
        if places := [p for row in _indoor(floor, rows) for n in lengths for p in row.places(n, frontage=1)]:
            min(places, key=cost).take("kitchen")
            return
    raise DoesNotFit("There is no place for a kitchen. Use a larger size.")


def reserve_baths(floor: DomusFloor, home: Quarter, rng: Random) -> Quarter | None:
    """By chance, reserves baths on the smallest side court that can hold them, and returns its quarter."""
    quarters = [q for q in floor.quarters if q is not home and q.use in ("peristyle", "yard")]
    if rng.random() >= BATHS_CHANCE * len(quarters):
        return None
    measures = floor.measures
    for quarter in sorted(quarters, key=lambda quarter: quarter.sky.area):
        for width in (measures.cells(BATH_ROOM_M), measures.room):
            rows = [row for row in _indoor(floor, floor.around(quarter)) if row.depth <= 2 * width]
            if places := [place for row in rows for place in row.places(width * len(BATH_ROOMS), width)]:
                row, start, length, *_ = min(places, key=lambda place: place.waste + rng.random())
                rects = [row.part(along, width) for along in range(start, start + length, width)]
                rects = max(rects, rects[::-1], key=lambda suite: suite[0].contact(row.court))
                entry = None
                for rect, name in zip(rects, BATH_ROOMS, strict=True):
                    bay = row.add(rect, "bath", name)
                    bay.entry, entry = entry, bay
                return quarter
    return None


def _indoor(floor: DomusFloor, rows: Iterable[Range]) -> list[Range]:
    return [row for row in rows if not floor.is_shop_row(row)]
