"""The rules engine, on buildings small enough to read."""

import pytest
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.model.brief import Brief
from housewright.model.classical import Column, Steps
from housewright.model.geometry import Rect, Side, Span
from housewright.model.ground import Ground
from housewright.model.heist import Guard, Heist, Key, Loot, Rules
from housewright.model.storey import Furniture, Opening
from housewright.play import Board, Game, Sight

FRONT = Opening("front", "door", Span(0, 3, 1, 3))
RULES = Rules(sight_lit=6, sight_dark=2)
WEST, EAST = Side.WEST, Side.EAST


def house(between="door", lock=None, **changes):
    """Two rooms of 4 × 3 cells, with an opening in the middle of the wall between them."""
    inner = Opening("inner", between, Span(4, 1, 4, 2), lock)
    building = sketch("AAAABBBB " * 3, openings=[[FRONT, inner]])
    return replace(building, storeys=(replace(building.storeys[0], **changes),))


def piece(kind, x, y, **traits):
    return Furniture(f"{kind}-{x}-{y}", kind, Rect(x, y, 1, 1), **traits)


def game(building, start, guards=(), keys=(), loot=(0, 7, 1)):
    guards = tuple(Guard(f"guard-{n}", tuple(route), "the cook") for n, route in enumerate(guards))
    return Game(replace(building, heist=Heist(start, (Loot(loot, 10),), keys, guards, rules=RULES)))


def cone(building, pose):
    return Sight(Board(building), RULES).cone(pose)


@pytest.mark.parametrize(
    ("kind", "passes", "shows"),
    [("door", True, False), ("arch", True, True), ("window", False, True), ("rail", False, True)],
)
def test_each_opening_lets_by_feet_or_sight(kind, passes, shows):
    played = game(house(kind), (0, 3, 1))
    assert played.refusal(played.start(), (0, 4, 1)) == (None if passes else f"a {kind} is in the way")
    assert ((0, 4, 1) in played.sight.cone((0, 3, 1, EAST))) == shows
    assert (0, 4, 0) not in played.sight.cone((0, 2, 0, EAST))


def test_a_guard_sees_ahead_two_cells_in_the_dark_and_farther_by_a_lamp():
    assert cone(house(), (0, 0, 1, EAST)) == {(0, 1, 0), (0, 1, 1), (0, 1, 2), (0, 2, 1)}
    assert (0, 3, 1) in cone(house(furniture=(piece("lamp", 3, 0),)), (0, 0, 1, EAST))
    assert (0, 3, 1) not in cone(house(furniture=(piece("lamp", 4, 0),)), (0, 0, 1, EAST))


@pytest.mark.parametrize(
    "changes", [{"brief": Brief(blind=(WEST,))}, {"neighbours": ((-1, 0), (-1, 1), (-1, 2))}]
)
def test_nobody_walks_through_the_house_next_door(changes):
    assert game(house(), (0, -1, 3)).obstacle((0, -1, 3), (0, -1, 2)) is None
    played = game(replace(house(), **changes), (0, -1, 3))
    assert played.obstacle((0, -1, 3), (0, -1, 2)) == "the house next door is in the way"
    assert played.obstacle((0, 8, 3), (0, 8, 2)) is None


def test_a_look_at_one_place_agrees_with_the_whole_cone():
    played = Game(hw.build("house", seed=1, storeys=2, heist="hard"))
    board, sight = played.board, played.sight
    poses = [(*place, side) for place in (*board.flights, *list(board.moves)[::90]) for side in Side]
    for pose in poses:
        assert {place for place in board.moves if sight.sees(pose, place)} == sight.cone(pose)
    assert any(len({place[0] for place in sight.cone(pose)}) > 1 for pose in poses)


def test_the_moon_lights_the_outside():
    seen = cone(house(), (0, 0, 4, EAST))
    assert (0, 6, 4) in seen and (0, 7, 4) not in seen and (0, 2, 2) not in seen


@pytest.mark.parametrize(("kind", "shows"), [("chest", True), ("bookcase", False)])
def test_only_tall_furniture_blocks_sight(kind, shows):
    assert ((0, 2, 1) in cone(house(furniture=(piece(kind, 1, 1),)), (0, 0, 1, EAST))) == shows


def test_the_thief_hides_in_furniture_that_hides_and_no_other():
    furniture = (piece("table", 1, 1, hides=True), piece("chest", 2, 0))
    played = game(house(furniture=furniture), (0, 2, 1), [[(0, 0, 1, WEST), (0, 0, 1, EAST)]])
    state = played.start()
    assert played.refusal(state, (0, 2, 0)) == "the chest is in the way"
    assert played.step(state, (0, 2, 1)).lost == "the cook sees the thief"
    assert not played.step(state, (0, 1, 1)).over


def test_sharing_or_swapping_cells_loses_even_through_a_door():
    played = game(house(), (0, 3, 1), [[(0, 4, 1, WEST), (0, 3, 1, WEST)]])
    assert played.step(played.start(), (0, 3, 1)).lost == "the cook walks into the thief"
    lost = played.step(played.start(), (0, 4, 1))
    assert lost.lost == "the cook meets the thief head on"
    assert played.moves(lost) == []


def test_a_lock_opens_to_its_key_and_a_state_is_not_changed_by_a_step():
    played = game(house(lock="k"), (0, 3, 1), keys=(Key("k", (0, 1, 1), "study key"),))
    first = played.start()
    with pytest.raises(hw.HousewrightError, match="locked, and needs the study key"):
        played.step(first, (0, 4, 1))
    keyed = played.step(played.step(first, (0, 2, 1)), (0, 3, 1))
    assert (0, 4, 1) in played.moves(keyed)
    assert first == played.start() and not first.keys


def test_nothing_is_taken_through_a_wall_and_the_win_is_outside():
    assert not game(house(), (0, 3, 0), loot=(0, 4, 0)).start().loot
    states = list(game(house(), (0, 0, 3), loot=(0, 1, 2)).replay([(0, 0, 3), (0, 0, 2), (0, 0, 3)]))
    assert [(bool(state.loot), state.won) for state in states] == [
        (False, False),
        (True, False),
        (True, True),
    ]


def test_a_stair_is_walked_along_its_path_and_seen_from_both_storeys():
    path = [(x, 0) for x in range(5)]
    board = Board(building := sketch("AAAAA AAAAA", "BBBBB BBBBB", paths=[path]))
    assert board.moves[0, 2, 0] == [(0, 1, 0), (0, 3, 0)]
    assert (1, 4, 0) in board.moves[0, 3, 0] and (0, 4, 0) not in board.moves[0, 3, 0]
    assert (1, 2, 0) not in board.moves
    assert (0, 3, 0) in cone(building, (1, 4, 0, WEST))
    assert (1, 4, 0) in cone(building, (0, 3, 0, EAST))


def test_a_podium_is_left_only_by_its_steps_and_they_at_their_foot():
    arch = Opening("arch", "arch", Span(0, 3, 3, 3))
    board = Board(house(elevation=1.2, openings=(arch,), steps=(Steps(Rect(1, 3, 1, 2)),)))
    assert (0, 0, 3) not in board.moves[0, 0, 2]
    assert set(board.moves[0, 1, 3]) == {(0, 1, 2), (0, 1, 4)}
    assert set(board.moves[0, 1, 4]) == {(0, 1, 3), (0, 1, 5)}
    assert (0, 1, 4) not in board.out and (0, 1, 5) in board.out


def test_columns_and_cliffs_are_not_walked_through():
    board = Board(house(columns=(Column((1.5, 1.5)), Column((6, 1.5)))))
    assert (0, 1, 1) not in board.moves and (0, 6, 1) not in board.moves[0, 5, 1]
    cliff = Ground((-3, -3), tuple((0.0 if y < 8 else -5.0,) * 15 for y in range(10)))
    board = Board(replace(house(), ground=cliff))
    assert (0, 2, 3) in board.out and (0, 2, 4) not in board.moves
