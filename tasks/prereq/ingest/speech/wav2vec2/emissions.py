"""Stores wav2vec2's output, a byte for each symbol in each frame, so that a new language model needs no GPU."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

_FILE = "emissions.parquet"
_STEP = 0.1  # of a natural logarithm
_FLOOR = -15.0  # the search never tries a symbol this unlikely, and equal bytes compress well

Emission = tuple[float, float, np.ndarray]  # start, end, and log-probabilities by frame and symbol


def write(batches: Iterable[list[Emission]], symbols: list[str], out: Path) -> None:
    columns = {"start": pa.float64(), "end": pa.float64(), "levels": pa.binary()}
    schema = pa.schema(columns, metadata={"symbols": json.dumps(symbols)})
    with pq.ParquetWriter(out / _FILE, schema, compression="zstd", use_dictionary=False) as writer:
        for batch in batches:
            rows = [{"start": start, "end": end, "levels": _levels(values)} for start, end, values in batch]
            writer.write_table(pa.Table.from_pylist(rows, schema))


def symbols(folder: Path) -> list[str]:
    return json.loads(pq.read_schema(folder / _FILE).metadata[b"symbols"])


def read(folder: Path) -> Iterator[Emission]:
    width = len(symbols(folder))
    with pq.ParquetFile(folder / _FILE) as file:
        for group in range(file.num_row_groups):
            for row in file.read_row_group(group).to_pylist():
                yield row["start"], row["end"], np.frombuffer(row["levels"], np.uint8).reshape(-1, width) * -_STEP


def _levels(values: np.ndarray) -> bytes:
    return np.rint(np.maximum(values, _FLOOR) / -_STEP).astype(np.uint8).tobytes()
