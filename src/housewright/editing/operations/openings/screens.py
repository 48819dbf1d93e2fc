"""Puts a door behind a piece of furniture, such as a fireplace or a bookcase."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from housewright.editing.openings.walls import ends_of
from housewright.editing.operations.openings.fitting import Fitter, place_of
from housewright.editing.trials import Trial
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import AddOpening, Where
from housewright.model.geometry import Side
from housewright.model.openings import OPENINGS
from housewright.model.storey import Disguise, Furniture, Opening
from housewright.model.things import exchanged, things_in
from housewright.stages.features.secrets.doors import LEAST_DISGUISED_M

# The kinds of piece that each disguise of a secret door looks like.
LIKE: dict[Disguise, tuple[str, ...]] = {
    "wall": (),
    "bookcase": ("bookcase",),
    "hearth": ("hearth", "small-hearth", "inglenook"),
}


def screens_for(building: Building, edit: AddOpening, where: Where) -> list[Furniture]:
    """The pieces that a secret door is to be behind: one that is named, or the hearths of its room."""
    named = things_in(building)[where.beside].thing if where.beside else None
    if isinstance(named, Furniture) and where.relation == "behind" and OPENINGS[edit.kind].fitting == "leaf":
        return [named]
    if not (where.room and edit.disguise) or where != Where(where.room) or edit.width:
        return []
    alike = [piece for piece in building.contents(where.room).furniture if piece.kind in LIKE[edit.disguise]]
    # A room may have one more bookcase, anywhere, but it has one chimney.
    return alike if edit.disguise == "hearth" else []


def doors_behind(building: Building, pieces: list[Furniture], door: Opening, level: int) -> Iterator[Trial]:
    """Yields a door in the wall at the back of one of some pieces. A door that passes for the piece takes its place."""
    storey, reason = building.storey(level), None
    for piece in pieces:
        like = next((each for each, kinds in LIKE.items() if piece.kind in kinds), None)
        way = (
            replace(door, disguise=like)
            if like and door.secret and building.cell >= LEAST_DISGUISED_M
            else door
        )
        fitter = Fitter(exchanged(building, {piece.id: None}) if way.disguise != "wall" else building, level)
        back = piece.rect.side(swing := piece.facing.opposite)
        spans = sorted(back.parts(door.span.length), key=back.distance_to)
        ways = (replace(way, span=span, swing=swing) for span in spans if ends_of(storey, span))
        for done, fitted in fitter.each_of(ways, partial(_swings, swing)):
            sort = "the secret door " * way.secret
            at = f"where {piece.id} stood" if piece.blocks or way.disguise != "wall" else f"behind {piece.id}"
            yield Trial(done, f"Added {sort}{way.id} {place_of(done.storey(level), fitted)}, {at}")
        reason = reason or fitter.reason
    raise HousewrightError(
        f"No door can be behind {pieces[0].id}, as {reason or 'it stands against no wall'}."
    )


def _swings(side: Side, door: Opening) -> bool:
    return door.swing is side
