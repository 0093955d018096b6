"""The [speech] table of prereq.toml."""

from prereq.settings.section import Section


class SpeechSettings(Section):
    pass
