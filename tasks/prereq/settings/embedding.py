"""The [embedding] table of prereq.toml."""

from prereq.settings.section import Section


class EmbeddingSettings(Section):
    pass
