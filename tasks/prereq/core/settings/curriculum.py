"""The [curriculum] table of prereq.toml."""

from pydantic import Field

from prereq.core.settings.section import Section


class CurriculumSettings(Section):
    enabled: bool = Field(default=True, description="Use the model-written reference curriculum as evidence")
