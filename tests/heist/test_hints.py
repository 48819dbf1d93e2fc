"""Help for a player in mid-game."""

from random import Random

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.heist.hints import way_to_win
from housewright.play import Game


@pytest.fixture(scope="module")
def tavern():
    return hw.build("tavern", seed=5, heist="normal")


def wins(game, states, back, places):
    *_, last = game.replay([*(state.place for state in states[: len(states) - back]), *places])
    return last.won


def test_on_the_stored_way_it_is_the_rest_of_that(tavern):
    game = Game(tavern)
    solution = game.heist.solution
    assert way_to_win(game, list(game.replay(solution[:20]))) == (0, list(solution[20:]))


def test_it_wins_from_wherever_a_player_has_strayed(tavern):
    game, rng, taken_back = Game(tavern), Random(0), []
    for _ in range(12):
        states = list(game.replay(game.heist.solution[: rng.randrange(1, len(game.heist.solution) - 20)]))
        for _ in range(6):
            onward = [game.step(states[-1], place) for place in game.moves(states[-1])]
            states += rng.sample(safe := [state for state in onward if not state.over], min(1, len(safe)))
        back, places = way_to_win(game, states)
        assert wins(game, states, back, places)
        taken_back.append(back)
    assert taken_back.count(0) >= 9 and max(taken_back) <= 8


def test_a_thief_who_is_caught_goes_back_a_few_turns(tavern):
    game = Game(tavern)
    ways = {game.start(): [game.start()]}
    while not any(state.lost for state in ways):
        ways = {
            (new := game.step(old, to)): [*way, new] for old, way in ways.items() for to in game.moves(old)
        }
    states = next(way for state, way in ways.items() if state.lost)
    back, places = way_to_win(game, states)
    assert 1 <= back <= 4 and wins(game, states, back, places)


def test_it_needs_no_stored_solution_and_says_when_there_is_no_way(tavern):
    game = Game(replace(tavern, heist=replace(tavern.heist, solution=())))
    assert wins(game, [game.start()], *way_to_win(game, [game.start()]))
    assert tavern.heist.keys
    keyless = Game(replace(tavern, heist=replace(tavern.heist, keys=())))
    assert way_to_win(keyless, [keyless.start()]) is None
