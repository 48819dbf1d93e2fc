"""A list of rooms as people write one: in a line or in many, with any usual separators, bullets and headings."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from housewright.errors import shown, warn
from housewright.model.limits import MAX_ROOM_ENTRIES
from housewright.model.room_names import (
    GENERIC_WORDS,
    described,
    head,
    is_known,
    known_kinds,
    loose_match,
    match,
    vocabulary,
)
from housewright.readers.room_phrases import (
    COUNT,
    NEW_KIND,
    STOREY_ROOMS,
    STOREYS,
    Entry,
    NotAName,
    count_of,
    read_phrase,
    refuse_misspelt_count,
    refuse_other_than_a_room,
    refuse_run_together,
    tidied,
    without_size,
)
from housewright.readers.units import Misread
from housewright.readers.values import kind_of_room, unfenced, word

MAX_LIST_LETTERS = 100_000
MAX_PHRASE_LETTERS = 200
UNCOUNTED_PLURAL = 2  # the rooms that "bedrooms" asks for

_OUTSIDE_BRACKETS = r"(?![^()\[\]]{0,200}[)\]])"
_NUMBERING = (
    r"(?:\(?(?:\d{1,3}|[a-z]|[ivx]{2,5})\)|[a-w]?\d{1,3}\.(?!\d)|(?:[a-z]|[ivx]{2,5})\.(?= )|#\d{1,3}[.:]?)"
)
_BULLET = re.compile(rf"^(?:\[[ x]?\] ?|{_NUMBERING} ?|o |[^\w(\[']+)+")
_SEPARATOR = re.compile(
    rf"(?:(?<!\d),|,(?!\d{{3}} |\d |\d\d?(?: ?m2?\b| x ))|"
    rf"[;|、•·▪●]| \+ |(?<=[a-z])\+| {_NUMBERING} (?=\w)|(?<=\w\w\w|.\w\)|..\d|.\dm)[.!] "
    rf"| (?:plus|as well as|then) ){_OUTSIDE_BRACKETS}"
)
_AND = re.compile(rf"(?: and | ?& ?){_OUTSIDE_BRACKETS}")
_COLON = re.compile(rf"(?: ?: ?| -+>? ){_OUTSIDE_BRACKETS}")
_LEAD_IN = re.compile(r"^(?:(?:and|&|plus|also|give me|there(?:'s| is| are| should be)) )+")
_VERB = re.compile(  # with the words before it, as in "so it needs"
    r"(.*?)\b(?:needs?|wants?|(?:would|'d|i|we) like|has|have|contains?|includes?"
    rf"|(?:boast|featur|compris|offer)(?:e?s|ing)(?= (?:an? |{COUNT}))) "
)
_MAP_KEY = re.compile(r"[a-w](\d{1,3})(?: ?- ?[a-w]?(\d{1,3}))?[.:]? (?=[a-z])")  # as in "a5-a7 bedrooms"
_TITLE_WORDS = re.compile(
    r"(?:(?:the|my|list|of|rooms?|names?|kinds?|types?|count|qty|quantity|number|size|needed|wanted|notes?|comments?|description)\b\W*)+"
)
_TITLE = re.compile(  # of a building, or of a list
    r"\b(?:rooms|list|plan|layout)\b|^(?:my |our |the ).*house$"
    r"|\b(?:home|inn|tavern|manor|castle|keep|cottage|villa|farm|abbey|building)$"
)
_NEXT_STOREY = re.compile(
    r"[.,;] ?(?=(?:\w+ (?:floor|storey)|upstairs|downstairs|outside|basement|cellars?|attics?|loft) ?:)",
    re.IGNORECASE,
)
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_NTH_FLOOR = re.compile(
    rf"\b(?:({'|'.join(_ORDINALS)})[ -](?:floor|storey|story)|(?:floor|level|storey) (\d))\b"
)


class _Line(NamedTuple):
    text: str  # tidied, and without its bullet
    bulleted: bool
    heading: bool  # it is marked as one, by a colon, a hash or underlining
    set_apart: bool  # a blank line follows it


def read_rooms(value: object) -> list[Mapping[str, object]]:
    """Returns the entries of a list, in which each item is text or a table. Like rooms in text are added up."""
    items = value if isinstance(value, list) else [value]
    if sum(len(item) + 1 for item in items if isinstance(item, str)) > MAX_LIST_LETTERS:
        raise Misread(
            f"is past the limit of {MAX_LIST_LETTERS:,} letters. List like rooms once, with a count."
        )
    entries: dict[object, Entry] = {}
    whole = "\n".join(item for item in items if isinstance(item, str))
    context = _Context(whole)
    for place, item in enumerate(items):
        if isinstance(item, dict) and (isinstance(value, list) or "kind" in map(word, item)):
            entries[place] = item
        elif not isinstance(item, str):
            raise Misread(f"must be a list of kinds, or tables each headed [[rooms]], not {shown(value)}.")
        else:
            for entry in _entries_in(item, context):
                count = entry.pop("count")
                entries.setdefault(repr(entry), entry | {"count": 0})["count"] += count
    if len(entries) > MAX_ROOM_ENTRIES:
        raise Misread(
            f"has {len(entries):,} entries, past the limit of {MAX_ROOM_ENTRIES}. List like rooms once, with a count."
        )
    if whole.strip("[] \n") and not entries:
        raise Misread(f"names no room in {shown(whole)}. List some, as in 'kitchen, 3 bedrooms'.")
    return list(entries.values())


def read_kinds(value: object) -> list[str]:
    """Returns the names in a list that has no counts, such as the rooms that another adjoins."""
    names = []
    for item in value if isinstance(value, list) else [value]:
        lines = [line.text for line in _lines(item)] if isinstance(item, str) else [kind_of_room(item)]
        names += [phrase for line in lines for phrase in _phrases(line)]
    return names


def read_name(value: object) -> Entry:
    """Returns the entry for the name of one kind of room, as a table's `kind` or a legend gives it."""
    if isinstance(value, str) and value in known_kinds():
        return {"kind": value}
    text = tidied(value)
    parts = _AND.split(text) if len(parts := _SEPARATOR.split(text)) == 1 else parts
    if len(parts) > 1 and NEW_KIND not in text and not match(text) and all(map(_names_a_room, parts)):
        raise Misread(f"has {shown(value)}, which is more than one room. Give each its own entry.")
    try:
        return read_phrase(_short(text))[0]
    except NotAName:  # it can only be meant as one
        return {"kind": kind_of_room(value)}


class _Context:
    """What the whole of a list tells about one of its phrases, and the storey that its last heading named."""

    def __init__(self, text: str) -> None:
        self.text = text.casefold()
        self.storey: object = None
        self.floors = {_ORDINALS.get(found[1]) or int(found[2]) for found in _NTH_FLOOR.finditer(self.text)}
        self.has_ground = 0 in self.floors or bool(re.search(r"\bground[ -]", self.text))
        self.counts_beds = bool(re.search(r"(?:\b|\d)(?:beds?|br|bd)\b(?![ -]room)", self.text))
        is_roman = re.search("atri|triclini|tablin|peristyl|cubicul", self.text)  # so a bath is no bathroom
        self.counts_beds |= "bedroom" in self.text and not is_roman

    def storey_named(self, text: str) -> object:
        """Returns the storey that a heading names, or None. The first floor is the ground floor in America."""
        text = re.sub("^(?:on )?(?:the )?", "", text)
        if not (found := _NTH_FLOOR.fullmatch(text)):
            return STOREYS.get(text) or STOREYS.get(f"{text} floor")
        if not (self.has_ground or self.floors >= {1, 2}):
            raise Misread(
                f"has {shown(text)}, which is counted differently in Britain and America. "
                "Write ground floor, upstairs or top floor."
            )
        return (_ORDINALS.get(found[1]) or int(found[2])) - (not self.has_ground)

    def numbers(self, name: str) -> bool:
        """Whether several rooms of a name are each followed by a number, which is then a label and no count."""
        return len(set(re.findall(rf"{re.escape(name)} +({COUNT})", self.text))) > 1


def _entries_in(text: str, context: _Context) -> Iterator[Entry]:
    for line in _without_title(_without_numbering(_lines(text)), context):
        for phrase in _phrases(_without_heading(line, context)):
            for entry in _entries_of(phrase, context):
                yield ({} if context.storey is None else {"storey": context.storey}) | entry


def _lines(text: str) -> list[_Line]:
    text = unfenced(text).strip()
    if text[:1] + text[-1:] in ("[]", "{}") and not re.match(r"\[[ x]?\] ", text):
        text = text[1:-1]
    typed = [row.strip() for line in text.replace("\\n", "\n").splitlines() for row in _rows(line)]
    rows = [tidied(row.replace("\t", "|")) or row for row in typed]
    for pattern, meaning in vocabulary().shorthand.items():
        rows = [re.sub(pattern, meaning, row) for row in rows]
    bullets = [row.startswith("* ") for row in typed]
    lines = []
    for row, starred, following in zip(rows, bullets, [*rows[1:], "end"], strict=False):
        if re.search(r"\w", bare := _BULLET.sub("", row).rstrip("| ")):
            marked = bare.endswith(":") or re.match(r"#+ ", row) or re.fullmatch(r"[-=|: ]{3,}", following)
            bulleted = starred or bool(_BULLET.match(row))
            lines.append(_Line(bare.rstrip(": "), bulleted, bool(marked), not following))
    return lines


def _rows(line: str) -> list[str]:
    """Returns a line cut where it runs on to another storey's heading, or to another item such as "2)"."""
    rows = _NEXT_STOREY.split(line)
    if line.count(")") > line.count("("):
        rows = [each for row in rows for each in re.split(r" (?=(?:\d{1,3}|[a-z])\) )", row)]
    return rows


def _without_numbering(lines: list[_Line]) -> list[_Line]:
    """Takes 1, 2, 3 from the starts of lines, where those can't be counts."""
    starts = [
        (line, found) for line in lines if (found := re.fullmatch(r"(\d+)( ?[-:|] ?| )(.+)", line.text))
    ]
    if len(starts) < 2 or [found[1] for _, found in starts] != [str(n + 1) for n in range(len(starts))]:
        return lines
    if all(found[3].endswith("s") or found[3].startswith("x ") for _, found in starts[1:]):
        return lines
    if any(found[2] == " " for _, found in starts):
        raise Misread(
            f"has {shown(starts[1][0].text)}, where the number may be a count or the number of the line. "
            "Write counts as in '2 bedrooms', and number lines as in '2. bedroom'."
        )
    bare = {line: line._replace(text=found[3], bulleted=True) for line, found in starts}
    return [bare.get(line, line) for line in lines]


def _without_title(lines: list[_Line], context: _Context) -> list[_Line]:
    """Drops a first line that names no room, if it stands apart from the others."""
    if len(lines) < 2 or lines[0].heading:
        return lines
    first, *rest = lines
    if _TITLE_WORDS.fullmatch(first.text):
        return rest
    apart = (first.set_apart and not rest[0].set_apart) or (not first.bulleted and rest[0].bulleted)
    apart = apart or (len(rest) == 1 and "," in rest[0].text and "," not in first.text)
    apart = apart or bool(_TITLE.search(first.text) and not re.search(rf"\b{COUNT}", first.text))
    parts = re.split(r"[,;:|]| and ", first.text)
    if apart and context.storey_named(first.text) is None and not any(map(_names_a_room, parts)):
        warn(f"{shown(first.text)} is taken as the title of the list, and not as a room.")
        return rest
    return lines


def _without_heading(line: _Line, context: _Context) -> str:
    """Returns the part of a line that lists rooms. A heading that names a storey is kept in the context."""
    before, *after = _COLON.split(line.text, maxsplit=1)
    if after and re.fullmatch(r"(?:room|area) #?\d+", before) and _names_a_room(after[0]):
        return after[0]
    storey = context.storey_named(before)
    first = _SEPARATOR.split("".join(after))[0]
    if before in STOREY_ROOMS and (line.heading or _names_a_room(first) or first.endswith(GENERIC_WORDS)):
        storey = STOREY_ROOMS[before]
    if storey is None and not (line.heading or after):
        return line.text
    if storey is None and not _TITLE_WORDS.fullmatch(before):
        if after and (_names_a_room(before) or _SEPARATOR.search(before) or count_of(before) is not None):
            return line.text
        if after and not _names_a_room(_SEPARATOR.split(_AND.split(after[0])[0])[0]):
            return line.text
        if not after and loose_match(before):
            raise Misread(
                f"has the heading {shown(before)}, which may itself be a room. "
                "List each room in full, under no heading or under a storey such as 'Upstairs:'."
            )
    context.storey = storey
    return "".join(after)


def _phrases(line: str) -> Iterator[str]:
    """Yields the phrases of a line, each of which names one kind of room."""
    parts = [part for each in _SEPARATOR.split(line) if (part := each.strip())]
    figures = [part for part in parts[:2] if count_of(part) is not None or not without_size(part)]
    if len(parts) > 1 and len(figures) == 1 and not any(map(_names_a_room, parts[2:])):  # a row of a table
        parts, notes = [": ".join(parts[:2])], ", ".join(parts[2:])
        if notes:
            warn(f"{shown(notes)} is taken as a note on {shown(parts[0])}, and has no effect.")
    if len(parts) == 1 and len(dashed := re.split(" -+>? ", line)) > 1 and all(map(_names_a_room, dashed)):
        parts = dashed
    elif described := _described(line):
        parts = [described]
    for part in parts:
        text = _without_lead_in(_BULLET.sub("", tidied(_short(part)))).replace("and/or", "or")
        if match(without_size(text)) or NEW_KIND in text:
            yield text
            continue
        slashed = re.split(rf" ?(?<!\d)/ ?{_OUTSIDE_BRACKETS}", text)
        if len(slashed) > 1 and len(parts) > 1 and not all(re.match(COUNT, each) for each in slashed):
            raise Misread(
                f"has {shown(text)}, which may be one room or two. Put a comma between rooms, or name one."
            )
        for each in filter(None, slashed):
            yield from _split_at_and(each)


def _without_lead_in(phrase: str) -> str:
    """Returns a phrase without its key on a map, or the start of its sentence if that names no room."""
    if key := _MAP_KEY.match(phrase):
        return (
            f"{abs(int(key[2]) - int(key[1])) + 1} {phrase[key.end() :]}" if key[2] else phrase[key.end() :]
        )
    verb = _VERB.match(phrase)
    if verb and not _mentions_a_room(verb[1]):
        phrase = phrase[verb.end() :]
    return _LEAD_IN.sub("", phrase)


def _described(line: str) -> str | None:
    """Returns a line such as "snug: low, smoky" as one phrase, with the description in brackets."""
    name, *rest = _COLON.split(line, maxsplit=1)
    if not rest or _SEPARATOR.search(name) or count_of(name) is not None or re.match(f"x? ?{COUNT}", rest[0]):
        return None
    return f"{name} ({rest[0]})"


def _split_at_and(text: str) -> list[str]:
    """Returns the phrases on either side of each "and"."""
    shared = re.fullmatch(r"(.*?(\w+)) (?:and|&) (\w+) rooms", text)  # living and dining rooms
    if shared and not match(shared[1]) and match(f"{shared[2]} room"):
        return [*_AND.split(f"{shared[1]} room"), f"{shared[3]} room"]
    shared = re.fullmatch(rf"((?:an?|{COUNT}) \w+) (?:and|&) ((?:an?|{COUNT}) \w+ (.+))", text)
    if shared and not _names_a_room(shared[1]) and match(shared[3]):  # one large and two small bedrooms
        return [f"{shared[1]} {shared[3]}", shared[2]]
    phrases = _AND.split(re.sub(r"\bhundred and ", "hundred ", text))
    for phrase, following in pairwise(phrases):
        begins_anew = re.match(rf"(?:an?|the|{COUNT}) ", following)
        is_one_room = (found := loose_match(following)) and not found.plural
        if not (" " in phrase or _names_a_room(phrase) or begins_anew or is_one_room):
            raise Misread(
                f"has {shown(text)}, which may be one room or two. "
                f"Put a comma between two, or write {NEW_KIND} after one."
            )
    return [each for phrase in phrases for each in _split_at_counts(phrase)]


def _split_at_counts(phrase: str) -> list[str]:
    """Returns the parts of a phrase such as "3 bed 2 bath", in which each count starts another room."""
    parts = re.split(rf"(?<=[a-z]) (?={COUNT})", phrase)
    return parts if all(re.match(COUNT, part) and _names_a_room(part) for part in parts) else [phrase]


def _entries_of(phrase: str, context: _Context) -> list[Entry]:
    """Returns the entry of a phrase, or two for "kitchen with a pantry". Each has its count."""
    if len(sides := _COLON.split(phrase, maxsplit=1)) == 2:
        name, remark = reversed(sides) if count_of(sides[0]) is not None else sides
        phrase = f"{name} ({remark})"
    host, _, guest = phrase.partition(" with ")
    if guest and _names_a_room(host) and _names_a_room(guest):
        (first, many), (second, several) = read_phrase(host), read_phrase(guest)
        refuse_other_than_a_room(second["kind"], guest)
        if not (many or several or first.get("count", 1) > 1):
            is_apart = any(described(second["kind"]).storey == name for name in STOREY_ROOMS.values())
            storey = first.get("storey", described(first["kind"]).storey)
            is_stated = "storey" in first or storey in STOREY_ROOMS.values()  # a cellar with a privy
            place = {"storey": storey} if is_stated and not is_apart else {}
            place["adjoins"] = [first.get("name", first["kind"])]
            return [{"optional": False, "count": 1} | each for each in (first, place | second)]
    elif (
        guest
        and _names_a_room(host)
        and not (_mentions_a_room(guest) or re.search(rf"\(|\bno |\b{COUNT}", guest))
    ):
        phrase = f"{host} (with {guest})"
    entry, plural = read_phrase(phrase)
    if not entry.get("literal"):
        refuse_run_together(entry["kind"], phrase)
        refuse_other_than_a_room(entry["kind"], phrase)
    numbered = re.fullmatch(rf"(.+) ({COUNT})", str(entry.get("name", entry["kind"])))
    if numbered and is_known(numbered[1]) and count_of(numbered[2]) != 1 and not context.numbers(numbered[1]):
        raise Misread(
            f"has {shown(phrase)}, where the number may be a count or a label. "
            f"Write '{numbered[1]} x{count_of(numbered[2])}' for so many, "
            f"or '{numbered[1]} #{count_of(numbered[2])}' for one."
        )
    if entry["kind"] in ("bath", "bed") and "name" not in entry and context.counts_beds:  # 3 bed, 2 bath
        entry["kind"] += "room"
    if plural and "count" not in entry:
        refuse_misspelt_count(entry["kind"], phrase)
        warn(f"{shown(phrase)} has no number, and is taken as {UNCOUNTED_PLURAL} rooms.")
    return [{"optional": False, "count": UNCOUNTED_PLURAL if plural else 1} | entry]


def _names_a_room(phrase: str) -> bool:
    """Whether a phrase, with any count, ends in a known name."""
    try:
        name = re.sub(r" ?\(.*", "", phrase[:MAX_PHRASE_LETTERS])
        kind = read_phrase(name)[0]["kind"]
        return kind == "bed" or bool(head(kind))
    except Misread:
        return False


def _mentions_a_room(text: str) -> bool:
    return any(map(match, set(text.split()) - {*GENERIC_WORDS}))


def _short(phrase: str) -> str:
    if len(phrase) > MAX_PHRASE_LETTERS:
        raise Misread(
            f"has {shown(phrase)}, which is too long for the name of a room. Put a comma between rooms."
        )
    return phrase
