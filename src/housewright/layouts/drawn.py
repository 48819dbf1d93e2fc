"""The `drawn` layout, which builds the user's own plan from text: one drawing a storey, and one letter a room."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from housewright.errors import HousewrightError
from housewright.layouts.plot import require_home_cell
from housewright.model.brief import Brief
from housewright.model.geometry import Cell, regions
from housewright.model.kinds import RoomKind
from housewright.model.levels import on_ground
from housewright.model.limits import MAX_STOREYS
from housewright.model.outline import holes, rects_of, refuse_oversized
from housewright.model.plan import Ids, Plan, courtyards, partnered, stacked
from housewright.model.site import Site
from housewright.model.storey import Room, Storey
from housewright.solids.stairs.fitting import fit_stairs

OUTSIDE = ". "
SPACED_OUT = re.compile(r"\S(?:[ \t,;]\S)*[,;]?")  # a row typed as "A A B", or pasted from a spreadsheet


def lay_out(brief: Brief, site: Site | None, rng: Random) -> Plan:
    require_home_cell(brief)
    if not brief.drawings:
        raise HousewrightError(
            "The drawn layout needs `drawings` in its brief. `housewright briefs drawn` prints one to edit."
        )
    if len(brief.drawings) > MAX_STOREYS:
        raise HousewrightError(
            f"There are {len(brief.drawings)} drawings, and at most {MAX_STOREYS} storeys."
        )
    if site or brief.size:
        raise HousewrightError("A drawn plan is its own outline. Leave out the size and the footprint.")
    drawings = _rows(brief.drawings)
    count = brief.storeys or len(drawings)
    drawings = (drawings + drawings[-1:] * count)[:count]  # further storeys repeat the top one
    size = max(len(row) for rows in drawings for row in rows), max(len(rows) for rows in drawings)
    refuse_oversized(*size, count)

    ids = Ids()
    storeys: list[Storey] = []
    for level, rows in enumerate(drawings):
        rooms = (
            room for room in _rooms(rows, level, brief, ids) if not (storeys and _is_air(room, storeys[-1]))
        )
        storeys.append(stacked(level, brief.height, list(rooms)))
    for below, above in pairwise(storeys):
        _require_support(below, above)
    return Plan(size, tuple(storeys), fit_stairs(storeys, brief, rng), partnered(storeys, brief))


def _rows(drawings: Sequence[str]) -> list[list[str]]:
    """Each drawing's rows, without blank lines or the indent that all the drawings share."""
    storeys = [[row.rstrip() for row in drawing.splitlines() if row.strip()] for drawing in drawings]
    for level, rows in enumerate(storeys):
        if not "".join(rows).strip(OUTSIDE):
            raise HousewrightError(
                f"The drawing of storey {level} has no room in it. Draw each room as a letter."
            )
    every_row = [row for rows in storeys for row in rows]
    indent = min(len(row) - len(row.lstrip()) for row in every_row)
    step = 2 if all(SPACED_OUT.fullmatch(row[indent:]) for row in every_row) else 1
    return [[row[indent::step] for row in rows] for rows in storeys]


def _rooms(rows: list[str], level: int, brief: Brief, ids: Ids) -> Iterator[Room]:
    """Yields the rooms of one drawing. A letter in two places makes two, and an enclosed gap is a courtyard."""
    letters: defaultdict[str, list[Cell]] = defaultdict(list)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter not in OUTSIDE:
                letters[letter].append((x, y))
    for letter, cells in letters.items():
        kind = _entry_called(_name_of(letter, cells[0], level, brief), brief)
        for part in regions(cells):
            yield Room(ids.next(kind.kind), kind.kind, rects_of(part), kind.roofed, name=kind.name)
    if on_ground(level):
        yield from courtyards(holes({cell for cells in letters.values() for cell in cells}), ids)


def _is_air(room: Room, below: Storey) -> bool:
    """Whether an open room upstairs is only the air over a court or a roof, and is no terrace to walk on."""
    floored = all((under := below.room_at.get(cell)) and under.load_bearing for cell in room.cells())
    return not room.indoors and (room.kind == "courtyard" or not floored)


def _entry_called(name: str, brief: Brief) -> RoomKind:
    """Returns the entry that has a name as its label, or else as its kind."""
    labelled = (entry for entry in brief.rooms if (entry.name or entry.kind).lower() == name)
    return next(labelled, None) or brief.kind(name)


def _name_of(letter: str, cell: Cell, level: int, brief: Brief) -> str:
    if kind := brief.legend.get(letter) or brief.legend.get(letter.swapcase()):
        return kind
    if not brief.legend and letter.isalnum():
        return "room"
    raise HousewrightError(
        f"The drawing of storey {level} has {letter!r} in row {cell[1] + 1}, and the legend does not say what "
        "that is. Add it to the legend. A dot is the outside, and walls are not drawn."
    )


def _require_support(below: Storey, above: Storey) -> None:
    for (x, y), room in above.room_at.items():
        under = below.room_at.get((x, y))
        if not (under and under.load_bearing):
            raise HousewrightError(
                f"The {room.kind} on storey {above.level} hangs in the air at row {y + 1}, column {x + 1}. Draw a "
                "roofed room under it. The drawings line up at their top left corners: pad them with dots."
            )
