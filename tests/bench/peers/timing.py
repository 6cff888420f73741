"""The clock, the table's rows and the inputs that the parts share."""
import functools, json, os, subprocess, sys, time
from typing import NamedTuple

import numpy as np

IMPORTS = {"NumPy": "numpy", "SciPy": "scipy.sparse", "pandas": "pandas", "PyArrow": "pyarrow.csv", "gensim": "gensim.models",
           "scikit-learn": "sklearn.decomposition", "rsatoolbox": "rsatoolbox", "Matplotlib": "matplotlib.pyplot"}
OUR_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "OPENBLAS_CORETYPE"}


class Timed(NamedTuple):
    seconds: float
    value: object


def timed(work):
    """The least time of five runs, or of those that start within a second."""
    times = []
    while len(times) < 5 and sum(times) < 1:
        start = time.perf_counter()
        value = work()
        times.append(time.perf_counter() - start)
    return Timed(min(times), value)


@functools.cache
def start_of(peer):
    """What a script pays before it can call the peer, whose name may join several with " + "."""
    modules = [IMPORTS[name] for name in peer.split(" + ") if name in IMPORTS]
    return timed(lambda: subprocess.run([sys.executable, "-c", "import " + ", ".join(modules)], check=True)).seconds if modules else None


def words_of(matrix_file):
    return matrix_file.with_suffix(".words.txt").read_text().splitlines()


def save(file, words, matrix):
    np.save(file, matrix)
    file.with_suffix(".words.txt").write_text("\n".join(words) + "\n")
    return file


def normalised(x):
    """Each row to mean 0 and length 1."""
    x = x - x.mean(1, keepdims=True)
    x /= np.sqrt(np.einsum("ij,ij->i", x, x))[:, None]
    return x


class Bench:
    def __init__(self, options, folder):
        self.options, self.data, self.folder = options, options.data, folder
        self.glove = self.data / "glove/glove-100d.txt.gz"

    def run(self, *arguments):
        """The report of one command."""
        done = subprocess.run([self.options.program, "--json", *map(str, arguments)], capture_output=True, env=OUR_ENVIRONMENT)
        if done.returncode != 0:
            sys.exit(done.stderr.decode())
        return done.stdout

    def ours(self, *arguments):
        # A peer's idle threads spin for a while before they sleep.
        time.sleep(0.1)
        seconds, report = timed(lambda: self.run(*arguments))
        return Timed(seconds, json.loads(report))

    def row(self, task, ours, peers):
        """`peers` maps names to work. Returns what the quickest gave."""
        (seconds, value), peer = min(((timed(work), name) for name, work in peers.items()), key=lambda entry: entry[0].seconds)
        start = start_of(peer)
        whole = "" if start is None else f"{(seconds + start) / ours.seconds:.1f}"
        print(f"| {task} | {ours.seconds:.3f} | {peer} | {seconds:.3f} | {seconds / ours.seconds:.1f} | {whole} |", flush=True)
        return value

    @functools.cache
    def vectors(self, rows, columns):
        """A .npy of that shape, with five decimals: GloVe's words and vectors, repeated as needed, mixed at random and with noise."""
        source = self.folder / "glove.npy"
        if not source.exists():
            self.run("convert", self.glove, source)
        words, glove, random = words_of(source), np.load(source), np.random.default_rng([rows, columns])
        matrix = glove[np.arange(rows) % len(glove)] @ random.standard_normal((glove.shape[1], columns), np.float32) / 10
        matrix += random.standard_normal(matrix.shape, np.float32) / 5
        names = [words[i % len(words)] + (f"_{i // len(words)}" if i >= len(words) else "") for i in range(rows)]
        return save(self.folder / f"{rows}x{columns}.npy", names, matrix.round(5))

    @functools.cache
    def model(self, words, dimensions, penalty, seed=0):
        model = self.folder / f"model-{words}-{dimensions}-{seed}"
        self.run("fit", self.glove, "--top", words, "-o", model, "-p", dimensions, "--lambda", penalty, "--seed", seed)
        return model
