#!/usr/bin/python3
"""Times the engine: its rates, what the extras cost, how costs grow, and what a second thread gains."""

import argparse
import json
import math
import resource
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import engine_models
from reference import TREE_SETTINGS, reference_rate

ROOT = Path(__file__).parents[2]
REPETITIONS = 3

# Counts with hooks in one run, then times without them. The processor's time is taken, the best of three.
REFERENCE_SCRIPT = """
(load "{model}")
(defparameter *work* 0)
(defun count-work (item) (when item (incf *work*)) nil)
(sgp {hook} count-work)
(run {seconds})
(defun time-once ()
  (reset)
  (let ((start (get-internal-run-time)))
    (if (= {runs} 1) (run {seconds}) (dotimes (i {runs}) (reset) (run {seconds})))
    (/ (- (get-internal-run-time) start) 1.0 internal-time-units-per-second)))
(format t "~%RATE ~f~%" (/ (if (= {runs} 1) *work* {runs}) (min (time-once) (time-once) (time-once))))
"""


@dataclass(frozen=True)
class Rate:
    unit: str
    seconds: float
    runs: int
    reference_seconds: float
    reference_runs: int = 1
    firings_each: int = 1


RATES = {
    "a-cycle": Rate("firings", 400_000, 1, 15_000),
    "b-memory": Rate("retrievals", 3_000, 1, 15),
    "c-rules": Rate("firings", 400_000, 1, 15_000),
    "d-resets": Rate("runs", 10, 200_000, 10, 3_000),
    "e-links": Rate("retrievals", 3_000, 1, 1.5),
    "f-compilation": Rate("firings", 50_000, 1, 1_000),
    "g-blending": Rate("blends", 300, 1, 1, firings_each=2),
}

# The settings of each, and the simulated seconds. A retrieval starts about once a second.
EXTRAS = {
    "nothing more": ("", 2_000),
    "the spacing effect": (":eblse=t :se-intercept=0.3 :se-scale=0.02", 2_000),
    "inhibition": (":enable-inhibition=t :ol=1", 2_000),
    "ACT-R's generator": (":rng=mt19937", 200),
    "ACT-R's associative learning": (":eal=0.5", 200),
}


@dataclass(frozen=True)
class Cost:
    """Of one process."""

    seconds: float
    processor_seconds: float
    mebibytes: float
    output: str


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Bench:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder

    def cost(self, *arguments: object) -> Cost:
        # A child of this process would start from this one's peak memory, so GNU time stands between them.
        peak = self.folder / "peak"
        command = [str(part) for part in ("time", "-f", "%M", "-o", peak, self.program, *arguments)]
        start, processor_start = time.perf_counter(), children_time()
        done = subprocess.run(command, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise SystemExit(f"failed: {shlex.join(command)}\n{done.stderr}")
        return Cost(seconds, children_time() - processor_start, int(peak.read_text()) / 1024, done.stdout)

    def write(self, name: str, text: str) -> Path:
        (self.folder / f"{name}.lisp").write_text(text)
        return self.folder / f"{name}.lisp"

    def rate(self, model: Path, unit: str, seconds: float, runs: int = 1, settings: str = "") -> float:
        """In processor time, less that of a process that only loads the model."""
        arguments = ["run", model, "--trace", "none", "--stats"]
        arguments += [word for setting in settings.split() for word in ("--set", setting)]
        loading = min(self.cost(*arguments, "--time", 0).processor_seconds for _ in range(REPETITIONS))
        costs = [self.cost(*arguments, "--time", seconds, "--repeat", runs) for _ in range(REPETITIONS)]
        return float(max(json.loads(one.output)[unit] / (one.processor_seconds - loading) for one in costs))

    def rates(self, reference: str | None, names: list[str]) -> None:
        print("| benchmark | unit | cogspan | ACT-R | ratio |\n|---|---|---|---|---|")
        for name in names or RATES:
            rate, text = RATES[name], engine_models.against_act_r()[name]
            counted = "firings" if rate.unit == "blends" else rate.unit
            model = self.write(name, text)
            their_model = self.write("reference", engine_models.for_act_r(text))
            ours = theirs = 0.0
            for tree in TREE_SETTINGS:
                ours = max(ours, self.rate(model, counted, rate.seconds, rate.runs) / rate.firings_each)
                if reference:
                    theirs = max(theirs, act_r_rate(reference, their_model, rate, tree))
            comparison = " | "
            if reference:
                comparison = f"{theirs:,.{0 if theirs > 100 else 1}f} | {ours / theirs:,.0f}x"
            print(f"| {name} | {rate.unit}/s | {ours:,.0f} | {comparison} |", flush=True)

    def extras(self) -> None:
        print("| b-memory with | a retrieval | ratio |\n|---|---|---|")
        model = self.write("b-memory", engine_models.against_act_r()["b-memory"])
        plain = 0.0
        for name, (settings, seconds) in EXTRAS.items():
            cost = 1e6 / self.rate(model, "retrievals", seconds, settings=f":dat=0.5 {settings}")
            plain = plain or cost
            print(f"| {name} | {cost:,.0f} us | {cost / plain:,.1f} |", flush=True)

    def growth(self) -> None:
        print("| cost | usual size | ten times | ratio |\n|---|---|---|---|")

        def row(name: str, costs: list[float], unit: str) -> None:
            print(f"| {name} | {costs[0]:,.2f} {unit} | {costs[1]:,.2f} {unit} | {costs[1] / costs[0]:.1f} |")

        rings = [self.write(f"ring-{n}", engine_models.ring(n, 100)) for n in (100_000, 1_000_000)]
        loads = [self.cost("run", model, "--time", 0) for model in rings]
        row("loading 100,000 chunks", [load.seconds for load in loads], "s")
        row("its memory", [load.mebibytes for load in loads], "MiB")
        costs = [1e6 / self.rate(model, "retrievals", 1_000_000) for model in rings]
        row("an exact retrieval among them", costs, "us")

        tables = [self.write(f"similar-{n}", engine_models.similar(n)) for n in (448, 1415)]
        row("loading 100,000 similarities", [self.cost("run", m, "--time", 0).seconds for m in tables], "s")

        exact = self.write("exact", engine_models.ring(100, 100, ":ol nil"))
        costs = [1e6 / self.rate(exact, "retrievals", seconds) for seconds in (4_000, 40_000)]
        row("a retrieval with :ol nil, at 200 references a chunk", costs, "us")

        storing = "!bind! =d (1+ =c) +goal> at =n count =d"
        growing = self.write("growing", engine_models.ring(100, 100, goal_action=storing))
        runs = [
            self.cost("run", growing, "--trace", "none", "--time", seconds) for seconds in (20_000, 200_000)
        ]
        row("a run that stores 200,000 new chunks", [run.seconds for run in runs], "s")
        row("its memory", [run.mebibytes for run in runs], "MiB")

        for name, laps, times in [
            ("100,000 compositions of the same 100 productions", (100, 100), (10_000, 100_000)),
            ("compiling 10,000 different productions", (10_000, 100_000), (2_000, 20_000)),
        ]:
            runs = [
                self.cost(
                    "run",
                    self.write("compiling", engine_models.compiling(lap)),
                    "--trace",
                    "none",
                    "--time",
                    seconds,
                )
                for lap, seconds in zip(laps, times, strict=True)
            ]
            row(name, [run.seconds for run in runs], "s")
            row("its memory", [run.mebibytes for run in runs], "MiB")

    def threads(self) -> None:
        print("| command | one thread | two | ratio |\n|---|---|---|---|")
        experiment = ROOT / "models/serial-recall/thomson2013.json"
        commands: dict[str, list[object]] = {
            "simulate, 30 people": ["simulate", experiment, "--subjects", 30],
            "simulate, 300 people": ["simulate", experiment, "--subjects", 300],
            "sweep, 100 cells": ["sweep", experiment, "--subjects", 3, "--vary", ":ans=0.005:0.5:0.005"],
        }
        for name, command in commands.items():
            times = [math.inf, math.inf]
            # In turn, so that a slow spell of the machine falls on both.
            for jobs in (1, 2) * REPETITIONS:
                out = tempfile.mkdtemp(dir=self.folder)
                seconds = self.cost(*command, "--jobs", jobs, "--out", out).seconds
                times[jobs - 1] = min(times[jobs - 1], seconds)
            print(f"| {name} | {times[0]:.2f} s | {times[1]:.2f} s | {times[0] / times[1]:.2f} |", flush=True)


def act_r_rate(command: str, model: Path, rate: Rate, tree: str) -> float:
    script = REFERENCE_SCRIPT.format(
        model=model,
        hook=":retrieved-chunk-hook" if rate.unit == "retrievals" else ":cycle-hook",
        seconds=rate.reference_seconds,
        runs=rate.reference_runs,
    )
    return reference_rate(command, script, tree) / rate.firings_each


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["rates", "extras", "growth", "threads"])
    parser.add_argument("names", nargs="*", help="the rates to measure (default: all)")
    parser.add_argument("--program", type=Path, default=ROOT / "build/cogspan")
    parser.add_argument(
        "--reference", metavar="COMMAND", help="starts a Lisp that has ACT-R and reads standard input"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.program, Path(folder))
        if options.part == "rates":
            bench.rates(options.reference, options.names)
        elif options.part == "extras":
            bench.extras()
        elif options.part == "growth":
            bench.growth()
        else:
            bench.threads()


if __name__ == "__main__":
    main()
