"""Airflow stores a DAG only if a plugin has registered its timetable."""

from airflow.plugins_manager import AirflowPlugin

from prereq.orchestration.timetable import MonthlyTimetable


class TimetablePlugin(AirflowPlugin):
    name = "monthly_timetable"
    timetables = [MonthlyTimetable]  # noqa: RUF012
