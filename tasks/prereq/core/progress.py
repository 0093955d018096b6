"""Says in the log how far long work has got, and how long is left, so that it shows in a terminal and in Airflow."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_LINES = 15  # so work that is quick says nothing

log = logging.getLogger(__name__)


def tracked(parts: Sequence[T], doing: str, cost: Callable[[T], float] = lambda _: 1) -> Iterator[T]:
    """Yields the parts. `cost` is in proportion to the time that each takes."""
    total, spent = sum(map(cost, parts)), 0.0
    started = said = time.monotonic()
    for done, part in enumerate(parts, 1):
        yield part
        spent += cost(part)
        if done < len(parts) and (now := time.monotonic()) - said >= SECONDS_BETWEEN_LINES:
            said = now
            say(doing, spent / max(total, 1), now - started)


def say(doing: str, share: float, seconds: float) -> None:
    """`share` of the work has taken `seconds`."""
    if 0 < share < 1:
        log.info("%s: %d%% done, about %s left", doing, 100 * share, _in_words(seconds * (1 - share) / share))


def _in_words(seconds: float) -> str:
    if seconds < 90:
        return f"{max(5, 5 * round(seconds / 5))} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
