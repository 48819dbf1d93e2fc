"""The windows of the main storeys, in bays. Cellars and attics get theirs from light wells and dormers.

Each facade gets one rhythm of evenly spaced bays, the one that lights its rooms best, so windows stand one above
another. A facade shares its rhythm with its mirror image, and one that lies across an axis is set out from there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from heapq import nlargest
from random import Random
from typing import NamedTuple

from housewright.errors import DoesNotFit
from housewright.model.building import Building
from housewright.model.geometry import Span
from housewright.model.mirrors import Mirror, images, squared
from housewright.model.plan import Ids, Plan
from housewright.model.recesses import RECESSES
from housewright.model.storey import Opening, Room, Storey
from housewright.model.waivers import Waiver
from housewright.stages.frontage import window_cells
from housewright.stages.windows.annex_windows import glaze_annexes
from housewright.stages.windows.window_places import Facade, WindowPlace, facades_of, unpinned_rooms

BAY_M = (1.8, 3.0, 4.6)  # the closest, the ideal and the widest spacing
GOOD_RHYTHMS = 3
LEAST_FACADE_M = 2.6  # a shorter one gets a window only for a room that has no other

# What a rhythm scores, and what counts against it. It also scores 1 for each bay that is in line with a door.
FIRST_WINDOW, FURTHER_WINDOW = 2.5, 1.0  # times a room's need, for the best window that it gets
SHOW_WINDOW = 0.5  # for each window that is not cramped, in a facade that is set out from an axis
CRAMPED_WEIGHT = 0.3  # times the costs of all its places
LOPSIDED_COST = 0.3  # for each metre by which its two ends differ
OFF_BEAT_COST = 0.35  # for each room lit, and each metre by which its spacing is not the ideal
IN_LINE = 2  # taken off the cost of a dark room's window that is over or under another
CRAMPED, VERY_CRAMPED = (
    1,
    2,
)  # the costs at which a bay is left blank: if its room has a better one, and always


class Rhythm(NamedTuple):
    bays: Sequence[int]
    pitch: int
    uneven: int = 0  # how far the gap across an axis is from the pitch, in cells


def glaze(
    building: Building, plan: Plan, rng: Random | None = None, only: Set[str] | None = None
) -> Building:
    """With a random stream, each facade takes one of its few best rhythms, and not always the best.

    If `only` some rooms are to have windows, they get none out of rhythm, and none in a wall that has one.
    """
    rooms = unpinned_rooms(building) if only is None else only
    building = glaze_annexes(building, rooms)
    if plan.glazed:
        return building
    width = window_cells(building)
    facades = facades_of(building, plan.mirrors, rooms)
    fixed = list(_fixed_windows(building))
    windows: list[WindowPlace] = []
    lit = {place.room.id for place in fixed}
    for facade in facades:
        if only is not None and not _keep_bare_walls(facade, fixed):
            continue
        if len(facade.bays) * building.cell >= LEAST_FACADE_M:
            best = nlargest(
                GOOD_RHYTHMS if rng else 1,
                _rhythms(facade, width, building.cell),
                key=lambda r: _score(facade, r, width, lit, building.cell),
            )
            rhythm = rng.choice(best) if rng else best[0]
            chosen = _uncramped([place for bay in rhythm.bays for place in facade.places[bay]], fixed)
            windows += chosen
            lit.update(place.room.id for place in chosen)
    if only is None:
        windows += _for_dark_rooms(building, facades, fixed + windows, plan.mirrors)

    ids = Ids.after(building.storeys)
    openings = {storey.level: list(storey.openings) for storey in building.storeys}
    for level, span in sorted(_joined(windows, plan.mirrors)):
        openings[level].append(Opening(ids.next("window"), "window", span))
    return building.with_openings(openings)


def _keep_bare_walls(facade: Facade, fixed: list[WindowPlace]) -> bool:
    """Takes from a facade the places of the rooms that have a window in it. Returns whether any place is left."""
    lit = {place.room.id for place in fixed if facade.span.holds(place.span)}
    for places in facade.places.values():
        places[:] = [place for place in places if place.room.id not in lit]
    return any(facade.places.values())


def _fixed_windows(building: Building) -> Iterator[WindowPlace]:
    for storey in building.main_storeys:
        for opening in storey.openings:
            for room in storey.rooms_beside(opening.span.part(0)) if opening.is_glazed else ():
                for lit in _lit_through(storey, room):
                    yield WindowPlace(storey.level, lit, opening.span, 0, 0.0)


def _lit_through(storey: Storey, room: Room) -> list[Room]:
    """The rooms that a window of one room lights: itself, and if it is a bay or the like, the one that it opens on."""
    arches = (way.span for way in storey.openings if way.passable and way.traits.light)
    joined = (storey.rooms_beside(span.part(0)) for span in arches) if room.kind in RECESSES else ()
    return next((rooms for rooms in joined if room in rooms), [room])


def _joined(windows: list[WindowPlace], mirrors: Sequence[Mirror]) -> set[tuple[int, Span]]:
    """Two windows of a room that meet on an axis are one."""
    wide = Counter((place.level, place.room.id, squared(place.span, mirrors)) for place in windows)
    return {
        (level, even if wide[level, room.id, even := squared(span, mirrors)] > 1 else span)
        for level, room, span, _, _ in windows
    }


def _rhythms(facade: Facade, width: int, cell: float) -> Iterator[Rhythm]:
    closest = max(width + 1, round(BAY_M[0] / cell))
    for pitch in range(closest, max(closest, int(BAY_M[2] / cell)) + 1, width):
        for phase in range(0, min(pitch, len(facade.bays)), width):
            if facade.axis is None:
                yield Rhythm(range(facade.bays.start + phase, facade.bays.stop, pitch), pitch)
            elif half := range(facade.axis // 2 + phase, facade.bays.stop, pitch):
                other = [facade.axis - width - bay for bay in half]
                gap = half[0] - other[0]
                yield Rhythm(sorted({*other, *half}), pitch, abs(gap - pitch) * (gap > width))


def _score(facade: Facade, rhythm: Rhythm, width: int, lit: set[str], cell: float) -> float:
    best: dict[str, float] = {}
    cramping = 0.0
    bays, pitch, uneven = rhythm
    for bay in bays:
        for _, room, _, need, cost in facade.places[bay]:
            worth = (FURTHER_WINDOW if room.id in lit else FIRST_WINDOW) * need - cost
            best[room.id] = max(worth, best.get(room.id, 0.0))
            cramping += cost
    lopsided = abs((bays[0] - facade.bays.start) - (facade.bays.stop - width - bays[-1])) * cell + uneven
    off_beat = abs(pitch * cell - BAY_M[1]) * len(best)
    # A front that is set out from an axis is for show, and looks blind with only a window to a room.
    easy = 0 if facade.axis is None else sum(p.cost < CRAMPED for bay in bays for p in facade.places[bay])
    score = sum(best.values()) - CRAMPED_WEIGHT * cramping - LOPSIDED_COST * lopsided
    return score - OFF_BEAT_COST * off_beat + len(facade.doors.intersection(bays)) + SHOW_WINDOW * easy


def _uncramped(places: list[WindowPlace], fixed: list[WindowPlace]) -> list[WindowPlace]:
    """Leaves a bay blank where its window would be squeezed, and its room has a better one."""
    easy = {place.room.id for place in places + fixed if place.cost < CRAMPED}
    return [place for place in places if place.cost < (CRAMPED if place.room.id in easy else VERY_CRAMPED)]


def _for_dark_rooms(
    building: Building, facades: list[Facade], windows: list[WindowPlace], mirrors: Sequence[Mirror]
) -> Iterator[WindowPlace]:
    """A window out of the rhythm for each lived-in room that no bay lit, over or under another if it can be."""
    lit = {place.room.id for place in windows}
    columns = Counter(place.span for place in windows)
    choices = defaultdict(list)
    spare: dict[tuple[int, Span], WindowPlace] = {}
    for place in (place for facade in facades for places in facade.places.values() for place in places):
        if place.room.id not in lit:
            choices[place.room.id].append(place)
            spare[place.level, place.span] = place

    def cost(place: WindowPlace) -> float:
        crowded = any(place.span.part(step, place.span.length) in columns for step in (-1, 1))
        return place.cost + crowded - IN_LINE * (place.span in columns)

    for storey in building.main_storeys:
        for room in storey.rooms:
            if room.id in lit or not room.indoors or building.brief.kind(room.kind).window != "needed":
                continue
            if room.contents_pinned or Waiver("no-window", room.id) in building.waived:
                continue
            if not choices[room.id]:
                x, y, _, _ = room.rects[0]
                raise DoesNotFit(
                    f"The {room.kind} at ({x}, {y}) on storey {storey.level} has no wall for a window. Give it "
                    f'one on the outside or a yard, or add to the brief: rooms = [{{kind = "{room.kind}", '
                    'window = "welcome"}].'
                )
            for span in images(min(choices[room.id], key=cost).span, mirrors):
                if window := spare.pop((storey.level, span), None):
                    yield window
                    columns[span] += 1
                    lit.add(window.room.id)
