"""Gives each built-in brief a heist at each level on many seeds, and measures whether it is a real game.

python benchmarks/heists.py [BRIEF...] [--seeds 300] [--level LEVEL] [--set KEY=VALUE]
"""

import argparse
import time
from collections import Counter
from itertools import pairwise

import numpy as np

import housewright as hw
from housewright import data
from housewright.play import Game

BRIEFS = sorted(file.stem for file in (data.FOLDER / "briefs").glob("*.toml") if file.stem != "split")
LEVELS = ["easy", "normal", "hard"]


def way_to(game, state, goals):
    """The shortest way on open floor to one of some places, with the keys in hand."""
    came = {state.place: None}
    queue = [state.place]
    for place in queue:
        if place in goals:
            way = []
            while place != state.place:
                way.append(place)
                place = came[place]
            return way[::-1]
        for other in game.moves(state._replace(place=place)):
            if other not in came and other not in game.board.cramped:
                came[other] = place
                queue.append(other)
    return None


def is_greedy_thief_caught(game):
    """It sets out at once for the nearest loot, fetches a key only when it must, and ignores the guards."""
    state, heist = game.start(), game.heist
    while not state.over:
        loot = [piece for index, piece in enumerate(heist.loot) if index not in state.loot]
        keys = [key for key in heist.keys if key.id not in state.keys]
        wishes = [
            {at for thing in things for at in game.board.within_reach(thing.at)} for things in (loot, keys)
        ]
        ways = (way_to(game, state, goals) for goals in (wishes if loot else [game.board.out]))
        for place in next(filter(None, ways)):
            if not state.over:
                state = game.step(state, place)
    return not state.won


def patrolled(game):
    """The share of the rooms that some guard enters."""
    rooms = {game.board.room(pose[:3]) for guard in game.heist.guards for pose in guard.route} - {None}
    return len(rooms) / sum(len(storey.rooms) for storey in game.board.building.storeys)


def ways_used(game):
    """Which of the ways other than doors and stairs the solution takes, and where it goes."""
    board, solution = game.board, game.heist.solution
    used = set()
    for move in pairwise(solution):
        way, ends = board.thief_only.get(move, ""), [board.room(place) for place in move]
        used |= {"a window"} if way == "a window" else {"a secret way"} if way else set()
        if None in ends and any(ends):
            used |= {"the cellar from outside"} if min(move)[0] < 0 else set()
            used |= {"a secret way from outside"} if "secret" in way else set()
    storeys = [board.storeys[level] for level in {place[0] for place in solution}]
    return used | {"an attic" if storey.attic else "a cellar" for storey in storeys if not storey.is_main}


def measure(brief, level, seeds, settings):
    refusals, rows, times, replayed = Counter(), [], [], 0
    used = Counter()
    for seed in range(seeds):
        started = time.process_time()
        try:
            building = hw.build(brief, seed=seed, heist=level, **settings)
        except hw.HousewrightError as error:
            refusals[str(error).split(":")[0][:110]] += 1
            continue
        times.append(1000 * (time.process_time() - started))
        game = Game(building)
        solution = game.heist.solution
        *_, last = game.replay(solution)
        replayed += last.won and not hw.check(building)
        used.update(ways_used(game))
        waits = sum(here == there for here, there in pairwise(solution))
        rows.append((last.turn, waits, game.heist.tightness, patrolled(game), is_greedy_thief_caught(game)))
    print(f"{brief}, {level}: {replayed} of {seeds} replay", flush=True)
    if rows:
        turns, waits, tightness, rooms, _ = np.median(rows, axis=0)
        print(
            f"  at the median {turns:.0f} turns, {waits:.0f} of waiting, tightness {tightness:.0%},"
            f" {rooms:.0%} of rooms patrolled; greedy thief caught on {np.mean(rows, axis=0)[-1]:.0%};"
            f" {np.median(times):.0f} ms, {np.percentile(times, 99):.0f} at the 99th"
        )
    if used:
        print("  solutions take", ", ".join(f"{way} {used[way] / len(rows):.0%}" for way in sorted(used)))
    for message, count in refusals.most_common(3):
        print(f"  {count} refused: {message}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("briefs", nargs="*", default=BRIEFS)
    parser.add_argument("--seeds", type=int, default=300)
    parser.add_argument("--level", action="append", choices=LEVELS)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    arguments = parser.parse_args()
    settings = dict(setting.split("=", 1) for setting in arguments.set)
    for name in arguments.briefs:
        for level in arguments.level or LEVELS:
            measure(name, level, arguments.seeds, settings)
