"""Cuts each resource's text into passages, and says on which pages or at which seconds each lies."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from prereq.serve.live import Connection

TABLES = ("resources", "sections", "transcripts")
_LENGTH = 1000  # characters: a long paragraph, or a minute of speech
_BREAKS = [re.compile(pattern) for pattern in (r"\n|[.?!] ", " ", "")]  # the best kind first
# A recording's text is its description and then its segments, joined by spaces.
_TEXTS = """
    with resources as ({resources}), sections as ({sections}), transcripts as ({transcripts})
    select
        resources.id, concat_ws(' / ', resources.title, resources.topic, resources.chapter), resources.text,
        pages.page_starts, spoken.lengths, spoken.starts, spoken.ends
    from resources
    left join (select resource, any_value(page_starts) as page_starts from sections group by all) pages using (resource)
    left join (
        select
            resource,
            list(length(text) + 1 order by start) as lengths,
            list(start order by start) as starts,
            list("end" order by start) as ends
        from transcripts group by all
    ) spoken using (resource)
    where resources.text <> ''
    order by resources.id
"""


class Span(NamedTuple):
    """Where something starts and ends. What a resource lacks is None."""

    page: int | None = None
    last_page: int | None = None
    printed_page: str | None = None
    printed_last_page: str | None = None
    start: float | None = None
    end: float | None = None


class Cut(NamedTuple):
    resource_id: str
    headings: str
    text: str
    span: Span


def cut_texts(connection: Connection, queries: dict[str, str]) -> Iterator[Cut]:
    """`queries` gives one collection's rows of each of the `TABLES`."""
    rows = connection.execute(_TEXTS.format(**queries))
    while batch := rows.fetchmany(1000):
        for id, headings, text, pages, lengths, starts, ends in batch:
            offsets = [page["offset"] for page in pages] if pages else _segment_offsets(len(text), lengths or [])
            for low, high in _spans(text):
                first, last = (max(bisect_right(offsets, at) - 1, 0) for at in (low, high - 1))
                if pages:
                    span = Span(*(pages[at][key] for key in ("page", "printed_page") for at in (first, last)))
                else:
                    span = Span(start=starts[first], end=ends[last]) if offsets else Span()
                yield Cut(id, headings, text[low:high], span)


def _segment_offsets(length: int, lengths: list[int]) -> list[int]:
    return list(accumulate(lengths[:-1], initial=length + 1 - sum(lengths))) if lengths else []


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """Of even length, since a short last passage would outscore the others."""
    low = 0
    for left in range(round(len(text) / _LENGTH), 1, -1):
        ideal = low + (len(text) - low) // left
        high = next(found.end() for each in _BREAKS if (found := each.search(text, ideal, ideal + _LENGTH // 5)))
        yield low, high
        low = high
    yield low, len(text)
