"""`Fault`, which every check reports, and how its message names the parts of a building."""

from msgspec import Struct

from housewright.model.classical import Column
from housewright.model.geometry import Cell
from housewright.model.storey import Furniture, Opening, Room

MAX_QUOTED_LETTERS = 60


class Fault(Struct, frozen=True):
    """A broken rule. A fault of a whole storey has no place, and one of the whole building no level."""

    rule: str
    message: str
    level: int | None = None
    place: Cell | None = None
    within: str | None = None  # in a town: the plot, or else the town as a whole

    def __str__(self) -> str:
        where = "building" if self.level is None else f"storey {self.level}"
        if self.place is not None:
            where += f", cell {self.place[0]},{self.place[1]}"
        if self.within is not None:
            where = self.within if self.level is None else f"{self.within}, {where}"
        return f"{where}: {self.message} [{self.rule}]"


def quoted(text: str) -> str:
    """Text from the building's file in quotes, cut short and kept on one line."""
    return repr(text if len(text) <= MAX_QUOTED_LETTERS else text[:MAX_QUOTED_LETTERS] + "...")


def named(part: Room | Opening | Furniture | Column) -> str:
    """The words for a part in a message: its id, or a column's place, which is what one searches the file for."""
    if isinstance(part, Column):
        return f"the column at [{part.at[0]:g}, {part.at[1]:g}]"
    return f"{type(part).__name__.lower()} {quoted(part.id)}"


def corner(room: Room) -> Cell:
    """The cell at which a fault of a whole room is reported."""
    return room.rects[0][:2]
