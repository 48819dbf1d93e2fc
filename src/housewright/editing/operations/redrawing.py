"""`redo`, asked for by a phrase."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from housewright.editing.trials import Operation, Operations, Trial
from housewright.model.building import Building
from housewright.model.edits import Redraw
from housewright.model.things import things_in

SEEDS = 1_000_000


def _redrawn(building: Building, edit: Redraw, rng: Random) -> Iterator[Trial]:
    from housewright.editing.redoing import redone  # which makes its roofs by another operation

    # The building as it is takes part, so that the same phrase gives something else each time that it is used.
    places = [(name, at.cell) for name, at in things_in(building).items()]
    roofs = [(roof.form, roof.covering) for roof in building.roofs]
    drawn = Random(repr((rng.random(), places, roofs))).randrange(SEEDS)
    seed = drawn if edit.seed is None else edit.seed
    if edit.heist:
        building = replace(building, brief=replace(building.brief, heist=edit.heist))
    parts = (f"storey {each}" if isinstance(each, int) else each for each in edit.within)
    where = f" in {', '.join(parts)}" * bool(edit.within)
    yield Trial(
        redone(building, edit.stages, seed, edit.within), f"New {', '.join(edit.stages)}{where}, seed {seed}"
    )


def _wider(building: Building, edit: Redraw) -> Iterator[Redraw]:
    """Yields the same for the rooms beside those named too, for their storeys, and for the whole."""
    rooms = [each for each in edit.within if isinstance(each, str)]
    if rooms:
        beside = (other.id for room in rooms for other in building.rooms_beside(room))
        yield replace(edit, within=tuple(dict.fromkeys((*edit.within, *beside))))
        yield replace(edit, within=tuple(dict.fromkeys(building.storey_of(room).level for room in rooms)))
    if edit.within:
        yield replace(edit, within=())


OPERATIONS: Operations = {(Redraw, None): Operation(_redrawn, _wider)}
