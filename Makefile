# Thin wrappers around uv. If uv is missing, it is installed into .tools first.
PYTHON ?= python3
UV ?= $(shell command -v uv || echo .tools/bin/uv)
BIN := .venv/bin

# The tests start hundreds of processes, and each takes three times as long with no bytecode kept.
unexport PYTHONDONTWRITEBYTECODE

# uv's cache cannot tell that the compiled modules were deleted from the checkout.
REBUILD = $(if $(wildcard src/guildhall/_compiled.stamp),,--reinstall-package guildhall-tabletop)

.PHONY: run test quick lint soak build

run: $(UV)
	@echo "Setting up. The first run compiles the rules, which takes a few minutes."
	$(UV) sync --inexact --no-dev $(REBUILD)
	$(BIN)/guildhall serve $(ARGS)

test: build
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

# For everyday work: runs the source as it is, with no compiling.
quick: $(UV)
	$(UV) sync --inexact --all-extras --no-install-project
	GUILDHALL_INTERPRETED=1 PYTHONPATH=$(CURDIR)/src $(BIN)/pytest -m "not install" $(ARGS)

lint: $(UV)
	$(UV) sync --inexact --all-extras --no-install-project
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/deptry src
	PYTHONPATH=src $(BIN)/lint-imports

soak: build
	GUILDHALL_SOAK=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

build: $(UV)
	$(UV) sync --inexact --all-extras $(REBUILD)

.tools/bin/uv:
	@echo "Fetching uv into .tools."
	@{ $(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv; } \
	  || { rm -rf .tools; $(PYTHON) -m pip install --quiet --target .tools uv; } \
	  || { echo "Fetching uv needs Python's venv or pip module (Debian: python3-venv)."; exit 1; }
