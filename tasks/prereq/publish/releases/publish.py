"""Writes a new release and makes it live. The caller holds `switch.lock`."""

import logging
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from prereq.core import manifest
from prereq.core.files import atomic, link_files
from prereq.core.home import FORMAT, Home
from prereq.publish.releases import switch
from prereq.publish.releases.database import write_database
from prereq.publish.warehouse.own_models import add_own_models
from prereq.schema.migration import current_tables
from prereq.serve.explorer.page import write_page

log = logging.getLogger(__name__)


def publish(
    home: Home, contents: manifest.Manifest, built: Mapping[str, Path], previous: str | None, accept: bool = False
) -> Path:
    """`built` has the folders of the collections that changed. The others keep their tables from the live release."""
    newest = manifest.newest(home)
    # The counter, not the clock, orders releases.
    number = int(newest.id.split("-")[0]) + 1 if newest else 1
    now = datetime.now(UTC)
    stamp = {"id": f"{number:06}-{now:%Y%m%dT%H%M%S}", "created_at": now, "format": FORMAT}
    contents = contents.model_copy(update=stamp | {"previous": previous})
    release = home.releases / contents.id
    with atomic(release) as draft:
        draft.mkdir()
        for name, build in contents.collections.items():
            if name in built:
                link_files(built[name], manifest.collection_folder(draft, name))
            elif build.inputs:
                link_files(current_tables(home.live_release(), name), manifest.collection_folder(draft, name))
        write_database(home, draft, contents)
        contents.broken_models, contents.histories = add_own_models(home, draft, contents.settings, accept)
        write_page(draft)
        (draft / "manifest.json").write_text(contents.model_dump_json(indent=1), encoding="utf-8")
        switch.announce(home, release)
    switch.go_live(home, release)
    log.info("Release %s is live in %s", contents.id, home.warehouse)
    return release
