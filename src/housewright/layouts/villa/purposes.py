"""Gives each room a purpose. Those that are wanted choose their rooms, and then the rooms left choose theirs."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from housewright.layouts.plot import NoPlace
from housewright.layouts.villa.floor import Role
from housewright.layouts.villa.programme import Programme
from housewright.layouts.villa.spaces import Spaces, VillaRoom
from housewright.layouts.villa.ways import VillaDraft
from housewright.model.brief import Brief
from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind
from housewright.model.levels import above_ground

LONG_GALLERY_M = 18.0
LEAST_GALLERY_RATIO = 2.3  # length ÷ width
LARGEST_LOBBY_M2 = 40.0
MOST_COST = 4.5  # past which a room that the brief did not ask for is better left out


def give_purposes(
    draft: VillaDraft, programme: Programme, brief: Brief, rng: Random
) -> list[dict[Rect, RoomKind]]:
    """The purposes on each storey. Where two must adjoin, the door between them is added to the draft."""
    spaces = Spaces(draft, brief.cell, rng)
    framework = []
    for space in list(spaces.free.values()):
        if entry := _by_role(space, brief):
            spaces.give(space, entry)
            framework.append(space)
    for place, entry in enumerate(programme.wanted):
        later = [
            other
            for other in programme.wanted[place + 1 :]
            if other.required or (entry.optional and other in programme.asked)
        ]
        _serve(spaces, entry, later, framework, math.inf if entry in programme.asked else MOST_COST)

    used = Counter((entry.kind, entry.name) for given in spaces.given for entry in given.values())
    for space in list(spaces.free.values()):
        costs = {
            entry: spaces.cost(space, entry) + 2.5 * used[entry.kind, entry.name] / entry.count / spaces.scale
            for entry in programme.others
            if spaces.fits(space, entry)
        }
        before = spaces.entered_from(space)
        plain = brief.kind("closet" if before and not before.passable else "room")
        spaces.give(space, entry := min(costs, key=costs.__getitem__, default=plain))
        used[entry.kind, entry.name] += 1
    return spaces.given


def _by_role(space: VillaRoom, brief: Brief) -> RoomKind | None:
    """The purpose of a room that was made for one."""
    length = space.area / space.width
    if length >= LEAST_GALLERY_RATIO * space.width:
        gallery = "gallery" if length < LONG_GALLERY_M else "long gallery"
    else:
        gallery = (
            "lobby"
            if space.area < LARGEST_LOBBY_M2
            else "upper hall"
            if above_ground(space.level)
            else "inner hall"
        )
    kind, name = {
        Role.HALL: ("hall", "garden hall" if brief.symmetry == "both" and space.rearward > 0.5 else None),
        Role.STAIR: ("landing", None) if above_ground(space.level) else ("hall", "stair hall"),
        Role.GALLERY: ("corridor", gallery),
        Role.PASSAGE: ("corridor", "passage"),
        Role.COURT: ("courtyard", None),
        Role.PORCH: ("portico", None),
    }.get(space.role, (None, None))
    return replace(brief.kind(kind), name=name) if kind else None


def _serve(
    spaces: Spaces, entry: RoomKind, later: Sequence[RoomKind], framework: list[VillaRoom], most_cost: float
) -> None:
    """Gives an entry its rooms. Halls, courts and the like count toward it, and take its name."""
    levels = entry.levels(len(spaces.storeys))
    floor_m2 = sum(rect.area for level in levels for rect in spaces.storeys[level].floor) * spaces.cell**2
    present = {other.kind for given in spaces.given for other in given.values()}
    partners = [kind for kind in entry.partners(present) if kind in present]
    coming = present | {entry.kind} | {other.kind for other in later}
    followers = [other for other in later if entry.kind in other.partners(coming)]
    for number in range(entry.count + (int(floor_m2 / entry.per) if entry.per else 0)):
        made = (s for s in framework if spaces.given[s.level][s.rect].kind == entry.kind)
        ready = made if entry.roofed else (s for s in framework if s.role is Role.COURT)
        if space := next((s for s in ready if s.level in levels and s.area >= entry.area[0]), None):
            framework.remove(space)
            if entry.name or not entry.roofed:
                spaces.give(space, entry)
            continue
        costs = {
            space: spaces.cost(space, entry)
            + _company(spaces, space, entry, partners, () if number else followers)
            for space in spaces.free.values()
            if spaces.fits(space, entry)
        }
        space = min(costs, key=costs.__getitem__, default=None)
        if space is None or costs[space] >= (math.inf if number < entry.required else most_cost):
            if number < entry.required:
                raise NoPlace(_no_room_for(entry, followers if costs else ()))
            return
        spaces.give(space, entry)
        for kind in partners:
            partner = _beside(spaces, space, entry, kind)[0]
            if entry.passable and spaces.given[space.level][partner].passable:
                spaces.storeys[space.level].join(space.rect, partner)


def _company(
    spaces: Spaces, space: VillaRoom, entry: RoomKind, partners: Sequence[str], followers: Sequence[RoomKind]
) -> float:
    """The cost of adjoining its partners, of the best places that it leaves its followers, and of its like."""
    ways = spaces.storeys[space.level]
    cost = 1.5 * sum(other.kind == entry.kind for other in spaces.given[space.level].values())
    for kind in partners:
        beside = _beside(spaces, space, entry, kind)
        cost += float(beside[0] not in ways.doors[space.rect]) if beside else math.inf
    for follower in followers:
        around = (spaces.free.get((space.level, rect)) for rect in ways.walls[space.rect])
        cost += min(
            (
                spaces.cost(other, follower) + 5.0 * (space.rect in ways.beyond(other.rect))
                for other in around
                if other and spaces.fits(other, follower)
                if not (entry.passable and follower.passable) or _may_open(spaces, space, other.rect)
            ),
            default=math.inf,
        )
    return cost


def _beside(spaces: Spaces, space: VillaRoom, entry: RoomKind, kind: str) -> list[Rect]:
    """The rooms of a kind that it would adjoin as it should, those that it has a door to first."""
    ways, given = spaces.storeys[space.level], spaces.given[space.level]
    return [
        rect
        for rect in (*ways.doors[space.rect], *ways.walls[space.rect])
        if rect in given and given[rect].kind == kind
        if not (entry.passable and given[rect].passable) or _may_open(spaces, space, rect)
    ]


def _may_open(spaces: Spaces, space: VillaRoom, other: Rect) -> bool:
    """Whether two rooms have a door, or could have one whose images intrude on nobody."""
    ways, given = spaces.storeys[space.level], spaces.given[space.level]
    return other in ways.doors[space.rect] or (
        ways.walls[space.rect][other].length > 1
        and all(
            given[room].passable if room in given else ways.floor[room] is not Role.CLOSET
            for pair in ways.pairs(space.rect, other)
            for room in pair
        )
    )


def _no_room_for(entry: RoomKind, followers: Sequence[RoomKind]) -> str:
    needs = [f"{entry.area[0]:g} m²"]
    needs += ["a window"] * (entry.window == "needed") + ["one way in"] * (not entry.passable)
    needs += [f"a {kind} beside it" for kind in (*entry.adjoins, *(other.kind for other in followers))]
    needs += [f"storey = {entry.storey}"] * (entry.storey != "any")
    return (
        f"The villa has no place for {entry.required} × {entry.name or entry.kind}, with {', '.join(needs)}."
    )
