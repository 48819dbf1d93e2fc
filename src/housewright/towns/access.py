"""Whether a building suits its plot: its front door is on the street, and its other doors can all be used."""

from itertools import product

import shapely

from housewright.model.building import Building
from housewright.model.cellars import cellar_doors, light_wells, outside_hatches
from housewright.model.geometry import Cell, Rect, Side, cells_of, regions
from housewright.model.storey import Storey
from housewright.model.town import Plot, standing
from housewright.stages.ground.hillside_steps import WayOut

STREET = -1
SLACK_M = 0.05  # by which the outline of a plot is rounded


def room_needed(building: Building) -> tuple[int, int]:
    """The width and depth, in cells, of the least site that holds the building centred, with any rooms that jut out."""
    built = standing(building)
    rooms = [rect for storey in building.storeys for room in storey.rooms for rect in room.rects]
    whole = Rect.enclosing([built, *rooms])
    across = max(built.x - whole.x, whole.east - built.east)
    along = max(built.y - whole.y, whole.south - built.south)
    return built.w + 2 * across, built.h + 2 * along


def plot_fault(building: Building, margins: tuple[int, int, int, int]) -> str | None:
    """The reason that a building does not suit its plot, or None if it does.

    `margins` are the cells of open ground round what is built, clockwise from the north. The last row to the south
    is the street.
    """
    storey, built, (north, east, south, west) = building.ground_storey, standing(building), margins
    plot = Rect(built.x - west, built.y - north, west + built.w + east, north + built.h + south)
    paved = {cell: steps for steps in storey.steps for cell in steps.cells()}
    ground = set(plot.cells())
    if any(cell not in ground or cell[1] == plot.south - 1 for cell in paved):
        return "Its steps reach off its plot."
    ground -= {*storey.room_at, *paved, *cells_of(piece.rect for piece in storey.furniture if piece.blocks)}
    yards = {
        cell: STREET if (plot.x, plot.south - 1) in part else number
        for number, part in enumerate(regions(sorted(ground)))
        for cell in part
    }
    links: list[tuple[object, object]] = []
    fronts, halls = [], []
    for opening in (opening for opening in storey.openings if opening.passable):
        pair = opening.span.flanks()[0]
        if not (way := WayOut.through(storey, opening.span, opening.id)):
            links.append((storey.room_at[pair[0]].id, storey.room_at[pair[1]].id))
            continue
        before = way.sill.beyond(way.outward).cells()
        if flights := [paved[cell].flights[-1] for cell in before if cell in paved]:
            before = cells_of(flight.rect.beyond(flight.heading.opposite) for flight in flights)
        if not (reached := {yards[cell] for cell in before if cell in yards}):
            return "One of its doors leads off its plot."
        room = storey.room_at[way.sill[:2]]
        links += [(room.id, yard) for yard in reached]
        front = STREET in reached and way.outward is Side.SOUTH and _in_view(storey, way.sill[:2], plot)
        fronts.append(front and building.brief.kind(room.kind).passable)
        halls += [front] * (room.kind == "hall")
    if not any(halls or fronts):
        return "Its front door does not face the street."
    return None if _all_joined(links) else "One of its doors can't be reached from the street."


def kept_to_land(building: Building, plot: Plot) -> Building | None:
    """The building on a plot, without the cellar windows whose light wells would lie off its land.

    It is None if one of those is needed, or if a cellar's door, a hatch or steps at its side lie off that land.
    """
    land = shapely.Polygon(plot.outline).buffer(SLACK_M)

    def is_off(rect: Rect) -> bool:
        corners = product((rect.x, rect.east), (rect.y, rect.south))
        return not land.covers(
            shapely.MultiPoint([plot.in_town(x * building.cell, y * building.cell) for x, y in corners])
        )

    # Steps at the front may stand in the street, and the ground at an open end of a terrace may be the next one's too.
    built, flights = standing(building), (flight.rect for flight in building.ground_storey.outside_flights)
    aside = (rect for rect in flights if rect.x < built.x or rect.east > built.east)
    beside = (Rect(rect.x, min(rect.y, built.south - 1), rect.w, 1) for rect in aside)
    hatches = (rect for stair in outside_hatches(building) for rect in stair.rects)
    if any(map(is_off, (*beside, *hatches, *(door.rect for door in cellar_doors(building))))):
        return None
    openings = {}
    for storey in building.storeys:
        if lost := [well.window for well in light_wells(building, storey) if is_off(well.rect)]:
            rooms = (room for window in lost for room in storey.rooms_beside(window.span))
            if building.heist or any(building.brief.kind(room.kind).window == "needed" for room in rooms):
                return None
            openings[storey.level] = [opening for opening in storey.openings if opening not in lost]
    return building.with_openings(openings)


def _in_view(storey: Storey, cell: Cell, plot: Rect) -> bool:
    return not any((cell[0], y) in storey.room_at for y in range(cell[1] + 1, plot.south))


def _all_joined(links: list[tuple[object, object]]) -> bool:
    """Whether every yard that a door opens on leads to the street, if only through the house."""
    reached: set[object] = {STREET}
    while more := {end for link in links if not reached.isdisjoint(link) for end in link} - reached:
        reached |= more
    return all(end in reached for link in links for end in link if isinstance(end, int))
