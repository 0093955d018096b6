"""Error rates and time of both engines on the CPU, beside their peers at their fastest settings of like quality.

    python benchmarks/speech.py CLIP... --textbooks FOLDER [--hall]

Each clip needs its reference text beside it, as NAME.txt. Times include decoding the files, and leave out imports and
loading a model. CPU seconds include child processes. `--hall` adds an echo, other voices and long pauses to the clips.
Needs the `bench` dependency group.
"""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jiwer
import numpy as np
import transformers
from faster_whisper import BatchedInferencePipeline, WhisperModel
from scipy.io import wavfile
from scipy.signal import fftconvolve
from speech_feed import sound
from whisper_normalizer.english import EnglishTextNormalizer

from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech import mixing, runtime, segments, step, windows
from prereq.ingest.speech.standalone import Transcriber
from prereq.ingest.speech.wav2vec2 import acoustic
from prereq.ingest.speech.whisper import engine
from prereq.ingest.speech.windows import RATE

Recogniser = Callable[[list[Path]], list[str]]


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def report(title: str, recognise: Recogniser, clips: list[Path]) -> None:
    wall, cpu = time.perf_counter(), cpu_seconds()
    found = recognise(clips)
    wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
    plain = EnglishTextNormalizer()
    said = [clip.with_suffix(".txt").read_text() for clip in clips]
    errors = jiwer.process_words(list(map(plain, said)), list(map(plain, found)))
    print(f"{title:44}{errors.wer:7.3f}{errors.mer:7.3f}{errors.wil:7.3f}{wall:8.1f}{cpu:8.1f}", flush=True)


def ours(
    settings: SpeechSettings, work: Path, language_model: Path | None = None, acoustic_stage: bool = True
) -> Recogniser:
    (acoustic if step.needs_decoding(settings) else engine).load(settings.model_name, settings.device)

    def recognise(clips: list[Path]) -> list[str]:
        folders = {clip: work / settings.engine / clip.name for clip in clips}
        with step.transcribing(clips if acoustic_stage else [], [], settings) as transcribe:
            for clip, out in folders.items():
                out.mkdir(parents=True, exist_ok=True)
                if acoustic_stage:
                    transcribe(clip, out)
                if step.needs_decoding(settings):
                    step.decode(out, language_model or out, out, settings)
        return [" ".join(segment.text for segment in segments.read(out)) for out in folders.values()]

    return recognise


def pipeline(settings: SpeechSettings, **for_long_audio: object) -> Recogniser:
    folder = runtime.checkpoint(settings.model_name, settings.engine)
    recognise = transformers.pipeline("automatic-speech-recognition", str(folder), device="cpu")
    return lambda clips: [recognise(sound(clip), **for_long_audio)["text"] for clip in clips]


def faster_whisper(settings: SpeechSettings, work: Path) -> Callable[[int], Recogniser]:
    """Its batched pipeline in 8 bits, with one beam and the language given, for a batch size."""
    from ctranslate2.converters import TransformersConverter

    folder = runtime.checkpoint(settings.model_name, "whisper")
    converter = TransformersConverter(str(folder), copy_files=["tokenizer.json", "preprocessor_config.json"])
    copy = converter.convert(str(work / "peer"), quantization="float16")
    peer = BatchedInferencePipeline(WhisperModel(copy, "cpu", compute_type="int8", cpu_threads=runtime.threads()))

    def recognise(batch_size: int, clips: list[Path]) -> list[str]:
        found = (peer.transcribe(str(clip), settings.language, beam_size=1, batch_size=batch_size) for clip in clips)
        return [" ".join(segment.text for segment in parts) for parts, _ in found]

    return lambda batch_size: partial(recognise, batch_size)


def in_a_hall(clip: Path, work: Path) -> Path:
    """With an echo of 0.6 s, voices 12 dB below the speaker, and a pause of up to 6 s about every 8 s."""
    random, clean = np.random.default_rng(0), sound(clip)
    cut = windows.cut(mixing.mix([mixing.blocks([clean[:, None]])]), 10)
    pieces = [np.pad(window.sound, (0, random.integers(6 * RATE))) for window in cut]
    echo = random.normal(0, 0.02, RATE) * 10 ** (-3 * np.arange(RATE) / RATE / 0.6)
    heard = fftconvolve(np.concatenate(pieces), np.r_[1, echo])
    voices = sum(np.resize(np.roll(clean[::-1], random.integers(len(clean))), len(heard)) for _ in range(8))
    heard += voices * heard.std() / voices.std() / 4
    wavfile.write(file := work / f"{clip.stem}.wav", RATE, (heard / abs(heard).max() * 30_000).astype(np.int16))
    shutil.copyfile(clip.with_suffix(".txt"), file.with_suffix(".txt"))
    return file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clips", nargs="+", type=Path)
    parser.add_argument("--textbooks", type=Path, help="a folder of PDFs for wav2vec2's language model")
    parser.add_argument("--whisper", default="openai/whisper-base", help="the model for whisper and its peers")
    parser.add_argument("--engine", choices=["whisper", "wav2vec2"], help="the default is both")
    parser.add_argument("--hall", action="store_true")
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        if args.hall:
            args.clips = [in_a_hall(clip, work) for clip in args.clips]
        print(f"{sum(len(sound(clip)) for clip in args.clips) / RATE:.0f} s of audio")
        print(f"{'':44}{'WER':>7}{'MER':>7}{'WIL':>7}{'wall s':>8}{'CPU s':>8}")
        if args.engine != "wav2vec2":
            settings = SpeechSettings(model=args.whisper, device="cpu", language="en")
            report(f"prereq, {settings.model_name}", ours(settings, work), args.clips)
            if not args.no_peers:
                peer = faster_whisper(settings, work)
                for size in (1, 8):
                    report(f"  faster-whisper, int8, batches of {size}", peer(size), args.clips)
        if args.engine != "whisper":
            settings = SpeechSettings(engine="wav2vec2", device="cpu")
            report(f"prereq, {settings.model_name}", ours(settings, work), args.clips)
            if args.textbooks:
                model = Transcriber(settings, sorted(args.textbooks.rglob("*.pdf"))).language_model
                report(
                    "  decoded again with the textbooks", ours(settings, work, model, acoustic_stage=False), args.clips
                )
            if not args.no_peers:
                report("  transformers pipeline", pipeline(settings, chunk_length_s=30), args.clips)


if __name__ == "__main__":
    main()
