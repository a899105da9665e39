import csv
import json
from pathlib import Path

import pytest

ECHO = Path(__file__).with_name("echo.lisp")


class Results:
    """What a command left in its output folder."""

    def __init__(self, folder, done):
        self.folder, self.stdout, self.stderr = folder, done.stdout, done.stderr

    def table(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def values(self, measure, column="value", **levels):
        rows = [row for row in self.table("summary.csv") if row["measure"] == measure]
        return [float(row[column]) for row in rows if all(row[k] == str(v) for k, v in levels.items())]

    def lists(self, trial_type="study", **levels):
        found = {}
        for row in self.table("trials.csv"):
            if row["trial_type"] == trial_type and all(row[k] == str(v) for k, v in levels.items()):
                key = row["subject"], row["list"]
                found[key] = found.get(key, "") + (row["item"] or "_")
        return list(found.values())

    def record(self):
        return json.loads((self.folder / "run.json").read_text())

    def files(self):
        return {
            str(p.relative_to(self.folder)): p.read_bytes() for p in self.folder.rglob("*") if p.is_file()
        }


@pytest.fixture
def lab(cogspan, tmp_path):
    """Runs a command in tmp_path. Gnuplot is hidden from it unless figures are wanted, which saves time."""

    def run(*arguments, out="out", status=0, figures=False, **options):
        environment = None if figures else {"PATH": str(tmp_path)}
        done = cogspan(*arguments, "--out", out, status=status, cwd=tmp_path, env=environment, **options)
        return Results(tmp_path / out, done)

    return run


@pytest.fixture
def simulate(lab, tmp_path):
    def run(design, *arguments, file=None, **options):
        experiment = {
            "format": 1,
            "task": "serial-recall",
            "model": str(ECHO),
            "subjects": 3,
            "design": design,
        }
        (tmp_path / "e.json").write_text(json.dumps(experiment | (file or {}), indent=1))
        return lab("simulate", "e.json", *arguments, **options)

    return run


@pytest.fixture
def score(lab, tmp_path):
    def run(text, *arguments, **options):
        (tmp_path / "data.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return lab("score", "data.csv", *arguments, **options)

    return run
