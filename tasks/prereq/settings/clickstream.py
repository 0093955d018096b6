"""The [clickstream] table of prereq.toml."""

from prereq.settings.section import Section


class ClickstreamSettings(Section):
    pass
