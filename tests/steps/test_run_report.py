"""What the page Last night lists."""

from datetime import UTC, datetime, timedelta

from homes import prereq, write
from made_release import publish_empty
from prereq.core import run_report
from prereq.core.home import Home
from prereq.core.run_report import DagRun, RunReport
from prereq.publish.pages import render


def at(minutes):
    return datetime(2024, 1, 1, tzinfo=UTC) + timedelta(minutes=minutes)


def test_each_run_has_one_entry_with_airflows_times_even_if_it_reported_nothing():
    reports = [
        RunReport(started_at=at(12), ended_at=at(13), dag_run="a+b", release="r1", is_published=True),
        RunReport(started_at=at(10), ended_at=at(11), dag_run="a+b", error="A fault that passed"),
    ]
    listed = run_report.with_dag_runs(
        reports, [DagRun("killed", at(90), at(91), True), DagRun("a+b", at(9), at(80), False)]
    )
    assert [(entry.dag_run, bool(entry.error)) for entry in listed] == [("killed", True), ("a+b", False)]
    page = render("runs", reports=listed)
    assert "It took 1 h 11 min 0 s" in page and "prereq_nightly/runs/a%2Bb" in page


def test_a_foreground_run_that_fails_on_its_settings_is_listed_and_shows_in_status(tmp_path):
    publish_empty(Home(tmp_path))
    (tmp_path / "sources").mkdir()
    write(tmp_path / "prereq.toml", "[labels]\ndept = 2\n")
    prereq(tmp_path, "run", status=1)
    (report,) = run_report.recent(Home(tmp_path))
    assert "Did you mean labels.depth?" in report.error
    (tmp_path / "prereq.toml").unlink()
    assert "The last run failed" in prereq(tmp_path, "status", status=2).stdout
