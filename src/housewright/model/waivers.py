"""The rules that a user's own change may overrule, and the record that one has been.

These say what the brief or the kit wished for. None is needed for a building to stand, or to be walked and played.
"""

from typing import Literal, get_args

from housewright.model.sparse import Sparse

WaivableRule = Literal[
    "symmetry",
    "room-missing",
    "adjoins",
    "outside-door",
    "privacy",
    "thoroughfare",
    "no-window",
    "behind-secret",
    "cladding-terrain",
    "cladding-culture",
    "module",
    "module-built-over",
    "module-cladding",
    "module-count",
    "module-entrance",
    "module-exit",
    "module-stair",
    "module-storey",
]
WAIVABLE: tuple[WaivableRule, ...] = get_args(WaivableRule)


class Waiver(Sparse, frozen=True):
    """A rule that `check` no longer holds one room to, or the whole building if the rule is not about one room."""

    rule: WaivableRule
    room: str | None = None  # its id
