"""The events that two runs of a model must share, and the .expected files that hold them."""

import csv
import json
import math
import re
import subprocess
from dataclasses import astuple, dataclass
from itertools import zip_longest
from pathlib import Path

KINDS = {
    "production-fired": "FIRED",
    "retrieved-chunk": "RETRIEVED",
    "retrieval-failure": "RETRIEVAL-FAILURE",
    "output": "OUTPUT",
    "output-key": "KEY",
    "output-speech": "SPEECH",
}
# Compared in a live run, but not kept in .expected files.
LIVE_KINDS = {
    "output-cursor": "CURSOR",
    "output-click": "CLICK",
    "stuffing-chunk": "STUFFED",
    "blending-complete": "BLENDED",
    "blending-failure": "BLENDING-FAILURE",
    "start-tracking": "TRACKING",
}
LEARNED = re.compile(r"^\(spp (\S+) :u (\S+)", re.MULTILINE)

# Such as CHUNK3, GOAL-CHUNK0-1 or a copy's NAME-0.
GENERATED_NAME = re.compile(r"(\S+-\d+|(\S*CHUNK|VISUAL-LOCATION|AUDIO-EVENT)\d+)")


@dataclass(frozen=True)
class Event:
    time: str
    kind: str
    detail: str  # "*" stands for any generated name, and "-" for none

    def __str__(self) -> str:
        return " ".join(astuple(self))

    def allows(self, other: "Event") -> bool:
        if (self.time, self.kind) != (other.time, other.kind):
            return False
        if self.kind == "OUTPUT":
            return self.detail == other.detail
        if self.kind == "BOLD":
            (name, *values), (other_name, *others) = self.detail.split(), other.detail.split()
            return (name, len(values)) == (other_name, len(others)) and all(
                math.isclose(float(a), float(b), rel_tol=1e-4, abs_tol=1e-4)
                for a, b in zip(values, others, strict=True)
            )
        if self.kind in ("RETRIEVED", "STUFFED") and self.detail == "*":
            return GENERATED_NAME.fullmatch(other.detail) is not None
        return self.detail.upper() == (other.detail.upper() or "-")


class RefusedError(Exception):
    """One of the two programs would not run a model."""


def read_expected(path: Path) -> list[Event]:
    return [Event(*line.split("\t")) for line in path.read_text(encoding="utf-8").splitlines()]


def write_expected(path: Path, events: list[Event]) -> None:
    lines = ["\t".join(astuple(event)) + "\n" for event in events if event.kind in KINDS.values()]
    path.write_text("".join(lines), encoding="utf-8")


def is_seeded(model: Path) -> bool:
    """Such a model is run with ACT-R's generator."""
    return re.search(r"^[^;\n]*:seed \(", model.read_text(encoding="utf-8"), re.MULTILINE) is not None


def predicts_bold(model: Path) -> bool:
    return ":bold-inc " in model.read_text(encoding="utf-8")


def bold_events(responses: dict[str, list[str]]) -> list[Event]:
    """One for each buffer that has a response."""
    return [
        Event("inf", "BOLD", " ".join([name, *values]))
        for name, values in sorted(responses.items())
        if any(abs(float(value)) >= 0.00105 for value in values)
    ]


def read_results(folder: Path) -> list[Event]:
    """Each learned production with its utility, and the BOLD response, at the end."""
    learned = LEARNED.findall((folder / "learned.lisp").read_text(encoding="utf-8"))
    events = [Event("inf", "LEARNED", " ".join(found)) for found in learned]
    if (folder / "bold.csv").exists():
        columns = zip(
            *csv.reader((folder / "bold.csv").read_text(encoding="utf-8").splitlines()), strict=True
        )
        events += bold_events({name: values for name, *values in columns if name != "time"})
    return events


def run_cogspan(
    binary: Path, model: Path, seconds: float, folder: Path | None = None, bold: bool = False
) -> list[Event]:
    """With a `folder` for its results, it gives all that a live comparison has."""
    command = [str(binary), "run", str(model), "--time", str(seconds), "--trace", "jsonl"]
    command += ["--set", ":rng=mt19937"] if is_seeded(model) else []
    command += ["--productions", str(folder / "learned.lisp")] if folder else []
    command += ["--bold", str(folder / "bold.csv")] if folder and bold else []
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if run.returncode != 0:
        errors = [line for line in run.stderr.splitlines() if "error" in line]
        raise RefusedError(f"cogspan exited with {run.returncode}: {errors[0] if errors else run.stderr}")
    kinds = KINDS | LIVE_KINDS if folder else KINDS
    return [
        Event(f"{event['time']:.3f}", kinds[event["event"]], event.get("detail", "").rstrip())
        for event in map(json.loads, run.stdout.splitlines())
        if event["event"] in kinds
    ] + (read_results(folder) if folder else [])


def first_difference(expected: list[Event], actual: list[Event]) -> str | None:
    for wanted, got in zip_longest(expected, actual):
        if wanted is None or got is None or not wanted.allows(got):
            return f"ACT-R has {wanted or 'no more events'}, cogspan {got or 'no more events'}"
    return None
