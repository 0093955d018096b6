"""Find the pages whose text is nonsense, through a wrong map from glyphs to characters or a poor earlier OCR."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container
from functools import cache
from itertools import chain

from prereq.ingest.textbooks.lines import UNMAPPED, Page, is_monospaced
from prereq.ingest.textbooks.pdf.symbols import symbol_table

_MIN_LINE, _MIN_SAMPLE = 25, 80  # characters. Formulas and tables change font or cell sooner
_SAMPLE_LINES, _MIN_ALPHABET = 10, 12
# The commonest words of the commonest languages. Text that has its share of them needs no dictionary.
_ENGLISH = "the of and to in is that for it as with are be this we by on or an you can from not which will if"
_OTHERS = (
    "der die und das ist ein eine von mit den de la le les et des est que un une el en los las del di che il do da"
)
_COMMON = {*_ENGLISH.split(), *_OTHERS.split()}
_COMMON_SHARE = 0.1
_LANGUAGES = "en de fr es pt it nl pl cs sk sv da nb fi hu ro tr id vi sh sl lt lv ca is fil ru uk bg mk el".split()  # noqa: SIM905
_PUNCTUATION = "\"'()[],.:;!?\u2018\u2019\u201c\u201d\xab\xbb\xbf\xa1\u201e"
_ALPHABETS = ("a-z\xdf-\xf6\xf8-\u024f\u1e00-\u1eff", "\u0430-\u04ff", "\u03ac-\u03ce\u1f00-\u1fff")
# These patterns take long to compile, and few books need them.
_ONE_ALPHABET = "|".join(f"[{letters}'\u2019-]+" for letters in _ALPHABETS)
_VOWELS = "aeiouy\xe0-\xff\u0101-\u024f\u1e00-\u1fff\u03ac-\u03b1\u03b5\u03b7\u03b9\u03bf\u03c5\u03c9-\u03ce"
_VOWELS += "\u0430\u0435\u0438\u043e\u0443\u044a\u044b\u044d-\u045f"
_UNSPEAKABLE = f"^[^{_VOWELS}]+$|[^w{_VOWELS}'\u2019-]{{5}}|^[^a-z\u0370-\u1fff]{{4,}}$"
_VOWEL = f"[{_VOWELS}]"
_OTHER_SCRIPT = "[\u0530-\u1dff\u2e80-\ud7ff]"
_LETTERS = re.compile(r"[^\W\d_]{4,}")
_WELL_FORMED, _VOWEL_SHARE = 0.93, 0.33  # of the words and of the letters of almost any language
_UNNAMED = 0.15  # of the characters, each mark counted
_KNOWN, _KNOWN_IN_OCR = 0.3, 0.55  # the share of a text's letters that must be in known words


def find_garbled(pages: list[Page]) -> set[int]:
    """Each font of a page is judged apart, since its headings may be right while its body is not."""
    doubtful, trusted = [], []
    for number, page in enumerate(pages, 1):
        for font, text in _samples(page).items():
            words = text.lower().split()
            if sum(map(_COMMON.__contains__, words)) >= _COMMON_SHARE * len(words) and not page.has_ocr_layer:
                trusted.append((font, text))
            elif len(text) >= _MIN_SAMPLE and not symbol_table(font):
                doubtful.append((number, font, text))
    own_words = cache(lambda: set(_LETTERS.findall(" ".join(text for _, text in trusted).lower())))
    sound = Counter(font for font, _ in trusted)
    garbled = {number for number, page in enumerate(pages, 1) if _is_unnamed(page)}
    broken = set()
    for number, font, text in doubtful:
        # Code and data look like nonsense, so a font that reads well elsewhere must give a whole paragraph of it.
        if (sound[font] or is_monospaced(font)) and not _is_paragraph(pages[number - 1], font):
            continue
        if _is_nonsense(text, pages[number - 1].has_ocr_layer, own_words):
            garbled.add(number)
            broken |= set() if sound[font] or pages[number - 1].has_ocr_layer else {font}
    # A page may have too little of a broken font to judge it by.
    for number, page in enumerate(pages if broken else [], 1):
        if sum(len(line.text) for line in page.lines if line.style.font in broken) >= _MIN_LINE:
            garbled.add(number)
    return garbled


def _is_unnamed(page: Page) -> bool:
    """Whether its fonts have no map at all. Signs in formulas often have none, and are a small part of a page."""
    text = "".join([line.text for line in page.lines])
    return text.count(UNMAPPED) > max(_MIN_LINE, _UNNAMED * len(text))


def _samples(page: Page) -> dict[str, str]:
    samples = defaultdict(list)
    for line in page.lines:
        if len(line.text) >= _MIN_LINE and (page.has_ocr_layer or (line.cells == 1 and len(line.spans) < 4)):
            samples["" if page.has_ocr_layer else line.style.font].append(line.text)
    return {font: " ".join(texts[:: len(texts) // _SAMPLE_LINES + 1]) for font, texts in samples.items()}


def _is_paragraph(page: Page, font: str) -> bool:
    """Whether most of the font's lines are full. Type of one width must also fill most of the page."""
    lines = [line for line in page.lines if line.style.font == font and not line.spans and line.cells == 1]
    width = max((line.right - line.left for line in lines), default=0)
    full = [line for line in lines if line.right - line.left > 0.85 * width and len(line.text) > 40]
    return len(full) >= max(3, 0.5 * len(page.lines if is_monospaced(font) else lines))


def _is_nonsense(text: str, is_ocr: bool, own_words: Callable[[], set[str]]) -> bool:
    """Words that cannot be spoken raise the doubt, and dictionaries settle it. So a rare language is left alone."""
    if text.count(UNMAPPED) > _UNNAMED * len(text):
        return True
    digits, others = sum(map(str.isdigit, text)), len(re.findall(_OTHER_SCRIPT, text))
    if digits > 0.3 * len(text) or others > 0.3 * len(text) or len(set(text)) < _MIN_ALPHABET:
        return False  # a table of numbers, a script that has no such test, or a sequence of bases
    if Counter(text.replace(" ", "")).most_common(1)[0][1] > 0.25 * len(text):
        return False  # a table drawn in dashes, or rows of dots
    tokens = [token for each in text.split() if len(token := each.strip(_PUNCTUATION)) > 2 and not token.isdigit()]
    has_vowels = len(re.findall(_VOWEL, text.lower())) >= _VOWEL_SHARE * sum(map(str.isalpha, text))
    if not is_ocr and has_vowels and sum(map(_is_well_formed, tokens)) >= _WELL_FORMED * len(tokens):
        return False
    words = _LETTERS.findall(text.lower())
    if sum(map(len, tokens)) < 0.5 * len(text):
        return False  # formulas
    if is_ocr:  # of which only the words count, and only those that our own OCR could read better
        tokens = [token for token in tokens if token.isascii() and sum(map(str.isalpha, token)) > 0.7 * len(token)]
        if sum(map(len, tokens)) < 0.4 * len(text):
            return False
    enough = (_KNOWN_IN_OCR if is_ocr else _KNOWN) * sum(len(token) for token in tokens if len(token) > 3)
    dictionaries = chain([own_words()], map(_dictionary, _LANGUAGES))
    return not any(sum(len(word) for word in words if word in known) >= enough for known in dictionaries)


def _is_well_formed(token: str) -> bool:
    word = token.lower()
    is_cased_as_word = token.isupper() or all(part[1:] == part[1:].lower() for part in token.split("-"))
    return is_cased_as_word and bool(re.fullmatch(_ONE_ALPHABET, word)) and not re.search(_UNSPEAKABLE, word)


def _dictionary(language: str) -> Container[str]:
    import wordfreq

    return wordfreq.get_frequency_dict(language, "small")
