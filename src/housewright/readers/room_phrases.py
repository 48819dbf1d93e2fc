"""One item of a list of rooms, such as "a pair of large bedrooms upstairs", as an entry of a brief."""

import math
import re
from typing import Any

from housewright.errors import nearest, shown, warn
from housewright.model.room_names import (
    GENERIC_WORDS,
    SECRET_WORDS,
    described,
    head,
    is_known,
    letters_of,
    lineage,
    loose_match,
    match,
    misspelt,
    noun_phrase,
    vocabulary,
)
from housewright.readers.units import Misread, area_range, size
from housewright.readers.values import folded

Entry = dict[str, Any]

NEW_KIND = "(new kind)"  # after a name, which is then taken as it is spelt
NUMBER_LIKENESS = 0.8  # a word that is so like a number, before a plural, is a slip for it
LEAST_LETTERS = 4  # in the name of a new kind of room
MOST_WORDS = 6  # in the name of a room
MOST_LABEL_WORDS = 2  # in the brackets after it, if they are to go on the plan

_ONLY_NAMES = "Put a comma between rooms, and leave out other words."
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
_GROUPS = {
    "pair": 2,
    "couple": 2,
    "brace": 2,
    "trio": 3,
    "dozen": 12,
    "score": 20,
    "hundred": 100,
    "thousand": 1000,
}
_WORD = "|".join([*_NUMBERS, *(f"{group}s?" for group in _GROUPS)])
COUNT = rf"(?:\d{{1,9}}|(?:half[ -](?:a[ -])?(?=dozen))?(?:{_WORD})(?:[ -](?:{_WORD}))*\b)"
_DASHES = "[\u2010-\u2015\u2212]"
_APOSTROPHES = "[\u2018\u2019\u02bc]"
_TIMES = "[x×*]"
_COUNT_BEFORE = re.compile(
    rf"(?:{_TIMES} ?)?(?P<count>{COUNT})(?!\d|st\b|nd\b|rd\b|th\b|d\b|0?s\b)"
    rf"(?: ?{_TIMES}(?![a-z])| of(?: the)?\b)?[ :-]*(?P<name>\D.*)"
)
_COUNT_AFTER = re.compile(
    rf"(?P<name>.+?)(?:(?: x| ?[×*=]|(?<=[a-z])x(?=\d)) ?(?P<count>{COUNT})| (?P<times>\d{{1,9}}) ?{_TIMES})"
)
_MEASURE = re.compile(rf"({COUNT})[ -](?:car|storey|story|stall|horse|person|man|seat) \w")  # 2-car garage
_ARTICLE = re.compile(r"^(?:(?:a|an|the|another|also|maybe|my|our|at least|about|exactly|just|only) )+")
_VAGUE = re.compile(
    r"(?:some|several|few|many|lots|lot|plenty|multiple|various|numerous|bunch|handful|up to)\b"
)
_RANGE = re.compile(
    rf"{COUNT} ?(?:-|to|or) ?\d|{COUNT} (?:to|or) {COUNT}|\d+[.,/\u2044]\d|\d+ \d/\d|\d+\+|\d*d\d"
)
_CLAUSE = re.compile(
    r"\b(?:or|with|without|each|per|but|not|next to|near|beside|behind|adjoining|between|over|under|above|below"
    r"|off|in|on|at|to|that|which|where|is|are|has|have|including|if|unless|when"
    r"|an?(?= \w)|(?<!of )(?<!for )the)(?= |$)"
)
_SIZES = dict.fromkeys(("large", "big", "huge", "spacious"), 1) | dict.fromkeys(
    ("small", "little", "tiny"), -1
)
STOREYS = {
    **dict.fromkeys(("downstairs", "ground floor", "ground storey", "ground level", "main floor"), "ground"),
    **dict.fromkeys(("upstairs", "upper floor", "upper floors", "upper storey", "upper level"), "upper"),
    **dict.fromkeys(("top floor", "top storey", "top level"), "top"),
    **dict.fromkeys(
        ("underground", "below ground", "in the cellar", "in the cellars", "in the basement"), "cellar"
    ),
    **dict.fromkeys(("in the attic", "in the attics", "in the loft", "in the roof"), "attic"),
}
# These name a room, but a storey in a heading, in brackets or before another name, as in "attic bedroom".
STOREY_ROOMS = {
    **dict.fromkeys(("basement", "cellar", "cellars"), "cellar"),
    **dict.fromkeys(("attic", "attics", "loft"), "attic"),
}
_REMARKS: dict[str, Entry] = {
    **{words: {"storey": storey} for words, storey in STOREYS.items()},
    "optional": {"optional": True},
    "at the front": {"side": "front"},
    "at the back": {"side": "back"},
    "out back": {"side": "back"},
}
_REMARK = "|".join(words.replace(" ", "[ -]") for words in _REMARKS)
_LOOSE_REMARK = re.compile(rf"^({_REMARK}) | (?:on (?:the )?)?({_REMARK})$")
_FIGURE = r"\d{1,9}(?:[.,]\d{1,3})?"
_LENGTH = rf"{_FIGURE} ?(?:(?:ft|feet|foot|')(?: ?\d\d?(?: ?in)?)?|[cm]?m|met(?:re|er)s?)"
_MEASUREMENT = re.compile(  # two sides, as in 4 x 3.5m, or an area, as in 12-15 m2
    rf"(?<![\w.])(?:(?P<sides>(?:{_LENGTH}|{_FIGURE}) ?(?:{_TIMES}|by) ?{_LENGTH})"
    rf"|{_FIGURE}(?: ?(?:-|to) ?{_FIGURE})? ?(?:m2|ft2|sq\.? ?(?:m|ft)))(?!\w)"
)
_BRACKETED = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")


class NotAName(Misread):
    """Text that reads as more, or less, than the name of a room."""


def tidied(value: object) -> str:
    """Returns text in small letters, with plain apostrophes and dashes, and without quotes or emphasis round it."""
    text = re.sub(_DASHES, "-", re.sub(_APOSTROPHES, "'", folded(value)))
    text = re.sub(r'["“”„«»`\u200b\ufeff]|\*\*|__', "", text).strip(" *_!?.")
    return text.strip("' ") if text.startswith("'") else text


def without_size(text: str) -> str:
    """Returns text without the lengths and areas that it gives, or the brackets that held them."""
    return " ".join(re.sub(r"\([ ,/()]*\)", "", _MEASUREMENT.sub("", text)).split())


def read_phrase(phrase: str) -> tuple[Entry, bool]:
    """Returns the entry that a phrase asks for, and whether it is in the plural.

    The entry has a count only if the phrase gives one. A phrase that may mean two things raises Misread.
    """
    entry: Entry = {}
    text = tidied(phrase)
    literal, text = NEW_KIND in text, text.replace(NEW_KIND, "").strip()
    if literal:
        entry["literal"] = True
    text = without_size(text)
    if text and (measured := _MEASUREMENT.search(tidied(phrase))):  # of two, the second is in other units
        sides = size(measured["sides"]) if measured["sides"] else None
        entry["area"] = area_range(math.prod(sides) if sides else measured[0].replace("sq.", "sq"))
        entry |= {"width": min(sides)} if sides else {}
    if re.search(rf"\d ?(?:m|ft|')? ?(?:{_TIMES}|by) ?\d|\d ?sq", text) and not literal:
        raise Misread(
            f"has {shown(phrase)}, which gives a size in no known unit. Write 4x5m, 12x15ft or 20 m²."
        )
    labels = [
        remark for remark in _BRACKETED.findall(text) if not _apply_remark(remark.strip(" ,"), entry, phrase)
    ]
    text = _ARTICLE.sub("", _BRACKETED.sub("", text).strip())
    if not match(text):
        text = _without_remarks(_without_count(_without_remarks(text, entry), entry, phrase), entry)
    if not re.search(r"[^\W\d_]", text) or count_of(text) is not None or text.startswith("for "):
        raise NotAName(
            f"has {shown(phrase)}, which names no room. Write a count or a size with its room, as in '3 bedrooms'."
        )
    if literal:
        return entry | {"kind": text}, False
    naming, plural = _named(text, entry.get("count", 1) != 1, phrase)
    words = [word for word in naming["kind"].split() if word not in SECRET_WORDS]
    if len(words) > 1 and words[0] in STOREY_ROOMS and not match(naming["kind"]):
        entry.setdefault("storey", STOREY_ROOMS[words[0]])
    if labels and plural and "count" not in entry:
        raise Misread(f"has {shown(phrase)}, which does not say how many. List each room, or give a count.")
    if len(" ".join(labels).split()) > MOST_LABEL_WORDS:
        warn(
            f"{shown(', '.join(labels))} is taken as a description of the {naming['kind']}, and has no effect."
        )
    elif labels:
        naming["name"] = f"{naming.get('name', naming['kind'])} ({', '.join(labels)})"
    return naming | entry, plural


def count_of(text: str) -> int | None:
    """Returns the number that a text gives in digits or in words, or None if it is anything else."""
    found = re.fullmatch(rf"(?:{_TIMES} ?|an? )?({COUNT})(?: ?{_TIMES}| of them)?", text)
    if not found or found[1].isdecimal():
        return int(found[1]) if found else None
    number = 0
    for word in re.split("[ -]", found[1]):
        number += _NUMBERS.get(word, 0)
        if group := _GROUPS.get(word.removesuffix("s")):
            number = (number or 1) * group
    return number // 2 if found[1].startswith("half") else number


def _apply_remark(remark: str, entry: Entry, phrase: str) -> bool:
    """Adds to an entry what a remark in brackets asks for. Returns False for one that only describes the room."""
    if (count := count_of(remark)) is not None:
        _set_count(entry, count, phrase)
    elif keys := _REMARKS.get(re.sub("^on (the )?", "", remark).replace("-", " ")):
        entry |= keys
    elif remark in STOREY_ROOMS:
        entry["storey"] = STOREY_ROOMS[remark]
    elif re.search(rf"\b{COUNT}|\bfloor\b", remark) or any(
        map(match, set(remark.split()) - {*GENERIC_WORDS})
    ):
        raise NotAName(
            f"has {shown(phrase)}, where {shown(remark)} may ask for more than a label. "
            "List each room by itself, with only a count, a size such as 4x5m, or upstairs in its brackets."
        )
    else:
        return not remark
    return True


def _without_remarks(text: str, entry: Entry) -> str:
    for before, after in _LOOSE_REMARK.findall(text):
        entry |= _REMARKS[(before or after).replace("-", " ")]
    return _LOOSE_REMARK.sub("", text)


def _without_count(text: str, entry: Entry, phrase: str) -> str:
    if _VAGUE.match(text) or _RANGE.match(text):
        raise Misread(
            f"has {shown(phrase)}, which does not say how many. Give one whole number, as in '3 bedrooms'."
        )
    text = re.sub("^both ", "2 ", re.sub("^no ", "0 ", text))
    if measure := _MEASURE.match(text):
        return f"{measure[1]}-{text[measure.end(1) + 1 :]}"
    if found := _COUNT_BEFORE.fullmatch(text):
        _set_count(entry, count_of(found["count"]), phrase)
        text = re.sub("^(?:more|other|extra|further) ", "", found["name"])
    if found := _COUNT_AFTER.fullmatch(text):
        _set_count(entry, count_of(found["count"] or found["times"]), phrase)
        return found["name"].strip()
    if (found := re.fullmatch(rf"(.+?) ({COUNT})", text)) and (known := head(found[1])) and known[1].plural:
        _set_count(entry, count_of(found[2]), phrase)
        return found[1]
    return text


def _set_count(entry: Entry, count: int | None, phrase: str) -> None:
    if entry.setdefault("count", count) != count:
        raise Misread(f"has {shown(phrase)}, which gives two counts. Keep one.")


def _named(text: str, several: bool, phrase: str) -> tuple[Entry, bool]:
    """Returns the kind and any label and area that a name gives, and whether it is in the plural."""
    if for_whom := re.fullmatch(
        r"(?:back |side )?(rooms?) for (?:the |an? )?(\w+?)s?", text
    ):  # rooms for guests
        text = f"{for_whom[2]} {for_whom[1]}" if match(f"{for_whom[2]} room") else text
    if found := loose_match(text) or (several and text in ("bed", "beds") and match("bedroom")):
        if several and (one := match(found.name.removesuffix("s"))):  # 2 stables
            found = one
        label = {"name": found.name} if found.name != found.kind else {}
        return {"kind": found.kind} | label, found.plural
    adjective, _, rest = text.partition(" ")
    if adjective in _SIZES and rest:
        entry, plural = _named(rest, several, phrase)
        least, most = described(entry["kind"]).area
        middle = (least + most) / 2
        area = (middle, most + middle - least) if _SIZES[adjective] > 0 else (least, middle)
        return entry | {"name": f"{adjective} {entry.get('name', entry['kind'])}", "area": area}, plural
    if numbered := re.fullmatch(rf"(.+?) (?:#|no\.? ?)?({COUNT}|[a-z])", text):
        if found := loose_match(numbered[1]):
            return {"kind": found.kind, "name": text}, False
    elif re.search(rf"(?:^| ){COUNT} ", text):
        raise NotAName(f"has {shown(phrase)}, which has a number in the middle. {_ONLY_NAMES}")
    _refuse_other_than_a_name(text, phrase)
    words, after = noun_phrase(text)
    if known := head(text):
        qualifiers, found = known
        if found.plural or (several and found.name.endswith("s") and match(found.name[:-1])):
            noun = found.name if found.plural else found.name[:-1]
            return {"kind": " ".join([*qualifiers, noun]) + after}, True
    elif several or (len(words) > 1 and words[-1] in (f"{word}s" for word in GENERIC_WORDS)):
        return {"kind": _singular(text.removesuffix(after)) + after}, True
    return {"kind": text}, False


def _refuse_other_than_a_name(text: str, phrase: str) -> None:
    if clause := _CLAUSE.search(re.sub(r"\w+-\w+|^\w+", "", text) or ""):
        raise NotAName(
            f"has {shown(phrase)}, where {shown(clause[0])} makes it more than the name of a room. Name each room "
            "by itself. In a brief's file, a room's adjoins, storey and side say where it is."
        )
    if sign := re.search(r"[=*+<>|;:,]", text):
        raise NotAName(f"has {shown(phrase)}, which has {shown(sign[0])} in the middle. {_ONLY_NAMES}")
    if len(text.split()) > MOST_WORDS:
        raise NotAName(f"has {shown(phrase)}, which is too long for the name of a room. {_ONLY_NAMES}")


def _singular(name: str) -> str:
    """Returns the likeliest singular of an unknown name."""
    for plural, singular in (
        ("(?<=[^aeiou])ies$", "y"),
        ("(?<=ss|sh|ch)es$|(?<=x)es$|(?<=[^sui])s$", ""),
        ("(?<=[ra]i)a$", "um"),
    ):
        if re.search(plural, name):
            return re.sub(plural, singular, name)
    return name


def refuse_run_together(kind: str, phrase: str) -> None:
    """Refuses known names with only spaces between them, which may be one room or several."""
    if "-" in kind or re.search(r"'s? ", kind) or not (known := head(kind)) or not known[0]:
        return
    # A word such as "tower" or "guest" may stand before another name, but other names of rooms may not.
    before = " ".join(known[0])
    others = [word for word in known[0] if word not in {*vocabulary().places, *GENERIC_WORDS} and match(word)]
    if before not in vocabulary().places and (others or match(before)):
        raise Misread(
            f"has {shown(phrase)}, which may be one room or more. "
            f"Put a comma between rooms, or join the words of one with a hyphen."
        )


def refuse_misspelt_count(kind: str, phrase: str) -> None:
    """Refuses a name whose first word is nearly a number."""
    first, _, rest = kind.partition(" ")
    if rest and not match(kind) and (offer := nearest(first, _NUMBERS, NUMBER_LIKENESS)):
        raise Misread(f"has {shown(phrase)}, where {shown(first)} is no number.{offer}")


def refuse_other_than_a_room(kind: str, phrase: str) -> None:
    """Refuses what is no room within the walls, such as a stair or a moat, and what may be an abbreviation."""
    if kind.isascii() and len(letters_of(kind)) < LEAST_LETTERS and not is_known(kind):
        raise Misread(
            f"has {shown(phrase)}, which may be short for something. Spell it out, or write {NEW_KIND} after it."
        )
    noun = letters_of(noun_phrase(kind)[0][-1])
    for reason, names in vocabulary().refused.items():
        is_one = not is_known(kind) and {noun, _singular(noun)}.intersection(names)
        if is_one or lineage(kind)[-1] in names:
            raise Misread(
                f"has {shown(phrase)}, which {reason}. For a room of that name, write {NEW_KIND} after it."
            )


def suggested_spelling(kind: str) -> str | None:
    """Returns the known name that a kind is a near miss of, in all its words or in its last ones."""
    if loose_match(kind):
        return None
    words, after = noun_phrase(kind)
    for start in range(1 if is_known(kind) else len(words)):
        if not match(tail := " ".join(words[start:])) and (name := misspelt(tail)):
            return " ".join([*words[:start], name]) + after
    return None
