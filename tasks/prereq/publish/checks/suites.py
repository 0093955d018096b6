"""Runs a stage's suite from `expectations/`, and writes its Data Docs."""

import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import duckdb
import great_expectations as gx
import yaml
from filelock import FileLock
from great_expectations.data_context.types.base import DataContextConfig, InMemoryStoreBackendDefaults
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

from prereq.core import bundled
from prereq.publish.checks import dialect

# Creates the views to check, for the given folders.
Expose = Callable[[duckdb.DuckDBPyConnection, list[Path]], None]
_SAMPLES = 3


class CheckCrashedError(Exception):
    """The check itself broke, which says nothing about the data."""


def validate(stage: str, folders: Mapping[str, Path], docs: Path, expose: Expose) -> dict[str, str]:
    """Why each of the named folders fails the suite, if it does. The report goes to `docs/stage/index.html`."""
    suite = yaml.safe_load((bundled.EXPECTATIONS / f"{stage}.yml").read_bytes())
    # Not under the home, since Great Expectations would read a $ in its path as a variable.
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        context = _context(work / "site")

        def check(name: str, chosen: list[Path]) -> list[str]:
            database = work / f"{len(context.data_sources.all())}.duckdb"
            with duckdb.connect(database) as connection:
                expose(connection, chosen)
            return _run(context, database, name, suite)

        # A pass over all at once costs little more than one. Only a failure needs to be traced to its folder.
        failures = {}
        if check(stage, list(folders.values())):
            alone = {name: check(f"{stage} {n}", [folder]) for n, (name, folder) in enumerate(folders.items(), 1)}
            failures = {name: " ".join(found) for name, found in alone.items() if found}
        context.build_data_docs()
        docs.mkdir(exist_ok=True)
        with FileLock(docs / ".lock"):
            shutil.rmtree(docs / stage, ignore_errors=True)
            shutil.copytree(work / "site", docs / stage)
    return failures


def _context(site: Path) -> Any:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    store = {"class_name": "TupleFilesystemStoreBackend", "base_directory": str(site)}
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        data_docs_sites={"home": {"class_name": "SiteBuilder", "store_backend": store, "show_how_to_buttons": False}},
        progress_bars={"globally": False},
        analytics_enabled=False,
    )
    return gx.get_context(project_config=config, mode="ephemeral")


def _run(context: Any, database: Path, name: str, suite: dict[str, list[dict[str, Any]]]) -> list[str]:
    source = context.data_sources.add_sql(name, connection_string=f"{dialect.URL}{database}")
    failures = []
    for table, entries in suite.items():
        label = f"{name} {table}"
        batch = source.add_table_asset(table, table_name=table).add_batch_definition_whole_table(table)
        checks = context.suites.add(gx.ExpectationSuite(label, list(map(_expectation, entries))))
        definition = context.validation_definitions.add(gx.ValidationDefinition(name=label, data=batch, suite=checks))
        outcome = definition.run(result_format={"result_format": "SUMMARY", "include_unexpected_rows": True})
        failures += [_explain(table, result) for result in outcome.results if not result.success]
    source.get_engine().dispose()
    return failures


def _expectation(entry: dict[str, Any]) -> Any:
    options = {key: value for key, value in entry.items() if key not in ("type", "description")}
    return ExpectationConfiguration(entry["type"], options, description=entry["description"]).to_domain_obj()


def _explain(table: str, result: Any) -> str:
    check = f'The check "{result.expectation_config.description}" on {table}'
    # A crash looks like a failure but for this field, which holds either one report or one per metric.
    reports = [result.exception_info, *result.exception_info.values()]
    for report in reports:
        if isinstance(report, Mapping) and report.get("raised_exception"):
            raise CheckCrashedError(f"{check} crashed: {report['exception_message']}")
    found = result.result
    rows = found.get("details", found).get("unexpected_rows") or [found.get("observed_value")]
    return f"{check} failed, for example on {'; '.join(str(row)[:200] for row in rows[:_SAMPLES])}."
