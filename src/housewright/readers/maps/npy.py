"""Reads a map from an array that numpy saved."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from housewright.errors import HousewrightError
from housewright.readers.maps.layers import Layer, distinct
from housewright.readers.maps.table import number_name, valued_layer
from housewright.readers.maps.tilemap import refuse_oversize
from housewright.readers.maps.tiles import Tile


def read_npy(values: NDArray[Any]) -> Layer:
    """The array as a layer. In booleans true is free, as `NavMesh` takes it. In numbers 0 is free, as in CSV."""
    refuse_oversize(values.shape[1], values.shape[0])
    found, codes = distinct(values.view(np.uint8) if values.dtype.kind == "b" else values)
    if values.dtype.kind == "b":
        return Layer(codes, [Tile.plain("true" if value else "false", not value) for value in found])
    if np.isnan(float(found[-1])):
        raise HousewrightError("The array has NaN in it. Replace that with 0 for free or 1 for solid.")
    return valued_layer(codes, [number_name(value) for value in found])
