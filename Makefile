PYTHON ?= python3
PORT ?= 8000
DIST ?= dist
BIN := .venv/bin

# The checks load Django's settings, which would otherwise create the user's real data folder.
SCRATCH := ELA_DATA_DIR=.venv/scratch DATABASE_URL=

# Many container images set this, and each of the processes that tests start would then compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo test lint bench messages plugin

setup: .venv/installed

.venv/installed: pyproject.toml uv.lock
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(BIN)/pip install --quiet uv; }
	$(BIN)/uv sync --locked --quiet --python $(BIN)/python
	touch $@

demo: setup
	$(BIN)/ela demo --port $(PORT)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(SCRATCH) $(BIN)/ela makemigrations --check --dry-run

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder

# TEXTBOOK: a folder with docs/, questions.jsonl and glossary.jsonl. The default is the English demo course.
bench: setup
	$(BIN)/python -m bench.turns $(if $(TEXTBOOK),--textbook $(TEXTBOOK))
	$(BIN)/python -m bench.load $(if $(TEXTBOOK),--textbook $(TEXTBOOK))
	$(BIN)/python -m bench.indexing_beside_chat $(if $(TEXTBOOK),--textbook $(TEXTBOOK))
	$(BIN)/python -m bench.faults
	$(BIN)/python -m bench.classification bench/data/held_out_messages.jsonl
	$(BIN)/python -m bench.self_harm
	$(BIN)/python -m bench.graded
	$(BIN)/python -m bench.tool_choice
	$(BIN)/python -m bench.search_scale
	$(BIN)/python -m bench.graph_scale
	$(BIN)/python -m bench.console
	$(BIN)/ela simulate tests/rl/worlds/mixed.json

# After changing a text: run this, translate what is new in chat/locale and console/locale, and run it again.
messages: setup
	$(SCRATCH) $(BIN)/ela makemessages --locale es --no-location --no-wrap --no-obsolete --ignore tests --ignore bench
	$(SCRATCH) $(BIN)/ela compilemessages --ignore '.*'

# Moodle wants the zip's one folder to be named after the plugin.
plugin:
	rm -rf $(DIST)/elatutor
	mkdir -p $(DIST)
	cp -R moodle_plugin $(DIST)/elatutor
	$(PYTHON) -m zipfile --create $(DIST)/local_elatutor.zip $(DIST)/elatutor
	rm -rf $(DIST)/elatutor
