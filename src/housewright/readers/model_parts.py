"""Finds the files that a 3D model names, for trimesh, which would pass over a missing one in silence."""

import os
import re
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from trimesh.resolvers import FilePathResolver

from housewright.errors import HousewrightError
from housewright.readers import images
from housewright.readers.files import beside, is_confined, read_bytes, read_text

_MAP_OPTIONS = re.compile(r"(?:-[a-z]+(?: +(?:[-+.\d]+|on|off))+ +)*")  # as in map_Kd -s 2 2 1 oak.png


class PartFinder(FilePathResolver):
    """Opens a model's other files for trimesh. `failures` says what was wrong with each that could not be read."""

    def __init__(self, model: Path, limit_bytes: int) -> None:
        super().__init__(str(model))
        self._model, self._limit_bytes = model, limit_bytes
        self.failures: list[str] = []

    def get(self, name: str) -> bytes:
        """The content of the file that the model calls by that name. A file of materials comes as UTF-8."""
        name = name.strip()
        name = _MAP_OPTIONS.sub("", name, count=1) if self._model.suffix.lower() == ".obj" else unquote(name)
        file = beside(self._model, name)
        if file.suffix.lower() not in {".mtl", *images.EXTENSIONS}:
            return read_bytes(file, "model", self._limit_bytes) if is_confined() else bytes(super().get(name))
        # Exporters write the whole path on the artist's machine, and the file then travels beside the model.
        moved = self._model.parent / PureWindowsPath(name).name
        file = file if is_confined() or os.path.isfile(file) else moved  # noqa: PTH113 (Path.is_file raises on a long name)
        try:
            if file.suffix.lower() == ".mtl":
                return read_text(file, "material", self._limit_bytes).encode()
            return read_bytes(file, "texture", self._limit_bytes)
        except HousewrightError as failure:
            self.failures.append(str(failure))
            raise
