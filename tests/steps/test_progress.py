import os
import time
from types import SimpleNamespace

import pytest

from prereq.core import progress
from prereq.steps import file_progress


@pytest.fixture
def said(monkeypatch):
    lines = []
    monkeypatch.setattr(progress.log, "info", lambda text, *values: lines.append(text % values))
    return lines


def test_long_work_says_how_long_is_left_and_quick_work_says_nothing(said, monkeypatch):
    assert list(progress.tracked("abc", "Reading")) == ["a", "b", "c"] and said == []
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=iter([0, 10, 60]).__next__))
    list(progress.tracked([1, 1, 6], "Reading", cost=int))
    assert said == ["Reading: 25% done, about 3 min left"]


def test_files_are_counted_over_the_whole_run_by_their_size(said, tmp_path):
    run = SimpleNamespace(folder=tmp_path / "run")
    results = [tmp_path / "transcriptions" / name for name in "abc"]
    file_progress.plan(run, dict(zip(results, [10, 15, 75], strict=True)))
    for result in results[:2]:  # as two tasks would
        with file_progress.counted(run, result, "Transcribing"):
            result.mkdir(parents=True)
        for record in (run.folder / "progress").iterdir():
            os.utime(record, (time.time() - 3600,) * 2)
    assert said == ["Transcribing (2 of 3): 25% done, about 3 h 0 min left"]
