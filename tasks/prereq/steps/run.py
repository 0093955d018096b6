"""One run's fixed view of the home. Tasks on any machine open it by its id, so they all see the same inputs."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from prereq.core.cache import fingerprint
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.core.home import Home
from prereq.core.manifest import Manifest
from prereq.core.settings.root import Settings
from prereq.core.sources import Source
from prereq.ingest.clickstream import months

STOPPED = "A task was stopped before it finished. See its log."

log = logging.getLogger(__name__)


class Run(BaseModel):
    id: str
    home: Home
    surveyed_at: datetime
    code: str  # a fingerprint
    settings: Settings
    sources: list[Source]
    live: Manifest | None

    @classmethod
    def open(cls, home: Home, run_id: str) -> "Run":
        return cls.model_validate_json((home.step("runs", run_id) / "run.json").read_bytes())

    def save(self) -> None:
        write_text(self.folder / "run.json", self.model_dump_json())

    @property
    def folder(self) -> Path:
        return self.home.step("runs", self.id)

    @cached_property
    def inputs(self) -> str:
        """Covers the home's path too, since the clickstream view must be rebound after a move."""
        contents = [(source.path, source.digest) for source in self.sources]
        return fingerprint(str(self.home.root), contents, self.recorded_settings, self.code)

    @cached_property
    def recorded_settings(self) -> dict[str, object]:
        """Those that bear on results. Notifiers may hold secrets."""
        return self.settings.model_dump(mode="json", exclude={"schedule", "notify"})

    @cached_property
    def dumps(self) -> list[Source]:
        return [source for source in self.sources if source.path.startswith(("sources/clickstream/", "downloads/"))]

    @cached_property
    def collection_files(self) -> dict[str, dict[str, Source]]:
        """Each collection's files, by their path within it."""
        files: dict[str, dict[str, Source]] = defaultdict(dict)
        for source in self.sources:
            parts = source.path.split("/", 3)
            # A collection's folder that cannot be listed is still there.
            inside = source.path.startswith("sources/collections/") and (len(parts) == 4 or source.fault)
            if inside and not parts[2].startswith((".", "__MACOSX")):
                files[parts[2]]["/".join(parts[3:])] = source
        return dict(files)

    @cached_property
    def unloaded_dumps(self) -> dict[str, str]:
        """Those that could not be loaded this time, with the reason. Ask only after the dumps have had their turn."""
        missing = [source for source in self.dumps if not months.folder(self.home, source).exists()]
        return {source.path: source.fault or self.failure(source.path) or STOPPED for source in missing}

    @cached_property
    def clickstream(self) -> tuple[list[months.Partition], dict[str, str]]:
        """The months in use and the rejected dumps. An unloaded dump's month keeps what it had."""
        previous, unloaded = self.live.partitions if self.live else [], self.unloaded_dumps
        loaded, rejected = months.partitions(self.home, (s for s in self.dumps if s.path not in unloaded), previous)
        kept = [old for old in previous if old.path in unloaded and old.folder(self.home).exists()]
        by_month = {(partition.wiki, partition.month): partition for partition in loaded + kept}
        return [by_month[month] for month in sorted(by_month)], rejected | unloaded

    def as_built(self, inputs: str) -> str:
        """The fingerprint to record. What was built without some dump must look out of date to the next run."""
        return fingerprint(inputs, sorted(self.unloaded_dumps)) if self.unloaded_dumps else inputs

    @contextmanager
    def isolated(self, subject: str) -> Iterator[None]:
        """Note an error against one collection or file, and let the others go on. The next run tries again."""
        try:
            yield
        except Exception as error:
            expected = isinstance(error, UserError | OSError)
            reason = str(error) if expected else f"{type(error).__name__}: {error}"
            log.error("%s: %s", subject, reason, exc_info=not expected)
            write_text(self.folder / fingerprint(subject), reason)

    def failure(self, subject: str) -> str | None:
        note = self.folder / fingerprint(subject)
        return note.read_text(encoding="utf-8") if note.exists() else None
