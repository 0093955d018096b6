import re

import pytest

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.concepts import step


def _section(title, marked, kind="teaching"):
    """Stars mark bold type, and a form feed starts a page."""
    text, emphasis, breaks = "", [], [0]
    for part in re.split(r"(\*[^*]+\*|\f)", marked):
        if part == "\f":
            breaks.append(len(text))
        elif part.startswith("*"):
            emphasis.append({"start": len(text), "end": len(text) + len(part) - 2, "style": "bold"})
        text += part.strip("*\f")
    return {"title": title, "text": text, "kind": kind, "emphasis": emphasis}, breaks


class Material:
    """A collection's tables, and the two steps on them."""

    def __init__(self, folder):
        self.folder = folder
        self.tables = {"sections": [], "resources": [], "transcripts": []}

    def book(self, name, sections, stage=None):
        """Printed page numbers run 100 ahead of the file's."""
        page, file = 1, f"textbooks/{name}.pdf"
        for position, spec in enumerate(sections, 1):
            row, breaks = _section(*spec)
            starts = [{"offset": at, "page": n, "printed_page": str(n + 100)} for n, at in enumerate(breaks, page)]
            row |= {"file": file, "position": position, "page": page, "page_starts": starts}
            page += len(breaks)
            if row["kind"] == "teaching":
                row["resource"] = f"{name}: {row['title']}"
                self.tables["resources"].append(row | {"kind": "section", "series": name, "stage": stage})
            self.tables["sections"].append(row)
        return self

    def listed(self, resource, title=None, text=None):
        self.tables["resources"].append({"resource": resource, "title": title, "text": text, "kind": "listed"})
        return self

    def video(self, resource, segments, description=None):
        """Each segment lasts 30 seconds."""
        text = "\n\n".join(filter(None, [description, " ".join(segments)]))
        self.tables["resources"].append(
            {"resource": resource, "text": text, "kind": "video", "file": f"{resource}.mp4"}
        )
        self.tables["transcripts"] += [
            {"resource": resource, "start": 30 * n, "end": 30 * (n + 1), "text": s} for n, s in enumerate(segments)
        ]
        return self

    def proposals(self, **settings):
        self._write()
        step.propose("c", self.folder, Settings(**settings), self.folder)
        return {row["concept"]: row for row in lake.read(self.folder, "proposals")}

    def concepts(self, **settings):
        return {name: row for name, row in self.proposals(**settings).items() if row["is_proposed"]}

    def coverings(self, concepts, given=()):
        """A concept is a name or (name, aliases...), and `given` has (resource, concept, label, is_pinned)."""
        names = [(concept,) if isinstance(concept, str) else concept for concept in concepts]
        labels = [dict(zip(("resource", "concept", "label", "is_pinned"), row, strict=True)) for row in given]
        self._write(concepts=[{"concept": name, "aliases": more} for name, *more in names], given_containment=labels)
        step.find_lessons("c", self.folder, Settings(), self.folder)
        return lake.read(self.folder, "coverings")

    def lessons(self, concept, others=(), given=()):
        rows = [row for row in self.coverings([concept, *others], given) if row["concept"] == concept and row["rank"]]
        return sorted(rows, key=lambda row: row["rank"])

    def _write(self, **more):
        for table, rows in (self.tables | more).items():
            lake.write(self.folder, table, "c", rows)


@pytest.fixture
def material(tmp_path):
    return Material(tmp_path)
