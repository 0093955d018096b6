"""The Airflow settings that every way of running shares."""

import json
import os
from pathlib import Path

from prereq.core import bundled
from prereq.core.home import Home
from prereq.core.settings.root import Settings


def common(home: Home, settings: Settings, airflow_home: Path, retries: int) -> dict[str, str]:
    wiring = settings.model_dump(mode="json", include={"schedule", "notify"}) | {
        "retries": retries,
        "retry_seconds": 5 * retries,
    }
    return {
        "PREREQ_HOME": str(home.root),
        "PREREQ_WIRING": json.dumps(wiring),
        "AIRFLOW_HOME": str(airflow_home),
        "AIRFLOW_CONFIG": str(airflow_home / "airflow.cfg"),
        **options(
            core__dags_folder=bundled.DAGS,
            core__load_examples=False,
            core__dags_are_paused_at_creation=False,
            core__executor="LocalExecutor",
            database__sql_alchemy_conn=f"sqlite:///{airflow_home / 'airflow.db'}?timeout=30",
        ),
    }


def options(**values: object) -> dict[str, str]:
    """`section__key=value` as Airflow's environment variables."""
    return {f"AIRFLOW__{name.upper()}": str(value) for name, value in values.items()}


def without_airflow_settings() -> dict[str, str]:
    """The user's environment, less what belongs to some other Airflow. Connections stay, for notifiers."""
    return {name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW__")}
