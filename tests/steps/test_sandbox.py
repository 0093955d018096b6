import os
import time
from functools import partial

import pytest

from prereq.core import sandbox
from prereq.core.cache import cached
from prereq.core.sandbox import Limits


def test_results_and_errors_come_back():
    assert list(sandbox.stream(partial(range, 3), "a file", Limits())) == [0, 1, 2]
    with pytest.raises(ZeroDivisionError):
        sandbox.call(partial(divmod, 1, 0), "a file", Limits())


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (os.abort, "SIGABRT"),
        (partial(time.sleep, 60), "limit of 1 seconds"),
        (partial(bytearray, 3 << 30), "limit of 2 GiB"),
    ],
)
def test_a_crash_or_a_hang_is_reported_and_never_cached(tmp_path, work, cause):
    with pytest.raises(ChildProcessError, match=f"a file .*{cause}"):
        cached(tmp_path / "out", lambda _: sandbox.call(work, "a file", Limits(seconds=1)))
    assert not (tmp_path / "out").exists()
