"""Sweeps and fits of a Python function, in place of an experiment file."""

import functools
import json
import os
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from cogspan import InputError, compare, fit, sweep
from dask.sizeof import sizeof
from distributed import Client, LocalCluster

pytestmark = pytest.mark.filterwarnings("ignore::cogspan.ModelWarning")

SIZES = [1, 2, 4, 6]
HUMAN = pd.DataFrame({"measure": "RT", "size": SIZES, "value": [400 + 40 * s for s in SIZES], "se": 4})
SLOPES = {"slope": [30, 40, 50]}
QUICK = {"human": HUMAN, "subjects": 2, "final_subjects": 4, "evaluations": 45}
same = functools.partial(pd.testing.assert_frame_equal, check_exact=True)


def scanning(parameters):
    """Two trials of each size, in a random order, with noise from both global generators."""
    sizes = random.sample(2 * SIZES, 8)
    times = parameters.get(":base", 400) + parameters["slope"] * np.array(sizes) + np.random.normal(0, 20, 8)
    return {"trial": range(8), "size": sizes, "RT": times}


def means(**changes):
    return {"size": SIZES, "RT": [440, 480, 560, 640]} | changes


def test_a_fit_recovers_known_values_and_can_be_compared_and_reused(tmp_path):
    options = {"human": HUMAN, "subjects": 4, "final_subjects": 20}
    fitted = fit(scanning, {"slope": (0, 100), ":base": (100, 900)}, out=tmp_path / "both", **options)
    for name, truth, width in [("slope", 40, 10), (":base", 400, 40)]:
        own = fitted.parameters.loc[name]
        assert own.low < truth < own.high < own.low + width and own.monte_carlo_error > 0
    assert fitted.comparisons.r_squared.item() > 0.99
    assert fitted.settings["scanning"] == pytest.approx(dict(fitted.parameters.estimate), rel=1e-5)
    assert json.loads((tmp_path / "both/fit.json").read_text())["format"] == 1

    fit(scanning, {":base": (100, 900)}, parameters={"slope": 20}, out=tmp_path / "slow", **QUICK)
    assert list(compare([tmp_path / "slow", tmp_path / "both"]).fit) == ["both", "slow"]
    seen = []
    sweep(lambda p: seen.append(p) or means(), {"x": [1]}, human=HUMAN, estimates=tmp_path / "both/fit.json")
    assert seen[0] == fitted.settings["scanning"] | {"x": 1}


def test_a_condition_can_be_held_out():
    assert list(fit(scanning, {"slope": (0, 100)}, hold_out="size=6", **QUICK).folds.points) == [1]


def test_values_keep_their_types_and_every_cell_has_the_same_seeds():
    calls = []

    def record(parameters, seed):
        calls.append((parameters, seed, random.random(), np.random.random()))
        return {"measure": "x", "value": 0}

    fixed = {"items": [1, 2], "on": False, "word": "7", "n": 3, "Reward": 1}
    states = random.getstate(), np.random.get_state()[1].tolist()
    sweep(record, {"Reward": iter([None, 2.0]), "k": "1:2:1"}, parameters=fixed, subjects=3)
    assert states == (random.getstate(), np.random.get_state()[1].tolist())
    cells = [fixed | {"Reward": reward, "k": k} for reward in (None, 2.0) for k in (1, 2)]
    assert repr([call[0] for call in calls[1::3]]) == repr(cells)  # after the pilot
    people = [call[1:] for call in calls[1:]]
    assert people == people[:3] * 4 and len(set(people)) == 3
    seed, *draws = people[0]
    assert draws == [random.Random(seed).random(), np.random.RandomState(seed).random()]


def test_each_form_of_a_table_gives_the_same_summary(tmp_path):
    def grouped(parameters):
        return pd.DataFrame(scanning(parameters)).groupby("size").RT.mean()

    def summary(parameters, name):
        return grouped(parameters).rename(name).reset_index().assign(measure="RT")

    forms = [grouped, functools.partial(summary, name="value"), functools.partial(summary, name="mean")]
    expected = sweep(scanning, SLOPES, human=HUMAN, subjects=3, out=tmp_path)
    assert expected.loss.idxmin() == 1
    assert (pd.read_csv(tmp_path / "summary.csv").se > 0).all()
    for form in forms:
        pd.testing.assert_frame_equal(sweep(form, SLOPES, human=HUMAN, subjects=3), expected)
        assert list(sweep(form, SLOPES, subjects=3)["mean"]) == pytest.approx(list(expected["mean"]))


def test_rows_are_pooled_by_their_n():
    table = {"measure": "gain / loss", "side": ["a", "b"], "value": [-1, -5], "n": [3, 1]}
    human = pd.DataFrame({"measure": ["gain / loss"], "value": [-2]})
    assert sweep(lambda _: table, {"x": [1]}, human=human, subjects=2).rmse.item() == 0


def test_a_file_of_means_is_read_with_the_usual_options(tmp_path):
    theirs = HUMAN.rename(columns={"size": "Set Size", "value": "mean"}).assign(study=1)
    pd.concat([theirs, theirs.assign(study=2, mean=0)]).to_csv(tmp_path / "data.csv", sep=";", index=False)
    options = {"human": tmp_path / "data.csv", "where": {"study": 1}, "subjects": 1}
    columns = {"size": "Set Size", "value": "mean"}
    with pytest.raises(
        InputError, match=re.escape("lacks the column 'study'; if that is no condition, give")
    ):
        sweep(scanning, SLOPES, columns=columns, **options)
    same(
        sweep(scanning, SLOPES, columns=columns | {"study": ""}, **options),
        sweep(scanning, SLOPES, human=HUMAN, subjects=1),
    )


def results(function, **where):
    fitted = fit(function, {"slope": (0, 100)}, **QUICK, **where)
    return pd.concat([fitted.parameters, sweep(function, SLOPES, human=HUMAN, subjects=3, **where)])


def process_number(_):
    return {"measure": "process", "value": os.getpid()}


def test_processes_give_the_same_results():
    local = results(scanning)
    same(results(scanning, jobs=2), local)
    with ProcessPoolExecutor(2) as pool:
        same(results(scanning, executor=pool), local)
    assert os.getpid() not in set(sweep(process_number, SLOPES, subjects=1, jobs=2)["mean"])


def test_dask_gives_the_same_results_and_its_threads_take_turns(environment, tmp_path):
    def sleepy(parameters):
        """The worker cannot import it. Two threads at once would take each other's random numbers."""
        time.sleep(0.001)
        noise = random.gauss(0, 9) + np.random.normal(0, 9, 4)
        return {"size": SIZES, "RT": 400 + parameters["slope"] * np.array(SIZES) + noise}

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **loopback) as scheduler,
        Client(scheduler) as client,
    ):
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
        command += ["--no-nanny", "--nthreads", "3", "--local-directory", tmp_path]
        with subprocess.Popen(command, cwd=tmp_path, env=environment) as worker:
            try:
                client.wait_for_workers(1, timeout=120)
                same(results(sleepy, executor=client.get_executor()), results(sleepy))
            finally:
                worker.kill()


def test_dask_takes_none_of_a_persons_random_numbers():
    def disturbed(parameters):
        sizeof(list(range(100)))  # samples the list, as a worker does beside its tasks
        return scanning(parameters)

    options = {"human": HUMAN, "subjects": 1}
    same(sweep(disturbed, SLOPES, **options), sweep(scanning, SLOPES, **options))


class Mortal:
    def __init__(self, last=None, shift=0):
        self.last, self.shift, self.calls = last, shift, 0

    def __call__(self, parameters):
        self.calls += 1
        if self.calls == self.last:
            raise KeyboardInterrupt
        return scanning(parameters | {":base": 400 + self.shift})


def test_a_sweep_resumes_unless_its_function_has_changed(tmp_path):
    options = {"human": HUMAN, "subjects": 2}
    with pytest.raises(KeyboardInterrupt):
        sweep(Mortal(last=6), SLOPES, out=tmp_path, **options)
    with pytest.raises(InputError, match="sweep.journal"):
        sweep(Mortal(shift=1), SLOPES, out=tmp_path, **options)
    same(sweep(rest := Mortal(), SLOPES, out=tmp_path, **options), sweep(Mortal(), SLOPES, **options))
    assert rest.calls == 1 + 2  # the pilot, and the last cell


def test_a_fit_resumes(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        fit(Mortal(last=43), {"slope": (0, 100)}, out=tmp_path, **QUICK)
    resumed = fit(rest := Mortal(), {"slope": (0, 100)}, out=tmp_path, **QUICK)
    same(resumed.parameters, fit(whole := Mortal(), {"slope": (0, 100)}, **QUICK).parameters)
    assert rest.calls == whole.calls - 40


def fails_late(parameters):
    return means() if parameters["slope"] < 50 else {}["my key"]


def test_an_exception_comes_out_as_itself():
    state = random.getstate()
    with ThreadPoolExecutor(2) as threads:
        for where in [{}, {"jobs": 2}, {"executor": threads}]:
            with pytest.raises(KeyError, match="my key"):
                sweep(fails_late, SLOPES, human=HUMAN, subjects=1, **where)
    assert random.getstate() == state


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (None, "function({'slope': 30}), with the seed"),
        (None, "must return a table, not None"),
        (0.5, "must return a table, not this float"),
        (pd.DataFrame(), "not an empty one"),
        ([440, 480], "needs a name of its own"),
        ({"size": SIZES, "rt": 1}, "no column 'RT', only size, rt"),
        ({"sise": SIZES, "RT": 1}, "lacks the column 'size'"),
        ({"size": SIZES[:3], "RT": 1}, "has no 'RT' at size=6"),
        (means(RT=[1, 2, 3, np.nan]), "not nan, in the row {'size': 6"),
        (means(RT=[1, 2, 3, np.inf]), "not inf"),
        (means(RT=[1, 2, 3, "4"]), "'RT' must be a number from -1e15 to 1e15, not '4'"),
        (means(size=[1, 2, 4, None]), "'size' is missing in the row"),
        ({"measure": "RT", "size": SIZES}, "no column 'value'"),
        ({"measure": "rt", "size": SIZES, "value": 1}, "has no 'RT' at size=1"),
        ({"measure": None, "size": SIZES, "value": 1}, "name must be a str"),
        ({"measure": "RT", "size": SIZES, "value": 1, "n": 0}, "'n' counts observations"),
        ({"measure": "RT", "size": 2 * SIZES, "value": 1}, "a measure twice"),
    ],
)
def test_a_bad_table_is_refused(table, message):
    with pytest.raises(InputError, match=re.escape(message)):
        sweep(lambda _: table, SLOPES, human=HUMAN)


@pytest.mark.parametrize(
    ("later", "message"),
    [
        ({"size": [1, 2, 3]}, "has 'x' at size=3, which its first lacked"),
        ({"size": [1]}, "lacks 'x' at size=2, which its first had"),
        ({"load": [1, 2]}, "has the conditions [load], but its first had [size]"),
    ],
)
def test_rows_that_change_are_refused(later, message):
    def changing(parameters):
        return {"measure": "x", "value": 1} | (later if parameters["slope"] == 50 else {"size": [1, 2]})

    with pytest.raises(InputError, match=re.escape(message) + "(?s:.*)with slope=50"):
        sweep(changing, SLOPES, subjects=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "a.lisp"}, "model= is for an experiment in a file"),
        ({"per_participant": True}, "per_participant= is for"),
        ({"free_each": {"x": (0, 1)}}, "free_each= is for"),
        ({"times": "gaps"}, "times= is for"),
        ({"hold_out": "people"}, "only of trial data"),
        ({"jobs": 2, "executor": ThreadPoolExecutor(1)}, "jobs= or executor="),
        ({"jobs": 2}, "define it at the top level"),
        ({"parameters": {"a=b": 1}}, "a str without '='"),
        ({"human": pd.DataFrame(means())}, "is compared with a summary"),
        ({"human": None}, "without human data"),
    ],
)
def test_an_option_that_does_not_suit_a_function_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        fit(lambda _: means(), {"slope": (0, 100)}, **QUICK | options)


def test_what_a_sweep_or_a_joint_fit_would_mistake_is_refused():
    with pytest.raises(InputError, match="its own column 'mean'"):
        sweep(scanning, {"mean": [1]})
    with pytest.raises(InputError, match="has a comma"):
        sweep(scanning, {"slope": ["a,b"]})
    with pytest.raises(InputError, match="fitted alone"):
        fit([scanning, "other.json"], {"slope": (0, 100)})


def test_the_manuals_example_finds_what_it_says(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"```python\n(.*?)```", (root / "docs/do/fitting.md").read_text(), re.S)
    exec(example, names := {})
    assert list(names["fitted"].parameters.estimate) == pytest.approx([0.4, 0.038], rel=0.02)
    assert (tmp_path / "scanning/report.html").exists()
