"""Reads a user's own furniture: designs, groups and the lists of rooms, which lie over the built-in ones."""

import re
from functools import partial
from pathlib import Path

import msgspec

from housewright.errors import SLIP_LIKENESS, HousewrightError, naming, nearest, shown, warn
from housewright.model.furnishing import Catalogue, Entry, Group, RoomList, entry_of, usual_furnishings
from housewright.model.furniture import Design, usual_designs
from housewright.model.furniture_lists import flaws, styled_lists
from housewright.model.layouts import refuse_unknown_layout
from housewright.model.parts import stretched
from housewright.model.room_names import known_kinds
from housewright.readers import units
from housewright.readers.decoding import convert
from housewright.readers.tables import Readers, Settings, read_table, read_toml, read_value, readers_for
from housewright.readers.values import by_name, items_of, kind_of_room, plain_text, table_of

MAX_NAMES = 2000  # in each of its tables


def read_furniture(path: Path) -> Catalogue:
    where = str(path)
    tables = read_table(read_toml(path, "furniture", "housewright furniture"), _CATALOGUE, where)
    named = tables.get("layouts", {})
    with naming(where):
        for layout in named:
            refuse_unknown_layout(layout)
    layouts = read_table(named, dict.fromkeys(named, _ROOMS), f"{where}, layouts")
    own = Catalogue(
        {kind: _design(kind, table, where) for kind, table in tables.get("designs", {}).items()},
        tuple(tables.get("used", ())),
        {name: _group(name, table, where) for name, table in tables.get("groups", {}).items()},
        _lists(tables.get("rooms", {}), where),
        {layout: _lists(lists, where) for layout, lists in layouts.items()},
    )
    for flaw in flaws(own, own.designs):
        raise HousewrightError(f"{where}: {flaw}")
    _note_slips(own, where)
    return own


def _note_slips(own: Catalogue, where: str) -> None:
    """Warns of each list whose name is nearly that of a known room, as it would otherwise go unused in silence."""
    known = {*known_kinds(), *usual_furnishings().rooms}.union(*styled_lists().values())
    lists = [*own.rooms.items(), *(each for lists in own.layouts.values() for each in lists.items())]
    likes = " ".join(entry_of(line).like or "" for _, lines in lists for line in lines)
    for name in sorted({name for name, _ in lists} - known):
        if (offer := nearest(name, known, SLIP_LIKENESS)) and name not in likes:
            warn(f"{where}: {shown(name)} is taken as a new kind or name of room.{offer}")


def _text(value: object) -> str:
    return plain_text(value).lower()


def _lines(value: object) -> list[str]:
    """The lines of a value that is either a list of lines or one text, in small letters."""
    if isinstance(value, str):
        return [_text(line) for line in value.splitlines() if line.strip()]
    return [_text(line) for line in items_of(value)]


def _choices(value: object) -> str:
    return ", ".join(_lines(value))


def _fields(table: object, readers: Readers, place: str) -> Settings:
    return read_table(read_value(place, table, table_of, where=""), readers, place)


def _vet_name(name: str, place: str) -> None:
    if name == "pool":
        raise HousewrightError(f"{place}: a pool is part of the layout. Use another name, such as basin.")
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        raise HousewrightError(f"{place}: a name must be one short word. Join its parts with hyphens.")


def _design(kind: str, table: object, where: str) -> Design:
    """The design in a table.

    One with a built-in design's name amends it key by key, and its parts follow a new size.
    """
    _vet_name(kind, place := f"{where}, design {shown(kind)}")
    fields = _fields(table, _DESIGN, place)
    if usual := usual_designs().get(kind):
        if "size" in fields and "parts" not in fields:
            width, depth = convert({"size": fields["size"]}, Design, place).size
            fields["parts"] = [
                stretched(text, width / usual.size[0], depth / usual.size[1]) for text in usual.parts
            ]
        fields = msgspec.to_builtins(usual) | fields
    elif "size" not in fields:
        offer = nearest(kind, usual_designs())
        raise HousewrightError(
            f"{place}: the key 'size' is missing, which a new design needs.{offer or ' Add it.'}"
        )
    return convert(fields, Design, place)


def _group(name: str, table: object, where: str) -> Group:
    _vet_name(name, place := f"{where}, group {shown(name)}")
    return convert(_fields(table, _GROUP, place), Group, place)


def _lists(tables: Settings, where: str) -> dict[str, RoomList]:
    lists: dict[str, RoomList] = {}
    for name, lines in tables.items():
        place = f"{where}, room {shown(name)}"
        if not isinstance(lines, list):
            raise HousewrightError(f'{place} must be a list, such as ["bed", "chest"], not {shown(lines)}.')
        lists[name] = tuple(_entry(line, f"{place}, entry {n}") for n, line in enumerate(lines, start=1))
    return lists


def _entry(line: object, place: str) -> Entry:
    return convert(_fields({"put": line} if isinstance(line, str) else line, _ENTRY, place), Entry, place)


_ROOMS = partial(by_name, spelled=kind_of_room, most=MAX_NAMES)
_NAMES = partial(by_name, spelled=_text, most=MAX_NAMES)
_CATALOGUE = readers_for(Catalogue, _text, designs=_NAMES, groups=_NAMES, rooms=_ROOMS, layouts=_NAMES)
_DESIGN = readers_for(Design, size=units.size, parts=_lines)
_GROUP = readers_for(Group, _text, rows=_lines, coarse=_lines)
_ENTRY = readers_for(Entry, _choices, per=units.area, over=units.area, under=units.area)
