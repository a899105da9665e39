"""Sweeps and fits on Dask: a real scheduler and two worker processes, all on loopback."""

import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import pytest
from cogspan import fit, simulate, sweep
from distributed import Client, LocalCluster, get_task_stream

SPAN = Path(__file__).parents[1] / "fit/span.json"

pytestmark = pytest.mark.filterwarnings("ignore::cogspan.ModelWarning")


@pytest.fixture(scope="module")
def cluster(environment, tmp_path_factory):
    """The client, and the workers' processes. They run in a folder of their own, without the inputs."""
    nowhere = tmp_path_factory.mktemp("workers")
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with (
        LocalCluster(n_workers=0, **loopback) as scheduler,
        Client(scheduler) as client,
        ExitStack() as stack,
    ):
        command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
        command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
        command += ["--no-nanny", "--nthreads", "1", "--local-directory", nowhere]
        workers = []
        for _ in range(2):
            workers.append(stack.enter_context(subprocess.Popen(command, cwd=nowhere, env=environment)))
            stack.callback(workers[-1].kill)
        client.wait_for_workers(2, timeout=120)
        yield client, workers


@pytest.fixture
def experiment(root, tmp_path, monkeypatch):
    """A relative path, which means nothing where the workers are."""
    shutil.copytree(root / "models/serial-recall", tmp_path / "models/serial-recall")
    (tmp_path / "tests/tools/fit").mkdir(parents=True)
    shutil.copy(SPAN, tmp_path / "tests/tools/fit")
    monkeypatch.chdir(tmp_path)
    return "tests/tools/fit/span.json"


def test_participants_fitted_on_workers_equal_local_ones(cluster, experiment):
    people = simulate(experiment, parameters={":lf": 2}, subjects=3).trials
    options = {"human": people, "per_participant": True, "evaluations": 45, "resamples": 100}
    local = fit(experiment, {":lf": (0.1, 5)}, **options)
    remote = fit(experiment, {":lf": (0.1, 5)}, executor=cluster[0].get_executor(), **options)
    assert local.participants.estimate.nunique() == 3
    pd.testing.assert_frame_equal(remote.participants, local.participants, check_exact=True)


def test_the_runs_of_a_fit_and_of_its_folds_are_made_on_workers(cluster, experiment):
    people = simulate(experiment, parameters={":lf": 2}, subjects=4).trials
    options = {"human": people, "hold_out": "people", "folds": 2, "evaluations": 45}
    local = fit(experiment, {":lf": (0.1, 5)}, **options)
    with get_task_stream(cluster[0]) as tasks:
        remote = fit(experiment, {":lf": (0.1, 5)}, executor=cluster[0].get_executor(), **options)
    assert len(tasks.data) > 60
    pd.testing.assert_frame_equal(remote.parameters, local.parameters, check_exact=True)
    pd.testing.assert_frame_equal(remote.folds, local.folds, check_exact=True)


def test_a_sweep_that_loses_a_worker_midway_equals_a_local_one(cluster, experiment):
    client, workers = cluster
    vary, journal = {":ans": "0.1:0.6:0.01"}, Path("remote/sweep.journal")
    lines_at_kill = []

    def kill_midway():
        while not journal.exists() or journal.read_bytes().count(b"\n") < 8:
            time.sleep(0.002)
        workers[0].kill()
        lines_at_kill.append(journal.read_bytes().count(b"\n"))

    threading.Thread(target=kill_midway, daemon=True).start()
    remote = sweep(experiment, vary, executor=client.get_executor(), out="remote")
    assert lines_at_kill[0] < 51 and workers[0].wait() != 0
    pd.testing.assert_frame_equal(remote, sweep(experiment, vary, out="local"), check_exact=True)
    for name in ("sweep.csv", "summary.csv", "report.html"):
        assert Path("remote", name).read_bytes() == Path("local", name).read_bytes()


def test_a_sweep_whose_executor_fails_resumes_without_repeating_a_cell(tmp_path):
    class Unreliable(ThreadPoolExecutor):
        def __init__(self, lost):
            super().__init__(1)
            self.lost, self.cells = lost, []

        def submit(self, work, *arguments):
            self.cells.append(int(arguments[-1]))
            return super().submit(self.fail if self.cells[-1] >= self.lost else work, *arguments)

        def fail(self, *arguments):
            raise ConnectionError

    vary = {":ans": [0.1, 0.2, 0.3, 0.4]}
    with pytest.raises(ConnectionError), Unreliable(lost=2) as executor:
        sweep(SPAN, vary, subjects=1, executor=executor, out=tmp_path)
    with Unreliable(lost=4) as executor:
        resumed = sweep(SPAN, vary, subjects=1, executor=executor, out=tmp_path)
    assert executor.cells == [2, 3]
    pd.testing.assert_frame_equal(resumed, sweep(SPAN, vary, subjects=1))
