"""The whole of prereq.toml, and reading it."""

import os
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError, field_validator
from pydantic_core import ErrorDetails

from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.settings.autoreq import AutoreqSettings
from prereq.core.settings.clickstream import ClickstreamSettings
from prereq.core.settings.concepts import ConceptSettings
from prereq.core.settings.curriculum import CurriculumSettings
from prereq.core.settings.edges import EdgeSettings
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.core.settings.gkrom import GkromSettings
from prereq.core.settings.language_model import LanguageModelSettings
from prereq.core.settings.models import MODELS, ModelName
from prereq.core.settings.section import Section
from prereq.core.settings.speech import SpeechSettings
from prereq.core.settings.textbooks import TextbookSettings

MAX_BYTES = 1 << 20


class LabelSettings(Section):
    depth: int | None = Field(default=None, ge=1, description="Longest chain of given labels that implies a pair")
    folds: int = Field(default=5, ge=2, le=20)

    @property
    def reach(self) -> int | None:
        """How far chains are followed. Pairs beyond `depth` are not implied, but they are no negatives either."""
        return self.depth and max(self.depth, 50)


class ReleaseSettings(Section):
    keep: int = Field(default=14, ge=2, description="How many releases to keep")
    cache_days: float = Field(default=30, ge=1, description="How long unneeded cache outlives its last use")
    max_auc_drop: float = Field(default=0.05, ge=0, le=1, description="How much worse a model may be and still go live")


class Notifier(Section):
    notifier: str = Field(description="The import path of an Airflow notifier")
    options: dict[str, Any] = Field(default={}, description="Its keyword arguments")


class Settings(Section):
    models: tuple[ModelName, ...] = MODELS
    seed: int = Field(default=0, ge=0)
    top_up: float = Field(default=0.05, ge=0, le=1, description="How far resources may grow before training is redone")
    schedule: str = Field(default="0 2 * * *", description="Cron, in UTC")
    notify: tuple[Notifier, ...] = ()
    labels: LabelSettings = LabelSettings()
    edges: EdgeSettings = EdgeSettings()
    releases: ReleaseSettings = ReleaseSettings()
    embedding: EmbeddingSettings = EmbeddingSettings()
    gkrom: GkromSettings = GkromSettings()
    autoreq: AutoreqSettings = AutoreqSettings()
    clickstream: ClickstreamSettings = ClickstreamSettings()
    textbooks: TextbookSettings = TextbookSettings()
    concepts: ConceptSettings = ConceptSettings()
    curriculum: CurriculumSettings = CurriculumSettings()
    language_model: LanguageModelSettings = LanguageModelSettings()
    speech: SpeechSettings = SpeechSettings()

    @field_validator("schedule")
    @classmethod
    def _is_cron(cls, schedule: str) -> str:
        from croniter import CroniterError, croniter  # slow to import

        try:
            if len(schedule.split()) > 5:  # croniter would take a sixth field for seconds
                raise CroniterError
            croniter(schedule).get_next()
        except CroniterError:
            raise ValueError(f'"{schedule}" is not cron with five fields, or names a day that never comes') from None
        return schedule


def load_settings(home: Home) -> Settings:
    if not home.settings_file.exists():
        return Settings()
    tables = _read(home.settings_file)
    for table in tables.values():
        # Workers start in other folders, so a model's relative path is taken from the home.
        # Unlike `Path`, `os.path` takes a name that is too long for one that is not there.
        if isinstance(table, dict) and table.get("model") and os.path.lexists(model := home.root / str(table["model"])):
            table["model"] = str(model)
    try:
        settings = Settings.model_validate(tables)
    except ValidationError as error:
        raise UserError(f"{home.settings_file}: " + "; ".join(map(_explain, error.errors()))) from error
    for name, file in {"textbooks": settings.textbooks.model, "concepts": settings.concepts.model}.items():
        if file and not os.path.isfile(model := home.root / file):  # noqa: PTH113
            raise UserError(f"{home.settings_file}: {name}.model: {model} is not a file.")
    return settings


def _read(file: Path) -> dict[str, Any]:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise UserError(f"{file} is over the limit of {MAX_BYTES >> 20} MiB for settings.")
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UserError(f"{file} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file} is not TOML in UTF-8: {error}") from error


def _explain(problem: ErrorDetails) -> str:
    name = ".".join(map(str, problem["loc"]))
    if problem["type"] != "extra_forbidden":
        return f"{name}: {problem['msg'].removeprefix('Value error, ')}"
    known = [f"notify.{key}" for key in Notifier.model_fields]
    for table, value in Settings().model_dump().items():
        known += [table, *(f"{table}.{key}" for key in (value if isinstance(value, dict) else []))]
    return f"unknown setting {name}. Did you mean {get_close_matches(name, known, 1, 0)[0]}?"
