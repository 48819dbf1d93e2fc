"""A pitched roof's outline: which wall heads get gables, and how far the roof reaches past each."""

import math
from collections.abc import Iterator, Set
from typing import NamedTuple

from housewright.model.building import Building
from housewright.model.geometry import Cell
from housewright.model.polylines import HAIR, dot
from housewright.model.roofs import OVERHANG_M, PEDIMENT_GRADIENT, EdgeKind, Ring, Roof, RoofEdge
from housewright.model.slopes import USUAL_PITCH_DEGREES, Point, gradient_of
from housewright.model.thickness import Thickness, slimness
from housewright.stages.roofs.wall_heads import Head

DRIP_M = 0.0215  # the same, over a party wall or a narrow light well
SLOT_SHARE = 0.2  # of a narrow gap, that the eaves on each side may take
CORNICE_M = 0.16  # eaves that run into a pediment end inside its cornice
LEAST_GABLE_M = 2.6
MAX_MITRE = 2.5  # how far a corner may stand out, in overhangs
GABLE_SQUARENESS = 0.9  # the least sine of the corners beside a gable, which is 26° out of square
LEAST_EAVES_CELLS = 0.05
SLIVER_CELLS = 2  # that may lie between a true wall and the cells behind it
PEDIMENT_DEGREES = round(math.degrees(math.atan(PEDIMENT_GRADIENT)), 2)
DECIMALS = 3  # of a cell


class Trim(NamedTuple):
    """How the roof ends at a wall head."""

    head: Head
    kind: EdgeKind
    reach: float  # past its line, in cells
    pitch: float | None = None


def outline(building: Building, roof: Roof, rings: list[list[Head]], guttered: bool) -> tuple[Ring, ...]:
    """A `guttered` roof falls toward a taller wall, where another would run into it."""
    cells = set(roof.cells()) if roof.form == "gabled" else set()
    cornice = (Thickness.of(building).outward + CORNICE_M * slimness(building)) / building.cell
    found = []
    for ring in rings:
        if len(trims := _trims(building, ring, guttered)) < 3:
            continue
        for index in _gables(building, roof, trims, cells) if cells else ():
            trims[index] = trims[index]._replace(kind="verge")
        pairs = zip(trims[-1:] + trims[:-1], trims, strict=True)
        found.append(tuple(edge for last, trim in pairs for edge in _corner(last, trim, cornice)))
    return tuple(found)


def _trims(building: Building, ring: list[Head], guttered: bool) -> list[Trim]:
    """The trim of each head of a ring. Eaves bridge any nook in a true wall that is too small for them to go into."""
    while len(ring) >= 3:
        trims = [_trim(building, ring, index, guttered) for index in range(len(ring))]
        if (nook := next(_nooks(trims), None)) is None:
            return trims
        before, after, *others = ring[nook - 1 :] + ring[: nook - 1]
        bridge = max(before, after, key=lambda head: head.length)._replace(start=before.start, end=after.end)
        ring = [bridge._replace(on_line=True)] * (bridge.length > HAIR) + others
    return []


def _nooks(trims: list[Trim]) -> Iterator[int]:
    """Yields the index of each head that starts in an inside corner which would leave some eaves no length."""
    count = len(trims)
    for index, trim in enumerate(trims):
        last, following = trims[index - 1], trims[(index + 1) % count]
        if trim.head.on_line or last.head.on_line or following.head.on_line:
            (*_, first), (second, *_) = _corner(last, trim, 0), _corner(trim, following, 0)
            (x0, y0), (x1, y1) = first.start, second.start
            if dot((x1 - x0, y1 - y0), trim.head.heading) < LEAST_EAVES_CELLS:
                turns = {
                    index: last.head.turn(trim.head),
                    (index + 1) % count: trim.head.turn(following.head),
                }
                corner = min(turns, key=turns.__getitem__)
                if turns[corner] < HAIR and trims[corner - 1].reach and trims[corner].reach:
                    yield corner


def _trim(building: Building, ring: list[Head], index: int, guttered: bool) -> Trim:
    head, cell, scale = ring[index], building.cell, slimness(building)
    face = Thickness.of(building).outward / cell
    least = face + DRIP_M * scale / cell
    match head.beyond:
        case "party":
            return Trim(head, "verge", least + head.proud)
        case "pediment":
            return Trim(head, "verge", 0.0, PEDIMENT_DEGREES)
        case "taller":
            return Trim(head, "eaves", 0.0) if guttered else Trim(head, "abutment", 0.0)
        case "level":
            return Trim(head, "eaves", 0.0)
    reach = max(least, min(face + OVERHANG_M * scale / cell, SLOT_SHARE * head.gap))
    before, after = ring[index - 1], ring[(index + 1) % len(ring)]
    corners = (before, before.turn(head)), (after, head.turn(after))
    flanking = any(other.beyond == "pediment" and turn > 0 for other, turn in corners)
    return Trim(head, "eaves", reach + head.proud, PEDIMENT_DEGREES if flanking else None)


def _gables(building: Building, roof: Roof, trims: list[Trim], cells: Set[Cell]) -> Iterator[int]:
    """The ends of wings: each is a whole side between two outer corners, and no wider than its wing is long.

    The caller makes each a verge before asking for the next, as two gables never meet at a corner.
    """
    widest = 2 * roof.rise / gradient_of(roof.pitch or USUAL_PITCH_DEGREES) / building.cell
    above = building.over(roof.level).room_at

    def beside(index: int) -> tuple[Trim, Trim]:
        return trims[index - 1], trims[(index + 1) % len(trims)]

    def rank(index: int) -> tuple[bool, float, bool]:
        head = trims[index].head
        leaning = any(trim.kind == "abutment" for trim in beside(index))
        return leaning, head.length, head.start[1] == head.end[1]

    for index in sorted(range(len(trims)), key=rank):
        (head, _, _, pitch), (before, after) = trims[index], beside(index)
        kinds = {before.kind, after.kind}
        span = head.length + before.reach + after.reach
        if (
            head.beyond == "air"
            and pitch is None
            and "eaves" in kinds
            and "verge" not in kinds
            and min(before.head.turn(head), head.turn(after.head)) >= GABLE_SQUARENESS
            and head.length * building.cell >= LEAST_GABLE_M
            and span * (1 + ("abutment" in kinds)) <= widest + 1e-6
            and head.length <= _wing(head, cells, above.keys())
        ):
            yield index


def _wing(head: Head, cells: Set[Cell], taller: Set[Cell]) -> int:
    """How many cells the roof runs back from the middle of a wall: twice that, if it runs into a taller one."""
    dx, dy = head.heading
    runs = []
    for along in (head.length / 2 - 0.25, head.length / 2 + 0.25):
        x, y = head.start[0] + along * dx - dy / 2, head.start[1] + along * dy + dx / 2
        run, sliver = 0, SLIVER_CELLS * head.on_line
        while (cell := (math.floor(x - run * dy), math.floor(y + run * dx))) in cells or run < sliver:
            run += 1
        runs.append(run * (1 + (cell in taller)))
    return min(runs)


def _corner(last: Trim, trim: Trim, cornice: float) -> Iterator[RoofEdge]:
    """The edge that starts where two stretches meet, after a short verge if they are in line."""
    (x, y), (ax, ay), (bx, by) = trim.head.start, last.head.heading, trim.head.heading
    sine = last.head.turn(trim.head)
    if abs(sine) <= HAIR and last.head.beyond != trim.head.beyond:
        shift = cornice * ((last.head.beyond == "pediment") - (trim.head.beyond == "pediment"))
        x1, y1 = x + shift * ax, y + shift * ay
        if last.reach != trim.reach:
            pitch = PEDIMENT_DEGREES if shift else None
            yield RoofEdge(_rounded(x1 + ay * last.reach, y1 - ax * last.reach), "verge", pitch)
        yield RoofEdge(_rounded(x1 + by * trim.reach, y1 - bx * trim.reach), trim.kind, trim.pitch)
        return
    far = max(last.reach, trim.reach)
    dx, dy = ax * trim.reach - bx * last.reach, ay * trim.reach - by * last.reach
    if (ax * bx + ay * by <= 0 and abs(sine) > HAIR) or math.hypot(dx, dy) < MAX_MITRE * far * abs(sine):
        dx, dy = dx / sine, dy / sine
    else:  # they are so nearly in line that they would meet far away
        scale = far / max(1 + ax * bx + ay * by, HAIR)
        dx, dy = (ay + by) * scale, -(ax + bx) * scale
    yield RoofEdge(_rounded(x + dx, y + dy), trim.kind, trim.pitch)


def _rounded(x: float, y: float) -> Point:
    return round(x, DECIMALS) + 0.0, round(y, DECIMALS) + 0.0
