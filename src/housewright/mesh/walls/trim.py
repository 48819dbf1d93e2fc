"""What is set on a wall's outer face: courses, quoins, sills, lintels and shutters."""

from housewright.mesh.bars import BACK, BOTTOM, EDGES, ENDS, Bars, Corners, Interval
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Surface
from housewright.mesh.walls import dressings, framing, modules
from housewright.mesh.walls.dressings import Dressing
from housewright.mesh.walls.facades import SHARP_MITRE, OuterFace, facades
from housewright.model.style import style_of
from housewright.shell import Shell
from housewright.solids.boxes import Box

# Heights are from the floor. They are odd, so that no ledge is level with a roof, a step or a cornice.
BASE_COURSE_M, BASE_OUT_M = (0.0, 0.263), 0.036
STRING_COURSE_M, STRING_OUT_M = (-0.135, 0.043), 0.056
QUOIN_M, QUOIN_LENGTHS_M, QUOIN_OUT_M, QUOIN_JOINT_M = 0.37, (0.52, 0.3), 0.019, 0.014
CORNER_BOARD_M = 0.13
JAMB_M, JAMB_OUT_M = 0.13, 0.027
LINTEL_M, LINTEL_OUT_M = 0.2, 0.042
SILL_M, SILL_OUT_M = 0.085, 0.083
HOOD_M, HOOD_OUT_M = 0.09, 0.13
LINING_M = 0.004  # how far the stone of a window's surround stands proud of the reveal
RECESS_M = 0.12  # of a window in masonry
WIDEST_SHUTTER_M, SHUTTER_OUT_M = 0.55, 0.047
LEDGE_M, LEDGE_OUT_M = 0.08, 0.016  # across a shutter
UNDER_CEILING_M = 0.007


def trim(shell: Shell, flat: bool = False) -> list[Surface]:
    """The trim of all a storey's outer faces. If it is to be `flat`, it has fewer triangles."""
    building, storey = shell.building, shell.storey
    if storey.attic or not dressings.has_ornament(building):
        return []
    bounds = (piece.bounding_box() for piece in modules.hollows(building, storey))
    hollows = tuple(Box(x0, y0, x1, y1) for x0, y0, _, x1, y1, _ in bounds)
    faces = facades(shell, hollows) if hollows else facades(shell)
    bars, classical = Bars(flat), style_of(building.brief).classical_trim
    for face in faces:
        if face.cramped or face.height < 1:
            continue
        bars.plane, dressing = face.plane, dressings.dressing(building, face.room)
        bars.corners = Corners(face.length, *face.mitres)
        foot = 0.0 if storey.below_ground else _course(bars, face, dressing, storey.above_ground)
        if dressing.framed:
            framing.frame(bars, face, foot)
            continue
        if dressing.quoins:
            _quoins(bars, face, dressing.trim, foot)
        elif not dressing.masonry:
            for across in _at_corners(face, CORNER_BOARD_M, (foot, face.height)):
                bars.bar(dressing.trim, across, (foot, face.height), (0, QUOIN_OUT_M), BACK | EDGES)
        for index, gap in enumerate(face.gaps):
            if gap.opening:
                _surround(bars, face, index, dressing, classical)
            if gap.opening and gap.opening.is_window and dressing.shutters:
                _shutters(bars, face, index, dressings.shutters(building))
    return bars.surfaces()


def _course(bars: Bars, face: OuterFace, dressing: Dressing, upstairs: bool) -> float:
    """The band at the foot of a face. Returns the height of its top."""
    up, out = (STRING_COURSE_M, STRING_OUT_M) if upstairs else (BASE_COURSE_M, BASE_OUT_M)
    if not upstairs and not dressing.masonry:
        up = (0.0, framing.PLATE_M)
    for across in face.clear((0, face.length), up):
        bars.bar(dressing.trim, across, up, (0, out), BACK | BOTTOM * (not upstairs))
    return up[1]


def _at_corners(face: OuterFace, length: float, up: Interval) -> list[Interval]:
    """A piece at each end that is a corner, less what the surround of an opening takes."""
    length = min(length, face.length / 2 - QUOIN_JOINT_M)
    pieces = zip(face.mitres, ((0, length), (face.length - length, face.length)), strict=True)
    ends = (piece for mitre, piece in pieces if mitre > SHARP_MITRE)
    return [part for piece in ends for part in face.clear(piece, up, LINTEL_M + 0.01)]


def _quoins(bars: Bars, face: OuterFace, stone: Finish, foot: float) -> None:
    """Long and short in turn, and the other way about on the face round the corner. Flat ones are twice as tall."""
    count = max(round((face.height - foot) / (QUOIN_M * (1 + bars.flat))), 1)
    rise = (face.height - UNDER_CEILING_M - foot) / count
    first = abs(face.plane.dx) > abs(face.plane.dz)
    for index in range(count if max(face.mitres) > SHARP_MITRE else 0):
        up = foot + index * rise + QUOIN_JOINT_M, foot + (index + 1) * rise
        for across in _at_corners(face, QUOIN_LENGTHS_M[(index + first) % 2], up):
            bars.bar(stone, across, up, (0, QUOIN_OUT_M), BACK | BOTTOM)


def _surround(bars: Bars, face: OuterFace, index: int, dressing: Dressing, classical: bool) -> None:
    left, right, sill, head, opening = face.gaps[index]
    finish, window, top = dressing.trim, bool(opening and opening.is_window), face.height - UNDER_CEILING_M
    # Beside a nook or a corner, it keeps out of the way of whatever is on the next face.
    spare = max(min(face.elbow_room(index)) - LINING_M, 0)
    jamb, wing = min(JAMB_M, 0.8 * spare), min(JAMB_M + 0.04, spare)
    lining, back = (LINING_M, -RECESS_M * dressing.masonry) if window else (0.0, 0.0)
    wide = left - wing, right + wing
    lintel = min(head + (LINTEL_M if dressing.masonry else JAMB_M), top)
    bars.bar(finish, wide, (head - lining, lintel), (back, LINTEL_OUT_M))
    if classical and lintel + 3 * HOOD_M < top:
        eaves = min(wing + HOOD_M, spare)
        bars.bar(finish, (left - eaves, right + eaves), (lintel, lintel + HOOD_M), (0, HOOD_OUT_M))
    if window and sill > BASE_COURSE_M[1] + SILL_M:
        bars.bar(finish, wide, (sill - SILL_M, sill + lining), (back, SILL_OUT_M))
    if (dressing.jambs and not bars.flat) or not window:
        foot = max(sill + lining, STRING_COURSE_M[1]) if window else sill
        # A door's jambs stand clear of the course that ends at them.
        inset = lining if window else -LINING_M / 2
        for across in ((left - jamb, left + inset), (right - inset, right + jamb)):
            bars.bar(finish, across, (foot, head - lining), (back, JAMB_OUT_M), BACK | EDGES)


def _shutters(bars: Bars, face: OuterFace, index: int, finish: Finish) -> None:
    """Folded back on the wall, where there is room for both."""
    left, right, sill, head, _ = face.gaps[index]
    width, hinge = (right - left) / 2, JAMB_M / 3
    if width > WIDEST_SHUTTER_M or min(face.elbow_room(index)) < width + hinge + LINING_M:
        return
    low, high = sill + 0.021, head - 0.021
    for start in (left - hinge - width, right + hinge):
        bars.bar(finish, (start, start + width), (low, high), (JAMB_OUT_M, SHUTTER_OUT_M), BACK | BOTTOM)
        for ledge in () if bars.flat else (low + 0.15, high - 0.23):
            depth = SHUTTER_OUT_M, SHUTTER_OUT_M + LEDGE_OUT_M
            bars.bar(finish, (start, start + width), (ledge, ledge + LEDGE_M), depth, BACK | BOTTOM | ENDS)
