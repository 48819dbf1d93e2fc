"""Whatever is done to a file by hand, the judge gives a verdict."""

import json
import subprocess
import sys
from random import Random

from checks.sound import house, with_storey

from housewright.checks import check
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind
from housewright.model.storey import Furniture
from housewright.readers.decoding import convert
from housewright.writers.json import write
from housewright.writers.options import Options

NUMBERS = [0, 1, -1, 2, 3, 8, 40, 10**30, -(10**30), 0.01, 1e-300, 99.0]
WORDS = [
    "",
    "door",
    "open",
    "window",
    "rail",
    "north",
    "west",
    "bedroom",
    "closet",
    "K0",
    "stone",
    "top",
    "\n",
]


def slots(value):
    """Every place in decoded JSON, as its container and its key there."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def edit(fields, random):
    container, key = random.choice(list(slots(fields)))
    match container[key]:
        case bool(truth):
            container[key] = not truth
        case int(number) | float(number):
            container[key] = random.choice([number + 1, number - 1, random.choice(NUMBERS)])
        case list(items) if items:
            container[key] = random.choice([items[1:], items[:-1], items[::-1], items + items[:1], []])
        case None:
            container[key] = random.choice(WORDS + NUMBERS)
        case str():
            container[key] = random.choice(WORDS)


def test_an_edited_file_is_refused_or_judged():
    rooms = (RoomKind("kitchen", adjoins=("hall",)), RoomKind("hall", outside_door="door", storey=0))
    chest = Furniture("chest", "chest", Rect(7, 0, 1, 1))
    saved = write(with_storey(house(rooms=rooms, storeys=2, size=(9, 6)), 0, furniture=(chest,)), Options())
    random, broken = Random(1), set()
    for _ in range(600):
        fields = json.loads(saved)
        for _ in range(random.randint(1, 3)):
            edit(fields, random)
        try:
            building = convert(fields, Building, "edited")
        except HousewrightError:
            continue
        for fault in check(building):
            assert len(str(fault).splitlines()) == 1
            broken.add(fault.rule)
    assert len(broken) >= 20, "the edits should get past the reader, and to most of the rules"


def test_the_judge_loads_no_heavy_library():
    # The package's own __init__ imports the whole product, so it is replaced with a bare namespace.
    program = """
import importlib.util, sys
sys.modules["housewright"] = importlib.util.module_from_spec(importlib.util.find_spec("housewright"))
import housewright.checks
print(sorted({"numpy", "shapely"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
