import numpy as np
import pytest

from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Items

# Made-up words, so that nothing but the texts can tell a model how the topics relate.
TOPICS = [first + second for first in ("ka", "lo", "mi", "nu", "pe", "ro") for second in "bdfgktvzxm"]
WORDS = [*TOPICS, "vector", "space", "matrix", "product", "algebra", "linear", "cell", "biology"]


@pytest.fixture
def topics():
    return TOPICS


@pytest.fixture
def vectors():
    rows = np.random.default_rng(0).normal(size=(len(WORDS), 24)).round(4)
    return dict(zip(WORDS, rows / np.linalg.norm(rows, axis=1, keepdims=True), strict=True))


@pytest.fixture
def make_settings(tmp_path, vectors, private_cache):
    file = tmp_path / "vectors.txt"
    file.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in vectors.items()))
    return lambda **autoreq: Settings(embedding={"model": str(file)}, autoreq={"trees": 30, **autoreq})


@pytest.fixture
def make_items():
    def make(titles, texts=None, taxonomy=None, aliases=None):
        size = len(titles)
        return Items(
            names=[f"item {number}" for number in range(size)],
            titles=list(titles),
            texts=texts or [""] * size,
            aliases=aliases or [[]] * size,
            taxonomy=taxonomy or [("",) * 5] * size,
            series=np.full(size, -1),
            position=np.full(size, np.nan),
        )

    return make
