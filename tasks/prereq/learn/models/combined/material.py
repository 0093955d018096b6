"""Gathers what needs no labels about one level: its texts, its lessons and its matches in the curriculum."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from prereq.core.pairs import Level
from prereq.core.settings.root import Settings
from prereq.learn.curriculum.graph import Curriculum, curriculum
from prereq.learn.curriculum.matching import Matches, match
from prereq.learn.curriculum.relevance import relevant_entries
from prereq.learn.models.combined.books.model import estimates
from prereq.learn.models.combined.curriculum import ancestry
from prereq.learn.models.combined.lessons import concept_links, main_lessons, placed_concepts, resource_links
from prereq.learn.models.combined.prior import Prior
from prereq.learn.models.combined.profile import Profile, Vectors, profile, vectors
from prereq.learn.models.evidence import Evidence
from prereq.text.cosines import unit_rows


def prior_of(evidence: Evidence, level: Level, settings: Settings, concept_needs: csr_array | None = None) -> Prior:
    prior = networks_prior(evidence, level, settings, concept_needs)
    return replace(prior, books=estimates(evidence, settings)) if level == "concept" else prior


def networks_prior(
    evidence: Evidence, level: Level, settings: Settings, concept_needs: csr_array | None = None
) -> Prior:
    embedded = vectors(evidence.items[level], settings.embedding)
    own, found = profile_of(evidence, level, embedded, concept_needs), None
    if settings.curriculum.enabled and (relevant := relevant_entries(own.items.titles)):
        found = ancestry(matches_of(own, embedded, curriculum(settings.embedding, relevant)))
    return Prior(own, found)


def profile_of(evidence: Evidence, level: Level, embedded: Vectors, concept_needs: csr_array | None) -> Profile:
    """`concept_needs` is for the level of resources: how likely each column's concept is to be needed by the row's."""
    items, lessons, taught = evidence.items[level], main_lessons(evidence.coverings, evidence.items["resource"]), {}
    if len(lessons.pairs) and level == "concept":
        items, taught = placed_concepts(evidence, lessons), concept_links(evidence, lessons)
    elif len(lessons.pairs):
        taught = resource_links(evidence, lessons, concept_needs)
    context = across(evidence, level, np.log1p(evidence.coverings.mentions) + evidence.coverings.teaches)
    return profile(items, embedded, context, taught)


def matches_of(own: Profile, embedded: Vectors, reference: Curriculum) -> Matches:
    """The names of an item's neighbours tell in which sense its own is meant."""
    around = unit_rows(embedded.title + 2 * unit_rows(own.near.power(2) @ embedded.title))
    return match(embedded.title, around, reference)


def across(evidence: Evidence, level: Level, values: np.ndarray) -> csr_array:
    """A value for each covering, with a row per item of this level and a column per item of the other."""
    shape = len(evidence.items["resource"]), len(evidence.items["concept"])
    matrix = csr_array((values, tuple(evidence.coverings.pairs.T)), shape, np.float32)
    return matrix if level == "resource" else csr_array(matrix.T)
