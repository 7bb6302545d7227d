PYTHON ?= python3
BIN := .venv/bin
BIOME := 2.6.11

.PHONY: run test test-quick lint benchmark lock test-tools

run: .venv/.installed
	$(BIN)/endpoints-dashboard serve $(ARGS)

test: .venv/.installed-dev test-tools
	$(BIN)/pytest -n 2 $(ARGS)

test-quick: .venv/.installed-dev test-tools
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

lint: .venv/.installed-dev test-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@$(BIOME) lint --error-on-warnings assets/*.js
	shellcheck scripts/*.sh

benchmark: .venv/.installed-dev test-tools
	$(BIN)/python -m benchmarks $(ARGS)

# Pins what pyproject.toml asks for, for every platform. Needs uv.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev \
		-c requirements.txt -o requirements-dev.txt

test-tools: .venv/.installed-dev
	scripts/install-test-tools.sh

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -r requirements.txt
	$(BIN)/pip install -q --no-deps -e .
	touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	$(BIN)/pip install -q -r requirements-dev.txt
	touch $@
