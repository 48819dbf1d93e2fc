from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import housewright as hw
from housewright.cli import main

SAMPLES = Path(__file__).parents[3] / "shared" / "data"


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves text, bytes, an array or an image under a name, in a new working folder."""
    monkeypatch.chdir(tmp_path)

    def save_as(name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray):
            np.save(path, content)
        elif hasattr(content, "save"):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save_as


@pytest.fixture
def read(save):
    """Saves a map and reads it back, as rows of # for the solid cells and dots, joined by slashes."""

    def save_and_read(name, content, **choices):
        grid = hw.read_map(save(name, content), solid=True, **choices)
        assert grid.dtype == bool
        return "/".join("".join(".#"[cell] for cell in row) for row in grid.tolist())

    return save_and_read


@pytest.fixture
def cover(save, capsys):
    return lambda line, *more: Run(main(["cover", *line.split(), *map(str, more)]), *capsys.readouterr())


@pytest.fixture
def samples():
    if not (SAMPLES / "tiled").is_dir():
        pytest.skip(f"the outside maps are not in {SAMPLES}")
    return SAMPLES
