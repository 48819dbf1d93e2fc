"""A cover as CSV: a header, and a row for each rectangle."""

import csv
import io
import re

from housewright.errors import counted, warn
from housewright.writers.covers.covered import CoveredMap, Options

_FORMULA = re.compile(r"(?!-[0-9.]+\Z)\s*[-=+@]")  # what a spreadsheet would run


def write(covered: CoveredMap, options: Options) -> bytes:
    if covered.outline_count:
        warn(
            f"{options.file} holds rectangles alone, and so lacks {counted(covered.outline_count, 'other shape')}, "
            "such as slopes. A .json file or the Tiled map has them all."
        )
    text, kinds = io.StringIO(), covered.kinds()
    table = csv.writer(text, lineterminator="\n")
    rows = (rect.tolist() for rect in covered.rects(options.units))
    table.writerow(["x", "y", "w", "h"] if kinds is None else ["x", "y", "w", "h", "kind"])
    if kinds is not None:
        inert = {kind: "'" * bool(_FORMULA.match(kind)) + kind for kind in set(kinds)}
        rows = ([*row, inert[kind]] for row, kind in zip(rows, kinds, strict=True))
    table.writerows(rows)
    return text.getvalue().encode()
