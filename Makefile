# Each target sets up what it needs in .venv.

PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint

demo: .venv/demo-ready
	$(BIN)/crosstable demo $(ARGS)

# Hundreds of child processes start, so they must find bytecode. Many tests mostly wait, so four workers suit
# even two cores, and those tests come early in the order of the files.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses=4 --dist=loadfile --no-loadscope-reorder

test: .venv/kernels
	$(PYTEST) -m "not slow" $(ARGS)

# The long scenarios: outages, fuzzing, and axe, which comes from npm, on every page.
test-slow: .venv/kernels $(if $(shell command -v npm),node_modules/.package-lock.json)
	$(PYTEST) -m slow $(ARGS)

# The pages' scripts are checked with Node's tools, so this target needs npm.
lint: .venv/lint-ready node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff check --preview --select PLC2701 tests
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports
	npm run --silent check
	npm run --silent safari

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Crosstable needs Python 3.11 or newer; try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/demo-ready: pyproject.toml hatch_build.py | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/%-ready: pyproject.toml hatch_build.py | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

# Or each worker would compile them.
.venv/kernels: .venv/test-ready $(wildcard src/crosstable/search/compiled/*.py)
	$(BIN)/python -c 'import crosstable.search as search; search.warm_up()'
	touch $@

node_modules/.package-lock.json: package.json
	npm install --no-audit --no-fund
