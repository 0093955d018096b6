"""The titles that books of every subject give to what is not teaching."""

import re
import unicodedata

_OF_CHAPTER = r"(?:(?:end of )?(?:chapter|section|unit|lesson|module|part) )?"
_PATTERNS = {
    "answers": (
        r"(?:(?:selected|brief|hints and) )?(?:answers?|solutions|hints)(?: (?:and|or) (?:hints|solutions|answers))?"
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
        r"(?:\w+ s )?(?:preface|foreword)(?: to .*)?|(?:table of |brief |detailed )?contents|dedication|colophon"
        r"|(?:\w+ )?acknowledge?ments?|about (?:the|this) (?:authors?|editors?|book|edition|cover)|copyright"
        r"|list of (?:figures|tables|algorithms|contributors|code samples)|contributors?(?: list)?|credits|licen[cs]e"
        r"|gnu free documentation license|(?:a )?(?:note )?(?:to|for) (?:the )?(?:teacher|student|reader|instructor)s?"
        r"|how to use this book|bibliography|references(?: and (?:\w+ )?readings?)?|works cited"
        r"|(?:further|suggested|recommended) readings?|vorwort|inhalt(?:sverzeichnis)?|danksagung"
        r"|literatur(?:verzeichnis)?|préface|avant propos|table des matières|remerciements|bibliographie|prefacio"
        r"|prólogo|agradecimientos|bibliograf[ií]a|prefácio|prefazione|предисловие|содержание|оглавление|литература"
        r"|आमुख|प्राक्कथन|विषय सूची"
    ),
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
_NUMBERS = re.compile(r"\(.*?\)|\b\d\w*|(?<=\s)(?:[IVXL]+|[A-Z])\W*$")
_WORD = re.compile(r"[\w\u0900-\u097f]+")


def plain_title(title: str) -> str:
    """Its words in lower case, without numbers and brackets."""
    return " ".join(_WORD.findall(_NUMBERS.sub(" ", unicodedata.normalize("NFC", title)).casefold()))


def kind_of_title(title: str) -> str | None:
    """The whole title must fit: "Summary statistics" and "Index of refraction" teach."""
    found = _KIND.fullmatch(plain_title(title))
    return found.lastgroup if found else None
