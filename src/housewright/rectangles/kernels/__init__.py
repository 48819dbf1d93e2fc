"""The hot loops, in Cython's pure-Python mode. Each module here is compiled where there is a C compiler.

A kernel is plain Python, and the `.pxd` file beside it gives the C types. So nothing imports Cython at run
time, and mypy checks the kernels like any other code. Arrays come in as memoryviews, which index at C speed
when compiled, and give Python's own numbers when not.
"""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec
from pkgutil import iter_modules


def compiled() -> bool:
    """Whether every kernel runs as machine code."""
    specs = (find_spec(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return all(spec and isinstance(spec.loader, ExtensionFileLoader) for spec in specs)
