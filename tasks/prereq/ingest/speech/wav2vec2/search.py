"""Beam search over stored log-probabilities, with a language model where there is one."""

import logging
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
from pyctcdecode import Alphabet, BeamSearchDecoderCTC

from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech.segments import Segment
from prereq.ingest.speech.wav2vec2 import alphabet, emissions, kneser_ney
from prereq.ingest.speech.wav2vec2.fusion import Fusion

# It warns of a short word list, which a small collection rightly has.
logging.getLogger("pyctcdecode").setLevel(logging.ERROR)

_LEAST_SYMBOL = -8.0  # log-probability of a symbol that is still tried
_BEAM_RANGE = -12.0


def decode(stored: Path, language_model: Path, settings: SpeechSettings) -> Iterator[Segment]:
    symbols = emissions.symbols(stored)
    written = [index for index, symbol in enumerate(symbols) if len(symbol) <= 1]
    labels = tuple(symbols[index] for index in written)
    decoder = _decoder(labels, language_model, settings)
    # With no language model the likeliest symbol of each frame makes fewer errors than a search.
    least_symbol = _LEAST_SYMBOL if (language_model / kneser_ney.ARPA).exists() else 0.0
    for start, end, values in emissions.read(stored):
        frames = _eventful(values[:, written], labels.index(alphabet.BLANK))
        text, _, words, *_ = decoder.decode_beams(
            values[frames][:, written],
            beam_width=settings.beam_width,
            beam_prune_logp=_BEAM_RANGE,
            token_min_logp=least_symbol,
            prune_history=True,
        )[0]
        if text:
            first, last = frames[words[0][1][0]], frames[words[-1][1][1] - 1] + 1
            step = (end - start) / len(values)
            yield Segment(float(start + first * step), float(start + last * step), text)


def _eventful(values: np.ndarray, blank: int) -> np.ndarray:
    """The frames worth searching. Of a run in which only the blank is tried, one says as much as all."""
    is_blank = np.delete(values, blank, axis=1).max(axis=1) < _LEAST_SYMBOL
    return np.flatnonzero(~(is_blank & np.append(False, is_blank[:-1])))


@lru_cache(1)
def _decoder(labels: tuple[str, ...], folder: Path, settings: SpeechSettings) -> BeamSearchDecoderCTC:
    BeamSearchDecoderCTC.clear_class_models()  # else it keeps every language model that it has used
    model = Fusion(folder, settings) if (folder / kneser_ney.ARPA).exists() else None
    return BeamSearchDecoderCTC(Alphabet(list(labels), is_bpe=False), model)
