"""Rewords the library's messages for the studio's page.

They are written for the command line. Here a flag becomes the control that does its work, advice that needs a flag
with no control or another command is left out, and a storey has the name that its plan gives it.
"""

import re

from housewright.draw.wording import sentence, storey_name
from housewright.model.limits import MAX_CELLARS, MAX_STOREYS
from housewright.readers.tables import OVERRIDE

# The labels of the controls that a message may send the reader to, by their keys.
CONTROLS = {
    "seed": "Seed",
    "size": "Size",
    "cell": "Cell",
    "storeys": "Storeys",
    "cellars": "Cellars",
    "attic": "Attic",
    "secrets": "Secrets",
    "tall_hall": "Tall hall",
    "spiral": "Spiral stair",
    "balconies": "Balconies",
    "oriels": "Oriels",
    "jetty": "Jetty",
    "bays": "Bay windows",
    "towers": "Towers",
    "tower_shape": "Towers’ shape",
    "apse": "Apse",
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
    "layout": "Layout",
    "heightmap_scale": "Height from black to white",
    "heightmap_pixel": "Distance between samples",
    "heightmap_at": "The building’s middle",
}
YES_OR_NO = {"true": "Yes", "false": "No"}

_WORD = r"[\w:-]+(?:\.\d+)?"
# A flag, with its value if it has one: that of --set, a number, a placeholder, or a level of heist.
_FLAG = re.compile(
    rf"(?<![^\s(`])--(?:set (?P<setting>\w+)=(?P<text>{_WORD})"
    rf"|(?P<no>no-)?(?P<flag>[a-z][a-z-]+)(?: (?P<value>(?=[\dA-Z]){_WORD}|easy|normal|hard))?)"
)
_COMMAND = re.compile(r"(?<![^\s`])(?:housewright [a-z]|pip install|-o )")
_STOREY = re.compile(r"(?P<on>\bon )?\b(?P<word>[Ss])torey (?P<level>-?\d+)\b")


def for_the_page(message: str) -> str:
    """A refusal or a note, reworded so that it names no flag or command."""
    cause, *advice = re.split(r"(?<=\.) (?=[A-Z`]|housewright )", message.removeprefix(f"{OVERRIDE}: "))
    text = " ".join([cause, *filter(None, map(_possible, advice))])
    return with_storey_names(_FLAG.sub(_as_control, text))


def with_storey_names(text: str, attic: int | None = None) -> str:
    """The text with each storey's number replaced by its name, such as "the first floor" for "storey 1".

    `attic` is the level of the building's attic, if it is known to have one.
    """

    def named(match: re.Match[str]) -> str:
        if not -MAX_CELLARS <= (level := int(match["level"])) <= MAX_STOREYS:
            return match[0]
        name = storey_name(level, level == attic).lower()
        if match["on"]:
            return f"{'on' if name.endswith('floor') else 'in'} the {name}"
        return f"{'The' if match.start() == 0 or match['word'] == 'S' else 'the'} {name}"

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
    value = YES_OR_NO["false"] if flag["no"] else YES_OR_NO.get(value, value)
    is_placeholder = value is None or (value.isalpha() and value.isupper())
    return f"“{CONTROLS[key]}”" if is_placeholder else f"{value} under “{CONTROLS[key]}”"
