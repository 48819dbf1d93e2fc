"""Chooses the few windows that open, where a thief would look for one: in back rooms, and onto balconies."""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from housewright.model.building import Building
from housewright.model.geometry import Cell, Side, cells_of
from housewright.model.room_names import lineage
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Opening, Room, Storey
from housewright.model.ways import rooms_reached, ways_of
from housewright.play.board import bounds_of, next_door
from housewright.play.ground_ways import is_climbable

ROOMS_PER_CASEMENT = 6  # on the ground storey
MOST_CASEMENTS = 3  # that are reached from the ground
APART_M = 5.0  # from one to the next
STORES = ("pantry", "buttery", "corridor", "store", "cellar")
AIRED = (*STORES, "scullery", "privy", "laundry", "kitchen")  # the kinds whose windows are left ajar
# The floor under the window is kept free. A smaller room would lose its hearth or its bed to that, and a store a shelf.
LEAST_CELLS, LEAST_STORE_CELLS = 9, 4
KEPT_SHUT = ("vault", "study", "office", "library", "chapel")  # a heist would lock these

# The costs of a window, of which the cheapest are opened.
UNAIRED_COST = 2.0  # in a room of a kind that is not among the `AIRED`
PRIVATE_COST = 2.0
FRONT_COST = 1.5
BY_A_DOOR_COST = 2.0
WIDE_COST = 0.5  # for one of more than a cell
NOISE = 1.5  # the most that the seed adds


class Casement(NamedTuple):
    """A window that could be made to open."""

    window: Opening
    room: Room
    outward: Side
    onto_balcony: bool


def open_casements(building: Building, rng: Random) -> Building:
    """Returns the building with a few windows that open from the ground, and one onto a balcony if it has any.

    None leads into a room that is secret, or is behind a lock, or that a heist would want to lock.
    """
    ground = building.ground_storey
    ways = (way for way in ground.openings if way.passable)
    doors = [way for way in ways if len(ground.rooms_beside(way.span)) == way.span.length]  # the outside ones

    def is_near(window: Opening, others: list[Opening]) -> bool:
        return any(math.dist(window.span[:2], other.span[:2]) * building.cell < APART_M for other in others)

    def cost(each: Casement) -> float:
        return (
            UNAIRED_COST * (lineage(each.room.kind)[-1] not in AIRED)
            + PRIVATE_COST * (building.brief.kind(each.room.kind).access == "private")
            + FRONT_COST * (each.outward is building.facing)
            + BY_A_DOOR_COST * is_near(each.window, doors)
            + WIDE_COST * (each.window.span.length > 1)
            + NOISE * rng.random()
        )

    ranked = sorted(_casements(building), key=cost)
    wanted = min(1 + len(ground.rooms) // ROOMS_PER_CASEMENT, MOST_CASEMENTS)
    chosen: dict[str, Opening] = {}  # by the id of each one's room
    for each in (each for each in ranked if not each.onto_balcony):
        is_apart = each.room.id not in chosen and not is_near(each.window, [*chosen.values()])
        if is_apart and len(chosen) < wanted:
            chosen[each.room.id] = each.window
    opened = {*chosen.values(), *[each.window for each in ranked if each.onto_balcony][:1]}
    return building.with_openings(
        {
            storey.level: [replace(way, opens=True) if way in opened else way for way in storey.openings]
            for storey in building.storeys
        }
    )


def _casements(building: Building) -> Iterator[Casement]:
    """Yields each window that a thief could climb through, from the open ground or a balcony, into a fit room."""
    shut, bounds = hidden_rooms(building) | _behind_locks(building), bounds_of(building)
    ground, prize_room = building.ground_storey, (building.brief.prize_room or "").strip().casefold()
    taken = {
        *cells_of(ground.built_rects()),
        *building.flight_cells(ground.level),
        *next_door(building, bounds),
    }

    def is_fit(room: Room) -> bool:
        holds_prize = prize_room in (name.casefold() for name in (room.id, room.kind, room.name) if name)
        kind = lineage(room.kind)[-1]
        least = LEAST_STORE_CELLS if kind in STORES else LEAST_CELLS
        is_kept_shut = room.id in shut or room.contents_pinned or holds_prize or kind in KEPT_SHUT
        return room.indoors and not room.void and room.area >= least and not is_kept_shut

    def is_open_ground(cell: Cell, outward: Side) -> bool:
        """Whether one can walk straight out from a cell to the edge of the heist's ground."""
        while bounds.x <= cell[0] < bounds.east and bounds.y <= cell[1] < bounds.south:
            if cell in taken or (building.ground and building.ground.is_cliff(cell, building.cell)):
                return False
            cell = outward.of(cell)
        return True

    for storey in building.storeys:
        blocked = _blocked(building, storey)
        windows = (way for way in storey.openings if way.is_glazed and not way.pinned)
        for window in (way for way in windows if blocked.isdisjoint(way.span.beside())):
            edge = window.span.flanks()[0]
            inside, outside = edge if storey.is_indoors(edge[0]) else edge[::-1]
            room, beyond = storey.room_at.get(inside), storey.room_at.get(outside)
            if room and is_climbable(building, storey, window, edge) and is_fit(room):
                outward = Side.between(inside, outside)
                if beyond.projects and not beyond.indoors if beyond else is_open_ground(outside, outward):
                    yield Casement(window, room, outward, onto_balcony=beyond is not None)


def _blocked(building: Building, storey: Storey) -> set[Cell]:
    """The cells of a storey that a stair or a piece of furniture takes."""
    pieces = (piece.rect for piece in storey.furniture if piece.blocks)
    return building.flight_cells(storey.level).union(cells_of(pieces))


def _behind_locks(building: Building) -> set[str]:
    """The ids of the rooms that nobody can enter from outside without a key."""
    if not any(way.lock for storey in building.storeys for way in storey.openings):
        return set()
    unlocked = rooms_reached(way for way in ways_of(building) if not way.locked)
    return {room.id for storey in building.storeys for room in storey.rooms} - unlocked
