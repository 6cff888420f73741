#!/usr/bin/python3
"""Times `sparselens fit` on many words, from disk under a memory limit, under MPI, and on the paper's joint shape.

Usage: scale.py [PROGRAM]. Large inputs are random mixtures of real vectors from SPARSELENS_TEST_DATA.
"""
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from factor import load_input, measure

program = sys.argv[1] if len(sys.argv) > 1 else "build/release/sparselens"
random = np.random.default_rng(0)


def mixtures(source, rows):
    return 0.8 * source[random.integers(len(source), size=rows)] + 0.4 * source[random.integers(len(source), size=rows)]


def fit(title, views, options, launcher=()):
    """Prints a row of the table."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        files = [scratch / f"{number}.npy" for number in range(len(views))]
        for file, view in zip(files, views):
            np.save(file, view)
        command = [*launcher, program, "fit", *files, "-o", scratch / "model", "--json", *options.split()]
        seconds, peak, output = measure(command, scratch)
        sizes = sum(view.nbytes for view in views) / 2**20, (scratch / "model/codes.npz").stat().st_size / 2**20
    objective = json.loads(output)["objective"]
    print(f"{title:44}{seconds:9.2f}{objective:12.6f}{sizes[0]:10.0f}{sizes[1]:10.0f}{peak:9.0f}", flush=True)


words, images = load_input("glove[:50000]"), load_input("images[:]")
print(f"{'':44}{'seconds':>9}{'objective':>12}{'input MB':>10}{'codes MB':>10}{'peak MB':>9}")
for rows in 100_000, 1_000_000:
    fit(f"{rows:,} x 100 to 1,000", [mixtures(words, rows)], "-p 1000 --lambda 0.05")

wide = mixtures(images, 200_000)
fit("200,000 x 1,280 to 256", [wide], "-p 256 --lambda 0.05")
fit("The same with a quarter of its size as limit", [wide], "-p 256 --lambda 0.05", ["prlimit", f"--data={wide.nbytes // 4}"])

text = np.tanh(words[:2234] @ random.standard_normal((100, 1000), dtype=np.float32) / 4)
fit("2,234 x (1,000 + 6,144) to 200", [text, load_input("wide[:2234]")], "-p 200 --lambda 0.025 --normalize word")
fit("2,234 x 6,144 to 1,000", [load_input("wide[:2234]")], "-p 1000 --lambda 0.05 --normalize word")

for processes in 1, 2, 4:
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-n", str(processes)]
    fit(f"50,000 x 100 to 1,000, mpirun -n {processes}", [words], "-p 1000 --lambda 0.1 --threads 1", launcher)
