"""Looking at words and dimensions. For a figure, both sides write a PNG of about the same size."""
import matplotlib.pyplot as plt
import numpy as np
from gensim.models import KeyedVectors
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.optimize import linear_sum_assignment
from scipy.sparse import load_npz
from scipy.spatial.distance import squareform
from scipy.stats import rankdata
from sklearn.decomposition import PCA, sparse_encode
from sklearn.preprocessing import normalize

from timing import normalised, words_of


def keyed(file):
    """Quicker than any of gensim's readers."""
    matrix = np.load(file)
    vectors = KeyedVectors(matrix.shape[1])
    vectors.vectors, vectors.index_to_key = matrix, words_of(file)
    vectors.key_to_index = {word: row for row, word in enumerate(vectors.index_to_key)}
    return vectors


def draw(file, paint):
    figure, axes = plt.subplots(figsize=(175 / 25.4, 150 / 25.4))
    paint(axes)
    figure.savefig(file, dpi=300)
    plt.close(figure)


def top_words(model):
    codes, words = load_npz(model / "codes.npz").tocsc(), (model / "words.txt").read_text().splitlines()
    lists = []
    for begin, end in zip(codes.indptr, codes.indptr[1:]):
        values = -codes.data[begin:end]
        best = np.argpartition(values, 10)[:10] if len(values) > 10 else np.arange(len(values))
        lists.append([words[row] for row in codes.indices[begin + best[np.argsort(values[best])]]])
    return lists


def mean_match(models, dense):
    a, b = (load_npz(model / "codes.npz") for model in models)
    n, sums = a.shape[0], [np.asarray(x.sum(0), float).ravel() for x in (a, b)]
    spreads = [np.sqrt(np.bincount(x.indices, x.data**2, x.shape[1]) - s * s / n) for x, s in zip((a, b), sums)]
    products = a.toarray().T @ b.toarray() if dense else (a.T @ b).toarray()
    r = (products - np.outer(*sums) / n) / np.outer(*spreads)
    return r[linear_sum_assignment(r, maximize=True)].mean()


def compare(bench):
    picture = bench.folder / "figure.png"
    for rows, columns, mapped, compared in (8_000, 64, 1_000, 100), (80_000, 300, 20_000, 3_000):
        shape, file = f"{rows:,} × {columns}", bench.vectors(rows, columns)
        asked = words_of(file)[1_000:1_100]

        def neighbours():
            vectors = keyed(file)
            return [vectors.most_similar(word)[0][0] for word in asked]

        ours = bench.ours("neighbours", file, "--", *asked)
        nearest = bench.row(f"Neighbours of 100 words, {shape}", ours, {"gensim": neighbours})
        assert nearest == [entry["neighbours"][0] for entry in ours.value["words"]]

        pairs = bench.data / "similarity/men/MEN_dataset_natural_form_full"
        ours = bench.ours("eval", "similarity", file, pairs, "--resamples", 0, "--normalize", "none")
        scores = bench.row(f"MEN's 3,000 pairs, {shape}", ours, {"gensim": lambda: keyed(file).evaluate_word_pairs(pairs, " ", case_insensitive=False)})
        assert abs(scores[1][0] - ours.value["spearman"]) < 1e-4

        def word_map():
            points = PCA(2).fit_transform(normalize(np.load(file, mmap_mode="r")[:mapped]))
            draw(picture, lambda axes: (axes.scatter(*points.T, 4), [axes.annotate(*label) for label in zip(words_of(file)[:60], points)]))

        def clustered_rdm():
            distances = squareform(1 - np.corrcoef(np.load(file, mmap_mode="r")[:compared]), checks=False)
            order = leaves_list(linkage(distances, "average"))
            draw(picture, lambda axes: plt.colorbar(axes.imshow(squareform(rankdata(distances))[np.ix_(order, order)])))

        size = "--figure-width", 175, "--figure-height", 150, "-o", picture
        bench.row(f"Map of {mapped:,} words × {columns}", bench.ours("show", "map", file, "--top", mapped, "-n", mapped, *size),
                  {"scikit-learn + Matplotlib": word_map})
        bench.row(f"Clustered RDM of {compared:,} words × {columns}", bench.ours("rdms", file, "--top", compared, "-n", compared, "--order", "clustering", *size),
                  {"SciPy + Matplotlib": clustered_rdm})

    for words, dimensions, penalty in (50_000, 200, 0.05), (50_000, 1_000, 0.3):
        shape, models = f"{dimensions:,} dimensions of {words:,} words", [bench.model(words, dimensions, penalty, seed) for seed in (0, 1)]
        bench.row(f"Top words of {shape}", bench.ours("top", models[0]), {"SciPy": lambda: top_words(models[0])})
        ours = bench.ours("check", "match", *models)
        score = bench.row(f"Match {shape}", ours, {"SciPy": lambda: mean_match(models, False), "NumPy + SciPy": lambda: mean_match(models, True)})
        assert abs(score - ours.value["mean_correlation"]) < 1e-4

        new = bench.vectors(2_000, 100)

        def encoded():
            return sparse_encode(normalised(np.load(new)), np.load(models[0] / "dictionary.npy"), algorithm="lasso_cd", alpha=penalty, positive=True)

        bench.row(f"Encode 2,000 words in {dimensions:,} dimensions", bench.ours("encode", models[0], new, "-o", bench.folder / "encoded"), {"scikit-learn": encoded})
