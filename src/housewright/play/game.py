"""A heist, turn by turn. A state is a value, so to undo a turn is to keep the state before it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.geometry import Side, Span, neighbours
from housewright.model.heist import Guard, Place, Pose
from housewright.play.board import Board
from housewright.play.sight import Sight


class State(NamedTuple):
    turn: int
    place: Place
    loot: frozenset[int] = frozenset()  # what is taken, by its index in the heist's list
    keys: frozenset[str] = frozenset()  # by their ids
    lost: str | None = None  # the reason, as in "the butler sees the thief"
    won: bool = False

    @property
    def over(self) -> bool:
        return self.won or self.lost is not None


def pose_at(guard: Guard, turn: int) -> Pose:
    return guard.route[turn % len(guard.route)]


class Game:
    """A building's heist, to be played. It keeps no state: `start` gives the first, and `step` each next one."""

    def __init__(self, building: Building) -> None:
        if not isinstance(building, Building):
            raise HousewrightError(f"A game needs a building, from build or load, not {shown(building)}.")
        if building.heist is None:
            raise HousewrightError("This building has no heist. Give it one with --heist.")
        self.heist = building.heist
        self.board = Board(building)
        self.sight = Sight(self.board, self.heist.rules)
        self.loot_at: dict[Place, list[int]] = {}  # by the places from which they are taken
        self.keys_at: dict[Place, list[str]] = {}
        for index, piece in enumerate(self.heist.loot):
            for place in self.board.within_reach(piece.at):
                self.loot_at.setdefault(place, []).append(index)
        for key in self.heist.keys:
            for place in self.board.within_reach(key.at):
                self.keys_at.setdefault(place, []).append(key.id)

    def start(self) -> State:
        """The state at turn 0."""
        return self._arrived(State(0, self.heist.start), self.heist.start)

    def moves(self, state: State) -> list[Place]:
        """The places that the thief may be in at the next turn, safe or not. The first is to wait."""
        near = (state.place, *self.board.moves.get(state.place, ()))
        return [place for place in near if self.refusal(state, place) is None]

    def toward(self, place: Place, side: Side) -> Place:
        """Returns where a step to one side leads, whether it is allowed or not. On a stair it may change the level."""
        cell = side.of(place[1:])
        return next((to for to in self.board.moves.get(place, ()) if to[1:] == cell), (place[0], *cell))

    def climbing(self, place: Place, rise: int) -> Place | None:
        """Returns where a step up (1) or down (-1) leads, or None if there is no such step from a place."""
        return next(
            (to for to in self.board.moves.get(place, ()) if self.board.rise(place, to) == rise), None
        )

    def refusal(self, state: State, place: Place) -> str | None:
        """Returns why a move is against the rules, as in "a wall is in the way", or None if it is allowed."""
        if state.over:
            return "the game is over"
        if obstacle := self.obstacle(state.place, place):
            return obstacle
        door = self.board.openings.get((state.place, place))
        if door and door.lock is not None and door.lock not in state.keys:
            names = (key.name for key in self.heist.keys if key.id == door.lock and key.name)
            return f"the door is locked, and needs the {next(names, f'key {door.lock!r}')}"
        return None

    def step(self, state: State, place: Place) -> State:
        """Returns the state after the thief and the guards move at once. An illegal move raises HousewrightError."""
        if reason := self.refusal(state, place):
            raise HousewrightError(f"The thief cannot go there: {reason}.")
        return self._arrived(state._replace(turn=state.turn + 1, place=place), state.place)

    def replay(self, places: Iterable[Place]) -> Iterator[State]:
        """Yields the state at each turn of a solution, until the game is over or a move is illegal."""
        state = self.start()
        for turn, place in enumerate(places):
            if self.refusal(state, place) if turn else place != state.place:
                return
            state = self.step(state, place) if turn else state
            yield state

    def watched(self, turn: int) -> frozenset[Place]:
        """The places that some guard sees."""
        return frozenset().union(*(self.sight.cone(pose_at(guard, turn)) for guard in self.heist.guards))

    def obstacle(self, here: Place, there: Place) -> str | None:
        """Returns in words what keeps the thief, with any keys, from one place to another in a turn, or None."""
        board = self.board
        if there == here or there in board.moves.get(here, ()):
            return None
        if there[1:] not in neighbours(here[1:]):
            return "it is not the next cell"
        if here in board.flights or there in board.flights or here[0] != there[0]:
            return "a stair is walked only along its length, from its foot to its head"
        storey, edge = board.storeys.get(there[0]), Span.between(here[1:], there[1:]).flanks()[0]
        if storey is None:
            return "there is no such storey"
        if board.room(here) is not board.room(there):
            way = next((way for way in storey.openings if edge in way.span.flanks()), None)
            if way and way.opens and way.is_window:
                return "the window opens, but there is no climbing through it from here"
            if way is None or not way.passable:
                return f"a {way.kind if way else 'wall'} is in the way"
        for piece in storey.furniture:
            if piece.blocks and there[1:] in piece.rect.cells():
                return f"the {piece.kind.replace('-', ' ')} is in the way"
        if there[1:] in storey.void_cells:
            return "there is no floor there"
        if any(stair.hatch and there[1:] in stair.cells() for stair in board.building.stairs_at(there[0])):
            return "a trapdoor is entered only from the floor at its stair's head"
        if board.room(here) and board.room(there):
            return "a column or a stairwell is in the way"
        if there[1:] in board.next_door:
            return "the house next door is in the way"
        return "it is too steep, or too far from the building"

    def _arrived(self, state: State, before: Place) -> State:
        for guard in self.heist.guards:
            if how := self._caught(guard, state, before):
                return state._replace(lost=f"{guard.name or guard.id} {how}")
        loot = state.loot.union(self.loot_at.get(state.place, ()))
        keys = state.keys.union(self.keys_at.get(state.place, ()))
        won = len(loot) == len(self.heist.loot) and state.place in self.board.out
        return state._replace(loot=loot, keys=keys, won=won)

    def _caught(self, guard: Guard, state: State, before: Place) -> str | None:
        pose, (_, x, y), rules = pose_at(guard, state.turn), state.place, self.heist.rules
        if max(abs(pose[1] - x), abs(pose[2] - y)) > rules.sight:
            return None
        if pose[:3] == state.place:
            return "walks into the thief"
        if pose[:3] == before and pose_at(guard, state.turn - 1)[:3] == state.place:
            return "meets the thief head on"
        return "sees the thief" if self.sight.sees(pose, state.place) else None
