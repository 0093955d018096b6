"""The [edges] table of prereq.toml."""

from pydantic import Field

from prereq.core.settings.section import Section


class EdgeSettings(Section):
    threshold: float = Field(default=0.75, gt=0, le=1, description="Lowest score of a predicted edge")
