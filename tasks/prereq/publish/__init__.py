"""dbt, the checks, the gate and releases."""
