"""`cogspan simulate` with several experiments."""

import csv
import json
from math import sqrt
from statistics import fmean

import pytest

SERIAL = "models/serial-recall"
TWO = [f"{SERIAL}/farrell2004.json", f"{SERIAL}/madigan1971.json"]
POSITIONAL = ["--model", f"{SERIAL}/positional.lisp"]


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def simulate(cogspan, tmp_path):
    def run(*arguments, out="out", status=0):
        options = ["--subjects", 3, "--out", tmp_path / out]
        return cogspan("simulate", *arguments, *options, env={"PATH": ""}, status=status)

    return run


def test_each_experiment_has_the_results_that_it_has_alone(simulate, tmp_path):
    said = simulate(*TWO).stdout
    simulate(TWO[1], out="alone")
    for name in ("trials.csv", "summary.csv"):
        assert rows(tmp_path / "out/experiments/madigan1971" / name) == rows(tmp_path / "alone" / name)

    alone = json.loads((tmp_path / "alone/run.json").read_text())["comparisons"]
    pooled = sqrt(fmean(each["rmse"] ** 2 for each in alone if each["direction"] != "both"))
    curves = [row for row in rows(tmp_path / "out/scoreboard.csv") if row["measure"] == "position_accuracy"]
    assert [(row["experiment"], row["points"]) for row in curves] == [
        ("farrell2004", "6"),
        ("madigan1971", "16"),
    ]
    assert float(curves[1]["rmse"]) == pytest.approx(pooled)

    errors = [float(row["rmse"]) for row in curves]
    means = ["position_accuracy", "associative", "2", f"{fmean(errors):.3f}", f"{max(errors):.3f}"]
    assert means in [line.split() for line in said.splitlines()]
    page = (tmp_path / "out/report.html").read_text()
    assert all(text in page for text in ("Farrell &amp; Lewandowsky", "Madigan (1971)", "Cautions"))
    assert (tmp_path / "out/figures/madigan1971-position_accuracy.gp").exists()


def test_several_models_stand_side_by_side(simulate, tmp_path):
    simulate(*TWO, *POSITIONAL, "--model", f"{SERIAL}/associative.lisp")
    scores = rows(tmp_path / "out/scoreboard.csv")
    assert [row["model"] for row in scores if row["experiment"] == "madigan1971"] == [
        "positional",
        "associative",
    ]


def test_a_model_that_lacks_one_experiments_points_has_no_mean(simulate):
    timed = [f"{SERIAL}/anderson1998.json", TWO[0]]
    said = simulate(*timed, "--model", f"{SERIAL}/chaining.lisp", "--set", ":rt=5").stdout
    assert ["latency_s", "chaining", "2"] in [line.split() for line in said.splitlines()]


def test_a_warning_in_the_results_names_no_outside_folder(cogspan, root, tmp_path):
    options = ["--model", root / "models/list-memory/simple.lisp", "--subjects", 1, "--out", "out"]
    cogspan("simulate", *(root / path for path in TWO), *options, cwd=tmp_path, env={"PATH": ""})
    for name in ("report.html", "experiments/farrell2004/run.json"):
        text = (tmp_path / "out" / name).read_text()
        assert "none of these is for simple.lisp" in text
        assert str(root) not in text


def test_an_experiment_that_is_left_out_leaves_no_old_results(simulate, tmp_path):
    simulate(*TWO, f"{SERIAL}/session.json")
    simulate(*TWO)
    assert {path.parent.name for path in (tmp_path / "out/experiments").glob("*/*")} == {
        "farrell2004",
        "madigan1971",
    }


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([TWO[0], "models/list-memory/farrell2004.json"], 2, "two experiments are named farrell2004"),
        ([*TWO, "--human", f"{SERIAL}/human/madigan1971.csv"], 2, "--human is for one experiment"),
        ([*TWO, "missing.json"], 1, "missing.json"),
    ],
)
def test_a_fault_is_found_before_anything_is_written(simulate, tmp_path, arguments, status, message):
    assert message in simulate(*arguments, status=status).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("first", "second"), [(TWO, TWO[:1]), (TWO[:1], TWO)])
def test_a_scoreboard_and_one_experiments_results_are_never_mixed(simulate, first, second):
    simulate(*first)
    assert "choose another output folder" in simulate(*second, status=1).stderr
