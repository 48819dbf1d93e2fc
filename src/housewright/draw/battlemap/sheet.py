"""Makes the finished battle maps: one storey as a bare map, or all of them on a sheet."""

import math
from pathlib import Path
from typing import NamedTuple

from housewright.draw.battlemap.canvas import BattleCanvas
from housewright.draw.battlemap.cellars import paint_earth
from housewright.draw.battlemap.frame import frame_of, pixels_for
from housewright.draw.battlemap.grounds import paint_grounds
from housewright.draw.battlemap.numbers import draw_room_numbers
from housewright.draw.battlemap.stairs import paint_steps
from housewright.draw.battlemap.storey import paint_storey
from housewright.draw.canvas import SHEET_SHAPE, Canvas, Picture
from housewright.draw.heist.marks import draw_heist
from housewright.draw.typeface import Typeface
from housewright.draw.underground import earth
from housewright.draw.wording import storey_title
from housewright.model.building import Building
from housewright.model.known import as_known
from housewright.model.levels import GROUND_LEVEL
from housewright.model.storey import Storey
from housewright.solids.boxes import Box

MOUNT, CAPTION = "#26221f", "#efe6d0"
EMPTY_PANEL_COST = 2  # of the empty panels to a map, against the log of how far a sheet is out of shape


class MapSettings(NamedTuple):
    """What a battle map shows, and how large it is."""

    pixels: int | None = None  # to a square; by default, as suits the picture
    grid: bool = True
    secrets: bool = False  # the rooms' numbers and names, and the heist
    solution: bool = False
    leaves: bool = True  # in the doorways
    font: Path | None = None


class Atlas:
    """The maps of one building, which share their frame and their grounds."""

    def __init__(self, building: Building, settings: MapSettings) -> None:
        self.building, self.settings, self.frame = building, settings, frame_of(building)
        self.pixels = pixels_for(self.frame.w, self.frame.h, settings.pixels)
        self.typeface = Typeface.of(settings.font)
        self._grounds = BattleCanvas(building, self.typeface, self.pixels)
        paint_grounds(self._grounds, as_known(building), self.frame)

    def map_of(self, storey: Storey) -> Picture:
        """The map of one storey, in whole squares from edge to edge."""
        building, settings, frame = self.building, self.settings, self.frame
        canvas = self._grounds.blank()
        if storey.below_ground:
            box = Box.of(frame.grown(1), building.cell)
            solid = earth(building, storey, box)
            if solid.area < (1 - 1e-6) * box.area:
                canvas.place(self._grounds, (0, 0), "grounds")
                paint_steps(canvas, building, building.over(GROUND_LEVEL - 1))
            paint_earth(canvas, building, storey, solid)
        else:
            canvas.place(self._grounds, (0, 0), "grounds")
        paint_storey(canvas, building, storey, frame, grid=settings.grid, leaves=settings.leaves)
        if settings.secrets:
            draw_heist(canvas, building, storey, solution=settings.solution)
            draw_room_numbers(canvas, building, storey, settings.solution)
        page = Canvas(self.typeface, self.pixels, 1)
        page.place(canvas, (-frame.x, -frame.y), f"storey level-{storey.level}")
        return page.picture(frame.w * self.pixels, frame.h * self.pixels, storey_title(storey))


class Panels(NamedTuple):
    """Where the maps lie on a sheet, in squares. One grid runs through them all."""

    maps: int
    columns: int
    width: int
    depth: int

    @staticmethod
    def of(count: int, width: int, depth: int) -> "Panels":
        """The arrangement of so many maps that comes nearest the shape of a sheet of paper, and leaves few gaps."""

        def cost(panels: Panels) -> float:
            across, down = panels.size
            empty = -count % panels.columns
            return abs(math.log(across / down / SHEET_SHAPE)) + EMPTY_PANEL_COST * empty / count

        return min((Panels(count, columns, width, depth) for columns in range(1, count + 1)), key=cost)

    @property
    def gap(self) -> int:
        """The squares between two maps. A caption takes as much again."""
        return math.ceil(max(self.width, self.depth) / 45)

    @property
    def size(self) -> tuple[int, int]:
        rows = math.ceil(self.maps / self.columns)
        across, down = self.columns * (self.width + self.gap), rows * (self.depth + 2 * self.gap)
        return across + self.gap, down + self.gap

    def corner(self, index: int) -> tuple[int, int]:
        """The north-west corner of the map at an index. A short last row is centred."""
        (row, column), pitch = divmod(index, self.columns), self.width + self.gap
        indent = max(0, (row + 1) * self.columns - self.maps) * pitch // 2
        return self.gap + indent + column * pitch, self.gap + row * (self.depth + 2 * self.gap)


def battle_map(building: Building, level: int | None, settings: MapSettings) -> Picture:
    """The bare map of the storey at a level or of the only one, or else a sheet of them all."""
    if level is not None or len(building.storeys) == 1:
        return Atlas(building, settings).map_of(building.picked(level)[0])
    pixels = square_of(building, level, settings.pixels)
    atlas = Atlas(building, settings._replace(pixels=pixels))
    panels = Panels.of(len(building.storeys), atlas.frame.w, atlas.frame.h)
    width, depth = panels.size
    sheet = Canvas(atlas.typeface, pixels, 1)
    sheet.fill([Box(0, 0, width, depth)], MOUNT)
    maps = []
    for index, storey in enumerate(building.picked()):
        (x, y), picture = panels.corner(index), atlas.map_of(storey)
        at = (x + panels.width / 2, y + panels.depth + 0.9 * panels.gap)
        sheet.text(storey_title(storey), at, 0.8 * panels.gap, CAPTION)
        # An inner SVG cuts off the trees that hang over the frame.
        inset = f'<svg x="{x * pixels}" y="{y * pixels}" width="{picture.width}" height="{picture.height}">'
        maps.append(picture._replace(body=f"{inset}\n{picture.body}\n</svg>"))
    mount = sheet.picture(width * pixels, depth * pixels, "Battle map")
    return mount._replace(
        body="\n".join(picture.body for picture in (mount, *maps)),
        letters=mount.letters.union(*(picture.letters for picture in maps)),
    )


def square_of(building: Building, level: int | None, asked: int | None) -> int:
    """The pixels to a square in `battle_map`'s picture."""
    frame, count = frame_of(building), len(building.storeys)
    if level is not None or count == 1:
        return pixels_for(frame.w, frame.h, asked)
    return pixels_for(*Panels.of(count, frame.w, frame.h).size, asked, "pick one map with --storey")
