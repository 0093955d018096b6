import gzip
import math
import os
import random
import string
from pathlib import Path

import kenlm
import numpy as np
import pytest

from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech import segments, step
from prereq.ingest.speech.wav2vec2 import emissions, kneser_ney, spelling

SYMBOLS = ["", "<unk>", " ", "'", *string.ascii_lowercase]


def zipf_corpus():
    chance = random.Random(0)
    words, weights = [f"w{rank}" for rank in range(300)], [rank**-1.3 for rank in range(1, 301)]
    return [" ".join(chance.choices(words, weights, k=chance.randint(1, 12))) for _ in range(400)]


def test_probabilities_worked_by_hand(tmp_path):
    kneser_ney.estimate(["a b", "a c"], tmp_path)
    # Counts of 1 and 2 lose 0.5 and 1. Words follow a: 1, b: 1, c: 1 and </s>: 2 others, and <unk> makes five.
    unigram = 0.5 / 5 + 0.5 / 5
    after_a = 0.5 / 2 + 0.5 * unigram
    scores = [10**score for score, *_ in kenlm.Model(str(tmp_path / "model.arpa")).full_scores("a b")]
    assert scores[:2] == pytest.approx([1 / 2 + 0.5 * unigram, 0.5 / 2 + 0.5 * after_a], abs=1e-5)


@pytest.mark.parametrize(
    ("corpus", "prune_above"),
    [(zipf_corpus(), 10**9), (zipf_corpus(), 0), (["w0"], 10**9), (["w0 w0 w0 w0 w0 w0"] * 9, 10**9)],
    ids=["whole", "pruned", "one word", "no singletons"],
)
def test_every_context_sums_to_one(tmp_path, corpus, prune_above):
    kneser_ney.estimate(corpus, tmp_path, prune_above)
    model = kenlm.Model(str(tmp_path / "model.arpa"))
    words = [*(tmp_path / "unigrams.txt").read_text().split(), "</s>", "unheard"]
    assert model.order == 5
    for context in ["", "w0", "w0 w0 w0 w0", "w1 unheard", *corpus[:5]]:
        scores = [list(model.full_scores(f"{context} {word}", eos=False))[-1][0] for word in words]
        assert sum(10**score for score in scores) == pytest.approx(1, abs=1e-4)


@pytest.mark.skipif("LMPLZ_SAMPLE" not in os.environ, reason="needs a folder with corpus.txt and lmplz-5gram.arpa.gz")
def test_the_model_equals_what_lmplz_made(tmp_path):
    def entries(arpa):
        rows = [line.split("\t") for line in arpa.decode().splitlines() if "\t" in line]
        return {gram: [float(score), *map(float, backoff)] for score, gram, *backoff in rows}

    sample = Path(os.environ["LMPLZ_SAMPLE"])
    kneser_ney.estimate((sample / "corpus.txt").read_text().splitlines(), tmp_path)
    ours = entries((tmp_path / "model.arpa").read_bytes())
    theirs = entries(gzip.decompress((sample / "lmplz-5gram.arpa.gz").read_bytes()))
    assert ours.keys() == theirs.keys()
    assert max(abs(a - b) for gram in ours for a, b in zip(ours[gram], theirs[gram], strict=True)) < 1e-6


def test_discounts_follow_the_formula_until_counts_break_it():
    assert kneser_ney.discounts({1: 100, 2: 50, 3: 20, 4: 10}) == pytest.approx((0.5, 1.4, 2.0))
    assert kneser_ney.discounts({1: 100, 2: 1, 3: 50, 4: 10}) == kneser_ney.discounts({1: 3}) == (0.5, 1.0, 1.5)


def test_text_is_spelt_as_it_is_spoken():
    text = "Gödel\N{RIGHT SINGLE QUOTATION MARK}s ﬁrst well-known result has 1,215 readers among the logicians. "
    text += "x[i] = f(y[2]); The angle θ is nearly always close to 2.5 degrees."
    assert list(spelling.sentences(text, SYMBOLS)) == [
        "godel's first well known result has one thousand two hundred fifteen readers among the logicians",
        "the angle",
        "is nearly always close to two point five degrees",
    ]


def store_emissions(folder, frames):
    """Store emissions in which each frame is a symbol, or a likelier symbol and a less likely one."""
    values = np.full((len(frames), len(SYMBOLS)), -20.0)
    for row, frame in zip(values, frames, strict=True):
        for symbol, chance in zip(frame or [""], [0.55, 0.45] if len(frame) == 2 else [1], strict=True):
            row[SYMBOLS.index(symbol)] = math.log(chance)
    emissions.write([[(10.0, 10 + len(frames) / 50, values)]], SYMBOLS, folder)


@pytest.mark.parametrize(("corpus", "text"), [([], "a trie"), (["a tree"], "a tree"), (["a trie"], "a trie")])
def test_the_language_model_settles_a_doubtful_letter(tmp_path, corpus, text):
    store_emissions(tmp_path, [*[""] * 50, "a", " ", "t", "r", "ie", "", "", "", "e", *[""] * 50])
    kneser_ney.estimate(corpus * 2 + [f"w{number}" for number in range(100) if corpus], tmp_path)
    step.decode(tmp_path, tmp_path, tmp_path, SpeechSettings(engine="wav2vec2"))
    assert segments.read(tmp_path) == [(11.0, 11.18, text)]


def test_no_emissions_decode_to_nothing(tmp_path):
    emissions.write([], SYMBOLS, tmp_path)
    step.decode(tmp_path, tmp_path, tmp_path, SpeechSettings(engine="wav2vec2"))
    assert segments.read(tmp_path) == []
