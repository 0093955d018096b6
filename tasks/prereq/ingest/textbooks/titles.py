"""What a title alone says of its section. Only the plainest are listed: the text decides the rest (`text_kinds.py`)."""

import re
import unicodedata
from functools import lru_cache

_OPENING = (
    r"(?:\w+ s )?(?:preface|foreword)(?: to .*)?|(?:\w+ |table of )?contents|dedication|copyright"
    r"|(?:\w+ )?acknowledge?ments?|about (?:the|this) (?:authors?|editors?)|(?:.* )?this book(?: .*)?"
    r"|(?:(?:an? )?(?:notes?|word) )?(?:to|for) (?:the )?(?:teacher|student|reader|instructor)s?"
    r"|notes? .* (?:teacher|instructor)s?|(?:teacher|instructor)s? (?:s )?(?:notes?|guide)|list of (?:figures|tables)"
    r"|vorwort|inhalt(?:sverzeichnis)?|danksagung|préface|avant propos|table des matières|remerciements|prefacio"
    r"|prólogo|agradecimientos|prefácio|prefazione|предисловие|содержание|оглавление|आमुख|प्राक्कथन|विषय सूची"
)
_QUALIFIERS = r"(?:(?:end of|chapter|section|unit|lesson|additional|further|selected|review|practice|conceptual) )*"
_EXERCISES = (
    "exercises?|problems|questions?|problem sets?|homework|quiz|worksheet|practice|check your understanding|übungen"
    "|(?:übungs)?aufgaben|exercices|ejercicios|problemas|exercícios|esercizi|упражнения|задачи|вопросы|अभ्यास"
    "|प्रश्न|प्रश्नावली"
)
_NOUNS = {
    "answers": "(?:answers|solutions|hints|answer keys?|lösungen|corrigés?|réponses|respuestas|soluciones|respostas"
    rf"|soluzioni|ответы|उत्तरमाला|उत्तर)(?:(?: \w{{1,3}}){{1,2}} {_QUALIFIERS}(?:{_EXERCISES}))?",
    "exercises": _EXERCISES,
    "summary": "summary|recap|summing up|in this chapter|(?:learning )?objectives|learning (?:outcomes|goals)"
    r"|chapter (?:review|outline)|what (?:have )?(?:you|we) (?:have |ve )?(?:learnt|learned|discussed)"
    r"|(?:points|things) to (?:ponder|remember)|let (?:u?s) (?:sum up|recall)"
    "|key (?:points|ideas|takeaways|equations|concepts)|zusammenfassung|résumé|resumen|resumo|riassunto|итоги"
    "|सारांश|आपने क्या सीखा",
    "glossary": "glossary(?: of .*)?|(?:key|new|important) ?(?:terms|words)|vocabulary|(?:list|table) of symbols"
    "|glossar|symbolverzeichnis|glossaire|glosario|glossário|glossario|глоссарий|शब्दावली",
    "index": r"index|(?:stichwort|sach)(?:verzeichnis|register)|índice \w+[ci][ov]o?|предметный указатель|अनुक्रमणिका",
    # Also what closes a book and is about the book, not its subject.
    "front_matter": f"{_OPENING}|colophon|contribut(?:ors?|ions)(?: list)?|credits|attributions|licen[cs]e"
    r"|thank you|thanks|gnu free documentation license|bibliogra\w+|references|works cited"
    "|(?:further|suggested|recommended) readings?|literatur(?:verzeichnis)?|bildquellen|литература",
}
_WHOLE = re.compile(
    "|".join(
        rf"(?P<{kind}>{_QUALIFIERS}(?:{nouns})(?: (?:and |or )?(?:{nouns}|review|conclusions?))?)"
        for kind, nouns in _NOUNS.items()
    )
)
# Words that make a kind likely, wherever they stand in a title.
_HINT = re.compile(
    rf"\b(?:(?P<answers>{_NOUNS['answers']})|(?P<index>index|indice)|(?P<front_matter>references|readings?|sources)"
    rf"|(?P<exercises>{_EXERCISES}|assignments?|projects?|activit(?:y|ies)|review|tests?|check|choice|yourself))\b"
)
# What stands inside a section, under a heading of its own.
_BOX = re.compile(
    r"(?:(?:worked|solved|sample|more|an?|another) )?(?:examples?|problem|activity|activities|experiment|illustration)"
    r"|solution|answer|proof|remarks?|notes?|hint|tips?|warning|caution|important|box|theorem|lemma|corollary"
    r"|think (?:it over|about it|and \w+)|(?:did|do) you know|more to know|try (?:it|this|these)|do this|fun fact"
    r"|beispiel|lösung|beweis|bemerkung|exemple|activité|remarque|ejemplo|actividad|solución|exemplo|atividade"
    r"|esempio|пример|решение|उदाहरण|हल|क्रियाकलाप"
)
_CAPTION = re.compile(
    r"(?:fig(?:ure|ura)?|table|graph|chart|tab(?:elle|la|leau)?|abb(?:ildung)?|listing|рис|चित्र)\.? ?[A-Z]?\.?\d",
    re.IGNORECASE,
)
_CONTINUED = re.compile(
    r"[\s,:\u2013-]*(\(?\b(cont(inued|d|['\u2019]d)?|forts(etzung)?)\b\.*\)?|\B\((continuation|\d+(( of |/)\d+)?)\))$",
    re.IGNORECASE,
)
_NUMBERS = re.compile(r"\(.*?\)|\b(?:[A-Z]\.?)?\d\w*|(?<=\s)(?:[IVXL]+|[A-Z])\W*$")
_WORD = re.compile(r"[\w\u0900-\u097f]+")


@lru_cache(maxsize=4096)
def plain_title(title: str) -> str:
    """Its words in lower case, without numbers and brackets."""
    return " ".join(_WORD.findall(_NUMBERS.sub(" ", unicodedata.normalize("NFC", title).replace("_", " ")).casefold()))


def main_title(title: str) -> str:
    """The plain title, up to any colon."""
    return plain_title(title.partition(": ")[0])


def kind_of_title(title: str) -> str | None:
    """The whole main title must fit: "Summary statistics" and "Index of refraction" teach."""
    found = _WHOLE.fullmatch(main_title(title))
    return found.lastgroup if found else None


def hinted_kinds(title: str) -> list[str]:
    """What "Conceptual questions" or "Word problems" may be, if its text agrees."""
    return [found.lastgroup for found in _HINT.finditer(main_title(title)) if found.lastgroup]


def is_opening_title(title: str) -> bool:
    return bool(re.fullmatch(_OPENING, plain_title(title)))


def is_box_title(title: str) -> bool:
    """ "Example 3.1", "Activity 2: Making a magnet" or "Solution"."""
    return bool(_BOX.fullmatch(plain_title(re.split(r": | \d", title, maxsplit=1)[0])))


def without_continued(title: str) -> str:
    """A slide's title without "(cont.)" or "(2/3)"."""
    return _CONTINUED.sub("", title)


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))
