"""Speed of the acoustic stage on a GPU, for a network shaped as wav2vec2-large with random weights.

    python benchmarks/speech_gpu.py RECORDING

The recording is repeated to make an hour, and cut at its pauses as usual.
"""

import json
import shutil
import string
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch
import transformers
from speech_feed import SECONDS, save_hour, sound

from prereq.core.settings.speech import SpeechSettings
from prereq.core.threads import cores
from prereq.ingest.speech import prefetch, step, windows
from prereq.ingest.speech.wav2vec2 import acoustic

_HOURS = 12


def report(title: str, work: Callable[[], object], seconds: float) -> None:
    speeds = []
    for _ in range(3):
        started = time.perf_counter()
        work()
        speeds.append(f"{seconds / (time.perf_counter() - started):,.0f}x")
    print(f"{title:52}{', '.join(speeds)} real time", flush=True)


def save_large_model(folder: Path) -> None:
    shape = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16, "intermediate_size": 4096}
    with torch.device("cuda"):
        transformers.Wav2Vec2ForCTC(transformers.Wav2Vec2Config(**shape)).save_pretrained(folder)
    tokens = ["<pad>", "<s>", "</s>", "<unk>", "|", "'", *string.ascii_uppercase]
    (folder / "vocab.json").write_text(json.dumps({token: number for number, token in enumerate(tokens)}))


def transcribe(files: list[Path], out: Path, settings: SpeechSettings) -> None:
    with step.transcribing(files, [], settings) as transcribe_file:
        for file in files:
            transcribe_file(file, out)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hour = save_hour(sound(Path(sys.argv[1])), folder / "hour.mka")
        save_large_model(folder)
        cut = list(windows.cut(prefetch.Prefetcher([hour], cores()).blocks(hour), acoustic.LONGEST))
        model = acoustic.load(name, "cuda")
        seconds = sum(window.seconds for window in cut)
        print(f"{torch.cuda.get_device_name()}, {len(cut)} windows, {seconds:.0f} s of sound. Three runs each.")
        report("From windows to stored log-probabilities", lambda: model.write_emissions(cut, folder), seconds)
        settings = SpeechSettings(engine="wav2vec2", model=name, device="cuda")
        hours = [shutil.copy(hour, folder / f"{number}.mka") for number in range(_HOURS)]
        report(f"From FLAC files, with {cores()} cores", lambda: transcribe(hours, folder, settings), _HOURS * SECONDS)
        print(f"Peak GPU memory: {torch.cuda.max_memory_allocated() / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
