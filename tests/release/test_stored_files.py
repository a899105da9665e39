"""What users stored with a release opens whole, and gives that release's values."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest

STATES = sorted(Path(__file__).parent.glob("*/states/**/*.json"))
OLD_NETWORK = "--set within_cs=1 --set beta_e=0.02 --set beta_i=0.1"  # the changelog's step


@pytest.fixture
def folder(release, tmp_path):
    return shutil.copytree(release / "results", tmp_path / "results")


@pytest.fixture
def command(cogspan, folder):
    # With no PATH there is no gnuplot, which would take most of the time.
    return lambda line: cogspan(*line.split(), cwd=folder, env={"PATH": ""})


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def assert_same_summary(new, old):
    """A later version may add rows and columns."""
    numbers = ["value", "n", "se"]
    levels = [name for name in rows(old)[0] if name not in numbers]

    def cells(path):
        return {
            (*(row[level] for level in levels), name): float(row[name])
            for row in rows(path)
            for name in numbers
            if row[name]
        }

    expected, actual = cells(old), cells(new)
    assert {key: actual.get(key) for key in expected} == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("program", ["cogspan", "cogspan-numerosity"])
@pytest.mark.parametrize("state", STATES, ids=lambda path: path.stem)
def test_a_state_goes_on_with_the_same_events(binary, state, program):
    options = ["--set", f":association={state.stem.split('-', 2)[2]}", "--load-state", state]
    run = [binary.with_name(program), "run", state.with_name("busy.lisp"), "--trace", "jsonl", "--time", "3"]
    trace = subprocess.run([*run, *options], capture_output=True, text=True, check=True)
    events = map(json.loads, trace.stdout.splitlines())
    kept = ["production-fired", "retrieved-chunk", "output", "output-key"]
    lines = [f"{e['time']:.3f} {e['event']} {e['detail']}".strip() for e in events if e["event"] in kept]
    assert lines == state.with_suffix(".expected").read_text().splitlines()


@pytest.mark.parametrize(
    ("line", "summary"),
    [
        ("simulate pairs.json --parameters pairs-fit/fit.json", "pairs-fitted.csv"),
        (
            "condition blocking.txt --learner rescorla-wagner --parameters blocking-fit/fit.json --runs 2",
            "blocking-fitted.csv",
        ),
        ("score span/trials.csv", "span/summary.csv"),
        ("score pairs/trials.csv --by block", "pairs/summary.csv"),
    ],
)
def test_fits_and_trials_give_the_releases_summary(command, folder, line, summary):
    command(f"{line} --out new")
    assert_same_summary(folder / "new/summary.csv", folder / summary)


@pytest.mark.parametrize("name", ["span", "pairs"])
@pytest.mark.parametrize("data", ["summary", "trials"])
def test_results_are_read_as_human_data(command, folder, name, data):
    """The same seed gives the same people, so any row that is misread shows as an error."""
    command(f"sweep {name}.json --vary :dat=0.05 --human {name}/{data}.csv --out new")
    compared = [row for row in rows(folder / "new/sweep.csv") if row["rmse"]]
    assert [float(row["rmse"]) for row in compared] == pytest.approx([0] * len(compared), abs=1e-9)
    accuracy = {"span": "position_accuracy", "pairs": "accuracy"}[name]
    points = sum(row["measure"] == accuracy for row in rows(folder / name / "summary.csv"))
    assert [int(row["points"]) for row in compared if row["measure"] == accuracy] == [points]


def test_a_conditioning_summary_gives_back_its_learning_rate(command, folder):
    learner = "--learner rescorla-wagner --free beta=0.05:0.6"
    command(f"fit blocking.txt {learner} --human blocking/summary.csv --out blocking-fit")
    fit = json.loads((folder / "blocking-fit/fit.json").read_text())
    assert fit["parameters"]["beta"]["estimate"] == pytest.approx(0.2, abs=1e-4)


def test_a_fit_of_the_network_says_that_its_defaults_have_changed(command, folder):
    fit = (folder / "blocking-fit/fit.json").read_text()
    network = fit.replace("rescorla-wagner", "attention-network").replace('"beta"', '"w"')
    (folder / "network.json").write_text(network)
    warning = "whose network had other defaults; for its results, --set within_cs=1"
    line = "condition blocking.txt --runs 1 --out new --parameters"
    assert warning in command(f"{line} network.json").stderr
    assert warning not in command(f"{line} blocking-fit/fit.json --learner rescorla-wagner").stderr


@pytest.mark.parametrize(
    ("line", "out"),
    [
        ("simulate span.json", "span"),
        ("simulate pairs.json", "pairs"),
        (f"condition blocking.txt --runs 2 --set beta=0.2 --set moments=60 {OLD_NETWORK}", "blocking"),
        ("sweep pairs.json --vary :rt=-2,-1", "pairs-sweep"),
    ],
)
def test_a_command_writes_its_own_folder_again(command, release, folder, line, out):
    command(f"{line} --out {out}")
    assert_same_summary(folder / out / "summary.csv", release / "results" / out / "summary.csv")
    # A file that the ledger does not vouch for would be set aside under another name.
    assert list((folder / out).glob("*.kept-*")) == []


def test_run_knows_the_releases_files_for_its_own(command, release, folder):
    shutil.copy(release / "states/format-1-fan.json", folder / "state.json")
    for option, name in [
        ("--save-state", "state.json"),
        ("--report", "run.html"),
        *(("--associations", f"links.{kind}") for kind in ["csv", "dot", "graphml"]),
    ]:
        before = (folder / name).read_bytes()
        command(f"run ferry.lisp --time 0.1 {option} {name}")
        assert (folder / name).read_bytes() != before
