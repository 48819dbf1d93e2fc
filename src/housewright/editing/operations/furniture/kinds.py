"""Makes new pieces of a kind: in each size that it comes in, or as a plain prop if it has no design."""

import re

from msgspec.structs import replace

from housewright.errors import HousewrightError, shown
from housewright.model.building import Building
from housewright.model.edits import Where
from housewright.model.furniture import Design
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture
from housewright.model.things import new_ids, things_in
from housewright.stages.furnishing.figures import cells_for
from housewright.stages.furnishing.stock import AvailableFurniture, bulk_of

POOLS_M = ((3.0, 2.0), (2.0, 2.0), (2.0, 1.0))  # the sizes of a new pool, of which it has the first that fits
PLAIN_PROP = Design((0.7, 0.7), 0.9)  # a box that takes one cell of any size
MOST_LETTERS = 60  # in the name of a kind


def with_kind(building: Building, text: str) -> tuple[Building, str]:
    """The kind that some text names, after a building that has a design for it. A new kind is a plain prop."""
    designs = AvailableFurniture(building).designs
    kind = text if text in designs else "-".join(text.lower().split())
    if kind in designs or kind == "pool":
        return building, kind
    if len(kind) > MOST_LETTERS or not kind.isprintable() or not any(map(str.isalnum, kind)):
        raise HousewrightError(
            f"{shown(text)} can't be a kind of piece, which is named in words of up to {MOST_LETTERS} letters in all."
        )
    return replace(building, designs=building.designs | {kind: PLAIN_PROP}), kind


def new_id(building: Building, kind: str) -> str:
    """An id for a new piece, of nothing but letters, digits and hyphens."""
    return new_ids(building).next(" ".join(re.findall(r"[^\W_]+", kind.replace("'", ""))) or "piece")


def kind_for(building: Building, kind: str, where: Where) -> str:
    """The form that a painting or a safe takes in a place: on a chimney breast, or in the wall behind a picture."""
    host = things_in(building)[where.beside].thing if where.beside else None
    is_tall = isinstance(host, Furniture) and building.is_tall(host)
    if kind == "painting" and where.relation == "over" and isinstance(host, Furniture) and is_tall:
        return "mantel-painting" if host.blocks and building.design(host).light else kind
    if kind == "safe" and where.relation == "behind" and isinstance(host, Furniture) and is_tall:
        return kind if host.blocks else "wall-safe"
    return kind


def new_pieces(building: Building, kind: str, id: str | None = None) -> list[Furniture]:
    """A piece of a kind, facing south, and then one of each smaller size. Without an `id`, each has a new one."""
    if kind == "pool":
        sizes = dict.fromkeys((cells_for(w, building.cell), cells_for(h, building.cell)) for w, h in POOLS_M)
        return [Furniture(id or new_id(building, kind), kind, Rect(0, 0, *size)) for size in sizes]
    stock, pieces = AvailableFurniture(building), list[Furniture]()
    for each in (kind, *_smaller(stock, kind)):
        design = stock.designs[each]
        rect = Rect(0, 0, *(cells_for(length, building.cell) for length in design.size))
        if not pieces or rect.area < pieces[-1].rect.area:
            name = id or new_id(building, each)
            pieces.append(Furniture(name, each, rect, Side.SOUTH, design.blocks, design.hides))
    return pieces


def _smaller(stock: AvailableFurniture, kind: str) -> list[str]:
    """The smaller kinds that are like one, as a single bed is like a bed, the largest first."""
    others = sorted(stock.designs.keys() & {*stock.stand_ins(kind), f"small-{kind}"})
    bulks = {k: bulk_of(stock.designs[k]) for k in others if k.split("-")[-1] == kind.split("-")[-1]}
    return sorted((k for k in bulks if bulks[k] < bulk_of(stock.designs[kind])), key=lambda k: -bulks[k])
