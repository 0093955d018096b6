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
	$(BIN)/pytest -m slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint dbt/models --processes 2
