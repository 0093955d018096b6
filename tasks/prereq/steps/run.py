"""One run's fixed view of the home. Tasks on any machine open it by its id, so they all see the same inputs."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, Field

from prereq.core.cache import fingerprint
from prereq.core.errors import UserError
from prereq.core.files import write_text
from prereq.core.home import Home
from prereq.core.manifest import Build, Manifest
from prereq.core.settings.root import Settings
from prereq.core.sources import Source, is_incidental
from prereq.ingest.collection.layout import role
from prereq.steps.failures import Failures


class Run(BaseModel):
    id: str
    home: Home
    surveyed_at: datetime
    dag_run: str | None  # its id in the scheduler's Airflow. `prereq run` has none
    accept: bool  # whether to publish what the gate would hold back
    code: str  # a digest of all the steps' code
    own_models: str  # a digest of the home's dbt models
    pretrained: dict[str, str]  # from `pretrained.revisions`
    settings: Settings
    sources: list[Source]
    live: Manifest | None
    changed: dict[str, str] = {}  # the collections to build, each with the fingerprint of its inputs
    rolled_back: dict[str, str] = {}  # those that stay as an operator left them, each with its `Build.rolled_back`
    task: str = Field(default="", exclude=True)  # the one that has opened the run
    batch: Sequence[str] | None = Field(default=None, exclude=True)  # the collections that it is for, if not all

    @classmethod
    def open(cls, home: Home, run_id: str, task: str) -> "Run":
        if not (saved := home.step("runs", run_id) / "run.json").exists():
            raise UserError("This run's records are no longer in the cache. Trigger a new run.")
        run = cls.model_validate_json(saved.read_bytes())
        run.task = task
        return run

    def save(self) -> None:
        write_text(self.folder / "run.json", self.model_dump_json())

    @property
    def folder(self) -> Path:
        return self.home.step("runs", self.id)

    @property
    def failures(self) -> Failures:
        return Failures(self.folder / "failures", self.task)

    def last_build(self, name: str) -> Build:
        return self.live.collections.get(name, Build()) if self.live else Build()

    @cached_property
    def inputs(self) -> str:
        """Covers the home's path too, since the clickstream view must be rebound after a move."""
        made_by = [self.code, self.own_models, self.pretrained]
        return fingerprint(str(self.home.root), self.read_sources, self.recorded_settings, made_by)

    @cached_property
    def recorded_settings(self) -> dict[str, object]:
        """Those that bear on results. Notifiers may hold secrets, and the contact is somebody's address."""
        return self.settings.model_dump(
            mode="json", exclude={"schedule": True, "notify": True, "clickstream": {"contact"}}
        )

    @cached_property
    def digests(self) -> dict[str, str]:
        return {source.path: source.digest for source in self.sources}

    @cached_property
    def read_sources(self) -> dict[str, str]:
        """The digest of each file that some step reads."""
        files = [source for files in self.collection_files.values() for path, source in files.items() if role(path)]
        return {source.path: source.digest for source in [*self.dumps, *files]}

    @cached_property
    def dumps(self) -> list[Source]:
        found = (source for source in self.sources if source.path.startswith(("sources/clickstream/", "downloads/")))
        return [source for source in found if not is_incidental(source.path)]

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
