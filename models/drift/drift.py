#!/usr/bin/python3
"""Runs drift.lisp under each rule of association, and writes drift.csv and drift.svg."""

import argparse
import csv
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MODEL = Path(__file__).resolve().with_name("drift.lisp")
RULES = {
    "fan": ":association=fan",
    "bayesian": ":association=bayesian",
    "hebbian": ":association=hebbian",
    "eal": ":eal=0.5",
}
SIZES = (0, 1, 3, 10, 30, 100, 300, 1000, 3000)
LINKS = (("KITCHEN", "KETTLE"), ("SHED", "SPADE"))

PLOT = """
set terminal svg size 860,360 font "sans-serif,13" background "white"
set datafile separator comma
set multiplot layout 1,2
set xlabel "New facts about the kitchen"
set ylabel "Strength of association"
set nonlinear x via log(1 + x) inverse exp(x) - 1
set xtics (0, 10, 100, 1000)
set xrange [0:3000]
set yrange [-8:8]
set xzeroaxis
set key bottom left reverse Left
set linetype 1 linecolor "#E69F00" linewidth 2 pointtype 5
set linetype 2 linecolor "#0072B2" linewidth 2 pointtype 7
set linetype 3 linecolor "#009E73" linewidth 2 pointtype 9
set linetype 4 linecolor "#CC79A7" linewidth 2 pointtype 13
rules = "fan bayesian hebbian eal"
do for [source in "KITCHEN SHED"] {
    set title source eq "KITCHEN" ? "Kitchen to kettle: both stay in use" : "Shed to spade: never used again"
    plot for [i = 1:4] $links using 2:(strcol(1) eq word(rules, i) && strcol(3) eq source ? $5 : NaN) \\
        with linespoints linetype i pointsize 0.6 title word(rules, i)
}
unset multiplot
"""


def strengths(program: str, rule: str, facts: int) -> dict[tuple[str, str], str]:
    """The links by which the imaginal buffer spreads, once that many new facts are in memory."""
    with tempfile.TemporaryDirectory() as folder:
        links = Path(folder, "links.csv")
        settings = ["--set", RULES[rule], "--set", f"*facts*={facts}"]
        run = [
            program,
            "run",
            str(MODEL),
            "--time",
            "100000",
            "--trace",
            "none",
            "--associations",
            str(links),
        ]
        done = subprocess.run(run + settings, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(done.stderr)
        with links.open(newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["buffer"] in ("", "imaginal")]
    return {(row["source"], row["target"]): row["strength"] for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="the folder to write to")
    parser.add_argument("--cogspan", default="cogspan", help="the program to run")
    options = parser.parse_args()
    if not shutil.which(options.cogspan):
        parser.error(f"cannot find {options.cogspan}; give its path with --cogspan")

    found = {(rule, size): strengths(options.cogspan, rule, size) for rule in RULES for size in SIZES}
    rows = "".join(
        f"{rule},{size},{source},{target},{links[source, target]}\n"
        for source, target in LINKS
        for (rule, size), links in found.items()
    )
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / "drift.csv").write_text("rule,facts,source,target,strength\n" + rows)
    print(options.out / "drift.csv")
    if not shutil.which("gnuplot"):
        print("gnuplot is not installed, so there is no figure", file=sys.stderr)
        return
    script = f"$links << END\n{rows}END\n{PLOT}"
    svg = subprocess.run(["gnuplot"], input=script, stdout=subprocess.PIPE, text=True, check=True).stdout
    (options.out / "drift.svg").write_text(svg)
    print(options.out / "drift.svg")


if __name__ == "__main__":
    main()
