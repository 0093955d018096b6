"""Stores the draft by id, so that it outlasts a rename, a merge or a drop, and the undoing of one."""

from pathlib import Path

import duckdb

from prereq.core import lake
from prereq.core.lake_views import create_views

# What a top-up has kept is by id already.
_BY_ID = """
    with items as (
        select 'concept' as level, concept as name, id from concepts
        union all select 'resource', resource, id from resources
    )
    select draft.* exclude (collection) replace (
        coalesce(first.id, prerequisite) as prerequisite, coalesce(second.id, dependent) as dependent
    )
    from draft
    left join items as first on first.level = draft.level and first.name = prerequisite
    left join items as second on second.level = draft.level and second.name = dependent
    order by all
"""


def store_by_id(name: str, items: Path, trained: Path) -> None:
    with duckdb.connect() as connection:
        create_views(connection, [items, trained], only=["concepts", "resources", "draft"])
        rows = connection.sql(_BY_ID).to_arrow_table()
    lake.write(trained, "draft", name, rows)
