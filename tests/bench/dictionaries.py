#!/usr/bin/python3
"""Measures large dictionaries and the reproducibility of dimensions. Sparselens is timed as a whole process.

autoencoder: held-out FVU and time of `fit --active`, beside a TopK sparse autoencoder if --peer is specified.
reproducibility: the dimensions that two seeds have in common.
million: time and peak memory for a million random mixtures of the rows.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

HELD_OUT_COUNT = 10_000


@dataclass
class Measurement:
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str

    def parse_report(self) -> dict[str, Any]:
        return dict(json.loads(self.output))

    def __str__(self) -> str:
        return f"{self.wall_seconds:.2f} s, {self.cpu_seconds:.2f} CPU s, {self.peak_megabytes:.0f} MB"


def measure_command(*command: object) -> Measurement:
    """GNU time keeps the memory of this process out of the peak."""
    with tempfile.NamedTemporaryFile("r") as usage:
        start = time.perf_counter()
        arguments = ["/usr/bin/time", "-f", "%U %S %M", "-o", usage.name, *map(str, command)]
        output = subprocess.run(arguments, stdout=subprocess.PIPE, text=True, check=True).stdout
        wall_seconds = time.perf_counter() - start
        user_seconds, system_seconds, kilobytes = map(float, usage.read().split())
    return Measurement(wall_seconds, user_seconds + system_seconds, kilobytes / 1024, output)


def run_sparselens(options: argparse.Namespace, *arguments: object) -> Measurement:
    return measure_command(options.program, *arguments, "--threads", options.threads, "--json")


def run_fit(options: argparse.Namespace, vectors: Path, model: Path, *more_arguments: object) -> Measurement:
    rule = ["--lambda", options.penalty] if options.penalty else ["--active", options.active]
    return run_sparselens(options, "fit", vectors, "-o", model, "-p", options.dimensions, *rule, *more_arguments)


def compare_with_autoencoder(options: argparse.Namespace, directory: Path) -> None:
    vectors = np.load(options.vectors)
    vectors -= vectors[:-HELD_OUT_COUNT].mean(axis=0)
    np.save(directory / "training.npy", vectors[:-HELD_OUT_COUNT])
    np.save(directory / "held-out.npy", vectors[-HELD_OUT_COUNT:])
    fitted = run_fit(options, directory / "training.npy", directory / "model", "--normalize", "none")
    encoded = run_sparselens(options, "eval", "reconstruction", directory / "model", directory / "held-out.npy")
    report = encoded.parse_report()
    print(f"Sparselens: {fitted}; FVU {report['fvu']:.4f}, L0 {report['l0']:.1f}, dead {report['dead_fraction']:.4f}")
    print(f"Encoding {HELD_OUT_COUNT} rows: {encoded}", flush=True)
    if not options.peer:
        return
    timed_epoch_count = options.timed_epochs or options.epochs
    arguments = [options.vectors, options.dimensions, options.active, timed_epoch_count, options.learning_rate]
    peer = measure_command(options.python, options.peer, *arguments)
    last = json.loads(peer.output.splitlines()[-1])
    seconds = last["seconds"] * options.epochs / timed_epoch_count
    print(f"Autoencoder, {timed_epoch_count} epochs: {peer}; {last['seconds']} s of training, FVU {last['fvu']}")
    print(f"{options.epochs} epochs at that rate: {seconds:.0f} s, {seconds / fitted.wall_seconds:.1f} times as long")


def measure_reproducibility(options: argparse.Namespace, directory: Path) -> None:
    for seed in range(options.seeds):
        fitted = run_fit(options, options.vectors, directory / str(seed), "--seed", seed)
        print(f"Seed {seed}: {fitted}; objective {fitted.parse_report()['objective']:.6f}", flush=True)
        if seed > 0:
            matched = run_sparselens(options, "check", "match", directory / str(seed - 1), directory / str(seed))
            correlations = np.array([pair["correlation"] for pair in matched.parse_report()["pairs"]])
            print(f"  with seed {seed - 1}: mean r {correlations.mean():.3f}, {(correlations > 0.8).sum()} above 0.8")


def measure_million_rows(options: argparse.Namespace, directory: Path) -> None:
    row_count, block_size = 1_000_000, 20_000
    vectors = np.load(options.vectors)
    vectors -= vectors.mean(axis=0)
    random = np.random.default_rng(0)
    path = directory / "million.npy"
    mixtures = np.lib.format.open_memmap(path, "w+", np.float32, (row_count, vectors.shape[1]))
    for first in range(0, row_count, block_size):
        major, minor = vectors[random.integers(len(vectors), size=(2, block_size))]
        mixtures[first : first + block_size] = major + 0.5 * minor
    mixtures.flush()
    fitted = run_fit(options, path, directory / "model", "--normalize", "none")
    report = fitted.parse_report()
    print(f"{fitted}; FVU {report['fvu']:.4f}, {report['unused_dimensions']} unused, {report['passes']:.1f} passes")


def main() -> None:
    benchmarks = {
        "autoencoder": compare_with_autoencoder,
        "reproducibility": measure_reproducibility,
        "million": measure_million_rows,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("vectors", type=Path, help="a float32 .npy")
    parser.add_argument("--dimensions", type=int, required=True)
    parser.add_argument("--active", type=int, default=32)
    parser.add_argument("--lambda", dest="penalty", type=float, help="instead of --active")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--program", default="build/release/sparselens")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument(
        "--peer",
        type=Path,
        help="a script that takes VECTORS LATENT_COUNT K EPOCH_COUNT LEARNING_RATE, holds out the last 10,000 rows, "
        "and prints JSON lines with seconds and fvu",
    )
    parser.add_argument("--python", default=sys.executable, help="the interpreter for --peer")
    parser.add_argument("--epochs", type=int, default=30)
    parser.add_argument("--timed-epochs", type=int, help="train only so many, and extrapolate the time")
    parser.add_argument("--learning-rate", type=float, default=1e-3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        benchmarks[options.benchmark](options, Path(directory))


if __name__ == "__main__":
    main()
