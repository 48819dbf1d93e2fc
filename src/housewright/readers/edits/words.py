"""A phrase as a row of words, which is read from left to right by the terms of data/phrases.toml."""

import re
from functools import cache
from typing import NamedTuple

from housewright import data
from housewright.errors import HousewrightError, shown

MOST_LETTERS = 4000  # in a phrase, with any note that it holds
MOST_WORDS = 80  # not counting a name or a note that ends it
MOST_NOUNS_TRIED = 600  # as a phrase is read in its several ways. A long and natural one takes under 100
MOST_IN_A_TERM = 5  # words

# Within single quotes, an apostrophe that is not inside a word is written twice.
_QUOTED = r"""'(?:[^']|''|(?<=\w)'(?=\w))*+'|"[^"]*+"|“[^”]*+”|\u2018(?:[^’]|’(?=\w))*+’"""
_WORD = re.compile(
    rf"(?P<quoted>(?<![\w'’\"”])(?:{_QUOTED}))|['’]s\b|[-=]+>|\d+(?:st|nd|rd|th)\b"
    r"|(?:(?<![^\s,(])[-−])?\d+(?:\.\d+)?|(?:ft|m)(?=x\d)|[^\W\d_]+|[^\s_\-\u2010-\u2015]",
    re.IGNORECASE,
)
_SIGNS = {"’": "'", "’s": "'s", "->": "to", "=>": "to", "→": "to", "&": "and", "@": "at"}
_SIGNS |= {"(": ",", ")": ",", "[": ",", "]": ","}


class Word(NamedTuple):
    text: str  # in small letters. Of a quotation, exactly what is between its quotes
    start: int
    end: int
    quoted: bool = False


class Unread(HousewrightError):
    """A phrase whose wording is not understood. The closest forms are shown after the message."""


def split(phrase: str) -> list[Word]:
    """The words, numbers, signs and quotations of a text. Hyphens only part them."""
    words = []
    for found in _WORD.finditer(phrase):
        if text := found["quoted"]:
            text = text[1:-1].replace("''", "'") if text[0] == "'" else text[1:-1]
        else:
            text = _SIGNS.get(found[0].lower(), found[0].lower().replace("−", "-"))
        words.append(Word(text, *found.span(), bool(found["quoted"])))
    return words


@cache
def _tables() -> dict[str, dict[str, str]]:
    return data.read("phrases.toml", dict[str, dict[str, str]])


@cache
def spellings(group: str) -> dict[tuple[str, ...], str]:
    """The term that each run of words spells, in one table of the vocabulary."""
    return {
        tuple(word.text for word in split(spelling)): term
        for term, line in _tables()[group].items()
        for spelling in line.split(",")
    }


def is_in_vocabulary(word: str) -> bool:
    """Whether a phrase has a use of its own for a word, other than as a name."""
    return any((word,) in spellings(group) for group in _tables() if group not in ("people", "valuables"))


class Words:
    """The words of a phrase, and how far they have been read. Courtesies at its two ends are left out."""

    def __init__(self, phrase: str) -> None:
        if len(phrase) > MOST_LETTERS:
            raise HousewrightError(
                f"A phrase may have {MOST_LETTERS:,} letters at most. Write a long note in parts."
            )
        self.phrase, self.words, self.at = phrase, split(phrase), 0
        self.texts = tuple("" if word.quoted else word.text for word in self.words)
        self.end, self.nouns_tried = len(self.words), 0
        while self.take("openers") or self.skip(","):
            pass
        while length := self._courtesy_at_end():
            self.end -= length

    def _courtesy_at_end(self) -> int:
        for length in range(1, min(MOST_IN_A_TERM, self.end - self.at) + 1):
            last = self.texts[self.end - length : self.end]
            if last in {(".",), ("!",), ("?",), (",",), (";",)} or last in spellings("closers"):
                return length
        return 0

    @property
    def done(self) -> bool:
        return self.at >= self.end

    def peek(self, ahead: int = 0) -> str:
        """A word that is still to be read, or "" for a quotation or past the end."""
        return self.texts[self.at + ahead] if self.at + ahead < self.end else ""

    def skip(self, *words: str) -> str:
        """Reads and returns the next word if it is one of these, and otherwise returns ""."""
        word = self.peek()
        self.at += word in words
        return word if word in words else ""

    def take(self, group: str, *terms: str) -> str:
        """Reads the longest spelling of a term in a table, if it is one of `terms` or none is given, and returns it."""
        if self.at > MOST_WORDS and not self.done:
            raise Unread(f"It has more than {MOST_WORDS} words. Give each change as a phrase of its own.")
        table = spellings(group)
        for end in range(min(self.end, self.at + MOST_IN_A_TERM), self.at, -1):
            if term := table.get(self.texts[self.at : end]):
                if terms and term not in terms:
                    break
                self.at = end
                return term
        return ""

    def sees(self, group: str, *terms: str) -> str:
        """What `take` would return, with nothing read."""
        start, term = self.at, self.take(group, *terms)
        self.at = start
        return term

    def try_a_noun(self) -> None:
        """Counts one more try, as names within names could otherwise be read in very many ways."""
        self.nouns_tried += 1
        if self.nouns_tried > MOST_NOUNS_TRIED:
            raise HousewrightError(
                "It is too involved. Name things by their ids, which `housewright list` gives."
            )

    def is_hyphened(self, at: int) -> bool:
        """Whether a hyphen joins a word to the one before it."""
        return 0 < at < self.end and self.phrase[self.words[at - 1].end : self.words[at].start] == "-"

    def quotation(self) -> str | None:
        """Reads a quotation, if one is next."""
        if self.done or not self.words[self.at].quoted:
            return None
        self.at += 1
        return self.words[self.at - 1].text

    def typed(self, start: int, end: int | None = None) -> str:
        """Some words just as they were typed: by default, those read since `start`."""
        end = self.at if end is None else end
        return self.phrase[self.words[start].start : self.words[end - 1].end] if end > start else ""

    def rest(self, whole: bool = False) -> str:
        """Reads all that is left as the user's own text. A `whole` text keeps its full stop and its last words."""
        start, self.at = self.at, self.end
        if start + 1 == self.end and self.words[start].quoted:
            return self.words[start].text
        if start >= len(self.words):
            return ""
        end = len(self.words)
        if not whole and start < self.end and {"please", "pls", "thanks"} & {*self.texts[self.end :]}:
            end = self.end
        text = self.typed(start, end)
        return text if whole or text.endswith("..") else text.removesuffix(".")

    def unread(self, hint: str = "") -> Unread:
        """The refusal of a phrase that could be read only up to here."""
        if self.done:
            return Unread(f"It stops too soon.{hint}")
        return Unread(f"The words {shown(self.typed(self.at, self.end))} are not understood.{hint}")
