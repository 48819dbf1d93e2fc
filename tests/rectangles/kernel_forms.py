"""Runs a test on the cover's kernels as machine code, and again as the Python that an install without a compiler runs.

The second run also checks every index, which the first does not.
"""

import os
import runpy
from pathlib import Path

import pytest

from housewright.rectangles import kernels, optimal, scanner, seams


@pytest.fixture(params=["compiled", "plain"])
def either_form(request, monkeypatch):
    if request.param == "compiled":
        if not kernels.compiled():
            stop = pytest.fail if os.environ.get("HOUSEWRIGHT_REQUIRE_COMPILED") else pytest.skip
            stop("the kernels are not compiled: install a C compiler, then the package again")
        return
    for caller in optimal, scanner, seams:
        for name, value in vars(caller).items():
            package, _, kernel = str(getattr(value, "__module__", "")).rpartition(".")
            if package == kernels.__name__:
                source = runpy.run_path(Path(kernels.__file__).with_name(f"{kernel}.py"))
                monkeypatch.setattr(caller, name, source[name])
