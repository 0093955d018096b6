"""Reads labels and reviews, and spells the items in them as the lists do."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from prereq.core.errors import RejectedError
from prereq.core.lake import Row
from prereq.ingest.collection.problems import problem
from prereq.ingest.sheets import values
from prereq.ingest.sheets.sheet import Cells, Sheet, open_sheet
from prereq.text.names import NameIndex

PAIR = ("prerequisite", "dependent")
# Each suggestion scans the whole list, and a sheet from another collection would ask for thousands.
MAX_SUGGESTIONS = 200
_LEVELS = {"concept": "concept", "resource": "resource", "video": "resource", "section": "resource"}


@dataclass
class Items:
    """The concepts or the resources that labels may name."""

    level: str
    index: NameIndex
    is_listed: bool
    added: list[str] = field(default_factory=list)  # where there is no list, the names that labels brought in
    _hints: dict[str, str] = field(default_factory=dict)

    def find(self, text: str) -> str | None:
        if text and not self.is_listed and not self.index.matches(text):
            self.index.add(text)
            self.added.append(text)
        return self.index.find(text) if text else None

    def complaint(self, text: str) -> tuple[str, str]:
        """The kind and the detail of the problem with a name that was not found."""
        if not text:
            return "blank_name", f"A {self.level} is missing from the pair."
        if fits := self.index.matches(text):
            return "ambiguous_item", f'"{text}" fits both "{fits[0]}" and "{fits[1]}". Spell it as the list does.'
        if text not in self._hints and len(self._hints) < MAX_SUGGESTIONS:
            self._hints[text] = "".join(f' The nearest is "{name}".' for name in self.index.nearest(text))
        return "unknown_item", f'No {self.level} is called "{text}".{self._hints.get(text, "")}'


def read_pairs(folder: Path, file: str, items: Items, problems: list[Row]) -> list[Row]:
    rows = _labelled(folder, file, dict.fromkeys(PAIR, items), items.level, problems)
    return [row | {"level": items.level} for row in rows]


def read_containment(folder: Path, file: str, concepts: Items, resources: Items, problems: list[Row]) -> list[Row]:
    return list(_labelled(folder, file, {"resource": resources, "concept": concepts}, None, problems))


def read_reviews(folder: Path, file: str, concepts: Items, resources: Items, problems: list[Row]) -> list[Row]:
    reviews = []
    sheet = open_sheet(folder / file, file, [*PAIR, "verdict"], ["level", "reviewer", "date", "note"])
    for number, cells in sheet.rows:
        with values.at(file, number):
            if (label := values.label(cells["verdict"])) is None:
                continue
            items = _level(cells, concepts, resources)
            signed = {key: cells.get(key) or None for key in ("reviewer", "note")}
            reviewed_on = values.date(cells.get("date", ""))
        if pair := _spell(cells, dict.fromkeys(PAIR, items), items.level, file, number, problems):
            reviews.append(pair | signed | {"level": items.level, "label": label, "reviewed_on": reviewed_on})
    return reviews


def _labelled(
    folder: Path, file: str, columns: dict[str, Items], level: str | None, problems: list[Row]
) -> Iterator[Row]:
    sheet = open_sheet(folder / file, file, list(columns), ["label"])
    _check_label_column(sheet, file)
    for number, cells in sheet.rows:
        with values.at(file, number):
            label = values.label(cells.get("label", "1"))
        if not (pair := _spell(cells, columns, level, file, number, problems)):
            continue
        if label is None:
            typed = {key: cells.get(key) for key in PAIR}
            problems.append(
                problem("blank_label", "The row says neither yes nor no.", file, number, level=level, **typed)
            )
        else:
            yield pair | {"label": label}


def _check_label_column(sheet: Sheet, file: str) -> None:
    """Refuse the two sheets whose every row would otherwise be misread."""
    if not sheet.rows:
        return
    number, first = sheet.rows[0]
    if "label" in first:
        if not any(cells["label"] for _, cells in sheet.rows):
            raise RejectedError(
                f"{file}: row {number}: every label is blank. Fill them in, or drop the column for all 1."
            )
        return
    for title, cells in sheet.others.items():
        answers = set(map(values.answer, cells))
        if answers & values.NO and answers <= values.YES | values.NO | values.UNSURE:
            raise RejectedError(
                f'{file}: row {number}: "{title}" holds yes and no, but with no "label" column every pair would count '
                'as yes. Rename it to "label", or add that column.'
            )


def _spell(
    cells: Cells, columns: dict[str, Items], level: str | None, file: str, number: int, problems: list[Row]
) -> Row | None:
    """The row's two items as they are listed, and its place. None, and a problem, if either is not found."""
    names = {column: items.find(cells[column]) for column, items in columns.items()}
    if all(names.values()):
        return {**names, "file": file, "row_number": number}
    typed = {key: cells.get(key) or None for key in PAIR}
    for column, items in columns.items():
        if names[column] is None:
            kind, detail = items.complaint(cells[column])
            problems.append(problem(kind, detail, file, number, level=level or items.level, **typed))
    return None


def _level(cells: Cells, concepts: Items, resources: Items) -> Items:
    if typed := cells.get("level"):
        if (level := _LEVELS.get(values.answer(typed).removesuffix("s"))) is None:
            raise ValueError(f'the level "{typed[:80]}" is neither concept nor resource.')
        return concepts if level == "concept" else resources
    as_concepts, as_resources = (
        sum(bool(items.index.matches(cells[key])) for key in PAIR) for items in (concepts, resources)
    )
    if as_concepts == as_resources == len(PAIR):
        raise ValueError('both names are concepts and resources too. Say which in a "level" column.')
    return resources if as_resources > as_concepts else concepts
