"""What the DAG files need. It is read at every parse, so it imports little."""

import json
import logging
import os
import pkgutil
from datetime import timedelta
from pathlib import Path
from typing import Any

from prereq.errors import UserError
from prereq.home import Home

log = logging.getLogger(__name__)


def home() -> Home:
    return Home(Path(os.environ["PREREQ_HOME"]))


def schedule() -> str:
    from croniter import croniter

    if not croniter.is_valid(cron := _launched_with()["schedule"]):
        raise UserError(f'prereq.toml: schedule: "{cron}" is not a cron expression.')
    return cron


def task_defaults() -> dict[str, Any]:
    launched = _launched_with()
    try:
        notifiers = [pkgutil.resolve_name(entry["notifier"])(**entry["options"]) for entry in launched["notify"]]
    except (AttributeError, ImportError, TypeError, ValueError) as error:
        raise UserError(f"prereq.toml: notify: {error}") from error
    return {
        "retries": launched["retries"],
        "retry_delay": timedelta(seconds=10),
        "on_failure_callback": [_log_failure, *notifiers],
    }


def call(function: str, run_id: str | None, argument: Any) -> Any:
    """Call a function of `prereq.pipeline` on the run, or on the home where there is no run yet."""
    from prereq.pipeline.run import Run

    subject = Run.open(home(), run_id) if run_id else home()
    return pkgutil.resolve_name(f"prereq.pipeline.{function}")(subject, *([] if argument is None else [argument]))


def _launched_with() -> dict[str, Any]:
    """Fixed at launch, so that a later slip in prereq.toml fails a run and notifies, rather than hiding the DAG."""
    return json.loads(os.environ["PREREQ_WIRING"])


def _log_failure(context: Any) -> None:
    log.error("%s", context.get("exception"))
