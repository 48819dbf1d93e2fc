"""A map as an array that numpy saved."""

from pathlib import Path
from tokenize import TokenError

import numpy as np

from housewright.errors import HousewrightError
from housewright.readers.maps.layers import Layer, distinct
from housewright.readers.maps.table import number_name, valued_layer
from housewright.readers.maps.tilemap import refuse_oversize
from housewright.readers.maps.tiles import Tile

HOW = "Save a grid of booleans or numbers with numpy.save."


def read_npy(path: Path) -> Layer:
    """In booleans, true is free, as `NavMesh` takes it. In numbers, 0 is free, as in CSV."""
    try:
        with path.open("rb") as file:
            is_first_version = np.lib.format.read_magic(file) == (1, 0)
            header = (
                np.lib.format.read_array_header_1_0
                if is_first_version
                else np.lib.format.read_array_header_2_0
            )
            shape, _, dtype = header(file)
            if len(shape) != 2 or min(shape) < 1 or dtype.kind not in "biuf":
                raise HousewrightError(f"The array has the shape {shape} and the type {dtype}. {HOW}")
            refuse_oversize(shape[1], shape[0])
        values = np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    except (ValueError, EOFError, SyntaxError, TokenError):
        raise HousewrightError(f"This is not a .npy array, or it is cut short. {HOW}") from None
    except OSError as error:
        raise HousewrightError(f"{error.strerror}. Check the file's name and its permissions.") from None
    found, codes = distinct(values.view(np.uint8) if dtype.kind == "b" else values)
    if dtype.kind == "b":
        return Layer(codes, [Tile.plain("true" if value else "false", not value) for value in found])
    if np.isnan(float(found[-1])):
        raise HousewrightError("The array has NaN in it. Replace that with 0 for free or 1 for solid.")
    return valued_layer(codes, [number_name(value) for value in found])
