"""Slides an opening that has lost its place to the nearest that joins the same rooms, or else drops it."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.editing.openings.changes import openings_per_round, with_opening, without_openings
from housewright.editing.openings.hanging import hung_in
from housewright.editing.openings.ranking import Ranking
from housewright.editing.openings.siting import Siting
from housewright.editing.openings.walls import Ends, Wall, ends_of
from housewright.editing.repairs.doors.belonging import as_it_was, rooms_joined_by, walls_joining
from housewright.editing.trials import Mending, Repair
from housewright.model.building import Building
from housewright.model.geometry import Cell, Span
from housewright.model.storey import Opening, Storey
from housewright.stages.windows.glazing import VERY_CRAMPED

SPARE_WINDOW_CELLS = 1  # along its wall, the farthest that a window slides if its room has others
DISPLACEMENT_WEIGHT = 0.4  # cells that an opening would rather slide, for each unit of what it would disturb
BY_HAND_WEIGHT = 10.0  # the same in `mend`, which leaves furniture alone wherever it can
TURN_CELLS = 2  # that it would rather slide than go round a corner
CROWDING_CELLS = 2  # within which the openings of a true wall compete for its length
WIDEST_DOORWAY_CELLS = 2  # a wider arch is fitted to its wall, as an open stretch is
MOST_PLACES = 12  # at which a door is tried for a way to hang it


def _resited(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    for fault in faults[: openings_per_round(building)]:
        if fault.level is None or fault.place is None:
            continue
        siting = Siting(building, fault.level)
        near = [way for way in siting.storey.openings if fault.place in way.span.beside()]
        if fault.rule == "opening-overlap":
            near = [each for way in near for each in siting.overlapped_by(way)]
        elif fault.rule != "wall-line-opening":
            near = [way for way in near if any(flaw.rule == fault.rule for flaw in siting.flaws(way))]
        else:
            near = _in_true_wall(siting.storey, fault.place, mending)
        if free := [way for way in near if way.id not in mending.held]:
            order = siting.storey.openings.index
            way = min(free, key=lambda way: (way.pinned, way.has_lintel, way.passable, -order(way)))
            building = slid(building, fault.level, way, mending, elsewhere=True)
    return building


def _in_true_wall(storey: Storey, place: Cell, mending: Mending) -> list[Opening]:
    """The opening that starts at a place in a true wall. If that is held, the window that crowds it out."""
    lined = [way for way in storey.openings if not storey.lined_edges.isdisjoint(way.span.edges())]
    own = [way for way in lined if way.span[:2] == place]
    if not mending.held.issuperset(way.id for way in own):
        return own
    near = [
        way
        for way in lined
        if way.is_window and way not in own and math.dist(way.span[:2], place) <= CROWDING_CELLS
    ]
    return sorted(near, key=lambda way: math.dist(way.span[:2], place))[:1]


def slid(
    building: Building,
    level: int,
    way: Opening,
    mending: Mending,
    or_drop: bool = True,
    elsewhere: bool = False,
) -> Building:
    """The building with an opening at the nearest sound place between its rooms, or `elsewhere` than it is."""
    bare = without_openings(building, level, way.id)
    siting = Siting(bare, level)
    ends = rooms_joined_by(way, siting, mending)
    walls = walls_joining(siting, ends) if ends and way.passable and not way.has_leaf else []
    if any(each and each.void for wall in walls for each in (wall.room, wall.beyond)):
        way = replace(way, kind="rail", sill=None, head=None)  # at the edge of a floor that is gone
    places = _places(way, ends, siting, mending) if ends else iter(())
    tried = 0
    for moved in places:
        if (elsewhere and moved in building.storey(level).openings) or not siting.allows(moved):
            continue
        if done := hung_in(with_opening(building, level, moved), level, moved, mending.held):
            return done
        if (tried := tried + 1) == MOST_PLACES:
            break
    return bare if or_drop else building


def _places(way: Opening, ends: Ends, siting: Siting, mending: Mending) -> Iterator[Opening]:
    """Yields an opening at each place between two rooms, the nearest and then the widest first."""
    walls, ranking, span = walls_joining(siting, ends), Ranking(siting), way.span

    def distance(to: Span) -> float:
        return span.distance_to(to) + TURN_CELLS * (to.horizontal != span.horizontal)

    if not way.has_lintel or (way.is_archway and span.length > WIDEST_DOORWAY_CELLS):
        was = as_it_was(way, siting, mending)
        for to in sorted(_stretches(way, walls, siting, bool(was and fills_its_wall(*was))), key=distance):
            yield replace(way, span=to)
        if not way.has_lintel:
            return
    is_spare = way.is_window and not way.pinned and has_other_windows(siting.storey, ends)
    weight = BY_HAND_WEIGHT if mending.by_hand else DISPLACEMENT_WEIGHT
    for width in range(min(span.length, max((wall.span.length for wall in walls), default=0)), 0, -1):
        places = [(wall, _moved(way, to, ends, siting)) for wall in walls for to in wall.span.parts(width)]
        if is_spare:
            places = [(wall, moved) for wall, moved in places if _keeps_its_bay(way, moved, wall, ranking)]
        # One that can go straight across with its wall does so, and the furniture makes way.
        costs = (
            distance(moved.span)
            + weight * ranking.displacement_cost(moved) * (not _is_abreast(span, moved.span))
            for _, moved in places
        )
        for _, index in sorted((cost, index) for index, cost in enumerate(costs)):
            yield places[index][1]


def _moved(way: Opening, to: Span, ends: Ends, siting: Siting) -> Opening:
    """An opening at another span. A door still swings into the room that it did."""
    swing = None
    if way.swing in way.span.sides and (now := ends_of(siting.storey, to)):
        swing = to.sides[now.index(ends[way.span.sides.index(way.swing)])]
    hinge = way.hinge if way.hinge in to.ends and to.length == 1 else None
    moved = replace(way, span=to, swing=swing, hinge=hinge)
    return siting.fitted(moved) if siting.storey.below_ground else moved


def _keeps_its_bay(window: Opening, moved: Opening, wall: Wall, ranking: Ranking) -> bool:
    """Whether a window that its room could do without keeps near its bay, and is not cramped."""
    was, to = window.span, moved.span
    is_near = was.horizontal == to.horizontal and abs(was.start - to.start) <= SPARE_WINDOW_CELLS
    return _is_abreast(was, to) or (is_near and ranking.cost(wall, moved) < VERY_CRAMPED)


def _is_abreast(one: Span, other: Span) -> bool:
    return one.horizontal == other.horizontal and one.start == other.start


def has_other_windows(storey: Storey, ends: Sequence[str]) -> bool:
    lit = storey.lit_rooms().intersection(ends)
    return any(room.indoors and room.id in lit for room in storey.rooms)


def _stretches(way: Opening, walls: list[Wall], siting: Siting, whole: bool) -> Iterator[Span]:
    """Yields what a wide opening could become: each sound part of a wall that lies along it, or all of that wall."""
    span = way.span
    for wall in (wall.span for wall in walls if wall.span.horizontal == span.horizontal):
        along = range(span.start, span.start + span.length)
        edges = [edge for edge in wall.edges() if whole or edge.start in along]
        for is_sound, run in groupby(
            edges,
            lambda edge: siting.allows(replace(way, span=edge, kind=way.kind if way.is_railed else "open")),
        ):
            if is_sound:
                part = list(run)
                yield part[0].part(0, len(part))


def fills_its_wall(storey: Storey, way: Opening) -> bool:
    """Whether an open stretch or a rail runs from end to end of the wall between its two rooms."""
    span = way.span
    if way.has_lintel or not (ends := ends_of(storey, span)):
        return False
    return all(ends_of(storey, edge) != ends for edge in (span.part(-1), span.part(span.length)))


RULES = (
    *("not-in-wall", "opening-overlap", "opens-onto-stair", "opens-onto-nothing", "void-edge", "rail-in-air"),
    *("wall-line-opening", "column-in-doorway", "attic-headroom", "hatch-blocked"),
    *("inner-window", "opening-covered", "light-well", "blind-wall", "buried"),
)
PLACES = Repair(RULES, _resited)
