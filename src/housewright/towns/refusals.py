"""Tells the user of the plots on which nothing could be built."""

import re
from collections import defaultdict
from collections.abc import Iterable

from housewright.errors import listed, warn
from housewright.model.town import Plot

MOST_NAMED = 10  # plots, in one note


def note_refusals(plots: Iterable[Plot]) -> None:
    """Warns once for each kind of reason, as a city's map may hold thousands of features that are no buildings."""
    alike = defaultdict(list)
    for plot in plots:
        if plot.refusal:
            alike[re.sub(r"(?<==)[^,]*|\d[\d.,]*", "", plot.refusal)].append(plot)
    for first, *others in alike.values():
        more = f" Likewise {listed((plot.id for plot in others), MOST_NAMED)}." if others else ""
        warn(f"Nothing could be built on {first.id}. {first.refusal}{more}")
