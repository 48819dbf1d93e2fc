"""The keys of a brief and of its rooms, and how each one's value is read, whoever typed it and where."""

import re
from collections.abc import Mapping

from housewright.errors import HousewrightError, shown
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind
from housewright.model.layouts import refuse_unknown_layout
from housewright.model.registry import refuse_unusable
from housewright.readers import units
from housewright.readers.decoding import convert
from housewright.readers.room_lists import read_kinds, read_name, read_rooms
from housewright.readers.tables import Settings, check_bounds, read_pair, read_table, read_value, readers_for
from housewright.readers.units import Misread
from housewright.readers.values import (
    file_name,
    folded,
    hyphenated,
    items_of,
    kind_of_room,
    plain_text,
    several,
    truth,
    word,
)

FILES = ("footprint", "heightmap", "kit", "furniture")  # the keys that name a file
_OF_THE_KIND = ("window", "outside_door", "roofed")  # all the rooms of a kind share these


def read_settings(typed: Mapping[str, object], where: str) -> Settings:
    """A brief's typed settings under their proper keys, each of its field's type and within its bounds."""
    settings = read_table(typed, _BRIEF, where, _BRIEF_HINTS)
    check_bounds(settings, Brief, where, but=("extends", "rooms", "legend", *FILES))
    if "rooms" in settings:
        entries = enumerate(settings["rooms"], start=1)
        settings["rooms"] = [_read_room(entry, f"{where}, in room {place}") for place, entry in entries]
    return settings


def read_assignment(assignment: str) -> tuple[str, object]:
    """One of a brief's keys and its value, from KEY=VALUE."""
    return read_pair(assignment, _BRIEF, _BRIEF_HINTS)


def _read_room(entry: Mapping[object, object], where: str) -> Settings:
    """Returns an entry's keys. One that gives its `access`, as each does in a saved brief, keeps its kind as spelt."""
    room = read_table({key: entry[key] for key in entry if key != "literal"}, _ROOM, where, _ROOM_HINTS)
    convert(room, RoomKind, where)
    if "access" in room or entry.get("literal"):
        return room | {"literal": True}
    named = read_value("kind", room["kind"], read_name, where)
    if "count" in named and room.get("count", named["count"]) != named["count"]:
        raise HousewrightError(
            f"{where}: its kind {shown(room['kind'])} and its count differ. Keep one number."
        )
    if "name" in named and not room.keys().isdisjoint(_OF_THE_KIND):  # other rooms of its kind may differ
        named["kind"] = named.pop("name")
    return dict(named | room | {"kind": named["kind"]})


def _grid(value: object) -> str:
    return re.sub(r" ?[×*x] ?", "x", plain_text(value).lower())


def _layout(value: object) -> object:
    if isinstance(name := word(value), str):
        refuse_unknown_layout(name)
    return name


def _extensions(value: object) -> list[str]:
    names = list(dict.fromkeys(name for item in items_of(value) if (name := hyphenated(item)) != "none"))
    for name in names:
        refuse_unusable(name)
    return names


def _shape(value: object) -> str:
    shape = plain_text(value).lower()
    return shape.upper() if len(shape) == 1 else shape


def _storey(value: object) -> object:
    try:
        return units.whole(value)
    except Misread:
        return word(value)


def _crafts(value: object) -> list[str]:
    return [craft for item in items_of(value) if (craft := hyphenated(item)) != "none"]


def _seeds(value: object) -> dict[object, int]:
    """Reads the stages' seeds from a table, or text such as furniture=3,heist=4, in the order they are redone in."""
    if not isinstance(value, dict):
        pairs = [re.split("[=:]", str(item).strip("{} ")) for item in items_of(value)]
        if any(len(pair) != 2 for pair in pairs):
            raise Misread(f"must give stages their seeds, as in {{furniture = 3}}, not {shown(value)}.")
        value = dict(pairs)
    return {word(stage): units.whole(seed) for stage, seed in value.items()}


def _count(value: object) -> int:
    """Reads how many of a feature to build. A yes is one, and a no is none."""
    answer = False if word(value) == "none" else truth(value)
    return int(answer) if isinstance(answer, bool) else units.whole(value)


def _usually(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise Misread(f"must be a table of features, such as {{cellars = 0.5}}, not {shown(value)}.")
    numbers = {feature: int(n) if isinstance(n, bool) else n for feature, n in value.items()}
    return {hyphenated(feature).replace("-", "_"): number for feature, number in numbers.items()}


def _legend(value: object) -> dict[str, tuple[str, Settings]]:
    if not isinstance(value, dict):
        raise Misread(f'must be a table of letters and kinds, such as {{K = "kitchen"}}, not {shown(value)}.')
    for letter in value:
        if letter in _BRIEF:
            raise Misread(f"holds {letter}, which is for the whole building. Move it above [legend].")
    legend = {plain_text(letter): (kind_of_room(kind), read_name(kind)) for letter, kind in value.items()}
    for letter, (_, entry) in legend.items():
        if entry.pop("count", 1) != 1:
            raise Misread(f"gives {letter} a count. Name one room, and draw its letter in each place.")
    return legend


_BRIEF = readers_for(
    Brief,
    **dict.fromkeys(FILES, file_name),
    **dict.fromkeys(("culture", "symmetry"), hyphenated),
    **dict.fromkeys(("construction", "cladding"), several(hyphenated)),
    **dict.fromkeys(("cellars", "secrets", "balconies", "oriels", "bays", "towers"), _count),
    blind=lambda value: [side for side in several(word)(value) if side != "none"],
    extends=folded,
    extensions=_extensions,
    layout=_layout,
    seeds=_seeds,
    rooms=read_rooms,
    pitch=units.in_units("°", "deg", "degrees"),
    slope=units.in_units("%"),
    shapes=several(_shape),
    proportion=units.ratio_range,
    grid=_grid,
    crafts=_crafts,
    drawings=lambda value: [value] if isinstance(value, str) else value,
    legend=_legend,
    usually=_usually,
)
_ROOM = readers_for(
    RoomKind, kind=kind_of_room, per=units.area, storey=_storey, adjoins=read_kinds, serves=read_kinds
)
_BRIEF_HINTS = {
    **dict.fromkeys(("basement", "basements"), "Did you mean 'cellars'?"),
    **dict.fromkeys(("stages", "rules", "plugins"), "Did you mean 'extensions'?"),
    "loft": "Did you mean 'attic'?",
    **dict.fromkeys(("floors", "levels"), "Did you mean 'storeys'?"),
    **dict.fromkeys(
        ("width", "depth", "length"), "Did you mean 'size'? It is a width by a depth, as in 24x16."
    ),
}
_ROOM_HINTS = {
    **{key: f"If it is for the whole building, move {key} above the first [[rooms]]." for key in _BRIEF},
    **dict.fromkeys(("floor", "level"), "Did you mean 'storey'?"),
    "storeys": "Did you mean 'storey'? If it is for the whole building, move storeys above the first [[rooms]].",
    "size": "Did you mean 'area'? If it is for the whole building, move size above the first [[rooms]].",
    "type": "Did you mean 'kind'?",
}
