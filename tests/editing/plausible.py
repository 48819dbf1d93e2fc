"""Changes that a person might well ask for, as phrases, drawn at random for a building.

They are chosen from what the plan shows, and never by trying them: a wall that is there, a piece that exists, a cell
nearby. So some can't be made, as with a real user's.
"""

from typing import NamedTuple

from housewright.model.geometry import Side
from housewright.model.known import numbered

SIDES = [str(side) for side in Side]
PURPOSES = ["bedroom", "study", "library", "pantry", "store", "parlour", "workshop", "chapel", "kitchen"]
ANNEXES = ["store", "stable", "scullery", "workshop", "privy", "study"]
PIECES = ["chest", "barrel", "chair", "table", "bookcase", "bed", "bench", "crate", "stool", "rug"]


class Wish(NamedTuple):
    kind: str  # for a report
    phrase: str
    rooms: tuple = ()  # the ids of those that it names, or that hold what it names
    whole: bool = False  # it may move everything


class Wisher:
    def __init__(self, building, rng):
        self.building, self.rng = building, rng
        self.numbers = {room.id: number for number, _, room in numbered(building)}
        self.rooms = [room for room in building.rooms if room.id in self.numbers and room.indoors]

    def wish(self):
        makers = [getattr(self, name) for name in sorted(vars(Wisher)) if name.startswith("to_")]
        while True:
            maker = self.rng.choice(makers)
            try:
                phrase, *rooms = maker()
            except IndexError:  # the building has nothing of the sort
                continue
            kind = maker.__name__.removeprefix("to_").replace("_", " ")
            return Wish(
                kind, phrase, tuple(room.id for room in rooms), kind in ("mirror or turn", "remove a storey")
            )

    def pick(self, choices):
        return self.rng.choice(list(choices))

    def name(self, room):
        return self.pick([room.id, f"room {self.numbers[room.id]}"])

    def room(self, least_m2=0):
        """A room that is not a hall or a passage."""
        kind = self.building.brief.kind
        rooms = (room for room in self.rooms if kind(room.kind).access != "circulation")
        return self.pick(room for room in rooms if room.area * self.building.cell**2 >= least_m2)

    def pair(self):
        room = self.room()
        return room, self.pick(other for other in self.building.rooms_beside(room) if other in self.rooms)

    def opening(self, test):
        storey, way = self.pick((s, way) for s in self.building.storeys for way in s.openings if test(way))
        return way, *storey.rooms_beside(way.span)

    def door(self):
        return self.opening(lambda way: way.has_leaf)

    def window(self):
        return self.opening(lambda way: way.is_glazed)

    def along(self, way):
        return f"move {way.id} 1 {self.pick(way.span.ends)}"

    def piece(self):
        room = self.pick(self.rooms)
        return self.pick(self.building.contents(room).furniture), room

    def stair(self):
        index, stair = self.pick(enumerate(self.building.stairs))
        rooms = (self.building.room_at(*cell, level) for level in stair.levels for cell in stair.path)
        return f"stair-{index + 1}", *filter(None, rooms)

    def stake(self):
        heist = self.building.heist
        loot = [f"loot-{number + 1}" for number in range(len(heist.loot))] if heist else []
        return self.pick([*loot, *(each.id for each in (*heist.keys, *heist.guards))] if heist else [])

    def to_rename(self):
        return f"rename {self.name(room := self.room())} to The Blue Room", room

    def to_write_a_note(self):
        return f"note on {self.name(room := self.room())}: a loose board, and 3 coins under it", room

    def to_change_a_purpose(self):
        return f"make {self.name(room := self.room(6))} a {self.pick(PURPOSES)}", room

    def to_swap_rooms(self):
        one = self.room()
        other = self.pick(
            room for room in self.building.storey_of(one).rooms if room in self.rooms and room != one
        )
        return f"swap {self.name(one)} and {self.name(other)}", one, other

    def to_move_a_wall(self):
        one, other = self.pair()
        into = self.pick([one, other])
        return f"move the wall between {self.name(one)} and {self.name(other)} 1 into {into.id}", one, other

    def to_resize_a_room(self):
        return f"make {self.name(room := self.room())} {self.pick(['bigger', 'smaller'])}", room

    def to_split_a_room(self):
        return f"split {self.name(room := self.room(16))} in two", room

    def to_merge_rooms(self):
        one, other = self.pair()
        return f"merge {self.name(one)} and {self.name(other)}", one, other

    def to_add_a_room(self):
        room = self.pick(room for room in self.building.ground_storey.rooms if room in self.rooms)
        kind = self.pick(ANNEXES)
        return self.pick([(f"add a {kind}",), (f"add a {kind} next to {self.name(room)}", room)])

    def to_remove_a_room(self):
        return f"remove {self.name(room := self.room())}", room

    def to_add_a_storey(self):
        building = self.building
        lacking = ["a storey"] + ["a cellar"] * (not building.cellars) + ["an attic"] * (not building.attic)
        return (f"add {self.pick(lacking)}",)

    def to_remove_a_storey(self):
        building = self.building
        has = ["the top floor"] * (len(building.main_storeys) > 1 and not building.attic)
        has += ["the attic"] * bool(building.attic) + [f"storey {s.level}" for s in building.cellars[:1]]
        return (f"remove {self.pick(has)}",)

    def to_add_a_door(self):
        one, other = self.pair()
        return (
            f"add a {self.pick(['', '', 'secret '])}door between {self.name(one)} and {self.name(other)}",
            one,
            other,
        )

    def to_add_an_outside_door(self):
        ground = self.building.ground_storey
        room = self.pick(
            room for _, *both in ground.borders if None in both for room in both if room in self.rooms
        )
        return f"add an outside door to {self.name(room)}", room

    def to_move_a_door(self):
        door, *rooms = self.door()
        return self.along(door), *rooms

    def to_remove_a_door(self):
        door, *rooms = self.door()
        return f"remove {door.id}", *rooms

    def to_widen_a_door(self):
        door, *rooms = self.door()
        return f"widen {door.id}", *rooms

    def to_lock_or_hide_a_door(self):
        door, *rooms = self.door()
        return f"{self.pick(['lock', 'hide'])} {door.id}", *rooms

    def to_add_a_window(self):
        storey = self.pick(self.building.main_storeys)
        room = self.pick(
            room for _, *both in storey.borders if None in both for room in both if room in self.rooms
        )
        return f"add a window to {self.name(room)}", room

    def to_change_a_window(self):
        window, *rooms = self.window()
        return self.pick([self.along(window), f"remove {window.id}", f"widen {window.id}"]), *rooms

    def to_add_a_stair(self):
        room = self.room(12)
        level = self.building.storey_of(room).level
        ways = {"up": self.building.over(level), "down": self.building.under(level)}
        way = self.pick(way for way, storey in ways.items() if storey.room_at.keys() >= set(room.cells()))
        return f"add a {self.pick(['stair', 'ladder', 'spiral stair'])} {way} in {self.name(room)}", room

    def to_change_a_stair(self):
        stair, *rooms = self.stair()
        return self.pick([f"move {stair}", f"make {stair} a spiral", f"remove {stair}"]), *rooms

    def to_add_a_piece(self):
        return f"add a {self.pick(PIECES)} to {self.name(room := self.room(6))}", room

    def to_move_a_piece(self):
        (piece, room), other = self.piece(), self.room(6)
        away = (side for side in Side if set(piece.rect.moved(*side.step).cells()) <= set(room.cells()))
        nudge = f"move {piece.id} 1 {self.pick(away)}", room
        return self.pick([nudge, (f"move {piece.id} to {self.name(other)}", room, other)])

    def to_turn_or_remove_a_piece(self):
        piece, room = self.piece()
        return f"{self.pick(['turn', 'remove'])} {piece.id}", room

    def to_add_loot_or_a_guard(self):
        what = self.pick(["loot", "loot worth 200", "a guard"])
        return f"add {what} to {self.name(room := self.room(6))}", room

    def to_change_loot_a_key_or_a_guard(self):
        stake, room = self.stake(), self.room(6)
        return self.pick([f"move {stake} to {self.name(room)}", f"remove {stake}"]), room

    def to_mirror_or_turn(self):
        return (self.pick(["mirror", "turn the building 90", "turn the building 180"]),)

    def to_change_a_roof(self):
        return (f"make the roof {self.pick(['hipped', 'gabled', 'flat', 'thatch', 'slate', 'tiles'])}",)

    def to_change_a_cladding(self):
        return (f"change the walls to {self.pick(['stone', 'brick', 'timber', 'stucco'])}",)
