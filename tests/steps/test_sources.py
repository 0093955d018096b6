import os

import pytest

from prereq.core.cache import cached, rejection
from prereq.core.errors import RejectedError
from prereq.core.home import Home
from prereq.core.sources import SourceChangedError, cached_from, describe, files_under


def test_an_edit_that_keeps_size_and_time_is_seen(tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("one")
    (before,), status = describe(Home(tmp_path), [file]), file.stat()
    while file.stat().st_ctime_ns == status.st_ctime_ns:
        file.write_text("two")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert describe(Home(tmp_path), [file])[0].digest != before.digest


def test_a_half_copied_file_is_neither_kept_nor_rejected(tmp_path):
    file, home = tmp_path / "a.pdf", Home(tmp_path)
    file.write_text("half")
    (source,) = describe(home, [file])

    def build(*_):
        file.write_text("half, and the rest")
        raise RejectedError("truncated")

    with pytest.raises(SourceChangedError):
        cached_from(home, source, tmp_path / "out", build)
    assert not (tmp_path / "out").exists()


def test_a_broken_link_is_a_fault_and_not_a_deletion(tmp_path):
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/concept_labels.csv").symlink_to("gone")
    (source,) = describe(Home(tmp_path), files_under(tmp_path / "sources"))
    assert "cannot be read" in source.fault


def test_a_rejection_is_kept_without_the_partial_output(tmp_path):
    def build(out):
        (out / "half.parquet").touch()
        raise RejectedError("bad")

    assert rejection(cached(tmp_path / "out", build)) == "bad"
    assert rejection(cached(tmp_path / "out", pytest.fail)) == "bad"
    assert not (tmp_path / "out/half.parquet").exists()


def test_a_folder_that_cannot_be_listed_is_not_overlooked(tmp_path):
    assert files_under(tmp_path / "unmounted") == [tmp_path / "unmounted"]
