"""Simulates a teacher who answers the questions that are aimed at some targets.

    python benchmarks/aimed_reviews.py HOME TARGETS.csv [--collection NAME] [--answers 60] [--unit row] [--run]

HOME has been run and has no reviews. TARGETS.csv has the columns `target` and `needs`. `;` separates the essentials
that a target's path must hold, and `|` the names that one may go by. They are all that the teacher knows, and the
teacher may:

    tick     say yes to an offered pair that they give, directly or by a chain, and no to its reverse
    type     name an essential that is neither offered nor among the nearest steps, adding any missing concept
    strike   say no to a target's offered step that is neither an essential nor on the path to one

Each typed name is an answer. So is each `question` of one sheet, about a concept with up to ten likely prerequisites,
or else each `row`, even one left blank. Each teacher is graded on the editor's view. With `--run`, the last one's
answers stay in HOME, which is run and graded again.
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
from prereq.serve.guide.graph import Graph, direct, reach
from prereq.serve.guide.guide import Guide
from prereq.serve.review.queue import questions
from prereq.serve.review.records import Question
from prereq.text.names import fold, uninflect

NEAREST = 20
TEACHERS = ["tick", "tick, type", "tick, type, strike"]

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

    def ask(self, guide: Guide, pairs: int) -> list[Question]:
        targets = [self.graph.items[id] for id in map(self.id, self.essentials) if id]
        return questions(guide.release, self.graph, targets, pairs=pairs)

    def tick(self, asked: list[Question], strikes: bool) -> Iterator[Correction]:
        known = {(self.id(need), self.id(target)) for target, needs in self.essentials.items() for need in needs}
        while chained := {(a, d) for a, b in known for c, d in known if b and b == c} - known:
            known |= chained
        for question in asked:
            needs = [need for need, target in known if need and target == question.id]
            wanted = reach(self.graph.needs, needs)
            for step in question.candidates:
                is_spare = strikes and needs and step.is_on_path and step.id not in wanted
                if (is_needed := (step.id, question.id) in known) or is_spare or (question.id, step.id) in known:
                    action = "confirm" if is_needed else "deny"
                    yield Correction(action, step.item, question.item, item_id=step.id, to_id=question.id)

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
    parser.add_argument("--unit", choices=["question", "row"], default="question")
    parser.add_argument("--run", action="store_true")
    arguments = parser.parse_args()
    essentials = read_essentials(arguments.targets)

    def look() -> Teacher:
        return Teacher(Guide(arguments.home).read(arguments.collection)[1], essentials)

    guide, before = Guide(arguments.home), look()
    folder = guide.home.collections / before.graph.collection
    print("| An answer is a | The teacher may | Answers | Verdicts | Essentials | Steps |\n" + "|---" * 6 + "|")
    print(f"| | | 0 | 0 | {before.grade()} |")
    unit = arguments.unit
    for habits in TEACHERS:
        # Where each row counts, a third of the answers is kept for typing.
        rows = arguments.answers * (2 if "type" in habits else 3) // 3 if unit == "row" else 10 * len(essentials)
        asked = before.ask(guide, rows)[: arguments.answers]
        spent = rows if unit == "row" else len(asked)
        ticked = list(before.tick(asked, "strike" in habits))
        files = [corrections.save(folder, ticked)]
        typed = list(look().type_in(ticked))[: arguments.answers - spent] if "type" in habits else []
        files.append(corrections.save(folder, typed))
        counts = f"{spent + len(typed)} | {sum(row.action != 'add' for row in ticked + typed)}"
        print(f"| {unit} | {habits} | {counts} | {look().grade()} |")
        if arguments.run and habits == TEACHERS[-1]:
            subprocess.run(["prereq", "run", "--home", arguments.home], check=True, stdout=subprocess.DEVNULL)
            print(f"| {unit} | the same, after a run | {counts} | {look().grade()} |")
        else:
            for file in files:
                (folder / file).unlink()


if __name__ == "__main__":
    main()
