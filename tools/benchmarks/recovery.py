#!/usr/bin/python3
"""Fits trials that were simulated at known values, and counts how often the 95% intervals cover them."""

import argparse
import json
import random
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PEOPLE = 20
# For each parameter, the range that the true values are drawn from, and the fit's bounds.
PARAMETERS = {
    ":ans": ((0.15, 0.35), "0.05:0.6"),
    ":rt": ((4.2, 4.8), "3:6"),
    ":lf": ((0.05, 0.2), "0.01:0.5"),
}
EXPERIMENT = {
    "format": 1,
    "task": "serial-recall",
    "model": str(ROOT / "models/serial-recall/chaining.lisp"),
    "subjects": 50,
    "design": {"lengths": [3, 4, 5, 6, 7, 8, 9], "lists": 10, "timing": {"recall_s": 10}},
}


def recover(program: str, folder: Path, number: int) -> dict[str, dict[str, float]]:
    """Each parameter's entry in fit.json, with its true value added."""
    draw = random.Random(number)
    truth = {name: round(draw.uniform(*spread), 4) for name, (spread, _) in PARAMETERS.items()}
    simulate = ["simulate", "--subjects", str(PEOPLE), "--seed", str(1000 + number), "--out", "data"]
    simulate += [f"--set={name}={value}" for name, value in truth.items()]
    fit = ["fit", "--human", "data/trials.csv", "--seed", str(number), "--out", "fit"]
    fit += [f"--free={name}={bounds}" for name, (_, bounds) in PARAMETERS.items()]
    for command in (simulate, fit):
        # With nothing on its PATH, the program spends no time on figures.
        arguments = [program, *command, "span.json", "--jobs", "1"]
        subprocess.run(arguments, cwd=folder, env={"PATH": "/none"}, check=True, capture_output=True)
    found = json.loads((folder / "fit/fit.json").read_text())["parameters"]
    return {name: {**found[name], "truth": truth[name]} for name in truth}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cogspan", type=Path, default=ROOT / "build/cogspan")
    parser.add_argument("--recoveries", type=int, default=50)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "span.json").write_text(json.dumps(EXPERIMENT))
        program = str(options.cogspan.resolve())
        fits = [recover(program, Path(scratch), number) for number in range(1, options.recoveries + 1)]

    print("| parameter | covered | unpinned | mean error | RMS error | half-width | Monte Carlo error |")
    print("|---|---|---|---|---|---|---|")
    for name in PARAMETERS:
        own = [fit[name] for fit in fits]
        errors = [fit["estimate"] - fit["truth"] for fit in own]
        figures = [
            statistics.mean(errors),
            statistics.mean(error**2 for error in errors) ** 0.5,
            statistics.median((fit["high"] - fit["low"]) / 2 for fit in own),
            statistics.median(fit["monte_carlo_error"] for fit in own),
        ]
        covered = sum(fit["low"] <= fit["truth"] <= fit["high"] for fit in own)
        vague = sum(not fit["identified"] for fit in own)
        print(f"| `{name}` | {covered} of {len(own)} | {vague} | {' | '.join(f'{x:.2g}' for x in figures)} |")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"\n{(used.ru_utime + used.ru_stime) / len(fits):.1f} s of processor time a recovery")


if __name__ == "__main__":
    main()
