#!/usr/bin/python3
"""Measures the peak memory of a sweep, and of one with ten times as many cells."""

import argparse
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXPERIMENT = {
    "format": 1,
    "task": "serial-recall",
    "model": str(ROOT / "models/serial-recall/chaining.lisp"),
    "subjects": 1,
    "human": [str(ROOT / "models/serial-recall/human/eisenberg2019.csv")],
    "design": {"lengths": [3, 5, 7], "timing": {"recall_s": 10}},
}


def peak_kib(command: list[str], folder: str) -> int:
    """From Linux's /proc, since getrusage would count this interpreter and gnuplot too."""
    peak = 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                peak = int(found[1])
            time.sleep(0.01)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cogspan", type=Path, default=ROOT / "build/cogspan")
    parser.add_argument("--cells", type=int, default=2000)
    options = parser.parse_args()
    print("| cells | tables written | peak memory |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "span.json").write_text(json.dumps(EXPERIMENT))
        for cells in (options.cells, 10 * options.cells):
            command = [str(options.cogspan.resolve()), "sweep", "span.json", "--out", "out"]
            command += ["--vary", ":ans=0.1:0.5", "--vary", ":rt=3:6", "--samples", str(cells)]
            peak = peak_kib(command, scratch)
            written = sum(path.stat().st_size for path in Path(scratch, "out").glob("*.csv"))
            print(f"| {cells:,} | {written / 2**20:.1f} MiB | {peak / 2**10:.1f} MiB |")


if __name__ == "__main__":
    main()
