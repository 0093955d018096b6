"""Airflow's SMTP notifier, set up as the manual says, against a mail server on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from homes import prereq, write
from prereq.core.home import Home
from prereq.core.settings.root import load_settings
from prereq.health import doctor
from prereq.health.finding import CRITICAL, OK
from prereq.orchestration import environment
from servers import mailbox

MANUAL = (Path(__file__).parents[2] / "docs/operations.md").read_text().partition("## Notifications")[2]
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
CONNECTION = re.search(r"export (AIRFLOW_CONN_\w+)=", MANUAL)[1]


@pytest.fixture
def mail(monkeypatch):
    with mailbox() as (received, connection):
        monkeypatch.setenv(CONNECTION, connection)
        yield received


def body(message):
    return message.get_body().get_content()


@pytest.mark.slow
def test_each_failed_collection_is_mailed_and_a_broken_notifier_is_reported(tmp_path, mail):
    write(tmp_path / "prereq.toml", f'{EXAMPLE}smtp_conn_id = "absent"\n{EXAMPLE}')
    write(tmp_path / "sources/collections/physics/concept_labels.csv", "prerequisite,dependent,label\na,b,<perhaps>\n")
    write(tmp_path / "sources/collections/maths/concepts.csv", "")
    done = prereq(tmp_path, "run", status=1)
    assert {(one["to"], one["subject"]) for one in mail} == {
        ("oncall@example.org", "prereq failed at ingest.read_collection")
    }
    maths, physics = sorted(map(body, mail))
    assert "physics: concept_labels.csv: row 2: &#34;&lt;perhaps&gt;&#34; is neither yes nor no" in physics
    assert "maths: concepts.csv: it is empty" in maths
    assert "SmtpNotifier could not report this: SMTP connection is not found" in done.stderr


# Airflow's DAG processor calls back like this for killed tasks: many in one process, and with no exception.
CALLBACKS = """
from airflow.sdk import DAG
from prereq.orchestration import wiring

report = wiring.task_defaults()["on_failure_callback"]
for task in ["train", "ingest"]:
    report({"dag": DAG("nightly"), "ti": {"task_id": task}})
"""


def test_each_killed_task_gets_its_own_message(tmp_path, mail):
    write(tmp_path / "prereq.toml", EXAMPLE)
    launched = environment.common(Home(tmp_path), load_settings(Home(tmp_path)), tmp_path / "airflow", retries=0)
    subprocess.run([sys.executable, "-c", CALLBACKS], env=os.environ | launched, check=True)
    assert [message["subject"] for message in mail] == ["prereq failed at train", "prereq failed at ingest"]
    assert all("The task was stopped" in body(message) for message in mail)


@pytest.mark.parametrize(
    ("now", "to"), [(EXAMPLE.replace("oncall", "new"), "new"), ("a slip", "oncall")], ids=["new", "slip"]
)
def test_a_failure_goes_to_the_notifiers_as_they_are_now_unless_the_file_has_a_slip(tmp_path, mail, now, to):
    write(tmp_path / "prereq.toml", EXAMPLE)
    launched = environment.common(Home(tmp_path), load_settings(Home(tmp_path)), tmp_path / "airflow", retries=0)
    write(tmp_path / "prereq.toml", now)
    subprocess.run([sys.executable, "-c", CALLBACKS], env=os.environ | launched, check=True)
    assert {message["to"] for message in mail} == {f"{to}@example.org"}


@pytest.mark.parametrize(
    ("settings", "subject", "level", "text"),
    [
        (EXAMPLE, "notify", OK, "Nothing was sent"),
        (EXAMPLE.replace("smtp.SmtpNotifier", "smtp.Path"), "notify", CRITICAL, "not an Airflow notifier"),
        (EXAMPLE.replace("\nto =", "\ntoo ="), "notify", CRITICAL, "'to'"),
        (EXAMPLE.replace("e }}", "e }"), "notify", CRITICAL, "unexpected '}'"),
        ('schedule = "0 25 * * *"', "settings", CRITICAL, 'schedule: "0 25 * * *" is not cron'),
    ],
    ids=["the manual's", "no notifier", "options", "template", "cron"],
)
def test_doctor_checks_notifiers_and_the_schedule(tmp_path, mail, settings, subject, level, text):
    write(tmp_path / "prereq.toml", settings)
    finding = next(finding for finding in doctor.examine(Home(tmp_path)) if finding.subject == subject)
    assert finding.level == level
    assert text in finding.text
    assert not mail
