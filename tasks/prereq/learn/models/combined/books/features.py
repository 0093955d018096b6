"""Describes pairs of one subject's concepts, and picks the pairs that are worth describing."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import rankdata
from sklearn.preprocessing import normalize

from prereq.core.pairs import Floats, Pairs
from prereq.core.reach import pairs_of
from prereq.core.settings.root import Settings
from prereq.learn.curriculum.graph import curriculum
from prereq.learn.curriculum.relevance import relevant_subjects
from prereq.learn.models.combined.books.links import text_links
from prereq.learn.models.combined.books.outlines import Outlines
from prereq.learn.models.combined.books.subjects import Subject
from prereq.learn.models.combined.books.text import Text
from prereq.learn.models.combined.matrices import (
    Columns,
    Matrix,
    PairSet,
    Table,
    marked,
    neighbours,
    ranks_within,
    scaled,
    strongest,
)
from prereq.text.vectors import embed, gist

_CANDIDATES = 32  # per concept
_SIGNS = (
    *("in opening", "in explanation", "just before", "pages before", "before first mentions", "same paragraph"),
    *("in name", "curriculum bridged", "curriculum near for their likes"),
)
# What matters of these is also how a pair compares with its two concepts' other pairs.
_COMPARED = (
    *(name for name in _SIGNS if name != "in name"),
    *("in lesson", "in definition", "same sentence", "same lesson's sentence", "name to definition"),
    *("name cosine", "definition cosine", "company cosine", "curriculum near", "curriculum direct for its like"),
)
_PAGE = 3_000  # characters


class Features:
    def __init__(self, subject: Subject, settings: Settings) -> None:
        self.text, self.size, titles = Text(subject), len(subject.concepts), subject.concepts.titles
        self.links = text_links(self.text)
        self._views: dict[str, Matrix] = {
            "name": embed(titles, settings.embedding),
            "definition": embed(list(map(gist, titles, self.text.definitions)), settings.embedding),
            "company": self._company(),
        }
        self._outlines = None
        if settings.curriculum.enabled and (relevant := relevant_subjects(titles)):
            self._outlines = Outlines(
                self.text.spellings, self._views["name"], curriculum(settings.embedding, relevant)
            )
            self.links |= self._outlines.links()
        self.alike = neighbours(list(self._views.values()), _CANDIDATES)

    @cached_property
    def candidates(self) -> Pairs:
        """The pairs among which direct prerequisites are sought: those that several signs rank high."""
        signs = [self.links[name] for name in _SIGNS if name in self.links]
        votes = sum(map(_by_rank, [*signs, csr_array(self.links["same paragraph"].T), self.alike, self.alike]))
        pairs, entry = pairs_of(votes), self.text.landmarks["entry"]
        comes_later = entry[pairs[:, 1]] > entry[pairs[:, 0]] + _PAGE
        return pairs_of(strongest(marked(pairs, self.size, votes.data * np.where(comes_later, 0.4, 1)), _CANDIDATES))[
            :, ::-1
        ]

    def of(self, pairs: Pairs) -> Columns:
        both, views = PairSet(pairs, self.size), self._views
        alike = {f"{name} cosine": both.dots(view, view) for name, view in views.items()}
        directed = {name: both.product(link)[both.reverse] for name, link in self.links.items()}
        directed["name to definition"] = both.dots(views["name"], views["definition"])
        if self._outlines:
            opinions = alike["curriculum has both"] = both.dots(self._outlines.known, self._outlines.known)
            directed |= {
                f"curriculum {name}, of all": directed[f"curriculum {name}"] / (opinions + 0.2)
                for name in ("bridged", "near", "chain")
            }
        columns = Table(both, alike, directed, self._traits).rows(pairs) | self._order(pairs)
        return columns | _compared(columns, pairs, self.size)

    def _order(self, pairs: Pairs) -> Columns:
        text, (first, second) = self.text, pairs.T
        lesson = text.lesson_section[text.first_lesson]
        resources = text.subject.resources
        chapters = [
            f"{series} {ranks[2] or at}"
            for at, (series, ranks) in enumerate(zip(resources.series, resources.taxonomy, strict=True))
        ]
        chapter = np.unique(chapters, return_inverse=True)[1][lesson]
        places = text.landmarks | {"section": lesson}
        places |= {f"{name}'s rank": rankdata(places[name]) for name in ("lesson", "entry")}
        gaps = {f"gap by {name}": place[second] - place[first] for name, place in places.items()}
        gaps["gap from first mention to lesson"] = text.taught_at[second] - places["first mention"][first]
        return {name: _signed_log(gap) for name, gap in gaps.items()} | {
            "same chapter": chapter[first] == chapter[second]
        }

    def _company(self) -> csr_array:
        """A unit row per concept, of the others that it shares more paragraphs with than chance would have it."""
        shared = self.links["same paragraph"]
        lift = scaled(shared, columns=(len(self.text.whole) / 600) / (self.text.counts + 2))
        return csr_array(normalize(strongest(lift.log1p(), 2 * _CANDIDATES)), dtype=np.float32)

    @cached_property
    def _traits(self) -> Columns:
        text, concepts, covered = self.text, self.text.subject.concepts, self.text.subject.coverings
        teaches, sections = np.zeros(self.size), text.within(text.section)
        np.maximum.at(teaches, covered.pairs[:, 1], covered.teaches)
        titles = text.finder.count(text.subject.resources.titles)
        traits = {
            "confidence": concepts.confidences,
            "best lesson": teaches,
            "mentions": np.log1p(text.counts),
            "mention rate": np.log1p(1e6 * text.counts / len(text.whole)),
            "most on a page": text.most_on_a_page,
            "sections": sections.sum(axis=0) / max(1, sections.shape[0]),
            "titles": titles.sum(axis=0),
            "lesson's title": titles[text.lesson_section[text.first_lesson], np.arange(self.size)],
            "place": text.taught_at / len(text.whole),
            "place in lesson": np.log1p(text.lessons.offset[text.first_lesson]),
            "named before lesson": text.share_of_mentions(text.start < text.taught_at[text.concept] - 200),
            "first mention to lesson": _signed_log(text.taught_at - text.landmarks["first mention"]),
            "lesson to middle mention": _signed_log(text.landmarks["middle mention"] - text.taught_at),
            "capitalised": text.share_of_mentions([text.whole[at].isupper() for at in text.start.tolist()]),
            "plural": text.share_of_mentions([text.whole[at - 1] == "s" for at in text.end.tolist()]),
            "words": np.array([len(title.split()) for title in concepts.titles]),
            "letters": np.array(list(map(len, concepts.titles))),
        }
        for name in ("in name", "in opening", "in definition", "curriculum bridged", "curriculum chain"):
            if name in self.links:
                traits |= {
                    f"{name}, given": self.links[name].sum(axis=0),
                    f"{name}, taken": self.links[name].sum(axis=1),
                }
        return traits | (self._outlines.traits() if self._outlines else {})


def _compared(columns: Columns, pairs: Pairs, size: int) -> Columns:
    (first, second), is_earlier = pairs.T, columns["gap by entry"] > 0
    found = {}
    for name in filter(columns.__contains__, _COMPARED):
        values, best = columns[name].clip(min=0), np.zeros(size, np.float32)
        np.maximum.at(best, second, values)
        found[f"{name}: of the best"] = values / (best[second] + 1e-6)
        found[f"{name}: of all that it gives"] = values / (np.bincount(first, values)[first] + 1e-6)
        if name.endswith("cosine") or name in ("same paragraph", "in explanation"):
            found[f"{name}: rank among earlier"] = ranks_within(second, np.multiply(values, is_earlier))
            found[f"{name}: rank for prerequisite"] = ranks_within(first, values)
    return found


def _by_rank(link: csr_array) -> csr_array:
    best = strongest(link, _CANDIDATES).tocoo()
    return csr_array((1 / (ranks_within(best.row, best.data) + 4), best.coords), link.shape)


def _signed_log(values: np.ndarray) -> Floats:
    return np.sign(values) * np.log1p(abs(values))
