"""The [language_model] table of prereq.toml."""

from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from prereq.core.settings.section import Section

# Settings are recorded in each release, so an address may hold neither a password nor a query.
Url = Annotated[str, Field(pattern=r"^https?://[^\s@?#]+$")]
SMALLEST_CONTEXT = 1024


class LanguageModelSettings(Section):
    model: str | None = Field(default=None, min_length=1, description="The model's name, for a server or batch files")
    url: Url | None = Field(default=None, description="An OpenAI-compatible server. Without it, only batch files")
    proxy: Url | None = Field(default=None, description="A proxy to reach it through. The environment's is not used")
    key_variable: str = Field(
        default="PREREQ_LANGUAGE_MODEL_KEY",
        pattern=r"^[A-Z_][A-Z0-9_]*$",
        description="The environment variable that holds the key",
    )
    context_tokens: int = Field(
        default=32_768, ge=SMALLEST_CONTEXT, description="The most that a request and its reply may take"
    )
    max_tokens: int = Field(default=2_000_000, ge=0, description="The budget of one run, in and out together")
    max_minutes: float = Field(default=60, gt=0, le=600, description="How long a run may ask")
    timeout_seconds: float = Field(default=300, gt=0, le=3600, description="For one reply")
    concurrency: int = Field(default=4, ge=1, le=256, description="Requests at a time")
    options: dict[str, JsonValue] = Field(default={}, description="More fields of each request, such as temperature")

    @model_validator(mode="after")
    def _names_a_model(self) -> Self:
        if self.url and not self.model:
            raise ValueError("`url` needs `model` too")
        return self
