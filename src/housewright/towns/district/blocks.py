"""Works out a district's footprints that stand close: who has any shared ground, and where walls and streets are.

A block is worked out in a frame of its own, so that nothing else in the file can change its buildings.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from housewright.model.town import Footing, Shape
from housewright.readers.footprint.polygons import polygons_in
from housewright.readers.tags import Tags
from housewright.towns.district.approaches import NEAR_M, approaches_to, filled, widened
from housewright.towns.district.frames import MapFrame, geometry_of, shape_of
from housewright.towns.district.tagged import storeys_of

PASSAGE_CELLS = 2.6  # a narrower gap may be closed by the grids on each side, unless it is kept as a lane
BLOCK_GAP_M = 4.8  # footprints that are further apart have no bearing on each other
WALL_M = 0.35  # that a wall reaches out from its line
MOST_COVERED = 0.5  # of a footprint, by those that keep the ground
LANE_MARGIN_M = 0.2  # beside a lane's clear ground, so that a grid seldom reaches into it
CANOPY_GAP_CELLS = 3.0  # that a canopy leaves round a building which it would shut in
LEAST_CANOPY_M = 2.0  # across what is then left of it
SHUT_IN = "Other buildings shut it in, so no door could be reached. Map a passage to it."
NO_ROOM = "Its neighbours' walls leave it no room. Join it to one of them."


def blocks_of(shapes: Sequence[BaseGeometry]) -> list[list[int]]:
    """The indices of the shapes, in groups that nearly touch. What a group encloses belongs to it."""
    lands = polygons_in(filled(shapely.union_all([widened(shape, BLOCK_GAP_M / 2) for shape in shapes])))
    members, owners = shapely.STRtree(lands).query([each.point_on_surface() for each in shapes], "within")
    blocks = defaultdict(list)
    for member, owner in dict(zip(members.tolist(), owners.tolist(), strict=True)).items():
        blocks[owner].append(member)
    return list(blocks.values())


def settled(block: Sequence[Footing], cell: float) -> Iterator[tuple[Footing, str | None]]:
    """Yields each footing of a block, with its surroundings filled in, and the reason if it can't be built."""
    if len(block) == 1:
        yield block[0], None
        return
    block = sorted(block, key=_precedence)
    tags = [Tags(each.properties) for each in block]
    frame = MapFrame.about(geometry_of(block[0].shape), block[0].to_metres)
    shapes = [shapely.make_valid(frame.from_map(geometry_of(each.shape))) for each in block]
    tree = shapely.STRtree(shapes)
    near = [sorted(tree.query(shape, "dwithin", NEAR_M).tolist()) for shape in shapes]

    grounds, covered = _shared_out(shapes, near)
    parts = defaultdict(list)
    for index, over in covered.items():
        if tags[index].is_part:
            parts[over].append((storeys_of(tags[index]), shapes[index].area))
            yield block[index], f"It is a part of feature {block[over].feature}, which is built as a whole."
        else:
            yield block[index], f"Most of it lies within feature {block[over].feature}. Take one of them out."
    for index in (index for index in parts if not storeys_of(tags[index])):
        block[index] = replace(block[index], storeys=_commonest_storeys(parts[index]))

    approaches = approaches_to(grounds, PASSAGE_CELLS * cell)
    canopies = {index for index in grounds if tags[index].is_canopy}
    if cut := _cut_back(grounds, canopies, grounds.keys() - approaches.keys() - canopies, cell):
        grounds |= cut
        standing = {index: ground for index, ground in grounds.items() if not ground.is_empty}
        approaches = approaches_to(standing, PASSAGE_CELLS * cell)

    def on_map(shape: BaseGeometry) -> Shape:
        return shape_of(frame.to_map(shape.simplify(0.01)))

    for index, ground in grounds.items():
        if index not in approaches:
            yield block[index], NO_ROOM if ground.is_empty else SHUT_IN
            continue
        beside = [grounds[each] for each in near[index] if each != index and each in approaches]
        others, round_it = shapely.union_all(beside), widened(ground, NEAR_M)
        close, street, courts, lane = (shape & round_it for shape in (others, *approaches[index]))
        if close.is_empty and courts.is_empty and ground.equals(shapes[index]):
            yield block[index], None
        elif on_map((own := ground - widened(lane, LANE_MARGIN_M)) - widened(others, WALL_M)):
            surroundings = {
                "neighbours": close,
                "street": street,
                "courts": courts,
                "lanes": lane,
                "ground": own,
            }
            yield replace(block[index], **{k: on_map(v) for k, v in surroundings.items()}), None
        else:
            yield block[index], NO_ROOM


def _precedence(footing: Footing) -> tuple[object, ...]:
    """A sort key that puts first the footprint that keeps any shared ground.

    Buildings come before parts, walls before canopies, then the larger, and then the better tagged.
    """
    tags, shape = Tags(footing.properties), geometry_of(footing.shape)
    return tags.is_part, tags.is_canopy, -shape.area, shape.bounds, -len(tags.texts)


def _shared_out(
    shapes: Sequence[BaseGeometry], near: Sequence[Sequence[int]]
) -> tuple[dict[int, BaseGeometry], dict[int, int]]:
    """The ground that earlier shapes leave to each; and for each that is mostly covered, the one that covers most."""
    grounds: dict[int, BaseGeometry] = {}
    covered = {}
    for index, shape in enumerate(shapes):
        earlier = {other: grounds[other] for other in near[index] if other in grounds}
        ground = shape - shapely.union_all(list(earlier.values()))
        if ground.area >= (1 - MOST_COVERED) * shape.area:
            grounds[index] = ground
        else:
            covered[index] = max(earlier, key=lambda other: (earlier[other] & shape).area)
    return grounds, covered


def _commonest_storeys(parts: Iterable[tuple[int | None, float]]) -> int | None:
    """The number of storeys that covers the most ground. Each part is given as its storeys and its area."""
    areas: dict[int, float] = defaultdict(float)
    for storeys, area in parts:
        if storeys:
            areas[storeys] += area
    return max(areas, key=lambda storeys: (areas[storeys], storeys), default=None)


def _cut_back(
    grounds: Mapping[int, BaseGeometry], canopies: Set[int], shut_in: Set[int], cell: float
) -> dict[int, BaseGeometry]:
    """What is left of each canopy that must stand back from a building which is shut in."""
    gap = CANOPY_GAP_CELLS * cell
    gaps = shapely.union_all([grounds[index].buffer(gap, join_style="mitre") for index in sorted(shut_in)])
    cut = (index for index in canopies if gaps.intersects(grounds[index]))
    return {index: _without_strips(grounds[index] - gaps) for index in cut}


def _without_strips(shape: BaseGeometry) -> BaseGeometry:
    inner = shape.buffer(-LEAST_CANOPY_M / 2, join_style="mitre")
    return inner.buffer(LEAST_CANOPY_M / 2, join_style="mitre") & shape
