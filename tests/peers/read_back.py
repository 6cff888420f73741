"""Checks that gensim, NumPy, SciPy and pandas read exactly what Sparselens writes. Usage: read_back.py PROGRAM"""
import os, subprocess, sys, tempfile

try:
    import numpy as np, pandas as pd, scipy.io, scipy.sparse
    from gensim.models import KeyedVectors
except ImportError as missing:
    print(missing)
    sys.exit(77)

program = os.path.abspath(sys.argv[1])
words = ["the", "école", "кот", "😀", '"', "a,b", "1990"] + [f"w{i}" for i in range(40)]
values = np.random.default_rng(0).standard_normal((len(words), 9)).astype("f4") ** 5


def run(*arguments):
    subprocess.run([program, *arguments], check=True, stdout=subprocess.DEVNULL)


def lines(name):
    with open(name, encoding="utf-8") as file:
        return file.read().split("\n")[:-1]


def gensim(name, **options):
    vectors = KeyedVectors.load_word2vec_format(name, **options)
    return vectors.index_to_key, vectors.vectors


def matlab(name):
    content = scipy.io.loadmat(name)
    return [cell[0][0] for cell in content["words"]], scipy.sparse.csr_matrix(content["vectors"]).toarray()


def table(name):
    frame = pd.read_csv(name, index_col=0, na_filter=False)
    return list(frame.index), frame.to_numpy("f4")


readers = {
    "out.txt": lambda name: gensim(name, no_header=True),
    "out.vec": gensim,
    "out.bin": lambda name: gensim(name, binary=True),
    "out.npy": lambda name: (lines("out.words.txt"), np.load(name)),
    "out.npz": lambda name: (lines("out.words.txt"), scipy.sparse.load_npz(name).toarray()),
    "out.tsv": lambda name: (lines("out.metadata.tsv"), np.loadtxt(name, "f4", delimiter="\t")),
    "out.csv": table,
    "out.mat": matlab,
}

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    np.savez("in.npz", vectors=values, words=words)
    for storage in "dense", "sparse":
        for name, read in readers.items():
            run("convert", "in.npz", name, "--storage", storage)
            found_words, found_values = read(name)
            assert found_words == words and np.array_equal(found_values, values), (name, storage)

    run("fit", "in.npz", "-o", "model", "--dimensions", "5", "--lambda", "0.1")
    assert (scipy.sparse.load_npz("model/codes.npz") @ np.load("model/dictionary.npy")).shape == values.shape
    assert lines("model/words.txt") == words

    run("derive", "svd", "in.npz", "-o", "svd.npy", "--dimensions", "4", "--normalize", "none")
    left, singular, _ = np.linalg.svd(values.astype("f8"), full_matrices=False)
    assert np.allclose(abs(np.load("svd.npy")), abs(left * singular)[:, :4], atol=1e-3)
