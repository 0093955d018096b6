"""The SQLAlchemy dialect through which Great Expectations reaches DuckDB."""

from typing import Any

import duckdb_engine
from sqlalchemy import Connection, text, types
from sqlalchemy.dialects import registry
from sqlalchemy.dialects.postgresql.base import PGExecutionContext
from sqlalchemy.engine.cursor import FullyBufferedCursorFetchStrategy

URL = "duckdb+buffered:///"


class _BufferedContext(PGExecutionContext):
    def post_exec(self) -> None:
        # Great Expectations fetches after it has closed the connection, when DuckDB has dropped the rows.
        if self.cursor.description:
            self.cursor_fetch_strategy = FullyBufferedCursorFetchStrategy(self.cursor)


class Dialect(duckdb_engine.Dialect):
    supports_statement_cache = False
    execution_ctx_cls: Any = _BufferedContext

    def get_columns(self, connection: Connection, table_name: str, schema: str | None = None, **_: Any) -> list[Any]:
        """The inherited query asks for parts of PostgreSQL's catalogue that DuckDB lacks."""
        rows = connection.execute(text(f"describe {self.identifier_preparer.quote(table_name)}"))
        return [{"name": row[0], "type": types.NullType(), "nullable": True, "default": None} for row in rows]


registry.register("duckdb.buffered", __name__, "Dialect")
