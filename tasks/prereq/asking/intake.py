"""Reads a reply against its request: which units it answers, if it was cut short or only partly copied."""

from functools import lru_cache

from prereq.asking.form import Block, Entry, read_line, writable
from prereq.asking.store import Reply, Request
from prereq.text.scan import Key, key

_WITNESSES = 3  # lines that tell how far a reply has got. One alone may be a term that the model moved
_TAIL = 0.2  # the share of a request's terms that a finished reply may pass over at its end


@lru_cache(maxsize=200_000)
def name_key(name: str) -> Key:
    return key(writable(name))


def reply_to(request: Request, block: Block, is_finished: bool = False) -> Reply:
    """`is_finished` is a server's word that the model stopped by itself."""
    places = {name_key(term): place for place, terms in enumerate(request.units.values()) for term in terms}
    entries = block.entries[:-1] if block.ends_in_entry and not is_finished else list(block.entries)
    # Models leave the arrow off a concept that needs nothing.
    written = {name_key(entry.name) for entry in entries}
    known = places.keys() | {name_key(name) for entry in entries for name in entry.needs or []}
    bare = [
        entry
        for entry in filter(None, map(read_line, block.stray))
        if name_key(entry.name) not in written and (entry.definition or entry.aliases or name_key(entry.name) in known)
    ]
    entries = bare + entries
    entries = list({entry.name: entry for entry in entries}.values())  # a model that goes on repeats its cut line
    names = {name_key(entry.name) for entry in entries}
    own = names & places.keys() if request.is_listed else names - set(map(name_key, request.later))
    extras = [
        Entry(entry.name, needs=[name for name in entry.needs or [] if name_key(name) in own])
        for entry in entries
        if name_key(entry.name) not in own
    ]
    entries = [entry for entry in entries if name_key(entry.name) in own]
    reply = Reply(request.model, request.collection, entries, extras=extras, stray_lines=len(block.stray) - len(bare))

    units = list(request.units)
    if request.is_listed:
        reply.covered = [unit for unit in units if name_key(request.units[unit][0]) in own]
        return reply
    reached = [places[name] for entry in entries[len(bare) :] if (name := name_key(entry.name)) in places]
    first = 0 if block.code or _is_few(places, 0, min(reached, default=0)) else max(reached[:_WITNESSES])
    last = min(reached[-_WITNESSES:], default=0)
    is_whole = block.has_end or (is_finished and reached and _is_few(places, max(reached) + 1, len(units)))
    reply.covered = units[first : len(units) if is_whole else last]
    reply.code = block.code if block.has_end else None
    reply.shown = [term for unit in reply.covered for term in request.units[unit]]
    return reply


def _is_few(places: dict[Key, int], start: int, stop: int) -> bool:
    return sum(start <= place < stop for place in places.values()) <= _TAIL * len(places)
