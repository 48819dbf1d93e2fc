"""The path command's two searches, on a map and in a saved building, which have the same methods."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from housewright import api
from housewright.errors import HousewrightError, warn
from housewright.readers import units
from housewright.readers.files import read_text
from housewright.readers.maps.documents import MAX_FILE_BYTES
from housewright.readers.maps.fine_grid import fine_grid
from housewright.readers.maps.tilemap import Side, TileMap
from housewright.readers.queries import Place, Query
from housewright.rectangles.navmesh import NavMesh
from housewright.rectangles.uneven import Floats


class Answer(NamedTuple):
    query: Query
    length: float | None = None  # None where there is no route
    points: Floats | None = None
    heights: Floats | None = None

    def as_dict(self) -> dict[str, object]:
        points = None if self.points is None else [_placed(point) for point in self.points.tolist()]
        fields = {"from": _placed(self.query.start), "to": _placed(self.query.goal), "length": self.length}
        return (
            fields | {"points": points} | ({} if self.heights is None else {"heights": self.heights.tolist()})
        )

    @property
    def trip(self) -> tuple[Place, Place, Floats | None]:
        return self.query.start, self.query.goal, self.points


class MapSearch:
    """Finds routes on a tile map. Places are the editor's, so on an infinite map they may be negative."""

    unit = "cells"
    obstacle = "an obstacle"

    def __init__(self, tile_map: TileMap, side: Side, radius: str) -> None:
        self.map = tile_map.with_offset_applied()
        if side == "solid" and (count := self.map.outline_count):
            warn(
                f"No route runs on slopes or round shapes: {count:,} left out. For whole tiles, add --shapes ignore."
            )
        grid = fine_grid(self.map, side)
        xs, ys = (lines + first for lines, first in zip(grid.ruled(), self.map.origin, strict=True))
        self.mesh = NavMesh(grid.cells(side), _radius(radius, in_metres=False), xs=xs, ys=ys)

    def answer(self, query: Query) -> Answer:
        points = self.mesh.path(query.start, query.goal)
        if points is None:
            return Answer(query)
        return Answer(query, float(np.hypot(*np.diff(points, axis=0).T).sum()), points)

    def navmesh(self) -> dict[str, object]:
        return self.mesh.as_dict()

    def drawn(self, extension: str, answers: Sequence[Answer], caption: str, font: Path | None) -> bytes:
        from housewright.draw.maps.routes import map_sheet  # brings shapely and Pillow
        from housewright.writers import png

        picture = map_sheet(self.map, self.mesh.boxes, [answer.trip for answer in answers], caption, font)
        return png.render(picture, 1) if extension == ".png" else picture.svg().encode()


class BuildingSearch:
    unit = "m"
    obstacle = "a wall, a stair or a drop"

    def __init__(self, file: Path, radius: str) -> None:
        self.mesh = api.routes(api.load_building(file), _radius(radius, in_metres=True))

    def answer(self, query: Query) -> Answer:
        route = self.mesh.path(query.start, query.goal)
        return Answer(query) if route is None else Answer(query, route.length, route.points, route.heights)

    def navmesh(self) -> dict[str, object]:
        """The navmesh as `export` writes it. Refuses an agent that is too large to get about."""
        from housewright.navigation.agent_fit import admitted

        return admitted(self.mesh.building, self.mesh.agent_radius).as_dict()

    def drawn(self, extension: str, answers: Sequence[Answer], caption: str, font: Path | None) -> bytes:
        """The plan with the routes on it, as a file's bytes. The mesh is drawn only if there are no routes."""
        from housewright.draw.maps.routes import building_sheet
        from housewright.writers import png

        meshes = {} if answers else {level: mesh.boxes for level, mesh in self.mesh.storeys().items()}
        picture = building_sheet(
            self.mesh.building, meshes, [answer.trip for answer in answers], caption, font
        )
        return png.render_plan(picture) if extension == ".png" else picture.svg().encode()


Search = MapSearch | BuildingSearch


class _SavedKeys(msgspec.Struct):
    """The keys by which a saved building or town is told from other JSON."""

    storeys: msgspec.Raw = msgspec.Raw()
    plots: msgspec.Raw = msgspec.Raw()  # of a town, which is then refused as one


def is_building(file: Path) -> bool:
    """Whether a file is a saved building or town, and not a Tiled map, which may be .json too.

    For a damaged file it guesses, as the reader that the file was meant for gives the best message.
    """
    if file.suffix.lower() != ".json":
        return False
    text = read_text(file, "map or building", MAX_FILE_BYTES)
    try:
        return any(msgspec.structs.astuple(msgspec.json.decode(text, type=_SavedKeys)))
    except (msgspec.DecodeError, RecursionError):
        return '"brief"' in text


def _placed(place: Sequence[float]) -> list[float]:
    """A place as a list, with its level, if it has one, as a whole number."""
    return [*place[:2], *map(int, place[2:])]


def _radius(text: str, in_metres: bool) -> float:
    try:
        return units.length(text) if in_metres else units.number(text)
    except units.Misread as misread:
        raise HousewrightError(
            f"--agent-radius {misread}{'' if in_metres else ' On a map it is in cells.'}"
        ) from None
