"""Speed of the acoustic stage on a GPU, for a network shaped as wav2vec2-large with random weights.

    python benchmarks/speech_gpu.py RECORDING

The recording is repeated to make an hour, and cut at its pauses as usual.
"""

import json
import string
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import av
import numpy as np
import torch
import transformers

from prereq.core.settings.speech import SpeechSettings
from prereq.ingest.speech import audio, step, voice, windows
from prereq.ingest.speech.wav2vec2 import acoustic

SECONDS = 3600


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


def save_sound(sound: np.ndarray, file: Path) -> None:
    frame = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
    frame.sample_rate = windows.RATE
    with av.open(str(file), "w") as container:
        stream = container.add_stream("flac", rate=windows.RATE, layout="mono")
        container.mux([*stream.encode(frame), *stream.encode(None)])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hour = folder / "hour.flac"
        save_sound(np.resize(np.concatenate(list(audio.samples(Path(sys.argv[1])))), SECONDS * windows.RATE), hour)
        save_large_model(folder)
        cut = list(windows.cut(voice.detect(audio.samples(hour)), acoustic.LONGEST))
        model = acoustic.load(name, "cuda")
        heard = sum(window.seconds for window in cut)
        print(f"{torch.cuda.get_device_name()}, {len(cut)} windows, {heard:.0f} s of sound. Three runs each.")
        report("From windows to stored log-probabilities", lambda: model.hear(cut, folder), heard)
        settings = SpeechSettings(engine="wav2vec2", model=name, device="cuda")
        report(
            "From a FLAC file, with one core decoding and cutting",
            lambda: step.hear(hour, folder, [], settings),
            SECONDS,
        )
        print(f"Peak GPU memory: {torch.cuda.max_memory_allocated() / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
