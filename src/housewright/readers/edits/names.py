"""Reads the words that name things, such as "the largest guest room upstairs" or "the kitchen's north window".

A name starts as all the things that its noun may mean. Each word before or after the noun then narrows them.
"""

from collections.abc import Callable, Iterator
from functools import partial

from housewright.errors import nearest, shown
from housewright.model.heist import Key
from housewright.model.stair import Stair
from housewright.model.storey import Opening, Room
from housewright.readers.edits import amounts, narrowing
from housewright.readers.edits.named import OUTDOORS, Named, on_storeys
from housewright.readers.edits.nouns import noun
from housewright.readers.edits.scene import Scene
from housewright.readers.edits.words import Unread, Words

MOST_ADJECTIVES = 4
Narrowing = Callable[[Named], Named]


def read_name(words: Words, scene: Scene) -> Named | None:
    """Reads a name with all the words that narrow it, or returns None and reads nothing."""
    return next(reversed(list(readings(words, scene))), (None, 0))[0]


def need_name(words: Words, scene: Scene) -> Named:
    if found := read_name(words, scene):
        return found
    raise unknown_name(words, scene)


def unknown_name(words: Words, scene: Scene) -> Unread:
    """The refusal of words that name nothing, with the name that they are most like."""
    words.take("determiners")
    if words.done:
        return Unread("It does not say what to change.")
    end = words.at + 1
    while words.is_hyphened(end):
        end += 1
    labels = (getattr(at.thing, key, None) for at in scene.things.values() for key in ("name", "kind"))
    known = {*scene.things, *filter(None, labels), "stairs", "guard", "roof", "wall", "building"}
    texts = (words.typed(words.at, min(stop, words.end))[:40] for stop in (end + 1, end))
    hint = next(filter(None, (nearest(text, known, 0.75) for text in texts)), "")
    return Unread(f"Nothing in the building is called {shown(words.typed(words.at, end))}.{hint}")


def readings(words: Words, scene: Scene) -> Iterator[tuple[Named, int]]:
    """Yields a name and where it ends, and then again after each phrase that follows and narrows it."""
    start, named = words.at, _owned(words, scene)
    while named is not None:
        named = named._replace(typed=words.typed(start))
        yield named, (end := words.at)
        if (named := _narrowed_by_what_follows(named, words, scene)) is None:
            words.at = end


def _owned(words: Words, scene: Scene) -> Named | None:
    """A noun with its adjectives, and with any room that comes before it, as in "the kitchen's north door"."""
    named = _qualified(words, scene, None)
    if named is None or named.part not in ("", "building"):
        return named
    end, owns = words.at, words.skip("'s", "'") or words.texts[words.at - 1] == "its"
    if not owns and named.are_rooms(scene) and (shared := _shared(named, words, scene)):
        return shared
    may_own = owns or named.part or named.storeys or named.are_rooms(scene) or words.peek() in ("key", "lock")
    if (
        may_own
        and not (words.sees("determiners") or words.sees("cues", "entry"))
        and (owned := _qualified(words, scene, named))
    ):
        return owned
    words.at = end + (owns == "'")
    return named


def _shared(room: Named, words: Words, scene: Scene) -> Named | None:
    """The rest of "the kitchen-pantry door" or "the kitchen/pantry wall"."""
    start = words.at
    if words.skip("/") or words.is_hyphened(start):
        other = noun(words, scene, bare=True, owner=None)
        if other and other.are_rooms(scene) and (shared := noun(words, scene, bare=False, owner=room)):
            return narrowing.between(shared, room, other, scene)
    words.at = start
    return None


def _qualified(words: Words, scene: Scene, owner: Named | None) -> Named | None:
    start, adjectives = words.at, list[Narrowing]()
    determiner = "the" if owner else words.take("determiners")
    count = None
    while len(adjectives) <= MOST_ADJECTIVES:
        before = words.at
        if not owner and not count and (count := _count(words, scene)):
            continue
        named = noun(words, scene, bare=not (determiner or adjectives), owner=owner)
        if named and named.storeys and not named.part and _is_before_a_room(words, scene):
            adjectives.append(partial(on_storeys, storeys=named.storeys, scene=scene))
            continue
        if named:
            named = narrowing.within(named, owner, scene) if owner else named
            for adjective in reversed(adjectives):
                named = adjective(named)
            if determiner == "all" or count:
                named = named._replace(plural=True)
            return named._replace(wanted=count or (1 if determiner == "any" and not named.plural else None))
        words.at = before
        if determiner == "the" and not owner and _skip_look(words):
            continue
        if not (another := _adjective(words, scene)):
            break
        adjectives.append(another)
    words.at = start
    return None


def _skip_look(words: Words) -> bool:
    """Reads "iron" in "the iron door", which tells no door from another. Before a surface it is a material."""
    start = words.at
    if not words.take("looks") or words.sees("parts") or words.sees("sorts", "roof", "room"):
        words.at = start
    return words.at > start


def _count(words: Words, scene: Scene) -> int | None:
    """The number in "two chairs" or "2 of the windows"."""
    start, count = words.at, amounts.whole(words)
    if count is not None and count > 0:
        if words.skip("of"):
            words.skip("the")
        after, named = words.at, noun(words, scene, bare=False, owner=None)
        if named and not named.part and (named.plural or count == 1) and not named.settled:
            words.at = after
            return count
    words.at = start
    return None


def _is_before_a_room(words: Words, scene: Scene) -> bool:
    start, named = words.at, noun(words, scene, bare=False, owner=None)
    words.at = start
    return bool(named and not named.settled and not named.storeys and any(map(scene.is_room, named.fits)))


def _adjective(words: Words, scene: Scene) -> Narrowing | None:
    start = words.at
    if sides := amounts.sides(words, scene):
        word = words.texts[start] if words.at == start + 1 else ""
        if word in ("front", "back", "rear"):
            return lambda named: narrowing.at_front(named, word == "front", scene)
        return lambda named: named._replace(sides=sides)
    if age := words.skip("new", "old"):
        return lambda named: narrowing.new(named, age == "new", scene)
    if words.skip("main"):
        return lambda named: narrowing.main(named, scene)
    if place := amounts.ordinal(words):
        return lambda named: named._replace(place=place)
    if words.skip("upper", "lower"):
        above = words.texts[start] == "upper"
        return lambda named: named.only(lambda name: (max(scene.levels(name)) > 0) == above)
    if quality := words.take("qualities", *narrowing.QUALITIES):
        return lambda named: narrowing.having(named, quality, scene)
    if words.peek() == "side" and not words.peek(1).startswith("table") and words.skip("side"):
        return lambda named: named._replace(sides=scene.front.across)
    return None


def _narrowed_by_what_follows(named: Named, words: Words, scene: Scene) -> Named | None:
    """Reads one phrase after a name, if it can say which is meant. After a name that is clear, most say where to."""
    if named.storeys and not named.part:
        return None
    things = [scene.thing(name) for name in named.fits]
    are_rooms = not named.part and all(isinstance(thing, Room) for thing in things) and bool(things)
    are_ways = not named.part and any(isinstance(thing, Opening | Stair | Key) for thing in things)
    is_open = len(things) != 1 or bool(named.part)
    if (named.settled and not named.part) or named.part not in ("", "wall", "floor"):
        is_owned = named.part not in ("", "building") and not named.fits
        start = words.at
        if is_owned and words.take("prepositions", "of", "on", "from", "for", "in"):
            return need_name(words, scene)._replace(part=named.part)
        if not named.part and not are_rooms and words.take("prepositions", "from"):
            owner = read_name(words, scene)
            return owner and narrowing.within(named, owner, scene)
        words.at = start
        return None
    if words.peek() in ("upstairs", "downstairs") and (storeys := amounts.storeys(words, scene.building)):
        return on_storeys(named, storeys, scene)
    if is_open and not named.part and words.take("cues", "name"):
        other = read_name(words, scene)
        return other and named.only(other.fits.__contains__)
    if are_ways:
        words.skip("leading", "going")
    how = words.take("prepositions") or ("beside" if named.part == "wall" and words.skip("with") else "")
    if how == "between" and not are_rooms:
        return narrowing.between(named, *two_rooms(words, scene), scene)
    if how in ("at", "in", "on") and is_open and (cell := amounts.cell(words)):
        return narrowing.at_cell(named, cell, scene)
    if not how and is_open and not named.part and (sides := amounts.sides(words, scene)):
        other = read_name(words, scene) if words.skip("of") else None
        return other and narrowing.beside(named, other, sides, scene)
    start = words.at
    if (
        how in ("in", "of", "from", "on", "for")
        or (how == "over" and not are_rooms)
        or (how in ("to", "into") and are_ways)
    ):
        if how in ("to", "into") and _outside(words):
            return narrowing.having(named, "outside", scene)
        other = read_name(words, scene)
        if other and other.part == "building":
            return named._replace(sides=other.sides or named.sides) if is_open or not other.sides else None
        is_new = other and other.wanted and (how == "into" or not other.are_rooms(scene))  # "into an arch"
        if other and not (other.part or is_new) and (other.storeys or not are_rooms):
            narrowed = narrowing.within(named, other, scene)
            return narrowed if narrowed.fits or is_open or how not in ("to", "into") else None
        words.at = start
    if how in ("on", "in", "at") and is_open and (not named.part or named.part == "wall"):
        words.skip("the")
        sides, edge = amounts.sides(words, scene), words.take("edges")
        if sides and not (are_rooms and edge in ("wall", "corner") and words.peek() != "of"):
            other = read_name(words, scene) if words.skip("of") else None
            named = narrowing.within(named, other, scene) if other and other.part != "building" else named
            return named._replace(sides=sides)
    elif how in ("beside", "by", "with", "over", "under") and is_open and not words.peek().isdecimal():
        if named.part == "wall" and _outside(words):
            return named._replace(other=OUTDOORS)
        if (other := read_name(words, scene)) and not other.part:
            if named.part:
                return named._replace(other=other) if other.are_rooms(scene) else None
            # A room is told by the rooms beside it, and by the things in it.
            if (are_rooms and other.are_rooms(scene) != (how == "with")) or (
                not are_rooms and how in ("beside", "by")
            ):
                return narrowing.RELATIONS[how](named, other, (), scene)
    return None


def _outside(words: Words) -> bool:
    start = words.at
    words.skip("the")
    if not (found := bool(words.take("qualities", "outside"))):
        words.at = start
    return found


def room_or_outside(words: Words, scene: Scene) -> Named:
    if _outside(words):
        return OUTDOORS
    if (named := need_name(words, scene)).part:
        raise Unread(f"{shown(named.typed)} is not a room.")
    return named


def two_rooms(words: Words, scene: Scene) -> tuple[Named, Named]:
    """The names after "between". The first is never the outside."""
    one = room_or_outside(words, scene)
    if not words.skip("and", "to", ",", "/"):
        raise words.unread(' Write "between A and B".')
    other = room_or_outside(words, scene)
    return (other, one) if one is OUTDOORS else (one, other)


def subjects(words: Words, scene: Scene) -> list[Named]:
    """Reads a name, or several with "and" or commas between them. The room of the last is that of all."""
    found = [need_name(words, scene)]
    while True:
        start = words.at
        is_listed = words.skip(",") + words.skip("and")
        if is_listed and found[-1].settled and amounts.is_bare_number(words):  # "rooms 21 and 22"
            named = noun(words, scene, bare=True, owner=None)
        else:
            named = read_name(words, scene) if is_listed else None
        if not named:
            words.at = start
            break
        found.append(named)
    if words.take("exceptions"):
        spared = {name for named in subjects(words, scene) for name in named.ids(scene)}
        found = [named.only(lambda name: name not in spared) for named in found]
    owner = Named(dict.fromkeys(found[-1].owners, 0), plural=True)
    is_shared = [
        bool(owner.fits) and not (each.settled or each.owners or each.are_rooms(scene)) for each in found
    ]
    return [
        narrowing.within(each, owner, scene) if shared else each
        for each, shared in zip(found, is_shared, strict=True)
    ]
