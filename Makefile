# uv makes .venv from uv.lock. It is installed into .tools when the machine has none.
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo .tools/bin/uv)
BIN := .venv/bin

.PHONY: install demo test test-slow lint bench

install: $(filter .tools/%,$(UV))
	$(UV) sync --locked --all-extras --inexact --quiet

.tools/bin/uv:
	python3 -m pip install --quiet --target .tools uv

demo: install
	$(BIN)/prereq demo --home demo-home

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadscope -m "not slow"

# Servers, a browser and killed runs. It needs PostgreSQL, Redis and Chromium.
test-slow: install
	$(BIN)/pytest --numprocesses 2 tests/slow/test_kills.py
	$(BIN)/pytest -m slow --ignore tests/slow/test_kills.py

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/sqlfluff lint dbt/models --processes 2

# Generated input, small and large. SCALE=10 takes half an hour. Name files of your own to time them beside the peers:
# make bench BOOKS="a.pdf b.pdf" CLIPS=talk.mp4 DUMP=clickstream-enwiki-2024-01.tsv.gz
SCALE ?= 1
bench: install
	$(UV) sync --locked --all-extras --all-groups --inexact --quiet
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/small_runs.py
	$(BIN)/python benchmarks/api.py
	$(BIN)/python benchmarks/search.py speed
	$(BIN)/python benchmarks/use.py --concepts 100
	$(BIN)/python benchmarks/use.py --concepts 10000
	$(BIN)/python benchmarks/edits.py
	$(BIN)/python benchmarks/scale.py $(SCALE)
	$(if $(BOOKS),$(BIN)/python benchmarks/textbooks.py $(BOOKS) --only memory)
	$(if $(BOOKS),$(BIN)/python benchmarks/textbooks.py $(BOOKS) --only speed)
	$(if $(BOOKS),$(BIN)/python benchmarks/vectors.py $(BOOKS))
	$(if $(CLIPS),$(BIN)/python benchmarks/speech.py $(CLIPS))
	$(if $(DUMP),$(BIN)/python benchmarks/clickstream.py $(DUMP))
