"""Finds the passage in which each lecture explains each concept that it names.

Any mention may be where the explanation starts. The best one opens a dense run of mentions, before which the course has
hardly used the concept. So an agenda, a later use and a review all lose.
"""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from prereq.learn.lectures.lecture import Lecture, Seconds
from prereq.learn.lectures.topics import ANNOUNCEMENT, topic_starts
from prereq.text.mentions import Finder

# What each sign adds to a mention's score. Counts are logarithms.
WEIGHTS = {
    "soon": 0.5,  # mentions within _SOON
    "later": 1.0,  # those after that, within _LATER
    "wait": -1.0,  # minutes until the next, up to _LATER
    "just_before": -1.0,
    "used_before": -1.0,  # in the course so far
    "in_title": 1.5,
    "in_chapter_title": 3.0,
    "defined": 1.0,
    "announced": 0.5,
    "put_off": -1.5,
    "in_opening": -0.5,
    "in_review": -2.0,
}
_SOON, _LATER, _OPENING = 75, 360, 60  # seconds
_LEAD_IN, _TOPIC_LEAD_IN = 30, 90  # seconds before the first mention at which a passage starts, and may start
_SHORTEST, _LONGEST, _PAUSE = 180, 600, 150  # seconds: a passage, and the longest gap between its mentions
_ENOUGH = 3  # mentions in a passage, for it to be a lesson
_NEAR = 40  # characters between a cue and the name

_NAMING = re.compile(
    r"\b(?:called|calls? (?:it|this|that|them|these|those)|known as|refer(?:red)? to (?:\w+ )?as|the (?:word|term)"
    r"|what(?:'s| is| are)(?= an? )|mean by|define|definition of|(?:idea|notion|concept) of|stands for)\b"
)
_SAYS_WHAT = re.compile(r" (?:(?:is|are) (?:an?|just|basically|simply|when)|means|refers to|(?:which )?stands for)\b")
_PUT_OFF = re.compile(
    r"\b(?:today|later|next (?:time|lecture|week|class|video)|last (?:time|lecture|week|class|video)"
    r"|in a (?:minute|second|bit)|(?:we'll|we will|i'll|i will) (?:see|get to|come|talk|cover))\b"
)
_REVIEW = re.compile(r"\b(?:review|revision|recap|quiz|exam|midterm|q ?(?:&|and) ?a|office hours)\b", re.IGNORECASE)


class Explanation(NamedTuple):
    resource: str
    course: str
    concept: int
    score: float  # to compare with the same concept's others
    certainty: float  # from 0 to 1: how much is said of it there
    offset: int  # in the resource's text
    start: float
    end: float


def find_explanations(lectures: Iterable[Lecture], finder: Finder) -> Iterator[Explanation]:
    """`lectures` come in reading order."""
    used: dict[str, dict[int, int]] = {}
    for lecture in lectures:
        so_far = used.setdefault(lecture.course, {}) if lecture.is_ordered else {}
        yield from _explanations(lecture, finder, so_far)


def _explanations(lecture: Lecture, finder: Finder, used: dict[int, int]) -> Iterator[Explanation]:
    concept, time, signs = _mentions(lecture, finder)
    signs |= _counts(concept, time, np.array([used.get(each, 0) for each in concept.tolist()]))
    score = np.sum([weight * signs[name] for name, weight in WEIGHTS.items()], axis=0)
    bounds = np.r_[topic_starts(lecture), lecture.end]
    for own in np.split(np.arange(len(concept)), np.flatnonzero(np.diff(concept)) + 1) if len(concept) else []:
        best, item = own[score[own].argmax()], int(concept[own[0]])
        used[item] = used.get(item, 0) + len(own)
        if signs["only_in_title"][best]:
            start, end = lecture.starts[0], lecture.end
        elif signs["in_chapter_title"][best]:
            start, end = time[best], bounds[min(bounds.searchsorted(time[best], side="right"), len(bounds) - 1)]
        else:
            start, end = _passage(time[best : own[-1] + 1], bounds)
        segment = max(0, lecture.starts.searchsorted(start, side="right") - 1)
        start = math.floor(start if start in bounds else lecture.starts[segment])
        said = np.count_nonzero((time[own] >= start) & (time[own] <= end)) + signs["defined"][best]
        said += _ENOUGH * (signs["in_title"][best] or signs["in_chapter_title"][best])
        place = lecture.preamble + lecture.offsets[segment], start, max(start + 1, math.ceil(end))
        yield Explanation(lecture.resource, lecture.course, item, score[best], 1 - 3 ** (-said / _ENOUGH), *place)


def _mentions(lecture: Lecture, finder: Finder) -> tuple[NDArray[np.int64], Seconds, dict[str, NDArray]]:
    """The concept, time and signs of each, by concept and time. A chapter's title is a mention at its start."""
    marks = [chapter for chapter in lecture.chapters if chapter["start"] < lecture.end]
    found = finder.locate([lecture.text, lecture.title, *(chapter["title"] for chapter in marks)])
    is_title = found.text == 1
    kept = ~is_title | ~np.isin(found.item, found.item[~is_title])
    text, concept, start, end = (column[kept] for column in found)
    marked = np.array([0, lecture.starts[0], *(chapter["start"] for chapter in marks)])
    time = np.where(text == 0, lecture.seconds(start), marked[text])
    signs = _cues(lecture.text, start, end, text == 0) | {
        "in_title": np.isin(concept, found.item[is_title]),
        "only_in_title": text == 1,
        "in_chapter_title": text > 1,
        "in_opening": time < lecture.starts[0] + _OPENING,
        "in_review": np.full(len(time), bool(_REVIEW.search(lecture.title))),
    }
    order = np.lexsort((text == 0, time, concept))
    return concept[order], time[order], {name: values[order] for name, values in signs.items()}


def _cues(text: str, start: NDArray[np.int64], end: NDArray[np.int64], is_spoken: NDArray) -> dict[str, NDArray]:
    """They need no case or punctuation."""
    text = text.replace("\u2019", "'").replace("\u0130", "I").lower()  # all else keeps its length

    def follows(cue: re.Pattern[str], within: int, ahead: int = 0) -> NDArray[np.bool_]:
        ends = np.array([found.end() for found in cue.finditer(text)], np.int64)
        return ends.searchsorted(start - within) < ends.searchsorted(start + ahead, side="right")

    says_what = np.isin(end, [found.start() for found in _SAYS_WHAT.finditer(text)])
    cues = {
        "defined": follows(_NAMING, _NEAR // 3) | says_what,
        "announced": follows(ANNOUNCEMENT, _NEAR),
        "put_off": follows(_PUT_OFF, _NEAR, _NEAR),
    }
    return {name: flags & is_spoken for name, flags in cues.items()}


def _counts(concept: NDArray[np.int64], time: Seconds, used: NDArray[np.int64]) -> dict[str, NDArray[np.float64]]:
    """Of the same concept's other mentions. They are sorted by concept and time."""
    place = concept * (time.max(initial=0) + 2 * _LATER) + time
    here = np.arange(len(place))
    soon = place.searchsorted(place + _SOON)
    counts = {
        "soon": soon - here - 1,
        "later": place.searchsorted(place + _LATER) - soon,
        "wait": np.diff(place, append=np.inf).clip(max=_LATER) / 60,
        "just_before": here - place.searchsorted(place - 2 * _SOON),
        "used_before": used + here - concept.searchsorted(concept),
    }
    return {name: np.log1p(count) for name, count in counts.items()}


def _passage(times: Seconds, bounds: Seconds) -> tuple[float, float]:
    """From the topic in which the mentions start to the one in which they thin out."""
    first = times[0]
    topic = bounds[max(0, bounds[:-1].searchsorted(first, side="right") - 1)]
    start = topic if 0 <= first - topic <= _TOPIC_LEAD_IN else max(0, first - _LEAD_IN)
    last = times[int(np.argmax(np.diff(times, append=np.inf) > _PAUSE))]
    wanted = np.clip(last, start + _SHORTEST, start + _LONGEST)
    ends = bounds[bounds > first]
    fitting = ends[(ends >= min(wanted - _LEAD_IN, bounds[-1])) & (ends <= start + _LONGEST + _PAUSE)]
    return start, fitting[0] if len(fitting) else min(wanted, bounds[-1])
