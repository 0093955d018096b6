"""Writes the tables of a collection's graph, by the rule that the editor applies too."""

from collections.abc import Iterator
from pathlib import Path

from prereq.core import lake
from prereq.core.lake import Row
from prereq.corrections.needs import Need, Needs
from prereq.corrections.rule import Corrected, item_actions, unheeded
from prereq.corrections.stored import Stored
from prereq.corrections.votes import Answer, Dispute


def write_graph(name: str, folder: Path, out: Path) -> None:
    """Every table of `lake.GRAPH`, from those of `stored.TABLES` in `folder`."""
    stored = Stored(name, folder)
    corrector = stored.corrector(item_actions(stored.statements))
    corrected = corrector.correct(stored.statements)
    decision, settled = corrector.decide(corrected), corrected.settled
    tables = {
        "needs": _links(corrected, decision.needs),
        "edges": _links(corrected, decision.edges),
        "dropped_edges": [
            corrected.named(pair) | _about(need) | {"reason": reason}
            for pair, (need, reason) in sorted(decision.dropped.items())
        ],
        "item_states": [
            {"level": item.level, "item": item.name, "depth": decision.depth[id]}
            | {"status": corrector.status(id, settled), "is_assumed": id in settled.assumed}
            for id, item in sorted(corrected.items.items())
        ],
        "disagreements": [corrected.named(dispute.pair) | _disagreement(dispute) for dispute in settled.disputes],
        "graph_problems": unheeded(corrected, decision),
    }
    for table, rows in tables.items():
        lake.write(out, table, name, rows)


def _links(corrected: Corrected, lists: Needs) -> Iterator[Row]:
    for after, listed in sorted(lists.items()):
        yield from (corrected.named((before, after)) | _about(need) for before, need in sorted(listed.items()))


def _about(need: Need) -> Row:
    return {"score": need.score, "origin": need.origin, "certainty": need.certainty, "decided_by": need.source}


def _disagreement(dispute: Dispute) -> Row:
    teachers = {voice.is_yes for voice in dispute.voices if voice.source != "label"}
    return {
        "kind": "reviewers" if len(teachers) > 1 else "label sheet",
        "said_yes": sorted({_voice(voice) for voice in dispute.voices if voice.is_yes}),
        "said_no": sorted({_voice(voice) for voice in dispute.voices if not voice.is_yes}),
        "verdict": None if dispute.verdict is None else int(dispute.verdict),
    }


def _voice(answer: Answer) -> str:
    row = answer.statement
    if answer.source == "label":
        return row.file
    return (row.reviewer or "a reviewer") + (f" on {row.date}" if row.date else "")
