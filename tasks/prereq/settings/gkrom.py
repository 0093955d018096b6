"""The [gkrom] table of prereq.toml."""

from prereq.settings.section import Section


class GkromSettings(Section):
    pass
