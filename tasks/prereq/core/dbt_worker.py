"""The process behind `dbt.invoke`. It parses prereq's project once, and then runs a command for each line of input."""

import gc
import json
import os
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner, dbtRunnerResult

from prereq.core import bundled
from prereq.core.cache import fingerprint
from prereq.core.files import atomic
from prereq.core.home import USER_CACHE

_LOGS = ("--log-level", "none", "--log-level-file", "none", "--no-use-colors")  # errors come back as results
_OPTIONS = ("--project-dir", str(bundled.DBT), "--profiles-dir", str(bundled.DBT), *_LOGS)


def serve() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # so that nothing printed is taken for an answer
    parsed = _parse()
    manifest: Any = parsed.result
    gc.freeze()
    for request in sys.stdin:
        folder, arguments = json.loads(request)
        outcome = _invoke(dbtRunner(manifest), arguments, Path(folder)) if parsed.success else parsed
        print(json.dumps(_failure(outcome)), file=answers, flush=True)
        gc.collect()


def _parse() -> dbtRunnerResult:
    # dbt checks this saved parse against the project's files, and reads again only those that changed.
    saved = USER_CACHE / "dbt" / f"{fingerprint(str(bundled.DBT))}.msgpack"
    with tempfile.TemporaryDirectory() as folder:
        parse = Path(folder) / "partial_parse.msgpack"
        if saved.exists():
            shutil.copyfile(saved, parse)
        outcome = _invoke(dbtRunner(), ["parse", "--no-write-json"], Path(folder))
        if outcome.success:
            with atomic(saved) as draft:
                shutil.copyfile(parse, draft)
    return outcome


def _invoke(runner: dbtRunner, arguments: list[str], folder: Path) -> dbtRunnerResult:
    with chdir(folder):
        try:
            return runner.invoke([*arguments, *_OPTIONS, "--target-path", str(folder), "--log-path", str(folder)])
        finally:
            DuckDBConnectionManager.close_all_connections()  # or the database would stay locked


def _failure(outcome: dbtRunnerResult) -> str | None:
    if outcome.success:
        return None
    if outcome.exception:
        return str(outcome.exception) or repr(outcome.exception)
    results: Any = outcome.result  # its type depends on the command
    failed = [result for result in results if result.status in ("error", "fail")]
    return "\n".join(f"{result.node.name}: {result.message}" for result in failed)[:2000] or "it was interrupted."
