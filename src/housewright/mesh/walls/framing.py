"""The timbers of a half-timbered face: posts at its ends and its jambs, studs between, rails and braces."""

import math
from itertools import pairwise

from housewright.mesh.bars import BACK, EDGES, ENDS, Bars, Interval
from housewright.mesh.finishes import TIMBER
from housewright.mesh.walls.facades import SHARP_MITRE, Gap, OuterFace

PLATE_M, CORNER_POST_M, POST_M, RAIL_M, BRACE_M = 0.17, 0.19, 0.14, 0.12, 0.13
PLATE_OUT_M, POST_OUT_M, RAIL_OUT_M, BRACE_OUT_M = 0.041, 0.031, 0.024, 0.017
SILL_OUT_M = 0.07
WIDEST_PANEL_M = 1.15
NARROWEST_PANEL_M = 0.12  # two posts that would leave less are one
NARROWEST_BRACED_M = 0.45
MID_RAIL_M = 0.9  # its top, level with the usual sill
UNDER_CEILING_M = 0.003


def frame(bars: Bars, face: OuterFace, foot: float) -> None:
    """From the top of the sole plate up."""
    top = face.height - PLATE_M
    for across in face.clear((0, face.length), (top, face.height)):
        bars.bar(TIMBER, across, (top, face.height - UNDER_CEILING_M), (0, PLATE_OUT_M))
    uprights = posts(face)
    for post in uprights:
        bars.bar(TIMBER, post, (foot, top), (0, POST_OUT_M), BACK | EDGES)
    for index, ((_, left), (right, _)) in enumerate(pairwise(uprights)):
        gaps = [gap for gap in face.gaps if gap.left < right - 0.01 and gap.right > left + 0.01]
        from_right = len(uprights) - 2 - index
        if gaps:
            if len(gaps) == 1 and gaps[0].opening:
                _round_opening(bars, (left, right), (foot, top), gaps[0])
        elif right - left > NARROWEST_BRACED_M and min(index, from_right) % 3 == 0 and not face.is_chord:
            _brace(bars, (left, right), (foot, top), rising=index > from_right)
        else:
            low = min(MID_RAIL_M, top / 2) - RAIL_M
            bars.bar(TIMBER, (left, right), (low, low + RAIL_M), (0, RAIL_OUT_M), BACK | ENDS)


def posts(face: OuterFace) -> list[Interval]:
    """From the left. Each pier of wall has one at either end, and studs evenly between them."""
    reach, found = (0, face.length), []
    first, last = (CORNER_POST_M if abs(mitre) > SHARP_MITRE else POST_M / 2 for mitre in face.mitres)
    for start, end in face.clear(reach, (0, face.height)):
        left = start + (first if start == reach[0] else POST_M)
        right = end - (last if end == reach[1] else POST_M)
        if right - left < NARROWEST_PANEL_M:
            found.append((start, end))
            continue
        panels = math.ceil(round((right - left + POST_M) / (WIDEST_PANEL_M + POST_M), 6))
        pitch = (right - left + POST_M) / panels
        studs = [(left + index * pitch - POST_M, left + index * pitch) for index in range(1, panels)]
        found += [(start, left), *studs, (right, end)]
    return found


def _round_opening(bars: Bars, across: Interval, up: Interval, gap: Gap) -> None:
    """A head, and under a window a sill with a chevron of braces."""
    left, right = across
    if gap.head < up[1]:
        head = gap.head + RAIL_M if gap.head + RAIL_M + NARROWEST_PANEL_M / 2 < up[1] else up[1]
        bars.bar(TIMBER, across, (gap.head, head), (0, RAIL_OUT_M), BACK | ENDS)
    if gap.sill - RAIL_M > up[0]:
        bars.bar(TIMBER, (left - 0.03, right + 0.03), (gap.sill - RAIL_M, gap.sill), (0, SILL_OUT_M))
        middle, apron = (left + right) / 2, (up[0], gap.sill - RAIL_M)
        if min(middle - left, apron[1] - apron[0]) > 2 * BRACE_M:
            _brace(bars, (left, middle), apron, rising=True)
            _brace(bars, (middle, right), apron, rising=False)


def _brace(bars: Bars, across: Interval, up: Interval, rising: bool) -> None:
    """From corner to corner of a panel. One that is rising has its head at the right."""
    left, right = across
    cut = min(BRACE_M * math.hypot(right - left, up[1] - up[0]) / (up[1] - up[0]), (right - left) / 3)
    ends = (left, left + cut), (right - cut, right)
    foot, head = ends if rising else ends[::-1]
    bars.leaning(TIMBER, foot, head, up, (0, BRACE_OUT_M), BACK | EDGES)
