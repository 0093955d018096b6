"""What the texts say about the items of one level. No label is read here."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from prereq.models.combined.matrices import (
    Columns,
    Matrix,
    PairSet,
    neighbours,
    off_diagonal,
    shares,
    strongest,
)
from prereq.models.evidence import Floats, Items
from prereq.models.teaching import gists, names_of
from prereq.settings.embedding import EmbeddingSettings
from prereq.text.mentions import words
from prereq.text.vectors import embed, unit_rows

_NEIGHBOURS = 32
_KEY_WORDS = 200  # kept of each text
_OPENING = 30  # words after which a first mention counts half
_BASIC = ["introduction", "basics", "definition", "what is it", "elementary school", "fundamental concept"]
_ADVANCED = ["advanced topic", "applications", "specialised technique", "research method", "theorem", "graduate level"]


@dataclass(frozen=True)
class Profile:
    items: Items
    views: dict[str, Matrix]  # a unit row per item, to compare items by
    near: dict[str, csr_array]  # per view, the cosines of each item's nearest others
    links: dict[str, csr_array]  # how much the row's item draws on the column's
    title_words: csr_array  # each word's share of a title's rarity
    has_word: csr_array
    traits: Columns  # per item

    @property
    def size(self) -> int:
        return len(self.items)


def profile(items: Items, context: csr_array, embedding: EmbeddingSettings) -> Profile:
    """`context` has a row per item and a column per item of the other level that mentions or teaches links it to."""
    title_tokens, text_tokens = [words(title) for title in items.titles], [words(text) for text in items.texts]
    title, gist = embed(items.titles, embedding), embed(gists(items), embedding)
    in_title, in_text = _counts(title_tokens), _counts(text_tokens)
    rarity = TfidfTransformer(sublinear_tf=True).fit(3 * in_title + in_text)
    views: dict[str, Matrix] = {
        "title": unit_rows(title - title.mean(axis=0) / 2),
        "gist": unit_rows(gist - gist.mean(axis=0) / 2),
        "words": _unit(strongest(csr_array(rarity.transform(3 * in_title + in_text)), _KEY_WORDS)),
        "letters": _unit(TfidfTransformer().fit_transform(_counts([_letters(tokens) for tokens in title_tokens]))),
    }
    if context.nnz:
        views["context"] = _unit(context)
    links = _links(items, text_tokens)
    title_words, has_word = _unit(rarity.transform(in_title)).power(2), (in_title + in_text).sign()
    basic = embed(_BASIC, embedding).mean(axis=0) - embed(_ADVANCED, embedding).mean(axis=0)
    near = neighbours(views, _NEIGHBOURS)
    traits = {
        "mentioned": np.log1p(links["uses"].sum(axis=0)),
        "mention rank": np.log(_page_rank(links["uses"])),
        "mentioning": np.log1p(links["uses"].sum(axis=1)),
        "in titles": np.log1p(links["title"].sum(axis=0)),
        "common words": title_words @ np.log(has_word.sum(axis=0).clip(min=1)),
        "short title": -np.log1p(in_title.sum(axis=1)),
        "text length": np.log1p(in_text.sum(axis=1)),
        "basic title": title @ basic,
        "basic gist": gist @ basic,
        "central": gist @ gist.mean(axis=0),
        "crowded": near["all"].sum(axis=1),
        "context": np.log1p(context.sign().sum(axis=1)),
    }
    return Profile(items, views, near, links, title_words, has_word, traits)


def text_features(profile: Profile, pairs: PairSet) -> tuple[Columns, Columns]:
    """The features that are the same both ways round, and those that say how much the second draws on the first."""
    views, links = profile.views, profile.links
    alike = {f"{name} cosine": pairs.dots(view, view) for name, view in views.items()}
    uses, step = links["uses"], shares(links["uses"], 0.1)
    near = shares(profile.near["all"].power(3))
    backwards = {
        **{f"{name} link": pairs.product(link) for name, link in links.items()},
        "mentions' mentions": pairs.product(step, uses),
        "mention walk": pairs.product(step, step, step),
        "neighbours' mentions": pairs.product(near, uses),
        "mentions' neighbours": pairs.product(step, near),
        "neighbour": pairs.product(near),
    }
    directed = {name: values[pairs.reverse] for name, values in backwards.items()}
    directed["title words in text"] = pairs.dots(profile.title_words, profile.has_word)
    directed["title to gist"] = pairs.dots(views["title"], views["gist"])
    if "context" in views:
        present = csr_array(views["context"]).sign()
        directed["shared context"] = pairs.dots(present, shares(present, 1))
    return alike, directed


def _counts(tokens: list[list[str]]) -> csr_array:
    """A row per list of tokens and a column per distinct token."""
    counts = csr_array(HashingVectorizer(analyzer=iter, norm=None, alternate_sign=False).transform(tokens))
    return counts.astype(np.float32)


def _letters(tokens: list[str]) -> list[str]:
    text = f" {' '.join(tokens)} "
    return [text[start : start + 4] for start in range(len(text) - 3)]


def _unit(matrix: csr_array) -> csr_array:
    return csr_array(normalize(matrix), dtype=np.float32)


def _links(items: Items, text_tokens: list[list[str]]) -> dict[str, csr_array]:
    names, shape = names_of(items), (len(items), len(items))
    hits = [(row, item, place) for row, tokens in enumerate(text_tokens) for item, place in names.find(tokens)]
    rows, named, places = np.array(hits, np.int64).reshape(-1, 3).T
    _, first, count = np.unique(rows * len(items) + named, return_index=True, return_counts=True)

    def link(values: Floats) -> csr_array:
        return off_diagonal(csr_array((values.astype(np.float32), (rows[first], named[first])), shape=shape))

    title = off_diagonal(names.count(items.titles).sign())
    uses = link(1 / (1 + places[first] / _OPENING)).maximum(title)
    return {"title": title, "count": link(np.log1p(count)), "uses": strongest(uses, _NEIGHBOURS)}


def _page_rank(uses: csr_array) -> Floats:
    step, rank = shares(uses, 0.1), np.ones(uses.shape[0])
    for _ in range(20):
        rank = 1 + 0.7 * (rank @ step)
    return rank
