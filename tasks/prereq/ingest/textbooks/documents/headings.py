"""Settle which blocks are headings: by the table of contents, or by their type where the file marks none."""

from collections import Counter
from itertools import groupby, takewhile

from prereq.ingest.textbooks.documents.document import Block, Link
from prereq.ingest.textbooks.lines import is_wordless, letters
from prereq.ingest.textbooks.numbering import split_number, title_key
from prereq.ingest.textbooks.titles import is_caption

MAX_LEVEL = 6

_LONGEST_TITLE = 100  # characters
_LONGEST_SECTION = 30_000  # on average. Beyond it, the file has headings that it does not mark


def under_contents(blocks: list[Block], links: list[Link]) -> list[Block]:
    """Each entry is a heading at its own depth. The headings that are not listed lie below all that are."""
    places: dict[str, int] = {}
    for index, block in enumerate(blocks):
        for anchor in (block.file, *(f"{block.file}#{name}" for name in block.anchors)):
            places.setdefault(anchor, index)
    starts: dict[int, list[Link]] = {}
    for link in links:
        file = link.target.partition("#")[0]
        # An anchor that the reader did not meet is usually on what surrounds the whole text of its file.
        is_first = file in places and places[file] not in starts
        if (place := places.get(link.target, places[file] if is_first else None)) is not None and link.title:
            starts.setdefault(place, []).append(link)
    if len(starts) < 2 and sum(bool(block.level) for block in blocks) != 1:
        return with_inferred_headings(blocks)
    depth = max((link.level for each in starts.values() for link in each), default=0)
    found: list[Block] = []
    index = 0
    while index < len(blocks):
        listed = starts.get(index, [])
        taken, number = _printed_title(blocks, index, listed[-1], starts) if listed else (0, None)
        for link in listed:
            has_number = link is not listed[-1] or not number or split_number(link.title).number
            title = link.title if has_number else f"{number} {link.title}"
            found.append(blocks[index]._replace(text=title, level=link.level, emphasis=(), box=0, is_listed=True))
        found += [] if taken else [blocks[index]]
        index += taken or 1
    return [each for _, file in groupby(found, lambda block: block.file) for each in _below(list(file), depth)]


def with_inferred_headings(blocks: list[Block]) -> list[Block]:
    """Many authors make a heading by hand: a short line in bold, in capitals or in larger type."""
    marked = sum(bool(block.level) for block in blocks)
    if any(block.slide for block in blocks) or (marked > 1 and _size(blocks) < marked * _LONGEST_SECTION):
        return blocks
    weights: Counter[tuple[float, bool]] = Counter()
    for block in blocks:
        weights[block.size, block.is_bold] += len(block.text) * bool(block.size)
    body = max(weights, key=weights.__getitem__, default=(0, False))
    looks = {index: look for index, block in enumerate(blocks[:-1]) if (look := _look(block, *body))}
    # A table of contents that was typed gives the same titles, each with a page number.
    titles = {title_key(blocks[index].text) for index in looks if not blocks[index].text[-1].isdigit()}
    looks = {
        at: look
        for at, look in looks.items()
        if not (blocks[at].text[-1].isdigit() and title_key(blocks[at].text) in titles)
    }
    ranks = sorted(set(looks.values()), reverse=True)
    top = max((block.level for block in blocks), default=0) + 1
    return [
        block._replace(level=min(top + ranks.index(looks[index]), MAX_LEVEL)) if index in looks else block
        for index, block in enumerate(blocks)
    ]


def _look(block: Block, body_size: float, is_body_bold: bool) -> tuple[float, int, bool] | None:
    """What ranks a line that looks like a heading: its size, the depth of its number, and capitals."""
    text = block.text
    if block.level or block.box or not block.size or len(text) > _LONGEST_TITLE or not text[0].isalnum():
        return None
    numbered, is_larger = split_number(text), block.size > 1.1 * body_size
    is_set_off = (block.is_bold and not is_body_bold) or numbered.depth > 1 or (text.isupper() and len(text) > 5)
    is_title = not is_wordless(text) and not is_caption(text) and "=" not in text and not text[0].islower()
    is_sentence = text[-1] in ".,;" or (text[-1] in ":?" and numbered.depth == 1 and not is_larger)
    if is_title and not is_sentence and (is_larger or (is_set_off and block.size > 0.9 * body_size)):
        return round(block.size), -(numbered.depth or 9), text.isupper()
    return None


def _printed_title(
    blocks: list[Block], start: int, link: Link, starts: dict[int, list[Link]]
) -> tuple[int, str | None]:
    """How many blocks print the entry's title, as "3" and "Motion" do, and the number that they give it."""
    taken, number, wanted = 0, None, letters(link.title)
    for block in blocks[start : start + 3]:
        numbered = split_number(f"{block.text}." if len(block.text) < 5 else block.text)
        is_number = bool(numbered.number and not numbered.title) and not number
        is_piece = len(block.text) <= 2 * _LONGEST_TITLE and len(key := title_key(block.text)) > 2 and key in wanted
        if block.file != blocks[start].file or (taken and start + taken in starts):
            break
        if not (is_number or (is_piece and (block.level or key == title_key(link.title)))):
            break
        taken, number = taken + 1, number or numbered.number
        wanted = wanted if is_number else wanted.replace(title_key(block.text), "", 1)
    if not taken and _heads_alone(blocks, start, link):
        return 1, split_number(blocks[start].text).number
    return taken, number


def _heads_alone(blocks: list[Block], start: int, link: Link) -> bool:
    """Whether the heading there is the entry's in other words, and not the first of several under it."""
    first = blocks[start]
    if not first.level or "#" in link.target or first.level == 1:
        return bool(first.level)
    rest = takewhile(lambda block: block.file == first.file, blocks[start + 1 : start + 2000])
    return not any(0 < block.level <= first.level for block in rest)


def _below(blocks: list[Block], depth: int) -> list[Block]:
    ranks = sorted({block.level for block in blocks if block.level and not block.is_listed})
    top = depth + 1 if any(block.is_listed for block in blocks) or ranks[:1] != [1] else 1
    return [
        block._replace(
            level=min(top + ranks.index(block.level) if block.level and not block.is_listed else block.level, MAX_LEVEL)
        )
        for block in blocks
    ]


def _size(blocks: list[Block]) -> int:
    return sum(len(block.text) for block in blocks)
