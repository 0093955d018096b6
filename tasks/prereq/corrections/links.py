"""Follows labels, verdicts, approvals and pins to today's items, through renames and merges."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from prereq.core.rows import Row
from prereq.corrections.items import Item
from prereq.corrections.references import References, reported
from prereq.corrections.statements import Statement


class Link(NamedTuple):
    """A statement that can be followed."""

    statement: Statement
    items: tuple[Item, ...]  # what is left of them after merges
    ids: tuple[str, ...]
    is_passed_on: bool  # by a merge


def follow(statement: Statement, references: References) -> Link | None:
    """It changes no item, so its answer holds for as long as `references` does."""
    found = references.find(statement)
    for place, item in enumerate(found):
        if not (item and item.survivor.is_usable):
            references.complain(statement, place)
    named = [item for item in found if item and item.survivor.is_usable]
    if statement.action == "approve":
        return _approval(statement, found, named, references)
    items = tuple(item.survivor for item in named)
    if len(named) < len(found) or len(set(items)) < len(set(named)):  # its two items are one now
        return None
    return Link(statement, items, tuple(item.id for item in items), items != tuple(named))


def without_outranked(links: Iterable[Link], problems: list[Row]) -> list[Link]:
    """What a merge has passed on yields to what was said of the merged concept itself."""
    links = list(links)
    if not any(link.is_passed_on for link in links):
        return links
    own = defaultdict(set)
    for link in links:
        if not link.is_passed_on:
            own[_subject(link)].add(link.statement.action)
    kept = []
    for link in links:
        action, rivals = link.statement.action, own.get(_subject(link))
        if link.is_passed_on and rivals and action != "assume" and (action == "approve" or action not in rivals):
            names = " and ".join(f'"{item.name}"' for item in link.items[: len(_subject(link)) - 1])
            detail = f"After a merge, what was said of {names} outranks it."
            problems.append(reported(link.statement, link.items[0].level, "not_followed", detail))
        else:
            kept.append(link)
    return kept


def _subject(link: Link) -> tuple[str, ...]:
    kind = link.statement.kind
    return (kind, *link.ids[: 1 if kind == "approve" else 2])


def _approval(statement: Statement, found: list[Item | None], named: list[Item], references: References) -> Link | None:
    """A list stands without an item that has gone since. A misspelt name would leave it short for good."""
    if not named or named[0] is not found[0]:
        return None
    if None in found:
        references.refuse(statement, 'The list is not approved until each of its names is known. Part them with ";".')
        return None
    if named[0] in named[1:]:
        references.refuse(statement, f'"{named[0].name}" cannot need itself.')
        return None
    items = tuple(dict.fromkeys(item.survivor for item in named))
    return Link(statement, items, tuple(item.id for item in items), items[0] is not named[0])
