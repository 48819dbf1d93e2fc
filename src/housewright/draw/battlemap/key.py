"""Words the key of a game master's map: the rooms, the loot, the keys and their locks, and the guards' rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, permutations
from typing import NamedTuple

from housewright.draw.heist import signs
from housewright.draw.heist.marks import key_numbers
from housewright.draw.wording import (
    area_text,
    building_name,
    capitalised,
    plain,
    room_name,
    sentence,
    sides_text,
    storey_title,
    unit_of,
)
from housewright.errors import counted
from housewright.model.building import Building
from housewright.model.geometry import Side
from housewright.model.heist import Heist, Place
from housewright.model.known import numbered
from housewright.model.secrets import hidden_rooms
from housewright.model.stair import Stair, StairForm
from housewright.model.storey import Room

STAIR_WORDS: dict[StairForm, list[str]] = {"flight": [], "spiral": ["spiral stair"], "ladder": ["ladder"]}


class KeyEntry(NamedTuple):
    mark: str  # as on the map
    title: str
    aside: str
    paragraphs: list[str]
    secrets: list[str]  # paragraphs that stand out
    colour: str | None = None  # of the mark


class Section(NamedTuple):
    heading: str
    entries: list[KeyEntry]


class MapKey:
    def __init__(self, building: Building) -> None:
        self._building = building
        self._numbers = {(storey.level, room.id): number for number, storey, room in numbered(building)}
        self._rooms = {storey.level: storey.room_at for storey in building.storeys}
        self._letters = {key: signs.key_letter(index) for key, index in key_numbers(building).items()}
        self._ways = self._by_room(self._doorways())
        self._secret_ways = self._by_room(self._hidden_ways())
        self._hidden = hidden_rooms(building)
        self._contents = self._by_room(
            ((storey.level, *piece.rect[:2]), plain(piece.kind).replace("-", " "))
            for storey in building.storeys
            for piece in storey.furniture
        )
        loot, keys = (building.heist.loot, building.heist.keys) if building.heist else ((), ())
        finds = [(each.at, plain(each.name)) for each in loot]
        self._finds = self._by_room(finds + [(key.at, f"key {self._letters[key.id]}") for key in keys])

    def sections(self, shown: int | None, solution: bool) -> list[Section]:
        """The key's sections: the rooms at one level or at all, and then the whole heist."""
        sections = [
            Section(
                storey_title(self._building.storey(level)),
                [self._room(number, room) for number, _, room in rooms],
            )
            for level, rooms in groupby(numbered(self._building), lambda each: each[1].level)
            if shown in (None, level)
        ]
        if notes := [plain(line) for line in self._building.notes.splitlines()]:
            sections.insert(0, Section("Notes", [KeyEntry("", building_name(self._building), "", notes, [])]))
        if heist := self._building.heist:
            sections += [
                Section("Loot", list(self._loot(heist))),
                Section("Keys and locks", list(self._keys(heist))),
                Section("The guards’ rounds", list(self._rounds(heist))),
            ]
            if solution and heist.solution:
                turns = f"{len(heist.solution) - 1} turns"
                way = KeyEntry("T", "The thief", turns, [self._way(heist.solution)], [], signs.THIEF)
                sections.append(Section("One way to win", [way]))
        return [section for section in sections if section.entries]

    def _room(self, number: int, room: Room) -> KeyEntry:
        kinds = Counter(self._contents[number]).items()
        contents = ", ".join(kind + f" ×{count}" * (count > 1) for kind, count in kinds)
        paragraphs = [sentence(f"{contents}.")] if contents else []
        if ways := self._ways[number]:
            paragraphs.append(f"Ways out: {', '.join(dict.fromkeys(ways))}.")
        paragraphs += map(plain, room.notes.splitlines())
        secrets = ["A hidden room, which is not on the players’ map."] * (room.id in self._hidden)
        secrets += self._secret_ways[number]
        if found := self._finds[number]:
            secrets.append(f"To be found: {'; '.join(found)}.")
        title = room_name(self._building, room) or "Room"
        return KeyEntry(str(number), title, self._size(room), paragraphs, secrets)

    def _doorways(self) -> Iterator[tuple[Place, str]]:
        """Yields each side of each doorway, and each end of each stair, with words for where it leads."""
        doorways = [
            (self._number((storey.level, *there)), (storey.level, *here), self._letters.get(way.lock or ""))
            for storey in self._building.storeys
            for way in storey.openings
            if way.passable and not way.secret
            for here, there in permutations(way.span.flanks()[0])
        ]
        for beyond, here, lock in sorted(doorways, key=lambda doorway: doorway[0]):
            yield here, f"{beyond or 'outside'}{f' (lock {lock})' if lock else ''}"
        for stair in (stair for stair in self._building.stairs if not stair.secret):
            by = " and ".join(STAIR_WORDS[stair.form] + ["trapdoor"] * stair.hatch)
            for way, here, there in _ends(stair):
                yield here, f"{way} to {self._number(there) or 'outside'}{f' ({by})' if by else ''}"
        for storey in self._building.storeys:
            for window in (way for way in storey.openings if way.opens):
                yield from (
                    ((storey.level, *cell), "a window that opens") for cell in window.span.flanks()[0]
                )

    def _hidden_ways(self) -> Iterator[tuple[Place, str]]:
        """Yields each side of each secret door, and each end of each secret stair, with a sentence about it."""
        for storey in self._building.storeys:
            for door in (way for way in storey.openings if way.secret):
                looks = "" if door.disguise == "wall" else f", disguised as a {door.disguise},"
                lock = f" It has lock {self._letters[door.lock]}." if door.lock in self._letters else ""
                for here, there in permutations((storey.level, *cell) for cell in door.span.flanks()[0]):
                    side = Side.between(here[1:], there[1:])
                    words = f"A secret door in the {side} wall{looks} leads to {self._named(there)}."
                    yield here, words + lock
        for stair in (stair for stair in self._building.stairs if stair.secret):
            for way, here, there in _ends(stair):
                yield here, f"A secret trapdoor leads {way} to {self._named(there)}."

    def _by_room(self, things: Iterable[tuple[Place, str]]) -> defaultdict[int, list[str]]:
        found = defaultdict(list)
        for place, words in things:
            found[self._number(place)].append(words)
        return found

    def _loot(self, heist: Heist) -> Iterator[KeyEntry]:
        for number, loot in enumerate(heist.loot, 1):
            where = f"{'The prize. ' * loot.prize}In {self._named(loot.at)}."
            title, colour = capitalised(plain(loot.name) or "loot"), signs.RUBY if loot.prize else signs.GOLD
            yield KeyEntry(str(number), title, f"worth {loot.value:,}", [where], [], colour)

    def _keys(self, heist: Heist) -> Iterator[KeyEntry]:
        keys = {key.id: key for key in heist.keys}
        opens = defaultdict(list)
        for storey in self._building.storeys:
            for way in (way for way in storey.openings if way.lock is not None):
                one, other = (self._named((storey.level, *cell)) for cell in way.span.flanks()[0])
                opens[way.lock].append(f"Opens the door between {one} and {other}.")
        for index, (name, letter) in enumerate(self._letters.items()):
            key = keys.get(name)
            paragraphs = [f"Lies in {self._named(key.at)}." if key else "It is nowhere in the building."]
            paragraphs += opens[name]
            title = capitalised(plain(key.name)) if key and key.name else f"Key {letter}"
            yield KeyEntry(letter, title, "", paragraphs, [], signs.KEYS[index % len(signs.KEYS)])

    def _rounds(self, heist: Heist) -> Iterator[KeyEntry]:
        for index, guard in enumerate(heist.guards):
            title, turns = capitalised(plain(guard.name or f"Guard {index + 1}")), len(guard.route)
            way = self._way(pose[:3] for pose in (*guard.route, guard.route[0]))
            aside = f"a round of {counted(turns, 'turn')}"
            yield KeyEntry(f"G{index + 1}", title, aside, [way], [], signs.guard_colour(index))
        if heist.guards:
            meaning = "A ringed number on a round is the turns for which the guard waits there."
            yield KeyEntry("2", "A pause", "", [meaning], [])

    def _way(self, places: Iterable[Place]) -> str:
        way = " – ".join(name for name, _ in groupby(map(self._named, places)))
        return sentence(f"{way}.")

    def _size(self, room: Room) -> str:
        cell = self._building.cell
        if len(room.rects) == 1:
            return sides_text(room.rects[0], cell)
        return area_text(room.area * cell**2, unit_of(cell))

    def _at(self, place: Place) -> Room | None:
        return self._rooms.get(place[0], {}).get(place[1:])

    def _number(self, place: Place) -> int:
        """The number of the room at a place, or 0 outside."""
        room = self._at(place)
        return self._numbers.get((place[0], room.id), 0) if room else 0

    def _named(self, place: Place) -> str:
        if room := self._at(place):
            return f"{room_name(self._building, room) or 'Room'} ({self._number(place)})"
        return "the grounds"


def _ends(stair: Stair) -> list[tuple[str, Place, Place]]:
    """For each end of a stair: the way that it leads from there, that end's place, and the other's."""
    foot, head = (stair.levels[0], *stair.foot), (stair.levels[1], *stair.head)
    return [("up", foot, head), ("down", head, foot)]
