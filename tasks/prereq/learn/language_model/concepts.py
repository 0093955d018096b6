"""Has a language model vet the proposed concepts, merge synonyms and add the terms that were missed."""

import logging
import re
from collections import defaultdict
from math import sqrt
from pathlib import Path
from statistics import fmean

from prereq.core import lake
from prereq.core.cache import fingerprint
from prereq.core.lake import Row
from prereq.learn.language_model.passages import opening, sentences
from prereq.learn.language_model.questions import Additions, Question, Vetting
from prereq.learn.language_model.store import Store
from prereq.text.mentions import Finder
from prereq.text.names import fold, uninflect
from prereq.text.stop_words import is_content

_SURE = 0.8  # a proposal of this confidence stays, whatever the model says
_ADDED = 0.5  # the confidence of a concept that rests on the model's word
_LEAST_AGREEMENT = 0.15
_MOST_MERGED = 0.3
_CHARACTERS_PER_CONCEPT = 250  # of sentences that may define a missed term
_DEFINES = re.compile(r"\b(called|known as|termed|defined as|we define|refers? to|referred to as|is said to be)\b")

log = logging.getLogger(__name__)


def questions(tables: Path) -> list[Question]:
    """From `proposals` and `resources`."""
    proposals = lake.read(tables, "proposals")
    return [*_vetting(proposals).values(), *_additions(proposals, lake.read(tables, "resources", ["resource", "text"]))]


def vetted(tables: Path, asked: list[Question], store: Store) -> list[Row]:
    """The rows of `proposals`, as the answers so far leave them."""
    rows = {row["concept"]: row for row in lake.read(tables, "proposals")}
    answers = [(question, answer) for question in asked for _, answer in store.answers(question)]
    verdicts = {answer.item: answer for _, answer in answers if isinstance(answer, Vetting)}
    if not _is_credible(rows, verdicts):
        return list(rows.values())
    for name, verdict in verdicts.items():
        if (row := rows[name])["confidence"] < _SURE:
            row["is_proposed"] = verdict.is_concept
            row["confidence"] = (row["confidence"] + verdict.is_concept) / 2
    for name, verdict in sorted(verdicts.items(), key=lambda pair: rows[pair[0]]["confidence"]):
        row, better = rows[name], rows.get(verdict.same_as or "")
        if better and better["is_proposed"]:  # so that two names for each other leave one concept
            better["aliases"] = [*better["aliases"], name, *row["aliases"]]
            row["is_proposed"] = False
    known = {uninflect(fold(name)) for row in rows.values() for name in [row["concept"], *row["aliases"]]}
    for question, answer in answers:
        for term in answer.terms if isinstance(answer, Additions) else []:
            found = Finder([[term]]).locate(texts := sentences(question.text)).text
            if len(found) and uninflect(fold(term)) not in known:
                known.add(uninflect(fold(term)))
                name = term if any(map(str.isupper, term)) else term[0].upper() + term[1:]
                rows[name] = {"concept": name, "description": texts[found[0]], "aliases": []}
                rows[name] |= {"confidence": _ADDED, "is_proposed": True}
    return list(rows.values())


def _vetting(proposals: list[Row]) -> dict[str, Question]:
    """The sure ones are asked about too, by name alone: they may be synonyms, and they test the model."""
    ranked = sorted(proposals, key=lambda row: (-row["confidence"], row["concept"]))
    proposed = [row for row in ranked if row["is_proposed"]]
    asked = ranked[: len(proposed) * 3 // 2]
    # A synonym tends to share a word with the name, or to be named in its definition.
    sharing = defaultdict(list)
    for row in proposed:
        for word in filter(is_content, _words(row)):
            sharing[word].append(row["concept"])
    named = (
        Finder([[row["concept"]] for row in proposed]).count([row["description"] or "" for row in asked]).tolil().rows
    )
    options = {
        row["concept"]: [proposed[at]["concept"] for at in found]
        + [name for word in _words(row) for name in sharing[word][:4]]
        for row, found in zip(asked, named, strict=True)
    }
    return {
        row["concept"]: Question(
            Vetting,
            row["concept"],
            opening(row["description"] or "", 120) if row["confidence"] < _SURE else "",
            tuple(dict.fromkeys(options[row["concept"]])),
            identity=row["description"] or "",
        )
        # Names with the same last word go together, and their order says nothing of the ranker's opinion.
        for row in sorted(asked, key=lambda row: _words(row)[::-1])
    }


def _words(row: Row) -> list[str]:
    return uninflect(fold(row["concept"])).split()


def _additions(proposals: list[Row], resources: list[Row]) -> list[Question]:
    """A question for each text that has defining sentences which are no proposal's description."""
    described = {row["description"] for row in proposals}
    room, found = _CHARACTERS_PER_CONCEPT * sum(row["is_proposed"] for row in proposals), {}
    for row in resources:
        defining = [one for one in sentences(row["text"] or "") if len(one) < 300 and _DEFINES.search(one)]
        if text := "\n".join([one for one in defining if one not in described][:8]):
            found[text] = Question(Additions, fingerprint(text)[:6], text, (), identity=text)
            if (room := room - len(text)) < 0:
                break
    return list(found.values())


def _is_credible(rows: dict[str, Row], verdicts: dict[str, Vetting]) -> bool:
    """A weak model says the same of everything, or answers at random, so it does not favour the likelier half."""
    ranked = [verdicts[name] for name in sorted(verdicts, key=lambda name: rows[name]["confidence"])]
    if len(ranked) < 4:
        return False
    lower, upper = (
        fmean(one.is_concept for one in half) for half in (ranked[: len(ranked) // 2], ranked[len(ranked) // 2 :])
    )
    least = max(_LEAST_AGREEMENT, 2 / sqrt(len(ranked)))  # two standard errors of a coin's answers
    if upper - lower >= least and fmean(bool(one.same_as) for one in ranked) <= _MOST_MERGED:
        return True
    log.warning("Warning: the language model's verdicts on concepts hardly agree with the text, so they are not used.")
    return False
