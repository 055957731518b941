PYTHON ?= python3
WORKERS ?= 2
BIN := .venv/bin

.PHONY: install demo test lint pins

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --upgrade pip
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable . --group dev
	touch $@

demo: install
	$(BIN)/python examples/demo.py $(if $(IMAGES),"$(IMAGES)")

test: install
	$(BIN)/python -m pytest --numprocesses $(WORKERS) --dist loadgroup $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Records the versions that are in .venv now.
pins:
	$(BIN)/python -m pip list --format=freeze --exclude denota > constraints.txt
