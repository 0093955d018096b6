"""Runs a Great Expectations checkpoint: the suites in a file of `expectations/`."""

import runpy
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import duckdb
import great_expectations as gx
from great_expectations.data_context.types.base import DataContextConfig, InMemoryStoreBackendDefaults
from great_expectations.datasource.fluent import SQLDatasource

from prereq.core import bundled
from prereq.publish.checks import data_docs, dialect
from prereq.publish.checks.data_docs import Check

# Creates the views to check, for the given folders.
Expose = Callable[[duckdb.DuckDBPyConnection, list[Path]], None]
_RESULT_FORMAT = {"result_format": "BASIC", "include_unexpected_rows": True}


class CheckCrashedError(Exception):
    """The check itself broke, which says nothing about the data."""


def validate(
    checkpoint: str,
    folders: Mapping[str, Path],
    docs: Path,
    expose: Expose,
    parameters: Mapping[str, object] | None = None,
) -> dict[str, str]:
    """Why each of the named folders fails, if it does. The report joins those at `docs/checkpoint/index.html`."""

    def run(names: list[str]) -> list[Check]:
        # Not under the home, since Great Expectations would read a $ in its path as a variable.
        with tempfile.TemporaryDirectory() as scratch:
            database = Path(scratch) / "views.duckdb"
            with duckdb.connect(database) as connection:
                expose(connection, [folders[name] for name in names])
            return _run_checkpoint(checkpoint, database, dict(parameters or {}))

    def passes(checks: list[Check]) -> bool:
        return all(check.success for check in checks)

    # A pass over all at once costs little more than one. Only a failure needs to be traced to its folder.
    batches = {tuple(folders): run(list(folders))}
    if len(folders) > 1 and not passes(batches[tuple(folders)]):
        batches = {(name,): run([name]) for name in folders}
    data_docs.add(docs, checkpoint, batches)
    return {
        name: " ".join(_explain(check) for check in checks if not check.success)
        for names, checks in batches.items()
        if not passes(checks)
        for name in names
    }


def suites(checkpoint: str) -> list[Any]:
    """New objects each time, as a suite belongs to the context that it joins. Each is named after its table."""
    return runpy.run_path(str(bundled.EXPECTATIONS / f"{checkpoint}.py"))["SUITES"]


def _run_checkpoint(checkpoint: str, database: Path, parameters: dict[str, object]) -> list[Check]:
    config = DataContextConfig(
        store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        progress_bars={"globally": False},
        analytics_enabled=False,
    )
    context = gx.get_context(project_config=config, mode="ephemeral")
    chosen = suites(checkpoint)
    assets = [
        {"type": "table", "name": suite.name, "table_name": suite.name, "batch_definitions": [{"name": "whole"}]}
        for suite in chosen
    ]
    source = context.data_sources.add_sql(
        SQLDatasource(name=checkpoint, connection_string=f"{dialect.URL}{database}", assets=assets)
    )
    definitions = [
        gx.ValidationDefinition(
            name=suite.name,
            data=source.get_asset(suite.name).get_batch_definition("whole"),
            suite=context.suites.add(suite),
        )
        for suite in chosen
    ]
    definitions = list(map(context.validation_definitions.add, definitions))
    defined = gx.Checkpoint(name=checkpoint, validation_definitions=definitions, result_format=_RESULT_FORMAT)
    try:
        outcome = context.checkpoints.add(defined).run(expectation_parameters=parameters)
    finally:
        source.get_engine().dispose()
    return [_check(table.suite_name, result) for table in outcome.run_results.values() for result in table.results]


def _check(table: str, result: Any) -> Check:
    config, found = result.expectation_config, result.result
    # A crash looks like a failure but for this field, which holds either one report or one per metric.
    for report in [result.exception_info, *result.exception_info.values()]:
        if isinstance(report, Mapping) and report.get("raised_exception"):
            raise CheckCrashedError(
                f'The check "{config.description}" on {table} crashed: {report["exception_message"]}'
            )
    rows = found.get("details", found).get("unexpected_rows") or found.get("partial_unexpected_list") or []
    if "unexpected_count" in found:
        observed = f"{found['unexpected_count'] or 0:,} unexpected of {found['element_count']:,} rows"
    else:
        observed = f"{found['observed_value']}{' unexpected' if 'unexpected_rows_query' in config.kwargs else ''}"
    return Check(
        table, config.description, config.type, result.success, observed, [str(row)[:300] for row in rows[:20]]
    )


def _explain(check: Check) -> str:
    evidence = f"for example on {'; '.join(check.samples[:3])}" if check.samples else f"finding {check.observed}"
    return f'The check "{check.description}" on {check.table} failed, {evidence}.'
