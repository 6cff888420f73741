"""Reading and converting vectors. Every side ends with the words and a float matrix, or with the file written."""
import csv, gzip

import numpy as np
import pandas as pd
import pyarrow.csv
from gensim.models import KeyedVectors

from timing import words_of


def with_pandas(file):
    table = pd.read_csv(file, sep=" ", header=None, skiprows=1, index_col=0, quoting=csv.QUOTE_NONE, na_filter=False)
    return table.index, table.to_numpy()


def with_arrow(file):
    table = pyarrow.csv.read_csv(file, pyarrow.csv.ReadOptions(skip_rows=1, autogenerate_column_names=True, block_size=16 << 20),
                                 pyarrow.csv.ParseOptions(delimiter=" ", quote_char=False))
    return table.column(0), table.drop_columns(["f0"]).to_pandas().to_numpy()


def gensim_converts(source, file, binary):
    matrix = np.load(source)
    vectors = KeyedVectors(matrix.shape[1])
    vectors.add_vectors(words_of(source), matrix)
    vectors.save_word2vec_format(file, binary=binary)


def arrow_converts(source, file):
    matrix = np.load(source).T.copy()
    pyarrow.csv.write_csv(pyarrow.table([words_of(source), *matrix], ["word", *map(str, range(len(matrix)))]), file)


def compare(bench):
    for rows, columns in (8_000, 64), (80_000, 300):
        shape, source = f"{rows:,} × {columns}", bench.vectors(rows, columns)
        text, binary, table, packed = (bench.folder / name for name in ("x.vec", "x.bin", "x.csv", "x.vec.gz"))
        theirs = bench.folder / "theirs"
        bench.row(f"Convert .npy to word2vec text, {shape}", bench.ours("convert", source, text),
                  {"gensim": lambda: gensim_converts(source, theirs, False)})
        bench.row(f"Convert .npy to word2vec binary, {shape}", bench.ours("convert", source, binary),
                  {"gensim": lambda: gensim_converts(source, theirs, True)})
        bench.row(f"Convert .npy to CSV, {shape}", bench.ours("convert", source, table), {"PyArrow": lambda: arrow_converts(source, theirs)})

        packed.write_bytes(gzip.compress(text.read_bytes(), 1))
        # gensim takes several times as long over text as either of these.
        for name, file in ("text", text), ("gzipped text", packed):
            _, matrix = bench.row(f"Read {name}, {shape}", bench.ours("info", file),
                                  {"pandas": lambda: with_pandas(file), "PyArrow": lambda: with_arrow(file)})
            assert np.array_equal(matrix.astype(np.float32), np.load(source))
        bench.row(f"Read word2vec binary, {shape}", bench.ours("info", binary),
                  {"gensim": lambda: KeyedVectors.load_word2vec_format(binary, binary=True)})
        bench.row(f"Read .npy and index its words, {shape}", bench.ours("info", source),
                  {"NumPy": lambda: (np.load(source), {word: row for row, word in enumerate(words_of(source))})})
        for file in text, binary, table, packed, theirs:
            file.unlink()
