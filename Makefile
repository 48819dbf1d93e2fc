# Each target makes the virtual environment that it needs. `make test PYTHON=python3.13` picks the Python.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
CODE := $(wildcard src tests scripts benchmarks examples/extension)
# An editable install compiles these in place, and Python prefers the compiled copy. So an edit must install again.
KERNELS := setup.py $(wildcard $(addprefix src/housewright/rectangles/kernels/*.,py pxd))

.PHONY: demo test lint bench

demo: $(VENV)/.installed
	$(BIN)/housewright build house --seed 7 -o out/house.png -o out/house.glb -o out/house.json

test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check $(CODE)
	$(BIN)/ruff format --check $(CODE)
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy examples/extension/housewright_almshouse
	$(BIN)/lint-imports

# make bench ARGS='--quick --data FOLDER'
bench: $(VENV)/.installed-dev
	$(INSTALL) tcod w9-pathfinding
	npm install --prefix benchmarks/cover-peers --no-audit --no-fund
	npm install --prefix tests/engines --no-audit --no-fund
	$(BIN)/python benchmarks/all.py $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Housewright needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt $(KERNELS) | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt $(KERNELS) | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.installed
