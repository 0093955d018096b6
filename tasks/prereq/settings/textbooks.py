"""The [textbooks] table of prereq.toml."""

from pathlib import Path

from pydantic import Field, field_validator

from prereq.settings.section import Section
from prereq.textbooks.records import Options

_DEFAULT = Options()


class TextbookSettings(Section):
    model: Path | None = Field(None, description="A model from `prereq train-headings`, in place of the shipped one")
    use_outline: bool = Field(
        _DEFAULT.use_outline, description="Take headings from a book's bookmarks if they are good"
    )
    max_megabytes: int = Field(_DEFAULT.max_megabytes, ge=1)
    max_pages: int = Field(_DEFAULT.max_pages, ge=1)
    max_seconds: int = Field(_DEFAULT.max_seconds, ge=1, le=86_400, description="Time allowed for one book")

    @field_validator("model")
    @classmethod
    def _absolute(cls, model: Path | None) -> Path | None:
        if model and not model.is_absolute():
            raise ValueError("must be an absolute path, since workers start in other folders")
        return model
