"""Reads a heightmap."""

from pathlib import Path

from housewright.model.brief import Brief
from housewright.model.relief import Relief


def read_relief(path: Path, brief: Brief) -> Relief:
    raise NotImplementedError
