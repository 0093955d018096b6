"""Reads the answers that prereq kept with formats 1 and 2, as replies of today's form. The files are left as they are.

Each file in `answers/` itself holds a model's name, the names that it was `offered`, and its `answers` by a key. An
answer gives an item's `needs`, or says whether it `is_concept` and is the `same_as` another, or lists missed `terms`.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from prereq.core.cache import fingerprint
from prereq.core.errors import UserError
from prereq.core.rows import Row

_OWN = 0.8  # a file names no collection, so it is about those that have this share of its names


def converted(folder: Path, collection: str, terms: list[Row], named: Callable[[list[str]], set[str]]) -> Iterator[Row]:
    """A reply for each model. `named` gives those of some names that the collection's material has."""
    files = [_read(file) for file in sorted(folder.glob("[!.]*.json"))]
    known = named(sorted({name for _, _, names in files for name in names}))
    descriptions = {term["concept"]: term["description"] for term in terms}
    by_model: dict[str, list[Row]] = defaultdict(list)
    for model, answers, names in files:
        keys = (fingerprint(model, "Prerequisites", name, descriptions.get(name) or collection) for name in names)
        if len(names & known) >= _OWN * len(names) or any(key in answers for key in keys):
            by_model[model] += answers.values()
    sure = {term["concept"] for term in terms if term["confidence"] >= 0.8}  # which it was not allowed to drop
    for model, given in by_model.items():
        yield {"model": model, "collection": collection} | _joined(given, known, sure)


def _read(file: Path) -> tuple[str, dict[str, Row], set[str]]:
    try:
        stored = json.loads(file.read_bytes())
        names = (name for answer in stored["answers"].values() for name in answer.get("terms", [answer["item"]]))
        return stored["model"], stored["answers"], {*stored["offered"], *names}
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(f"{file} is damaged. Restore it, or delete it to have its questions asked again.") from error


def _joined(answers: list[Row], known: set[str], sure: set[str]) -> Row:
    needs, aliases = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    kept: dict[str, Any] = {}
    for answer in answers:
        if "needs" in answer:
            needs[answer["item"]] += [name for name in answer["needs"] if name in known]
        is_kept = "needs" in answer or answer.get("is_concept") or answer["item"] in sure
        kept |= dict.fromkeys(answer.get("terms", [answer["item"]] if is_kept else []))
    for answer in answers:
        if answer.get("same_as") in kept and answer["item"] not in needs:
            aliases[answer["same_as"]].append(answer["item"])
            kept.pop(answer["item"], None)
    # A concept that was kept, and has no list yet, is still to be asked about.
    shown = [answer["item"] for answer in answers if answer["item"] in needs or answer["item"] not in kept]
    entries = [{"name": name, "aliases": aliases[name], "needs": needs.get(name)} for name in kept if name in known]
    return {"entries": entries, "shown": shown}
