"""Orders drafts by their cost, without making more of them than are needed."""

from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from typing import TypeVar

Draft = TypeVar("Draft")


def good_first(drafts: Iterable[Draft], cost: Callable[[Draft], float], limit: float = 0) -> Iterator[Draft]:
    """Yields each draft that costs nothing or less than `limit` as it comes, and then the rest, cheapest first."""
    poor = []
    for draft in drafts:
        if (price := cost(draft)) and price >= limit:
            poor.append((price, draft))
        else:
            yield draft
    yield from (draft for _, draft in sorted(poor, key=itemgetter(0)))
