import pytest

from prereq import hub
from prereq.errors import UserError


@pytest.fixture
def private_cache(tmp_path, monkeypatch):
    """An empty user cache."""
    monkeypatch.setattr(hub, "USER_CACHE", tmp_path / "cache")


@pytest.fixture(scope="session")
def pretrained():
    """Call it with a model's name to skip a test where that model is not cached and cannot be downloaded."""

    def require(name):
        try:
            hub.model_folder(name)
        except UserError as error:
            pytest.skip(str(error))

    return require
