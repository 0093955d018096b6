"""Keeps a task's log to prereq's messages and other libraries' warnings, and ends it with the cause of a failure."""

import logging

from airflow.listeners import hookimpl
from airflow.plugins_manager import AirflowPlugin

log = logging.getLogger("prereq")


class Listener:
    @hookimpl
    def on_task_instance_running(self) -> None:
        # Airflow's `namespace_levels` does not reach the loggers of Python's own `logging`.
        log.setLevel(logging.INFO)
        for handler in logging.getLogger().handlers:
            handler.setLevel(logging.NOTSET)

    @hookimpl
    def on_task_instance_failed(self, error: BaseException | str | None) -> None:
        if isinstance(error, BaseException):  # else this is the API server, where someone marked a task as failed
            log.info("::endgroup::")  # the UI folds away what follows a task's traceback
            log.error("%s", error)


class TaskLogsPlugin(AirflowPlugin):
    name = "task_logs"
    listeners = [Listener()]  # noqa: RUF012
