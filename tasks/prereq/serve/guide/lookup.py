"""Finds the collection that an argument means."""

from collections.abc import Sequence

from prereq.core.errors import UserError
from prereq.serve.guide.names import NotFoundError, quoted
from prereq.serve.live import Connection
from prereq.text.names import NameIndex


def list_collections(connection: Connection) -> list[str]:
    return [name for (name,) in connection.execute("select distinct collection from items order by all").fetchall()]


def choose_collection(names: Sequence[str], text: str | None) -> str:
    """A release with one collection needs no name."""
    if not names:
        raise NotFoundError("The live release has no concepts or resources.")
    if text is None:
        if len(names) > 1:
            raise UserError(f"Choose a collection, as with --collection: {quoted(names)}.")
        return names[0]
    if (name := text if text in names else NameIndex(names).find(text)) is None:
        raise NotFoundError(f"There is no collection “{text}”. The live release has {quoted(names)}.")
    return name
