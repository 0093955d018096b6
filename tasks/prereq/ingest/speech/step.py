"""Transcription as steps: read captions, or hear a recording and then, for wav2vec2, decode what was heard.

Each step imports its libraries when it runs, so that planning a run stays quick.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech import captions, segments
from prereq.ingest.speech.captions import captions_for as captions_for

VERSION = 2


def read_captions(file: Path, out: Path) -> None:
    segments.write(captions.read(file), "captions", out)


def acoustic_key(settings: SpeechSettings) -> object:
    """What `hear` depends on. Terms are left out, so that a new textbook does not send the archive back to the GPU."""
    return [settings.engine, settings.model_name, settings.language if settings.engine == "whisper" else None]


def needs_decoding(settings: SpeechSettings) -> bool:
    return settings.engine == "wav2vec2"


def hear(file: Path, out: Path, terms: Sequence[str], settings: SpeechSettings) -> None:
    """The GPU stage. It writes whisper's segments, or wav2vec2's log-probabilities for `decode`."""
    from prereq.ingest.speech import audio, voice, windows

    frames = voice.detect(audio.samples(file))
    if settings.engine == "whisper":
        from prereq.ingest.speech.whisper import engine

        whisper = engine.load(settings.model_name, settings.device)
        segments.write(
            whisper.transcribe(windows.cut(frames, engine.LONGEST), terms, settings.language), "whisper", out
        )
    else:
        from prereq.ingest.speech.wav2vec2 import acoustic

        acoustic.load(settings.model_name, settings.device).hear(windows.cut(frames, acoustic.LONGEST), out)


def estimate(texts: Iterable[str], out: Path, settings: SpeechSettings) -> None:
    """Write the language model of the texts. With no usable text `out` stays empty, and `decode` does without."""
    from prereq.ingest.speech import runtime
    from prereq.ingest.speech.wav2vec2 import alphabet, kneser_ney, spelling

    letters = alphabet.read(runtime.checkpoint(settings.model_name, "wav2vec2"))
    kneser_ney.estimate((line for text in texts for line in spelling.sentences(text, letters)), out)


def decode(heard: Path, language_model: Path, out: Path, settings: SpeechSettings) -> None:
    """The CPU stage of wav2vec2."""
    from prereq.ingest.speech.wav2vec2 import search

    segments.write(search.decode(heard, language_model, settings), "wav2vec2", out)
