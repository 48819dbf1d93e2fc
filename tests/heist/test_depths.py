"""The heist in cellars, attics, tall halls and secret rooms, and through the windows that open."""

from itertools import pairwise, product
from random import Random

import pytest
from deep import deep_house
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.checks.heist import faults
from housewright.checks.survey import Survey
from housewright.heist import plot
from housewright.heist.bitsets import Bitsets, flood
from housewright.heist.loot import loot_table
from housewright.model.geometry import Rect, Side, Span
from housewright.model.ground import Ground
from housewright.model.heist import Guard, Heist, Loot, Rules
from housewright.model.storey import Furniture, Opening
from housewright.play import Board, Game, Sight

RULES = Rules(sight_lit=8, sight_dark=3)
WINDOW, BOOKCASE = ((0, -1, 2), (0, 0, 2)), ((0, 2, 4), (0, 3, 4))
SECRET_LADDER, ATTIC_LADDER = ((-1, 1, 6), (-1, 0, 6), (0, 1, 6)), ((1, 6, 4), (1, 6, 3), (2, 6, 2))
HATCH = ((0, 15, 3), (-1, 14, 3), (-1, 13, 3), (-1, 12, 3), (-1, 11, 3))
SPIRAL = ((-1, 2, 1), (-1, 1, 1), (-1, 0, 1), (-1, 0, 0), (-1, 1, 0), (0, 2, 0))


def game(building=None, *route):
    guards = (Guard("guard-1", tuple((*place, Side.NORTH) for place in route)),) if route else ()
    heist = Heist((0, 5, 9), (Loot((0, 3, 6), 10),), guards=guards, rules=RULES)
    return Game(replace(building or deep_house(), heist=heist))


def changed(building, id, **fields):
    ways = {
        s.level: [replace(o, **fields) if o.id == id else o for o in s.openings] for s in building.storeys
    }
    return building.with_openings(ways)


def with_lamp(level, x, y):
    storey = (building := deep_house()).storey(level)
    return building.with_storeys(storey.with_furniture([Furniture("lamp", "lamp", Rect(x, y, 1, 1))]))


def route_faults(*route):
    found = faults(Survey(game(None, *route).board.building))
    return " ".join(fault.message for fault in found if fault.rule == "heist-route")


@pytest.mark.parametrize("way", [WINDOW, BOOKCASE, SECRET_LADDER, ATTIC_LADDER, HATCH, SPIRAL])
def test_the_thief_takes_every_sort_of_way_both_ways(way):
    played = game()
    assert not any(played.obstacle(*move) or played.obstacle(*move[::-1]) for move in pairwise(way))


@pytest.mark.parametrize(
    ("route", "words"),
    [
        (WINDOW, "only the thief goes through a window"),
        (BOOKCASE, "only the thief goes through a secret door"),
        (SECRET_LADDER[:2], "only the thief goes through a secret trapdoor"),
        (((0, 3, 4), (0, 3, 5)), "which is secret"),
        (((1, 9, 3),), "no floor to stand on"),
    ],
)
def test_a_guard_who_takes_a_way_of_the_thief_is_faulted(route, words):
    assert words in route_faults(*route)
    assert not route_faults(*SPIRAL, *SPIRAL[-2:0:-1])


def test_a_balcony_is_a_place_in_the_moonlight_and_a_void_is_none():
    played = game()
    assert played.obstacle((1, 5, 7), (1, 5, 8)) is None and (1, 5, 8) in played.sight.lit
    assert played.obstacle((1, 7, 3), (1, 8, 3)) == "a rail is in the way"
    unrailed = game(changed(deep_house(), "gallery-rail", kind="open"))
    assert unrailed.obstacle((1, 7, 3), (1, 8, 3)) == "there is no floor there"


def test_a_window_is_climbed_only_if_it_opens_and_its_sill_is_in_reach():
    house = deep_house()
    assert game(changed(house, "kitchen-window", opens=False)).obstacle(*WINDOW) == "a window is in the way"
    assert "no climbing" in game(changed(house, "kitchen-window", sill=1.9)).obstacle(*WINDOW)
    for id in ("bedroom-window", "light-well"):
        assert Board(changed(house, id, opens=True)).moves == Board(house).moves
    onto_balcony = Board(changed(house, "balcony", kind="window", opens=True))
    assert onto_balcony.thief_only[(1, 5, 8), (1, 5, 7)] == "a window"


def test_a_cellar_door_joins_the_ground_only_where_the_hill_has_fallen_to_it():
    house = changed(deep_house(), "light-well", kind="door", sill=None, head=None)
    floor, step = house.storey(-1).elevation, ((0, -1, 4), (-1, 0, 4))
    assert step not in Board(house).openings
    hill = Ground((-4, -4), ((*[floor - 0.1] * 5, *[0.0] * 16),) * 18)
    played = game(replace(house, ground=hill))
    assert played.obstacle(*step) is None and played.toward(step[0], Side.EAST) == step[1]
    assert played.obstacle(*WINDOW)


def test_a_gallery_and_its_hall_see_each_other_and_no_other_rooms_do():
    board = Board(deep_house())
    sight = Sight(board, Rules(sight_lit=6, sight_dark=6))
    places = [place for place in board.moves if board.room(place) and place[0] in (0, 1)]
    seen = {(place, other) for place, side in product(places, Side) for other in sight.cone((*place, side))}
    across = {pair for pair in seen if pair[0][0] != pair[1][0] and board.flights.keys().isdisjoint(pair)}
    assert {board.room(place).kind for pair in across for place in pair} == {"gallery", "great hall"}
    assert across == {pair[::-1] for pair in across} and ((1, 7, 3), (0, 10, 3)) in across
    assert ((1, 7, 3), (0, 7, 5)) not in across, "that is under the gallery"
    assert all(
        sight.sees((*one, Side.EAST), other) == (other in sight.cone((*one, Side.EAST)))
        for one, other in across
    )


def test_a_guard_on_the_gallery_catches_the_thief_below():
    played = game()
    heist = replace(played.heist, start=(0, 9, 3), guards=(Guard("g", ((1, 7, 3, Side.EAST),), "the page"),))
    assert Game(replace(deep_house(), heist=heist)).start().lost == "the page sees the thief"


def test_a_void_over_nothing_shows_nothing():
    storey = deep_house().storey(1)
    alone = replace(deep_house(), storeys=(replace(storey, level=0),), stairs=())
    assert Sight(Board(alone), Rules(3, 3)).cone((0, 7, 3, Side.EAST)) == set()


def test_a_lamp_shines_through_a_void_both_ways():
    assert (1, 7, 3) in Sight(Board(with_lamp(0, 8, 3)), RULES).lit
    lit = Sight(Board(with_lamp(1, 7, 3)), RULES).lit
    assert (0, 8, 3) in lit and (1, 6, 4) not in lit and (0, 6, 3) not in lit


def test_a_trapdoor_and_a_secret_door_stop_sight():
    sight, house = game().sight, deep_house()
    assert (1, 6, 3) not in sight.cone((2, 6, 2, Side.SOUTH))
    assert (2, 6, 2) not in sight.cone((1, 6, 3, Side.NORTH))
    assert BOOKCASE[1] not in sight.cone((*BOOKCASE[0], Side.EAST))
    opened = replace(house, stairs=tuple(replace(stair, hatch=False) for stair in house.stairs))
    assert (1, 6, 3) in game(opened).sight.cone((2, 6, 2, Side.SOUTH))


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_plotted_heist_robs_the_secret_room_and_keeps_its_guards_off_ladders(level):
    house, at_the_rail = deep_house(), 0
    for seed in range(6):
        building = plot(replace(house, brief=replace(house.brief, heist=level)), Random(seed))
        heist, board = building.heist, Board(building)
        assert not list(faults(Survey(building)))
        (hidden,) = (loot for loot in heist.loot if board.room(loot.at).kind == "secret room")
        assert hidden.name in loot_table().secret.loot | loot_table().secret.prizes
        assert {ATTIC_LADDER[1], HATCH[1], SECRET_LADDER[1]}.isdisjoint(heist.patrolled)
        poses = {pose for guard in heist.guards for pose in guard.route}
        at_the_rail += any(pose[:2] == (1, 7) and pose[3] is Side.EAST for pose in poses)
    assert at_the_rail == 6


def test_solutions_use_windows_cellars_and_secrets_and_none_gets_round_a_lock():
    used = set()
    for brief, seed in product(("house", "tavern"), range(3)):
        slope = {"slope": 20, "cell": "5ft"} if seed else {}
        played = Game(hw.build(brief, seed=seed, heist="normal", cellars=1, attic=True, secrets=1, **slope))
        board, moves = played.board, list(pairwise(played.heist.solution))
        used |= {board.thief_only.get(move) for move in moves}
        used |= {"a cellar" for here, there in moves if here in board.out and there[0] < 0}
        bits = Bitsets(board)
        keyless = flood(bits.of([played.heist.start]), bits.without_doors(board.locks))
        locked = [move for move, door in board.openings.items() if door.lock]
        assert locked and not any(all(bits.holds(keyless, end) for end in move) for move in locked)
    assert used >= {"a window", "a secret door", "a cellar"}


def casements(building):
    return [(storey, way) for storey in building.storeys for way in storey.openings if way.opens]


@pytest.mark.parametrize("brief", ["cottage", "townhouse", "tavern"])
@pytest.mark.parametrize("settings", [{}, {"cell": "5ft", "slope": 20}])
def test_a_few_windows_open_and_each_can_be_climbed_through(brief, settings):
    counts = []
    for building in (hw.build(brief, seed=seed, **settings) for seed in range(3)):
        climbed = {way for way in Board(building).openings.values() if way.opens}
        assert climbed == {way for _, way in casements(building)}
        counts.append(len(climbed))
    assert max(counts) <= 4 and (settings or min(counts) > 0), "on a slope, a podium may lift every sill"


def test_new_windows_open_too_but_never_behind_a_lock():
    front, inner = Opening("front", "door", Span(0, 4, 1, 4)), Opening("inner", "door", Span(4, 1, 4, 2))
    onward = Opening("onward", "door", Span(8, 1, 8, 2))
    house = sketch("AAAABBBBCCCC " * 4, openings=[[front, inner, onward]])

    def rooms_opened(building):
        found = (each for seed in range(8) for each in casements(hw.redo(building, "windows", seed=seed)))
        return {room.id[0] for storey, way in found for room in storey.rooms_beside(way.span)}

    assert "C" in rooms_opened(house)
    assert rooms_opened(house.with_locks({"inner": "key"})) == {"A"}
