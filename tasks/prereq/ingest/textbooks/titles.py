"""The titles that books of every subject give to what is not teaching."""

import re
import unicodedata
from functools import lru_cache

_OF_CHAPTER = r"(?:(?:end of )?(?:chapter|section|unit|lesson|module|part) )?"
_OPENING = (
    r"(?:\w+ s )?(?:preface|foreword)(?: to .*)?|(?:table of |brief |detailed )?contents|dedication|copyright"
    r"|(?:\w+ )?acknowledge?ments?|about (?:the|this) (?:authors?|editors?|book|edition|cover)|how to use this book"
    r"|list of (?:figures|tables|algorithms|contributors|code samples)"
    r"|(?:a )?(?:note )?(?:to|for) (?:the )?(?:teacher|student|reader|instructor)s?"
    r"|vorwort|inhalt(?:sverzeichnis)?|danksagung|préface|avant propos|table des matières|remerciements|prefacio"
    r"|prólogo|agradecimientos|prefácio|prefazione|предисловие|содержание|оглавление|आमुख|प्राक्कथन|विषय सूची"
)
_PATTERNS = {
    "answers": (
        r"(?:(?:selected|brief|hints and) )?(?:answers|solutions|hints)(?: (?:and|or) (?:hints|solutions|answers))?"
        r"(?: (?:to|for|of) (?:\w+ ){0,4}(?:exercises?|problems?|questions?|tests?|checks?))?|answer keys?"
        r"|(?:exercise|problem) (?:answers|solutions)|solutions? manual"
        r"|lösungen(?: \w+){0,2}|corrigés?(?: des exercices)?|réponses|respuestas|soluciones|respostas|soluzioni"
        r"|ответы|उत्तरमाला|उत्तर"
    ),
    "exercises": (
        rf"{_OF_CHAPTER}(?:(?:additional|further|more|supplementary|miscellaneous|review|revision|practice|programming"
        r"|conceptual|challenge|discussion|reading|study|intext|in text|homework|critical thinking|self check|worked"
        r"|multiple choice|short answer|long answer|exam style|numerical|sage|computer|written) ){0,2}"
        r"(?:exercises?|problems|questions?|problem sets?|exercise sets?|homework|quiz|worksheet|practice)"
        r"(?: (?:and|for) (?:exercises|problems|projects|questions|review|discussion|practice|activities))?"
        r"|(?:check|test) (?:your (?:understanding|knowledge|progress)|yourself)|self (?:test|check|assessment)"
        r"|multiple choice|test prep|practice test|übungen|(?:übungs)?aufgaben|exercices|ejercicios|problemas"
        r"|exercícios|esercizi|упражнения|задачи|вопросы|अभ्यास|प्रश्न|प्रश्नावली"
    ),
    "summary": (
        rf"{_OF_CHAPTER}(?:summary|recap)(?: and (?:conclusions?|review|outlook)| of (?:the )?(?:chapter|unit))?"
        r"|(?:chapter|unit|section) (?:review|highlights)|what (?:you|we) have (?:learn(?:t|ed)|discussed)"
        r"|what have (?:you|we) learn(?:t|ed)|(?:points|things) to (?:ponder|remember)|let us (?:sum up|recall)"
        r"|key (?:points|ideas|takeaways|equations|concepts(?: and summary)?)|zusammenfassung|résumé|resumen|resumo"
        r"|riassunto|итоги|सारांश|आपने क्या सीखा"
    ),
    "glossary": (
        r"glossary(?: of (?:\w+ )?terms)?|(?:key|new|important) ?(?:terms|words)|vocabulary|(?:list|table) of symbols"
        r"|glossar|symbolverzeichnis|glossaire|glosario|glossário|glossario|глоссарий|शब्दावली"
    ),
    "index": (
        r"(?:(?:subject|author|general|alphabetical|concept|name|function and variable) )?index"
        r"|index of (?:terms|names|notation|symbols)|(?:stichwort|sach)(?:verzeichnis|register)"
        r"|índice (?:alfabético|analítico|remissivo)|indice analitico|предметный указатель|अनुक्रमणिका"
    ),
    # Also what closes a book and is about the book, not its subject.
    "front_matter": (
        rf"{_OPENING}|colophon|contributors?(?: list)?|credits|attributions|licen[cs]e|gnu free documentation license"
        r"|bibliography|references(?: and (?:\w+ )?readings?)?|works cited|(?:further|suggested|recommended) readings?"
        r"|thank you|thanks|literatur(?:verzeichnis)?|bildquellen|bibliographie|bibliograf[ií]a|литература"
    ),
}
# What stands inside a section, under a heading of its own.
_BOX = re.compile(
    r"(?:(?:worked|solved|sample|more|an?|another) )?(?:examples?|problem|activity|activities|experiment|illustration)"
    r"|solution|answer|proof|remarks?|notes?|hint|tips?|warning|caution|important|box|theorem|lemma|corollary"
    r"|think (?:it over|about it|and \w+)|(?:did|do) you know|more to know|try (?:it|this|these)|do this|fun fact"
    r"|beispiel|lösung|beweis|bemerkung|exemple|activité|remarque|ejemplo|actividad|solución|exemplo|atividade"
    r"|esempio|пример|решение|उदाहरण|हल|क्रियाकलाप"
)
_CAPTION = re.compile(
    r"(?:fig(?:ure|ura)?|table|tab(?:elle|la|leau)?|abb(?:ildung)?|listing|рис|चित्र)\.? ?[A-Z]?\d", re.IGNORECASE
)
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_NUMBERS = re.compile(r"\(.*?\)|\b\d\w*|(?<=\s)(?:[IVXL]+|[A-Z])\W*$")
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
    found = _KIND.fullmatch(main_title(title))
    return found.lastgroup if found else None


def is_opening_title(title: str) -> bool:
    return bool(re.fullmatch(_OPENING, plain_title(title)))


def is_box_title(title: str) -> bool:
    """ "Example 3.1", "Activity 2: Making a magnet" or "Solution"."""
    return bool(_BOX.fullmatch(plain_title(re.split(r": | \d", title, maxsplit=1)[0])))


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))
