"""A collection within a run, and the results that it has got so far."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from prereq.core.cache import file_digest, fingerprint
from prereq.core.errors import UserError
from prereq.core.files import link_tables, scratch, write_text
from prereq.core.manifest import Build
from prereq.core.sources import Source, SourceChangedError, files_under, is_incidental
from prereq.ingest.collection.layout import role
from prereq.schema.migration import current_tables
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

    def inputs(self, but: str | None = None) -> str:
        """Known from the survey alone, so that an unchanged collection needs no cache. `but` is a role to leave out."""
        run = self.run
        files = {path: source.digest for path, source in self.files.items() if role(path) not in (None, but)}
        dumps = {source.path: source.digest for source in run.dumps}
        settings = {key: value for key, value in run.recorded_settings.items() if key != "releases"}
        return fingerprint(files, dumps, settings, run.code, run.pretrained)

    @cached_property
    def live_material(self) -> Path | None:
        """The live build's, if only reviews have changed. That spares a look at each book's and recording's result."""
        folder = self.last_build.material.get(self.inputs(but="review"))
        return self.run.home.cache / folder if folder and (self.run.home.cache / folder).exists() else None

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
        return current_tables(self.run.home.releases / self.run.live.id, self.name)

    @cached_property
    def results(self) -> dict[str, Path]:
        """The cache folder of each result that it has got in this run, in the order in which they were made."""
        recorded = json.loads(self._record.read_bytes()) if self._record.exists() else {}
        return {result: self.run.home.cache / folder for result, folder in recorded.items()}

    def record(self, results: dict[str, Path]) -> None:
        self.results = results
        relative = {result: str(folder.relative_to(self.run.home.cache)) for result, folder in results.items()}
        write_text(self._record, json.dumps(relative))

    def forget(self, result: str) -> None:
        """That result, and those that followed it."""
        if result in self.results:
            self.record(dict(takewhile(lambda entry: entry[0] != result, self.results.items())))

    def tables(self, *results: str) -> dict[str, Path]:
        """The Parquet files of these results, by table. A later result's table replaces an earlier one's."""
        return {file.stem: file for result in results for file in sorted(self.results[result].glob("*.parquet"))}

    @property
    def _record(self) -> Path:
        return self.run.folder / "results" / fingerprint(self.name)


def changed(run: Run) -> list[Collection]:
    """The collections that this task is to build."""
    return [Collection(run, name) for name in run.changed if run.batch is None or name in run.batch]


def passed(run: Run, result: str) -> list[Collection]:
    """Those of them that have this result. One that lacks it has failed in an earlier task, or else fails here."""
    collections = changed(run)
    for collection in collections:
        if result not in collection.results and not run.failures.reason(collection.name):
            with run.failures.attempt(collection.name):
                raise UserError("An earlier task did not finish, or its sources have changed since that task ran.")
    return [collection for collection in collections if result in collection.results]


def contents(tables: dict[str, Path], *only: str) -> dict[str, str]:
    """Keyed by content, a step is spared when the one before it was redone and wrote the same."""
    return {table: _digest(file) for table, file in tables.items() if not only or table in only}


_digest = cache(file_digest)  # results never change


@contextmanager
def gathered(collection: Collection, tables: dict[str, Path]) -> Iterator[Path]:
    """One folder that holds the tables."""
    with scratch(collection.run.home.cache) as folder:
        link_tables(tables, folder)
        yield folder
