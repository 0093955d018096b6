"""Ranks resources for a text: by BM25 on its words, and then by its pairs of words and its whole wording."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA
from tantivy import DocAddress, Document, Occur, Query, Searcher, SnippetGenerator

from prereq.serve.search.index import SCHEMA, STEMS, WORDS
from prereq.serve.search.passages import Span
from prereq.text.stop_words import is_grammar

_MOST_WORDS = 40  # of a long question, the rarest
_SHORTLIST = 150  # passages
_SHORTEST_TYPO, _LETTERS_FOR_TWO_SLIPS = 5, 9
_EXCERPT = 240  # characters
# Each is against 1 for a word of the question that a passage has.
_HEADINGS, _PAIRS, _OTHER_NAMES, _RESPELT = 0.5, 0.3, 0.5, 0.5
_NEXT_PASSAGE = 0.2  # what a resource's second best passage adds. The third adds that share of that, and so on


class Word(NamedTuple):
    typed: str
    stem: str
    is_respelt: bool


class Hit(NamedTuple):
    resource_id: str
    span: Span
    excerpt: str


class Ranker:
    def __init__(self, searcher: Searcher) -> None:
        self._searcher = searcher
        self._vocabulary: dict[str, list[str]] = {}  # by initial, commonest first

    def read(self, text: str) -> list[Word]:
        """A word that no text has gives way to the commonest one that is a slip away."""
        words = []
        for typed, stem in zip(WORDS.analyze(text), STEMS.analyze(text), strict=True):
            is_typo = len(typed) >= _SHORTEST_TYPO and typed.isalpha() and not self._count(stem)
            near = self._near(typed, stem) if is_typo else None
            words.append(Word(typed, near or stem, bool(near)))
        return words

    def hits(self, words: Sequence[Word], other_names: Iterable[str]) -> Iterator[Hit]:
        """Each resource's best passage, best first. `other_names` are those of the concepts that the words name."""
        telling = [word for word in words if not is_grammar(word.typed)] or words
        weights = {stem: _OTHER_NAMES for name in other_names for stem in STEMS.analyze(name) if not is_grammar(stem)}
        weights |= {word.stem: _RESPELT if word.is_respelt else 1.0 for word in telling}
        rarest = sorted(filter(self._count, weights), key=self._count)[:_MOST_WORDS]
        any_word = _any(
            Query.boost_query(Query.term_query(SCHEMA, field, stem, "freq"), weights[stem] * weight)
            for stem in rarest
            for field, weight in [("text", 1.0), ("headings", _HEADINGS)]
        )
        scores, addresses = Counter[int](), dict[int, DocAddress]()

        def add(query: Query) -> None:
            hits = self._searcher.search(query, _SHORTLIST, count=False).hits
            for number, (score, address) in zip(self._values("number", [at for _, at in hits]), hits, strict=True):
                scores[number] += score
                addresses[number] = address

        add(any_word)
        # Phrases are slow to match, so the pairs only reorder the shortlist.
        shortlisted = Query.const_score_query(Query.term_set_query(SCHEMA, "number", list(scores)), 0)
        pairs = {(a.stem, b.stem) for a, b in pairwise(words) if a.stem in rarest or b.stem in rarest}
        any_pair = Query.boost_query(_any(map(_phrase, sorted(pairs))), _PAIRS)
        add(Query.boolean_query([(Occur.Must, shortlisted), (Occur.Should, any_pair)]))
        if len(words) > 2:
            add(_phrase([word.stem for word in words]))

        excerpts = SnippetGenerator.create(self._searcher, any_word, SCHEMA, "text")
        excerpts.set_max_num_chars(_EXCERPT)
        for address in self._best_of_each([(score, addresses[number]) for number, score in scores.most_common()]):
            document = self._searcher.doc(address)
            id, span = msgspec.json.decode(document["where"][0], type=tuple[str, Span])
            yield Hit(id, span, _excerpt(excerpts, document))

    def _best_of_each(self, ranked: list[tuple[int, DocAddress]]) -> list[DocAddress]:
        totals, seen, best = defaultdict[int, float](float), Counter[int](), dict[int, DocAddress]()
        for resource, (score, address) in zip(self._values("resource", [at for _, at in ranked]), ranked, strict=True):
            totals[resource] += score * _NEXT_PASSAGE ** seen[resource]
            seen[resource] += 1
            best.setdefault(resource, address)
        return [best[resource] for resource in sorted(totals, key=lambda resource: -totals[resource])]

    def _values(self, field: str, addresses: list[DocAddress]) -> list[int]:
        return self._searcher.fast_field_values(field, addresses)  # type: ignore[return-value]

    def _count(self, stem: str) -> int:
        return self._searcher.doc_freq("text", stem) or self._searcher.doc_freq("headings", stem)

    def _near(self, typed: str, stem: str) -> str | None:
        if stem[0] not in self._vocabulary:
            counted = sorted(self._searcher.terms_with_prefix("text", stem[0]), key=lambda each: -each[1])
            self._vocabulary[stem[0]] = [term for term, _ in counted]
        slips = 1 + (len(typed) >= _LETTERS_FOR_TWO_SLIPS)
        near = process.extractOne(stem, self._vocabulary[stem[0]], scorer=OSA.distance, score_cutoff=slips)
        return near[0] if near else None


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _phrase(stems: Sequence[str]) -> Query:
    return Query.phrase_query(SCHEMA, "text", list(stems))


def _excerpt(excerpts: SnippetGenerator, document: Document) -> str:
    """Around the words that fit, or the passage's opening where only its headings do."""
    text = document["text"][0].strip()
    fragment = excerpts.snippet_from_doc(document).fragment().strip() or text[:_EXCERPT]
    return " ".join(
        f"{'' if text.startswith(fragment) else '…'}{fragment}{'' if text.endswith(fragment) else '…'}".split()
    )
