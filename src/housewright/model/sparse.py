"""`Sparse`, the base of the saved classes whose fields are left out of the file when they have their defaults."""

from functools import cache

from msgspec import Struct
from msgspec.structs import force_setattr


class Sparse(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    def __post_init__(self) -> None:
        """Replaces each value that equals its default with that very object, which is all that msgspec omits."""
        for name, default in _defaults(type(self)):
            if getattr(self, name) == default:
                force_setattr(self, name, default)


@cache
def _defaults(kind: type[Sparse]) -> list[tuple[str, object]]:
    return list(zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False))
