"""Raises a dormer for one window of an attic, or takes one down."""

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect, Span
from housewright.model.headroom import Headroom
from housewright.model.outline import rects_of
from housewright.model.roofs import Dormer
from housewright.model.storey import Opening, Storey
from housewright.model.things import exchanged
from housewright.stages.roofs.attic_lights import DEEPEST_RECESS_M, HEAD_M, LightPlace, LightSurvey


def dormer_places(building: Building, attic: Storey, cells: list[Cell]) -> list[LightPlace]:
    """The places for a new dormer that are reached from some cells of a storey. Only an attic has any."""
    if not attic.attic:
        return []
    taken = {stack.at for stack in building.chimneys} | building.flight_cells(attic.level)
    faces = {dormer.span for roof in building.roofs for dormer in roof.dormers}
    places = (place for place in LightSurvey(building, attic).places(cells) if place.is_dormer)
    return [p for p in places if taken.isdisjoint(p.recess + p.behind) and p.span not in faces]


def with_dormer(building: Building, level: int, window: Opening) -> tuple[Building, Opening] | None:
    """The building with a dormer for a window, and the window made to fit. None if no dormer can stand there.

    The window's span is either the dormer's face, or the low wall under the slope that the dormer would break through.
    """
    attic, span = building.storey(level), window.span
    reach = Rect.around(span.beside()).grown(int(DEEPEST_RECESS_M / building.cell))
    cells = [at for at in reach.cells() if at in attic.room_at and at[not span.horizontal] == span.start]
    places = dormer_places(building, attic, cells)
    place = next((p for p in places if span in (p.span, Rect.around(p.behind).side(p.facing))), None)
    if place is None:
        return None
    window = replace(window, span=place.span, sill=place.sill, head=HEAD_M)
    room = attic.room_at[place.behind[0]]
    roofs = tuple(
        replace(roof, dormers=(*roof.dormers, Dormer(place.span, place.facing)))
        if roof.level == level - 1 and place.behind[0] in roof.cells()
        else roof
        for roof in building.roofs
    )
    grown = replace(room, rects=(*room.rects, *(rects_of(place.recess) if place.recess else ())))
    return exchanged(replace(building, roofs=roofs), {room.id: grown}), window


def without_dormer(building: Building, level: int, span: Span) -> Building:
    """The building without the dormer whose face is a span, if any is, and without the floor that it gave headroom."""
    attic = building.storey(level)
    dormers = (each for roof in building.roofs if attic.attic for each in roof.dormers)
    dormer = next((each for each in dormers if each.span == span), None)
    if dormer is None or not (room := attic.room_at.get(span.cells_on(dormer.facing.opposite)[0])):
        return building
    roofs = (replace(roof, dormers=tuple(d for d in roof.dormers if d != dormer)) for roof in building.roofs)
    lowered = replace(building, roofs=tuple(roofs))
    before, after = Headroom(building, attic), Headroom(lowered, attic)
    cells = [cell for cell in room.cells() if after.stands(cell) or not before.stands(cell)]
    return exchanged(lowered, {room.id: replace(room, rects=rects_of(cells))}) if cells else building
