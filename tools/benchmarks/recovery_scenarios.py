"""One recovery of each scenario: draws true values, simulates people who have them, and fits their data."""

import csv
import json
import random
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import recovery_designs as designs
from recovery_designs import FILES, Ranges

ROOT = Path(__file__).resolve().parents[2]
PEOPLE = 30
FRESH_SEEDS = 5

Values = dict[str, float]


@dataclass
class Recovery:
    truth: Values
    fit: dict[str, Any]  # fit.json
    processor_s: float  # of the fit alone
    fresh_losses: tuple[tuple[float, float], ...] = ()  # for each seed, at the estimates and at the truth


@dataclass
class Study:
    """Runs the program in a folder of its own. The data, the fit and the checks never share a seed."""

    program: Path
    folder: Path
    seed: int

    def run(self, verb: str, *arguments: object) -> None:
        jobs = [] if verb == "score" else ["--jobs=1"]
        command = [str(self.program), verb, *map(str, arguments), *jobs]
        # With nothing on its PATH, the program spends no time on figures.
        done = subprocess.run(command, cwd=self.folder, env={"PATH": "/none"}, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"seed {self.seed}: {' '.join(command)}\n{done.stderr}")

    def simulate(self, experiment: Path, truth: Values, people: int, number: int = 0) -> Path:
        """Gives the file of trials. Experiments with different numbers have independent noise."""
        out = self.folder / f"{experiment.stem}-data"
        seed = 1_000_000 * (number + 1) + self.seed
        self.run("simulate", experiment, *settings(truth), "--subjects", people, "--seed", seed, "--out", out)
        return out / "trials.csv"

    def fit(self, truth: Values, free: Ranges, *arguments: object) -> Recovery:
        before = processor_s()
        self.run("fit", *arguments, *ranges("--free", free), "--seed", self.seed, "--out=fit")
        return Recovery(truth, json.loads((self.folder / "fit/fit.json").read_text()), processor_s() - before)

    def loss(self, experiment: Path, values: Values, number: int) -> float:
        cell = [f"--vary={name}={value}" for name, value in values.items()]
        seed = 100_000_000 + 1000 * self.seed + number
        self.run("sweep", experiment, *cell, "--subjects", 10 * PEOPLE, "--seed", seed, "--out=sweep")
        return float(read_rows(self.folder / "sweep/sweep.csv")[0]["loss"])


def processor_s() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def settings(values: Values) -> list[str]:
    return [f"--set={name}={value}" for name, value in values.items()]


def ranges(option: str, free: Ranges) -> list[str]:
    return [f"{option}={name}={low}:{high}" for name, (low, high) in free.items()]


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def drawn(draw: random.Random, within: Ranges, share: float = 1) -> Values:
    """Uniform values in that middle share of each range."""
    return {
        name: round((low + high) / 2 + share * (high - low) * (draw.random() - 0.5), 3)
        for name, (low, high) in within.items()
    }


def people(study: Study, count: int, summarised: bool = False) -> Recovery:
    draw = random.Random(study.seed)
    truth = drawn(draw, {"answer:at": (0.5, 1)})
    experiment = FILES / "naming.json"
    rows = read_rows(study.simulate(experiment, truth, count))
    # The parameter only adds to the latency, so a shift is the same as simulating a person's own value.
    shifts = {str(person + 1): draw.gauss(0, 0.1) for person in range(count)}
    lines = ["subject,word,correct,latency_s"]
    for row in rows:
        latency_s = float(row["latency_s"]) + shifts[row["subject"]]
        lines.append(f"{row['subject']},{row['word']},{row['correct']},{latency_s:.3f}")
    (study.folder / "people.csv").write_text("\n".join([*lines, ""]))
    if summarised:
        study.run("score", "people.csv", "--by=word", "--out=scores")
    human = "scores/summary.csv" if summarised else "people.csv"
    return study.fit(truth, {"answer:at": (0, 1.5)}, experiment, "--human", human)


def two_optima(study: Study) -> Recovery:
    # The latency peaks at a decay of 0.3, so each value in one of these ranges has a twin in the other.
    branch = (0.05, 0.2) if study.seed % 2 else (0.4, 0.5)
    truth = drawn(random.Random(study.seed), {":bll": branch})
    experiment = FILES / "decay-two-optima.json"
    return study.fit(
        truth, {":bll": (0.05, 0.95)}, experiment, "--human", study.simulate(experiment, truth, PEOPLE)
    )


def three(study: Study) -> Recovery:
    # The true values are those with which the model still recalls lists.
    truth = drawn(random.Random(study.seed), {":ans": (0.15, 0.35), ":rt": (4.2, 4.8), ":lf": (0.05, 0.2)})
    free: Ranges = {":ans": (0.05, 0.6), ":rt": (3, 6), ":lf": (0.01, 0.5)}
    experiment = FILES / "span.json"
    return study.fit(truth, free, experiment, "--human", study.simulate(experiment, truth, 20))


def ten(study: Study) -> Recovery:
    truth = drawn(random.Random(study.seed), designs.TEN_RANGES)
    experiment = study.folder / "ten.json"
    designs.write_experiment(experiment, designs.TEN_DESIGN, blocks=3)
    return study.fit(
        truth, designs.TEN_RANGES, experiment, "--human", study.simulate(experiment, truth, PEOPLE)
    )


def values_in(experiment: Path, values: Values) -> Values:
    """Those of a joint fit's values that hold in one experiment, under the names that it knows."""
    own = {name.removeprefix(f"{experiment.stem}/"): value for name, value in values.items()}
    return {name: value for name, value in own.items() if "/" not in name}


def joint(study: Study) -> Recovery:
    own = {
        f"{each}/{name}": bounds
        for each in designs.JOINT_DESIGNS
        for name, bounds in designs.OWN_RANGES.items()
    }
    truth = drawn(random.Random(study.seed), designs.SHARED_RANGES | own, share=0.7)
    experiments = [study.folder / f"{name}.json" for name in designs.JOINT_DESIGNS]
    for number, experiment in enumerate(experiments):
        conditions = designs.JOINT_DESIGNS[experiment.stem]
        designs.write_experiment(experiment, conditions, blocks=5)
        trials = study.simulate(experiment, values_in(experiment, truth), PEOPLE, number)
        designs.write_experiment(experiment, conditions, blocks=5, human=[str(trials)])
    result = study.fit(truth, designs.SHARED_RANGES, *experiments, *ranges("--free-each", designs.OWN_RANGES))
    estimates = {name: found["estimate"] for name, found in result.fit["parameters"].items()}

    def summed_loss(values: Values, repeat: int) -> float:
        numbered = enumerate(experiments, repeat * len(experiments))
        return sum(study.loss(each, values_in(each, values), number) for number, each in numbered)

    result.fresh_losses = tuple(
        (summed_loss(estimates, n), summed_loss(truth, n)) for n in range(FRESH_SEEDS)
    )
    return result


def aic(study: Study, final_subjects: int) -> Recovery:
    experiment = ROOT / "models/serial-recall/eisenberg2019.json"
    budget = ["--local", "--evaluations=45", "--subjects=1", "--resamples=100"]
    return study.fit({}, {":ans": (0.6819, 0.6821)}, experiment, *budget, "--final-subjects", final_subjects)
