import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from prereq.core import hub
from prereq.core.errors import UserError
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.text import word_vectors
from prereq.text.cosines import unit_rows
from prereq.text.minilm import quantise
from prereq.text.vectors import embed

pytestmark = pytest.mark.usefixtures("private_cache")


def word_file(tmp_path, content):
    (file := tmp_path / "words.txt").write_bytes(content)
    return EmbeddingSettings(model=str(file))


@pytest.fixture
def encoder(tmp_path):
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "force", "mass"]
    BertTokenizer(vocab={word: n for n, word in enumerate(words)}).save_pretrained(tmp_path / "bert")
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "max_position_embeddings": 16}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path / "bert")
    return EmbeddingSettings(model=str(tmp_path / "bert"))


def test_the_default_model_knows_what_is_related():
    matrix, determinant, sonnet, empty = embed(["matrix", "determinant", "a sonnet", " "], EmbeddingSettings())
    assert matrix @ determinant > matrix @ sonnet + 0.2
    assert np.linalg.norm(matrix) == pytest.approx(1)
    assert matrix.dtype == np.float32
    assert not empty.any()


def test_the_default_model_in_8_bits_agrees_with_sentence_transformers_and_needs_no_torch():
    from sentence_transformers import SentenceTransformer

    texts = ["Eigenvalue", "Énergie cinétique, 力", "The derivative of a function is its rate of change. " * 40]
    code = f"""
import sys
from prereq.text import encoder
encoder.has_gpu = lambda: False
together, alone = (encoder.encode(some, encoder.EmbeddingSettings(), "", 2) for some in ({texts!a}, ["Eigenvalue"]))
assert (together[0] == alone[0]).all() and "torch" not in sys.modules
print(together.tolist())"""
    ours = unit_rows(np.array(json.loads(subprocess.check_output([sys.executable, "-c", code]))))
    peer = SentenceTransformer(str(hub.model_folder(EmbeddingSettings().model)), device="cpu")
    peer.max_seq_length = EmbeddingSettings().tokens
    assert (ours * peer.encode(texts)).sum(axis=1).min() > 0.99


def test_two_neighbouring_products_fit_in_the_16_bits_that_avx2_adds_them_in():
    weights, _ = quantise(np.random.default_rng(0).uniform(-1, 1, (500, 64)).astype(np.float32))
    assert 255 * np.abs(weights[::2].astype(int) + weights[1::2]).max() < 2**15


def test_a_vector_depends_on_neither_its_batch_nor_text_past_the_limit(encoder, tmp_path, monkeypatch):
    short, long, longer = embed(["force", "mass " * 20, "mass " * 20 + "force " * 100_000], encoder)
    np.testing.assert_allclose(long, longer, atol=0.01)  # the precision of bfloat16
    monkeypatch.setattr(hub, "USER_CACHE", tmp_path / "other")
    np.testing.assert_allclose(embed(["force"], encoder)[0], short, atol=0.01)  # the precision of bfloat16
    assert embed([], encoder).shape == (0, 8)


@pytest.mark.parametrize("pooling", ["cls", "lasttoken"])
def test_a_folder_counts_by_content_and_its_pooling_dense_layer_and_prompt_are_followed(encoder, pooling):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Transformer

    assert embed(["force mass"], encoder).shape == (1, 8)
    layers = [Transformer(encoder.model), Pooling(8, pooling), Dense(8, 5)]
    model = SentenceTransformer(modules=layers, prompts={"all": "mass mass "}, default_prompt_name="all")
    model.save(encoder.model, create_model_card=False)
    expected = model.encode(["force mass"], normalize_embeddings=True)
    np.testing.assert_allclose(embed(["force mass"], encoder), expected, atol=0.03)


def test_a_cached_call_loads_no_model(encoder):
    expected = embed(["force"], encoder)
    code = f"""
import pathlib, sys
from prereq.text.vectors import EmbeddingSettings, embed, hub
hub.USER_CACHE = pathlib.Path({str(hub.USER_CACHE)!r})
print(embed(["force"], EmbeddingSettings(model={encoder.model!r})).tolist())
assert not {{"torch", "transformers"}} & set(sys.modules)"""
    assert json.loads(subprocess.check_output([sys.executable, "-c", code])) == expected.tolist()


def test_a_folder_with_no_model_is_the_users_error(tmp_path):
    with pytest.raises(UserError, match="does not hold a text encoder"):
        embed(["force"], EmbeddingSettings(model=str(tmp_path)))


@pytest.mark.parametrize("header", [b"", b"4 2\n"])
def test_word_vectors_are_averaged(tmp_path, header):
    glove = word_file(tmp_path, header + b"force 3 0\nmass at rest 9 9\nMass 0 4\r\nmass 7 7\n")
    np.testing.assert_allclose(embed(["Force, and mass", "unknown", ""], glove), [[0.6, 0.8], [0, 0], [0, 0]])


def test_a_changed_word_file_is_not_answered_from_the_cache(tmp_path):
    assert embed(["force"], word_file(tmp_path, b"force 1 0\n")).tolist() == [[1, 0]]
    assert embed(["force"], word_file(tmp_path, b"force 0 1.0\n")).tolist() == [[0, 1]]


def test_writers_share_the_cache(tmp_path):
    glove = word_file(tmp_path, b"force 1 0\n")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda n: embed([f"force {m}" for m in range(n, n + 50)], glove), range(8)))
    assert (np.array(results) == [1, 0]).all()


@pytest.mark.parametrize(
    "line", [b"force 1", b"force 1 x", b"force nan 1", b"\xff 1 1", b"x" * word_vectors.MAX_LINE], ids=range(5)
)
def test_a_bad_line_is_named(tmp_path, line):
    with pytest.raises(UserError, match=r"words\.txt, line 2"):
        embed(["force"], word_file(tmp_path, b"mass 1 0\n" + line))


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(max_size=30) | st.text("a1 .e-\n", max_size=30).map(str.encode))
def test_any_file_gives_finite_vectors_or_a_message(tmp_path, content):
    (file := tmp_path / "words.txt").write_bytes(content)
    try:
        vocabulary, vectors = word_vectors.read(file, {"a", "1"})
    except UserError as error:
        assert "words.txt" in str(error)
    else:
        assert len(vocabulary) == len(vectors)
        assert np.isfinite(vectors).all()
