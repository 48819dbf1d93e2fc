"""How a change at a control becomes a view's next settings.

A change is tried on a copy of the settings. One that is refused alters nothing, and is held beside them with its
reason. It is tried again with each later change, as that may be what it lacked.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from housewright.errors import HousewrightError
from housewright.studio.order import Values

T = TypeVar("T")


class Change(NamedTuple):
    values: Values  # no text leaves a key to its default
    drag: str | None = None  # names the drag of a slider, all of whose changes are one step for Back
    reason: str = ""  # for which it was refused

    @property
    def key(self) -> str:
        """That of its control, which is the first."""
        return next(iter(self.values))


class Outcome(NamedTuple, Generic[T]):
    values: Values
    made: T
    refused: list[Change]


async def tried(
    standing: Outcome[T],
    changes: Sequence[Change],
    amended: Callable[[Values, Change], Values],
    make: Callable[[Values], Awaitable[T]],
) -> Outcome[T]:
    """What stands after some changes, with those of them and of the earlier refused ones that are refused."""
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
