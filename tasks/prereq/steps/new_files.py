"""Whether any dump, book or recording is still to read."""

from prereq.steps.load_dumps import pending_dumps
from prereq.steps.parse_books import pending_books, pending_scans
from prereq.steps.run import Run
from prereq.steps.transcribe import pending_captions, pending_decodings, pending_recordings


def any_new_files(run: Run) -> bool:
    in_order = (pending_dumps, pending_books, pending_captions, pending_scans, pending_recordings, pending_decodings)
    found = any(pending(run) for pending in in_order)
    # A fault is left for the task that lists those files to meet and report.
    failed = [failure.subject for failure in run.failures.of_this_task()]
    run.failures.forget(*failed)
    return found or bool(failed)
