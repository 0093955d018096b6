"""The [concepts] table of prereq.toml."""

from pathlib import Path

from pydantic import Field

from prereq.core.settings.section import Section


class ConceptSettings(Section):
    model: Path | None = Field(default=None, description="A model from `prereq train-concepts`")
    min_confidence: float = Field(default=0.4, ge=0.05, le=1, description="The least that a proposed concept has")
