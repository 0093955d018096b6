"""Times a first run on captions alone, at two sizes.

    python benchmarks/captions.py FOLDER... [--hours 100 1000]

Each folder holds a course's caption files. They are copied into further courses until there are enough hours. Each copy
starts at another cue, so that no text is found in a cache.
"""

import argparse
import os
import tempfile
import time
from itertools import count
from pathlib import Path

from measure import timed

from prereq.ingest.speech import captions


def write_courses(folders: list[Path], hours: float, out: Path) -> None:
    lectures = {file: captions.read(file) for folder in folders for file in sorted(folder.iterdir())}
    for copy in count():
        for file, cues in lectures.items():
            texts = [cue.text for cue in cues[10 * copy :] + cues[: 10 * copy]]
            stamps = ([time.strftime("%H:%M:%S.000", time.gmtime(at)) for at in (cue.start, cue.end)] for cue in cues)
            target = out / f"course {folders.index(file.parent)}-{copy}" / file.with_suffix(".vtt").name
            target.parent.mkdir(parents=True, exist_ok=True)
            blocks = (f"{start} --> {end}\n{text}" for (start, end), text in zip(stamps, texts, strict=True))
            target.write_text("\n\n".join(["WEBVTT", *blocks]), encoding="utf-8")
            if (hours := hours - cues[-1].end / 3600) <= 0:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--hours", nargs="+", type=float, default=[100, 1000])
    args = parser.parse_args()
    os.environ.setdefault("HF_HOME", str(Path.home() / ".cache/huggingface"))
    for hours in args.hours:
        with tempfile.TemporaryDirectory() as home:
            os.environ["XDG_CACHE_HOME"] = f"{home}/user-cache"
            write_courses(args.folders, hours, Path(home, "sources/collections/lectures/videos"))
            timed(f"{hours:g} hours of captions", "run", "--home", home)


if __name__ == "__main__":
    main()
