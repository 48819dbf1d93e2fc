"""Small kits written out for a test, and questions about what is built from them."""

import json
from functools import cache
from pathlib import Path

import housewright as hw

EXAMPLE = Path(__file__).parents[2] / "examples" / "kit" / "kit.toml"
HALL = {"role": "primary", "width": 6, "length": 4, "height": 2.8, "exits": ["front", "left", "right"]}
ROOM = {"role": "secondary", "width": 6, "length": 4, "height": 2.8, "exits": ["left", "right"]}


def write_kit(folder, top="", **modules):
    """A field that is None is left out."""
    lines = [top]
    for name, fields in modules.items():
        lines.append(f"[modules.{name}]")
        lines += [f"{key} = {_toml(value)}" for key, value in fields.items() if value is not None]
    file = folder / "kit.toml"
    file.write_text("\n".join(lines) + "\n", "utf-8")
    return file


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


@cache
def village(seed, **keys):
    return hw.build("modular", seed=seed, **keys)


def having(name, **keys):
    """The first building of the built-in kit that has some module, and that module."""
    for seed in range(60):
        if found := placed(village(seed, **keys), name):
            return village(seed, **keys), found[0]
    raise AssertionError(f"no seed has a {name}")


def placed(building, name):
    return [each for each in building.modules if each.module == name]


def room_of(building, module):
    return building.storey(module.level).room_at[module.rect[:2]]


def over(building, module):
    """The rooms that stand over a module."""
    higher = [storey for storey in building.storeys if storey.level > module.level]
    return {s.room_at[cell].id for s in higher for cell in module.rect.cells() if cell in s.room_at}


def hanging(building, module):
    below = building.storey(module.level - 1).room_at
    return [cell for cell in module.rect.cells() if cell not in below]
