"""Times the search for each text's nearest texts at two sizes, beside comparing all pairs, and grades what it finds.

    python benchmarks/nearest.py FILE.txt... [--texts 25000]

The texts are the files' sentences. Their vectors are cached, and the times leave them out.
"""

import argparse
import random
import re
import time
from pathlib import Path

from prereq.core.settings.embedding import EmbeddingSettings
from prereq.learn.models.neighbours import best_products
from prereq.text import nearest
from prereq.text.vectors import embed

COUNT = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--texts", type=int, default=25_000)
    arguments, usual = parser.parse_args(), nearest.NEIGHBOURHOOD
    sentences = {each for file in arguments.files for each in re.findall(r"[A-Z][^.\n]{40,120}\.", file.read_text())}
    vectors = embed(random.Random(0).sample(sorted(sentences), arguments.texts), EmbeddingSettings())
    for size in (len(vectors) // 10, len(vectors) // 3, len(vectors)):
        found, seconds = [], []
        for nearest.NEIGHBOURHOOD in (usual, size):
            started = time.perf_counter()
            found.append(best_products(vectors[:size], vectors[:size], COUNT, above=-1))
            seconds.append(time.perf_counter() - started)
        recall = (found[0] * found[1]).nnz / found[1].nnz
        print(f"{size:7,} texts: {seconds[0]:.2f} s, all pairs {seconds[1]:.2f} s, {recall:.1%} of the {COUNT} nearest")


if __name__ == "__main__":
    main()
