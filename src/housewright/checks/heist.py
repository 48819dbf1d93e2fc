"""Checks that a heist can be played, that its keys can be had, and that its stored solution wins."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from housewright.checks.fault import Fault, named, quoted
from housewright.checks.survey import Survey
from housewright.model.building import Building
from housewright.model.heist import MAX_BOARD_CELLS, MAX_THINGS, MAX_TURNS, Guard, Heist, Key, Loot, Place
from housewright.model.limits import MAX_GUARDS
from housewright.model.secrets import hidden_rooms
from housewright.play import Game
from housewright.play.board import bounds_of, counted_storeys


def malformed(building: Building) -> Iterator[Fault]:
    if (heist := building.heist) is None:
        return
    bounds, levels = bounds_of(building), {storey.level for storey in building.storeys}
    sizes = [
        ("cells in the building and its margin", bounds.area * counted_storeys(building), MAX_BOARD_CELLS),
        ("guards", len(heist.guards), MAX_GUARDS),
        ("pieces of loot and keys", len(heist.loot) + len(heist.keys), MAX_THINGS),
        ("turns in its solution", len(heist.solution), MAX_TURNS),
        ("turns in a guard's route", max((len(guard.route) for guard in heist.guards), default=0), MAX_TURNS),
    ]
    for what, size, limit in sizes:
        if size > limit:
            yield Fault("limits", f"the heist has {size:,} {what}, and may have {limit:,}")
            return
    for parts in (heist.keys, heist.guards):
        for id, count in Counter(part.id for part in parts).items():
            if count > 1:
                yield Fault("duplicate-id", f"{count} of the heist's keys or guards have the id {quoted(id)}")
    xs, ys = range(bounds.x, bounds.east), range(bounds.y, bounds.south)
    for owner, places in _places(heist):
        for level, x, y in places:
            if level not in levels or x not in xs or y not in ys:
                why = (
                    f"outside the cells {list(bounds)}" if level in levels else "on a storey that is missing"
                )
                yield Fault("heist-place", f"{owner} is at {[level, x, y]}, {why}")
                break


def _places(heist: Heist) -> Iterator[tuple[str, list[Place]]]:
    yield "the start", [heist.start]
    things: list[Loot | Key] = [*heist.loot, *heist.keys]
    yield from ((_called(thing), [thing.at]) for thing in things)
    yield from ((_called(guard), [pose[:3] for pose in guard.route]) for guard in heist.guards)
    yield "the solution", list(heist.solution)


def faults(survey: Survey) -> Iterator[Fault]:
    if survey.building.heist is None:
        return
    game = Game(survey.building)
    yield from _locks(game)
    if game.heist.start not in game.board.out:
        yield _fault("heist-start", "the thief must start on the ground outside", game.heist.start)
    if not game.heist.loot:
        yield Fault("heist-loot", "the heist has no loot")
    if (prizes := sum(piece.prize for piece in game.heist.loot)) > 1:
        yield Fault("heist-loot", f"the heist has {prizes} prizes, and may have one")
    yield from _things(game)
    hidden = hidden_rooms(survey.building)
    for guard in game.heist.guards:
        yield from _route(game, guard, hidden)
    yield from _solution(game)


def _locks(game: Game) -> Iterator[Fault]:
    keys = {key.id for key in game.heist.keys}
    for storey in game.board.building.storeys:
        for opening in storey.openings:
            if opening.lock is not None and (opening.kind != "door" or opening.lock not in keys):
                lacking = f"needs the key {quoted(opening.lock)}, which the heist lacks"
                flaw = lacking if opening.kind == "door" else "has a lock, and only a door locks"
                yield Fault("lock", f"{named(opening)} {flaw}", storey.level, opening.span[:2])


def _things(game: Game) -> Iterator[Fault]:
    reached = _reached(game)
    still = {
        guard.route[0][:3] for guard in game.heist.guards if len({pose[:3] for pose in guard.route}) == 1
    }
    things: list[Loot | Key] = [*game.heist.loot, *game.heist.keys]
    for thing in things:
        if thing.at in still:
            yield _fault("heist-sat-on", f"{_called(thing)} lies under a guard who never moves", thing.at)
        if not (near := game.board.within_reach(thing.at)):
            yield _fault("heist-unreachable", f"{_called(thing)} has no floor beside it", thing.at)
        elif reached.isdisjoint(near) and game.heist.start in game.board.moves:
            message = f"{_called(thing)} cannot be reached with the keys that can be had first"
            yield _fault("heist-unreachable", message, thing.at)


def _reached(game: Game) -> set[Place]:
    """The places that the thief could reach, picking up keys on the way, if there were no guards."""
    board, found = game.board, [game.heist.start]
    seen: set[Place] = set()
    held: set[str | None] = {None}
    behind: dict[str | None, list[Place]] = {}
    while found:
        if (place := found.pop()) in seen:
            continue
        seen.add(place)
        for id in game.keys_at.get(place, ()):
            held.add(id)
            found += behind.pop(id, [])
        for other in board.moves.get(place, ()):
            lock = door.lock if (door := board.openings.get((place, other))) else None
            (found if lock in held else behind.setdefault(lock, [])).append(other)
    return seen


def _route(game: Game, guard: Guard, hidden: frozenset[str]) -> Iterator[Fault]:
    places = [pose[:3] for pose in guard.route]
    for turn, (here, there) in enumerate(pairwise([*places, places[0]])):
        if here not in game.board.moves or here in game.board.cramped:
            yield _fault("heist-route", f"{_called(guard)} has no floor to stand on at turn {turn}", here)
            return
        if (room := game.board.room(here)) and room.id in hidden:
            yield _fault(
                "heist-route", f"{_called(guard)} is in {named(room)}, which is secret, at turn {turn}", here
            )
            return
        way = game.board.thief_only.get((here, there))
        if obstacle := f"only the thief goes through {way}" if way else game.obstacle(here, there):
            to = "back to the start of the route" if turn == len(places) - 1 else f"to {list(there)}"
            yield _fault(
                "heist-route", f"{_called(guard)} cannot go {to} after turn {turn}: {obstacle}", here
            )
            return


def _solution(game: Game) -> Iterator[Fault]:
    solution = game.heist.solution
    if not (states := list(game.replay(solution))):
        flaw = "does not begin at the start" if solution else "is missing"
        yield Fault("heist-solution", f"the solution {flaw}; `housewright redo FILE heist` makes a new heist")
        return
    last, place, unplayed = states[-1], states[-1].place, solution[len(states) :]
    if last.lost:
        flaw = f"loses at turn {last.turn}: {last.lost}"
    elif not last.won and unplayed:
        flaw = f"cannot go to {list(unplayed[0])} at turn {len(states)}: {game.refusal(last, unplayed[0])}"
    elif left := [piece for index, piece in enumerate(game.heist.loot) if index not in last.loot]:
        flaw, place = f"leaves {_called(left[0])} behind", left[0].at
    elif not last.won:
        flaw = "ends before the thief is on the ground outside"
    elif unplayed:
        flaw = f"goes on after it has won, at turn {last.turn}"
    else:
        return
    yield _fault("heist-solution", f"the solution {flaw}", place)


def _called(part: Loot | Key | Guard) -> str:
    return f"{type(part).__name__.lower()} {quoted(part.name if isinstance(part, Loot) else part.id)}"


def _fault(rule: str, message: str, place: Place) -> Fault:
    return Fault(rule, message, place[0], place[1:])
