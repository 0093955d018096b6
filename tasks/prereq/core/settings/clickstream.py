"""The [clickstream] table of prereq.toml."""

from typing import Annotated

from pydantic import Field

from prereq.core.settings.section import Section

Wiki = Annotated[str, Field(pattern=r"^[a-z_]+wiki$")]
Month = Annotated[str, Field(pattern=r"^20[0-9]{2}-(0[1-9]|1[0-2])$")]
Contact = Annotated[str, Field(pattern=r"^[ -~]{3,200}$")]  # it goes into a header
Url = Annotated[str, Field(pattern=r"^https?://\S+$")]


class ClickstreamSettings(Section):
    contact: Contact | None = Field(default=None, description="Your email address or URL, for the User-Agent")
    download: tuple[Wiki, ...] = Field(default=(), description="The wikis whose dumps may be downloaded")
    download_from: Month | None = Field(default=None, description="First month to fetch. Default: the latest only")
    base_url: Url = "https://dumps.wikimedia.org/other/clickstream"
    months: tuple[Month, ...] = Field(default=(), description="The months that features sum over. Default: all loaded")
    wikis: dict[str, Wiki] = Field(default={}, description="A collection's wiki. Default: enwiki, else the first")
    skip_articles: tuple[str, ...] = Field(default=(), description="Titles that never count as an intermediate")
    search: bool = Field(default=False, description="Send the names of unmatched concepts to Wikipedia's search")
    search_url: Url = "https://{language}.wikipedia.org/w/api.php"
