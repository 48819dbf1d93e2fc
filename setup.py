"""Compiles the hot loops. They are plain Python too, so an install with no C compiler still works."""

import os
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
    if os.name == "posix":
        extension.extra_compile_args = ["-g0"]  # debugging symbols are a third of the time to compile
setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
