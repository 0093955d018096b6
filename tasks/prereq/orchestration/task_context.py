"""What every task of the nightly DAG does before and after its step."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from airflow.sdk import get_current_context
from airflow.sdk.exceptions import AirflowFailException

from prereq.core.errors import UnavailableError, UserError
from prereq.orchestration import wiring

if TYPE_CHECKING:
    from prereq.steps.run import Run

_MOST_NAMED = 20
_FIRST_READER = "ingest.any_new_files"  # all the tasks that read sources follow it
_SHEET_READER = "ingest.read_collection"


@contextmanager
def opened(
    run_id: str, collections: Sequence[str] | None = None, files: Sequence[str] = (), reads_sources: bool = False
) -> Iterator["Run"]:
    """The run, for a task or its batch. The task fails at the end if any collection or file has."""
    from prereq.steps.run import Run

    instance = get_current_context()["ti"]
    with without_retry_for_user_errors():
        run = Run.open(wiring.home(), run_id, task=f"{instance.task_id} {' '.join(collections or files)}"[:500])
        if instance.try_number > 1:
            run.failures.forget(*(failure.subject for failure in run.failures.of_this_task()))
            if reads_sources:
                from prereq.steps.survey import survey_again

                run = survey_again(run)
        run.batch = collections
        yield run
        if failures := run.failures.of_this_task():
            to_clear = instance.task_id if files or instance.task_id == _SHEET_READER else _FIRST_READER
            # Not prereq's own logger, which `prereq run` prints: nothing can be cleared there.
            logging.getLogger("task").warning("Mend the cause below, then clear %s with Downstream on.", to_clear)
            more = [f"and {len(failures) - _MOST_NAMED:,} more."] * (len(failures) > _MOST_NAMED)
            kind = UnavailableError if any(failure.is_transient for failure in failures) else UserError
            raise kind("\n".join([*map(str, failures[:_MOST_NAMED]), *more]))


# For a task that reads the user's files, and so must see a mend. The others read only what earlier tasks recorded.
surveyed = partial(opened, reads_sources=True)


@contextmanager
def without_retry_for_user_errors() -> Iterator[None]:
    try:
        yield
    except UnavailableError:
        raise
    except UserError as error:
        raise AirflowFailException(str(error)) from None
