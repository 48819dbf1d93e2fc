"""A heist that is being played in the studio, written as letters that the page's address can hold.

A small letter is a move of the player's: n, e, s and w are steps, p is a pause, and r starts again. Each "showing", or
demonstration of how to win, is an underscore and then capitals, among which B takes a turn back. Undo removes the last
small letter or the last showing, so a new start and a showing can both be undone, even after a reload.
"""

import re
from collections.abc import Iterable

from housewright.heist.hints import way_to_win
from housewright.model.geometry import Side
from housewright.model.heist import Place
from housewright.play import Game, State
from housewright.studio.limits import MAX_MOVES

SIDES = {side.value[0]: side for side in Side}
PAUSE, RESTART, BACK, SHOWING = "p", "r", "b", "_"


class Playthrough:
    def __init__(self, game: Game, moves: str = "") -> None:
        """Starts a game, and plays `moves` as far as the first that is against the rules."""
        self.game = game
        self.moves = ""  # those that have been played
        self.states: list[State] = [game.start()]  # at each turn so far
        self.play(moves)

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, moves: Iterable[str]) -> str | None:
        """Plays some moves. Returns why it stopped, as in "a wall is in the way", or None if it played them all."""
        for letter in moves:
            if refusal := self._play(letter.lower()):
                return refusal
            self.moves += letter
        return None

    def restart(self) -> None:
        if len(self.moves) >= MAX_MOVES:
            self._replay("")
        elif self.state.turn:
            self.play(RESTART)

    def undo(self) -> None:
        if self.moves.endswith((*SIDES, PAUSE)):
            self.moves, self.states = self.moves[:-1], self.states[:-1]
        else:
            self._replay(re.sub(rf"({SHOWING}[A-Z]*|.)$", "", self.moves))

    def showing(self) -> list[str]:
        """The moves for each turn of a demonstration from here, or from the start if the game is won.

        Empty if none is found.
        """
        states, opening = list(self.states), SHOWING
        if states[-1].won:
            states, opening = states[:1], SHOWING + RESTART.upper()
        if (found := way_to_win(self.game, states)) is None:
            return []
        back, places = found
        before = [states[-1 - back].place, *places]
        first, *rest = map(_letter, before, places)
        return [opening + BACK.upper() * back + first, *rest]

    def _replay(self, moves: str) -> None:
        self.moves, self.states = "", [self.game.start()]
        self.play(moves)

    def _play(self, letter: str) -> str | None:
        if len(self.moves) >= MAX_MOVES:
            return f"a game has at most {MAX_MOVES:,} moves here"
        if letter in (RESTART, BACK):
            self.states = self.states[: 1 if letter == RESTART else max(1, len(self.states) - 1)]
        elif letter in (*SIDES, PAUSE):
            here = self.state.place
            place = self.game.toward(here, SIDES[letter]) if letter in SIDES else here
            if refusal := self.game.refusal(self.state, place):
                return refusal
            self.states.append(self.game.step(self.state, place))
        elif letter != SHOWING:
            return "that is no move"
        return None


def _letter(here: Place, there: Place) -> str:
    return next((letter for letter, side in SIDES.items() if side.of(here[1:]) == there[1:]), PAUSE).upper()
