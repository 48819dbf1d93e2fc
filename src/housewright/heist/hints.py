"""A way to win from any turn of a game, for a player who asks for help."""

from collections.abc import Sequence

from housewright.errors import DoesNotFit
from housewright.heist.bitsets import Bitsets
from housewright.heist.search import Watch, legs_of, prove
from housewright.model.heist import Key, Loot, Place
from housewright.play import Game, State, pose_at


class _LaterWatch(Watch):
    """A watch that starts in mid-game. It leaves no margin round guards, as the player may be within it."""

    def __init__(self, bits: Bitsets, game: Game, since: int) -> None:
        super().__init__(bits, game.sight, game.heist.guards)
        self._since = since

    def danger(self, turn: int) -> int:
        if turn == 0:
            return 0
        left = (pose_at(guard, self._since + turn - 1)[:3] for guard in self.guards)
        return self.seen(self._since + turn) | self.bits.of(left)


def way_to_win(game: Game, states: Sequence[State]) -> tuple[int, list[Place]] | None:
    """Returns how many of a game's `states` to take back, and the places that then win.

    Turns are taken back only where no way on is found. The result is None if there is none from the start either.
    """
    bits, stored, back = Bitsets(game.board), game.heist.solution, 0
    while True:
        state = states[-1 - back]
        is_on_stored_way = tuple(each.place for each in states[: state.turn + 1]) == stored[: state.turn + 1]
        places = _until_won(game, state, stored[state.turn + 1 :]) if is_on_stored_way else []
        if places := places or _until_won(game, state, _searched(game, bits, state)):
            return back, places
        if state.turn == 0:
            return None
        back = min(max(1, 2 * back), len(states) - 1)


def _until_won(game: Game, state: State, places: Sequence[Place]) -> list[Place]:
    """The places up to the one that wins by the game's rules, or none if they do not win."""
    for count, place in enumerate(places, 1):
        if game.refusal(state, place):
            break
        if (state := game.step(state, place)).won:
            return list(places[:count])
    return []


def _searched(game: Game, bits: Bitsets, state: State) -> list[Place]:
    """Returns a way on from a state, always to the nearest thing left and then out, or [] if none is found."""
    if state.over:
        return []
    things: list[Loot | Key] = [loot for index, loot in enumerate(game.heist.loot) if index not in state.loot]
    things += [key for key in game.heist.keys if key.id not in state.keys]
    locks = {door: key for door, key in game.board.locks.items() if key not in state.keys}
    try:
        legs, steps = legs_of(bits, things, locks, state.place)
    except DoesNotFit:
        return []
    return list(prove(_LaterWatch(bits, game, state.turn), state.place, legs, steps)[1:])
