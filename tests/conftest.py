import pytest

from prereq.core import hub


@pytest.fixture
def private_cache(tmp_path, monkeypatch):
    """An empty user cache."""
    monkeypatch.setattr(hub, "USER_CACHE", tmp_path / "cache")
