"""Lets a backfill be created while the scheduler is writing to SQLite.

Airflow reads and then writes within a savepoint. SQLite fails that write at once if another process wrote in between,
and the UI shows a 503. Taking the write lock first makes it wait its turn.
"""

import sqlite3

from sqlalchemy import Connection, Engine, event


@event.listens_for(Engine, "savepoint")
def lock_first(connection: Connection, name: str | None) -> None:
    driver = connection.connection.driver_connection
    if isinstance(driver, sqlite3.Connection) and not driver.in_transaction:
        driver.execute("begin immediate")
