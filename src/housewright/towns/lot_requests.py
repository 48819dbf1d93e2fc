"""Decides what buildings a town has, and what each asks of its lot, in order from the forum outward."""

import math
from collections.abc import Mapping, Set
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright import pipeline
from housewright.errors import HousewrightError
from housewright.model.fabric import Fabric, usual_fabric
from housewright.model.geometry import Side
from housewright.model.plan import GROUND_FLOOR_M
from housewright.model.thickness import INNER_WALL_M
from housewright.model.town_charter import Charter, Dedication, Pattern, Trade, customs
from housewright.readers.town import TEMPLE
from housewright.solids.stacks import Walling, choose_stack, wallings_for
from housewright.stages.ground.outside_steps import EASY_SLOPE, LANDING_M, ONE_STEP_M
from housewright.towns.access import room_needed

SAMPLES = 5  # built of a brief that has no trade, to learn its sizes
SLACK = 0.3  # past the largest of those, as a share of how much they differ
FAVOUR = 4.0  # how much commoner the town's favourite cladding is than elsewhere
TALLEST = 0.8  # the chance of each further storey, for the innermost house of a trade
RAGGED = 0.05  # of the edge of the terraces, as a share of the houses
LEAST_GARDEN_CELLS = 2
GRAND_M2 = 330.0  # a building so large chooses its site before the rows are filled
TEMPLE_PODIUM_M = 1.7
PRECINCT_M = 3.0  # to each side of a temple
PARTY_WALLS = (Side.EAST, Side.WEST)

Size = tuple[int, int]  # in cells


class LotRequest(NamedTuple):
    """What one building asks of its lot."""

    brief: str
    place: float  # from 0, at the forum, to 1
    cell: float
    sizes: list[Size]  # that would do, the best first
    sized: bool  # it is built to the size that it gets. Else that is only the room that it may take
    storeys: int
    blind: tuple[Side, ...] = ()
    terraced: bool = False  # it may have windows in a blind side that no neighbour covers
    garden: int = 0  # in cells, to each side that is not blind
    forecourt: float = 0.0
    podium: float = GROUND_FLOOR_M
    stack: tuple[Walling, ...] = ()  # where the town chooses the walls
    wall: float = 0.0  # how far they reach outward from the grid
    landmark: bool = False
    temple: Dedication | None = None

    @property
    def area(self) -> float:
        return self.sizes[0][0] * self.sizes[0][1] * self.cell**2

    @property
    def grand(self) -> bool:
        return self.area >= GRAND_M2


class _Sizing(NamedTuple):
    """A trade, which is a town's customs for one brief, with the sizes of its buildings worked out."""

    trade: Trade
    sizes: list[Size]
    sized: bool
    podium: float


def households(
    charter: Charter, patterns: Mapping[str, Pattern], own: Set[str], rng: Random
) -> list[LotRequest]:
    """A request for each house, from the forum outward. Each brief has as many as its share of the mix gives."""
    counts = quotas(charter.mix, charter.houses)
    sizings = {name: _sizing(name, patterns[name], name in own) for name, count in counts.items() if count}
    drawn = sorted(
        (rng.uniform(*sizing.trade.zone), name)
        for name, sizing in sizings.items()
        for _ in range(counts[name])
    )
    local = [n for n, c in usual_fabric().claddings.items() if c.is_found(charter.terrain, charter.culture)]
    favourite = rng.choice([name for name in local if usual_fabric().claddings[name].commonness])
    fabrics = {name: _favouring(fabric_of(patterns[name]), favourite) for name in sizings}
    return [
        _request(name, patterns[name], sizings[name], fabrics[name], (rank + 0.5) / len(drawn), charter, rng)
        for rank, (_, name) in enumerate(drawn)
    ]


def temples(charter: Charter) -> list[LotRequest]:
    cell, garden = charter.cell, math.ceil(PRECINCT_M / charter.cell)
    plain = LotRequest(TEMPLE, 0, cell, [], sized=True, storeys=1, garden=garden, podium=TEMPLE_PODIUM_M)
    return [
        plain._replace(sizes=[(round(each.size[0] / cell), round(each.size[1] / cell))], temple=each)
        for each in customs().temples
        if charter.temples and charter.houses >= each.houses
    ]


def quotas(shares: Mapping[str, float], total: int) -> dict[str, int]:
    """Whole numbers in the given shares that add up to the total, by the method of the largest remainder."""
    exact = {name: total * share / math.fsum(shares.values()) for name, share in shares.items()}
    counts = {name: math.floor(amount) for name, amount in exact.items()}
    for name in sorted(exact, key=lambda name: counts[name] - exact[name])[: total - sum(counts.values())]:
        counts[name] += 1
    return counts


def steps_cells(podium: float, cell: float) -> int:
    """The cells of ground that the steps from a raised floor need, with one at their foot."""
    return math.ceil((podium / EASY_SLOPE + LANDING_M) / cell) + 1 if podium > ONE_STEP_M else 0


def fabric_of(pattern: Pattern) -> Fabric:
    return pattern.kit.fabric if pattern.kit else usual_fabric()


def _favouring(fabric: Fabric, name: str) -> Fabric:
    cladding = fabric.claddings[name]
    return fabric | Fabric(claddings={name: replace(cladding, commonness=FAVOUR * cladding.commonness)})


def _in_cells(least: float, most: float, cell: float) -> range:
    fewest = math.ceil(least / cell)
    return range(fewest, max(fewest, int(most / cell)) + 1)


def _sizing(name: str, pattern: Pattern, own: bool) -> _Sizing:
    """The sizes and the podium of a brief's buildings: from the customs, or else measured on some samples."""
    brief = pattern.brief
    if trade := None if own else customs().trades.get(name):
        widths, depths = (_in_cells(*extent, brief.cell) for extent in (trade.width, trade.depth))
        return _Sizing(trade, list(product(widths, depths)), True, trade.podium or GROUND_FLOOR_M)
    try:
        samples = [
            pipeline.build(replace(brief, seed=seed, furnished=False, heist=None), kit=pattern.kit)
            for seed in range(SAMPLES)
        ]
    except HousewrightError as refusal:
        raise HousewrightError(f"The mix's brief {name!r} can't be built. {refusal}") from None
    sizes = sorted({room_needed(sample) for sample in samples})
    if not (sized := brief.traits.plans_round_list):
        sides = zip(*sizes, strict=True)
        width, depth = (max(side) + round(SLACK * (max(side) - min(side))) for side in sides)
        sizes = [(width, depth)]
    podium = max(sample.ground_storey.elevation for sample in samples)
    return _Sizing(Trade((0, 0), (0, 0)), sizes, sized, podium)


def _request(
    name: str, pattern: Pattern, sizing: _Sizing, fabric: Fabric, place: float, charter: Charter, rng: Random
) -> LotRequest:
    trade, brief = sizing.trade, pattern.brief
    storeys = brief.storeys or 1
    if trade.storeys:
        (least, most), (inner, outer) = trade.storeys, trade.zone
        tall = TALLEST * (outer - place) / (outer - inner or 1) * (charter.terraced > 0)
        storeys = least + sum(rng.random() < tall for _ in range(most - least))
    terraced = trade.terraces and 0 < charter.terraced > place + rng.uniform(-RAGGED, 0)
    blind = PARTY_WALLS if terraced else () if trade.terraces else brief.blind
    choices = [wallings_for(brief, level, fabric) for level in range(storeys)]
    stack = tuple(choose_stack(choices, fabric, rng)) if brief.traits.plans_round_list else ()
    constructions = [walling.construction for walling in stack] or fabric.constructions
    thickness = max(INNER_WALL_M, *(fabric.constructions[each].thickness for each in constructions))
    garden = rng.uniform(*trade.garden) if place > charter.terraced else 0
    return LotRequest(
        name,
        place,
        brief.cell,
        sizes=rng.sample(sizing.sizes, len(sizing.sizes)),
        sized=sizing.sized,
        storeys=storeys,
        blind=blind,
        terraced=terraced,
        garden=max(LEAST_GARDEN_CELLS, round(garden / brief.cell), steps_cells(sizing.podium, brief.cell)),
        forecourt=0 if blind or place < charter.terraced else rng.uniform(*trade.forecourt),
        podium=sizing.podium,
        stack=stack,
        wall=thickness - INNER_WALL_M / 2,
        landmark=trade.landmarks,
    )
