"""Compiles the hot loops. They are plain Python too, so an install with no C compiler still works."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = sorted(Path("src/housewright/rectangles/kernels").glob("[!_]*.py"))

extensions = cythonize(
    [Extension(".".join(path.with_suffix("").parts[1:]), [path.as_posix()]) for path in KERNELS],
    build_dir="build",
)
for extension in extensions:
    extension.optional = True  # cythonize does not carry this over
setup(ext_modules=extensions)
