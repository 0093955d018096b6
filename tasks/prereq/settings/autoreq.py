"""The [autoreq] table of prereq.toml."""

from prereq.settings.section import Section


class AutoreqSettings(Section):
    pass
