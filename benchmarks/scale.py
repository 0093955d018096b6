"""Times a first run, a quiet night and a night with 30 new videos, on a generated home.

python benchmarks/scale.py [SCALE] [--keep FOLDER]
"""

import argparse
import os
import tempfile
from pathlib import Path

from generated_home import Subject, add_videos, write_home
from measure import timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scale", type=float, nargs="?", default=1)
    parser.add_argument("--keep", type=Path, help="a new folder to work in, which is left behind")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work, subject = arguments.keep or Path(scratch), Subject(arguments.scale)
        folder = write_home(work / "home", subject)
        # A cache of its own, or a second benchmark would find its text vectors ready.
        hub = os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface"))
        env = os.environ | {"XDG_CACHE_HOME": str(work / "cache"), "HF_HOME": hub}
        run = ["run", "--home", work / "home"]
        full = timed(f"first run at scale {arguments.scale:g}", *run, env=env)
        timed("a night with no change", *run, env=env)
        videos = int(1500 * arguments.scale)
        add_videos(folder, subject, range(videos, videos + 30))
        print(f"  {timed('a night with 30 new videos', *run, env=env) / full:.0%} of the first run")


if __name__ == "__main__":
    main()
