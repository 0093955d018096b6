"""Lets prereq's messages into a task's log, where other libraries show only their warnings.

Airflow's `namespace_levels` does not reach the loggers of Python's own `logging`.
"""

import logging

from airflow.listeners import hookimpl
from airflow.plugins_manager import AirflowPlugin


class ShowOurMessages:
    @hookimpl
    def on_task_instance_running(self) -> None:
        logging.getLogger("prereq").setLevel(logging.INFO)
        for handler in logging.getLogger().handlers:
            handler.setLevel(logging.NOTSET)


class TaskLogsPlugin(AirflowPlugin):
    name = "task_logs"
    listeners = [ShowOurMessages()]  # noqa: RUF012
