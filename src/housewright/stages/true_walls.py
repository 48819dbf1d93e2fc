"""Builds a footprint's slanted and curved edges as they are."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from housewright.errors import DoesNotFit
from housewright.model.boundaries import LEAST_SQUARENESS
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.kinds import OPEN_SIDED
from housewright.model.outline import rects_of
from housewright.model.polylines import Point
from housewright.model.site import Site
from housewright.model.storey import Room, Storey
from housewright.model.thickness import Thickness
from housewright.model.true_shapes import lines_along, lines_like
from housewright.shell import shell_of
from housewright.shell.panels import FACING
from housewright.stages.frontage import frontages

NICK_CELLS = 0.02  # a corner that setting back leaves so near to the straight way past it is none


def sites_to_try(brief: Brief, site: Site | None) -> Iterator[Site | None]:
    """Yields the site that follows a footprint's true outline, if a brief can, and then the one in steps."""
    traits = brief.traits
    on_posts = traits.one_room and any(kind.kind in OPEN_SIDED for kind in brief.rooms[:1])
    if site and site.outlined and (traits.fills_outline or traits.doors_follow_purposes) and not on_posts:
        yield _surveyed(site.outlined, brief)
    yield site


def follow_outline(building: Building, site: Site) -> Building:
    """Gives each storey the lines of its site's true outline, wherever its rooms reach to that."""
    if not site.rings:
        return building
    if any(not site.cut.isdisjoint(stair.cells()) for stair in building.stairs):
        raise DoesNotFit("A stair stands where a slanted wall would cut it. Try another seed.")
    thickness = Thickness.of(building).outward / building.cell
    rings = _set_back(site, thickness) if site.party_walls else site.rings
    whole = _undivided(site, rings)
    storeys = (replace(each, lines=lines_like(each, whole)) for each in building.storeys)
    return _without_dark_rooms(building.with_storeys(*storeys))


def _without_dark_rooms(building: Building) -> Building:
    """Makes a store or an anteroom of each spare room whose share of a true wall is too short for its window."""
    brief = building.brief
    spare = Counter(room.kind for storey in building.storeys for room in storey.rooms)
    for entry in brief.rooms:
        spare[entry.kind] -= entry.required
    for storey in building.storeys:
        lit, rooms = {wall.room.id for wall in frontages(building, storey)}, list(storey.rooms)
        for index, room in enumerate(rooms):
            kind = brief.kind(room.kind)
            if kind.window == "needed" and room.indoors and room.id not in lit and spare[room.kind] > 0:
                spare[room.kind] -= 1
                rooms[index] = replace(room, kind="anteroom" if kind.passable else "store", name=None)
        if rooms != list(storey.rooms):
            building = building.with_storeys(replace(storey, rooms=tuple(rooms)))
    return building


def _undivided(site: Site, rings: Sequence[Sequence[Point]]) -> Storey:
    """A storey of one room that fills a site, with its lines."""
    whole = Storey(0, 0, 1, (Room("site", "room", rects_of(site.cells)),))
    return replace(whole, lines=tuple(line for ring in rings for line in lines_along(whole, ring)))


def _surveyed(site: Site, brief: Brief) -> Site:
    """The site with what a layout must know of its true walls: where they cut cells, and where they can't be lit."""
    whole = _undivided(site, site.rings)
    bare = Building(brief=brief, cell=brief.cell, size=site.size, storeys=(whole,))
    shell = shell_of(replace(bare, neighbours=tuple(site.neighbours)), whole)
    lit = {
        edge
        for panel in shell.panels
        for edge, place in panel.places.items()
        if edge in panel.offered or (panel.offered and LEAST_SQUARENESS <= place.squareness < FACING)
    }
    dim = frozenset(cell for edge in whole.lined_edges - lit for cell in edge.beside()) - site.cells
    return replace(site, cut=shell.cut_cells, dim=dim)


def _set_back(site: Site, thickness: float) -> Sequence[Sequence[Point]]:
    """A site's rings with the party walls moved in by their thickness, so that neighbours meet face to face."""
    import shapely

    from housewright.readers.footprint.outlines import rings_of, shape_within, walled
    from housewright.readers.footprint.polygons import polygons_in

    walls = walled(shapely.MultiLineString(site.party_walls), thickness)
    parts = polygons_in(shape_within(site.rings) - walls)
    xs, ys = zip(*((x + 0.5, y + 0.5) for x, y in site.cells), strict=True)
    with_cells = shapely.MultiPolygon([part for part in parts if shapely.contains_xy(part, xs, ys).any()])
    if len(rings := rings_of(with_cells.simplify(NICK_CELLS))) != len(site.rings):
        raise DoesNotFit("Its party walls would cut the building in two. Use a thinner construction.")
    return rings
