"""The one step that gives purposes to spaces, for every layout. No wall moves.

A layout hands over its `Space`s, or a finished plan from which they are read (`plans`). The brief's list and the
layout's usual rooms make a `Programme`. Its wanted rooms choose their spaces in turn, and then each space that is
left chooses a spare purpose. `suitability` has the rules and the weights.
"""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit, counted
from housewright.layouts.plot import needs_of
from housewright.layouts.purposes.programme import Programme
from housewright.layouts.purposes.spaces import Space
from housewright.layouts.purposes.suitability import Costs, Suitability, is_structural
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind, usual

MOST_OVERSIZE = 1.5  # an optional room of the list is left out sooner than be so many times its greatest area
CLOSE_BY_M = 12.0


class NoSpace(DoesNotFit):
    """No space suits a room that is required. The message lacks its advice, which depends on the request."""

    def __init__(self, message: str, searched: int = 0) -> None:
        super().__init__(message)
        self.searched = searched  # the spaces that were looked at, as a measure of the work spent


def give_purposes(spaces: Sequence[Space], programme: Programme, brief: Brief, rng: Random) -> None:
    """Sets each space's purpose, and adds the doors between rooms that must adjoin. Raises `NoSpace` if it can't.

    Each space must come after the one that it is reached from.
    """
    for space in spaces:
        made = space.purpose
        if made and made.kind in programme.banned and made.roofed and not is_structural(made):
            space.purpose, space.spare = None, True
    allotment = _Allotment(spaces, programme, brief, rng)
    for place, entry in enumerate(programme.wanted):
        if not allotment.kinds[programme.usual.unless.get(entry.name or "", "")]:
            allotment.serve(entry, programme.wanted[place + 1 :])
    allotment.fill()


class _Allotment:
    """The spaces of one house, as they are given out."""

    def __init__(self, spaces: Sequence[Space], programme: Programme, brief: Brief, rng: Random) -> None:
        self.spaces, self.programme, self.brief, self.rng = spaces, programme, brief, rng
        self.strict = brief.traits.doors_follow_purposes
        self.asked_to_serve = {e.kind for e in brief.rooms if e.serves != usual(e.kind).serves}
        self.judge = Suitability(spaces, programme.usual, brief)
        self.free = dict.fromkeys(spaces)  # those that answer to no entry yet
        self.kinds = Counter(space.purpose.kind for space in spaces if space.purpose)
        for space in spaces:
            if space.purpose and space.purpose.kind == "kitchen":
                self.judge.note_kitchen(space)

    def serve(self, entry: RoomKind, later: Sequence[RoomKind]) -> None:
        """Gives an entry its spaces, with an eye to the `later` entries that are to adjoin it."""
        insisted_on = self.programme.insisted_on
        most_cost = math.inf if entry in insisted_on else Costs.MOST
        later = [other for other in later if other.required or (entry.optional and other in insisted_on)]
        present = +self.kinds
        coming = {*present, entry.kind, *(other.kind for other in later)}
        followers = [e for e in later if entry.kind in (e.partners(coming) if self.strict else e.adjoins)]
        partners = [kind for kind in entry.partners(present) if kind in present]
        count, is_listed = entry.count, any(entry.kind == listed.kind for listed in self.brief.rooms)
        if entry.per:
            levels = entry.levels(self.judge.storeys)
            rooms = (
                s for s in self.spaces if s.level in levels and (s.spare or self.strict or not s.purpose)
            )
            count += int(sum(space.area for space in rooms) / entry.per)
        # A kind that the layout needs takes any space that fits, even where the list calls it optional.
        is_needed = any(entry.kind == needed.kind for needed in self.programme.usual.needed)
        alike = [s for s in self.spaces if s.purpose and s.purpose.kind == entry.kind]
        for number in range(count):
            required = number < entry.required
            costs = {
                space: self._cost(space, entry, alike)
                + self._company_cost(space, entry, partners, () if number else followers)
                for space in self.free
                if self.judge.fits(space, entry, insist=required and is_listed)
                if required or not is_listed or (is_needed and not alike) or self._can_spare(space, entry)
            }
            space = min(costs, key=costs.__getitem__, default=None)
            if space is None or costs[space] >= (math.inf if required else most_cost):
                if required:
                    raise self._no_place(entry, number, followers if costs else ())
                return
            self._give(space, entry)
            alike.append(space)
            for kind in partners:
                for partner in self._partners(space, entry, kind)[:1]:
                    partner.spare = False
                    if self.strict and entry.passable and partner.purpose and partner.purpose.passable:
                        space.open_into(partner)

    def fill(self) -> None:
        """Gives each space that has no purpose yet the spare one that suits it best."""
        judge, noise = self.judge, self.rng.random
        used = Counter((s.purpose.kind, s.purpose.name) for s in self.spaces if s.purpose)
        on_level = [
            [entry for entry in self.programme.spare if level in entry.levels(judge.storeys)]
            for level in range(judge.storeys)
        ]
        for space in [space for space in self.free if space.purpose is None]:
            before = space.source and space.source.purpose
            best, least = self.brief.kind("closet" if before and not before.passable else "room"), math.inf
            for entry in on_level[space.level]:
                if space.area >= entry.area[0] and judge.fits(space, entry):
                    cost = Costs.REPEATED * used[entry.kind, entry.name] / entry.count / judge.scale
                    if (cost := cost + judge.cost(space, entry) + Costs.NOISE * noise()) < least:
                        best, least = entry, cost
            self._give(space, best)
            used[best.kind, best.name] += 1

    def _give(self, space: Space, entry: RoomKind) -> None:
        made = space.purpose
        if made:
            self.kinds[made.kind] -= 1
        self.kinds[entry.kind] += 1
        keeps_name = made and made.kind == entry.kind and not entry.name
        space.purpose, space.spare = replace(entry, name=made.name) if made and keeps_name else entry, False
        del self.free[space]
        if entry.kind == "kitchen":
            self.judge.note_kitchen(space)

    def _can_spare(self, space: Space, entry: RoomKind) -> bool:
        """Whether a space is neither too large nor too well placed to go to an optional room of the list."""
        table = self.programme.usual
        prized = space.quarter in table.prized and entry.kind not in table.quarters[space.quarter]
        return space.is_already(entry) or not (prized or space.area > MOST_OVERSIZE * entry.area[1])

    def _cost(self, space: Space, entry: RoomKind, alike: Sequence[Space]) -> float:
        """Returns the cost of a purpose in a space, with that of the purpose it displaces and of its like nearby."""
        made = space.purpose
        if made and space.is_already(entry):
            return Costs.ALREADY * (1 + (made.kind == entry.kind) + (made.name == entry.name))
        cost = self.judge.cost(space, entry) + Costs.NOISE * self.rng.random()
        if made:
            cost += Costs.LAST_OF_KIND_LOST * (self.kinds[made.kind] == 1)
            cost += Costs.LISTED_KIND_LOST * any(map(space.is_already, self.brief.rooms))
        for other in alike:
            if other.level == space.level:
                crowded = entry.per and self.judge.apart(space, other) < CLOSE_BY_M
                cost += Costs.CROWDED if crowded else Costs.SAME_STOREY
        return cost

    def _company_cost(
        self, space: Space, entry: RoomKind, partners: Sequence[str], followers: Sequence[RoomKind]
    ) -> float:
        """Returns the cost of adjoining an entry's partners, and of the best places left for its followers."""
        cost = 0.0
        for kind in partners:
            if beside := self._partners(space, entry, kind):
                cost += Costs.NO_DOOR_YET * (beside[0] not in space.doors)
            else:
                insists = self.strict or kind in entry.adjoins or entry.kind in self.asked_to_serve
                cost += math.inf if insists else Costs.UNSERVED
        for follower in followers:
            needs_door = self.strict and entry.passable and follower.passable
            cost += min(
                (
                    self.judge.cost(other, follower) + Costs.PARTNER_BEFORE * (space in other.beyond())
                    for other in space.neighbours
                    if other in self.free and self.judge.fits(other, follower, insist=True)
                    if not needs_door or space.may_open_into(other)
                ),
                default=math.inf,
            )
        return cost

    def _partners(self, space: Space, entry: RoomKind, kind: str) -> list[Space]:
        """Returns the rooms of a kind that a space would adjoin as it should, first those that it has a door to."""
        return [
            other
            for other in (*space.doors, *space.neighbours)
            if other.purpose and other.purpose.kind == kind
            if not (self.strict and entry.passable and other.purpose.passable) or space.may_open_into(other)
        ]

    def _no_place(self, entry: RoomKind, found: int, followers: Sequence[RoomKind]) -> NoSpace:
        label = entry.name or entry.kind
        if self.brief.traits.rooms_as_given:
            return NoSpace(
                f"The list asks for {entry.count} × {label}, and the {self.brief.layout} plan has {found or 'none'}.",
                len(self.spaces),
            )
        places = f"only {counted(found, 'place')}" if found else "no place"
        needs = [needs_of(entry), *(f"with a {other.kind} beside it" for other in followers)]
        needs += ["with one way in"] * (self.strict and not entry.passable)
        needs += [f"on storey {entry.storey}"] * isinstance(entry.storey, int)
        message = f"The {self.brief.layout} layout has {places} for {entry.count} × {label}, which needs "
        message += f"{', '.join(needs)}."
        if not any(listed.kind == entry.kind for listed in self.brief.rooms):
            message += f' To do without it, list "no {label}".'
        return NoSpace(message, len(self.spaces))
