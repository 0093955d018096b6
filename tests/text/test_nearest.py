import pytest

from prereq.core.settings.embedding import EmbeddingSettings
from prereq.text.nearest import nearest


@pytest.fixture
def settings(tmp_path, private_cache):
    (tmp_path / "words.txt").write_text("heat 1 0 0\nwarmth 0.9 0.1 0\ncell 0 1 0\ntissue 0.1 0.9 0\nlens 0 0 1\n")
    return EmbeddingSettings(model=str(tmp_path / "words.txt"))


def test_each_query_gets_its_nearest_text_across_blocks(settings):
    found = nearest(["On tissue", "Warmth", "A lens"] * 400, ["Heat", "The lens", "The cell"], settings)
    assert found.tolist() == [2, 0, 1] * 400


def test_empty_input(settings):
    assert nearest([], [], settings).tolist() == []
    with pytest.raises(ValueError, match="no texts"):
        nearest(["Heat"], [], settings)
