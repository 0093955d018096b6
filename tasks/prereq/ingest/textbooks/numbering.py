"""Tell a heading's number from its title."""

import re
from functools import lru_cache
from typing import NamedTuple

from prereq.ingest.textbooks.lines import letters

# Words for the divisions of a book. In other languages a number is still found when it stands alone or on its own line.
PARTS = {"part", "teil", "partie", "parte", "deel", "część", "часть", "भाग"}
_DIVISIONS = PARTS | {
    *("chapter", "unit", "lesson", "module", "lecture", "section", "appendix", "annex"),
    *("kapitel", "abschnitt", "anhang", "lektion", "hoofdstuk", "bijlage", "rozdział", "kapitola", "bölüm", "bab"),
    *("chapitre", "annexe", "leçon", "unité", "capítulo", "unidad", "unidade", "tema", "apéndice", "apêndice"),
    *("capitolo", "appendice", "глава", "раздел", "приложение", "розділ", "κεφάλαιο", "अध्याय", "पाठ", "付録", "附录"),
}
_SPELT = [
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
]
# Titles that books of every subject use.
_USUAL_TITLES = {
    *("preface", "foreword", "prologue", "introduction", "summary", "conclusion", "exercises", "problems", "answers"),
    *("glossary", "references", "bibliography", "index", "vorwort", "einleitung", "zusammenfassung", "übungen"),
    *("aufgaben", "übungsaufgaben", "préface", "résumé", "exercices", "introducción", "resumen", "ejercicios"),
    *("introdução", "exercícios", "introduzione", "esercizi", "введение", "упражнения", "सारांश", "अभ्यास"),
}
_END = r"(?:[.:)]?(?:\s+[-\u2013\u2014:|]\s+|\s+|$)|[.:](?=[^\W\d]))"
_BARE = re.compile(
    rf"§?\s?(\d{{1,3}}(?:[.-]\d{{1,3}})*|[A-Z](?:\.\d{{1,3}})+|(?:[IVX]+|[A-Z])(?=\.(?:\s(?![a-z])|$))){_END}"
)
_GLUED = re.compile(r"(\d{1,2}(?:\.\d{1,2})+)(?=[^\W\d_]{2})")
_LABELLED = re.compile(rf"([^\s\d_]{{2,20}})[\s_]*((?:\d{{1,3}}|(?<=\s)[IVXL]+|(?<=\s)[A-Z])(?:[.-]\d{{1,3}})*){_END}")
_NAMES = re.compile(r"(?:[.#]?[A-Z][\w+#*/.\u2070-\u208e-]{0,9}(?:,? (?:and |or |vs\.? )?|$))+")
_EAST_ASIAN = re.compile(r"[第제]\s?([\d一二三四五六七八九十百]+)\s?([章課课部节節장])\s*")


class Numbered(NamedTuple):
    label: str  # the word before the number, in lower case: "chapter", but also "figure" or "theorem"
    number: str | None
    title: str

    @property
    def depth(self) -> int:
        """1 for "3", 2 for "3.1", and 0 without a number."""
        return len(re.split(r"[.-]", self.number)) if self.number else 0


@lru_cache(maxsize=20_000)
def split_number(text: str) -> Numbered:
    """Only a division's number is taken from the title: "Exercise 3" stays whole."""
    if found := _BARE.match(text) or _GLUED.match(text):
        return Numbered("", found[1], text[found.end() :])
    if found := _EAST_ASIAN.match(text):
        return Numbered("part" if found[2] == "部" else "chapter", found[1], text[found.end() :])
    if found := _LABELLED.match(text):
        label = found[1].casefold()
        if label in _DIVISIONS:
            return Numbered(label, found[2], text[found.end() :])
        if not found[2].isalpha() or found.end() == len(text):
            return Numbered(label, None, text)
    words = text.split(" ")
    if len(words) == 2 and words[0].casefold() in _DIVISIONS and words[1].casefold() in _SPELT:
        return Numbered(words[0].casefold(), str(_SPELT.index(words[1].casefold()) + 1), "")
    return Numbered("", None, text)


def is_name(title: str) -> bool:
    """Whether a title with hardly a word is a name or a few, such as "C++", "R" or "C and C#", and not a formula."""
    return bool(_NAMES.fullmatch(title))


def is_usual_title(title: str) -> bool:
    words = title.split(" ")
    return len(words) <= 2 and words[0].rstrip(".:").casefold() in _USUAL_TITLES


@lru_cache(maxsize=20_000)
def title_key(text: str) -> str:
    return letters(split_number(text).title) or letters(text)
