"""What the texts say about the items of one level. No label is read here."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from prereq.core.pairs import Floats
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.learn.models.combined.matrices import Columns, Matrix, PairSet, Table, neighbours, shares, standard
from prereq.learn.models.combined.order import headings
from prereq.learn.models.combined.wording import Wording, letters, mention_links, weighted, wording
from prereq.learn.models.evidence import Items
from prereq.learn.models.item_vectors import gists
from prereq.text.cosines import unit_rows
from prereq.text.tokens import Tokens
from prereq.text.vectors import embed

_NEIGHBOURS = 32
_SIGNS_OF_BASIC = [
    "mention rank",
    "mentioned",
    "words drawn on",
    "common words",
    "short title",
    "basic gist",
    "context",
]
_BASIC = ["introduction", "basics", "definition", "what is it", "elementary school", "fundamental concept"]
_ADVANCED = ["advanced topic", "applications", "specialised technique", "research method", "theorem", "graduate level"]


@dataclass(frozen=True)
class Profile:
    items: Items
    views: dict[str, Matrix]  # a unit row per item, to compare items by
    near: csr_array  # the cosines of each item's nearest others
    links: dict[str, csr_array]  # how much the row's item draws on the column's
    wording: Wording
    traits: Columns  # per item

    @property
    def size(self) -> int:
        return len(self.items)


@dataclass(frozen=True)
class Vectors:
    title: Floats  # a unit row per item
    gist: Floats
    basic: Floats  # the direction from advanced wording to basic


def vectors(items: Items, embedding: EmbeddingSettings) -> Vectors:
    basic = embed(_BASIC, embedding).mean(axis=0) - embed(_ADVANCED, embedding).mean(axis=0)
    return Vectors(embed(items.titles, embedding), embed(gists(items), embedding), basic)


def profile(items: Items, vectors: Vectors, context: csr_array, taught: dict[str, csr_array]) -> Profile:
    """`context` has a row per item and a column per item of the other level that mentions or teaches links it to.

    `taught` has the links that the lessons give.
    """
    title, gist, basic = vectors.title, vectors.gist, vectors.basic
    title_tokens = Tokens.read(items.titles)
    worded = wording(title_tokens, items.tokens)
    views: dict[str, Matrix] = {
        # Every text of one subject leans the same way. Taking some of that out spreads the cosines.
        "title": unit_rows(title - title.mean(axis=0) / 2),
        "gist": unit_rows(gist - gist.mean(axis=0) / 2),
        "words": worded.key_words,
        "letters": weighted(map(letters, items.titles)),
    }
    for name, view in {"context": context, "syllabus": weighted(headings(items))}.items():
        if view.nnz:
            views[name] = csr_array(normalize(view), dtype=np.float32)
    links = (
        mention_links(items) | {"words": worded.links(np.hstack([views["title"], views["gist"]]), _NEIGHBOURS)} | taught
    )
    near = neighbours(list(views.values()), _NEIGHBOURS)
    traits = {
        "mentioned": np.log1p(links["uses"].sum(axis=0)),
        "mention rank": np.log(_page_rank(links["uses"])),
        "mentioning": np.log1p(links["uses"].sum(axis=1)),
        "in titles": np.log1p(links["title"].sum(axis=0)),
        "common words": worded.title @ np.log(worded.early.sign().sum(axis=0).clip(min=1)),
        "short title": -np.log1p(title_tokens.lengths),
        "text length": np.log1p(items.tokens.lengths),
        "words drawn on": np.log1p(links["words"].sum(axis=0)),
        "common key words": worded.key_words.power(2) @ np.log(worded.early.sign().sum(axis=0).clip(min=1)),
        "step": np.log1p(np.nan_to_num(items.position)),
        "basic title": title @ basic,
        "basic gist": gist @ basic,
        "central": gist @ gist.mean(axis=0),
        "crowded": near.sum(axis=1),
        "context": np.log1p(context.sign().sum(axis=1)),
    }
    traits["generality"] = np.mean([standard(traits[name]) for name in _SIGNS_OF_BASIC], axis=0)
    return Profile(items, views, near, links, worded, traits)


def text_features(profile: Profile, pairs: PairSet) -> Table:
    """The directed features say how much the second item draws on the first."""
    views, links = profile.views, profile.links
    alike = {f"{name} cosine": pairs.dots(view, view) for name, view in views.items()}
    uses, step = links["uses"], shares(links["uses"], 0.1)
    near = shares(profile.near.power(3))
    backwards = {
        **{f"{name} link": pairs.product(link) for name, link in links.items()},
        "mentions' mentions": pairs.product(step, uses),
        "mention walk": pairs.product(step, step, step),
        "neighbours' mentions": pairs.product(near, uses),
        "mentions' neighbours": pairs.product(step, near),
        "neighbours' words": pairs.product(near, links["words"]),
        "neighbour": pairs.product(near),
    }
    directed = {name: values[pairs.reverse] for name, values in backwards.items()}
    directed["title words in text"] = pairs.dots(profile.wording.title, profile.wording.early.sign())
    directed["key words in text"] = pairs.dots(profile.wording.key_words.power(2), profile.wording.early.sign())
    directed["title to gist"] = pairs.dots(views["title"], views["gist"])
    if "context" in views:
        present = csr_array(views["context"]).sign()
        directed["shared context"] = pairs.dots(present, shares(present, 1))
    described = np.array([bool(text) for text in profile.items.texts], np.float32)
    traits = {name: standard(profile.traits[name]) for name in ("common words", "short title", "central")}
    traits |= {"generality": profile.traits["generality"], "described": described}
    traits |= {f"{name} links": np.sign(links[name].sum(axis=1)) for name in ("beside", "taught") if name in links}
    return Table(pairs, alike, directed, traits)


def _page_rank(uses: csr_array) -> Floats:
    step, rank = shares(uses, 0.1), np.ones(uses.shape[0])
    for _ in range(20):
        rank = 1 + 0.7 * (rank @ step)
    return rank
