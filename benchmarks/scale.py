"""Times a first run, a quiet night, 30 new videos, one verdict and each command, on a generated home.

python benchmarks/scale.py [SCALE] [--keep FOLDER] [--first-run]

With `--first-run` it uses only `prereq run`, so `PYTHONPATH=OTHER_CHECKOUT/tasks` times another version.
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
    parser.add_argument("--first-run", action="store_true", help="stop after the first run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work, subject = arguments.keep or Path(scratch), Subject(arguments.scale)
        home, videos = work / "home", int(1500 * arguments.scale)
        folder = write_home(home, subject)
        # A cache of its own, or a second benchmark would find its text vectors ready.
        os.environ.setdefault("HF_HOME", str(Path.home() / ".cache/huggingface"))
        os.environ["XDG_CACHE_HOME"] = str(work / "cache")
        full = timed(f"first run at scale {arguments.scale:g}", "run", "--home", home)
        if arguments.first_run:
            return
        from commands import time_readers, time_scheduler

        timed("a night with no change", "run", "--home", home)
        add_videos(folder, subject, range(videos, videos + 30))
        print(f"  {timed('a night with 30 new videos', 'run', '--home', home) / full:.1%} of the first run")
        (folder / "reviews").mkdir()
        verdict = f"prerequisite,dependent,verdict\n{subject.names[4]},{subject.names[9]},yes\n"
        (folder / "reviews/one.csv").write_text(verdict)
        timed("one verdict", "run", "--home", home)
        time_readers(home, folder.name, subject.names[0], subject.names[-1])
        more = range(videos + 30, videos + 60)
        time_scheduler(home, {"no change": lambda: None, "30 new videos": lambda: add_videos(folder, subject, more)})


if __name__ == "__main__":
    main()
