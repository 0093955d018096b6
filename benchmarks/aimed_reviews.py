"""Simulates a teacher who answers the questions that are aimed at some targets.

    python benchmarks/aimed_reviews.py HOME TARGETS.csv [--collection NAME] [--answers 60] [--run]

HOME has been run and has no reviews. TARGETS.csv has the columns `target` and `needs`. `;` separates the essentials
that a target's path must hold, and `|` the names that one may go by. They are all that the teacher knows: yes where
they give a pair, directly or by a chain, no where they give its reverse, and otherwise a blank.

An answer is one row of the sheet, even one left blank, or one name typed under `also needs`. The teacher types only
essentials that are neither offered nor among the steps nearest the target, and adds a concept that is missing, for one
more answer. Each policy is graded on the editor's view. With `--run`, the last one's answers stay in HOME, which is
run and graded again.
"""

import argparse
import csv
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from prereq.core import corrections
from prereq.core.corrections import Correction
from prereq.core.ids import new_id
from prereq.serve.guide.graph import Graph, direct
from prereq.serve.guide.guide import Guide
from prereq.serve.review.queue import questions
from prereq.text.names import fold, uninflect

NEAREST = 20
TYPED_SHARE = 1 / 3  # of the answers, kept back from the sheet for typing

Names = tuple[str, ...]


@dataclass
class Teacher:
    graph: Graph
    essentials: dict[Names, list[Names]]

    def id(self, names: Names) -> str | None:
        """Aliases do not count, since a student reads only the name."""
        ids = {uninflect(fold(item.item)): id for id, item in self.graph.items.items() if item.level == "concept"}
        return next(filter(None, (ids.get(uninflect(fold(name))) for name in names)), None)

    def nearest(self, target: str | None) -> list[str]:
        steps = [target] if target else []
        for step in steps:
            edges = direct(self.graph.needs[step])
            steps += [id for id in sorted(edges, key=lambda id: -edges[id].score) if id not in steps]
        return steps[1:]

    def missing(self) -> Iterator[tuple[Names, Names]]:
        for target, needs in self.essentials.items():
            steps = self.nearest(self.id(target))[:NEAREST]
            yield from ((need, target) for need in needs if not any(self.id((name,)) in steps for name in need))

    def grade(self) -> str:
        found = 1 - len(list(self.missing())) / sum(map(len, self.essentials.values()))
        steps = sum(len(self.nearest(self.id(target))) for target in self.essentials) / len(self.essentials)
        return f"{found:.2f} | {steps:.0f}"

    def tick(self, guide: Guide, rows: int) -> list[Correction]:
        known = {(self.id(need), self.id(target)) for target, needs in self.essentials.items() for need in needs}
        while chained := {(a, d) for a, b in known for c, d in known if b and b == c} - known:
            known |= chained
        targets = [self.graph.items[id] for id in map(self.id, self.essentials) if id]
        return [
            Correction(action, candidate.item, question.item, item_id=candidate.id, to_id=question.id)
            for question in questions(guide.release, self.graph, targets, pairs=rows)
            for candidate in question.candidates
            for action, pair in [("confirm", (candidate.id, question.id)), ("deny", (question.id, candidate.id))]
            if pair in known
        ]

    def type_in(self, ticked: list[Correction]) -> Iterator[Correction]:
        added: dict[Names, str] = {}
        offered = {(row.item_id, row.to_id) for row in ticked}
        for pair in self.missing():
            for names in pair:
                if not self.id(names) and names not in added:
                    added[names] = new_id(self.graph.collection, "concept", names[0])
                    yield Correction("add", names[0])
            before, after = (self.id(names) or added[names] for names in pair)
            if (before, after) not in offered:
                yield Correction("confirm", "", item_id=before, to_id=after)


def read_essentials(file: Path) -> dict[Names, list[Names]]:
    with file.open(encoding="utf-8", newline="") as stream:
        return {
            tuple(row["target"].split("|")): [tuple(need.strip().split("|")) for need in row["needs"].split(";")]
            for row in csv.DictReader(stream)
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Path)
    parser.add_argument("targets", type=Path)
    parser.add_argument("--collection")
    parser.add_argument("--answers", type=int, default=60)
    parser.add_argument("--run", action="store_true")
    arguments = parser.parse_args()
    essentials = read_essentials(arguments.targets)

    def look() -> Teacher:
        return Teacher(Guide(arguments.home).read(arguments.collection)[1], essentials)

    guide, before = Guide(arguments.home), look()
    folder = guide.home.collections / before.graph.collection
    print("| Teacher | Rows shown | Yes or no | Typed | Essentials | Steps |\n|---|---|---|---|---|---|")
    print(f"| None | 0 | 0 | 0 | {before.grade()} |")
    for policy, spare in [
        ("Ticks only", 0),
        ("Ticks, and names what is missing", int(arguments.answers * TYPED_SHARE)),
    ]:
        ticked = before.tick(guide, arguments.answers - spare)
        typed = list(before.type_in(ticked))[:spare]
        file = corrections.save(folder, ticked + typed)
        counts = f"{arguments.answers - spare} | {len(ticked)} | {len(typed)}"
        print(f"| {policy} | {counts} | {look().grade()} |")
        if spare and arguments.run:
            subprocess.run(["prereq", "run", "--home", arguments.home], check=True, stdout=subprocess.DEVNULL)
            print(f"| The same, after a run | {counts} | {look().grade()} |")
        else:
            (folder / file).unlink()


if __name__ == "__main__":
    main()
