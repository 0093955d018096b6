"""The DAGs, plugins, dbt project and suites: inside the package in a wheel, at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "assets" if (_PACKAGE / "assets").exists() else _PACKAGE.parents[1]

DAGS = _ROOT / "dags"
DBT = _ROOT / "dbt"
EXPECTATIONS = _ROOT / "expectations"
PLUGINS = _ROOT / "plugins"
