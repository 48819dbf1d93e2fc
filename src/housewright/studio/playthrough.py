"""A heist that is being played in the studio, written as letters that the page's address can hold.

A small letter is a move of the player's: n, e, s and w are steps, u and d are steps up and down, p is a pause, and r
starts again. Each "showing", or demonstration of how to win, is an underscore and then capitals, among which B takes a
turn back. Undo removes the last small letter or the last showing, so a new start and a showing can both be undone, even
after a reload.
"""

import re
from collections.abc import Iterable, Sequence

from housewright.heist.hints import way_to_win
from housewright.model.geometry import Side
from housewright.model.heist import Place
from housewright.play import Game, State
from housewright.studio.limits import MAX_MOVES

SIDES = {side.value[0]: side for side in Side}
PAUSE, RESTART, BACK, SHOWING = "p", "r", "b", "_"
RISES = {"u": 1, "d": -1}
TURNS = (PAUSE, *SIDES, *RISES)  # the letters that take a turn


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
        if self.moves.endswith(TURNS):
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
        states, letters = states[: len(states) - back], []
        for place in places:
            letters.append(next((each for each in TURNS if self._aim(each, states) == place), PAUSE).upper())
            states.append(self.game.step(states[-1], place))
        first, *rest = letters
        return [opening + BACK.upper() * back + first, *rest]

    def _replay(self, moves: str) -> None:
        self.moves, self.states = "", [self.game.start()]
        self.play(moves)

    def _play(self, letter: str) -> str | None:
        if len(self.moves) >= MAX_MOVES:
            return f"a game has at most {MAX_MOVES:,} moves here"
        if letter in (RESTART, BACK):
            self.states = self.states[: 1 if letter == RESTART else max(1, len(self.states) - 1)]
        elif letter in TURNS:
            if (place := self._aim(letter, self.states)) is None:
                return f"there is no way {'up' if RISES[letter] > 0 else 'down'} from here"
            if refusal := self.game.refusal(self.state, place):
                return refusal
            self.states.append(self.game.step(self.state, place))
        elif letter != SHOWING:
            return "that is no move"
        return None

    def _aim(self, letter: str, states: Sequence[State]) -> Place | None:
        """Where a letter would take the thief after some states. None for a step up or down where there is none."""
        here, board = states[-1].place, self.game.board
        if letter not in SIDES:
            return self.game.climbing(here, RISES[letter]) if letter in RISES else here
        # A ladder's foot and its head may lie on one side of it. A step to that side goes on the way it was going.
        ahead = [to for to in board.moves.get(here, ()) if to[1:] == SIDES[letter].of(here[1:])]
        if len(ahead) > 1 and here in board.flights:
            last = next((state.place for state in reversed(states) if state.place != here), None)
            return next(to for to in ahead if to != last)
        return self.game.toward(here, SIDES[letter])
