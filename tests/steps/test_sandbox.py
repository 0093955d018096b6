import os
import shutil
import subprocess
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from prereq.core import sandbox
from prereq.core.cache import cached
from prereq.core.sandbox import Limits
from prereq.ingest.speech import prefetch

MANY_CPUS = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>
long sysconf(int name) {
    long (*real)(int) = dlsym(RTLD_NEXT, "sysconf");
    return name == _SC_NPROCESSORS_CONF || name == _SC_NPROCESSORS_ONLN ? 96 : real(name);
}
int sched_getaffinity(pid_t pid, size_t size, cpu_set_t *set) {
    CPU_ZERO_S(size, set);
    for (int cpu = 0; cpu < 96; cpu++) CPU_SET_S(cpu, size, set);
    return 0;
}
"""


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


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_recording_is_decoded_on_a_machine_with_many_cpus(tmp_path, monkeypatch):
    library = tmp_path / "many_cpus.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-", "-o", library, "-ldl"], input=MANY_CPUS, text=True, check=True
    )
    monkeypatch.setenv("LD_PRELOAD", str(library))
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    assert sandbox.call(os.cpu_count, "a file", Limits()) == 96
    recording = Path(__file__).parents[1] / "speech/graphs.flac"
    assert prefetch.header(recording, prefetch.headers([recording])).seconds > 1
    with closing(prefetch.Prefetcher([recording], 1)) as prefetcher:
        assert list(prefetcher.blocks(recording))
