"""Results are never lost, mixed or made to give away a path."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time

import pytest

QUICK_FIT = ["--free", ":lf=0.05:0.5", "--evaluations", 45, "--resamples", 100]


def test_without_gnuplot_one_line_says_so(simulate):
    out = simulate({"lengths": [2]})
    assert [line for line in out.stderr.splitlines() if "gnuplot" in line] == out.stderr.splitlines()[:1]
    assert {"trials.csv", "summary.csv", "run.json", "report.html"} <= set(out.files())


def test_bad_input_and_a_full_disk_leave_earlier_results_whole(simulate):
    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    before = simulate({"lengths": [2]}).files()
    assert simulate({"lengths": [3]}, "--set", ":lf=x", status=1).files() == before
    failed = simulate({"lengths": [5]}, status=1, preexec_fn=little_room)
    assert "cannot write it" in failed.stderr
    assert failed.files() == before


def test_a_killed_run_leaves_earlier_results_whole_and_the_next_tidies_up(simulate, binary, tmp_path):
    out = simulate({"lengths": [9]})
    before = out.files()
    command = [binary, "simulate", "e.json", "--subjects", "1000000", "--jobs", "1", "--out", "out"]
    with subprocess.Popen(command, cwd=tmp_path) as run:
        while run.poll() is None and not list(out.folder.glob(".cogspan-unfinished-*")):
            time.sleep(0.01)
        run.kill()
    assert run.returncode == -signal.SIGKILL
    assert out.files() == before
    simulate({"lengths": [9]})
    assert not list(out.folder.glob(".cogspan-unfinished-*"))


def test_users_files_are_kept_and_our_stale_figures_are_not(simulate):
    out = simulate({"lengths": [2]}, figures=True)
    for name in "notes.txt", "figures/mine.svg", "figures/latency_s.svg", "summary.csv":
        (out.folder / name).write_text("mine")
    again = simulate({"lengths": [3]})
    mine = {name for name, contents in again.files().items() if contents == b"mine"}
    assert mine == {"notes.txt", "figures/mine.svg", "figures/latency_s.svg", "summary.kept-1.csv"}
    assert "kept as summary.kept-1.csv" in again.stderr
    assert not {"figures/list_accuracy.svg", "figures/list_accuracy.pdf"} & set(again.files())


def test_an_input_is_never_replaced(simulate):
    before = simulate({"lengths": [2]}).files()
    out = simulate({"lengths": [2]}, "--human", "out/summary.csv", status=1)
    assert "it is one of the inputs" in out.stderr
    assert out.files() == before


@pytest.fixture
def jobs(simulate, tmp_path, root):
    """Each command's arguments, with every path absolute."""
    simulate({"lengths": [2]}, out="people")
    (tmp_path / "d.txt").write_text("G | 2A+\n")
    (tmp_path / "wide.csv").write_text("presented,recalled\nab,ab\n")
    shutil.copy(root / "tests/tools/lab/echo.lisp", tmp_path)
    study = [tmp_path / "e.json", "--human", tmp_path / "people/trials.csv", "--human", tmp_path / "wide.csv"]
    return {
        "simulate": [
            *study,
            "--model",
            tmp_path / "echo.lisp",
            "--model",
            root / "tests/tools/lab/echo.lisp",
        ],
        "score": [tmp_path / "wide.csv", "--human", tmp_path / "people/summary.csv"],
        "condition": [tmp_path / "d.txt", "--learner", "pearce"],
        "sweep": [*study, "--vary", ":lf=0.1"],
        "fit": [*study, *QUICK_FIT, "--per-participant"],
    }


def test_what_one_command_wrote_another_does_not_replace(lab, jobs):
    for first in jobs:
        before = lab(first, *jobs[first], out=first).files()
        for second in jobs.keys() - {first}:
            refused = lab(second, *jobs[second], out=first, status=1)
            assert f"it holds the results of `cogspan {first}`" in refused.stderr
            assert refused.files() == before


def test_no_result_holds_a_folder_and_each_holds_the_warnings(lab, jobs, tmp_path, root):
    for command, arguments in jobs.items():
        out = lab(command, *arguments, out=tmp_path / command)
        files = {name: contents.decode() for name, contents in out.files().items()}
        assert [name for name, text in files.items() if tmp_path.name in text or str(root) in text] == []
        (record,) = (json.loads(text) for name, text in files.items() if name.endswith(".json"))
        printed = [line.split(": ")[-1] for line in out.stderr.splitlines() if not line.startswith(" ")]
        assert sorted(warning.split(": ")[-1] for warning in record["warnings"]) == sorted(printed)
        assert files["report.html"].split("Assumptions and warnings")[1].split("</ul>")[0].count(
            "<li>"
        ) == len(printed)


def test_figures_are_drawn_whatever_the_users_terminal_and_levels(cogspan, tmp_path):
    (tmp_path / "d.csv").write_text("c,correct\n100000000000000000,1\n100000000000000016,0\n")
    cogspan("score", "d.csv", "--by", "c", "--out", "out", cwd=tmp_path, env=os.environ | {"GNUTERM": "qt"})
    assert "100000000000000016" in (tmp_path / "out/figures/accuracy.svg").read_text()


@pytest.mark.parametrize(
    "script",
    [
        "echo broken >&2; exit 1",
        "echo '<svg>' > accuracy.svg; echo %%EOF > accuracy.pdf",
        "echo '<svg></svg>' > accuracy.svg",
    ],
)
def test_a_figure_that_cannot_be_drawn_costs_no_result(score, tmp_path, script):
    (tmp_path / "gnuplot").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "gnuplot").chmod(0o755)
    out = score("correct\n1\n0\n")
    assert out.values("accuracy") == [0.5]
    assert "the figure accuracy is left out" in out.record()["warnings"][-1]
    assert {path.name for path in out.folder.glob("figures/*")} == {"accuracy.gp", "accuracy.csv"}


def test_a_kill_at_any_rename_leaves_the_old_results_or_the_new(simulate, lab, binary, tmp_path):
    def results(folder):
        return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    old = results(simulate({"lengths": [2]}, out="old").folder)
    new = results(simulate({"lengths": [3]}, out="new").folder)
    outcomes = set()
    for count in [*range(1, 12), *range(12, 40, 4)]:
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        shutil.copytree(tmp_path / "old", tmp_path / "out")
        kill = ["-f", "-o", os.devnull, "-e", f"inject=/^rename:signal=KILL:when={count}"]
        command = [shutil.which("strace"), *kill, binary, "simulate", "e.json", "--out", "out"]
        subprocess.run(
            command, cwd=tmp_path, env={"PATH": "", "ASAN_OPTIONS": "detect_leaks=0"}, capture_output=True
        )
        # This kills both the command and the process that moves its files. The next command finishes.
        lab("simulate", "e.json", "--set", ":lf=x", status=1)
        found = results(tmp_path / "out")
        assert found in (old, new)
        outcomes.add(found == new)
    assert outcomes == {False, True}
