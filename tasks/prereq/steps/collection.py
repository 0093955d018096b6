"""A collection within a run, and the cache folder of each of its stages."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from prereq.core.cache import fingerprint, rejection
from prereq.core.manifest import Build
from prereq.core.sources import is_incidental
from prereq.ingest.collection.layout import role
from prereq.steps.media import Media
from prereq.steps.run import STOPPED, Run

STAGES = ("ingested", "derived", "trained", "marts")


@dataclass
class Collection:
    run: Run
    name: str

    @cached_property
    def media(self) -> Media:
        return Media(self.run, self.name)

    @property
    def folder(self) -> Path:
        return self.run.home.collections / self.name

    @property
    def last_build(self) -> Build:
        return self.run.live.collections.get(self.name, Build()) if self.run.live else Build()

    @cached_property
    def inputs(self) -> str:
        """Known from the survey alone, so that an unchanged collection needs no cache."""
        read = self.media.having("sheet", "review", "book", "recording", "captions")
        dumps = [(source.path, source.digest) for source in self.run.dumps]
        settings = {key: value for key, value in self.run.recorded_settings.items() if key != "releases"}
        return fingerprint(self._digests(read), dumps, settings, self.run.code)

    @cached_property
    def ingested(self) -> Path:
        results = {path: folder.name for path, folder in (self.media.books | self.media.transcripts).items()}
        sheets = self._digests(self.media.having("sheet", "review"))
        return self._stage("ingested", self.name, sheets, results, self.run.settings.embedding, self.run.code)

    @cached_property
    def clicks(self) -> Path:
        months = [partition.key for partition in self.run.clickstream[0]]
        return self._stage("clicks", self.ingested.name, months, self.run.settings.clickstream)

    @cached_property
    def derived(self) -> Path:
        return self._stage("derived", self.clicks.name, self.run.settings.labels, self.run.settings.seed)

    @cached_property
    def trained(self) -> Path:
        return self._stage("trained", self.derived.name, self.recipe)

    @cached_property
    def recipe(self) -> str:
        """What decides the scores, apart from the tables that the models read."""
        used = {"models", "seed", "top_up", "labels", "embedding", "gkrom", "autoreq"}
        return fingerprint(self.run.settings.model_dump(mode="json", include=used), self.run.code)

    @cached_property
    def drawn(self) -> Path:
        return self._stage("drawn", self.trained.name, self.run.settings.edges)

    @cached_property
    def marts(self) -> Path:
        return self._stage("marts", self.drawn.name)

    def needs(self, stage: str) -> bool:
        """Whether the stage is still to do, and the one before it went well."""
        before = [getattr(self, earlier) for earlier in STAGES[: STAGES.index(stage)]]
        return all(map(succeeded, before)) and not getattr(self, stage).exists()

    def unreadable(self) -> str | None:
        """A file that cannot be read is not a deleted one, so the collection waits for it."""
        for path, source in self.media.files.items():
            might_matter = role(path) or not Path(path).suffix  # a folder has none
            if source.fault and might_matter and not is_incidental(path):
                return f"{path or self.name}: {source.fault}"
        return None

    def problem(self) -> str | None:
        """Why there is no new build, once all stages have had their turn."""
        if fault := self.unreadable():
            return fault
        for folder in (getattr(self, stage) for stage in STAGES):
            if not folder.exists():
                return self.run.failure(self.name) or STOPPED
            if reason := rejection(folder):
                return reason
        return None

    def _digests(self, paths: list[str]) -> dict[str, str]:
        return {path: self.media.files[path].digest for path in paths}

    def _stage(self, stage: str, *key: object) -> Path:
        return self.run.home.step(stage, fingerprint(*key))


def succeeded(folder: Path) -> bool:
    return folder.exists() and not rejection(folder)


def changed(run: Run) -> list[Collection]:
    """The collections that can be read, and whose inputs are not those of their live build."""
    collections = (Collection(run, name) for name in run.collection_files)
    return [one for one in collections if one.inputs != one.last_build.inputs and not one.unreadable()]


def needing(run: Run, stage: str) -> list[Collection]:
    found = []
    for collection in changed(run):
        with run.isolated(collection.name):
            if collection.needs(stage):
                found.append(collection)
    return found
