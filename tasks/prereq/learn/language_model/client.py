"""Works through a course with a server, part by part, and keeps each reply. No fault of the server is an error here."""

import logging
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from math import inf

from prereq.asking.course import Course
from prereq.asking.plan import Planner
from prereq.asking.store import Store
from prereq.asking.trust import Answers
from prereq.core.settings.language_model import SMALLEST_CONTEXT, LanguageModelSettings
from prereq.learn.language_model.completions import CutPromptError, UnusableError
from prereq.learn.language_model.connection import Budget, Connection, StopError, TooLongError

_MOST_USELESS = 3  # rounds in a row
_SHORT = "Its replies stop short of what was asked."

log = logging.getLogger(__name__)


class Client:
    """One for each task. Once the server, the budget or the time has stopped it, it asks nothing more."""

    def __init__(self, settings: LanguageModelSettings, spent: int = 0) -> None:
        self.budget = Budget(settings.max_tokens, spent)
        self._settings, self._connection = settings, Connection(settings, self.budget)
        self._context = settings.context_tokens  # lowered when the server proves to have less
        self._stopped: str | None = None

    def ask(self, course: Course, store: Store) -> str | None:
        """Why it left something unanswered, unless the model was set aside."""
        model = str(self._settings.model)
        planner, answers = Planner(course, model), Answers(course, store, model)
        # A part of a book needs the concepts of the parts before it. Listed concepts are all known from the start.
        at_once = self._settings.concurrency if course.is_listed else 1
        most_units, useless = inf, 0
        while not (self._stopped or answers.set_aside):
            if not (requests := list(islice(planner.requests(answers.graph, self._context, most_units), at_once))):
                break
            faults, context, before = [], self._context, len(answers.graph.answered)
            log.info("%s: asking %s. It has answered %d of %d questions", course.name, model, before, len(course.units))
            with ThreadPoolExecutor(at_once) as pool:
                sent = [pool.submit(self._connection.complete, request, context) for request in requests]
                for request, completion in zip(requests, sent, strict=True):
                    try:
                        store.keep(completion.result().reply_to(request, course))
                    except StopError as error:
                        self._stopped = str(error)
                    except UnusableError as error:
                        faults.append(error)
            answers = Answers(course, store, model)
            if too_long := [fault for fault in faults if isinstance(fault, TooLongError | CutPromptError)]:
                log.warning("Warning: %s", too_long[0])
                if context == SMALLEST_CONTEXT:
                    return str(too_long[0])
                self._context = max(SMALLEST_CONTEXT, min(context // 2, 2 * max(one.tokens_in for one in requests)))
            elif len(answers.graph.answered) > before:
                useless = 0
            elif (useless := useless + 1) == _MOST_USELESS:
                return self._stopped or f"It is set aside for this run. {faults[0] if faults else _SHORT}"
            else:
                most_units = max(1, len(requests[0].units) // 2)  # which leaves its reply more room, not less
        return self._stopped
