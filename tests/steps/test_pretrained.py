"""Every machine uses the same weights, and a release says which."""

import pytest

from prereq.core import hub
from prereq.core.errors import UserError
from prereq.core.settings.root import Settings
from prereq.core.settings.speech import SpeechSettings
from prereq.steps import pretrained


def test_every_default_model_is_pinned():
    speech = {SpeechSettings(engine=engine).model_name for engine in ("whisper", "wav2vec2")}
    assert {Settings().embedding.model, *speech} <= hub._PINNED.keys()


def test_the_pinned_revision_is_the_one_that_is_used():
    name = Settings().embedding.model
    pinned = hub._PINNED[name]
    assert pretrained.revisions(Settings()) == {"embedding": pinned}
    assert hub.revision(f"{name}@{pinned}") == pinned


def test_a_worker_with_another_revision_refuses_the_work():
    with pytest.raises(UserError, match="NAME@REVISION"):
        pretrained.confirm_embedding(Settings(), {"embedding": "another"})
