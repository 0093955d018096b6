"""Once models are cached, nothing leaves the machine."""

import os
import re
import subprocess

import pytest

from homes import PREREQ, query
from prereq.core import hub
from prereq.core.settings.root import Settings

LOOPBACK = re.compile(r'inet_addr\("127\.|inet_pton\(AF_INET6, "::1"')


@pytest.mark.slow
def test_the_demo_opens_no_socket_beyond_loopback(tmp_path):
    """strace sees native libraries and child processes too. A name lookup counts, wherever its server is."""
    for model in (Settings().embedding.model, Settings().speech.model_name):
        hub.model_folder(model)
    trace, home, user = tmp_path / "trace", tmp_path / "home", tmp_path / "user"
    user.mkdir()
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    quiet = ("ORT_DISABLE_TELEMETRY", "DO_NOT_TRACK", "HF_HUB_DISABLE_TELEMETRY", "GX_ANALYTICS_ENABLED", "CI")
    env = {name: value for name, value in os.environ.items() if name not in quiet}
    watch = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=connect,sendto,sendmsg,sendmmsg,openat", "-o", trace]
    done = subprocess.run(
        [*watch, *PREREQ, "demo", "--home", home],
        env=env | {"HOME": str(user), "XDG_CACHE_HOME": cache},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert query(home, "from transcripts where origin = 'whisper'")
    assert "Allele" in done.stdout
    calls = trace.read_text(errors="replace").splitlines()
    assert any("warehouse.duckdb" in call for call in calls)  # so the children were traced
    internet = [call for call in calls if "sa_family=AF_INET" in call]
    assert [call for call in internet if "htons(53)" in call or not LOOPBACK.search(call)] == []
    assert [call for call in calls if "O_CREAT" in call and re.search("Microsoft|deviceid", call)] == []
