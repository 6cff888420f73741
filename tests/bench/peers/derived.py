"""Derived spaces. Both sides read .npy files with their words, and write one. scikit-learn's SVD is randomised, and ours exact."""
import numpy as np
import pandas as pd
from sklearn.decomposition import TruncatedSVD

from timing import normalised, save, words_of


def gram_svd(x, count):
    """The quickest way in NumPy. Unlike ours, its Gram matrix has single precision."""
    if len(x) < x.shape[1]:
        values, vectors = np.linalg.eigh(x @ x.T)
        return vectors[:, :-count - 1:-1] * np.sqrt(values[:-count - 1:-1])
    return x @ np.linalg.eigh(x.T @ x)[1][:, :-count - 1:-1]


def shared_rows(first, second):
    words = pd.Index(words_of(first))
    rows = pd.Index(words_of(second)).get_indexer(words)
    return words[rows >= 0], np.flatnonzero(rows >= 0), rows[rows >= 0]


def compare(bench):
    ours, theirs = bench.folder / "ours.npy", bench.folder / "theirs.npy"

    def row(task, arguments, peers, likeness=lambda x: x):
        writing = {name: lambda work=work: save(theirs, *work()) for name, work in peers.items()}
        bench.row(task, bench.ours("derive", *arguments, "-o", ours), writing)
        assert np.allclose(likeness(np.load(ours)), likeness(np.load(theirs)), rtol=1e-3, atol=1e-5), task

    for rows, columns, kept in (8_000, 64, 20), (80_000, 300, 100), (6_000, 2_048, 200), (1_500, 6_144, 200):
        file = bench.vectors(rows, columns)
        reduce = lambda method: lambda: (words_of(file), method(normalised(np.load(file))))
        row(f"SVD, {rows:,} × {columns:,} to {kept}", ["svd", file, "--dimensions", kept],
            {"scikit-learn": reduce(TruncatedSVD(kept, random_state=0).fit_transform), "NumPy": reduce(lambda x: gram_svd(x, kept))},
            lambda x: np.linalg.norm(x[:, :20], axis=0))

    for rows, columns in (8_000, 64), (80_000, 300):
        shape, file, other = f"{rows:,} × {columns}", bench.vectors(rows, columns), bench.vectors(rows * 3 // 4, 2 * columns // 3)

        def concatenated():
            words, left, right = shared_rows(file, other)
            return words, np.hstack([normalised(np.load(file)[left]), normalised(np.load(other)[right])]) / 2

        def intersected():
            words, left, _ = shared_rows(file, other)
            return words, np.load(file)[left]

        images = save(bench.folder / "images.npy", [f"thing{i // 10}" for i in range(rows)], np.load(file))

        def pooled():
            means = pd.DataFrame(np.load(images), copy=False).groupby(np.array(words_of(images)), sort=False).mean()
            return means.index, means.to_numpy()

        row(f"Normalise, {shape}", ["normalize", file], {"NumPy": lambda: (words_of(file), normalised(np.load(file)))})
        row(f"Concatenate, {shape}", ["concat", file, other], {"NumPy + pandas": concatenated})
        row(f"Intersect, {shape}", ["intersect", file, other], {"NumPy + pandas": intersected})
        row(f"Pool ten rows a word, {shape}", ["pool", images], {"pandas": pooled})
