"""Gives the lesser rooms their purposes, by the court that they open on, their size and their light."""

from collections import Counter
from random import Random

from housewright.layouts.courtyard.floor import DomusFloor
from housewright.layouts.courtyard.ranges import LIT_CELLS, Bay
from housewright.model.brief import Brief
from housewright.model.kinds import usual
from housewright.model.levels import above_ground, on_ground

# The kinds that are dealt around each sort of court, each with its share of the rooms that suit it.
KINDS: dict[str, dict[str, float]] = {
    "atrium": {"diaeta": 1, "oecus": 1},
    "peristyle": {"bedroom": 3, "diaeta": 1.5, "oecus": 2},
    "yard": {"cella": 3, "store": 2, "bakery": 0.6, "weaving room": 0.5},
    "upstairs": {"bedroom": 5, "diaeta": 1, "oecus": 1},
}
SIDE_SHOP_CHANCE = 0.6  # that the rooms with no court, along one side street, are let as shops
# What a room is called when the brief wants a window in its kind, and it has no wall on the open air.
WINDOWLESS = {"bedroom": "cubiculum", "dining room": "triclinium", "kitchen": "culina"}
UNLIT = ("store", "privy", "vault", "closet", "pantry", "buttery", "room", "shop", "landing")  # need no light
OPEN_FRONTED = ("oecus", "diaeta")


def assign_purposes(floor: DomusFloor, rng: Random) -> None:
    shell = floor.shell
    shopping = {shell.street} | {
        side for side in shell.outer_walls(shell.rect) if rng.random() < SIDE_SHOP_CHANCE
    }
    for quarter in floor.quarters:
        dealt: Counter[str] = Counter()
        bays = [bay for row in floor.around(quarter) for bay in row.bays if not bay.kind]
        for bay in rng.sample(bays, len(bays)):
            lit = bay.frontage >= LIT_CELLS
            streets = shopping.intersection(shell.outer_walls(bay.rect)) if on_ground(floor.level) else set()
            if min(bay.rect.w, bay.rect.h) < LIT_CELLS:
                bay.kind = "store"
            elif floor.on_street(bay.rect) and bay.row.side is shell.street:
                bay.kind = "shop"
            elif not lit:
                bay.kind = "shop" if streets and not bay.frontage else "store"
            elif any(other.kind == "ala" for other in bay.row.bays):
                bay.kind = "bedroom"
            else:
                kinds = KINDS["upstairs" if above_ground(floor.level) else quarter.use]
                area = bay.rect.area * shell.measures.cell**2
                bay.kind = min(kinds, key=lambda k: (_misfit(k, area), (dealt[k] + rng.random()) / kinds[k]))
                bay.front = "wide" if bay.kind in OPEN_FRONTED else "door"
                dealt[bay.kind] += 1


def _misfit(kind: str, area: float) -> float:
    """By how many times an area is too large or small for a kind. A Roman bedroom may be half the least."""
    least, most = usual(kind).area
    return max(1, area / most, (least / 2 if kind == "bedroom" else least) / area)


def heed_windows(floor: DomusFloor, brief: Brief) -> None:
    """A brief that wants a true window in every bedroom gets a cubiculum where only the court gives light."""
    for bay in floor.bays():
        if bay.kind in WINDOWLESS and brief.kind(bay.kind).window == "needed" and not airy(floor, bay):
            bay.kind = WINDOWLESS[bay.kind]


def airy(floor: DomusFloor, bay: Bay) -> bool:
    """Whether it has a wall on the open air, with room for a window as well as a door."""
    in_yard = bay.row.quarter.use == "yard" and bay.front == "door" and bay.frontage >= LIT_CELLS
    return in_yard or any(wall.length >= LIT_CELLS for wall in floor.shell.outer_walls(bay.rect).values())
