import csv
import json
import subprocess
import time

import pytest

SPAN = "tests/tools/fit/span.json"
QUICK = ["--evaluations", 45, "--resamples", 100]


@pytest.fixture(scope="module")
def recovery(cogspan, tmp_path_factory):
    """A fit of :ans to trials that were simulated with 0.42."""
    folder = tmp_path_factory.mktemp("recovery")
    cogspan("simulate", SPAN, "--set", ":ans=0.42", "--seed", 9, "--subjects", 100, "--out", folder / "data")
    human = ["--human", folder / "data/trials.csv", "--set", ":lf=0.1"]
    cogspan("fit", SPAN, "--free", ":ans=0.05:0.8", *human, "--subjects", 8, *QUICK, "--out", folder / "fit")
    return folder


def test_a_known_value_is_recovered_from_trials(recovery):
    fit = json.loads((recovery / "fit/fit.json").read_text())
    ans = fit["parameters"][":ans"]
    assert ans["estimate"] == pytest.approx(0.42, rel=0.1)
    assert 0.3 < ans["low"] < ans["estimate"] < ans["high"] < 0.55
    assert 0 < ans["monte_carlo_error"] < ans["high"] - ans["low"]
    assert fit["aic"] < fit["bic"]


def test_simulate_repeats_the_final_run_from_fit_json(cogspan, recovery, tmp_path):
    final = json.loads((recovery / "fit/fit.json").read_text())["experiments"]["span"]
    assert final["final_seed"] != 1
    cogspan(
        "simulate",
        SPAN,
        "--parameters",
        recovery / "fit/fit.json",
        "--seed",
        final["final_seed"],
        "--out",
        tmp_path,
    )
    assert (tmp_path / "summary.csv").read_text() == (recovery / "fit/summary.csv").read_text()


def test_more_final_subjects_make_aic_steadier(cogspan, tmp_path):
    errors = []
    for people in 10, 250:
        cogspan("fit", SPAN, "--free", ":ans=0.3:0.5", *QUICK, "--final-subjects", people, "--out", tmp_path)
        fit = json.loads((tmp_path / "fit.json").read_text())
        assert fit["experiments"]["span"]["final_subjects"] == people
        errors.append(fit["aic_error"])
    assert errors[0] > 2 * errors[1] > 0


def test_a_killed_fit_goes_on_from_where_it_was(cogspan, binary, root, tmp_path):
    command = ["fit", SPAN, "--free", ":ans=0.1:0.6", "--evaluations", "120", "--subjects", "4", "--out"]
    cogspan(*command, tmp_path / "unbroken", env={"PATH": ""})
    journal = tmp_path / "broken/fit.journal"
    with subprocess.Popen([binary, *command, journal.parent], cwd=root, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (journal.exists() and journal.read_bytes().count(b"\n") > 10):
            time.sleep(0.001)
        process.kill()
    left = journal.read_bytes()
    kept = left.count(b"\n") - 1
    assert (
        "it holds the results of `cogspan fit`"
        in cogspan("simulate", SPAN, "--out", journal.parent, status=1).stderr
    )
    assert f"resuming, with {kept} runs" in cogspan(*command, journal.parent, env={"PATH": ""}).stderr
    assert (journal.parent / "fit.json").read_text() == (tmp_path / "unbroken/fit.json").read_text()
    assert not journal.exists()

    # The runs of one fit are not taken for another's.
    journal.write_bytes(left)
    assert "resuming" not in cogspan(*command, journal.parent, "--set", ":lf=0.3", env={"PATH": ""}).stderr


def test_estimates_given_to_another_model_get_a_warning(cogspan, recovery, tmp_path):
    flags = [
        "--parameters",
        recovery / "fit/fit.json",
        "--model",
        "tests/tools/lab/echo.lisp",
        "--subjects",
        1,
    ]
    assert "but are given to echo.lisp" in cogspan("simulate", SPAN, *flags, "--out", tmp_path).stderr
    assert "but are given to echo.lisp" in (tmp_path / "run.json").read_text()


def test_a_fit_json_with_no_experiments_gives_its_shared_settings(cogspan, tmp_path):
    (tmp_path / "fit.json").write_text('{"format": 1, "settings": {":ans": 0.3}, "experiments": {}}')
    cogspan("simulate", SPAN, "--parameters", tmp_path / "fit.json", "--out", tmp_path / "out")
    assert json.loads((tmp_path / "out/run.json").read_text())["parameters"][":ans"] == 0.3


@pytest.mark.parametrize(
    "fields",
    [
        {"experiments": []},
        {"experiments": {"span": 1}},
        {"experiments": {"x": {}}},
        {"settings": {":ans": [1]}},
        {"format": "1"},
    ],
)
def test_a_fit_json_of_the_wrong_shape_gets_a_located_message(cogspan, tmp_path, fields):
    (tmp_path / "fit.json").write_text(json.dumps({"format": 1, "settings": {}, "experiments": {}} | fields))
    done = cogspan(
        "simulate", SPAN, "--parameters", tmp_path / "fit.json", "--out", tmp_path / "out", status=1
    )
    assert "fit.json:1:" in done.stderr


def test_designs_are_fitted_jointly_with_a_scale_for_each(cogspan, tmp_path):
    lines = ["measure,group,stimuli,presentation,value"]
    for group, scale in (("Rats", 40), ("Pigeons", 90)):
        (tmp_path / f"{group}.txt").write_text(f"{group} | 8A+\n")
        lines += [f"response,{group},A,{n + 1},{scale * (1 - 0.7**n)}" for n in range(8)]
    (tmp_path / "data.csv").write_text("\n".join(lines))
    learner = ["--learner", "rescorla-wagner", "--set", "context.alpha=0", "--set", "A.alpha=1"]
    free = ["--free", "beta=0.01:0.9", "--free-each", "response.scale=1:200"]
    cogspan(
        "fit", "Rats.txt", "Pigeons.txt", *learner, *free, "--human", "data.csv", "--out", "out", cwd=tmp_path
    )
    fit = json.loads((tmp_path / "out/fit.json").read_text())
    estimates = {name: fields["estimate"] for name, fields in fit["parameters"].items()}
    assert estimates == pytest.approx(
        {"beta": 0.3, "Rats/response.scale": 40, "Pigeons/response.scale": 90}, rel=1e-3
    )
    assert "response.scale" not in fit["settings"]
    assert float(fit["experiments"]["Rats"]["settings"]["response.scale"]) == estimates["Rats/response.scale"]

    (tmp_path / "Mice.txt").write_text("Mice | 2A+\n")
    flags = ["--parameters", "out/fit.json", "--vary", "lambda=1", "--learner", "rescorla-wagner"]
    done = cogspan("sweep", "Mice.txt", *flags, "--out", "mice", cwd=tmp_path)
    assert "Mice was not in this fit, so it gets only the values" in done.stderr
    assert (
        json.loads((tmp_path / "mice/sweep.json").read_text())["settings"]["beta"] == fit["settings"]["beta"]
    )


def test_condition_takes_a_fit_to_responses_below_zero(cogspan, tmp_path):
    (tmp_path / "d.txt").write_text("G | 2A+\n")
    (tmp_path / "data.csv").write_text("measure,presentation,value\nresponse,1,-1\nresponse,2,-0.7\n")
    learner = ["--learner", "rescorla-wagner"]
    fixed = ["--set", "context.alpha=0", "--set", "A.alpha=1", "--set", "response.offset=-1"]
    free = ["--free", "beta=0.01:0.9", "--human", "data.csv"]
    cogspan("fit", "d.txt", *learner, *fixed, *free, "--out", "fit", cwd=tmp_path)
    cogspan("condition", "d.txt", *learner, "--parameters", "fit/fit.json", "--out", "out", cwd=tmp_path)
    with open(tmp_path / "out/summary.csv", newline="") as file:
        assert [float(row["value"]) for row in csv.DictReader(file)] == pytest.approx([0, 0.3], abs=1e-3)


def test_each_participant_is_fitted_and_names_stay_text(cogspan, tmp_path):
    lines = []
    for name, factor in (("=quick", 0.5), ("<b>slow", 3)):
        cogspan("simulate", SPAN, "--set", f":lf={factor}", "--subjects", 1, "--out", tmp_path / "one")
        header, *trials = (tmp_path / "one/trials.csv").read_text().splitlines()
        lines += [name + line[line.index(",") :] for line in trials]
    (tmp_path / "two.csv").write_text("\n".join([header, *lines]))
    flags = ["--free", ":lf=0.1:5", "--measure", "latency_s", "--per-participant", "--subjects", 8, *QUICK]
    cogspan("fit", SPAN, "--human", tmp_path / "two.csv", *flags, "--out", tmp_path / "out")
    with open(tmp_path / "out/participants.csv", newline="") as file:
        estimates = {row["subject"]: float(row["estimate"]) for row in csv.DictReader(file)}
    assert estimates == pytest.approx({"'=quick": 0.5, "<b>slow": 3}, rel=0.25)
    assert "<b>slow" not in (tmp_path / "out/report.html").read_text()

    cogspan("fit", SPAN, "--free", ":ans=0.3:0.5", *QUICK, "--out", tmp_path / "out")
    assert not (tmp_path / "out/participants.csv").exists()


def test_a_parameter_that_the_data_say_nothing_of_gets_a_warning(cogspan, tmp_path):
    done = cogspan("fit", SPAN, "--free", ":syllable-rate=0.05:0.2", "--out", tmp_path)
    assert "warning: the data cannot pin down :syllable-rate between 0.05 and 0.2" in done.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--free", ":anz=0.1:0.5"], "did you mean ':ans'"),
        (["--free", ":ans=-1:0.5"], ":ans=-1"),
        (["--free", ":declarative-num-finsts=1:8"], "whole number"),
        (["--free", ":ans=0.1:0.5", "--per-participant"], "need trial data"),
        (["--free", ":ans=0.1:0.5", "--parameters", SPAN], "span.json: error: this is not the fit.json"),
        (["--free", ":ans=0.1:0.5", "--parameters", "LICENSE"], "LICENSE:1:1: error: this is not JSON"),
    ],
)
def test_a_bad_fit_leaves_nothing_behind(cogspan, tmp_path, flags, message):
    assert message in cogspan("fit", SPAN, *flags, "--out", tmp_path / "out", status=1).stderr
    assert not (tmp_path / "out").exists()
