"""Lays a district out from a file of footprints: a plot for each, in one frame. It builds none."""

import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median_low

import shapely
from msgspec.structs import replace
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from housewright.errors import HousewrightError, counted, shown, warn
from housewright.model.limits import MAX_SIDE_CELLS, MAX_STOREYS
from housewright.model.town import Footing, Plot, Point, Town
from housewright.model.town_charter import MAX_HOUSES, Charter, Pattern
from housewright.readers.footprint import Footprint, read_footprints
from housewright.readers.footprint.footprint import FootprintShape
from housewright.readers.footprint.polygons import polygons_in
from housewright.readers.tags import Tags
from housewright.readers.values import printable
from housewright.release import RELEASE
from housewright.towns.construction import note_refusals
from housewright.towns.district.blocks import blocks_of, settled
from housewright.towns.district.frames import MapFrame, geometry_of, shape_of
from housewright.towns.district.tagged import choices
from housewright.towns.seeds import seed_at
from housewright.towns.shapes import outline_of, rounded

MAX_REACH_M = 5000.0  # from the middle, within which one flat frame is true to a part in 500
MARGIN_M = 15.0  # of the map, round the footprints
SEED_STEPS_A_DEGREE = 1e5  # which are about metres
MAX_LETTERS = 200  # of a name
MAX_CREDIT_LETTERS = 5000
MAX_FOOTPRINT_M2 = 100_000
ON_WALL_M = 1.0  # the furthest that a mapped entrance lies from its wall
# The values of the tag `entrance`, with the likeliest front door first.
FRONT_DOORS = ("main", "yes", "home", "staircase", "shop")
MOST_NAMED = 5  # features, in one note
NOWHERE = ((0.0, 0.0),) * 3  # the outline of a footprint that has no place in the district

# Each is by the feature's index in the file.
Shapes = dict[int, BaseGeometry]
Refusals = dict[int, str]


def survey(charter: Charter, patterns: Mapping[str, Pattern], path: Path) -> Town:
    footprints = read_footprints(path, projection=charter.projection)
    if len(footprints) > MAX_HOUSES == charter.houses:
        raise HousewrightError(
            f"{path} holds {len(footprints):,} features, past the limit of {MAX_HOUSES:,}. "
            "Export a part of it, or take those nearest its middle with --houses N."
        )
    tags = [Tags(each.properties) for each in footprints]
    outlines, refusals = _traced(footprints, charter.cell)
    others = {index: reason for index, each in enumerate(tags) if (reason := each.why_not_built())}
    refusals |= others
    if not (buildings := {index: each for index, each in outlines.items() if index not in others}):
        raise HousewrightError(f"{path} has no footprint that can be built. Of its first: {refusals[0]}")
    frame, crs = _frame(buildings)
    shapes = _placed(outlines, frame, crs, refusals)
    footings = {index: Footing(index, each.properties, id=each.id) for index, each in enumerate(footprints)}
    for index in shapes:
        outline = outlines[index]
        footings[index] = replace(footings[index], shape=shape_of(outline.shape), to_metres=outline.to_metres)
    shapes = {index: shape for index, shape in shapes.items() if index not in others}
    for point, index in _entrances(footprints, tags, shapes, frame):
        entrances = *footings[index].entrances, footprints[point].point
        footings[index] = replace(footings[index], entrances=entrances)
        refusals[point] = f"It is an entrance of feature {index}."

    chosen = _settle_nearest(charter, shapes, footings, refusals)
    kept = sorted(footings if shapes.keys() - refusals.keys() <= chosen else chosen)
    if len(kept) < len(footings):
        warn(
            f"{path}: Only the {counted(len(kept), 'building')} nearest its middle, of its {len(footings):,} "
            "features, will be in the district and its files."
        )
    elif len(chosen) < charter.houses < MAX_HOUSES:
        warn(f"{path}: It holds only {len(chosen):,} of the {charter.houses:,} houses asked for.")
    _note_doubtful_tags({index: tags[index] for index in sorted(chosen)}, path)
    shapes = {index: shape for index, shape in shapes.items() if index in chosen or not tags[index].is_part}
    west, north, east, south = shapely.total_bounds([shapes[index] for index in chosen or shapes]).tolist()
    credit = printable(footprints[0].credit[:MAX_CREDIT_LETTERS])
    description = " · ".join(filter(None, (charter.description, credit)))
    town = Town(
        release=RELEASE,
        charter=replace(charter, houses=min(len(kept), MAX_HOUSES), description=description),
        bounds=(*rounded(west - MARGIN_M, north - MARGIN_M), *rounded(east + MARGIN_M, south + MARGIN_M)),
        placement=frame.placement(crs),
        patterns=dict(patterns),
    )
    plots = [_plot(town, footings[index], shapes.get(index), refusals.get(index)) for index in kept]
    note_refusals(plots)
    return replace(town, plots=tuple(plots))


def _entrances(
    footprints: Sequence[Footprint], tags: Sequence[Tags], shapes: Shapes, frame: MapFrame
) -> Iterator[tuple[int, int]]:
    """Yields the index of each point that is tagged as an entrance, with that of the footprint on whose wall it lies.

    Main entrances come first.
    """
    ranks = {value: rank for rank, value in enumerate(FRONT_DOORS)}
    points = sorted(
        (ranks.get(kind, len(ranks)), each.point, index)
        for index, each in enumerate(footprints)
        if each.point and (kind := tags[index].word("entrance")) not in ("", "no")
    )
    if not points:
        return
    owners = [index for index in shapes if not (tags[index].is_part or tags[index].is_canopy)]
    walls = shapely.STRtree([shapely.MultiPolygon(polygons_in(shapes[index])).boundary for index in owners])
    for _, point, index in points:
        for wall in walls.query_nearest(frame.from_map(shapely.Point(point)), ON_WALL_M).tolist():
            yield index, owners[wall]


def _settle_nearest(
    charter: Charter, shapes: Shapes, footings: dict[int, Footing], refusals: Refusals
) -> set[int]:
    """The indices of the footprints to build, which are those nearest the middle.

    It also fills in the `footings` and the `refusals` of their blocks.
    """
    placed, chosen = list(shapes), set[int]()
    blocks = [[placed[place] for place in block] for block in blocks_of(list(shapes.values()))]
    unsettled = {index: block for block in blocks for index in block}
    for index in sorted(placed, key=lambda index: math.hypot(*shapes[index].centroid.coords[0])):
        if index in unsettled:
            for footing, refusal in settled([footings[member] for member in unsettled[index]], charter.cell):
                del unsettled[footing.feature]
                footings[footing.feature] = footing
                refusals |= {footing.feature: refusal} if refusal else {}
        if index not in refusals:
            if len(chosen) == charter.houses:
                break
            chosen.add(index)
    return chosen


def _note_doubtful_tags(tags: Mapping[int, Tags], path: Path) -> None:
    """Warns once for each way in which the levels or the heights of some buildings are not heeded."""
    notes: defaultdict[str, list[str]] = defaultdict(list)
    for index, each in tags.items():
        levels, height = (f"{shown(each.text(key))} of feature {index}" for key in ("levels", "height"))
        if each.text("levels") and not each.levels:
            notes["These levels are no count of storeys, and are taken as untagged"].append(levels)
        if each.text("height") and not each.metres("height"):
            notes["These heights are no height of a building, and are taken as untagged"].append(height)
        if (each.levels or 0) > MAX_STOREYS:
            notes[f"These levels are past the limit, and give {MAX_STOREYS} storeys"].append(levels)
    for note, named in notes.items():
        more = f" and {len(named) - MOST_NAMED:,} more" * (len(named) > MOST_NAMED)
        warn(f"{path}: {note}: {', '.join(named[:MOST_NAMED])}{more}.")


def _traced(footprints: Sequence[Footprint], cell: float) -> tuple[dict[int, FootprintShape], Refusals]:
    """The footprints' outlines, and the reasons that others have none, each by its index in the file."""
    outlines, refusals = {}, {}
    for index, footprint in enumerate(footprints):
        try:
            outlines[index] = _outline(footprint, cell)
        except HousewrightError as refusal:
            refusals[index] = str(refusal)
    return outlines, refusals


def _outline(footprint: Footprint, cell: float) -> FootprintShape:
    with warnings.catch_warnings(action="ignore"):
        outline = footprint.trace(cell)
    west, south, east, north = MapFrame.about(outline.shape, outline.to_metres).from_map(outline.shape).bounds
    if outline.area > MAX_FOOTPRINT_M2 or max(east - west, north - south) > MAX_SIDE_CELLS * cell:
        raise HousewrightError(
            f"It is past the limit of {MAX_FOOTPRINT_M2:,} m², or of {MAX_SIDE_CELLS:,} cells across. "
            "If it is one building, check its units and its projection."
        )
    return outline


def _frame(outlines: Mapping[int, FootprintShape]) -> tuple[MapFrame, str | None]:
    """The district's frame and its projection.

    The frame is about the footprint nearest the median, which no stray can move far.
    """
    ((crs, _),) = Counter(outline.crs for outline in outlines.values()).most_common(1)
    places = [(outline.shape.bounds[:2], outline) for outline in outlines.values() if outline.crs == crs]
    median = [median_low(place[axis] for place, _ in places) for axis in (0, 1)]
    _, middle = min(places, key=lambda each: (math.dist(each[0], median), each[0]))
    return MapFrame.about(middle.shape, middle.to_metres), crs


def _placed(
    outlines: dict[int, FootprintShape], frame: MapFrame, crs: str | None, refusals: Refusals
) -> Shapes:
    """The outlines in the district's metres. Those that have no place in it are added to the refusals."""
    shapes = {}
    for index, outline in outlines.items():
        if outline.source == "globe" and (turns := round((frame.origin[0] - outline.shape.bounds[0]) / 360)):
            outline = outlines[index] = replace(outline, shape=translate(outline.shape, 360 * turns))
        shape = frame.from_map(outline.shape)
        if outline.crs != crs:
            refusals.setdefault(index, "Its projection is not that of the rest. Export them all in one.")
        elif (reach := max(map(abs, shape.bounds))) > MAX_REACH_M:
            refusals.setdefault(
                index,
                f"It reaches {reach / 1000:,.1f} km from the middle of the rest, past the limit of "
                f"{MAX_REACH_M / 1000:g} km. Put it in a file of its own.",
            )
        else:
            shapes[index] = shapely.make_valid(shape)
    return shapes


def _plot(town: Town, footing: Footing, shape: BaseGeometry | None, refusal: str | None) -> Plot:
    id = f"feature-{footing.feature}"
    name = printable(Tags(footing.properties).text("name")[:MAX_LETTERS]) or None
    unplaced = Plot(id, "", 0, NOWHERE, NOWHERE[0], 0.0, (1.0, 1.0), name, footing=footing, refusal=refusal)
    if shape is None:
        return unplaced
    x, y = MapFrame.about(geometry_of(footing.shape), footing.to_metres).origin.tolist()
    steps = SEED_STEPS_A_DEGREE if footing.to_metres[1][1] > SEED_STEPS_A_DEGREE else 1
    seed = seed_at(town.charter.seed, (x * steps, y * steps))
    west, north, east, south = shape.bounds
    size = rounded(max(east - west, 0.01), max(south - north, 0.01))
    brief = choices(footing, seed, town.charter.mix, town.patterns)[0].brief
    return replace(unplaced, brief=brief, seed=seed, outline=_land(shape), at=rounded(west, north), size=size)


def _land(shape: BaseGeometry) -> tuple[Point, ...]:
    """A plot's outline for a footprint: its own if that is one simple ring, and otherwise its hull."""
    parts = polygons_in(shape)
    if len(parts) == 1 and shapely.Polygon(outline := outline_of(parts[0])).is_valid:
        return outline
    return outline_of(shapely.MultiPoint(outline_of(shape.convex_hull.buffer(0.02, 1))).convex_hull)
