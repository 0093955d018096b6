"""Error rates and time of both engines on the CPU, beside their peers at their defaults.

    python benchmarks/speech.py CLIP... --textbooks FOLDER

Each clip needs its reference text beside it, as NAME.txt. Times include decoding the files, and leave out imports and
loading a model. Needs the `bench` dependency group.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import jiwer
import transformers
from faster_whisper import WhisperModel
from speech_feed import sound
from whisper_normalizer.english import EnglishTextNormalizer

from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech import runtime, segments, step
from prereq.ingest.speech.standalone import Transcriber
from prereq.ingest.speech.wav2vec2 import acoustic
from prereq.ingest.speech.whisper import engine

Recogniser = Callable[[Path], str]


def report(title: str, recognise: Recogniser, clips: list[Path]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    found = [recognise(clip) for clip in clips]
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    plain = EnglishTextNormalizer()
    said = [clip.with_suffix(".txt").read_text() for clip in clips]
    errors = jiwer.process_words(list(map(plain, said)), list(map(plain, found)))
    print(f"{title:44}{errors.wer:7.3f}{errors.mer:7.3f}{errors.wil:7.3f}{wall:8.1f}{cpu:8.1f}", flush=True)


def ours(
    settings: SpeechSettings, work: Path, language_model: Path | None = None, acoustic_stage: bool = True
) -> Recogniser:
    (acoustic if step.needs_decoding(settings) else engine).load(settings.model_name, settings.device)

    def recognise(clip: Path) -> str:
        out = work / settings.engine / clip.name
        out.mkdir(parents=True, exist_ok=True)
        if acoustic_stage:
            with step.transcribing([clip], [], settings) as transcribe:
                transcribe(clip, out)
        if step.needs_decoding(settings):
            step.decode(out, language_model or out, out, settings)
        return " ".join(segment.text for segment in segments.read(out))

    return recognise


def pipeline(settings: SpeechSettings, **for_long_audio: object) -> Recogniser:
    folder = runtime.checkpoint(settings.model_name, settings.engine)
    recognize = transformers.pipeline("automatic-speech-recognition", str(folder), device="cpu")
    return lambda clip: recognize(sound(clip), **for_long_audio)["text"]


def faster_whisper(settings: SpeechSettings, work: Path) -> Recogniser:
    """On half-precision weights, as its publisher converts them."""
    from ctranslate2.converters import TransformersConverter

    folder = runtime.checkpoint(settings.model_name, "whisper")
    converter = TransformersConverter(str(folder), copy_files=["tokenizer.json", "preprocessor_config.json"])
    model = WhisperModel(converter.convert(str(work / "peer"), quantization="float16"), device="cpu")
    return lambda clip: " ".join(segment.text for segment in model.transcribe(sound(clip))[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clips", nargs="+", type=Path)
    parser.add_argument("--textbooks", type=Path, help="a folder of PDFs for wav2vec2's language model")
    parser.add_argument("--whisper", default="openai/whisper-base", help="the model for whisper and its peers")
    parser.add_argument("--engine", choices=["whisper", "wav2vec2"], help="the default is both")
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    print(f"{sum(len(sound(clip)) for clip in args.clips) / 16_000:.0f} s of audio")
    print(f"{'':44}{'WER':>7}{'MER':>7}{'WIL':>7}{'wall s':>8}{'CPU s':>8}")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        if args.engine != "wav2vec2":
            settings = SpeechSettings(model=args.whisper, device="cpu")
            report(f"prereq, {settings.model_name}", ours(settings, work), args.clips)
            if not args.no_peers:
                report("  faster-whisper", faster_whisper(settings, work), args.clips)
                report("  transformers pipeline", pipeline(settings, return_timestamps=True), args.clips)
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
