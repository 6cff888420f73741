"""Times Sparselens against pandas and PyArrow at reading tables of vectors, and measures its peak memory.

Usage: tables.py PROGRAM VECTORS.parquet DIRECTORY
VECTORS.parquet has the columns `text` and `embedding`. The other inputs are made from it in DIRECTORY.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq


def run_program(program: Path, file: Path) -> None:
    subprocess.run([program, "info", file], stdout=subprocess.DEVNULL, check=True)


def read_parquet(file: Path) -> object:
    table = pq.read_table(file)
    return table["embedding"].combine_chunks().flatten().to_numpy().reshape(table.num_rows, -1)


def read_json_lines(file: Path) -> object:
    with file.open() as lines:
        frame = pd.DataFrame([json.loads(line) for line in lines])
    return np.array(frame["embedding"].tolist(), dtype="float32")


def read_list_cells(file: Path) -> object:
    return np.array(pd.read_csv(file)["embedding"].map(json.loads).tolist(), dtype="float32")


def measure_seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def compare_readers(program: Path, file: Path, peer: Callable[[Path], object]) -> None:
    rounds = [
        (measure_seconds(lambda: run_program(program, file)), measure_seconds(lambda: peer(file))) for _ in range(3)
    ]
    ours, theirs = (min(seconds) for seconds in zip(*rounds))
    print(f"{file.name:<22} {ours:7.3f} s, peer {theirs:7.3f} s: {theirs / ours:5.1f}x", flush=True)


def write_million_rows(source: pa.Table, file: Path) -> int:
    """Returns the size of its vectors and texts in memory."""
    byte_count = 0
    with pq.ParquetWriter(file, source.schema, use_dictionary=False) as writer:
        for first in range(0, 1_000_000, source.num_rows):
            part = source.slice(0, 1_000_000 - first)
            writer.write_table(part, row_group_size=20_000)
            byte_count += part.nbytes
    return byte_count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("program", "vectors", "directory"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    arguments.directory.mkdir(parents=True, exist_ok=True)
    table = pq.read_table(arguments.vectors)

    frame = table.slice(0, 30_000).to_pandas()
    frame["embedding"] = frame["embedding"].map(np.ndarray.tolist)
    with (arguments.directory / "records.jsonl").open("w") as lines:
        lines.writelines(json.dumps(record) + "\n" for record in frame.to_dict("records"))
    frame.to_csv(arguments.directory / "list-cells.csv", index=False)

    compare_readers(arguments.program, arguments.vectors, read_parquet)
    compare_readers(arguments.program, arguments.directory / "records.jsonl", read_json_lines)
    compare_readers(arguments.program, arguments.directory / "list-cells.csv", read_list_cells)

    million = arguments.directory / "million.parquet"
    byte_count = write_million_rows(table, million)
    # A child's peak includes that of the process that forks it, so a small process starts the program.
    peak = (
        int(
            subprocess.check_output(
                [
                    "/usr/bin/time",
                    "-f%M",
                    "-o/dev/stdout",
                    "sh",
                    "-c",
                    'exec "$0" info "$1" >/dev/null',
                    arguments.program,
                    million,
                ]
            )
        )
        * 1024
    )
    print(f"A million rows: {peak / 1e6:.0f} MB at the peak, {peak / byte_count:.2f} times their size")


if __name__ == "__main__":
    main()
