PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
CAROM := PYTHONPATH=app $(PYTHON)
BENCHMARKS ?= geometry space world startup sandbox

.PHONY: run setup pack test test-browsers check browser bench pictures

run: ## Fetch the runtime if need be, then serve the lab. ARGS="--port 9000 --no-open"
	@$(CAROM) -m carom $(ARGS)

setup: ## Fetch the runtime and make bytecode, so that index.html opens with no network
	@$(CAROM) -m carom.cli.runtime

pack: ## Refresh pyscript.toml and static/sources.pack.js after a change to the sources
	@$(CAROM) -m carom.cli.packs

$(VENV)/%.installed: requirements/%.txt
	test -x $(BIN)/python || { $(CAROM) -m carom --version && $(PYTHON) -m venv $(VENV); }
	$(BIN)/python -m pip install --quiet --require-hashes -r $<
	touch $@

check: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

browser: $(VENV)/dev.installed setup
	@$(BIN)/python -m tests.support.browsers

test: check browser ## Lint, types, native tests and browser tests
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

test-browsers: $(VENV)/dev.installed $(VENV)/browsers.installed setup ## Smoke tests in Firefox and WebKit
	@$(BIN)/python -m tests.support.browsers --others
	$(BIN)/pytest tests/browsers $(ARGS)

bench: browser $(VENV)/bench.installed ## ARGS=--write puts the figures in docs/performance.md
	cd tests/bench && npm ci --silent
	set -e; for name in $(BENCHMARKS); do PYTHONPATH=app $(BIN)/python -m tests.bench.$$name $(ARGS); done

pictures: browser ## Refresh the README's pictures from the browser tests' screenshots
	$(BIN)/pytest tests/e2e/test_pictures.py
	cp build/screenshots/readme-*.png docs/images/
