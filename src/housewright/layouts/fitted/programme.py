"""Turns a brief's list of rooms into the rooms to place, in order, and says when they cannot fit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from housewright.errors import HousewrightError
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind
from housewright.model.limits import MAX_STOREYS

CIRCULATION_SHARE = 0.15  # of a storey, beside its stairwell
GREAT_ROOM_M2 = 26.0  # one that needs this much is placed before the corridors, which would cut up its floor
FIRST_WORTH = 20.0  # of a required room, and of the first optional one; later ones are worth less
LEAST_WORTH = 2.0
CRAMPED = 0.5  # the squeeze past which the required rooms are fitted in by any means
SLOT_FILLING_PER_M2 = 40.0  # kinds that repeat more often than this just take the floor that the others leave


@dataclass(frozen=True)
class Want:
    """One room to place."""

    kind: RoomKind
    levels: tuple[int, ...]
    required: bool
    target: float  # m²
    worth: float  # how much its loss would be felt
    company: tuple[tuple[RoomKind, float], ...] = ()  # the kinds that are to adjoin it, and their worth
    cramped: bool = False  # it is required, and floor is so short that any place will do

    @property
    def great(self) -> bool:
        return self.kind.area[0] >= GREAT_ROOM_M2 or not self.kind.roofed


def ideal(kind: RoomKind) -> float:
    least, most = kind.area
    return least + 0.42 * (most - least)


def levels_of(brief: Brief) -> dict[RoomKind, tuple[int, ...]]:
    """The storeys that each entry can stand on, given that it shares one with the rooms that it adjoins."""
    count = brief.storey_count
    levels = {entry: tuple(entry.levels(count)) if entry.roofed else (0,) for entry in brief.rooms}
    for entry in brief.rooms:
        if entry.outside_door != "none" and 0 in levels[entry]:
            levels[entry] = (0,)
        if entry.required and not levels[entry]:
            raise HousewrightError(
                f"The brief puts the {entry.kind} on storey {entry.storey}, and the building has only {count} "
                f"(the ground is 0). Add storeys, or move the {entry.kind} or make it optional."
            )
    for entry in brief.rooms:
        for kind in entry.adjoins if entry.required else ():
            others = [other for other in brief.rooms if other.kind == kind and other is not entry]
            if len(others) == 1 and others[0].access != "circulation":
                if shared := tuple(level for level in levels[entry] if level in levels[others[0]]):
                    levels[entry] = shared
                    if others[0].count == 1 and not others[0].per:
                        levels[others[0]] = shared
                elif others[0].required:
                    raise HousewrightError(
                        f"The {entry.kind} is to adjoin the {kind}, but the brief puts them on different storeys. "
                        "Give them one storey, or drop `adjoins`."
                    )
    return levels


def floor_needed(brief: Brief, stairwell_m2: float) -> float:
    """The ground area, in m², on which the whole list would be at ease."""
    loads = [0.0] * brief.storey_count
    for entry, levels in sorted(levels_of(brief).items(), key=lambda item: len(item[1])):
        for _ in range(entry.count if levels else 0):
            loads[min(levels, key=loads.__getitem__)] += ideal(entry)
    if brief.tall_hall and brief.storey_count > 1:  # the largest room that is passed through rises to there
        loads[1] += max((ideal(entry) for entry in brief.rooms if entry.count and entry.passable), default=0)
    return max(loads) / (1 - CIRCULATION_SHARE) + stairwell_m2


def wall_needed(brief: Brief) -> float:
    """Returns the metres of outer wall at which the required rooms of the fullest storey would be at ease."""
    loads = [0.0] * brief.storey_count
    for entry, levels in sorted(levels_of(brief).items(), key=lambda item: len(item[1])):
        if entry.window == "needed" or entry.outside_door != "none":
            for _ in range(entry.required):
                loads[min(levels, key=loads.__getitem__)] += max(entry.width, math.sqrt(ideal(entry)))
    return max(loads)


def advice(brief: Brief, has_footprint: bool) -> str:
    """Returns what a user can do about a list that does not fit, given what bounds the building."""
    remedies = []
    if has_footprint:
        remedies.append("use a larger footprint")
    elif brief.size or brief.area:
        bound = "size" if brief.size else "area"
        remedies.append(f"use a larger {bound} (without one, the building is sized to its rooms)")
    upstairs = sum(entry.required for entry in brief.rooms if entry.storey in ("upper", "any"))
    remedies += ["add a storey"] * (upstairs > 1 and brief.storey_count < MAX_STOREYS)
    remedies += ["leave fewer sides blind"] * bool(brief.blind)
    remedies += ["ask for fewer rooms to adjoin"] * any(e.adjoins for e in brief.rooms if e.required)
    remedies.append(f"{'or ' * bool(remedies)}make some rooms smaller or optional.")
    return ", ".join(remedies).capitalize()


def shortfall(brief: Brief, areas: Sequence[float], stairwell_m2: float) -> str | None:
    """Why the required rooms cannot fit on storeys of these areas, if they plainly can't."""
    levels = levels_of(brief)
    for span in sorted({span for entry, span in levels.items() if entry.required}, key=lambda s: (len(s), s)):
        entries = [
            e for e in brief.rooms if e.required and e.access != "circulation" and set(levels[e]) <= set(span)
        ]
        rooms = sum(entry.required * entry.area[0] for entry in entries)
        need, have = rooms + len(span) * stairwell_m2, sum(areas[level] for level in span)
        if entries and need > have:
            listed = ", ".join(
                f"{f'{e.count} × ' * (e.count > 1)}{e.name or e.kind} {e.area[0]:g} m²" for e in entries
            )
            return (
                f"The required rooms of {_named(span)} ({listed}) need at least {need:.0f} m² with the hall and "
                f"stairs, and about {rooms / (1 - 2 * CIRCULATION_SHARE) + need - rooms:.0f} m² to fit well. The "
                f"outline has {have:.0f} m²."
            )
    return None


def _named(levels: Sequence[int]) -> str:
    if len(levels) > 1:
        return f"storeys {levels[0]} to {levels[-1]}"
    return f"storey {levels[0]}" if levels[0] else "the ground storey"


def wants_of(brief: Brief, areas: Sequence[float], squeeze: float) -> list[Want]:
    """Returns the required rooms, then the others in the brief's order while there is floor for them.

    `areas` is the floor that is free for rooms on each storey. `squeeze`, from 0 to 1, makes rooms smaller.
    """
    ideals, modests = [0.0] * len(areas), [0.0] * len(areas)
    kept: list[tuple[Want, int]] = []
    for want in _candidates(brief, areas):
        level = min(want.levels, key=lambda level: ideals[level] / areas[level])
        if want.required or modests[level] + _modest(want.kind) <= areas[level]:
            ideals[level] += want.target
            modests[level] += _modest(want.kind)
            kept.append((want, level))
    worths = {want.kind: want.worth for want, _ in reversed(kept)}
    kinds = {kind.kind for kind in worths}
    company = {
        name: tuple((kind, worth) for kind, worth in worths.items() if name in kind.partners(kinds))
        for name in kinds
    }
    sized = []
    for want, level in kept:
        ease = min(1.15, (areas[level] - modests[level]) / max(1.0, ideals[level] - modests[level]))
        least, modest = want.kind.area[0], _modest(want.kind)
        target = least + max(0.0, modest + (want.target - modest) * ease - least) * (1 - squeeze)
        cramped = want.required and squeeze > CRAMPED
        sized.append(replace(want, target=target, company=company[want.kind.kind], cramped=cramped))
    return _in_order(sized, strict=squeeze > CRAMPED)


def _modest(kind: RoomKind) -> float:
    """The area that a room is allowed before a further optional room is."""
    return min(ideal(kind), max(1.1 * kind.area[0], 0.7 * ideal(kind)))


def _candidates(brief: Brief, areas: Sequence[float]) -> Iterator[Want]:
    levels = levels_of(brief)
    entries = [entry for entry in brief.rooms if levels[entry]]
    for entry in sorted((entry for entry in entries if entry.required), key=lambda entry: len(levels[entry])):
        yield from [Want(entry, levels[entry], True, ideal(entry), FIRST_WORTH)] * entry.count
    for rank, entry in enumerate((entry for entry in entries if not entry.required), start=1):
        worth = max(LEAST_WORTH, FIRST_WORTH / rank)
        yield from [Want(entry, levels[entry], False, ideal(entry), worth)] * entry.count
    repeats = []
    for entry in entries:
        if entry.per and (entry.per >= SLOT_FILLING_PER_M2 or entry.adjoins or entry.serves):
            due = [(n, level) for level in levels[entry] for n in range(1, int(areas[level] / entry.per) + 1)]
            for n, level in sorted(due)[entry.count :]:
                repeats.append((n * entry.per, Want(entry, (level,), False, ideal(entry), LEAST_WORTH)))
    yield from (want for _, want in sorted(repeats, key=lambda repeat: repeat[0]))


def _in_order(wants: list[Want], strict: bool) -> list[Want]:
    """Returns the required rooms first and of those the largest, but each after a room that it is to adjoin.

    When `strict`, no optional room goes before a required one.
    """
    queue = sorted(wants, key=lambda want: -want.target if want.required else 0)
    first_of: dict[str, int] = {}
    for index, want in enumerate(queue):
        first_of.setdefault(want.kind.kind, index)
    order: list[int] = []
    seen: set[int] = set()

    def visit(index: int) -> None:
        if index not in seen:
            seen.add(index)
            for kind in queue[index].kind.partners(first_of):
                if kind in first_of and not (
                    strict and queue[index].required > queue[first_of[kind]].required
                ):
                    visit(first_of[kind])
            order.append(index)

    # A required room follows at once on its partner, while there is still free floor beside that.
    followers = [index for index, want in enumerate(queue) if want.required and want.kind.partners(first_of)]
    for index, want in enumerate(queue):
        visit(index)
        for follower in followers if want.required and want.kind.count == 1 else ():
            if want.kind.kind in queue[follower].kind.partners(first_of):
                visit(follower)
    return [queue[index] for index in order]
