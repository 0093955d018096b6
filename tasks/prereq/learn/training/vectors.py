"""Computes the text vectors that training will ask for, so that it finds them in the cache."""

from pathlib import Path

from prereq.core.settings.root import Settings
from prereq.learn.curriculum.graph import curriculum
from prereq.learn.curriculum.relevance import relevant_entries
from prereq.learn.models.combined.profile import vectors
from prereq.learn.training.inputs import load_items


def embed_all(folder: Path, settings: Settings) -> None:
    """`folder` has the tables `concepts` and `resources`."""
    for items in load_items(folder).values():
        vectors(items, settings.embedding)
        if (
            settings.curriculum.enabled
            and "combined" in settings.models
            and (relevant := relevant_entries(items.titles))
        ):
            curriculum(settings.embedding, relevant)
