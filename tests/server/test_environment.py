import re
import subprocess
import sys
from pathlib import Path

import yaml

from prereq.core.home import Home
from prereq.orchestration import server

DAY = 86_400
READ_BACK = """
from airflow.configuration import conf
from airflow.providers.celery.executors.default_celery import DEFAULT_CELERY_CONFIG

print(conf.get("scheduler", "task_queued_timeout"))
print(DEFAULT_CELERY_CONFIG["broker_transport_options"]["visibility_timeout"])
"""


def test_a_batch_may_queue_for_days_and_run_for_days(tmp_path):
    cluster = server.Cluster(f"sqlite:///{tmp_path}/unused.db", "redis://127.0.0.1:1/0", None)
    env = server._environment(Home(tmp_path), "127.0.0.1", 8080, cluster)
    done = subprocess.run([sys.executable, "-c", READ_BACK], env=env, capture_output=True, text=True)
    assert [float(seconds) > 2 * DAY for seconds in done.stdout.splitlines()[-2:]] == [True, True], done.stderr


def test_compose_mounts_the_home_at_the_path_that_the_host_knows():
    services = yaml.safe_load((Path(__file__).parents[2] / "docker/compose.yaml").read_text())["services"]
    for name in services.keys() - {"postgres", "redis"}:
        assert services[name]["volumes"][0]["target"] == services[name]["volumes"][0]["source"] == "${PREREQ_HOME}"
        assert services[name]["environment"]["PREREQ_HOME"].startswith("${PREREQ_HOME:")


def test_compose_passes_on_the_variables_that_the_docs_tell_users_to_export():
    root = Path(__file__).parents[2]
    docs = "".join(page.read_text() for page in root.glob("docs/*.md"))
    named = set(re.findall(r"\b(?:AIRFLOW_CONN_\w+|PREREQ_\w+_KEY)\b", docs))
    services = yaml.safe_load((root / "docker/compose.yaml").read_text())["services"]
    for name in ("airflow", "worker", "gpu-queue-on-cpu", "gpu-worker"):
        assert len(named) >= 2 and {services[name]["environment"][variable] for variable in named} == {None}
        assert services[name]["env_file"][0]["path"] == ".env"
