import json
import resource
import signal
from pathlib import Path

import pytest

MODEL = Path(__file__).parents[2] / "release/0.1.0/states/busy.lisp"
RULES = ["fan", "hebbian", "bayesian", "attention-network"]


@pytest.fixture
def trace(cogspan):
    def run(rule, seconds, *arguments):
        options = ["--trace", "jsonl", "--time", seconds, "--set", f":association={rule}"]
        return cogspan("run", MODEL, *options, *arguments).stdout.splitlines()[:-1]

    return run


@pytest.fixture
def saved(trace, tmp_path):
    trace("hebbian", 3, "--save-state", tmp_path / "state.json")
    return tmp_path / "state.json"


@pytest.mark.parametrize("rule", RULES)
def test_run_save_load_and_run_on_equals_one_run(trace, tmp_path, rule):
    whole, state = tmp_path / "whole.json", tmp_path / "state.json"
    unbroken = trace(rule, 12, "--save-state", whole, "--associations", tmp_path / "whole.csv")
    assert {"output-key", "output-speech", "retrieved-chunk"} <= {
        json.loads(line)["event"] for line in unbroken
    }

    pieces = trace(rule, 0, "--save-state", state)
    for _ in range(32):
        pieces += trace(rule, 0.375, "--load-state", state, "--save-state", state)
    assert pieces == unbroken
    trace(rule, 0, "--load-state", state, "--associations", tmp_path / "pieces.csv")
    assert (tmp_path / "pieces.csv").read_text() == (tmp_path / "whole.csv").read_text()


def test_a_seed_gives_a_loaded_model_new_noise(trace, saved):
    seeded = trace("hebbian", 3, "--load-state", saved, "--seed", 9)
    assert seeded != trace("hebbian", 3, "--load-state", saved)
    assert seeded == trace("hebbian", 3, "--load-state", saved, "--set", ":seed=9")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged or cut short"),
        (lambda text: text.replace('"time":3000', '"time":3001'), "does not match its checksum"),
        (lambda text: text.replace('"format":5', '"format":6'), "format 6, from a newer cogspan"),
        (lambda text: '{"format": 1}', "not a saved state"),
        (lambda text: "[]", "not a saved state"),
        (lambda text: text.replace('"format":5', '"format":0'), "not a saved state"),
        (lambda text: text.replace('"model":"busy"', '"model":{}'), "not a saved state"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(cogspan, saved, damage, message):
    saved.write_text(damage(saved.read_text()))
    assert (
        message
        in cogspan("run", MODEL, "--set", ":association=hebbian", "--load-state", saved, status=1).stderr
    )


def test_a_state_that_another_program_has_laid_out_anew_still_loads(trace, saved):
    before = trace("hebbian", 3, "--load-state", saved)
    state = json.loads(saved.read_text(), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    saved.write_text(json.dumps(state, indent=2))
    assert trace("hebbian", 3, "--load-state", saved) == before


def test_a_mismatched_file_is_refused(cogspan, model, saved):
    assert 'saved from the model "busy"' in cogspan("run", model(""), "--load-state", saved, status=1).stderr
    for rule in ["fan", "bayesian"]:
        assert (
            ":association"
            in cogspan(
                "run", MODEL, "--set", f":association={rule}", "--load-state", saved, status=1
            ).stderr.partition("cannot load it")[2]
        )


def test_references_that_were_not_kept_cannot_be_used(cogspan, tmp_path):
    cogspan("run", MODEL, "--time", 3, "--set", ":ol=t", "--save-state", tmp_path / "state.json")
    assert (
        "use the same :bll and :ol"
        in cogspan("run", MODEL, "--load-state", tmp_path / "state.json", status=1).stderr
    )


def test_a_failed_write_leaves_the_earlier_state(cogspan, saved):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    before = saved.read_bytes()
    arguments = ["run", MODEL, "--time", 3, "--save-state", saved]
    done = cogspan(*arguments, status=1, preexec_fn=fill_disk, restore_signals=False)
    assert "cannot write it" in done.stderr
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_setting_wins_over_the_saved_value(cogspan, events, model, tmp_path):
    path = model(
        "(sgp :esc t :ul t) (defvar *n* 0) (p a ==> !bind! =n (incf *n*) !output! (=n)) (spp a :reward 1)"
    )
    load = ["--load-state", tmp_path / "state.json"]
    cogspan("run", path, "--time", 0.1, "--save-state", load[1])
    assert events(path, "output", "--time", 0.05, *load) == [(0.15, "3 ")]
    assert events(path, "output", "--time", 0.05, *load, "--set", "*n*=100") == [(0.15, "101 ")]
    assert "with utility 0.34" in cogspan("explain", path, "--at", 0.1, *load).stdout
    done = cogspan("explain", path, "--at", 0.1, *load, "--set", "a:u=5")
    assert "with utility 5;" in done.stdout
    assert "a:u starts from its setting, 5, in place of the saved run's 0.34" in done.stderr


def test_a_global_that_changed_only_in_case_is_saved(cogspan, events, model, tmp_path):
    path = model('(defvar *s* "a") (p a ==> !bind! =s *s* !output! (=s) !eval! (setf *s* "A"))')
    cogspan("run", path, "--time", 0.05, "--save-state", tmp_path / "state.json")
    assert events(path, "output", "--time", 0.05, "--load-state", tmp_path / "state.json") == [(0.1, '"A" ')]


def test_saving_keeps_a_files_permissions(trace, saved):
    saved.chmod(0o600)
    trace("hebbian", 1, "--save-state", saved)
    assert json.loads(saved.read_text())["state"]["time"] == 1000
    assert saved.stat().st_mode & 0o777 == 0o600


def test_no_other_output_replaces_a_state(cogspan, saved):
    before = saved.read_bytes()
    for option in ("--load-state", "--save-state"):
        assert "two options name" in cogspan("run", MODEL, option, saved, "--report", saved, status=1).stderr
    assert saved.read_bytes() == before
