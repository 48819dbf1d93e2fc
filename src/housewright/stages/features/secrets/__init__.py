"""Secrets: hidden rooms, passages in the thickness of the plan, and ways out.

They are added once the ordinary doors are hung, so no ordinary room can depend on one.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from random import Random

from housewright.errors import DoesNotFit, counted
from housewright.model.brief import Wish
from housewright.model.plan import Draft
from housewright.model.secrets import count_secrets
from housewright.stages.features.secrets.rooms import dig_room, hide_listed_rooms, hide_small_room
from housewright.stages.features.secrets.strips import wall_off_passage, wall_off_room
from housewright.stages.features.secrets.ways import add_postern, add_trapdoor, dig_tunnel

Maker = Callable[[Draft, Random], Draft | None]  # adds one secret, or returns None if it finds no place

ROOMS: tuple[Maker, ...] = (wall_off_room, hide_small_room, dig_room)
PASSAGES: tuple[Maker, ...] = (dig_tunnel, wall_off_passage)  # which are hidden rooms too
WAYS_THROUGH: tuple[Maker, ...] = (wall_off_passage, add_trapdoor)
WAYS_OUT: tuple[Maker, ...] = (dig_tunnel, add_postern)
LAST_RESORT: Maker = partial(wall_off_room, outer=True)
PASSAGE_CHANCE = 0.3  # that a building's only secret is a passage


def add_secrets(draft: Draft, wish: Wish, rng: Random) -> Draft:
    """The first secret is a hidden room or passage, if there is a place for one. Ways and rooms then take turns."""
    draft = hide_listed_rooms(draft, rng)
    made = count_secrets(draft.building)
    first = PASSAGES if wish.number == 1 and rng.random() < PASSAGE_CHANCE else ROOMS
    turns = cycle([first, *rng.sample([WAYS_THROUGH, WAYS_OUT], 2)])
    for number, makers in zip(range(wish.number), turns, strict=False):
        if number >= made:
            if not (more := next(_tried(draft, makers, rng), None)):
                break
            draft, made = more, made + 1
    if made < (wish.number if wish.firm else 1):
        raise DoesNotFit(
            f"This building has a place for {counted(made, 'secret')}, and not for {wish.number}. "
            "Ask for fewer, or give it a cellar or a larger size."
        )
    return draft


def _tried(draft: Draft, makers: tuple[Maker, ...], rng: Random) -> Iterator[Draft]:
    """Yields the draft with one more secret, by some makers in any order, and then by each of the others."""
    others = (make for make in (*ROOMS, *WAYS_THROUGH, *WAYS_OUT) if make not in makers)
    return filter(
        None, (make(draft, rng) for make in (*rng.sample(makers, len(makers)), *others, LAST_RESORT))
    )
