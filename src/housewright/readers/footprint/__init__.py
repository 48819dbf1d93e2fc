"""Reads a building's footprint from a map, a drawing or an image, and puts it on the grid as a `Site`.

shapely, pyproj and Pillow load only when a file needs them.
"""

from pathlib import Path

from housewright.errors import HousewrightError, counted, naming, warn
from housewright.model.limits import MAX_STOREYS
from housewright.model.site import Site
from housewright.readers.footprint.files import read_footprints
from housewright.readers.footprint.footprint import Footprint
from housewright.readers.tags import Tags

__all__ = ["Footprint", "read_footprints", "read_site", "snap"]


def read_site(
    path: Path,
    *,
    cell: float,
    feature: int | None = None,
    projection: str | None = None,
    pixel: float | None = None,
    storeys: int | None = None,
) -> Site:
    """One footprint of a file, on a grid of `cell` metres. Warns where its tags and the brief disagree."""
    footprints = read_footprints(path, projection=projection, pixel=pixel)
    count = len(footprints)
    choice = f"Pick one with --feature N, from 0 to {count - 1}."
    if feature is None and count > 1:
        raise HousewrightError(f"{path} holds {count:,} features. {choice}")
    if feature is not None and not 0 <= feature < count:
        way_out = choice if count > 1 else "It holds only one, so leave out --feature."
        raise HousewrightError(f"{path} has no feature {feature}. {way_out}")
    chosen = footprints[feature or 0]
    site, tags = snap(chosen, cell), Tags(chosen.properties)
    if doubt := "It is tagged as only a part of a building." if tags.is_part else tags.why_not_built():
        warn(f"{chosen.name}: {doubt} Its outline is built on all the same, as it was asked for.")
    if storeys and tags.levels and (levels := min(tags.levels, MAX_STOREYS)) != storeys:
        warn(
            f"{chosen.name}: It is tagged with {counted(tags.levels, 'storey')}, and the brief has {storeys}. "
            f"To follow the map, use --storeys {levels}."
        )
    return site


def snap(footprint: Footprint, cell: float) -> Site:
    """The footprint turned to its main axis, on a grid of `cell` metres."""
    from housewright.readers.footprint.snapping import site_of

    outline = footprint.outline(cell)
    with naming(footprint.name):
        return site_of(outline, cell, footprint.name)
