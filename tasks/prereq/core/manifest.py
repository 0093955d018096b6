"""What a release was made from."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from prereq.core.errors import UserError
from prereq.core.home import FORMAT, Home
from prereq.core.sources import is_incidental

ASSET = "It is a picture, a script or the like beside the pages of a book, and is not read."
WAITING = "It waits for its collection to be mended. The table `collections` has the problem."


@dataclass(frozen=True)
class Partition:
    """A month of one wiki's clickstream."""

    wiki: str
    month: str
    key: str  # the name of its cache folder
    path: str  # the dump, relative to the home
    doubt: str | None = None  # why the dump may not be whole

    def folder(self, home: Home) -> Path:
        return home.step("dumps", self.key)


class Build(BaseModel):
    """A collection's last good build, and what stands in the way of a newer one."""

    inputs: str | None = None  # None until the collection has been built once
    rolled_back: str | None = None  # stands for the sources of a later build, which an operator has rolled back
    recipe: str | None = None  # a fingerprint of the code and settings that it was trained with
    material: dict[str, str] = {}  # if every file was read, their cache folder, by the inputs apart from reviews
    cache: list[str] = []  # folders, relative to the cache, that the next build is likely to reuse
    results: dict[str, str] = {}  # the cache folder that was used for each book, recording and caption file
    rejected: dict[str, str] = {}  # source path: reason
    is_incomplete: bool = False  # whether it was built without something that the next run should try again
    unanswered: str | None = None  # why a language model has yet to answer some questions
    replies: str = ""  # a digest of the language model's replies that it was built with
    problem: str | None = None
    is_held_back: bool = False  # whether the problem is the gate's
    waiting: dict[str, str] = {}  # like `rejected`, for the new and changed sources that the problem holds up


class Manifest(BaseModel):
    format: int = FORMAT
    id: str = ""
    previous: str | None = None
    created_at: datetime | None = None
    surveyed_at: datetime
    code_version: str
    pretrained: dict[str, str] = {}  # each model's commit or digest, by the section of the settings that names it
    inputs: str
    settings: dict[str, Any]
    sources: dict[str, str]  # path: digest
    rejected: dict[str, str]  # of the sources outside collections
    partitions: list[Partition]
    collections: dict[str, Build]
    is_incomplete: bool = False  # whether a dump is still to load
    broken_models: dict[str, str] = {}  # the user's own dbt models that failed, with the reasons
    histories: list[tuple[str, str]] = []  # the schema and table of each of their snapshots and incremental models

    @property
    def problems(self) -> dict[str, str]:
        return {name: build.problem for name, build in self.collections.items() if build.problem}

    def describe_problems(self) -> str:
        lines = (f"\n  {name}: {problem}" for name, problem in self.problems.items())
        return "These could not be brought up to date, and keep their last good data:" + "".join(lines)

    @property
    def all_rejected(self) -> dict[str, str]:
        rejected = dict(self.rejected)
        for build in self.collections.values():
            rejected |= build.rejected | build.waiting
        return rejected

    @property
    def warnings(self) -> dict[str, str]:
        """The rejections that somebody should hear of."""
        rejected = self.all_rejected.items()
        return {path: why for path, why in rejected if why not in (WAITING, ASSET) and not is_incidental(path)}


def read(release: Path) -> Manifest:
    stored = json.loads((release / "manifest.json").read_bytes())
    if stored["format"] > FORMAT:
        raise UserError(
            f"{release} has format {stored['format']}, and this prereq reads up to format {FORMAT}. Upgrade prereq."
        )
    return Manifest.model_validate(stored)


def release_folders(home: Home) -> list[Path]:
    """Oldest first."""
    return sorted(file.parent for file in home.releases.glob("[0-9]*/manifest.json"))


def live(home: Home) -> Manifest | None:
    return read(home.live_release()) if home.live_pointer.exists() else None


def newest(home: Home) -> Manifest | None:
    """The live release, unless it was rolled back."""
    folders = release_folders(home)
    return read(folders[-1]) if folders else None


def collection_folder(release: Path, name: str) -> Path:
    return release / "collections" / name
