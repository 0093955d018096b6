"""The models in a home's `dbt/` folder, on real dbt."""

import shutil

import pytest

from homes import copy, live, query, write
from made_release import publish_empty
from prereq.core import manifest
from prereq.core.home import Home
from prereq.publish.releases.publish import publish
from prereq.publish.warehouse import docs, own_models

FIRST = {
    "models/marts/edge_count.sql": "select count(*) as edges from {{ ref('edges') }}",
    "models/history.sql": "{{ config(materialized='incremental') }} select id from {{ source('release', 'release') }}",
    "models/fragile.sql": "select 'good' as state",
    "models/after_fragile.sql": "select * from {{ ref('fragile') }}",
    "models/tested.sql": "select 1 as key",
    "models/deleted.sql": "select 1 as one",
    "models/vandal.sql": "{{ config(post_hook='drop table lessons') }} select 1 as one",
    "snapshots/states.sql": """{% snapshot states %}
{{ config(unique_key='state', strategy='check', check_cols='all') }} select 'first' as state
{% endsnapshot %}""",
    "models/own.yml": """
models:
  - {name: edge_count, description: How many edges there are.}
  - {name: tested, columns: [{name: key, data_tests: [unique]}]}
""",
}
SECOND = {
    "models/fragile.sql": "select no_such_column",
    "models/tested.sql": "select unnest([2, 2]) as key",
    "tests/has_metrics.sql": "select 1 where not exists (from {{ ref('metrics') }})",
    "models/collections.sql": "select 'a name of ours' as collection",
}


def publish_with(home, files):
    for path, text in files.items():
        write(home.root / "dbt" / path, text)
    return publish_empty(home)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("home"))
    publish_with(home, FIRST)
    assert manifest.live(home).broken_models == {}
    (home.root / "dbt/models/deleted.sql").unlink()
    publish_with(home, SECOND)
    return home


def test_a_model_is_published_with_its_description_and_its_history(home):
    assert query(home.root, "from edge_count") == [(0,)]
    comments = dict(query(home.root, "select table_name, comment from duckdb_tables()"))
    assert comments["edge_count"] == "How many edges there are." and "deleted" not in comments
    assert query(home.root, "from history order by id") == [(one.name,) for one in manifest.release_folders(home)]


def test_a_broken_model_keeps_its_last_table_and_harms_nothing_else(home):
    broken = manifest.live(home).broken_models
    assert broken.keys() == {"fragile", "after_fragile", "tested", "collections", "has_metrics"}
    assert "no_such_column" in broken["fragile"] and "unique_tested_key" in broken["tested"]
    assert query(home.root, "from fragile, after_fragile, tested") == [("good", "good", 1)]
    assert query(home.root, "from lessons") == query(home.root, "from collections") == []


def test_the_docs_hold_own_models_views_and_macros(home):
    page = docs.page(home).read_text(encoding="utf-8")
    assert all(name in page for name in ("model.home.edge_count", "model.prereq.learning_path", "lake/*/"))
    assert '"send_anonymous_usage_stats": false' in page


def test_a_history_outlasts_its_file_with_a_warning_until_that_is_accepted(home, tmp_path):
    home = Home(copy(home.root, tmp_path / "home"))
    before = query(home.root, "from history, states order by all")
    shutil.rmtree(home.root / "dbt")
    for _ in range(2):
        publish_empty(home)
        assert query(home.root, "from history, states order by all") == before
        assert manifest.live(home).broken_models.keys() == {"history", "states"}
    publish(home, manifest.live(home), {}, live(home.root), accept=True)
    assert manifest.live(home).broken_models == {}
    assert not query(home.root, "from duckdb_tables() where table_name in ('history', 'states')")


def test_the_release_goes_live_when_the_project_is_unreadable_or_hangs(home, monkeypatch):
    monkeypatch.setattr(own_models, "MAX_SECONDS", 0.1)
    for files, cause in [({}, "stopped after"), ({"dbt_project.yml": "name: [unclosed"}, "dbt_project.yml")]:
        assert publish_with(home, files) == live(home.root)
        assert cause in manifest.live(home).broken_models["dbt/"]
        assert query(home.root, "from fragile") == [("good",)]
