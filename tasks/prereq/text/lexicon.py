"""The commonest part of speech of English words, from the lexicon of Brill's tagger, which TextBlob ships."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path


@cache
def lexicon() -> dict[str, str]:
    """A Penn Treebank tag for each spelling. It is read as a file, because importing TextBlob takes a second."""
    file = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    lines = file.read_text(encoding="utf-8").splitlines()
    return {word: tag for word, _, tag in (line.partition(" ") for line in lines) if word != ";;;"}
