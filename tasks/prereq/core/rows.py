"""A table's row. It stands apart from `lake`, so that serving need not import pyarrow."""

from typing import Any

Row = dict[str, Any]
