"""Takes the names of topics out of section headings and video titles."""

import re

from prereq.text.phrases import tokens
from prereq.text.stop_words import is_content
from prereq.text.tokens import words

# A heading made of these alone is part of a book's or a course's furniture.
_FURNITURE = frozenset(
    words("""
    abstract acknowledgement acknowledgment activity additional advanced alternative answer appendix
    application approach assignment attribution author background basic bibliography book calculation case chapter
    characteristic common comparison complicated concept conclusion consideration content context contributor copyright
    course credit definition demo description detail discussion edition elementary epilogue equipment exam example
    exercise experiment fact first foreword foundation fundamental further general glossary goal guide hint history
    homework idea implementation importance improvement index information intro introduction issue key lab learning
    lecture lesson license main material misc miscellaneous module motivation note objective observation operation
    outcome outline overview part pitfall point practice preface preliminary principle problem procedure project
    prologue property question quiz reading recap reference remark resource result review revision sample section
    simple solution step study summary task technique term terminology test theory tip topic trick tutorial type unit
    usage week
    """)
)
_NUMBER = r"(?:\d+|[ivx]+\b)"
_DIVISION = r"(?:chapter|section|part|lecture|lesson|unit|module|week|appendix|video)"
_DECORATION = re.compile(
    rf"""
    ^\s*{_DIVISION}\s+(?:{_NUMBER}|[a-z]\b)[\d.]*   # Chapter 3
    | ^\s*(?:[a-z]|[ivx]+)?[\d.]+(?=[\s_:)])        # 3.2, A.1, IV.
    | ^(?:i[ivx]+|[vx][ivx]+)\s                     # IV Graphs
    | \b{_DIVISION}\s+{_NUMBER}\s*$ | (?<!\bof)\s{_NUMBER}\s*$ | \boptional\s*$
    | \([^)]*\) | \[[^]]*\] | \bhello,?\sworld\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CLAUSE = re.compile(r"[:;?!|\u2014]|\s[-\u2013]\s")
_PREDICATE = re.compile(r"(?<!what)\s(?:is|are)\s.*", re.IGNORECASE)
_LIST = re.compile(r",|\s(?:and|or|&|vs\.?|versus)\s", re.IGNORECASE)
_PREPOSITION = re.compile(r"\s(?:of|in|with|for|to|on|as|by|from|between|using)\s", re.IGNORECASE)
_TRAILER = re.compile(r"(?:application|basic|continued|example|implementation|introduction|overview|revisited)s?")
_OPENERS = ("two", "three", "for", "while", "do", "if")  # stop words that begin names, as in "while loop"
_LONGEST_HEADING = 200
_LONGEST_NAME = 5


def is_furniture(name: str) -> bool:
    return all(word in _FURNITURE for word in words(" ".join(filter(is_content, tokens(name)))))


def heading_parts(heading: str) -> list[list[str]]:
    """Each thing that a heading lists, as its possible names, fullest first.

    "3.1 Odd and even functions" lists ["Odd functions", "Odd"] and ["even functions"].
    """
    plain = _DECORATION.sub(" ", " ".join(heading[:_LONGEST_HEADING].replace("_", " ").split()))
    parts = []
    for clause in _CLAUSE.split(plain):
        listed = [part for part in map(_trimmed, _LIST.split(_PREDICATE.sub("", clause))) if part]
        for part in listed:
            last = listed[-1].split()
            shared_noun = [f"{part} {last[-1]}"] if " " not in part and len(last) == 2 else []
            names = [*shared_noun, part, *map(_trimmed, reversed(_PREPOSITION.split(part)))]
            parts.append([name for name in dict.fromkeys(names) if _is_name(name)])
    return [names for names in parts if names]


def _trimmed(name: str) -> str:
    """Without the likes of "An introduction to" before it and "examples" after it."""
    before, *after = _PREPOSITION.split(f" {name} ", maxsplit=1)
    if after and is_furniture(before):
        return _trimmed(after[0])
    kept = name.strip(" .\"'\u201c\u201d").split()
    while kept and not any(map(is_content, tokens(kept[0]))) and kept[0].lower() not in _OPENERS:
        del kept[0]
    while kept and (_TRAILER.fullmatch(kept[-1].lower()) or _PREPOSITION.match(f" {kept[-1]} ")):
        del kept[-1]
    return " ".join(kept)


def _is_name(name: str) -> bool:
    return len(name) > 2 and len(name.split()) <= _LONGEST_NAME and not is_furniture(name)
