"""Takes the silences out of a recording, and puts its words back on its clock.

Whisper costs the same for any window of up to 30 seconds, and skips more speech when it is asked for times. So it gets
windows that are full of speech, and each sentence gets the share of that speech which its length suggests.
"""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np

from prereq.ingest.speech.segments import Segment
from prereq.ingest.speech.windows import FRAME, RATE, SPEECH, Block, Window

_SECONDS = FRAME / RATE  # in a frame
_MARGIN = 12  # frames kept on each side of speech
_BLIP, _SILENCE = 0.6, 2.0  # seconds: so short a sound before or after so long a silence is no part of a sentence
_DRIFT = 0.7  # seconds by which a sentence's end moves to reach a pause, and as much more as the pause is long
_LONGEST = 120  # characters in a segment
_SENTENCE = re.compile(
    rf"\S.{{8,{_LONGEST}}}?(?:[.?!](?= |$)|[\u3002\uff1f\uff01\u0964])|\S.{{0,{_LONGEST}}}$"
    rf"|\S.{{30,{_LONGEST}}}[,;] |\S.{{0,{_LONGEST}}}\S*"  # one that is too long ends at a comma, or else at a word
)


class Clock:
    def __init__(self) -> None:
        self._kept = array("q")  # the recording's frame for each frame that was kept

    def without_silences(self, blocks: Iterable[Block]) -> Iterator[Block]:
        before, passed = np.zeros(_MARGIN), 0
        for block, following in pairwise(chain(blocks, [None])):
            assert block
            after = np.r_[following.probabilities if following else [], np.zeros(_MARGIN)][:_MARGIN]
            around = np.r_[before, block.probabilities, after]
            is_near = np.convolve(around > SPEECH, np.ones(2 * _MARGIN + 1), "valid") > 0
            self._kept.extend((passed + np.flatnonzero(is_near)).tolist())
            yield Block(block.frames[is_near], block.probabilities[is_near])
            before, passed = around[-2 * _MARGIN : -_MARGIN], passed + len(is_near)

    def segments(self, window: Window, text: str) -> Iterator[Segment]:
        first = round(window.start / _SECONDS)
        times = np.array(self._kept[first : first + len(window.is_speech)])[window.is_speech] * _SECONDS
        sentences = [sentence.strip() for sentence in _SENTENCE.findall(" ".join(text.split()))]
        if len(times) < len(sentences):
            sentences = [" ".join(sentences)]
        if not sentences or not len(times):
            return
        pauses = np.diff(times, prepend=times[0]) - _SECONDS
        lengths = np.array(list(map(len, sentences)))
        cuts = [0]
        for number in range(1, len(sentences)):
            expected = cuts[-1] + (len(times) - cuts[-1]) * lengths[number - 1] / lengths[number - 1 :].sum()
            places = np.arange(cuts[-1] + 1, len(times) - (len(sentences) - number) + 1)
            merit = np.where(pauses[places] > _SECONDS / 2, _DRIFT + pauses[places].clip(max=1), 0)
            cuts.append(places[np.argmax(merit - np.abs(places - expected) * _SECONDS)])
        for sentence, own in zip(sentences, np.split(times, cuts[1:]), strict=True):
            runs = np.split(own, np.flatnonzero(np.diff(own) > _SILENCE) + 1)
            runs = [run for run in runs if len(run) * _SECONDS > _BLIP] or runs
            yield Segment(runs[0][0], runs[-1][-1] + _SECONDS, sentence)
