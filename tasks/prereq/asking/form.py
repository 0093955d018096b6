"""The plain-text form of a reply, and reading it back as people really copy it.

BEGIN 3fa2c1d0
Momentum | linear momentum <- Mass; Velocity :: Mass times velocity.
END
"""

import html
import re
from dataclasses import dataclass, field

from msgspec import Struct

_LONGEST_LINE = 2000
_REASONING = re.compile(r"<(think|thinking|thought|reasoning)>.*?(</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_REASONING_END = re.compile(r"</(?:think|thinking|thought|reasoning)>", re.IGNORECASE)  # where a template opened it
_MARKUP = re.compile(r"`|\\(?=[-<|_*.#\[\]])|[\u200b\ufeff]")
_BOLD = re.compile(r"\*\*(\S.*?)\*\*")
_BULLETS = re.compile(r"^(?:(?:[-*+•◦▪\u2013>]|\d+[.)])\s+)+")
_ARROW = re.compile(r"\s*(?:<[-\u2013\u2014\u2212]+|[←⟵⬅])\s*")
_BEGIN = re.compile(r"\W*BEGIN\W+([0-9a-f]{8})\W*", re.IGNORECASE)
_END = re.compile(r"\W*END(\W+[0-9a-f]{8})?\W*")
_NOTHING = re.compile(r"[-\u2013\u2014∅]|\(?(none|nothing|n/a)\)?|\((None|Nothing)\)")  # "None" may be a concept
_STAND_INS = {";": ",", "\uff1b": ",", "|": "¦", "::": "∷", "**": "\u2217\u2217", "`": ""}
_LAYOUT = re.compile(r"#.*|.*:|\W*|text|plaintext|Copy( code)?")  # headings, rules and a code block's label


class Entry(Struct, omit_defaults=True):
    """A concept, as the model wrote it."""

    name: str
    aliases: list[str] = []
    needs: list[str] | None = None  # None where it only said that the concept exists
    definition: str | None = None


@dataclass
class Block:
    """The reply to one request."""

    code: str | None = None  # the request's, if the first line was copied too
    entries: list[Entry] = field(default_factory=list)
    stray: list[str] = field(default_factory=list)  # lines among the entries that are not in the form
    has_end: bool = False
    ends_in_entry: bool = False  # so its last line may be cut


def read_blocks(text: str) -> list[Block]:
    """Chatter before and after each block is ignored. Of two blocks with one code, the later is the final one."""
    blocks, pending = [Block()], list[str]()
    for line in filter(None, map(_tidy, _REASONING_END.split(_REASONING.sub("", text))[-1].splitlines())):
        block = blocks[-1]
        if begin := _BEGIN.fullmatch(line):
            block.ends_in_entry, pending = False, []
            blocks.append(Block(begin[1].lower()))
        elif _END.fullmatch(line):
            block.has_end, block.ends_in_entry = True, False
            block.stray += pending
            blocks.append(Block())
            pending = []
        elif _ARROW.search(line.partition("::")[0], 1) and (entry := read_line(line)):
            block.entries.append(entry)
            block.stray += pending if block.code or len(block.entries) > 1 else pending[-1:]
            block.ends_in_entry, pending = True, []
        else:
            block.ends_in_entry = False
            pending += [] if _LAYOUT.fullmatch(line) else [line]
    coded = {block.code: block for block in blocks if block.code and (block.entries or block.has_end)}
    return list(coded.values()) or [block for block in blocks if block.entries]


def writable(name: str) -> str:
    """A name or a title on one line, with look-alikes for the signs that the form uses."""
    name = _ARROW.sub(" ⇠ ", name)
    for sign, stand_in in _STAND_INS.items():
        name = name.replace(sign, stand_in)
    return _BULLETS.sub(lambda bullet: bullet[0].replace(" ", "·"), " ".join(name.split()))


def _tidy(line: str) -> str:
    line = _MARKUP.sub("", html.unescape(line[:_LONGEST_LINE]))
    return _BULLETS.sub("", _BOLD.sub(r"\1", " ".join(line.split())))


def read_line(line: str) -> Entry | None:
    line, _, definition = line.partition("::")
    left, *right = *_ARROW.split(line, maxsplit=1), ""
    if not (names := _parts(left, r"\|")):
        return None
    needs = [] if _NOTHING.fullmatch(right[0].strip()) else _parts(right[0], "[;\uff1b]")
    return Entry(names[0], names[1:], needs, definition.strip() or None)


def _parts(text: str, separator: str) -> list[str]:
    return [part.strip() for part in re.split(separator, text) if part.strip()]
