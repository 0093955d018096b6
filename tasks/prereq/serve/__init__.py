"""What reads a release. It imports neither torch nor Airflow."""
