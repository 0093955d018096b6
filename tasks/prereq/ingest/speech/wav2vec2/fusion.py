"""What the language model adds to the score of a beam."""

import math
from pathlib import Path

import kenlm
from pyctcdecode import LanguageModel

from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech.wav2vec2 import kneser_ney

# A model that knows fewer words gets less say. At full weight it would force its few words on everything.
_FULL_VOCABULARY = 10_000


class Fusion(LanguageModel):
    """Charges for an unknown word by the letter. pyctcdecode's flat charge makes it pay to run words together."""

    def __init__(self, folder: Path, settings: SpeechSettings) -> None:
        words = (folder / kneser_ney.UNIGRAMS).read_text(encoding="utf-8").split()
        trust = min(1.0, math.sqrt(len(words) / _FULL_VOCABULARY))
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        super().__init__(
            kenlm.Model(str(folder / kneser_ney.ARPA), config),
            words,
            alpha=trust * settings.language_model_weight,
            beta=trust * settings.word_bonus,
            unk_score_offset=0.0,
            score_boundary=False,  # a window starts at a pause, which is seldom where a sentence does
        )
        self._words = frozenset(words)
        self._beginnings = frozenset(word[:size] for word in words for size in range(len(word) + 1))
        self._per_letter = trust * settings.unknown_letter_penalty

    def score_partial_token(self, partial_token: str) -> float:
        return 0.0 if partial_token in self._beginnings else -self._per_letter * len(partial_token)

    def score(self, prev_state: kenlm.State, word: str, is_last_word: bool = False) -> tuple[float, kenlm.State]:
        score, state = super().score(prev_state, word, is_last_word)
        return score if word in self._words else score - self._per_letter * len(word), state
