import os

import pytest

from homes import live
from made_release import publish_empty
from prereq.core import manifest
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.manifest import Partition
from prereq.core.settings.root import ReleaseSettings
from prereq.publish.releases import analysts, switch
from prereq.publish.releases.prune import prune


def test_pruning_spares_the_live_release_and_what_it_reads(tmp_path):
    home = Home(tmp_path)
    month = Partition("enwiki", "2024-01", "used", "a.tsv")
    for name in ["used", "unused", "recent"]:
        home.step("dumps", name).mkdir(parents=True)
        os.utime(home.step("dumps", name), None if name == "recent" else (0, 0))
    ids = [publish_empty(home, month), *(publish_empty(home) for _ in range(3))]
    switch.roll_back(home, ids[0])
    prune(home, ReleaseSettings(keep=2))
    assert [folder.name for folder in manifest.release_folders(home)] == [ids[0], *ids[2:]]
    assert {folder.name for folder in (home.cache / "dumps").iterdir()} == {"used", "recent"}
    with pytest.raises(UserError, match="no earlier release"):
        switch.roll_back(home, None)


def test_an_interrupted_switch_is_finished(tmp_path):
    home = Home(tmp_path)
    old, new = publish_empty(home), publish_empty(home)
    switch.roll_back(home, old)
    switch.announce(home, home.releases / new)
    switch.repair(home)
    assert live(tmp_path) == home.live_release().name == new
    (tmp_path / "warehouse.duckdb.wal").write_text("a write through an older DuckDB")
    assert analysts.is_edited(home)
    switch.repair(home)
    assert not analysts.is_edited(home)
    home.warehouse.unlink()
    switch.repair(home)
    assert live(tmp_path) == new
