"""dbt's documentation of prereq's models and the home's own, as one HTML file."""

import shutil
from functools import partial
from pathlib import Path

from prereq.core import dbt
from prereq.core.cache import cached, fingerprint
from prereq.core.files import scratch
from prereq.core.home import Home
from prereq.publish.warehouse import workspace
from prereq.schema import project
from prereq.serve.live import connect

_MAX_SECONDS = 300


def page(home: Home) -> Path:
    """It is generated when first asked for, and again when a model changes."""
    # The page lists the columns that the live release has, and so changes once a new model has been published.
    with connect(home) as connection:
        tables = connection.execute("select schema_name, table_name from duckdb_tables() order by all").fetchall()
    key = fingerprint(project.digest(), workspace.own_digest(home), tables)
    return cached(home.step("dbt_docs", key), partial(_generate, home)) / "index.html"


def _generate(home: Home, out: Path) -> None:
    with scratch(home.cache) as folder:
        workspace.prepare_live(home, folder)
        dbt.run(["docs", "generate", "--static"], folder, _MAX_SECONDS)
        shutil.copyfile(folder / "target" / "static_index.html", out / "index.html")
