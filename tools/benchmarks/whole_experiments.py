#!/usr/bin/python3
"""Times whole experiments: in ACT-R from Lisp, and in cogspan from Lisp and from Python."""

import argparse
import os
import re
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from reference import TREE_SETTINGS, printed_rate, reference_rate

FOLDER = Path(__file__).resolve().parent

# Each finds a number of people that takes half a second, and gives the best of three such runs.
LISP_SCRIPT = """
(load "{driver}")
{then}
(defun time-people (n)
  (let ((start (get-internal-run-time)))
    {people}
    (/ (- (get-internal-run-time) start) 1.0 internal-time-units-per-second)))
(let ((n (loop for n = 1 then (* 2 n) when (> (time-people n) 0.5) return n)))
  (format t "~%RATE ~f~%" (/ n (loop repeat 3 minimize (time-people n)))))
"""
PYTHON_SCRIPT = """
import sys, time
from cogspan import actr
sys.modules["actr"] = actr
sys.path.insert(0, "{driver.parent}")
import {driver.stem} as driver
{then}
def time_people(n):
    start = time.process_time()
    {people}
    return time.process_time() - start
n = 1
while time_people(n) < 0.5:
    n *= 2
print("\\nRATE", n / min(time_people(n) for _ in range(3)))
"""


@dataclass(frozen=True)
class Experiment:
    """`lisp` and `python` run n people. `model` takes the place of the one that the driver loads."""

    driver: str
    lisp: str = "(dotimes (i n) (person))"
    python: str = "for _ in range(n): driver.person()"
    model: str = ""


OWN = {name: Experiment(name) for name in ("recognition", "counting", "bandit", "pricing")}
TUTORIAL = {
    "paired": Experiment("paired", "(paired-experiment n)", "driver.experiment(n)"),
    "siegler": Experiment("siegler", "(siegler-experiment n)", "driver.experiment(n)"),
    "sperling": Experiment(
        "sperling",
        "(let ((*show-responses* nil)) (sperling-experiment n))",
        "driver.show_responses = False; driver.experiment(n)",
    ),
    "bst": Experiment("bst", "(bst-experiment n)", "driver.experiment(n)"),
    "zbrodoff": Experiment("zbrodoff", "(zbrodoff-compare n)", "driver.compare(n)"),
    "blackjack": Experiment("onehit", "(onehit-learning n nil)", "driver.learning(n, False)"),
    "paired with compilation": Experiment(
        "paired", "(paired-experiment n)", "driver.experiment(n)", "unit7/paired-learning-model.lisp"
    ),
}

# What a user does before running many people: no fixed seed, no trace, and no waiting for real time.
BATCH_EDITS = {
    r"\(sgp :seed \(\d+ \d+\)\)": "",
    r":(v|pct|ult|show-focus) t\b": r":\1 nil",
    r"\(run 30 t\)": "(run 30)",
    r"run\(30,True\)": "run(30)",
    r"ACT-R:tutorial;(unit\d);": r"{copy}/\1/",
}


def copy_for_batches(tutorial: Path, copy: Path) -> None:
    shutil.copytree(tutorial, copy, ignore=shutil.ignore_patterns("*.pdf", "*.fasl", "actr.py"))
    for path in [*copy.glob("*/*.lisp"), *copy.glob("*/*.py")]:
        text = path.read_text(encoding="latin-1")
        for pattern, replacement in BATCH_EDITS.items():
            text = re.sub(pattern, replacement.format(copy=copy), text)
        path.write_text(text, encoding="latin-1")


class Table:
    def __init__(self, build: Path, reference: str | None) -> None:
        self.build, self.reference = build, reference
        self.ratios: list[tuple[float, ...]] = []
        print("| experiment | ACT-R | from Lisp | from Python | ratio, Lisp | ratio, Python |")
        print("|---|---|---|---|---|---|")

    def add(self, name: str, experiment: Experiment, lisp_folder: Path, python_folder: Path) -> None:
        """Its rates are in people a second."""
        model = lisp_folder.parent / experiment.model
        lisp = LISP_SCRIPT.format(
            driver=lisp_folder / f"{experiment.driver}.lisp",
            then=f'(load-act-r-model "{model}")' if experiment.model else "",
            people=experiment.lisp,
        )
        python = PYTHON_SCRIPT.format(
            driver=python_folder / experiment.driver,
            then=f'actr.load_act_r_model("{model}")' if experiment.model else "",
            people=experiment.python,
        )
        client = ["sbcl", "--noinform", "--disable-debugger", "--load", str(self.build / "lisp/cogspan.lisp")]
        environment = os.environ | {"PYTHONPATH": str(self.build / "python")}
        ours, theirs = [0.0, 0.0], 0.0
        for tree in TREE_SETTINGS:
            ours[0] = max(ours[0], printed_rate(client, lisp))
            ours[1] = max(ours[1], printed_rate([sys.executable, "-B", "-"], python, environment))
            if self.reference:
                theirs = max(theirs, reference_rate(self.reference, lisp, tree))
        cells = ["", *(f"{rate:,.0f}" for rate in ours), "", ""]
        if self.reference:
            self.ratios.append(tuple(rate / theirs for rate in ours))
            cells[0], cells[3:] = f"{theirs:,.1f}", [f"{ratio:.1f}x" for ratio in self.ratios[-1]]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)

    def add_mean(self, name: str, first: int = 0) -> None:
        if self.ratios:
            means = (geometric_mean(column) for column in zip(*self.ratios[first:], strict=True))
            print(f"| geometric mean of {name} | | | | {' | '.join(f'{mean:.1f}x' for mean in means)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the experiments to run (default: all)")
    parser.add_argument("--build", type=Path, default=FOLDER.parents[1] / "build")
    parser.add_argument("--reference", metavar="COMMAND", help="starts a Lisp that has ACT-R")
    parser.add_argument("--tutorial", type=Path, metavar="FOLDER", help="ACT-R's tutorial, to time that too")
    options = parser.parse_args()

    def chosen(experiments: dict[str, Experiment]) -> list[tuple[str, Experiment]]:
        return [each for each in experiments.items() if not options.names or each[0] in options.names]

    table = Table(options.build.resolve(), options.reference)
    for name, experiment in chosen(OWN):
        table.add(name, experiment, FOLDER / "experiments", FOLDER / "experiments")
    if options.tutorial and chosen(TUTORIAL):
        own = len(table.ratios)
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "tutorial"
            copy_for_batches(options.tutorial, copy)
            for name, experiment in chosen(TUTORIAL):
                table.add(name, experiment, copy / "lisp", copy / "python")
        table.add_mean("the tutorial's", own)
    table.add_mean("all")


if __name__ == "__main__":
    main()
