"""Times every feature but the solver beside its peers, and prints Markdown rows.

    PYTHON tests/bench/peers PROGRAM DATA [PART...] [--fcbo PATH] [--lcm PATH]

PYTHON has NumPy, SciPy, pandas, PyArrow, scikit-learn, gensim, rsatoolbox and Matplotlib. DATA is the folder of test data.

Times are on the clock, with all cores open to both sides and files in the page cache. Each is the least of up to five runs.
Sparselens is timed as a whole process: it starts, reads and checks its files, computes, and writes what the task names.
A Python peer does the same reading, computing and writing in a Python that is running and has made its imports. The last
column adds what starting Python and importing the peer takes, which a script would pay. FCbO and LCM are whole processes.
NumPy's OpenBLAS can mistake a new processor for an old one; OPENBLAS_CORETYPE sets it right, for the peers alone.
Where several peers can do a task, the row names the quickest. The checks of health, stability and interpretability,
labels, predicted views, hypernyms and studies have no peer that does the same.
"""
import argparse, importlib, os, pathlib, tempfile, warnings

from timing import Bench

PARTS = "files", "derived", "words", "evaluation", "lattices"
parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("program")
parser.add_argument("data", type=pathlib.Path)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"Of {', '.join(PARTS)}. Default: all")
parser.add_argument("--fcbo")
parser.add_argument("--lcm")
options = parser.parse_args()

os.environ["TQDM_DISABLE"] = "1"
warnings.simplefilter("ignore")
with tempfile.TemporaryDirectory() as folder:
    bench = Bench(options, pathlib.Path(folder))
    print("| Task | Sparselens, s | Peer | Its seconds | Ratio | With Python's start |\n|---|---|---|---|---|---|")
    for part in options.parts or PARTS:
        importlib.import_module(part).compare(bench)
