"""The [textbooks] table of prereq.toml."""

from prereq.settings.section import Section


class TextbookSettings(Section):
    pass
