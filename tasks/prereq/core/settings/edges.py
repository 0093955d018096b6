"""The [edges] table of prereq.toml."""

from pydantic import Field

from prereq.core.settings.section import Section


class EdgeSettings(Section):
    threshold: float | None = Field(
        default=None, gt=0, le=1, description="Lowest score of a predicted edge. Unset, whole paths are weighed"
    )
