"""A cover as JSON, with a line for each key and for each rectangle."""

from typing import Any

import msgspec
from numpy.typing import NDArray

from housewright.writers.covers.covered import CoveredMap, Options, Units
from housewright.writers.json import laid_out, on_one_line

BATCH_ROWS = 100_000  # made into Python's lists at a time


def write(covered: CoveredMap, options: Options) -> bytes:
    tile_map, proof = covered.map, covered.cover.proof
    fields: dict[str, object] = {
        "covers": covered.side,
        "method": covered.method,
        "units": options.units,
        "size": tile_map.size,
        "origin": tile_map.origin,
        "tile_size": tile_map.tile_px,
        "level": tile_map.level,
        "layers": tile_map.layers or None,
        "offset": tile_map.offset_px if any(tile_map.offset_px) else None,
        "max_size": covered.max_size,
        "left_out": covered.outline_count,
        "count": len(covered.cover.rects),
        "rects": _rows(covered.rects(options.units), b"\n    "),
        "kinds": covered.kinds(),
        "shapes": _shapes(covered, options.units) if covered.outline_count else None,
        "lower_bound": covered.cover.lower_bound,
        "seams": covered.cover.seams,
        "positions": covered.cover.positions,
    }
    if proof:
        counts = "lower_bound", "concave_corners", "independent_chords", "components", "holes"
        matching = _rows(covered.points(proof.matching), b"")
        fields["proof"] = {name: getattr(proof, name) for name in counts} | {"matching": matching}
    return laid_out({key: on_one_line(value) for key, value in fields.items() if value is not None}) + b"\n"


def _shapes(covered: CoveredMap, units: Units) -> msgspec.Raw:
    entries = (
        on_one_line(outline._asdict() | ({} if kind is None else {"kind": kind}))
        for outline, kind in covered.outlines(units)
    )
    return msgspec.Raw(laid_out(list(entries), depth=1))


def _rows(rows: NDArray[Any], margin: bytes) -> msgspec.Raw:
    batches = (rows[start : start + BATCH_ROWS].tolist() for start in range(0, len(rows), BATCH_ROWS))
    pieces = (msgspec.json.encode(batch)[1:-1].replace(b"[", margin + b"[") for batch in batches)
    return msgspec.Raw(b"[%s%s]" % (b",".join(pieces), margin[:-2] if len(rows) else b""))
