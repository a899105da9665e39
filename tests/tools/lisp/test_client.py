"""The Lisp client, which stands for ACT-R's load file."""

import subprocess
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[2] / "harness"))
from drivers import BENCHMARK_RESULTS, TYPED, assert_runs_as_the_program_does, conformance_batches, lives
from pages import recorded_rows


@pytest.fixture(scope="module")
def lisp(binary):
    def run(*options):
        command = ["sbcl", "--noinform", "--no-userinit", "--non-interactive"]
        command += ["--load", binary.parent / "lisp/cogspan.lisp", *options]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    return run


def test_the_example_gives_what_act_r_gives_and_no_more(lisp, root):
    done = lisp("--load", root / "examples/actr/typing-task.lisp")
    assert (done.stdout.splitlines(), done.stderr) == (TYPED, "")


def test_drivers(lisp):
    assert lisp("--load", Path(__file__).with_name("drivers.lisp")).stdout.splitlines()[-1] == "0 failed"


@pytest.mark.parametrize("models", conformance_batches(), ids=lambda models: models[0].stem)
def test_a_model_built_by_commands_runs_as_a_compiled_one(cogspan, lisp, models):
    pairs = " ".join(f'("{model}" {resets})' for model, resets in lives(models))
    done = lisp(
        "--eval",
        f"""(loop for (path resets) in '({pairs})
                  do (clear-all) (load path) (dotimes (i resets) (reset)) (sgp :v t :trace-detail medium)
                     (format t "~&@@run~%") (run 10) (format t "~&@@end~%"))""",
    )
    assert_runs_as_the_program_does(cogspan, models, done.stdout)


@pytest.mark.parametrize("name", BENCHMARK_RESULTS)
def test_a_benchmarks_experiment_gives_what_act_r_gives(lisp, root, name):
    people = '(progn (sgp :seed (5 0)) (format t "~{~a ~}" (list (person) (person) (get-time))))'
    done = lisp("--load", root / f"tools/benchmarks/experiments/{name}.lisp", "--eval", people)
    assert done.stdout.split() == BENCHMARK_RESULTS[name].split()


def test_a_driver_is_recorded_for_the_inspector(lisp, root, tmp_path):
    save = f'(save-recording "{tmp_path}/run.html")'
    lisp("--eval", "(record-run)", "--load", root / "examples/actr/typing-task.lisp", "--eval", save)
    page = (tmp_path / "run.html").read_text()
    keys = [step["detail"] for step in recorded_rows(page, "steps") if step["event"] == "output-key"]
    assert keys == [line[0] for line in TYPED]
