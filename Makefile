# Needs only Python 3.11 or newer. Everything else goes into .venv.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH):$(CURDIR)/.venv/micropython/bin:$(CURDIR)/.venv/node/bin

.PHONY: play test lint bench storm pictures

play: .venv/.runs
	$(BIN)/fishbuzz demo $(ARGS)

test: .venv/.develops node_modules/.installed
	$(BIN)/python -m tools.get_programs micropython chromium systemd-analyze
	$(BIN)/pytest -q -rs -n 6 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/.develops node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	npm run --silent lint

bench: .venv/.develops node_modules/.installed
	$(BIN)/python -m tools.get_programs micropython strace
	$(BIN)/python -m benchmarks $(ARGS)

storm: .venv/.develops
	$(BIN)/python -m benchmarks.storms $(ARGS)

pictures: .venv/.develops
	$(BIN)/python -m tools.get_programs chromium
	$(BIN)/python -m tools.screen_sheet
	$(BIN)/python -m tools.dashboard_pictures

.venv/.runs: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"Fishbuzz needs Python 3.11 or newer. Name one:  make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

# The stubs get a folder of their own, or they would hide CPython's modules from the host's type check.
.venv/.develops: .venv/.runs
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --upgrade \
		--target .venv/esp32-stubs micropython-esp32-stubs==1.29.0.post1
	touch $@

# Biome, and MicroPython's 32-bit WebAssembly build. Without Node, the tests that need that build are skipped.
node_modules/.installed: package.json | .venv/.develops
	$(BIN)/python -m tools.get_programs npm
	if command -v npm >/dev/null; then npm install --no-audit --no-fund --silent && touch $@; fi
