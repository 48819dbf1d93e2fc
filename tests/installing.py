"""Installs packages of extensions in a folder, which a test then puts on Python's path."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

EXAMPLE = Path(__file__).parents[1] / "examples" / "extension"


def install_example(folder):
    """With pip, from a copy, as a build leaves files in its source."""
    with TemporaryDirectory() as temporary:
        source = shutil.copytree(EXAMPLE, Path(temporary, "source"))
        flags = ["--quiet", "--no-index", "--no-build-isolation", "--no-deps", "--no-cache-dir"]
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
        subprocess.run([*pip, "install", *flags, "--target", folder, source], check=True)


def add_package(folder, name, source, points):
    """Writes a package of one module as pip would. `points` has, for each kind, pairs of NAME=ATTRIBUTE."""
    (folder / f"{name}.py").write_text(source, "utf-8")
    (record := folder / f"{name}-1.dist-info").mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    tables = (
        "\n".join([f"[housewright.{kind}]", *(pair.replace("=", f" = {name}:") for pair in pairs.split())])
        for kind, pairs in points.items()
    )
    (record / "entry_points.txt").write_text("\n".join(tables))
