"""The [textbooks] table of prereq.toml."""

from pathlib import Path

from pydantic import Field

from prereq.core.settings.parser_options import Options
from prereq.core.settings.section import Section

_DEFAULT = Options()


class TextbookSettings(Section):
    model: Path | None = Field(default=None, description="A model from `prereq train-headings`")
    use_outline: bool = Field(default=_DEFAULT.use_outline, description="Take headings from good bookmarks")
    max_megabytes: int = Field(default=_DEFAULT.max_megabytes, ge=1)
    max_pages: int = Field(default=_DEFAULT.max_pages, ge=1)
    max_seconds: int = Field(default=_DEFAULT.max_seconds, ge=1, le=86_400, description="Time allowed for one book")
