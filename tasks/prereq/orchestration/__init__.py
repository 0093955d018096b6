"""Configures and launches Airflow."""
