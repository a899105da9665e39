"""The benchmark experiments of models/list-memory."""

import csv
import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "models/list-memory"
HUMAN = sorted((FOLDER / "human").glob("*.csv"))


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("human", HUMAN, ids=lambda path: path.stem)
def test_every_figure_is_compared_and_the_trials_score_alike(cogspan, tmp_path, human):
    no_gnuplot = {"PATH": ""}
    options = ["--model", FOLDER / "simple.lisp", "--subjects", 12, "--out", tmp_path]
    done = cogspan("simulate", FOLDER / f"{human.stem}.json", *options, env=no_gnuplot)
    assert done.stderr.count("warning") == done.stderr.count("none of these is for simple.lisp")
    record = json.loads((tmp_path / "run.json").read_text())
    compared = [one for one in record["comparisons"] if one["direction"] != "both"]
    figures = [row for row in rows(human) if row["measure"] != "cognitive_load"]
    assert sum(one["points"] for one in compared) == len(figures)
    assert all(one["rmse"] is not None for one in compared)
    assert all(record["data_sets"][human.stem][key] for key in ["source", "cautions"])

    cogspan("score", tmp_path, "--by", "condition", "--out", tmp_path / "scored", env=no_gnuplot)
    assert rows(tmp_path / "scored/summary.csv") == rows(tmp_path / "summary.csv")


def test_the_walk_throughs_files_are_what_their_script_makes(binary, tmp_path):
    example = ROOT / "examples/psychopy"
    subprocess.run([example / "make_data.py", "--cogspan", binary, "--out", tmp_path], check=True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        path.name: path.read_bytes() for path in (example / "data").iterdir()
    }
