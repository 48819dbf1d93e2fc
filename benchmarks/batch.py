"""Times `housewright batch` on one core and on two, and weighs its processes at two counts. Linux only.

python benchmarks/batch.py [BRIEF] [--count 2000] [--memory 1000 10000] [--format json]
"""

import argparse
import filecmp
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

import psutil

SAMPLE_S = 0.5


def run(words, count, cores, folder):
    """The seconds, and the peak megabytes of the command and of its largest worker."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    command = [sys.executable, "-m", "housewright", "batch", *words, "--seed", "0", "--count", str(count)]
    command += ["--set", "usually={}"]
    started, peaks = time.perf_counter(), {}
    process = psutil.Popen(
        [*command, "--out", folder], stdout=DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    while True:
        with suppress(psutil.NoSuchProcess):
            for one in (process, *process.children()):
                peaks[one.pid] = max(peaks.get(one.pid, 0), one.memory_info().rss / 1e6)
        with suppress(psutil.TimeoutExpired):
            if process.wait(SAMPLE_S):
                sys.exit("The batch failed.")
            return time.perf_counter() - started, peaks.pop(process.pid), max(peaks.values(), default=0)


parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("brief", nargs="?", default="house")
parser.add_argument("--count", type=int, default=2000)
parser.add_argument("--memory", type=int, nargs="*", default=[1000, 10_000], metavar="COUNT")
parser.add_argument("--format", default="json")
asked = parser.parse_args()
words = [asked.brief, "--format", asked.format]

with tempfile.TemporaryDirectory() as scratch:
    folders = [Path(scratch, "one"), Path(scratch, "two")]
    one, two = (run(words, asked.count, cores, folder)[0] for cores, folder in enumerate(folders, 1))
    print(
        f"{asked.count:,} buildings: {one:.1f} s on one core, {two:.1f} s on two, {one / two:.2f} times as fast"
    )
    names = sorted({file.name for folder in folders for file in folder.iterdir()})
    print(
        f"{len(filecmp.cmpfiles(*folders, names, shallow=False)[0]):,} of {len(names):,} files are the same"
    )
    print(f"Run again, with nothing to do: {run(words, asked.count, 2, folders[1])[0]:.1f} s")
    for count in asked.memory:
        _, command, worker = run(words, count, 2, Path(scratch, str(count)))
        print(f"{count:,} buildings: {command:.0f} MB in the command, {worker:.0f} MB in its largest worker")
