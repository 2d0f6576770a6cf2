# Needs only Python 3.11 or later. Choose another interpreter with `make demo PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin
LOCKED := .venv/.locked
INSTALLED := .venv/.installed

.PHONY: bench demo soak test lint install

demo: $(INSTALLED)
	$(BIN)/prizelog demo $(ARGS)

# A third process uses the time in which two would wait for a browser. In the files' own order, the long ones start early.
test: $(INSTALLED)
	$(BIN)/python -m pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

# The benchmarks, in half an hour. Those of the bots, the namer and the review need real files: see docs/performance.md.
# For the importer's: make bench LOGS=folder-of-logs CARDS=catalogue-file
bench: $(INSTALLED)
	$(BIN)/python benchmarks/store.py
	$(BIN)/python benchmarks/startup.py
	$(if $(and $(wildcard $(LOGS)),$(wildcard $(CARDS))),$(BIN)/python benchmarks/importer.py "$(LOGS)" "$(CARDS)",\
		@echo "Skipping benchmarks/importer.py: set LOGS to a folder of real logs, and CARDS to a catalogue file.")
	$(if $(wildcard $(LOGS)),$(BIN)/python benchmarks/chances.py "$(LOGS)")
	$(BIN)/python benchmarks/round_trip.py
	$(BIN)/python benchmarks/round_trip.py --real
	$(BIN)/python benchmarks/engine.py
	$(BIN)/python benchmarks/simulate.py
	$(BIN)/python benchmarks/writer.py
	$(BIN)/python benchmarks/regress.py
	$(BIN)/python benchmarks/intervals.py
	$(BIN)/python benchmarks/stats.py
	$(BIN)/python benchmarks/standings.py
	$(BIN)/python -m benchmarks.playing $(if $(wildcard $(LOGS)),"$(LOGS)")
	$(BIN)/python -m benchmarks.metagame
	$(BIN)/python benchmarks/trials.py
	$(BIN)/python benchmarks/viewer.py $(if $(wildcard $(LOGS)),"$(LOGS)") $(if $(wildcard $(CARDS)),--cards "$(CARDS)")

# The long runs, which take about half an hour. The last one downloads the oldest dependencies that we allow.
# To play other real lists than the built-in ones: make soak DECKS=folder-of-decklists
soak: $(INSTALLED)
	$(BIN)/python benchmarks/soak_crashes.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m soak
	$(BIN)/python -m pytest -n auto --maxprocesses 4 -m hypothesis --hypothesis-profile soak
	$(BIN)/python -m benchmarks.soak_engine
	$(BIN)/python -m benchmarks.soak_decks $(DECKS)
	$(BIN)/python -m benchmarks.soak_cards
	$(BIN)/python -m benchmarks.soak_solver $(DECKS)
	$(BIN)/python benchmarks/soak_floors.py -n auto --maxprocesses 4 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED)

$(LOCKED): requirements.lock
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('prizelog needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12')"
	$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	@echo "Installing the locked dependencies into .venv, which takes a minute or two."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --require-hashes -r requirements.lock
	touch $@

# The lock holds the build tools too, so nothing unpinned is fetched.
$(INSTALLED): $(LOCKED) pyproject.toml
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	touch $@
