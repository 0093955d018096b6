"""A collection within a run, and the results that it has got so far."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from prereq.core import manifest
from prereq.core.cache import file_digest, fingerprint
from prereq.core.files import scratch, write_text
from prereq.core.manifest import Build
from prereq.core.sources import Source, SourceChangedError, files_under, is_incidental
from prereq.ingest.collection.layout import role
from prereq.publish.warehouse.build import link_tables
from prereq.steps.run import Run


@dataclass
class Collection:
    run: Run
    name: str

    @property
    def folder(self) -> Path:
        return self.run.home.collections / self.name

    @property
    def files(self) -> dict[str, Source]:
        """By their path within the folder."""
        return self.run.collection_files[self.name]

    def having(self, *roles: str) -> list[str]:
        return sorted(path for path in self.files if role(path) in roles)

    def digests(self, *roles: str) -> dict[str, str]:
        return {path: self.files[path].digest for path in self.having(*roles)}

    def unreadable(self) -> str | None:
        """A file that cannot be opened is not a deleted one, so the collection waits for it."""
        for path, source in self.files.items():
            # A folder has no suffix.
            if source.fault and (role(path) or not Path(path).suffix) and not is_incidental(path):
                return f"{path or self.name}: {source.fault}"
        return None

    def confirm(self, *roles: str) -> None:
        """Raise if the files of these roles are no longer those of the survey."""
        for path in self.having(*roles):
            self.files[path].confirm(self.run.home)
        present = {file.relative_to(self.folder).as_posix() for file in files_under(self.folder)}
        for path in present - self.files.keys():
            if role(path) in roles:
                raise SourceChangedError(f"{path} appeared during the run. The next run reads it.")

    @property
    def last_build(self) -> Build:
        return self.run.last_build(self.name)

    @property
    def live_tables(self) -> Path | None:
        if not (self.run.live and self.last_build.inputs):
            return None
        return manifest.collection_folder(self.run.home.releases / self.run.live.id, self.name)

    @cached_property
    def results(self) -> dict[str, Path]:
        """The cache folder of each stage that it has passed in this run."""
        passed = json.loads(self._progress.read_bytes()) if self._progress.exists() else {}
        return {stage: self.run.home.cache / folder for stage, folder in passed.items()}

    def record(self, stage: str, folder: Path) -> None:
        self.results[stage] = folder
        passed = {stage: str(folder.relative_to(self.run.home.cache)) for stage, folder in self.results.items()}
        write_text(self._progress, json.dumps(passed))

    def start_again(self) -> None:
        self._progress.unlink(missing_ok=True)
        self.run.failures.forget(self.name)

    def tables(self, *stages: str) -> dict[str, Path]:
        """The Parquet files of these stages, by table. A later stage's table replaces an earlier one's."""
        return {file.stem: file for stage in stages for file in sorted(self.results[stage].glob("*.parquet"))}

    @property
    def _progress(self) -> Path:
        return self.run.folder / "progress" / fingerprint(self.name, self.run.changed[self.name])


def changed(run: Run) -> list[Collection]:
    """The collections that are to be built and have not failed."""
    chosen = (name for name in run.changed if run.batch is None or name in run.batch)
    return [Collection(run, name) for name in chosen if not run.failures.reason(name)]


def contents(tables: dict[str, Path], *only: str) -> dict[str, str]:
    """Keyed by content, a stage is spared when the one before it was redone and wrote the same."""
    return {table: _digest(file) for table, file in tables.items() if not only or table in only}


_digest = cache(file_digest)  # results never change


@contextmanager
def gathered(one: Collection, tables: dict[str, Path]) -> Iterator[Path]:
    """One folder that holds the tables."""
    with scratch(one.run.home.cache) as folder:
        link_tables(tables, folder)
        yield folder
