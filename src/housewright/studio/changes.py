"""Applies the changes made at the studio's controls to a view's settings, and keeps apart those that are refused.

A change is tried on a copy of the settings. One that is refused alters nothing, and is held beside them with its
reason. It is tried again with each later change, as that may be what it lacked.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from housewright.errors import HousewrightError
from housewright.studio.order import Values

T = TypeVar("T")


class Change(NamedTuple):
    values: Values  # an empty text sets a key back to its default
    drag: str | None = None  # names the drag of a slider, all of whose changes are one step for Back
    reason: str = ""  # why it was refused, if it was

    @property
    def key(self) -> str:
        """The key of the control that made the change, which is the first of its values."""
        return next(iter(self.values))


class Outcome(NamedTuple, Generic[T]):
    """Some settings, what was made from them, and the changes to them that were refused."""

    values: Values
    made: T
    refused: list[Change]


async def tried(
    standing: Outcome[T],
    changes: Sequence[Change],
    amended: Callable[[Values, Change], Values],
    make: Callable[[Values], Awaitable[T]],
) -> Outcome[T]:
    """The outcome of new changes and of those refused before: all together if that works, or else one at a time."""
    results: list[tuple[Values, T | HousewrightError]] = [(standing.values, standing.made)]

    async def result_of(values: Values) -> T | HousewrightError:
        if all(values != known for known, _ in results):
            try:
                results.append((values, await make(values)))
            except HousewrightError as refusal:
                results.append((values, refusal))
        return next(result for known, result in results if known == values)

    together = standing.values
    for change in (*standing.refused, *changes):
        together = amended(together, change)
    if not isinstance(result := await result_of(together), HousewrightError):
        return Outcome(together, result, [])

    values, made, refused = standing.values, standing.made, []
    for change in (*changes, *standing.refused):
        if isinstance(result := await result_of(wanted := amended(values, change)), HousewrightError):
            refused.append(change._replace(reason=str(result)))
        else:
            values, made = wanted, result
    return Outcome(values, made, refused)
