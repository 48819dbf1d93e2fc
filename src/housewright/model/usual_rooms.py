"""The rooms that a layout, a cellar or an attic usually has, as data/purposes.toml lists them."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from housewright import data
from housewright.model.kinds import RoomKind, usual

# The stages and the checks know these by a room's kind alone, so every room of a kind has the same.
OF_THE_KIND = ("access", "window", "outside_door", "roofed")


class UsualRooms(Struct, frozen=True, forbid_unknown_fields=True):
    """One table in data/purposes.toml, which explains the fields."""

    needed: tuple[RoomKind, ...] = ()
    wanted: tuple[RoomKind, ...] = ()
    spare: tuple[RoomKind, ...] = ()
    quarters: dict[str, frozenset[str]] = {}
    prized: frozenset[str] = frozenset()
    unless: dict[str, str] = {}
    at_least: bool = False


@cache
def usual_rooms() -> dict[str, UsualRooms]:
    """Returns the tables by name, with every entry completed from rooms.toml."""
    tables = data.read("purposes.toml", dict[str, dict[str, Any]])
    for table in tables.values():
        for key in table.keys() & {"needed", "wanted", "spare"}:
            table[key] = [asdict(usual(entry["kind"])) | entry for entry in table[key]]
    return msgspec.convert(tables, dict[str, UsualRooms])
