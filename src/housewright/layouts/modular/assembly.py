"""A modular building while it is put together: its modules so far, their exits, and the ground kept clear."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy

from housewright.layouts.modular.pieces import KitPattern, KitPiece
from housewright.layouts.modular.stock import KitStock
from housewright.model.geometry import Cell, Rect
from housewright.model.levels import above_ground, on_ground
from housewright.model.openings import OpeningKind
from housewright.solids.exits import Doorway
from housewright.solids.stacks import Walling

APPROACH_M = 3.0  # kept clear before an outside door
PROSPECT_M = 2.0  # and before an open side

Limit = Callable[[KitPiece, "Assembly"], bool]  # whether the site has room for a piece


class Assembly:
    """The modules of a building so far, indexed by storey and by cell. Modules are added, and never removed."""

    def __init__(self, stock: KitStock, scheme: list[Walling], limit: Limit, plot: Sequence[Rect]) -> None:
        """Starts with no modules. `plot` is the ground that the house is to spread over, if it has any."""
        self.plot = plot
        self.stock, self.scheme, self.limit, self.cell = stock, scheme, limit, stock.brief.cell
        self.wallings: dict[KitPiece, Walling] = {}  # every piece, from the entrance on
        self.depth: dict[KitPiece, int] = {}  # how many doors and stairs from the entrance
        self.counts: Counter[str] = Counter()
        self.heights: dict[int, float] = {}
        self.extent: Rect | None = None
        self.pieces: defaultdict[int, list[KitPiece]] = defaultdict(list)
        self.piece_at: defaultdict[int, dict[Cell, KitPiece]] = defaultdict(dict)
        self.bearing: defaultdict[int, set[Cell]] = defaultdict(set)  # what a storey's rooms may stand on
        self.kept: defaultdict[int, list[Rect]] = defaultdict(list)  # clear of modules
        self.flights: defaultdict[int, set[Cell]] = defaultdict(set)
        self.tall: defaultdict[int, set[Cell]] = defaultdict(set)  # furniture that would hide a window
        self.stairs: list[tuple[int, tuple[Cell, ...]]] = []  # the lower level, and the path
        self.exits: dict[tuple[int, Doorway], KitPiece] = {}
        self.ways: dict[tuple[int, Doorway], OpeningKind] = {}  # the exits in use

    def copy(self) -> "Assembly":
        """Returns a copy to which pieces can be added without changing this one."""
        other = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, defaultdict):
                by_level = {level: copy(each) for level, each in value.items()}
                setattr(other, name, defaultdict(value.default_factory, by_level))
            elif isinstance(value, dict | list):
                setattr(other, name, copy(value))
        return other

    def add(self, piece: KitPiece, walling: Walling, depth: int) -> None:
        level, rect, cells = piece.level, piece.rect, piece.rect.cells()
        self.wallings[piece], self.depth[piece] = walling, depth
        self.counts[piece.pattern.name] += 1
        self.heights.setdefault(level, piece.module.height)
        self.extent = Rect.enclosing([rect, self.extent or rect])
        self.pieces[level].append(piece)
        self.piece_at[level].update(dict.fromkeys(cells, piece))
        self.exits.update({(level, doorway): piece for doorway in piece.doorways().values()})
        hanging = self.hanging(piece)
        if piece.module.built_over and not piece.module.railed:
            self.bearing[level + 1].update(set(cells).difference(hanging))
        for lower in range(level + 1):
            self.kept[lower] += self.prospects(piece)
            if hanging and lower < level:
                self.kept[lower].append(Rect.around(hanging))

    def join(self, level: int, doorway: Doorway) -> None:
        self.ways[level, doorway] = self.ways[level, doorway.facing] = "door"

    def lead_out(self, doorway: Doorway, kind: OpeningKind) -> None:
        self.ways[0, doorway] = kind
        self.kept[0].append(self.approach(doorway))

    def add_stair(self, level: int, path: tuple[Cell, ...]) -> None:
        self.stairs.append((level, path))
        for end in (level, level + 1):
            self.flights[end].update(path[1:-1])

    def hanging(self, piece: KitPiece) -> list[Cell]:
        """Returns the cells of an upper piece that nothing below bears."""
        cells = piece.rect.cells() if above_ground(piece.level) else []
        bearing = self.bearing[piece.level]
        return [cell for cell in cells if cell not in bearing]

    def approach(self, doorway: Doorway) -> Rect:
        """Returns the ground that is kept clear before an outside door."""
        lane = Rect(*doorway.cell, 1, 1).beyond(doorway.side, round(APPROACH_M / self.cell))
        return Rect.enclosing(lane.beyond(end) for end in doorway.span.ends)

    def prospects(self, piece: KitPiece) -> list[Rect]:
        """Returns the ground that is kept clear before each railed side of a piece."""
        return [piece.rect.beyond(side, round(PROSPECT_M / self.cell)) for side in piece.railed()]

    def is_clear(self, level: int, rect: Rect) -> bool:
        return not any(rect.overlap(piece.rect) for piece in self.pieces[level])

    def around(self, level: int, cells: Iterable[Cell]) -> list[KitPiece]:
        """The pieces on some cells, each once."""
        return list(dict.fromkeys(filter(None, map(self.piece_at[level].get, cells))))

    def meeting(self, pattern: KitPattern, level: int, doorway: Doorway) -> Iterator[KitPiece]:
        """Yields a module turned and set down in each way that puts one of its exits at a doorway."""
        if not pattern.goes_on(level) or pattern.module.height != self.heights[level]:
            return
        (x, y), wanted = doorway
        for turns, (column, row), (width, depth) in pattern.facing[wanted]:
            yield KitPiece(pattern, level, Rect(x - column, y - row, width, depth), turns)

    def sockets(self) -> Iterator[tuple[KitPiece, Doorway]]:
        """Yields the exits at which a module might be added, with their pieces: spare exits and roof-space doors."""
        for (level, doorway), piece in self.exits.items():
            leads_out = on_ground(level) and (level, doorway) in self.ways
            is_blocked = doorway.beyond in self.piece_at[level] or doorway.cell in self.flights[level]
            if not (leads_out or is_blocked):
                yield piece, doorway
