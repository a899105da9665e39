"""A fit counts each observation once, each person as one, and nothing that the data do not show."""

import csv
import json
from pathlib import Path

import pytest

PAIRS = "models/paired-associates/paired-associates.json"
TRUE_THRESHOLD = -1.864
SMALL = ["--free", ":rt=-3:0", "--subjects", 4, "--final-subjects", 10, "--evaluations", 45]
with Path(__file__).with_name("paired-associates.csv").open(newline="") as simulated:
    TRIALS = list(csv.DictReader(simulated))


@pytest.fixture
def save(tmp_path):
    def write(name, rows, columns=TRIALS[0]):
        with (tmp_path / name).open("w", newline="") as file:
            writer = csv.DictWriter(file, list(columns), extrasaction="ignore")
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / name

    return write


@pytest.fixture
def fit(cogspan, tmp_path):
    def run(*arguments):
        cogspan("fit", *arguments, "--out", tmp_path / "out", env={"PATH": ""})
        return json.loads((tmp_path / "out/fit.json").read_text())

    return run


def test_a_file_with_only_correct_gives_the_true_threshold(fit, save):
    found = fit(PAIRS, *SMALL, "--human", save("correct.csv", TRIALS, ["subject", "block", "correct"]))
    threshold = found["parameters"][":rt"]
    assert (
        TRUE_THRESHOLD - 0.15 < threshold["low"] < TRUE_THRESHOLD < threshold["high"] < TRUE_THRESHOLD + 0.15
    )
    assert found["points"] == 8


def test_the_likelihood_counts_each_trial_once(fit, save):
    flags = [PAIRS, *SMALL, "--human", save("all.csv", TRIALS)]
    chosen = ["--measure", "accuracy", "--measure", "correct_latency_s"]
    assert fit(*flags)["aic"] == fit(*flags, *chosen)["aic"]

    # A measure that is asked for by name is in the loss, but its trials are still counted once.
    plain = fit(*flags, *chosen)
    more = fit(*flags, *chosen, "--measure", "omission_rate", "--weight", "omission_rate=1e-12")
    assert more["points"] == plain["points"] + 8
    assert more["bic"] - more["aic"] == pytest.approx(plain["bic"] - plain["aic"])


def test_people_with_one_name_in_two_files_are_two(fit, save):
    young = [row for row in TRIALS if row["subject"] in ("1", "2")]
    old = [row | {"subject": int(row["subject"]) - 2} for row in TRIALS if row["subject"] in ("3", "4")]
    flags = [
        PAIRS,
        *SMALL,
        "--human",
        save("young.csv", young),
        "--human",
        save("old.csv", old),
        "--per-participant",
    ]
    assert list(fit(*flags)["participants"]) == ["young/1", "young/2", "old/1", "old/2"]
    assert list(fit(*flags, "--same-people")["participants"]) == ["1", "2"]


def test_blocks_that_count_from_0_are_refused_until_recoded(cogspan, fit, save, tmp_path):
    shifted = save("zero.csv", [row | {"block": int(row["block"]) - 1} for row in TRIALS])
    done = cogspan("fit", PAIRS, *SMALL, "--human", shifted, "--out", tmp_path / "out", status=1)
    assert "block '0', which the design lacks, and the design has '8'" in done.stderr
    recoded = fit(PAIRS, *SMALL, "--human", shifted, *(f"--recode=block:{n}={n + 1}" for n in range(8)))
    assert recoded["parameters"] == fit(PAIRS, *SMALL, "--human", save("one.csv", TRIALS))["parameters"]


def test_giving_up_does_not_lower_the_loss(cogspan, tmp_path):
    models = "models/serial-recall"
    flags = ["--model", f"{models}/chaining.lisp", "--vary", ":rt=3,5,5.5,9", "--subjects", 10]
    cogspan("sweep", f"{models}/anderson1998.json", *flags, "--out", tmp_path, env={"PATH": ""})
    with (tmp_path / "sweep.csv").open(newline="") as file:
        losses = {row[":rt"]: float(row["loss"]) for row in csv.DictReader(file)}
    assert min(losses, key=losses.get) == "3"
