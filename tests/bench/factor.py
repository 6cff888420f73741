#!/usr/bin/python3
"""Times `sparselens fit` beside scikit-learn and, if its path is given, SPAMS.

Sparselens is timed as a whole process that reads a float32 .npy and writes a MODEL. The peers are timed only while
they learn the dictionary and code every row. Objectives and KKT violations are recomputed here, in double precision.
Needs python3-sklearn, and the data in SPARSELENS_TEST_DATA.
"""
import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import scipy.sparse

# Input, normalisation, dimensions, lambda.
MAIN = {
    "text": ("glove[:50000]", "word", 200, 0.05),
    "overcomplete": ("glove[:50000]", "unit", 1000, 0.3),
    "image": ("images[:]", "word", 256, 0.05),
}
# The schedule's constants were chosen on the main workloads and these.
TUNING = [
    ("glove[:5000]", "word", 100, 0.1), ("glove[:5000]", "unit", 500, 0.2), ("glove[:5000]", "none", 150, 1),
    ("glove[:5000]", "word", 60, 0.01), ("glove[3000:3600]", "word", 50, 0.1), ("glove[1000:3000]", "word", 200, 0.05),
    ("glove[1000:3000]", "unit", 100, 0.3), ("glove[30000:42000]", "word", 128, 0.03),
    ("glove[:20000]", "word", 200, 0.05), ("glove[:50000]", "columns", 50, 0.2), ("glove[:50000]", "word", 300, 0.15),
    ("glove[:50000]", "unit", 300, 0.3), ("glove[:50000]", "word", 100, 0.05), ("glove[:50000]", "word", 400, 0.1),
    ("images[:]", "unit", 100, 0.1), ("classes[:]", "word", 64, 0.1), ("glove[10000:18000]", "unit", 256, 0.1),
]
# Nothing was chosen to suit these.
UNSEEN = [
    ("glove[40000:49000]", "unit", 220, 0.12), ("glove[20000:50000]", "columns", 600, 0.2),
    ("glove[:1200]", "word", 80, 0.2), ("glove[:35000]", "unit", 150, 0.08), ("glove[5000:15000]", "word", 32, 0.1),
    ("images[:3000]", "columns", 128, 0.08), ("classes[:]", "unit", 200, 0.05),
]
PAPER = {"wide": ("wide[:2234]", "word", 1000, 0.05)}
SETS = {"main": MAIN, "paper": PAPER, "tuning": {f"tuning{i}": w for i, w in enumerate(TUNING)},
        "unseen": {f"unseen{i}": w for i, w in enumerate(UNSEEN)}}


def load_input(spec):
    name, rows = spec.rstrip("]").split("[")
    first, last = (int(end) if end else None for end in rows.split(":"))
    data = Path(os.environ["SPARSELENS_TEST_DATA"])
    if name == "glove":
        matrix = np.loadtxt(data / "glove/glove-100d.txt.gz", usecols=range(1, 101), comments=None, max_rows=last,
                            delimiter=" ", encoding="utf-8")
    elif name == "wide":
        # The shape of Derby et al.'s CNN features, which are not public: a random layer on top of ours.
        random = np.random.default_rng(0)
        matrix = np.maximum(random.permutation(load_input("images[:]")) @ random.standard_normal((1280, 6144)) / 36, 0)
    else:
        file = {"images": "mobilenetv2-things/per_image.npy.gz", "classes": "mobilenetv2-imagenet/class_rows.npy.gz"}
        matrix = np.load(gzip.open(data / "image" / file[name]))
    return np.ascontiguousarray(matrix[first:last], dtype=np.float32)


def normalised(x, kind):
    if kind in ("word", "columns"):
        x = x - x.mean(axis=1 if kind == "word" else 0, keepdims=True)
    return x if kind == "none" else x / np.linalg.norm(x, axis=1, keepdims=True)


def audit(x, model, penalty):
    """The objective a word, the non-zeros a word and the worst KKT violation."""
    codes = scipy.sparse.load_npz(model / "codes.npz").tocsr().astype(np.float64)
    dictionary = np.load(model / "dictionary.npy").astype(np.float64)
    residual = x - codes @ dictionary
    slope = residual @ dictionary.T - penalty
    violation = max(slope.max(), np.abs(slope[codes.nonzero()]).max())
    return (0.5 * np.square(residual).sum() + penalty * codes.sum()) / len(x), codes.nnz / len(x), violation


def run_peer(peer, vectors, kind, atoms, penalty, threads, model):
    """Runs in a process of its own, so that its peak memory can be measured. Prints its seconds."""
    x = normalised(np.load(vectors), kind)
    if peer == "scikit-learn":
        from sklearn.decomposition import MiniBatchDictionaryLearning
        start = time.perf_counter()
        learner = MiniBatchDictionaryLearning(
            atoms, alpha=penalty, transform_alpha=penalty, positive_code=True, fit_algorithm="cd", batch_size=256,
            transform_algorithm="lasso_cd", max_iter=max(2, 100_000 // len(x)), random_state=0).fit(x)
        codes, dictionary = learner.transform(x), learner.components_
    else:
        sys.path.insert(0, peer)
        import spams
        start = time.perf_counter()
        atoms = spams.trainDL(x.T, K=atoms, lambda1=penalty, iter=1000, posAlpha=True, numThreads=threads, verbose=False)
        codes, dictionary = spams.lasso(x.T, D=atoms, lambda1=penalty, pos=True, numThreads=threads).T, atoms.T
    print(time.perf_counter() - start)
    Path(model).mkdir()
    scipy.sparse.save_npz(Path(model) / "codes.npz", scipy.sparse.csr_matrix(codes), compressed=False)
    np.save(Path(model) / "dictionary.npy", dictionary)


def measure(command, scratch):
    """A process's seconds, peak megabytes and output. GNU time keeps this process's memory out of the peak."""
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", scratch / "peak", *command], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr)
    return seconds, int((scratch / "peak").read_text()) / 1024, done.stdout


def compare(workload, options, scratch):
    spec, kind, atoms, penalty = workload
    raw = load_input(spec)
    np.save(scratch / "x.npy", raw)
    (scratch / "labels.txt").write_text("".join(f"w{i}\n" for i in range(len(raw))))
    command = [options.program, "fit", scratch / "x.npy", "--labels", scratch / "labels.txt", "-o", scratch / "Sparselens",
               "--normalize", kind, "--dimensions", str(atoms), "--lambda", str(penalty), "--threads", str(options.threads),
               "--tolerance", options.tolerance, "--json"]
    runs = [measure(command, scratch) for _ in range(5)]
    results = {"Sparselens": (statistics.median(run[0] for run in runs), runs[0][1])}
    for name, peer in {"SPAMS": options.spams, "scikit-learn": not options.no_sklearn and "scikit-learn"}.items():
        if peer:
            job = [peer, str(scratch / "x.npy"), kind, atoms, penalty, options.threads, str(scratch / name)]
            _, peak, output = measure([sys.executable, __file__, "--peer", json.dumps(job)], scratch)
            results[name] = (float(output), peak)

    print(f"\n{spec}, {kind}, {atoms} dimensions, lambda {penalty}")
    print(f"{'':14}{'seconds':>9}{'ratio':>8}{'objective':>12}{'non-zeros':>11}{'KKT':>9}{'peak MB':>9}")
    for name, (seconds, peak) in results.items():
        objective, nonzeros, violation = audit(normalised(raw.astype(np.float64), kind), scratch / name, penalty)
        ratio = seconds / results["Sparselens"][0]
        print(f"{name:14}{seconds:9.3f}{ratio:8.1f}{objective:12.6f}{nonzeros:11.1f}{violation:9.0e}{peak:9.0f}", flush=True)
    passes = json.loads(runs[0][2])["passes"]
    print(f"X D^T alone, over the whole process: {2 * passes * raw.size * atoms / results['Sparselens'][0] / 1e9:.0f} GFLOP/s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=["main"], help="main, paper, tuning, unseen, or one such as text")
    parser.add_argument("--program", default="build/release/sparselens")
    parser.add_argument("--spams", metavar="DIR", help="a folder from which `import spams` works")
    parser.add_argument("--no-sklearn", action="store_true", help="leave out scikit-learn, which takes minutes")
    parser.add_argument("--tolerance", default="0.001", help="the default stops near the objective of SPAMS")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--peer", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        return run_peer(*json.loads(options.peer))
    for group, workloads in SETS.items():
        for name, workload in workloads.items():
            if {group, name} & set(options.workloads):
                with tempfile.TemporaryDirectory() as scratch:
                    compare(workload, options, Path(scratch))


if __name__ == "__main__":
    main()
