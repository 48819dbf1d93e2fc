"""Runs every benchmark, beside its peers where it has any. `make bench` installs the peers and runs this.

python benchmarks/all.py [NAME...] [--data FOLDER] [--quick]

Some need maps or footprints that are not shipped. They are looked for by name anywhere under --data, and a benchmark
whose files are missing is listed as not run. Exits with 1 if any benchmark fails.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Benchmark(NamedTuple):
    command: str
    quick: str = ""  # the flags that cut it to a small sample
    files: str = ""


BENCHMARKS = {
    "speed": Benchmark("speed.py", files="helsinki.geojson"),
    "cover": Benchmark("cover.py", "--skip-optimal-peer", "Aurora.map"),
    "paths": Benchmark("paths.py", files="AcrosstheCape.map AcrosstheCape.anyangle.scen"),
    "plans": Benchmark("plans.py", "--seeds 20"),
    "footprints": Benchmark("footprints.py", "--every 50", "suburb.geojson helsinki.geojson"),
    "grand": Benchmark("grand.py", "--seeds 20 --sizes 1"),
    "modular": Benchmark("modular.py --seeds 1000", "--seeds 20"),
    "sites": Benchmark("sites.py steep --seeds 25", "--seeds 1"),
    "models": Benchmark("models.py manor cottage tavern palladian domus", "--seeds 3"),
    "depth": Benchmark("depth.py", "--seeds 5"),
    "heists": Benchmark("heists.py", "--seeds 4"),
    "edits": Benchmark("edits.py", "--chains 1 --timed 2"),
    "films": Benchmark("films.py", "--seeds 1"),
    "battlemaps": Benchmark("battlemaps.py", "--seeds 1"),
    "studio": Benchmark("studio.py", "--seeds 5"),
    "towns": Benchmark("towns.py speed"),
    "town-models": Benchmark("towns.py models", "--houses 20"),
    "town-seeds": Benchmark("towns.py seeds", "--seeds 1"),
    "batch": Benchmark("batch.py", "--count 200 --memory"),
    "limits": Benchmark("limits.py", "storeys guards footprint's"),
    "soak": Benchmark("soak.py", "--count 100"),
}


def run(benchmark: Benchmark, data: Path | None, quick: bool) -> str:
    found = {name: data and next(data.rglob(name), None) for name in benchmark.files.split()}
    if missing := [name for name, path in found.items() if not path]:
        return f"not run, for want of {' and '.join(missing)} under --data"
    script, *words = benchmark.command.split()
    command = [sys.executable, FOLDER / script, *words, *found.values(), *benchmark.quick.split() * quick]
    started = time.perf_counter()
    failed = subprocess.run(command, check=False).returncode
    return "FAILED" if failed else f"done in {time.perf_counter() - started:.0f} s"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(BENCHMARKS)}")
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    parser.add_argument("--quick", action="store_true", help="take small samples")
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {min(unknown)}. Choose from: {', '.join(BENCHMARKS)}")
    outcomes = {}
    for name in asked.names or BENCHMARKS:
        print(f"\n== {name}", flush=True)
        outcomes[name] = run(BENCHMARKS[name], asked.data, asked.quick)
    print("", *(f"{name}: {outcome}" for name, outcome in outcomes.items()), sep="\n")
    sys.exit("FAILED" in outcomes.values())
