"""What the DAG files need. It is read at every parse, so it imports little."""

import json
import logging
import os
import pkgutil
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any

from prereq.core.errors import UserError
from prereq.core.home import Home

log = logging.getLogger(__name__)


def home() -> Home:
    return Home(Path(os.environ["PREREQ_HOME"]))


def schedule() -> str:
    return _current("schedule")


def dag_run_id() -> str | None:
    """None under `prereq run`, whose Airflow is gone when it ends."""
    from airflow.sdk import get_current_context

    return None if "PREREQ_FOREGROUND" in os.environ else get_current_context()["run_id"]


def task_defaults() -> dict[str, Any]:
    check_notifiers()
    return {
        "retries": _launched_with()["retries"],
        "retry_delay": timedelta(seconds=_launched_with()["retry_seconds"]),
        "execution_timeout": timedelta(hours=1),
        "on_failure_callback": _report_failure,
    }


def check_notifiers() -> None:
    """So that a slip shows at launch, and not on the night of the first failure."""
    for entry in _launched_with()["notify"]:
        _notifier(entry)


def _launched_with() -> dict[str, Any]:
    """Fixed at launch, so that a later slip in prereq.toml fails a run and notifies, rather than hiding the DAG."""
    return json.loads(os.environ["PREREQ_WIRING"])


def _current(key: str) -> Any:
    """As prereq.toml has it now, unless that has a slip in it."""
    from prereq.core.settings.root import load_settings

    try:
        settings = load_settings(home()).model_dump(mode="json", include={key})
        for entry in settings.get("notify", []):
            _notifier(entry)
    except (UserError, OSError):
        settings = _launched_with()
    return settings[key]


def _notifier(entry: dict[str, Any]) -> Any:
    from airflow.sdk import BaseNotifier

    try:
        kind = pkgutil.resolve_name(entry["notifier"])
        if not (isinstance(kind, type) and issubclass(kind, BaseNotifier)):
            raise TypeError("It is not an Airflow notifier.")
        built = kind(**entry["options"])
        for field in built.template_fields:
            if isinstance(template := getattr(built, field), str):
                built.get_template_env().parse(template)
    except Exception as error:  # a provider may raise anything
        raise UserError(f"prereq.toml: notify: {entry['notifier']}: {error}") from error
    return built


def _report_failure(context: Any) -> None:
    # A task that was killed has no exception, and a template that names it would fail.
    cause = context.get("exception") or "The task was stopped. Its worker may have run out of memory."
    log.error("%s", cause)
    for entry in _current("notify"):
        try:
            # A notifier overwrites its templates with their text, so each failure needs a new one.
            _notifier(entry)({**context, "exception": cause})
        except Exception as error:
            log.error("%s could not report this: %s", entry["notifier"], error)


if __name__ == "__main__":  # for `prereq doctor`
    try:
        check_notifiers()
    except UserError as error:
        sys.exit(str(error))
