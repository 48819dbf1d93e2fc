"""Reads all that follows the thing in a phrase: places, lengths, qualities and names, in any order.

Each goes in a slot. A verb takes from the slots what it can use, and any that it leaves make the phrase a refusal.
"""

from typing import Any

from housewright.errors import HousewrightError, shown
from housewright.model.roofs import Roof
from housewright.readers.edits import amounts, names
from housewright.readers.edits.materials import read_material
from housewright.readers.edits.named import Named
from housewright.readers.edits.purposes import need_purpose
from housewright.readers.edits.scene import EXACT, Scene
from housewright.readers.edits.words import Unread, Words

REPEATING = ("sides", "lengths", "materials", "looks")  # as in "2 north and 1 east"
WHOLE_PHRASES = (
    "halves",
    "furniture",
    "unlocked",
    "fill",
    "line",
    "pair",
    "away",
)  # qualities, which are read first
MOST_IN_A_LABEL = 12  # words of a name that is not in quotes and is followed by more


class Slots:
    """What a phrase says, by slot. A name is in the slot of its preposition, and a quality in its own."""

    def __init__(self, words: Words, scene: Scene, numbers_are_rooms: bool = True) -> None:
        self.words, self.scene, self.numbers_are_rooms = words, scene, numbers_are_rooms
        self.values: dict[str, Any] = {}
        self.typed: dict[str, str] = {}
        self.used: set[str] = set()
        self.may_disguise = False  # "behind the bookcase" is a door's disguise, and no place

    def copy(self) -> "Slots":
        """Slots that hold the same so far, and read on in the same words."""
        other = Slots(self.words, self.scene, self.numbers_are_rooms)
        other.values, other.typed = dict(self.values), dict(self.typed)
        return other

    def __contains__(self, slot: str) -> bool:
        return slot in self.values

    def get(self, *slots: str) -> Any:
        """The value in the first of some slots that is filled, which then counts as used, or None."""
        slot = next((slot for slot in slots if slot in self.values), "")
        self.used.add(slot)
        return self.values.get(slot)

    def length(self) -> int | None:
        """The one length that is given, in cells."""
        if len(lengths := self.get("lengths") or (None,)) > 1:
            raise Unread(
                f"It has two lengths, in {shown(self.typed['lengths'])}. Give each as a phrase of its own."
            )
        return lengths[0]

    def fill(self, slot: str, value: Any, start: int | None = None) -> bool:
        typed = slot if start is None else self.words.typed(start)
        if slot in self.values and slot in REPEATING:
            value, typed = (*self.values[slot], *value), f"{self.typed[slot]}, {typed}"
        elif slot in self.values and self.values[slot] != value:
            raise Unread(f"It says both {shown(self.typed[slot])} and {shown(typed)}. Keep one.")
        self.values[slot], self.typed[slot] = value, typed
        return True

    def refuse_unused(self) -> None:
        if left := [self.typed[slot] for slot in self.values if slot not in self.used]:
            raise Unread(
                f"The words {' and '.join(map(shown, dict.fromkeys(left)))} do not go with the rest."
            )

    def read(self) -> "Slots":
        """Reads to the end of the phrase."""
        words = self.words
        while not words.done:
            if not self._read_one():
                raise self._unread()
        return self

    def _unread(self) -> Unread:
        words, start = self.words, self.words.at
        if words.take("prepositions") and words.peek().isalpha():
            return names.unknown_name(words, self.scene)
        words.at = start
        return words.unread()

    def _read_one(self) -> bool:
        words, start = self.words, self.words.at
        if words.peek() == "," and (cell := amounts.cell(words)):
            return self.fill("cell", cell, start)
        if cue := words.take("cues"):
            return self._after_cue(cue, start)
        if not words.peek(2).startswith("timber") and (quality := words.take("qualities", *WHOLE_PHRASES)):
            return self.fill(quality, True, start)
        if scale := words.take("scales"):
            return self.fill("scale", tuple(map(float, scale.split())), start)
        if words.skip(",", ":", ";", "="):
            return True
        if words.skip("with") and words.skip("a") and words.take("sorts", "hatch"):
            return self.fill("hatch", True, start)
        words.at = start
        if words.take("fillers") and not (words.texts[words.at - 1] == "wall" and words.peek() == "between"):
            return True
        words.at = start
        if words.peek() == "in" and (words.at + 1 == words.end or words.peek(1) == "by"):
            return self.fill("inward", bool(words.skip("in")), start)
        if words.at + 1 == words.end and (way := words.take("qualities", "up", "down")):
            return self.fill(way, True, start)
        if (how := words.take("prepositions")) == "between":
            return self.fill(how, names.two_rooms(words, self.scene), start)
        after = words.at
        if how == "to" and words.sees("prepositions", "in", "beside", "under", "behind", "before", "between"):
            return True  # "to beside the bed"
        for reader in (self._disguise, self._number, self._edge, self._name, self._material, self._word):
            words.at = after
            if reader(how, start):
                return True
        words.at = after
        if how == "to" and words.sees("fillers"):  # "to be"
            return True
        words.at = start
        return False

    def _after_cue(self, cue: str, start: int) -> bool:
        words = self.words
        if cue == "name":
            return self._label(start)
        if cue == "leaving":
            return self.fill(cue, need_purpose(words, self.scene), start)
        if cue in ("heir", "entry"):
            return self.fill("into" if cue == "heir" else cue, names.need_name(words, self.scene), start)
        if cue == "facing":
            words.take("prepositions", "to", "toward")
            if named := names.read_name(words, self.scene):
                return self.fill(cue, named, start)
            words.skip("the")
            if words.skip("up", "down"):
                return self.fill(cue, amounts.UP_AND_DOWN[words.texts[words.at - 1]], start)
            if len(sides := amounts.sides(words, self.scene)) == 1:
                words.take("edges", "wall")
                return self.fill(cue, sides[0], start)
            if not sides and (words.sees("angles") or words.sees("qualities", "inward", "outward")):
                return True
            raise words.unread(" A thing faces north, east, south, west or another thing.")
        if (number := amounts.whole(words)) is None:
            raise words.unread(f" A whole number must follow {shown(words.typed(start))}.")
        while (
            words.peek() == "," and len(words.peek(1)) == 3 and words.peek(1).isdecimal() and number < 10**12
        ):
            number, words.at = 1000 * number + int(words.peek(1)), words.at + 2
        words.skip("gp", "gold", "coins", "crowns")
        words.skip("pieces", "coins")
        return self.fill(cue, number, start)

    def _label(self, start: int) -> bool:
        """Reads a name that the user gives. It ends at the first word from which all the rest can be read."""
        words = self.words
        if (text := words.quotation()) is not None:
            return self.fill("name", text, start)
        if "name" in self:
            return False
        first, ends = words.at, []
        for at in range(first + 1, min(words.end, first + MOST_IN_A_LABEL)):
            words.at = at
            is_slot = (
                words.sees("prepositions")
                or words.sees("cues")
                or (words.sees("sides") and words.peek(1) == "of")
            )
            if is_slot or words.peek() in (",", "upstairs", "downstairs"):
                ends.append(words.at)
        # A place that can't be read is refused as a place, and not taken into the name.
        places = (end for end in ends if words.texts[end] in ("in", "at", "beside", "next"))
        words.at = next(filter(self._can_be_read_from, ends), None) or next(places, words.end)
        return words.at > first and self.fill("name", words.typed(first), start)

    def _can_be_read_from(self, at: int) -> bool:
        rest, self.words.at = Slots(self.words, self.scene), at
        rest.fill("name", None)
        try:
            rest.read()
        except HousewrightError:
            return False
        return True

    def _disguise(self, how: str, start: int) -> bool:
        words = self.words
        is_definite = words.take("determiners") == "the"
        if how in ("behind", "as") and (disguise := words.take("disguises")):
            return (not is_definite or self.may_disguise) and self.fill("disguise", disguise, start)
        return False

    def _number(self, how: str, start: int) -> bool:
        words = self.words
        if cell := amounts.cell(words):
            return how in ("", "at", "to", "in", "on", "into") and self.fill("cell", cell, start)
        after = words.at
        if how in ("", "by") and (angle := words.take("angles")):
            return self.fill("angle", int(angle), start)
        if (degrees := amounts.number(words)) is not None and words.take("measures", "degrees"):
            return self.fill("angle", degrees, start)
        if isinstance(degrees, int) and words.take("storeys") and words.skip("high", "tall"):
            return self.fill("height", degrees, start)
        words.at = after
        if how not in ("", "by") and self.numbers_are_rooms and amounts.is_bare_number(words):
            return False
        if not (lengths := amounts.lengths(words, self.scene.building)):
            return False
        if len(lengths) == 2:
            return self.fill("size", lengths, start)
        if extent := words.take("extents"):
            return self.fill(extent, lengths[0], start)
        return self.fill("width", lengths[0], start) if how == "to" else self.fill("lengths", lengths, start)

    def _edge(self, how: str, start: int) -> bool:
        """Reads a side or a corner of something, as in "against the north wall"."""
        words = self.words
        words.skip("the", "a", "its")
        sides = amounts.sides(words, self.scene)
        if not (edge := words.take("edges")) or not (sides or edge == "corner"):
            return False
        if sides:
            self.fill("sides", sides, start)
        return self.fill("edge", "inner" if how in ("in", "into") and edge != "corner" else edge, start)

    def _name(self, how: str, start: int) -> bool:
        found = list(names.readings(self.words, self.scene))
        if not found:
            return False
        if len(found) > 1 and len(found[0][0].fits) == 1 and not found[-1][0].fits:
            del found[1:]  # in "a key for the front door in the snug", the door is not in the snug
        named, self.words.at = found[-1]
        things = [self.scene.thing(name) for name in named.fits]
        if named.part == "building":
            sides = {"behind": (self.scene.front.opposite,), "before": (self.scene.front,)}.get(
                how, named.sides
            )
            if how in ("behind", "before", "beside"):
                self.used.add("outdoors")
                self.fill("outdoors", True, start)
            return not sides or self.fill("sides", sides, start)
        if named.part == "wall" and named.fits:
            self._wall(named, start)
            return True
        if how in ("for", "on") and named.part and not named.fits:
            how = ""  # "use stone for the walls"
        if not how and (named.part or (things and all(isinstance(thing, Roof) for thing in things))):
            return self.fill("surface", named.part or "roof", start)
        if named.storeys and not named.part and EXACT not in named.fits.values():
            slot = "level" if how in ("", "in", "into", "on", "at", "of", "from", "for") else f"{how} level"
            return self.fill(slot, named.storeys, start)
        return not named.part and self.fill(how or "thing", named, start)

    def _wall(self, wall: Named, start: int) -> None:
        room = wall._replace(part="", other=None, sides=(), cell=None)
        self.fill("between", (room, wall.other), start) if wall.other else self.fill("in", room, start)
        for slot, value in (("sides", wall.sides), ("cell", wall.cell), ("edge", wall.sides and "wall")):
            if value:
                self.fill(slot, value, start)

    def _material(self, how: str, start: int) -> bool:
        """Reads a material, or else a look. One that is both, such as "red", is a look where it is no material."""
        words = self.words
        words.skip("a", "an")
        first, look = words.at, words.take("looks")
        end, words.at = words.at, first
        if (material := read_material(words, self.scene.building)) and words.at >= end:
            return self.fill("materials", (material | {"typed": words.typed(first)},), start)
        words.at = end
        return bool(look) and self.fill("looks", (words.typed(first),), start)

    def _word(self, how: str, start: int) -> bool:
        """Reads a bare side or a quality."""
        words = self.words
        if not words.sees("qualities"):
            words.skip("the", "a", "an")
        if sides := amounts.sides(words, self.scene):
            if how in ("in", "into", "on", "at"):
                self.fill("edge", "inner" if how != "on" else "side", start)
            return self.fill("sides", sides, start)
        if quality := words.take("qualities"):
            return self.fill(quality, True, start)

        return False
