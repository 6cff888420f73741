"""Times `sparselens info` on GloVe text beside pandas.read_csv, and gives its peak memory.

Usage: loading.py PROGRAM FILE
"""
import csv, json, os, subprocess, sys, time

program, path = sys.argv[1:]


def run(*arguments):
    start = time.perf_counter()
    process = subprocess.Popen([program, *arguments], stdout=subprocess.PIPE)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit("the program failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6, output


idle = run("--version")[1]
for options in [], ["--threads", "1"]:
    seconds, peak, output = min(run("info", path, "--json", *options) for _ in range(5))
    report = json.loads(output)
    matrix = report["words"] * report["dimensions"] * 4 / 1e6
    print(f"sparselens {' '.join(options):12} {seconds:.3f} s, peak {peak:.0f} MB ({idle:.0f} idle), matrix {matrix:.0f} MB")

# Only now, because a child's peak memory starts from its parent's.
import pandas

times = []
for _ in range(2):
    start = time.perf_counter()
    pandas.read_csv(path, sep=" ", header=None, index_col=0, quoting=csv.QUOTE_NONE, na_filter=False)
    times.append(time.perf_counter() - start)
print(f"pandas.read_csv         {min(times):.3f} s, without starting Python")
