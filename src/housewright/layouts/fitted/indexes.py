"""Two spatial indexes for the fitted layout, which find what lies beside a rectangle as fast in any size of plan."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from housewright.model.geometry import Rect

MARGIN = 16  # cells past the north and west of the grid that can still be marked
BUCKET = 24  # cells a side

Box = tuple[int, int, int, int]  # a Rect, or a plain tuple like one, which is several times as quick to make


class Marks:
    """A set of cells, kept as an integer of bits for each row and for each column."""

    def __init__(self, rects: Iterable[Rect] = ()) -> None:
        self._rows: defaultdict[int, int] = defaultdict(int)
        self._columns: defaultdict[int, int] = defaultdict(int)
        for rect in rects:
            self.add(rect)

    def copy(self) -> "Marks":
        marks = Marks()
        marks._rows, marks._columns = self._rows.copy(), self._columns.copy()
        return marks

    def add(self, rect: Rect) -> None:
        x, y, w, h = rect
        across, down = ((1 << w) - 1) << (x + MARGIN), ((1 << h) - 1) << (y + MARGIN)
        for row in range(y, y + h):
            self._rows[row] |= across
        for column in range(x, x + w):
            self._columns[column] |= down

    def beside(self, rect: Box) -> bool:
        """Whether a marked cell lies against the rectangle."""
        x, y, w, h = rect
        rows, columns = self._rows, self._columns
        return bool(
            (rows[y - 1] | rows[y + h]) >> (x + MARGIN) & ((1 << w) - 1)
            or (columns[x - 1] | columns[x + w]) >> (y + MARGIN) & ((1 << h) - 1)
        )

    def within(self, rect: Rect) -> int:
        """Returns how many cells of a rectangle are marked."""
        x, y, w, h = rect
        if w < h:
            return sum(
                (self._columns[i] >> (y + MARGIN) & ((1 << h) - 1)).bit_count() for i in range(x, x + w)
            )
        return sum((self._rows[i] >> (x + MARGIN) & ((1 << w) - 1)).bit_count() for i in range(y, y + h))


class Parcels:
    """A set of rectangles that don't overlap, in the order they were added."""

    def __init__(self, rects: Iterable[Rect] = ()) -> None:
        self._all: dict[Rect, None] = {}
        self._buckets: defaultdict[tuple[int, int], dict[Rect, None]] = defaultdict(dict)
        self.area = 0
        for rect in rects:
            self.add(rect)

    def __iter__(self) -> Iterator[Rect]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __contains__(self, rect: Rect) -> bool:
        return rect in self._all

    def add(self, rect: Rect) -> None:
        self._all[rect] = None
        self.area += rect.w * rect.h
        for bucket in self._buckets_of(rect):
            bucket[rect] = None

    def remove(self, rect: Rect) -> None:
        del self._all[rect]
        self.area -= rect.w * rect.h
        for bucket in self._buckets_of(rect):
            del bucket[rect]

    def around(self, rect: Rect) -> list[Rect]:
        """Returns the parcels that overlap or touch a rectangle, and perhaps some others near it."""
        buckets = self._buckets_of(rect)
        if len(buckets) == 1:
            return list(buckets[0])
        return list({parcel: None for bucket in buckets for parcel in bucket})

    def touching(self, rect: Rect) -> list[Rect]:
        return [parcel for parcel in self.around(rect) if rect.contact(parcel)]

    def _buckets_of(self, rect: Rect) -> list[dict[Rect, None]]:
        x, y, w, h = rect
        west, east, north, south = x // BUCKET, (x + w) // BUCKET, y // BUCKET, (y + h) // BUCKET
        if west == east and north == south:
            return [self._buckets[west, north]]
        return [self._buckets[i, j] for j in range(north, south + 1) for i in range(west, east + 1)]
