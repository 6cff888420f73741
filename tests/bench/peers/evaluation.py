"""Property norms and brain data. The peers are not charged for reading either."""
import csv, gzip
from collections import defaultdict

import numpy as np
import rsatoolbox as rsa
from scipy.stats import rankdata, zscore
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from threadpoolctl import threadpool_limits

from timing import normalised, words_of


def restricted(bench, vectors, words):
    """A file with only these words, its words and its matrix."""
    listed, kept = bench.folder / "list.txt", bench.folder / "kept.npy"
    listed.write_text("\n".join(words) + "\n")
    bench.run("convert", vectors, kept, "--words", listed)
    return kept, words_of(kept), np.load(kept).astype(float)


def mean_f1(x, truths):
    scores = []
    # Threads only slow such small problems.
    with threadpool_limits(1):
        for y in truths:
            for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(x, y):
                predicted = LogisticRegression(class_weight="balanced").fit(x[train], y[train]).predict(x[test])
                scores.append(2 * np.sum(predicted & y[test]) / (predicted.sum() + y[test].sum()))
    return np.mean(scores)


def best_dimensions(x, truths):
    """Each property's largest |rho| with a dimension, as it is and in 100 shuffles."""
    ranks, truths = (zscore(values).astype(np.float32) for values in (rankdata(x, axis=0), np.transpose(truths).astype(float)))
    orders = [np.arange(len(x))] + [np.random.permutation(len(x)) for _ in range(100)]
    return [np.abs(truths.T @ ranks[order]).max(1) / len(x) for order in orders]


def norms(bench):
    file = bench.data / "norms/cslb/norms.dat.gz"
    concepts_of = defaultdict(set)
    for entry in csv.DictReader(gzip.open(file, "rt"), delimiter="\t"):
        concepts_of[entry["feature"]].add(entry["concept"])

    for vectors in bench.glove, bench.data / "image/mobilenetv2-things/cnn_mean.bin.gz":
        kept, words, x = restricted(bench, vectors, sorted(set().union(*concepts_of.values())))
        truths = [y for y in (np.isin(words, list(having)) for having in concepts_of.values()) if y.sum() >= 5]
        ours = bench.ours("eval", "norms", kept, file)
        f1 = bench.row(f"CSLB: {len(truths)} properties, {x.shape[1]:,} columns", ours, {"scikit-learn": lambda: mean_f1(normalised(x), truths)})
        # The folds differ.
        assert ours.value["properties"] == len(truths) and abs(f1 - ours.value["f1"]) < 0.01

        ours = bench.ours("eval", "dimensions", kept, file, "--against", kept)
        best, _ = bench.row(f"CSLB: best dimensions of two models, {x.shape[1]:,} columns", ours, {"NumPy + SciPy": lambda: [best_dimensions(x, truths) for _ in range(2)]})
        assert abs(best[0].mean() - ours.value["scores"][0]["best_rho"]) < 1e-4


def brain(bench):
    folder = bench.data / "brain/brainbench"
    labels, files = (folder / "dictionary.txt").read_text().split(), sorted(folder.glob("*/*.npy"))
    kept, words, x = restricted(bench, bench.glove, labels)
    people = rsa.rdm.RDMs(np.array([1 - np.load(file) for file in files]))
    model = rsa.rdm.calc_rdm(rsa.data.Dataset(x[[words.index(label) for label in labels]]), "correlation")

    def evaluate(permutations, resamples):
        return bench.ours("eval", "brain", kept, *files, "--rdm-labels", folder / "dictionary.txt", "--permutations", permutations, "--resamples", resamples)

    def measures():
        return {key: [rsa.rdm.compare(model, people, method).mean(), *rsa.inference.boot_noise_ceiling(people, method)]
                for key, method in {"spearman": "spearman", "rho_a": "rho-a", "pearson": "corr", "tau_a": "tau-a"}.items()}

    ours = evaluate(0, 0)
    everyone = ours.value["groups"][-1]
    for key, theirs in bench.row("BrainBench: four RSA measures and their ceilings", ours, {"rsatoolbox": measures}).items():
        assert np.allclose(theirs, [everyone["scores"][0]["measures"][key], everyone["ceiling_lower"][key], everyone["ceiling_upper"][key]], 0, 1e-10)

    def permuted():
        square = model.get_matrices()[0]
        orders = [np.random.permutation(len(labels)) for _ in range(10_000)]
        return rsa.rdm.compare(rsa.rdm.RDMs(np.array([square[np.ix_(order, order)] for order in orders])), people, "spearman").mean(1)

    def resampled():
        return rsa.inference.eval_bootstrap_pattern(rsa.model.ModelFixed("model", model), people, method="spearman", N=1000, boot_noise_ceil=False)

    bench.row("BrainBench: 10,000 permutations", evaluate(10_000, 0), {"rsatoolbox": permuted})
    bench.row("BrainBench: 1,000 resamples of the words", evaluate(0, 1000), {"rsatoolbox": resampled})


def compare(bench):
    norms(bench)
    brain(bench)
