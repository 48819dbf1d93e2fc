"""Buildings drawn as text, for tests to state what they mean."""

from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.outline import rects_of
from housewright.model.plan import stacked
from housewright.model.stair import Stair
from housewright.model.storey import Room


def letters(drawing):
    """The cells of each letter of a drawing, in which a dot is the outside."""
    cells = {}
    for y, row in enumerate(drawing.split()):
        for x, letter in enumerate(row):
            if letter != ".":
                cells.setdefault(letter, []).append((x, y))
    return cells


def sketch(*drawings, kinds=None, openings=(), paths=(), brief=None, cell=1.0):
    """A drawing and a list of openings for each storey, and a stair's path for each but the top.

    A room's id is its letter and its level, as in A0.
    """
    kinds = kinds or {}
    storeys = []
    for level, drawing in enumerate(drawings):
        rooms = [
            Room(
                f"{letter}{level}",
                kinds.get(letter, "room"),
                rects_of(cells),
                kinds.get(letter) != "courtyard",
            )
            for letter, cells in letters(drawing).items()
        ]
        storeys.append(stacked(level, 2.8, rooms, openings[level] if level < len(openings) else ()))
    stairs = [
        Stair((level, level + 1), rects_of(path[1:-1]), tuple(path)) for level, path in enumerate(paths)
    ]
    rows = drawings[0].split()
    return Building(
        brief=brief or Brief(layout="drawn"),
        cell=cell,
        size=(len(rows[0]), len(rows)),
        storeys=tuple(storeys),
        stairs=tuple(stairs),
    )
