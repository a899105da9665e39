"""Fits with known answers, which must not be confidently wrong under the default settings."""

import csv
import json
import random
import statistics

import pytest

BENCHMARK = "tools/benchmarks/recovery"
PATTERNING = [
    *["tests/tools/fit/patterning.txt", "--learner", "rescorla-wagner", "--set", "unique_cue=on"],
    *[
        "--human",
        "tests/tools/fit/patterning.csv",
        "--free",
        "beta=0.001:0.5",
        "--free",
        "beta_minus=0.001:0.5",
    ],
    *[
        "--free",
        "unique_cue.alpha=0:1",
        "--free",
        "response.scale=20:200",
        "--free",
        "response.offset=-20:50",
    ],
]


@pytest.fixture
def run(cogspan, tmp_path):
    def command(verb, *arguments):
        cogspan(verb, *arguments, "--out", tmp_path / verb, env={"PATH": ""})
        return tmp_path / verb

    return command


@pytest.fixture
def fit(run):
    return lambda *arguments: json.loads((run("fit", *arguments) / "fit.json").read_text())


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("seed", [15, 16, 17])
def test_both_optima_of_the_decay_are_given(run, fit, tmp_path, seed):
    experiment = f"{BENCHMARK}/decay-two-optima.json"
    data = run("simulate", experiment, "--set", ":bll=0.45", "--subjects", 30, "--seed", seed)
    found = fit(experiment, "--free", ":bll=0.05:0.95", "--human", data / "trials.csv")
    best, (rival,) = found["parameters"][":bll"], found["rivals"]
    lower, upper = sorted([best["estimate"], rival["parameters"][":bll"]["estimate"]])
    assert best["low"] < lower < 0.25 and 0.35 < upper < best["high"]
    assert 0.45 < best["high"] < 0.55
    assert any("rival optimum" in warning for warning in found["warnings"])
    assert rows(tmp_path / "fit/parameters.csv")[0]["caution"] == "has a rival"
    assert len(rows(tmp_path / "fit/rivals.csv")) == 1
    assert "The loss along each parameter" in (tmp_path / "fit/report.html").read_text()


def test_the_scale_of_patterning_is_pinned_down(fit):
    found = fit(*PATTERNING)
    scale = found["parameters"]["response.scale"]
    assert (scale["low"], scale["high"]) == pytest.approx((69, 80), abs=3)
    assert found["finished"]
    assert not any("cannot pin down" in warning for warning in found["warnings"])


def test_a_search_that_is_cut_short_says_so_and_does_not_blame_the_data(fit, tmp_path):
    found = fit(*PATTERNING, "--evaluations", 105)
    assert not found["finished"] and found["evaluations"] <= 105
    assert any("the search is unfinished" in warning for warning in found["warnings"])
    assert not any("cannot pin down" in warning for warning in found["warnings"])
    assert {row["caution"] for row in rows(tmp_path / "fit/parameters.csv")} == {"unfinished"}


@pytest.mark.parametrize(("people", "student_t"), [(3, 4.303), (5, 2.776), (7, 2.447), (8, 2.365)])
def test_the_interval_of_a_time_is_students_over_people_who_differ(run, fit, tmp_path, people, student_t):
    experiment = f"{BENCHMARK}/naming.json"
    trials = rows(run("simulate", experiment, "--subjects", people, "--seed", 7) / "trials.csv")
    chance = random.Random(people)
    shifts = {str(person + 1): chance.gauss(0, 0.1) for person in range(people)}
    times = {person: [] for person in shifts}
    lines = ["subject,word,correct,latency_s"]
    for row in trials:
        times[row["subject"]].append(float(row["latency_s"]) + shifts[row["subject"]])
        lines.append(f"{row['subject']},{row['word']},{row['correct']},{times[row['subject']][-1]}")
    (tmp_path / "people.csv").write_text("\n".join(lines))
    found = fit(experiment, "--free", "answer:at=0:1.5", "--human", tmp_path / "people.csv")
    own = found["parameters"]["answer:at"]
    error = statistics.stdev(map(statistics.mean, times.values())) / people**0.5
    assert (own["high"] - own["low"]) / 2 == pytest.approx(student_t * error, rel=0.15)


def test_aic_with_few_final_subjects_is_within_its_error_of_that_with_many(fit):
    fixed = ["models/serial-recall/eisenberg2019.json", "--free", ":ans=0.6819:0.6821", "--local"]
    fixed += ["--evaluations", 45, "--subjects", 1]
    many = fit(*fixed, "--final-subjects", 100)
    few = [fit(*fixed, "--final-subjects", 10, "--seed", seed) for seed in (1, 2, 3)]
    bias = statistics.mean(each["aic"] for each in few) - many["aic"]
    assert abs(bias) < statistics.mean(each["aic_error"] for each in few)
