"""Changes some parts of an XML file, and leaves every other byte as it was."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from housewright.errors import HousewrightError
from housewright.writers.tiled_syntax import quoted

_ATTRIBUTE = rb"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')"""
_DECLARED_ENCODING = re.compile(r"""\A(<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8)[^"']+""", re.IGNORECASE)
_START_TAG = re.compile(rb"(?P<head><[^\s/>]+(?:%s)*)\s*(?P<closed>/?)>" % _ATTRIBUTE)


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str]
    start_tag: re.Match[bytes]
    parent: "Element | None"
    children: list["Element"] = field(default_factory=list)
    end_tag: int = 0  # where that starts, if it has one

    def lineage(self) -> Iterator["Element"]:
        """Itself, and then those that it is within."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent


class Markup:
    def __init__(self, text: str, opaque: str) -> None:
        """`elements` are in the file's order, less those within an `opaque` one."""
        self._content = _DECLARED_ENCODING.sub(r"\g<1>UTF-8", text.lstrip(), count=1).encode()
        self._edits: list[tuple[int, int, bytes]] = []
        self._newline = b"\r\n" if b"\r\n" in self._content[:1000] else b"\n"
        self.elements: list[Element] = []
        parser = expat.ParserCreate("utf-8")
        within: Element | None = None

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal within
            if within and within.tag == opaque:
                return
            if not (start_tag := _START_TAG.match(self._content, parser.CurrentByteIndex)):
                raise HousewrightError("The map has elements made by XML entities. Save it again from Tiled.")
            within = Element(tag, attributes, start_tag, within)
            self.elements.append(within)
            if within.parent:
                within.parent.children.append(within)

        def end(tag: str) -> None:
            nonlocal within
            if within and within.tag == tag:
                within.end_tag, within = parser.CurrentByteIndex, within.parent

        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.Parse(self._content, True)

    def set(self, element: Element, name: str, value: object) -> None:
        if element.attributes.get(name) == str(value):
            return
        start, end = element.start_tag.span("head")
        for attribute in re.compile(_ATTRIBUTE).finditer(self._content, start, end):
            if attribute[1] == name.encode():
                self._edit(*attribute.span(2), quoted(value))
                return
        self._edit(end, end, f" {name}={quoted(value)}")

    def remove(self, element: Element) -> None:
        start_tag = element.start_tag
        end = start_tag.end() if start_tag["closed"] else self._content.index(b">", element.end_tag) + 1
        self._edit(self._space_before(start_tag.start()), end, "")

    def append(self, element: Element, lines: list[str]) -> None:
        """Adds lines at the end of an element that has an end tag, indented as Tiled does."""
        margin = "\n" + " " * len(list(element.lineage()))
        place = self._space_before(element.end_tag)
        self._edit(place, place, "".join(margin + line for line in lines))

    def edited(self) -> bytes:
        pieces, done = [], 0
        for start, end, replacement in sorted(self._edits, key=lambda edit: edit[:2]):
            if start >= done:  # or else it lies within something removed
                pieces += [self._content[done:start], replacement]
                done = end
        return b"".join([*pieces, self._content[done:]])

    def _edit(self, start: int, end: int, text: str) -> None:
        encoded = text.encode("ascii", "xmlcharrefreplace").replace(b"\n", self._newline)
        self._edits.append((start, end, encoded))

    def _space_before(self, place: int) -> int:
        while self._content[place - 1 : place].isspace():
            place -= 1
        return place
