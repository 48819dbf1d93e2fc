"""Reads the noun of a name: an id, a number, a pronoun, or what a room, a piece or a sort of thing is called."""

from collections.abc import Iterator

from housewright.errors import HousewrightError, shown
from housewright.model.heist import Guard, Key, Loot
from housewright.model.roofs import Roof
from housewright.model.room_names import ENDINGS, loose_match
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room
from housewright.model.things import Thing
from housewright.readers.edits import amounts
from housewright.readers.edits.named import Named, on_storeys
from housewright.readers.edits.scene import EXACT, KIND, LIKE, PARTLY, Scene, spelt
from housewright.readers.edits.words import Words, spellings

MOST_IN_A_NAME = 10  # words
ANGLES = (90, 180, 270)


def singulars(text: str) -> Iterator[tuple[str, bool]]:
    """Yields a text and each singular that it may be the plural of, with whether it is then a plural."""
    yield text, False
    yield from ((text.removesuffix(many) + one, True) for many, one in ENDINGS[:4] if text.endswith(many))


def sort_of(text: str, group: str = "sorts") -> tuple[str, bool]:
    """The term that a text spells in a table of nouns, or "", and whether it is in the plural."""
    table = spellings(group)
    found = ((table.get(tuple(each.split())), plural) for each, plural in singulars(text))
    return next(((term, plural) for term, plural in found if term), ("", False))


def noun(words: Words, scene: Scene, bare: bool, owner: Named | None) -> Named | None:
    """Reads the longest noun. After an `owner` it is no room. A `bare` one has no word before it."""
    start = words.at
    words.try_a_noun()
    if not owner and (named := _settled(words, scene)):
        return named
    storeys = None if owner else amounts.storeys(words, scene.building)
    storeys_end, words.at = words.at, start
    for end in range(min(words.end, start + MOST_IN_A_NAME), max(start, storeys_end - 1), -1):
        texts = words.texts[start:end]
        if (
            "".join(texts).isdecimal()
            or not texts[0].isalnum()
            or not (texts[-1].isalnum() or texts[-1] == "'s")
        ):
            continue
        named = _called(" ".join(texts).replace(" '", "'"), scene)
        if (
            named
            and owner
            and named.fits
            and not (named := named.only(lambda name: not scene.is_room(name))).fits
        ):
            continue
        if named and owner and not (named.fits or named.part or sort_of(" ".join(texts))[0]):
            continue
        if storeys and end == storeys_end:
            break
        if named:
            words.at = end
            return _by_number(named, words, scene, bare)
    if storeys:
        words.at = storeys_end
        called = scene.names.get(spelt(words.typed(start)), {})
        rooms = on_storeys(_called("room", scene) or Named({}), storeys, scene)
        fits = dict.fromkeys(rooms.fits, PARTLY) | {name: fit for name, fit in called.items() if fit == EXACT}
        named = Named(fits, storeys=storeys if storeys.levels or not called else None)
        return _by_number(named._replace(fits=fits or called), words, scene, bare) if called else named
    if bare and not owner and (number := _room_number(words)) is not None:
        return _room_numbered(number, scene)
    return None


def _settled(words: Words, scene: Scene) -> Named | None:
    """Reads an id, a name in quotes, a pronoun or a room's number."""
    start = words.at
    if (text := words.quotation()) is not None:
        if text in scene.things:
            return Named({text: EXACT}, settled=True)
        return _called(text.lower().removeprefix("the "), scene) or Named({})
    for end in range(min(words.end, start + MOST_IN_A_NAME), start + 1, -1):
        typed = words.typed(start, end)
        if name := next((name for name in (typed, typed.lower()) if name in scene.things), None):
            words.at = end
            return Named({name: EXACT}, settled=True)
    if words.take("pronouns"):
        if scene.last_named not in scene.things:
            raise HousewrightError(
                f"{shown(words.typed(start))} follows no change to one thing. Name the thing."
            )
        return Named({str(scene.last_named): EXACT}, settled=True)
    if words.skip("room", "rooms", "#", "number") and not words.is_hyphened(words.at):
        words.skip("#", "number", "no")
        words.skip(".")
        if (number := amounts.whole(words)) is not None:
            if words.texts[start] == "rooms" and (some := _range_from(number, words, scene)):
                return some
            called = scene.names.get(spelt(words.typed(start)), {}) if words.texts[start] == "room" else {}
            if called and number > len(scene.numbers):
                return Named(called)
            return Named(
                _room_numbered(number, scene).fits | called, settled=True
            )  # one may be called "Room 1"
    words.at = start
    return None


def _range_from(first: int, words: Words, scene: Scene) -> Named | None:
    """Reads the rest of "rooms 9-12" or "rooms 9 to 12"."""
    start = words.at
    is_dashed = words.peek().isdecimal() and words.typed(start - 1, start + 1).count(" ") != 1
    if (is_dashed or words.skip("to", "through")) and (last := _room_number(words) or 0) > first:
        rooms = (_room_numbered(number, scene).fits for number in range(first, last + 1))
        return Named({name: EXACT for fits in rooms for name in fits}, plural=True, settled=True)
    words.at = start
    return None


def _room_number(words: Words) -> int | None:
    return amounts.whole(words) if amounts.is_bare_number(words) else None


def _room_numbered(number: int, scene: Scene) -> Named:
    name = next((name for name, its in scene.numbers.items() if its == number), None)
    if name is None:
        raise HousewrightError(
            f"There is no room {number}. The map numbers them from 1 to {len(scene.numbers)}."
        )
    if name not in scene.things:
        raise HousewrightError(f"Room {number}, which was {name}, has gone in an earlier change.")
    return Named({name: EXACT}, settled=True)


def _by_number(named: Named, words: Words, scene: Scene, bare: bool) -> Named:
    """Reads the number in "bedroom 2", which ends its id or is its number on the map, unless it is a length."""
    start = words.at
    hyphen = words.is_hyphened(start)
    marked = words.skip("#", "number") or hyphen
    number = amounts.whole(words) if marked else _room_number(words) if bare and not named.part else None
    if number is not None and not named.plural:
        fitting = named.only(lambda name: name.endswith(f"-{number}") or scene.numbers.get(name) == number)
        is_length = words.sees("sides") or words.sees("qualities") or words.sees("extents")
        if hyphen:
            return Named({})
        if marked or (fitting.fits and (len(named.fits) > 1 or not is_length)):
            return fitting._replace(settled=len(fitting.fits) == 1)
        if words.done and number not in ANGLES and len(named.fits) > 1:
            return fitting
    words.at = start
    return named


def _called(text: str, scene: Scene) -> Named | None:
    """All that a noun may mean. It has no things if it is a known word and the building has none of them."""
    fits, is_plural = dict[str, int](), False

    def add(found: dict[str, int], plural: bool, at_best: int = EXACT) -> None:
        nonlocal is_plural
        is_plural |= plural and bool(found)
        for name, fit in found.items():
            fits[name] = min(fits.get(name, PARTLY), max(fit, at_best))

    for singular, plural in singulars(text):
        add(scene.names.get(spelt(singular), {}), plural)
    if text in scene.things and text.isalpha() and (text,) not in spellings("sides"):
        add({text: EXACT}, False)
    sort, plural = sort_of(text)
    part = sort_of(text, "parts")[0] or "building" * (text == scene.building.brief.title.lower())
    if part and EXACT not in fits.values():
        return Named({}, part=part)
    if sort == "stair" and scene.building.stairs:  # and not the room that holds them
        fits, is_plural = {}, False
    if sort:
        found = {name: _fit(sort, scene.thing(name)) for name in scene.in_order}
        add({name: fit for name, fit in found.items() if fit is not None}, plural or sort == "furniture")
        return Named({n: fit for n, fit in fits.items() if fit < PARTLY}, plural=is_plural)
    if room := loose_match(sort_of(text, "annexes")[0] or text):
        for name in filter(
            scene.is_room, fits
        ):  # "the den" is the Smugglers' Den before it is a sitting room
            if (
                fits[name] == PARTLY
                and not is_plural
                and (room.name != room.kind or scene.thing(name).pinned)
            ):
                fits[name] = KIND
        add(scene.names.get(spelt(room.kind), {}), room.plural, LIKE)
    piece, plural = piece_called(text, scene)
    if (
        piece
        and spelt(piece) not in scene.names
        and " " in text
        and not fits
        and loose_match(text.split()[0])
    ):
        return None  # "the dining table" is then the table of the dining room
    if piece:
        add(scene.names.get(spelt(piece), {}), plural or text in ("shelves", "sacks", "crates"), KIND)
    return Named(fits, plural=is_plural) if fits or room or piece else None


def piece_called(text: str, scene: Scene, several: bool = False) -> tuple[str, bool]:
    """The kind of furniture that a text names, or "", and whether it is in the plural."""
    found = [(scene.piece_kinds.get(spelt(each), ""), plural) for each, plural in singulars(text)]
    found.sort(key=lambda each: each[1] != several)  # three barrels are not three stacks of them
    return next((each for each in found if each[0]), None) or sort_of(text, "pieces")


def _fit(sort: str, thing: Thing) -> int | None:
    """How well the word for a sort of thing fits one thing, if at all."""
    if isinstance(thing, Opening):
        if sort == "gate":
            return EXACT if thing.has_leaf and thing.span.length > 1 else None
        return EXACT if sort == thing.kind else LIKE if sort in ("door", "open") and thing.passable else None
    if isinstance(thing, Stair):
        if sort == "stair":  # "the stairs" go up from the ground floor, if any do
            return LIKE if thing.hatch else EXACT if thing.levels[0] == 0 else KIND
        return EXACT if sort == thing.form or (sort == "hatch" and thing.hatch) else None
    sorts = {
        Room: ("room",),
        Furniture: ("piece", "furniture"),
        Key: ("key",),
        Guard: ("guard",),
        Roof: ("roof",),
    }
    if isinstance(thing, Loot):
        return EXACT if sort == "loot" or (sort == "prize" and thing.prize) else None
    return EXACT if sort in sorts[type(thing)] and not (isinstance(thing, Room) and thing.void) else None
