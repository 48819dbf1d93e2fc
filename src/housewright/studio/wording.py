"""Rewords the library's messages for the studio's page.

They are written for the command line. Here a flag becomes the control that does its work, advice that needs a flag
with no control or another command is left out, and a storey has the name that its plan gives it.
"""

import re

from housewright.draw.wording import sentence, storey_name
from housewright.model.limits import MAX_STOREYS
from housewright.readers.tables import OVERRIDE

# The labels of the controls that a message may send the reader to, by their keys.
CONTROLS = {
    "seed": "Seed",
    "size": "Size",
    "cell": "Cell",
    "storeys": "Storeys",
    "heist": "Heist",
    "terrain": "Terrain",
    "culture": "Culture",
    "roof": "Roof",
    "slope": "Slope",
    "symmetry": "Symmetry",
    "courts": "Courts",
    "modules": "Modules",
    "feature": "Outline number",
    "projection": "Units or projection",
    "pixel": "Side of a pixel or letter",
}

_WORD = r"[\w:-]+(?:\.\d+)?"
# A flag, with its value if it has one: that of --set, a number, a placeholder, or a level of heist.
_FLAG = re.compile(
    rf"(?<![^\s(`])--(?:set (?P<setting>\w+)=(?P<text>{_WORD})"
    rf"|(?P<flag>[a-z][a-z-]+)(?: (?P<value>(?=[\dA-Z]){_WORD}|easy|normal|hard))?)"
)
_COMMAND = re.compile(r"(?<![^\s`])(?:housewright [a-z]|pip install|-o )")
_STOREY = re.compile(r"\b[Ss]torey (\d+)\b")


def for_the_page(message: str) -> str:
    """A refusal or a note, reworded so that it names no flag or command."""
    cause, *advice = re.split(r"(?<=\.) (?=[A-Z`]|housewright )", message.removeprefix(f"{OVERRIDE}: "))
    text = " ".join([cause, *filter(None, map(_possible, advice))])
    return with_storey_names(_FLAG.sub(_as_control, text))


def with_storey_names(text: str) -> str:
    """The text with each storey's number replaced by its name, such as "the first floor" for "storey 1"."""

    def named(match: re.Match[str]) -> str:
        if int(match[1]) > MAX_STOREYS:
            return match[0]
        return f"{'The' if match.start() == 0 or match[0][0] == 'S' else 'the'} {storey_name(int(match[1])).lower()}"

    return _STOREY.sub(named, text)


def _possible(advice: str) -> str:
    """A sentence of advice with only those of its alternatives that the page allows. It may be empty."""
    ways = advice.removesuffix(".").split(", or ")
    kept = [
        way
        for way in ways
        if not _COMMAND.search(way)
        and all((flag["setting"] or flag["flag"]) in CONTROLS for flag in _FLAG.finditer(way))
    ]
    if kept == ways:
        return advice
    return sentence(", or ".join(kept)) + "." if kept else ""


def _as_control(flag: re.Match[str]) -> str:
    key, value = flag["setting"] or flag["flag"], flag["text"] or flag["value"]
    if key not in CONTROLS:
        return flag[0].removeprefix("--")
    is_placeholder = value is None or (value.isalpha() and value.isupper())
    return f"“{CONTROLS[key]}”" if is_placeholder else f"{value} under “{CONTROLS[key]}”"
