"""Collections that go through dbt and the checks together, since both are slow to start, but that fail alone."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from prereq.core.cache import cached, fingerprint
from prereq.core.errors import RejectedError
from prereq.core.files import link_files
from prereq.core.lake_views import create_views
from prereq.publish.warehouse import dbt
from prereq.steps.collection import Collection
from prereq.steps.run import Run

log = logging.getLogger(__name__)


class Group:
    """Drafts one stage in `work`. A member that fails a step leaves the group."""

    def __init__(self, run: Run, members: list[Collection], stage: str, work: Path) -> None:
        self._run, self._members, self._stage, self._work = run, members, stage, work

    def draft(self, collection: Collection) -> Path:
        return self._work / fingerprint(collection.name)

    def each(self, step: Callable[[Collection], object]) -> None:
        self._together(lambda members: step(*members), [[member] for member in self._members])

    def check(self, suite: str, folder: Callable[[Collection], Path]) -> None:
        failures = {}

        def validate_all(members: list[Collection]) -> None:
            from prereq.publish.checks.suites import validate  # slow to import

            log.info("Checking %s", suite)
            folders = {member.name: folder(member) for member in members}
            failures.update(validate(suite, folders, self._run.home.data_docs, create_views))

        self._together(validate_all, [self._members])
        for member in [member for member in self._members if member.name in failures]:
            cached(getattr(member, self._stage), partial(_reject, failures[member.name]))
            self._members.remove(member)

    def build(self, models: Sequence[str], inputs: Callable[[Collection], list[Path]]) -> None:
        """The first pass keeps every table that it builds, so that the second can start from them."""
        is_first = self._stage == "derived"

        def build_all(members: list[Collection]) -> None:
            log.info("Building %d tables with dbt", len(models))
            folders = [folder for member in members for folder in inputs(member)]
            built = [] if is_first else [member.derived for member in members]
            with dbt.build(folders, models, self._run.settings, self._work, built=built) as connection:
                tables = dbt.tables_in(connection) if is_first else models
                for member in members:
                    self.draft(member).mkdir(exist_ok=True)
                    dbt.export(connection, tables, member.name, self.draft(member))

        self._together(build_all, [self._members])

    def keep(self) -> None:
        self.each(lambda member: cached(getattr(member, self._stage), partial(link_files, self.draft(member))))

    def _together(self, step: Callable[[list[Collection]], object], parties: list[list[Collection]]) -> None:
        """Run `step` on each party. One that fails is halved until the member at fault stands alone."""
        self._members = []
        while parties:
            party = parties.pop(0)
            if len(party) == 1:
                with self._run.isolated(party[0].name):
                    step(party)
                    self._members += party
            elif party:
                try:
                    step(party)
                    self._members += party
                except Exception:
                    parties += [party[: len(party) // 2], party[len(party) // 2 :]]


def _reject(reason: str, _: Path) -> None:
    raise RejectedError(reason)
