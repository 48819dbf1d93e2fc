"""The doors that are part of a villa's idea: its front door, and a garden door behind that on the same axis."""

from collections.abc import Mapping

from housewright.errors import DoesNotFit
from housewright.layouts.villa.floor import Envelope, Role
from housewright.layouts.villa.frontispiece import entrance_hall
from housewright.layouts.villa.ways import Ways
from housewright.model.geometry import Rect, Side, Span
from housewright.model.kinds import RoomKind
from housewright.model.limits import MAX_SIDE_CELLS
from housewright.model.mirrors import centred, images
from housewright.model.openings import double_door_cells

GRAND = (Role.GREAT, Role.GALLERY)  # these have a double door to the garden
DOOR_WALL_CELLS = 3  # of outer wall, for a door and a window


def axial_doors(ways: Ways, kinds: Mapping[Rect, RoomKind], envelope: Envelope, cell: float) -> list[Span]:
    """Returns the spans of the front door and of any garden door, with their mirror images."""
    floor, double = ways.floor, double_door_cells(cell)
    if not (walls := ways.outer_walls(entrance_hall(floor), Side.SOUTH)):
        raise DoesNotFit("The villa's hall has no wall for a front door. Try another seed.")
    front = centred(walls[0], min(walls[0].length, double), ways.mirrors)
    doors = images(front, ways.mirrors)
    behind = min((room for room in floor if room.x <= front.x0 < room.east), key=lambda room: room.y)
    if floor[behind] not in (Role.HALL, Role.PORCH) and all(
        kinds[twin].passable for twin, _ in ways.pairs(behind, behind)
    ):
        for wall in ways.outer_walls(behind, Side.NORTH):
            door = centred(wall, double if floor[behind] in GRAND else 1, ways.mirrors)
            if _faces_the_garden(wall, ways, envelope) and ways.barred.isdisjoint(door.beside()):
                doors += images(door, ways.mirrors)
                break
    return [door for door in doors if envelope.party.isdisjoint(door.beside())]


def _faces_the_garden(wall: Span, ways: Ways, envelope: Envelope) -> bool:
    """Whether a north wall is long enough for a door, and looks away from the house and not into a court."""
    line = Rect(wall.x0, wall.y0, wall.length, 0)
    return (
        wall.length >= DOOR_WALL_CELLS
        and envelope.covered.isdisjoint(line.beyond(Side.NORTH).cells())
        and not any(map(line.beyond(Side.NORTH, MAX_SIDE_CELLS).overlap, ways.floor))
    )
