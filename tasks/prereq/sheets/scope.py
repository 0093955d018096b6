"""Keeps other collections' rows out, as a sheet saved from the warehouse may hold them all."""

from dataclasses import replace

from prereq.core.rows import Row
from prereq.sheets.problems import problem
from prereq.sheets.sheet import Sheet
from prereq.text.names import fold

COLUMN = "collection"


def own_rows(sheet: Sheet, collection: str, file: str, problems: list[Row]) -> Sheet:
    """A sheet that names one collection is taken whole, since its folder may have been renamed or copied."""
    named = {fold(name): name for name in dict.fromkeys(cells.get(COLUMN) for _, cells in sheet.rows) if name}
    if len(named) < 2:
        return sheet
    if fold(collection) not in named:
        first, second, *_ = named.values()
        detail = f'It has rows of "{first}" and "{second}", and all are taken as this collection\'s.'
        problems.append(problem("other_collection", f'{detail} If that is meant, remove the column "{COLUMN}".', file))
        return sheet
    rows = [(number, cells) for number, cells in sheet.rows if fold(cells[COLUMN]) in ("", fold(collection))]
    detail = f"Its {len(sheet.rows) - len(rows)} rows of other collections are left out."
    problems.append(problem("other_collection", detail, file))
    return replace(sheet, rows=rows)
