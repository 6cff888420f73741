"""Writes the sample files of this folder with the tools that researchers use. Most hold the same three vectors."""
import gzip, io, json, lzma, os, struct, tarfile, zipfile

import h5py, numpy as np, openpyxl, pandas as pd, scipy.io, scipy.sparse as sp
from gensim.models import FastText
from gensim.models.fasttext import save_facebook_model

os.chdir(os.path.dirname(os.path.abspath(__file__)))
words = ["cat", "dög", "fish"]
x = np.array([[1, 0, -2, 3], [0, 4, 0, 5], [6, 0, 7, -8]], dtype="f4")
text = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, x)).encode()

for name, array in dict(f4=x, fortran=np.asfortranarray(x), big_endian=x.astype(">f8"), f2=x.astype("f2"),
                        i1=x.astype("i1"), i8=x.astype("i8"), transposed=np.vstack([x.T, x.T]).copy()).items():
    np.save(name, array)
np.save("pickle", np.array(dict(zip(words, x))))
np.save("words", np.array(words))
np.savez_compressed("dense", vectors=x, words=words)
np.savez("several", first=2 * x, second=x, words=words)
for layout in "csr", "csc", "coo":
    sp.save_npz(layout, sp.coo_matrix(x).asformat(layout))

cells = np.array(words, dtype=object)
scipy.io.savemat("cells.mat", dict(vectors=x.astype("f8"), words=cells), do_compression=True)
scipy.io.savemat("struct.mat", dict(model=dict(vectors=x, words=np.array(words))))
scipy.io.savemat("sparse.mat", dict(vectors=sp.csc_matrix(x.astype("f8")), words=cells))
with h5py.File("v73.mat", "w", userblock_size=512) as file:
    file.create_dataset("vectors", data=x.T).attrs["MATLAB_class"] = np.bytes_("single")
    chars = np.array([[ord(c) for c in word.ljust(4)] for word in words], dtype="u2")
    file.create_dataset("words", data=chars.T).attrs.update(MATLAB_class=np.bytes_("char"), MATLAB_int_decode=2)
with open("v73.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
with h5py.File("group.h5", "w") as file:
    file.create_dataset("data/vectors", data=x, chunks=(2, 2), compression="gzip")
    file["data/words"] = np.array(words, dtype=h5py.string_dtype())
    file.attrs["measure"] = "cosine"

# The layout of rsatoolbox's RDMs.save(): a condensed row for each RDM, and a group for each kind of descriptor.
with h5py.File("rsatoolbox.h5", "w") as file:
    file.attrs.update(rsatoolbox_version="0.2.0", dissimilarity_measure="correlation")
    file["dissimilarities"] = [[0.25, 0.5, 0.75], [1, 2, 3], [6, 5, 4]]
    file.create_group("descriptors").attrs["roi"] = "IT"
    for name, values in {"rdm_descriptors/index": [0, 1, 2], "rdm_descriptors/subj": [b"s1", b"s2", b"s3"],
                         "pattern_descriptors/index": [0, 1, 2], "pattern_descriptors/word": [b"a", b"b", b"c"],
                         "pattern_descriptors/file": [b"1.png", b"2.png", b"3.png"]}.items():
        file[name] = np.array(values)

brain = (x.view("u4") >> 16).astype("u2").tobytes()
header = json.dumps({"bias": dict(dtype="F32", shape=[4], data_offsets=[0, 16]),
                     "weight": dict(dtype="BF16", shape=[3, 4], data_offsets=[16, 40])}).encode()
open("bf16.safetensors", "wb").write(struct.pack("<Q", len(header)) + header + x[0].tobytes() + brain)
pd.DataFrame(x, index=words).to_csv("pandas.csv")
book = openpyxl.Workbook()
for row in [["My vectors"], [], ["word", "a", "b", "c", "d"]] + [[w, *map(float, r)] for w, r in zip(words, x)]:
    book.active.append(row)
book.create_sheet("Empty")
book.save("sheet.xlsx")

open("text.gz", "wb").write(gzip.compress(text[:20], mtime=0) + gzip.compress(text[20:], mtime=0))
open("text.xz", "wb").write(lzma.compress(text))
with zipfile.ZipFile("one.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for name, content in {"README.md": b"Hello", "__MACOSX/._v": b"", "vëctors.txt": text}.items():
        archive.writestr(name, content)
with zipfile.ZipFile("several.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for name in "several.npz", "cells.mat", "f4.npy", "words.npy":
        archive.write(name)
with tarfile.open("text.tar.gz", "w:gz") as archive:
    entry = tarfile.TarInfo("vectors.txt")
    entry.size = len(text)
    archive.addfile(entry, io.BytesIO(text))

model = FastText([words + ["кот"]] * 3, vector_size=4, min_count=1, bucket=50, min_n=1, max_n=4, workers=1)
save_facebook_model(model, "fasttext.bin")
model.wv.save_word2vec_format("fasttext.vec")
