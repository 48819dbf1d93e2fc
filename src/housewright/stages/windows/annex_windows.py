"""The windows of towers, bays, oriels and apses, which are set out along their true walls from the middle."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from housewright.model.building import Building
from housewright.model.geometry import Span
from housewright.model.plan import Ids
from housewright.model.storey import Opening, Room, Storey
from housewright.shell import shell_of
from housewright.shell.panels import FACET_SEATS, Panel, seat_width
from housewright.shell.runs import WallRules

# For each kind of room that has such windows, the least distance between the middles of two, in metres.
SPACING_M = {"bay": 1.05, "oriel": 1.05, "apse": 2.0, "tower room": 2.8, "stair tower": 2.8}
BAYS = ("bay", "oriel")  # the kinds that have a window in every face, and a wide one in the middle if it fits
OFF_CENTRE_M = 0.3  # by which a window may miss the middle of a flat face, or of the whole wall
FROM_HOUSE_M = 0.9  # from the middle of a window in a round wall to the house, at least


def is_annex(storey: Storey, room: Room) -> bool:
    """Whether a room is of such a kind, and has a true wall."""
    return room.kind in SPACING_M and any(room in storey.rooms_beside(edge) for edge in storey.lined_edges)


def glaze_annexes(building: Building, ids_of_rooms: Set[str]) -> Building:
    """Returns the building with windows in each such room, among some, that has none."""
    ids, openings = Ids.after(building.storeys), {}
    for storey in building.main_storeys:
        if spans := list(_windows(building, storey, ids_of_rooms)):
            windows = (Opening(ids.next("window"), "window", span) for span in spans)
            openings[storey.level] = [*storey.openings, *windows]
    return building.with_openings(openings) if openings else building


def _windows(building: Building, storey: Storey, ids_of_rooms: Set[str]) -> Iterator[Span]:
    if not (rooms := [room for room in storey.rooms if room.id in ids_of_rooms and is_annex(storey, room)]):
        return
    shell = shell_of(building, storey)
    taken = {edge for way in storey.openings for edge in way.span.edges()}
    lit = {room.id for way in storey.openings if way.is_glazed for room in storey.rooms_beside(way.span)}
    tall = (piece.rect.cells() for piece in storey.furniture if building.is_tall(piece))
    masked = building.flight_cells(storey.level).union(*tall)
    for room in rooms:
        if room.id not in lit and building.brief.kind(room.kind).window != "none":
            panels = [panel for panel in shell.panels if panel.right.room == room]
            # One that is too small for the windows of its own kind has those of a bay.
            spans = list(_set_out(panels, room.kind, shell.walling)) or _set_out(panels, "bay", shell.walling)
            yield from (s for s in spans if taken.isdisjoint(s.edges()) and masked.isdisjoint(s.beside()))


def _set_out(panels: Sequence[Panel], kind: str, walling: WallRules) -> Iterator[Span]:
    """Yields the spans of one room's windows. They are alike on the two sides of its middle."""
    spacing, along, places = SPACING_M[kind], -sum(panel.line.length for panel in panels) / 2, []
    for panel in panels:
        places += [(along + at, span) for at, span in _places(panel, kind in BAYS, walling)]
        along += panel.line.length
    chosen: list[tuple[float, Span]] = []
    # Mirror images must choose alike, so a tie goes to an edge that faces north or south.
    for at, span in sorted(places, key=lambda place: (round(abs(place[0]), 2), not place[1].horizontal)):
        is_clear = abs(at) <= OFF_CENTRE_M or 2 * abs(at) >= spacing
        gaps = (abs(at - other) / ((span.length + wide.length) / 2) for other, wide in chosen)
        if is_clear and all(gap >= spacing for gap in gaps):
            chosen.append((at, span))
            yield span


def _places(panel: Panel, is_bay: bool, walling: WallRules) -> Iterator[tuple[float, Span]]:
    """Yields each span whose window would sit well in a panel, after how far along it that would be."""
    length, is_flat = panel.line.length, len(panel.line.pieces) == 1
    single, double = seat_width(1, walling), seat_width(2, walling)
    places = sorted((place.along, edge) for edge, place in panel.places.items() if place.faces)
    for (one, first), (other, second) in pairwise(places) if is_bay and length >= double else ():
        both = min(first, second).part(0, 2)
        if both.holds(max(first, second)) and abs(one + other - length) <= OFF_CENTRE_M:
            yield length / 2, both
    is_facet = is_bay and length < FACET_SEATS * single  # the shell puts a lone window in its middle
    for along, span in places if length >= single else ():
        if is_flat and (is_facet or abs(along - length / 2) <= OFF_CENTRE_M):
            yield length / 2, span
        elif not is_flat and min(along, length - along) >= FROM_HOUSE_M:
            yield along, span
