"""Mends rects and spans that have no size, that slant, or that leave the grid."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from housewright.checks import Fault, malformed, roofs, wall_lines
from housewright.checks.form import MAX_COLUMN_CELLS, STEPS_MARGIN_CELLS
from housewright.editing.roofs.refitting import refitted
from housewright.editing.trials import Mending
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Span, regions
from housewright.model.limits import MAX_CELLS, MAX_SIDE_CELLS
from housewright.model.outline import rects_of
from housewright.model.roofs import Roof
from housewright.model.storey import Furniture, Storey
from housewright.model.transform import Transform

MOST_GROWTH_CELLS = 30  # past the grid. A room that reaches further was mistyped, and is cut back
THINNEST_COLUMN_M = 0.1


def with_rooms_on_grid(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building on a grid that holds the rooms that reach a little past it, with each mistyped length restored."""
    grid = Rect(0, 0, *building.size)
    rects = [rect for storey in building.storeys for rect in map(_upright, storey.rects) if rect.area]
    wider = Rect.enclosing([grid, *filter(grid.grown(MOST_GROWTH_CELLS).holds, rects)])
    if max(wider[2:]) > MAX_SIDE_CELLS or wider.area * len(building.storeys) > MAX_CELLS:
        wider = grid
    building = replace(building, storeys=tuple(_with_rooms_within(s, wider, grid) for s in building.storeys))
    return building if wider == grid else Transform(-wider.x, -wider.y).building(building, wider[2:])


def _with_rooms_within(storey: Storey, bounds: Rect, grid: Rect) -> Storey:
    """A room that has no size is taken out. One that lies wholly off the grid is kept, for the user to place."""
    sound = [rect for rect in map(_upright, storey.rects) if rect.area and bounds.holds(rect)]
    rooms = []
    for room in storey.rooms:
        upright = map(_upright, room.rects)
        rects = (
            rect if rect.area and bounds.holds(rect) else _restored(rect, sound, grid) for rect in upright
        )
        if found := tuple(filter(None, rects)):
            rooms.append(replace(room, rects=found))
        elif any(rect.area for rect in room.rects):
            rooms.append(room)
    return replace(storey, rooms=tuple(rooms))


def _restored(rect: Rect, others: Sequence[Rect], grid: Rect) -> Rect | None:
    """A rect whose width or depth can't be right, carried from its corner to the next room or to the outer wall."""
    if not grid.has(rect[:2]):
        return grid.overlap(rect) if rect.area else None
    if rect.w and rect.east <= grid.east:
        turned = _restored_width(rect.transposed(), [each.transposed() for each in others], grid.transposed())
        return turned and turned.transposed()
    return _restored_width(rect._replace(h=max(1, min(rect.h, grid.south - rect.y))), others, grid)


def _restored_width(rect: Rect, others: Sequence[Rect], grid: Rect) -> Rect | None:
    lane = rect._replace(w=grid.east - rect.x)
    stops = [other.x for other in others if other.overlap(lane)]
    flanks = [other.east for other in others if other.contact(lane) and rect.x < other.east <= grid.east]
    east = min(stops) if stops else max(flanks, default=grid.east)
    return rect._replace(w=east - rect.x) if east > rect.x else None


def _upright(rect: Rect) -> Rect:
    """A rect whose negative width or depth is taken to be measured the other way."""
    return Rect(min(rect.x, rect.east), min(rect.y, rect.south), abs(rect.w), abs(rect.h))


def _within(grid: Rect, rects: Iterable[Rect]) -> tuple[Rect, ...]:
    return tuple(filter(None, (grid.overlap(rect) for rect in map(_upright, rects) if rect.area)))


def with_fittings_on_grid(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with its openings, furniture, columns and steps on the grid, or without those that are far off."""
    grid, storeys = Rect(0, 0, *building.size), []
    thickest = max(THINNEST_COLUMN_M, MAX_COLUMN_CELLS * building.cell)
    for storey in building.storeys:
        openings = (
            replace(o, span=span) for o in storey.openings if (span := _straight(o.span, storey, grid))
        )
        pediments = (
            replace(p, span=span) for p in storey.pediments if (span := _straight(p.span, storey, grid))
        )
        columns = (
            replace(column, diameter=min(column.diameter, thickest))
            for column in storey.columns
            if 0 <= column.at[0] <= grid.w and 0 <= column.at[1] <= grid.h
        )
        grounds = grid.grown(STEPS_MARGIN_CELLS)
        steps = (
            s for s in storey.steps if all(min(f.rect[2:]) > 0 and grounds.holds(f.rect) for f in s.flights)
        )
        storeys.append(
            replace(
                storey,
                openings=tuple(openings),
                furniture=tuple(_on_grid(piece, building) for piece in storey.furniture),
                columns=tuple(columns),
                pediments=tuple(pediments),
                steps=tuple(steps),
            )
        )
    return replace(building, storeys=tuple(storeys))


def _on_grid(piece: Furniture, building: Building) -> Furniture:
    """A piece at the nearest place on the grid. A length that can't be right becomes that of its design."""
    usual = [
        max(1, round(length / building.cell))
        for length in building.design(replace(piece, rect=Rect(0, 0, 1, 1))).size
    ]
    x, y, *lengths = _upright(piece.rect)
    width, depth = (
        length if 0 < length <= side else min(side, designed)
        for length, side, designed in zip(
            lengths, building.size, usual[:: 1 if piece.facing.step[1] else -1], strict=True
        )
    )
    x, y = max(0, min(x, building.size[0] - width)), max(0, min(y, building.size[1] - depth))
    return replace(piece, rect=Rect(x, y, width, depth))


def _straight(span: Span, storey: Storey, grid: Rect) -> Span | None:
    """A span along one line of the grid: the reading of it that lies most in a wall. None if it is far off."""

    def is_sound(each: Span) -> bool:
        on_grid = all(0 <= x <= grid.w for x in each[::2]) and all(0 <= y <= grid.h for y in each[1::2])
        return on_grid and (each.x0 == each.x1) != (each.y0 == each.y1)

    def room_at(x: int, y: int) -> str | None:
        return next((r.id for r in storey.rooms if any(rect.has((x, y)) for rect in r.rects)), None)

    def is_walled(each: Span) -> bool:
        ends = each.part(0).flanks() + each.part(each.length - 1).flanks()
        return all(room_at(*one) != room_at(*other) for one, other in ends)

    if is_sound(span):
        return span
    readings = [each.part(0, each.length) for each in _readings(span, grid) if is_sound(each)]
    return next(filter(is_walled, readings), readings[0] if readings else None)


def _readings(span: Span, grid: Rect) -> Iterator[Span]:
    """Yields what a span may have been meant to be, if one of its numbers is wrong. The shortest come first."""
    x0, y0, x1, y1 = span
    squared = [Span(x0, y0, x1, y0), Span(x0, y1, x1, y1), Span(x0, y0, x0, y1), Span(x1, y0, x1, y1)]
    yield from sorted(squared, key=lambda each: each.length)
    if x0 == x1 or y0 == y1:  # it is off the grid, or has no length
        dx = max(0, -min(x0, x1)) - max(0, max(x0, x1) - grid.w)
        dy = max(0, -min(y0, y1)) - max(0, max(y0, y1) - grid.h)
        yield from [span.moved(dx, dy)] * (abs(dx) + abs(dy) <= MOST_GROWTH_CELLS)
    for x, y, step in ((x0, y0, 1), (x1, y1, -1)):
        yield from (Span(x, y, x + step, y), Span(x, y, x, y + step))


def with_fabric_on_grid(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with its undercroft cut to the grid, and without any chimney or true wall that is malformed."""
    grid, bare = Rect(0, 0, *building.size), replace(building, roofs=(), chimneys=())
    if undercroft := building.undercroft:
        undercroft = replace(undercroft, rects=_within(grid, undercroft.rects) or (grid,))

    def lined(storey: Storey) -> Storey:
        alone = {line: replace(bare, storeys=(replace(storey, lines=(line,)),)) for line in storey.lines}
        return replace(
            storey, lines=tuple(line for line in alone if not any(wall_lines.malformed(alone[line])))
        )

    chimneys = tuple(each for each in building.chimneys if grid.has(each.at))
    return replace(
        building, undercroft=undercroft, storeys=tuple(map(lined, building.storeys)), chimneys=chimneys
    )


def with_roofs_outlined(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with each malformed roof cut to the rooms under it, and given the outline that suits those."""
    bare = replace(building, roofs=(), chimneys=(), heist=None)
    if malformed(bare):
        return building
    grid = Rect(0, 0, *building.size)
    flaws = [any(roofs.malformed(replace(bare, roofs=(roof,)))) for roof in building.roofs]
    sound = replace(
        bare, roofs=tuple(r for r, is_flawed in zip(building.roofs, flaws, strict=True) if not is_flawed)
    )

    def outlined(roof: Roof) -> Iterator[Roof]:
        storey = building.under(roof.level + 1)
        cells = {
            cell for rect in _within(grid, roof.rects) for cell in rect.cells() if storey.is_indoors(cell)
        }
        if part := max(regions(sorted(cells)), key=len, default=None):
            dormers = () if any(roofs.malformed(replace(bare, roofs=(_plain(roof, part),)))) else roof.dormers
            yield refitted(
                sound, replace(roof, rects=rects_of(part), outline=(), dormers=dormers, spire=False)
            )

    mended = (outlined(r) if is_flawed else [r] for r, is_flawed in zip(building.roofs, flaws, strict=True))
    return replace(building, roofs=tuple(roof for some in mended for roof in some))


def _plain(roof: Roof, cells: set[Cell]) -> Roof:
    """A flat roof over some cells, in which only the dormers can be malformed."""
    return Roof(roof.level, rects_of(cells), dormers=roof.dormers)


def with_ground_whole(building: Building, faults: Sequence[Fault], mending: Mending) -> Building:
    """The building with its ground carried on, level, to the end of each row and as far as the grid needs."""
    ground = building.ground
    if ground is None or not (rows := [row for row in ground.heights if row]):
        return replace(building, ground=None, undercroft=None)
    flights = [flight.rect for storey in building.storeys for flight in storey.outside_flights]
    needed = Rect.enclosing([Rect(0, 0, *building.size), *flights]).grown(1)
    (west, north), longest = ground.origin, max(map(len, rows))
    whole = Rect.enclosing([needed, Rect(west, north, longest - 1, len(rows) - 1)])
    if whole.area > 2 * (needed.area + sum(map(len, rows))):  # its origin is far astray
        return building

    def height(x: int, y: int) -> float:
        row = rows[max(0, min(y - north, len(rows) - 1))]
        return row[max(0, min(x - west, len(row) - 1))]

    heights = (
        tuple(height(x, y) for x in range(whole.x, whole.east + 1)) for y in range(whole.y, whole.south + 1)
    )
    return replace(building, ground=replace(ground, origin=whole[:2], heights=tuple(heights)))
