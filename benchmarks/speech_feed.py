"""How fast files become windows of speech, which is what a GPU waits for. It needs no GPU and no speech model.

    python benchmarks/speech_feed.py RECORDING

The recording is repeated to make an hour.
"""

import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import av
import numpy as np

from prereq.core.threads import cores
from prereq.ingest.speech import prefetch, windows

SECONDS = 3600
FORMATS = {"hour.mka": ("flac", 16_000, "mono"), "hour.m4a": ("aac", 48_000, "stereo")}


def sound(file: Path) -> np.ndarray:
    with closing(prefetch.Prefetcher([file], cores())) as prefetcher:
        return np.concatenate([block.frames.ravel() for block in prefetcher.blocks(file)])


def save_hour(clip: np.ndarray, file: Path) -> Path:
    """Encodes a minute and repeats its packets."""
    codec, rate, layout = FORMATS[file.name]
    frame = av.AudioFrame.from_ndarray(np.resize(clip, 60 * windows.RATE)[None], "flt", "mono")
    frame.sample_rate = windows.RATE
    with av.open(str(file), "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        minute = [(bytes(packet), packet.duration, packet.time_base) for packet in stream.encode(frame)]
        clock = 0
        for data, duration, time_base in minute * (SECONDS // 60):
            packet = av.Packet(data)
            packet.stream, packet.time_base, packet.duration = stream, time_base, duration
            packet.pts = packet.dts = clock
            container.mux(packet)
            clock += duration
    return file


def main() -> None:
    clip = sound(Path(sys.argv[1]))
    print(f"Times real time, with {cores()} cores\n{'':24}{'a core':>10}{'the caller':>12}{'wall':>10}")
    with tempfile.TemporaryDirectory() as folder:
        for name, (codec, rate, layout) in FORMATS.items():
            file = save_hour(clip, Path(folder, name))
            started, before = time.perf_counter(), os.times()
            with closing(prefetch.Prefetcher([file], cores())) as prefetcher:
                seconds = max(window.start + window.seconds for window in windows.cut(prefetcher.blocks(file), 15))
            wall, spent = time.perf_counter() - started, np.subtract(os.times(), before)
            speeds = f"{seconds / spent[2:4].sum():10,.0f}{seconds / spent[:2].sum():12,.0f}{seconds / wall:10,.0f}"
            print(f"{f'{codec}, {rate} Hz {layout}':24}{speeds}")


if __name__ == "__main__":
    main()
