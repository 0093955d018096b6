import pytest

from prereq import hub


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "USER_CACHE", tmp_path / "cache")
