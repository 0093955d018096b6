"""What recognised pages depend on. OCR takes hours, so an upgrade of code or of a library does not redo it."""

from functools import cache
from importlib.metadata import files

from prereq.core.cache import fingerprint

VERSION = 1  # raise it when a change alters what `scans.py` stores for a page


@cache
def ocr_identity() -> str:
    models = sorted(file.hash.value for file in files("rapidocr") or [] if file.suffix == ".onnx" and file.hash)
    return fingerprint(VERSION, models)
