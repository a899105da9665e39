"""Models are ranked by what their fits did not see."""

import csv
import json
import shutil
from pathlib import Path

import pytest

NAMING = "tools/benchmarks/recovery/naming.json"
QUIET = {"env": {"PATH": ""}}


@pytest.fixture(scope="module")
def fits(cogspan, tmp_path_factory):
    """The people differ from the model in :lf, which scales the words' times, and not in a constant."""
    folder = tmp_path_factory.mktemp("fits")
    cogspan("simulate", NAMING, "--set", ":lf=0.9", "--subjects", 10, "--out", folder / "data", **QUIET)
    flags = [NAMING, "--human", folder / "data/trials.csv", "--evaluations", 60, "--hold-out", "people"]
    for name, options in {
        "right": ["--free", ":lf=0.1:2"],
        "=again": ["--free", ":lf=0.1:2", "--seed", 2],
        "wrong": ["--free", "answer:at=0:2"],
    }.items():
        cogspan("fit", *flags, *options, "--out", folder / name, **QUIET)
    return folder


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_each_person_is_held_out_once(fits):
    folds = rows(fits / "right/folds.csv")
    assert [fold["held_out"] for fold in folds] == [f"people={n},{n + 5}" for n in range(1, 6)]
    written = json.loads((fits / "right/fit.json").read_text())["held_out"]
    assert written["loss"] == pytest.approx(sum(float(fold["loss"]) for fold in folds))
    assert {row["fold"] for row in rows(fits / "right/held_out.csv")} == set("12345")


def test_the_true_model_wins_and_ties_with_itself(cogspan, fits, tmp_path):
    said = cogspan("compare", "wrong", "right/fit.json", "=again", "--out", tmp_path, cwd=fits).stdout
    *best, worst = rows(tmp_path / "ranking.csv")
    assert {row["fit"] for row in best} == {"right", "'=again"}
    assert worst["fit"] == "wrong"
    assert float(worst["held_out_gap"]) > 3 * float(worst["held_out_gap_error"]) > 0
    assert "is better than wrong." in said and "cannot be told apart" in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--hold-out", "people", "--measure", "latency_s"], "scores other figures than right does"),
        (["--hold-out", "people", "--objective", "wls"], "scores other figures than right does"),
        (["--hold-out", "word"], "does not hold out what right does"),
        ([], "does not hold out what right does"),
    ],
)
def test_fits_whose_scores_differ_in_kind_are_refused(cogspan, fits, tmp_path, options, message):
    flags = [NAMING, "--human", fits / "data/trials.csv", "--evaluations", 45, "--free", ":lf=0.1:2"]
    cogspan("fit", *flags, *options, "--out", tmp_path / "other", **QUIET)
    done = cogspan("compare", "right", tmp_path / "other", "--out", tmp_path / "out", cwd=fits, status=1)
    assert message in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_fit_of_the_first_release_must_be_made_again(cogspan, root, fits, tmp_path):
    old = shutil.copytree(root / "tests/release/0.1.0/results/pairs-fit", tmp_path / "old")
    assert "fit again" in cogspan("compare", old, fits / "right", "--out", tmp_path / "out", status=1).stderr


@pytest.fixture
def two_experiments(cogspan, root, tmp_path):
    """Copies of the experiment, each with its own people."""
    experiment = json.loads((root / NAMING).read_text())
    for name in ("naming.lisp", "naming.csv"):
        shutil.copy(root / Path(NAMING).with_name(name), tmp_path)
    for seed, name in enumerate(["first", "second"]):
        cogspan(
            "simulate", NAMING, "--subjects", 4, "--seed", seed, "--out", tmp_path / f"{name}-data", **QUIET
        )
        (tmp_path / f"{name}.json").write_text(json.dumps(experiment | {"human": f"{name}-data/trials.csv"}))
    flags = ["first.json", "second.json", "--hold-out", "experiments", "--evaluations", 60]
    return lambda *more, **options: cogspan("fit", *flags, *more, cwd=tmp_path, **QUIET, **options)


def test_parameters_that_saw_a_held_out_experiment_are_told_of(cogspan, two_experiments, tmp_path):
    two_experiments("--free", ":lf=0.1:2", "--out", "shared")
    said = two_experiments("--free", ":lf=0.1:2", "--free-each", "answer:at=0:2", "--out", "own").stderr
    assert "has its own parameters fitted to it" in said
    assert "not fair" in cogspan("compare", "shared", "own", "--out", "out", cwd=tmp_path, status=1).stderr
    assert (
        "no estimate would be tested"
        in two_experiments("--free-each", ":lf=0.1:2", "--out", "out", status=1).stderr
    )


def test_data_that_two_experiments_share_cannot_be_held_out_with_one(two_experiments):
    done = two_experiments(
        "--free", ":lf=0.1:2", "--human", "first-data/trials.csv", "--out", "out", status=1
    )
    assert "would still see the same rows of first-data/trials.csv" in done.stderr


def test_a_mean_over_all_levels_is_out_of_sight_when_one_is_held_out(cogspan, tmp_path):
    (tmp_path / "words.csv").write_text(
        "measure,word,value,se\nlatency_s,ant,1.3,0.01\nlatency_s,cow,1.4,0.01\n"
    )
    estimates = []
    for mean in (1, 3):
        (tmp_path / "mean.csv").write_text(f"measure,value,se\nlatency_s,{mean},0.01\n")
        human = ["--human", tmp_path / "words.csv", "--human", tmp_path / "mean.csv"]
        flags = ["--free", "answer:at=0:3", "--hold-out", "word=cow", "--evaluations", 45]
        cogspan("fit", NAMING, *human, *flags, "--out", tmp_path / "out", **QUIET)
        estimates.append(
            json.loads((tmp_path / "out/fit.json").read_text())["held_out"]["folds"][0]["estimates"]
        )
    assert estimates[0] == estimates[1]


def test_a_held_out_figure_near_zero_weighs_no_more_than_the_others(cogspan, tmp_path):
    (tmp_path / "d.txt").write_text("G | 3A+\n")
    (tmp_path / "data.csv").write_text(
        "measure,presentation,value\nresponse,1,0.001\nresponse,2,0.3\nresponse,3,0.51\n"
    )
    fixed = ["--set", "context.alpha=0", "--set", "A.alpha=1", "--learner", "rescorla-wagner"]
    flags = ["--free", "beta=0.01:0.9", "--human", "data.csv", "--hold-out", "presentation=1"]
    cogspan("fit", "d.txt", *fixed, *flags, "--out", "out", cwd=tmp_path, **QUIET)
    # A miss of 0.001, against a fifth of the three figures' standard deviation.
    assert float(rows(tmp_path / "out/folds.csv")[0]["loss"]) == pytest.approx(
        (0.001 / 0.04177) ** 2, rel=0.01
    )


def test_each_fold_has_people_of_every_group(cogspan, tmp_path):
    lines = [f"{n},{'ant' if n % 2 else 'cow'},1,1.{n}{k}" for n in range(1, 9) for k in range(3)]
    (tmp_path / "data.csv").write_text("\n".join(["subject,word,correct,latency_s", *lines]))
    flags = ["--free", "answer:at=0:3", "--hold-out", "people", "--folds", 2, "--evaluations", 45]
    cogspan("fit", NAMING, "--human", tmp_path / "data.csv", *flags, "--out", tmp_path / "out", **QUIET)
    assert [fold["held_out"] for fold in rows(tmp_path / "out/folds.csv")] == [
        "people=1,5,2,6",
        "people=3,7,4,8",
    ]


def test_a_gap_whose_error_is_unknown_is_not_called_a_tie(cogspan, fits, tmp_path):
    flags = [NAMING, "--human", fits / "data/trials.csv", "--evaluations", 45, "--final-subjects", 1]
    for name, free in {"a": ":lf=0.1:2", "b": "answer:at=0:2"}.items():
        assert (
            "too few people to tell its noise"
            in cogspan("fit", *flags, "--free", free, "--out", tmp_path / name, **QUIET).stderr
        )
    assert "error is unknown" in cogspan("compare", "a", "b", "--out", "out", cwd=tmp_path).stdout
