"""The [embedding] table of prereq.toml."""

from pydantic import Field

from prereq.core.settings.section import Section


class EmbeddingSettings(Section):
    model: str = Field(
        default="sentence-transformers/all-MiniLM-L6-v2",
        description="A Hugging Face name or folder, or a GloVe or word2vec text file",
    )
    tokens: int = Field(default=128, ge=8, le=8192, description="How much of a text a Hugging Face model reads")
