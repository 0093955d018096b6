"""The [language_model] table of prereq.toml."""

from pydantic import Field

from prereq.core.settings.section import Section


class LanguageModelSettings(Section):
    url: str | None = Field(default=None, description="An OpenAI-compatible server. Off unless set")
    model: str | None = Field(default=None, description="The model's name on that server")
