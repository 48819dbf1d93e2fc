"""Universal VTT: a storey's battle map, with the walls, doors, windows and lights that a virtual tabletop needs.

Places are in squares from the image's top left corner, which is the map's origin. All that blocks sight goes in
`line_of_sight`: by default Foundry's importer leaves out `objects_line_of_sight`, and Roll20's sees through it.
"""

import base64
import math
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import msgspec
import shapely

from housewright.draw.battlemap.frame import frame_of, most_pixels
from housewright.draw.battlemap.light import LAMPLIGHT
from housewright.draw.battlemap.sheet import Atlas, MapSettings
from housewright.draw.canvas import HAIR_M, Line, Point, lines_of
from housewright.draw.underground import earth
from housewright.draw.wording import storey_name
from housewright.errors import warn
from housewright.model.building import Building
from housewright.model.classical import Column
from housewright.model.geometry import Rect
from housewright.model.levels import below_ground
from housewright.model.limits import MAX_STOREYS
from housewright.model.storey import Opening, Storey
from housewright.shell import Shell, shell_of
from housewright.shell.apertures import Aperture
from housewright.shell.strips import Strip
from housewright.solids.boxes import Box
from housewright.solids.furniture.placement import lamps
from housewright.writers import png
from housewright.writers.options import Options

FORMAT = 0.3
WEBP_QUALITY = 85
WEBP_EFFORT = 2  # of 6; more takes twice as long, to save a twentieth
FOUNDRY_PX = 100  # to a square of the grid that its importer gives a scene, whatever the file says
COLUMN_DIAMETERS = 0.8  # the side of the square that stands for a round shaft: about as wide, on average
# Of a wall or a column, in squares. Foundry's importer may drop points that are under 0.3 apart.
LEAST_SIDE = 0.32
STRAY = 0.04  # in squares, by which a curve may move to lose a point


def is_for_players(building: Building, options: Options) -> bool:
    return options.view != "gm"


def write_files(building: Building, path: Path, options: Options) -> dict[Path, bytes]:
    """The ground storey takes the name, and the others lie beside it. A storey that is asked for is alone."""
    storeys = building.picked(options.storey)
    named = min(storeys, key=lambda storey: abs(storey.level))
    pixels = options.pixels or (FOUNDRY_PX if most_pixels(*frame_of(building)[2:]) >= FOUNDRY_PX else None)
    # The tabletop draws its own grid, and opens its own doors.
    secrets = not is_for_players(building, options)
    atlas = Atlas(building, MapSettings(pixels, grid=bool(options.grid), secrets=secrets, leaves=False))
    if pixels is None:
        warn(
            f"The map is too large for {FOUNDRY_PX} pixels a square, so it has {atlas.pixels}. "
            f"In Foundry, set the scene's grid size to {atlas.pixels}."
        )
    return {
        path if each is named else _beside(path, each.level, each.attic): _file(atlas, each)
        for each in storeys
    }


def former_files(path: Path) -> list[Path]:
    """The file that each storey of any building would have beside the path."""
    levels = range(-MAX_STOREYS, MAX_STOREYS + 1)
    return [*(_beside(path, level) for level in levels), _beside(path, MAX_STOREYS, attic=True)]


def _beside(path: Path, level: int, attic: bool = False) -> Path:
    name = storey_name(level, attic).lower() if attic or below_ground(level) else f"storey {level}"
    return path.with_stem(f"{path.stem}-{name.replace(' ', '-')}")


def _file(atlas: Atlas, storey: Storey) -> bytes:
    building, frame = atlas.building, atlas.frame
    shell = shell_of(building, storey)
    walls = [
        [(round(x / building.cell, 6), round(y / building.cell, 6)) for x, y in line]
        for line in shell.screens(lambda way: way.passable or way.traits.sight)
    ]
    merged = lines_of(shapely.line_merge(shapely.MultiLineString(walls)))
    if storey.below_ground:
        merged += _brink(shell, frame)
    screens = [part for line in merged for part in _spaced(line)]
    screens += (_outline(column, building.cell) for column in storey.columns)
    lights = [
        {
            "position": _point(frame, lamp.at, building.cell),
            "range": round(lamp.reach / building.cell, 2),
            "intensity": 1.0,
            "color": f"ff{LAMPLIGHT[1:]}",
            "shadows": True,
        }
        for lamp in lamps(building, storey)
    ]
    portals = [_portal(frame, gap, building.cell) for gap in shell.apertures if _is_portal(gap.opening)]
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "resolution": {
                "map_origin": {"x": 0, "y": 0},
                "map_size": {"x": frame.w, "y": frame.h},
                "pixels_per_grid": atlas.pixels,
            },
            "line_of_sight": [[_point(frame, at) for at in line] for line in screens],
            "objects_line_of_sight": [],
            "portals": portals,
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "lights": lights,
            "image": _image(atlas, storey),
        }
    )


def _brink(shell: Shell, frame: Rect) -> list[Line]:
    """The lines, in cells, between the earth at a cellar's level and any open ground downhill."""
    cell, box = shell.building.cell, Box.of(frame, shell.building.cell)
    rings = shapely.get_rings(shapely.get_parts(earth(shell.building, shell.storey, box.widened(cell))))
    # It stops at a cellar's outer faces, and then runs on to the lines of those walls.
    parts = shapely.line_merge(
        shapely.intersection(rings, shapely.box(*box)) - shell.shapes.mass.buffer(HAIR_M)
    )
    lines = [line for part in parts for line in lines_of(part.simplify(STRAY * cell))]
    ends = [shapely.Point(end) for line in lines for end in (line[0], line[-1])]
    near = (end for end in ends if shapely.dwithin(end, shell.shapes.mass, 2 * HAIR_M))
    lines += (line for end in near for line in lines_of(shapely.shortest_line(end, shell.shapes.indoors)))
    return [[(x / cell, y / cell) for x, y in line] for line in lines]


def _spaced(line: Line) -> Iterator[Line]:
    """Yields a wall as lines whose points are all far enough apart for an importer to keep them.

    A curve loses some of its points. A piece that is still too short stands alone, and runs on past both its ends,
    so that it leaves no gap.
    """
    points, lost = [line[0]], list[Point]()
    for point, onward in pairwise(line[1:]):
        close = min(math.dist(points[-1], point), math.dist(point, onward)) < LEAST_SIDE
        lost.append(point)
        shortcut = shapely.LineString([points[-1], onward]) if close else None
        if shortcut is None or shapely.distance(shortcut, shapely.points(lost)).max() > STRAY:
            points.append(point)
            lost.clear()
    for short, own in groupby(pairwise([*points, line[-1]]), lambda piece: math.dist(*piece) < LEAST_SIDE):
        pieces = list(own)
        if not short:
            yield [pieces[0][0], *(end for _, end in pieces)]
        for start, end in pieces if short else ():
            if start != end:
                yield Strip.between(start, end)._replace(width=LEAST_SIDE).line(0)


def _outline(column: Column, cell: float) -> list[Point]:
    """The corners of a square about a column, with the first again at the end."""
    ring = Box.about(column.at, max(COLUMN_DIAMETERS * column.diameter / cell, LEAST_SIDE) / 2).corners()
    return [*ring, ring[0]]


def _is_portal(way: Opening) -> bool:
    """Whether it is a door, or is seen through and not passed, as a window or a rail is. An arch is only a gap."""
    return way.passable is not way.traits.sight


def _portal(frame: Rect, gap: Aperture, cell: float) -> dict[str, Any]:
    """The portal of a door or a window. A pair of doors is one, so that they open together."""
    dx, dy = gap.line.along
    return {
        "position": _point(frame, gap.line.middle, cell),
        "bounds": [_point(frame, end, cell) for end in gap.line.line(0)],
        "rotation": round(math.atan2(dy, dx), 6),
        "closed": gap.opening.passable,
        "freestanding": False,
    }


def _image(atlas: Atlas, storey: Storey) -> str:
    file, image = BytesIO(), png.bitmap(atlas.map_of(storey)).convert("RGB")
    image.save(file, "WEBP", quality=WEBP_QUALITY, method=WEBP_EFFORT)
    return base64.b64encode(file.getvalue()).decode()


def _point(frame: Rect, point: Point, cell: float = 1) -> dict[str, float]:
    """A place in the file's squares. With a `cell`, the point is in metres."""
    return {"x": round(point[0] / cell - frame.x, 3), "y": round(point[1] / cell - frame.y, 3)}
