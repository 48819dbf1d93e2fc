"""Which fields are left out of a saved file when they have their defaults.

A `Sparse` class leaves out all such fields. The classes that format 1 wrote in full still write those fields, as
programs read them. Each names in `FIRST_SPARSE` the first of the fields that it has gained since.
"""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr


class Sparse(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    def __post_init__(self) -> None:
        """Replaces each value that equals its default with that very object, which is all that msgspec omits."""
        for name, default in _defaults(type(self)):
            if getattr(self, name) == default:
                force_setattr(self, name, default)


def saved_fields(value: Struct) -> tuple[dict[str, Any], bool]:
    """Returns a value as a file holds it, and whether that has any field from `FIRST_SPARSE` on."""
    fields = msgspec.to_builtins(value)
    return fields, _prune(value, fields)


def _prune(value: object, fields: Any) -> bool:
    if isinstance(value, tuple) and value and isinstance(value[0], Struct):
        return any(list(map(_prune, value, fields)))
    if isinstance(value, dict) and isinstance(next(iter(value.values()), None), Struct):
        return any(list(map(_prune, value.values(), fields.values())))
    if not (isinstance(value, Struct) and isinstance(fields, dict)):
        return False
    gained = _gained(type(value))
    for name, default in gained.items():
        if getattr(value, name) == default:
            fields.pop(name, None)
    parts = [
        _prune(getattr(value, key), held) for key, held in fields.items() if isinstance(held, dict | tuple)
    ]
    return any(parts) or not gained.keys().isdisjoint(fields)


@cache
def _gained(kind: type[Struct]) -> dict[str, object]:
    """The fields of a class from its `FIRST_SPARSE` on, with their defaults."""
    if not (first := getattr(kind, "FIRST_SPARSE", None)):
        return {}
    fields = msgspec.structs.fields(kind)[kind.__struct_fields__.index(first) :]
    return {f.name: f.default_factory() if callable(f.default_factory) else f.default for f in fields}


@cache
def _defaults(kind: type[Sparse]) -> list[tuple[str, object]]:
    return list(zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False))
