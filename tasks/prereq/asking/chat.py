"""Asking by copy and paste: the messages for a chat window, and its replies."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from prereq.asking import trust
from prereq.asking.course import Course
from prereq.asking.form import Block, read_blocks
from prereq.asking.intake import name_key, reply_to
from prereq.asking.store import CHAT, Reply, Request, Store
from prereq.core.encoding import open_text
from prereq.core.errors import UserError
from prereq.core.files import write_text

MAX_CHARACTERS = 2_000_000
_LEAST_OVERLAP = 0.25  # of a reply's names with a request's terms, where the code was not copied


def write_messages(requests: list[Request], file: Path) -> None:
    rules = (f"======== Message {number} of {len(requests)} ========\n\n" for number in range(1, len(requests) + 1))
    write_text(file, "\n".join(rule + request.text for rule, request in zip(rules, requests, strict=True)))


def read_file(file: Path) -> str:
    if file.stat().st_size > MAX_CHARACTERS:
        raise UserError(f"{file} is over the limit of {MAX_CHARACTERS // 10**6} MB for replies. Read it in parts.")
    try:
        return open_text(file.read_bytes()).read()
    except UnicodeError:
        raise UserError(f"{file} is not plain text. Save the replies as a .txt file.") from None


def read_replies(text: str, store: Store, course_of: Callable[[str], Course]) -> list[Reply]:
    """Keeps the replies in the text, or none if any of them is unusable."""
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"That is over the limit of {MAX_CHARACTERS:,} characters for a reply.")
    if not (blocks := read_blocks(text)):
        raise UserError("That has no line like “Name <- Prerequisite”. Copy the model's whole reply.")
    course_of, replies = cache(course_of), []
    for block in blocks:
        request = _request_for(block, store)
        reply = reply_to(request, block)
        if not (reply.entries or reply.covered):
            raise UserError("That has no whole line about the concepts that were asked. Copy the model's whole reply.")
        reply.checks = trust.count(course_of(request.collection), reply)
        if fault := trust.fault([reply.checks]):
            raise UserError(f"The reply is set aside: {fault}. Nothing was kept. Try a stronger model.")
        replies.append(reply)
    for reply in replies:
        store.keep(reply)
    return replies


def _request_for(block: Block, store: Store) -> Request:
    if request := store.requests.get(block.code or ""):
        return request
    names = {name_key(entry.name) for entry in block.entries}

    def overlap(request: Request) -> int:
        return len(names.intersection(name_key(term) for terms in request.units.values() for term in terms))

    request = max((one for one in store.requests.values() if one.model == CHAT), key=overlap, default=None)
    if not request or overlap(request) < max(1, _LEAST_OVERLAP * len(names)):
        raise UserError(
            "That answers no question that was asked here. Copy the model's whole reply, from BEGIN to END."
        )
    return request
