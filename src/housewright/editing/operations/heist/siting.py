"""Finds the places for loot, a key or a guard that fit what the user has said."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random

from housewright.editing.operations.whereabouts import level_of, rooms_meant, rooms_near, shortfall
from housewright.errors import HousewrightError
from housewright.heist.capacity import refuse_too_large_a_building
from housewright.heist.loot import by_appeal, spots_in
from housewright.heist.repair import least_heist, premises_of
from housewright.heist.stakes import can_be_had, locks_of, reached_with
from housewright.model.building import Building
from housewright.model.edits import ANYWHERE, OUTSIDE, Where
from housewright.model.geometry import Rect, steps_between
from housewright.model.heist import Place
from housewright.model.storey import Furniture, Room
from housewright.model.things import things_in

MOST_OFFERS = 2  # of each sort, for a refusal


class LootPlaces:
    """The places of a building where loot or a key may lie. One that has no heist gets the least."""

    def __init__(self, building: Building, key: str | None = None) -> None:
        """With the id of a `key`, they are those that a thief can get to without it."""
        refuse_too_large_a_building(building)
        self.building, self.premises, self._key = building, premises_of(building), key
        self.heist = building.heist or least_heist(self.premises)

    @cached_property
    def _reached(self) -> int:
        premises, start, locks = self.premises, self.heist.start, locks_of(self.building)
        origin = premises.bits.of([start]) if start in premises.depth else premises.street
        return reached_with(premises, origin, locks, set(locks.values()) - {self._key})

    def flaw(self, place: Place) -> str | None:
        """Why a place will not do, as the end of a sentence, or None if it will."""
        board, cell = self.premises.board, place[1:]
        is_piece = any(p.rect.has(cell) for p in board.storeys[place[0]].furniture)
        if cell in self.building.flight_cells(place[0]) or not (place in board.moves or is_piece):
            return "there is no level floor there"
        if can_be_had(self.premises, place, self._reached):
            return None
        if self._key and any(near in self.premises.depth for near in board.within_reach(place)):
            return "it would lie behind its own lock"
        return "no thief could get at it there"

    def in_room(self, room: Room, rng: Random) -> list[Place]:
        """The places of a room, the best first."""
        spaces = [space for space in self.premises.spaces if space.room.id == room.id]
        return [
            place for space in spaces for place in spots_in(self.premises, space, set(self.heist.marked), rng)
        ]

    def places(self, where: Where, home: Place | None, called: str, rng: Random) -> Iterator[Place]:
        """Yields the places that will do, the best first. A thing that is moved has a `home`."""
        building, reason = self.building, "it has no floor that can be walked to"
        if where.cell:
            place = (level_of(building, where, home[0] if home else 0), *where.cell)
            if reason_here := self.flaw(place):
                raise HousewrightError(f"{called} can't be at {place[1]},{place[2]}, as {reason_here}.")
            yield place
            return
        if where.beside == OUTSIDE and not where.room:
            yield from (place for place in self._outside(where) if not self.flaw(place))
            return
        appeal = {space.room.id: -rank for rank, space in enumerate(by_appeal(self.premises, rng))}
        busy = {room.id for room in map(self.premises.board.room, self.heist.marked) if room}
        own = self.premises.board.room(home) if home and where != ANYWHERE else None
        rooms = rooms_meant(
            building, where, own, lambda r: appeal.get(r.id, -len(appeal)) - len(appeal) * (r.id in busy)
        )
        for room in rooms:
            miss = shortfall(building, where, room, set(room.cells()))
            choices = [
                *self._on(where),
                *sorted(self.in_room(room, rng), key=lambda at: miss(Rect(at[1], at[2], 1, 1))),
            ]
            for place in sorted(
                dict.fromkeys(choices), key=lambda at: at == home and where == Where(where.room)
            ):
                if (flaw := self.flaw(place)) is None:
                    yield place
                reason = flaw or reason
        raise HousewrightError(f"{called} can't be in {rooms[0].id if rooms else 'any room'}, as {reason}.")

    def others(self, where: Where, home: Place | None) -> Iterator[Where]:
        """Yields the places nearest to a refused one."""
        premises = self.premises
        if where.cell:
            wish = (level_of(self.building, where, home[0] if home else 0), *where.cell)
            choices = [
                place for place in premises.depth if place not in (wish, home) and not self.flaw(place)
            ]
            if choices:
                level, x, y = premises.nearest(wish, choices, anywhere=True)
                yield Where(level=level, cell=(x, y))
        if where.room:
            rooms = rooms_near(self.building, self.building.room(where.room))
            sound = (room for room in rooms if not all(map(self.flaw, self.in_room(room, Random(0)))))
            yield from (Where(room.id) for room in islice(sound, MOST_OFFERS))
        yield ANYWHERE

    def _on(self, where: Where) -> list[Place]:
        """The places on the piece that a thing is to be beside, as one leaves a key on a table."""
        piece, level, _ = things_in(self.building)[where.beside] if where.beside else (None, 0, None)
        is_apart = where.sides or where.relation in ("before", "away")
        on_it = piece.rect.cells() if isinstance(piece, Furniture) and not is_apart else []
        return sorted(((level, x, y) for x, y in on_it), key=self.heist.marked.__contains__)

    def _outside(self, where: Where) -> list[Place]:
        """The places of the street, from those by a way in that is farthest toward the sides asked for."""
        premises = self.premises
        doorsteps = [outside for _, outside in premises.entrances] or [self.heist.start]
        steps = [side.step for side in where.sides] or [(0, 1)]
        _, x, y = max(doorsteps, key=lambda at: sum(dx * at[1] + dy * at[2] for dx, dy in steps))
        street = (place for place in premises.bits.places(premises.street) if place not in doorsteps)
        return sorted(street, key=lambda place: steps_between(place[1:], (x, y)))


class GuardPlaces(LootPlaces):
    """The places of a building where a guard may stand."""

    def __init__(self, building: Building, guard: str | None = None) -> None:
        """No other guard than the one of that id starts in any of them."""
        super().__init__(building)
        self._posts = {each.route[0][:3]: each.id for each in self.heist.guards if each.id != guard}

    def flaw(self, place: Place) -> str | None:
        board, space = self.premises.board, self.premises.space_at.get(place)
        if place not in self.premises.depth or place in board.flights:
            return "there is no free floor there"
        if place in self._posts:
            return f"{self._posts[place]} stands there"
        return "it is a secret room, which no guard knows of" if space and space.hidden else None

    def in_room(self, room: Room, rng: Random) -> list[Place]:
        floor = [place for space in self.premises.spaces if space.room.id == room.id for place in space.floor]
        amid = shortfall(self.building, Where(middle=True), room, set(room.cells()))
        return sorted(floor, key=lambda place: amid(Rect(place[1], place[2], 1, 1)))
