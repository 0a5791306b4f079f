PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test check bench docs

run: .venv/installed  ## Open the table in a browser
	$(BIN)/tussle serve $(ARGS)

demo: .venv/installed  ## Referee a short fight in each game
	$(BIN)/python examples/demo.py

test: .venv/developing  ## Run the tests
	$(BIN)/python tests/web/get_chromium.py
	$(BIN)/python -m compileall -q src  # or PYTHONDONTWRITEBYTECODE slows every subprocess
	$(BIN)/pytest -n auto --dist worksteal -q

check: .venv/developing  ## Lint, type-check, and check that imports point down
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/developing  ## Measure the speed targets
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/installed  ## Write the references of the rules and of the Python types
	PYTHONUTF8=1 $(BIN)/tussle rules oath --markdown > docs/oath.md
	PYTHONUTF8=1 $(BIN)/tussle rules aftermath --markdown > docs/aftermath.md
	PYTHONUTF8=1 $(BIN)/tussle rules 5e --markdown > docs/5e.md
	PYTHONUTF8=1 $(BIN)/tussle rules pf1 --markdown > docs/pf1.md
	PYTHONUTF8=1 $(BIN)/python -m tools.python_types > docs/python-types.md

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/developing: pyproject.toml requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt
	touch $@ .venv/installed
