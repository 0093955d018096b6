"""Limits that a real book is far from, and that are checked before the work is done."""

MAX_PART_BYTES = 64 << 20  # a page, a notebook, or one part of a zipped format
MAX_UNPACKED_BYTES = 256 << 20  # the markup of a zipped format, or of a folder
MAX_PROJECT_BYTES = 1 << 20
MAX_FILES = 20_000  # in a zipped format, or a folder
MAX_TAGS = 4_000_000
MAX_DEPTH = 250


class UnreadableError(Exception):
    """Its message goes on from the file's name, as in "is damaged"."""


def require(amount: int, limit: int, what: str) -> None:
    """`what` has a place for the limit: "holds more than {} files"."""
    if amount > limit:
        shown = f"{limit >> 20} MiB" if limit % (1 << 20) == 0 else f"{limit:,}"
        raise UnreadableError(f"{what.format(shown)}. Split it")


def too_deep() -> UnreadableError:
    return UnreadableError(f"is nested more than {MAX_DEPTH} deep")
