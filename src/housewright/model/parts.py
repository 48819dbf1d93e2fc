"""The parts of a piece of furniture, each written as one line: `box oak 0-0.07 0-0.07 0-0.7 mirror=xy`.

A line gives a shape, a material, the box that the shape fills, and any options. As the piece faces south, x runs
east, y from its back and z from the floor, in metres. docs/designs.md has the whole language.
"""

import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from housewright import data
from housewright.errors import suggestion
from housewright.model.geometry import Side

SHAPES = ("box", "cushion", "drum", "barrel", "ball", "dome", "bush", "flame")
OWN = "own"  # in a fitting, the material of the line that uses it
SLACK_M = 1e-6

_NUMBER = r"(\d{1,3}(?:\.\d{1,6})?|\.\d{1,6})"
_LINE = re.compile(r"\s*(\S+)\s+(\S+)" + rf"\s+{_NUMBER}\s*[-–]\s*{_NUMBER}" * 3 + r"(\s.*)?", re.DOTALL)
_HEX = re.compile("#[0-9a-f]{6}")
_OPTIONS = {
    "mirror": (re.compile("x|y|xy"), "x, y or xy"),
    **{
        f"repeat-{axis}": (re.compile(rf"[1-9]\d?\*{_NUMBER}"), "a count under 100 and a step, as in 5*0.3")
        for axis in "xyz"
    },
    "taper": (re.compile(_NUMBER), "the width of the top over that of the foot, as in 0.5"),
    "hollow": (re.compile(_NUMBER), "the thickness of the sides, as in 0.04"),
    "lying": (re.compile("x|y"), "x or y"),
    "facing": (re.compile("|".join(Side)), "north, east, south or west"),
    "only": (re.compile("plan|model"), "plan or model"),
}

Range = tuple[float, float]
Size = tuple[float, float, float]


class PartMaterial(Struct, frozen=True, forbid_unknown_fields=True):
    """A material of furniture."""

    colour: str
    roughness: float = 0.9
    metallic: float = 0.0
    pattern: str | None = None
    glows: bool = False
    smooth: bool = False  # its pattern has no relief


class Fitting(Struct, frozen=True, forbid_unknown_fields=True):
    """A shape that is made of others, such as a chair. It is stretched to fill the box of a line."""

    size: Size
    parts: tuple[str, ...]


class PartLibrary(Struct, frozen=True, forbid_unknown_fields=True):
    """The materials and the fittings that a part can name, from `data/parts.toml`."""

    materials: dict[str, PartMaterial]
    fittings: dict[str, Fitting]


class Part(NamedTuple):
    """One solid, which fills a box."""

    x: Range
    y: Range
    z: Range
    material: str = "oak"
    shape: str = "box"
    taper: float = 1.0
    hollow: float = 0.0
    lying: str = ""  # the axis that it lies along
    only: str = ""  # where it is shown, if not everywhere

    @property
    def is_block(self) -> bool:
        """Whether the part fills the whole of its box."""
        return self.shape == "box" and self.taper == 1 and not self.hollow

    @property
    def stuff(self) -> PartMaterial:
        """The part's material, which is a built-in one or else a plain colour."""
        return stock().materials.get(self.material) or PartMaterial(self.material, roughness=0.7)


class Line(NamedTuple):
    """One line of a design as it was read: a part, and how it is turned, mirrored and repeated."""

    part: Part
    facing: str
    mirror: str
    repeats: tuple[tuple[int, float], ...]  # a count and a step for each axis

    @property
    def solids(self) -> int:
        """How many solids the line stands for."""
        (nx, _), (ny, _), (nz, _) = self.repeats
        each = 1 if self.part.shape in SHAPES else len(_fitting(self.part.shape))
        return each * nx * ny * nz * (1, 2, 4)[len(self.mirror)]


@cache
def stock() -> PartLibrary:
    return data.read("parts.toml", PartLibrary)


def read_line(text: str, size: Range, *, fitted: bool = False) -> Line:
    """Parses one line of a design, for a piece of some width and depth. A ValueError says what is wrong with it."""
    if not (found := _LINE.fullmatch(text.lower())):
        raise ValueError("write a shape, a material and three ranges, as in 'box oak 0-1.2 0-0.6 0.7-0.75'")
    shape, material, *ends, rest = found.groups()
    x0, x1, y0, y1, z0, z1 = map(float, ends)
    _check_names(shape, material, fitted)
    if x0 >= x1 or y0 >= y1 or z0 >= z1:
        raise ValueError("each range must run from less to more")
    options = dict(map(_option, rest.split())) if rest else {}
    take = options.get
    repeats = _repeat(take("repeat-x")), _repeat(take("repeat-y")), _repeat(take("repeat-z"))
    for end, (count, step), most, word in zip((x1, y1), repeats, size, ("wide", "deep"), strict=False):
        if (reach := end + (count - 1) * step) > most + SLACK_M:
            raise ValueError(
                f"it reaches to {reach:g} m, but the piece is {most:g} m {word}. Change the part or the size"
            )
    form = float(take("taper", 1)), float(take("hollow", 0)), take("lying", ""), take("only", "")
    part = Part((x0, x1), (y0, y1), (z0, z1), material, shape, *form)
    if options:
        _check_form(part)
    if "facing" in options and shape in SHAPES:
        raise ValueError("only a fitting, such as a chair, has a facing")
    return Line(part, take("facing", "south"), take("mirror", ""), repeats)


def stretched(text: str, across: float, along: float) -> str:
    """A valid line rewritten for a piece that is `across` times as wide and `along` times as deep."""
    shape, material, x, y, z, *options = text.split()

    def scaled(numbers: str, scale: float) -> str:
        """The numbers times the scale, rounded down so that no part comes to reach past the piece."""
        return "-".join(f"{math.floor(float(n) * scale * 1e6) / 1e6:f}" for n in numbers.split("-"))

    scales = {"repeat-x": across, "repeat-y": along, "hollow": min(across, along, 1)}
    for index, (name, value) in enumerate(map(_option, options)):
        if name in scales:
            count, times, length = value.rpartition("*")
            options[index] = f"{name}={count}{times}{scaled(length, scales[name])}"
    return " ".join((shape, material, scaled(x, across), scaled(y, along), z, *options))


def solids_of(line: Line, size: Range) -> Iterator[Part]:
    """Yields every solid that a line stands for: each part of its fitting, in each repeat and mirror image."""
    parts = [line.part] if line.part.shape in SHAPES else list(_fitted(line))
    shifts = product(*([index * step for index in range(count)] for count, step in line.repeats))
    across, along = [(False, True) if axis in line.mirror else (False,) for axis in "xy"]
    for (dx, dy, dz), flip_x, flip_y, part in product(shifts, across, along, parts):
        x, y = _moved(part.x, dx, size[0] if flip_x else 0), _moved(part.y, dy, size[1] if flip_y else 0)
        yield Part(x, y, _moved(part.z, dz, 0), *part[3:])


def _check_names(shape: str, material: str, fitted: bool) -> None:
    known = stock()
    if shape not in SHAPES and shape not in known.fittings:
        raise ValueError(f"there is no such shape. {suggestion(shape, [*SHAPES, *known.fittings])}")
    if not (material in known.materials or _HEX.fullmatch(material) or (fitted and material == OWN)):
        hint = suggestion(material, list(known.materials))
        raise ValueError(f"there is no such material. {hint} A colour such as #aa3322 will also do")


def _check_form(part: Part) -> None:
    if part.taper != 1 and (part.shape not in ("box", "drum") or part.lying):
        raise ValueError("only an upright box or drum can taper")
    if part.hollow and (part.shape not in ("box", "drum", "barrel") or part.lying):
        raise ValueError("only an upright box, drum or barrel can be hollow")
    if part.lying and part.shape not in ("drum", "barrel"):
        raise ValueError("only a drum or a barrel can lie down")
    if part.hollow and part.hollow >= min(high - low for low, high in part[:3]) / 2:
        raise ValueError("its sides are too thick to leave a hollow")


def _option(word: str) -> tuple[str, str]:
    name, _, value = word.partition("=")
    if name not in _OPTIONS:
        raise ValueError(f"there is no such option. {suggestion(name, list(_OPTIONS))}")
    pattern, wanted = _OPTIONS[name]
    if not pattern.fullmatch(value):
        raise ValueError(f"{name}= takes {wanted}")
    return name, value


def _repeat(value: str | None) -> tuple[int, float]:
    if value is None:
        return 1, 0.0
    count, step = value.split("*")
    return int(count), float(step)


@cache
def _fitting(name: str) -> tuple[Part, ...]:
    fitting = stock().fittings[name]
    size = fitting.size[:2]
    return tuple(
        part for text in fitting.parts for part in solids_of(read_line(text, size, fitted=True), size)
    )


def _fitted(line: Line) -> Iterator[Part]:
    """The parts of a line's fitting, turned to its facing and stretched to its box."""
    whole, (dx, dy) = line.part, Side(line.facing).step
    width, depth, height = stock().fittings[whole.shape].size
    for part in _fitting(whole.shape):
        if {part.only, whole.only} == {"plan", "model"}:
            continue
        us, vs = [x / width - 0.5 for x in part.x], [y / depth - 0.5 for y in part.y]
        yield part._replace(
            x=_within(whole.x, [0.5 + u * dy + v * dx for u, v in zip(us, vs, strict=True)]),
            y=_within(whole.y, [0.5 - u * dx + v * dy for u, v in zip(us, vs, strict=True)]),
            z=_within(whole.z, [z / height for z in part.z]),
            material=whole.material if part.material == OWN else part.material,
            lying={"x": "y", "y": "x"}.get(part.lying, "") if dx else part.lying,
            only=whole.only or part.only,
        )


def _within(whole: Range, shares: list[float]) -> Range:
    low, high = whole
    return low + (high - low) * min(shares), low + (high - low) * max(shares)


def _moved(ends: Range, by: float, mirrored_in: float) -> Range:
    low, high = ends[0] + by, ends[1] + by
    if mirrored_in:
        low, high = mirrored_in - high, mirrored_in - low
    return round(low, 6), round(high, 6)
