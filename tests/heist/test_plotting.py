"""Plotted heists, read from their files by the contract's rules alone, with none of the engine."""

import json
from functools import cache
from itertools import pairwise
from random import Random
from statistics import mean

import msgspec
import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.heist import plot
from housewright.heist.loot import loot_table
from housewright.model.geometry import Rect, Side, Span
from housewright.model.room_names import is_known
from housewright.play import Game
from housewright.summary import summary

CASES = [
    ("cottage", "easy", {}),
    ("cottage", "normal", {"cell": "5ft"}),
    ("drawn", "hard", {"furnished": False}),
    ("house", "hard", {"slope": 25}),
    ("townhouse", "hard", {"storeys": 6}),
    ("smithy", "hard", {}),
    ("tavern", "normal", {}),
    ("manor", "normal", {}),
    ("palladian", "hard", {}),
    ("domus", "hard", {}),
    ("modular", "hard", {}),
    ("split", "normal", {}),
]


class File:
    def __init__(self, building):
        saved = json.loads(msgspec.json.encode(building))
        self.heist, self.rooms, self.ways, self.solid, self.hides = saved["heist"], {}, {}, set(), set()
        self.thief_only, self.voids = set(), set()
        for storey in saved["storeys"]:
            level = storey["level"]
            for room in storey["rooms"]:
                self.rooms |= {
                    (level, *cell): room["id"] for rect in room["rects"] for cell in Rect(*rect).cells()
                }
                if room.get("void"):
                    self.voids |= {place for place, id in self.rooms.items() if id == room["id"]}
            for way in storey["openings"]:
                is_way = way["kind"] in ("door", "arch", "open") or way.get("opens")
                for edge in Span(*way["span"]).flanks() if is_way else ():
                    move = frozenset((level if (level, *cell) in self.rooms else 0, *cell) for cell in edge)
                    self.ways[move] = way
                    self.thief_only |= {move} if way.get("opens") or way.get("secret") else set()
            for piece in storey["furniture"]:
                places = {(level, *cell) for cell in Rect(*piece["rect"]).cells()}
                self.solid |= places if piece["blocks"] else set()
                self.hides |= places if piece["hides"] else set()
        self.treads, self.flights = set(), set()
        for stair in saved["stairs"]:
            lower, upper = stair["levels"]
            line = [(lower, *cell) for cell in stair["path"][:-1]] + [(upper, *stair["path"][-1])]
            self.treads |= set(map(frozenset, pairwise(line)))
            if stair.get("secret") or stair.get("form") == "ladder" or line[-1] not in self.rooms:
                self.thief_only |= set(map(frozenset, pairwise(line)))
            cells = [cell for rect in stair["rects"] for cell in Rect(*rect).cells()]
            self.flights |= {(level, *cell) for level in (lower, upper) for cell in cells}

    def allows(self, here, there):
        move = frozenset((here, there))
        if here == there or move in self.treads:
            return True
        beside = abs(here[1] - there[1]) + abs(here[2] - there[2]) == 1
        floor = move.isdisjoint(self.flights | self.voids) and (there in self.rooms or there[0] == 0)
        within = here[0] == there[0] and self.rooms.get(here) == self.rooms.get(there)
        return beside and floor and (within or move in self.ways)

    def takes(self, place, thing):
        at = tuple(thing["at"])
        near = place[0] == at[0] and abs(place[1] - at[1]) + abs(place[2] - at[2]) <= 1
        return near and self.rooms.get(place) == self.rooms[at]


@cache
def manor(level, seed):
    return hw.build("manor", seed=seed, heist=level)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("brief", "level", "settings"), CASES)
def test_the_file_replays_by_the_contract(brief, level, settings, seed):
    file = File(hw.build(brief, seed=seed, heist=level, **settings))
    heist = file.heist
    solution, routes = list(map(tuple, heist["solution"])), [guard["route"] for guard in heist["guards"]]
    for route in routes:
        places = [tuple(pose[:3]) for pose in route]
        assert all(file.allows(*move) for move in pairwise([*places, places[0]]))
        assert file.thief_only.isdisjoint(map(frozenset, pairwise([*places, places[0]])))
        assert file.solid.isdisjoint(places) and len(set(places)) > 1
    assert list(solution[0]) == heist["start"]
    assert all(end[0] == 0 and end not in file.rooms for end in (solution[0], solution[-1]))
    keys = {None}
    for turn, (before, place) in enumerate(pairwise([solution[0], *solution])):
        assert file.allows(before, place) and (place in file.hides or place not in file.solid)
        assert file.ways.get(frozenset((before, place)), {}).get("lock") in keys
        keys |= {key["id"] for key in heist["keys"] if file.takes(place, key)}
        for route in routes:
            level, x, y, facing = route[turn % len(route)]
            dx, dy = Side(facing).step
            assert place not in [(level, x + dx * n, y + dy * n) for n in range(3)]
            assert (before, place) != ((level, x, y), tuple(route[(turn - 1) % len(route)][:3]))
    assert all(any(file.takes(place, piece) for place in solution) for piece in heist["loot"])
    assert [piece["prize"] for piece in heist["loot"]].count(True) == 1
    assert max(heist["loot"], key=lambda piece: piece["value"])["prize"]


@pytest.mark.parametrize("seed", range(4))
def test_a_hard_manor_has_locked_rooms_and_guards_on_the_stairs_and_outside(seed):
    building = manor("hard", seed)
    file, heist = File(building), building.heist
    assert len(heist.keys) > 1
    shut = {}
    for room in (room for storey in building.storeys for room in storey.rooms):
        locks = {way["lock"] for move, way in file.ways.items() if room.id in map(file.rooms.get, move)}
        if len(locks) == 1 and None not in locks:
            shut.setdefault(locks.pop(), []).append(room)
        else:
            assert room.kind != "vault"
    for key in heist.keys:
        assert any(key.name.startswith(room.name or room.kind) for room in shut[key.id])
    assert any(len({pose[0] for pose in guard.route}) > 1 for guard in heist.guards)
    assert any(all(pose[:3] not in file.rooms for pose in guard.route) for guard in heist.guards)


@pytest.mark.parametrize("seed", range(3))
def test_between_party_walls_the_outside_guard_keeps_to_the_front(seed):
    building = hw.build("townhouse", seed=seed, heist="hard", storeys=4)
    heist, width = building.heist, building.size[0]
    assert all(0 <= x < width for _, x, y in (*heist.solution, *heist.patrolled) if 0 <= y < building.size[1])
    (watchman,) = (guard for guard in heist.guards if guard.name == loot_table().outside_guard)
    xs, ys = ([pose[axis] for pose in watchman.route] for axis in (1, 2))
    assert min(xs) < 0 and max(xs) >= width and min(ys) > 0


def test_a_house_with_no_way_past_its_guards_gets_one_fewer_unless_they_were_asked_for():
    temple = hw.build("temple", seed=0, heist="hard")
    assert len(temple.heist.guards) == 2
    with pytest.raises(hw.HousewrightError, match="No way past 3 guards"):
        hw.build("temple", seed=0, heist="hard", guards=3)


def test_the_levels_rise():
    heists = [[manor(level, seed).heist for seed in range(4)] for level in ("easy", "normal", "hard")]

    def close_calls(heist):
        """Their share of one short heist swings too widely for a few seeds to show its rise."""
        return heist.tightness * len(heist.solution)

    for measure in (lambda h: len(h.solution), close_calls, lambda h: len(h.guards)):
        easy, normal, hard = (mean(map(measure, level)) for level in heists)
        assert easy < normal < hard


def test_the_thief_waits_mostly_in_cover_and_seldom_doubles_back():
    waits = exposed = returns = turns = 0
    for game in (Game(manor("normal", seed)) for seed in range(4)):
        states = list(game.replay(game.heist.solution))
        turns += len(states)
        for before, now, after in zip(states, states[1:], states[2:], strict=False):
            waits += before.place == now.place
            exposed += before.place == now.place and now.place in game.sight.lit - game.board.hiding.keys()
            returns += before.place == after.place != now.place and before[2:4] == now[2:4]
    assert exposed < waits / 2 and returns < turns / 100


def test_a_new_plot_clears_the_old_heist_and_its_locks_and_moves_nothing():
    hard = manor("hard", 0)
    easy = plot(replace(hard, brief=replace(hard.brief, heist="easy")), Random(1))
    assert easy.storeys == hw.build("manor", seed=0).storeys != hard.storeys
    assert easy.heist.level == "easy" and not hw.check(easy)


def test_a_brief_names_the_prize_its_room_and_the_guards():
    building = hw.build("drawn", seed=1, heist="normal", prize="the <Codex>", prize_room=" Study", guards=3)
    (prize,) = (piece for piece in building.heist.loot if piece.prize)
    assert prize.name == "the <Codex>" and Game(building).board.room(prize.at).kind == "study"
    assert len(building.heist.guards) == 3
    assert f"Won in {len(building.heist.solution) - 1} turns" in summary(building)[-1]
    assert hw.build("drawn", seed=1, heist="hard", guards=0).heist.guards == ()


@pytest.mark.parametrize(
    ("brief", "settings", "words"),
    [
        ("cottage", {"heist": "hard"}, "too small .* Choose easy or normal"),
        ("cottage", {"heist": "easy", "guards": 50}, r"too small for 50 guards.* Set guards to \d or fewer"),
        ("drawn", {"heist": "easy", "prize_room": "studdy"}, "Did you mean 'study'"),
        ("split", {"heist": "easy", "size": (250, 250), "cutoff": 40}, "too large"),
    ],
)
def test_a_refusal_gives_the_reason_and_a_way_out(brief, settings, words):
    with pytest.raises(hw.HousewrightError, match=words):
        hw.build(brief, seed=1, **settings)


def test_the_loot_is_for_known_rooms_and_each_prize_outweighs_it():
    hoards = (*loot_table().hoards, loot_table().secret)
    assert all(is_known(kind) for hoard in hoards for kind in hoard.rooms)
    richest = max(value for hoard in hoards for value in hoard.loot.values())
    assert min(value for hoard in hoards for value in hoard.prizes.values()) >= 2 * richest
