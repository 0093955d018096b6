"""Only the models that a change reaches are run again, and the result is that of a whole build."""

import pytest

from prereq.core import dbt, lake
from prereq.core.cache import file_digest
from prereq.core.home import Home
from prereq.core.settings.root import Settings
from prereq.publish.warehouse.build import build_tables, tables_in

WANTED = ["labels", "item_folds", "spellings"]
PAIR = {"level": "concept", "prerequisite": "a", "dependent": "b"}


def sources(folder, name, **more):
    rows = {"concepts": [{"concept": c, "id": name + c} for c in "ab"], "settled_labels": [PAIR | {"label": 1}]} | more
    folder.mkdir()
    for table in [*lake.INGESTED, "placements"]:
        lake.write(folder, table, name, rows.get(table, []))
    return tables_in([folder])


def test_a_verdict_rebuilds_only_what_reads_it(tmp_path, monkeypatch):
    runs, invoke = [], dbt.invoke
    monkeypatch.setattr(dbt, "invoke", lambda arguments, folder: (runs.append(arguments), invoke(arguments, folder)))

    def build(home, out, tables):
        runs.clear()
        build_tables(
            Home(tmp_path / home), Settings(), WANTED, tables, {name: tmp_path / out / name for name in tables}
        )
        return {file.relative_to(tmp_path / out): file_digest(file) for file in (tmp_path / out).glob("*/*")}

    tables = {name: sources(tmp_path / name, name) for name in ("one", "two")}
    first = build("home", "first", tables)
    assert build("home", "again", tables) == first and not runs
    tables["one"] = sources(tmp_path / "reviewed", "one", settled_labels=[PAIR | {"label": 0}])
    later = build("home", "later", tables)
    assert "int_given_labels" in runs[0] and not {"item_folds", "spellings", "stg_items"} & set(runs[0])
    assert [str(file) for file in later if later[file] != first[file]] == ["one/labels.parquet"]
    assert build("another home", "whole", tables) == later


def test_a_table_that_fails_its_key_test_is_neither_given_nor_cached(tmp_path):
    tables = sources(tmp_path / "one", "one", concepts=[{"concept": "a", "id": "same"}] * 2)
    with pytest.raises(dbt.DbtError, match="primary_key_concepts"):
        build_tables(Home(tmp_path), Settings(), ["concepts"], {"one": tables}, {"one": tmp_path / "out"})
    assert not list(tmp_path.glob("cache/tables/*"))


def test_a_failure_names_the_model_and_the_worker_goes_on(tmp_path):
    tables = sources(tmp_path / "one", "one")
    with pytest.raises(dbt.DbtError, match=r"(?s)stg_items.*resources\.parquet"):
        build_tables(Home(tmp_path), Settings(), ["item_folds"], {"one": {"concepts": tables["concepts"]}}, {})
    build_tables(Home(tmp_path), Settings(), ["item_folds"], {"one": tables}, {"one": tmp_path / "out"})
    assert len(lake.read(tmp_path / "out", "item_folds")) == 2
