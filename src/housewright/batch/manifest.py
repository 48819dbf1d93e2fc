"""A batch's manifest.csv, with a row of measures for each seed.

A row is added only once its files are whole, so the manifest also tells a later run what is done.
"""

import csv
import io
import os
from array import array
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec
from msgspec import Struct, structs

from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.summary import extent_of, floor_m2

NAME = "manifest.csv"

Status = Literal["built", "refused", "failed"]  # a seed that failed is tried again by the next run


class Row(Struct, frozen=True):
    seed: int
    status: Status
    storeys: int | None = None
    rooms: int | None = None
    floor_m2: float | None = None
    width_m: float | None = None
    depth_m: float | None = None
    doors: int | None = None
    windows: int | None = None
    stairs: int | None = None
    furniture: int | None = None
    guards: int | None = None
    loot: int | None = None
    turns: int | None = None
    bytes: int = 0
    files: str = ""  # their names, which hold no space, with spaces between
    reason: str = ""

    @staticmethod
    def of(building: Building, files: dict[str, int]) -> "Row":
        """The row for a finished building. `files` gives the size in bytes of each of its files, by name."""
        storeys, heist, cell = building.storeys, building.heist, building.cell
        openings = [opening for storey in storeys for opening in storey.openings]
        extent = extent_of(building)
        return Row(
            building.brief.seed,
            "built",
            storeys=len(building.main_storeys),
            rooms=sum(not room.void for storey in storeys for room in storey.rooms),
            floor_m2=round(floor_m2(building), 2),
            width_m=round(extent.w * cell, 2),
            depth_m=round(extent.h * cell, 2),
            doors=sum(opening.has_leaf for opening in openings),
            windows=sum(opening.is_window for opening in openings),
            stairs=len(building.stairs),
            furniture=sum(len(storey.furniture) for storey in storeys),
            guards=len(heist.guards) if heist else None,
            loot=sum(piece.value for piece in heist.loot) if heist else None,
            turns=len(heist.solution) - 1 if heist else None,
            bytes=sum(files.values()),
            files=" ".join(files),
        )


class Manifest:
    """The manifest of one folder. Only the position of each seed's row in the file is kept in memory."""

    def __init__(self, folder: Path, first: int, limit: int) -> None:
        """Drops the rows that are torn or failed, or whose files are not whole. `limit` bounds the count.

        Refuses a manifest with a column or a line of the user's own, which writing it again would lose.
        """
        self._path, self._first = folder / NAME, first
        self._places = array("q")  # by seed, from the first; 0 where there is no row
        self.tally = Counter[str]()  # by status
        if self._path.exists():
            with self._path.open("rb") as file:
                if (header := _fields(file.readline())) and header != list(Row.__struct_fields__):
                    raise HousewrightError(
                        f"{self._path} does not start with the names of batch's own columns, parted by commas. "
                        "Move it away, and it is made again."
                    )
                for number, line in enumerate(iter(file.readline, b""), start=2):
                    row = _row(line)
                    if row and 0 <= row.seed - first < limit:
                        if row.seed not in self and _is_done(row, folder):
                            self._note(row, file.tell() - len(line))
                    elif not _is_blank_or_torn(line):
                        raise HousewrightError(
                            f"{self._path}, line {number}, is not a row of this batch, and would be lost. "
                            "Move the file away, and it is made again."
                        )
        self.sort()

    def __contains__(self, seed: int) -> bool:
        return seed - self._first < len(self._places) and self._places[seed - self._first] > 0

    def add(self, row: Row) -> None:
        with self._path.open("ab") as file:
            place = file.tell()
            file.write(_line(structs.astuple(row)))
        self._note(row, place)

    def sort(self) -> None:
        """Rewrites the file in the order of the seeds, whole or not at all, and a row at a time."""
        draft = self._path.with_name(".housewright-manifest.part")
        self._path.touch()
        with self._path.open("rb") as old, draft.open("wb") as new:
            new.write(_line(Row.__struct_fields__))
            places = array("q", (place and _copy(old, place, new) for place in self._places))
            new.flush()
            os.fsync(new.fileno())
        draft.replace(self._path)
        self._places = places

    def _note(self, row: Row, place: int) -> None:
        index = row.seed - self._first
        self._places.extend([0] * (index + 1 - len(self._places)))
        self._places[index] = place
        self.tally[row.status] += 1


def _is_done(row: Row, folder: Path) -> bool:
    """Whether a row's seed needs no more work: it was refused, or its files are there at their full size."""
    if row.status != "built":
        return row.status == "refused"
    try:
        return 0 < row.bytes == sum((folder / name).stat().st_size for name in row.files.split())
    except (OSError, ValueError):
        return False


def _is_blank_or_torn(line: bytes) -> bool:
    """Whether a line is empty, or was cut short by a stopped run, or has the zero bytes of a power cut."""
    return not line.strip(b", \t\r\n") or b"\0" in line or (line[:1].isdigit() and not line.endswith(b"\n"))


def _copy(old: BinaryIO, place: int, new: BinaryIO) -> int:
    """Copies the row at `place` to the new file, and returns its position there, or 0 if it is no longer a row."""
    old.seek(place)
    row, moved = _row(old.readline()), new.tell()
    if row is None:  # someone has edited the file since it was read
        return 0
    new.write(_line(structs.astuple(row)))
    return moved


def _line(values: Iterable[object]) -> bytes:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerow(values)
    return text.getvalue().encode("utf-8", "replace")


def _fields(line: bytes) -> list[str]:
    try:
        return next(csv.reader([line.decode("utf-8-sig", "replace")]), [])
    except csv.Error:
        return []


def _row(line: bytes) -> Row | None:
    fields = _fields(line)
    if not line.endswith(b"\n") or len(fields) != len(Row.__struct_fields__):
        return None
    named = {key: text for key, text in zip(Row.__struct_fields__, fields, strict=True) if text}
    try:
        return msgspec.convert(named, Row, strict=False)
    except msgspec.ValidationError:
        return None
