"""The inspector, from Python."""

import gc
import re
import subprocess
import sys
from pathlib import Path

import cogspan as package
import pytest
from cogspan import actr

sys.path.insert(0, str(Path(__file__).parents[2] / "harness"))
from pages import Page, await_page, recorded_rows, start_browser, unpacked

COUNTER = """(define-model counter (chunk-type task n) (goal-focus (n 0))
    (p count =goal> n =n < n 3 !bind! =m (1+ =n) ==> =goal> n =m))"""


def firings(recording):
    steps = recorded_rows(recording.html(), "steps")
    return [step["at"] for step in steps if step["event"] == "production-fired"]


def test_a_simulation_records_what_the_program_does(cogspan, root, tmp_path):
    busy = root / "tests/release/0.2.0/states/busy.lisp"
    cogspan("inspect", busy, "--time", 5, "--seed", 3, "--out", tmp_path / "run.html")
    simulation = package.Simulation(busy, seed=3)
    recording = simulation.record()
    for _ in range(5):
        simulation.run(1)
        page = recording.html()  # looking changes nothing
    for table in ["candidates", "shares", "contenders"]:
        assert recorded_rows(page, table) == recorded_rows((tmp_path / "run.html").read_text(), table)


def test_an_experiment_gives_the_programs_page(cogspan, root, tmp_path):
    experiment = root / "models/list-memory/anderson1998.json"
    cogspan(
        "inspect",
        experiment,
        "--subject",
        2,
        "--list",
        3,
        "--set",
        ":ans=0.3",
        "--out",
        tmp_path / "run.html",
    )
    package.inspect(experiment, subject=2, list=3, parameters={":ans": 0.3}).save(tmp_path / "own.html")
    assert (tmp_path / "own.html").read_text() == (tmp_path / "run.html").read_text()
    with pytest.raises(package.InputError, match="there is no list 999"):
        package.inspect(experiment, list=999)


def test_a_recording_goes_on_through_resets_until_it_is_stopped():
    simulation = package.Simulation(text=COUNTER)
    with simulation.record() as recording:
        simulation.run(1)
        simulation.reset(parameters={":dat": 0.1})
        simulation.run(1)
    simulation.reset(parameters={":dat": 0.2})
    simulation.run(1)
    del simulation
    gc.collect()
    assert firings(recording) == [50, 100, 150, 250, 350, 450]
    assert [life["offset"] for life in recorded_rows(recording.html(), "lives")] == [0, 150]


def test_a_window_holds_in_each_life_and_a_new_recording_ends_the_old():
    simulation = package.Simulation(text=COUNTER)
    old, recording = simulation.record(), simulation.record(start=0.09, end=0.11)
    for _ in range(2):
        simulation.run(1)
        simulation.reset()
    assert len(firings(recording)) == 2
    assert firings(old) == []
    with pytest.raises(package.InputError, match="0 s or more"):
        simulation.record(start=-1)


def test_a_recording_cannot_change_during_a_run():
    simulation = package.Simulation(text=COUNTER)
    recording = simulation.record()
    simulation.schedule(0.07, recording.stop)
    with pytest.raises(package.InputError, match="while the simulation runs"):
        simulation.run(1)
    assert firings(recording) == [50]


def test_past_the_limit_the_run_goes_on_and_the_page_warns():
    simulation = package.Simulation(text=COUNTER.replace("< n 3", ""))
    recording = simulation.record()
    simulation.run(9000)
    assert simulation.buffer("goal") == {"n": 180_000}
    with pytest.warns(package.ModelWarning, match="window of time with start and end"):
        recording.html()


def test_a_rule_that_a_driver_starts_is_recorded_in_each_life(root):
    actr.call_command("clear-all")
    with actr.record() as recording:
        for rule in ["hebbian", "attention-network", "hebbian"]:
            actr.load_act_r_model(str(root / "tests/release/0.2.0/states/busy.lisp"))
            actr.set_parameter_value(":v", False)
            actr.set_parameter_value(":association", rule)
            actr.run(3)
            actr.call_command("clear-all")
    page = recording.html()
    lives = [life["step"] for life in recorded_rows(page, "lives")]
    taught = {sum(life <= lesson["step"] for life in lives) for lesson in recorded_rows(page, "lessons")}
    assert taught == {1, 2, 3}
    assert unpacked(page)["tracks"]["elements"]["keys"]["end"]["differences"]


def test_an_unchanged_script_gives_a_page_and_a_notebook_shows_one(root, environment, tmp_path):
    command = [
        sys.executable,
        "-m",
        "cogspan.actr",
        "--inspect",
        "run.html",
        root / "examples/actr/typing_task.py",
    ]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    simulation = package.Simulation(text=COUNTER)
    recording = simulation.record()
    simulation.run(1)
    (tmp_path / "notebook.html").write_text(f"<!DOCTYPE html><meta charset=utf-8>{recording._repr_html_()}")

    with start_browser() as browser:
        page = Page(browser)
        page.open(tmp_path / "run.html")
        page.press("/output-key\n")
        assert page.line == (0.511, "output-key t")
        assert page.texts("#screen text") == ["t"]
        browser.get((tmp_path / "notebook.html").as_uri())
        browser.switch_to.frame(0)
        await_page(browser)
        page.click("#production-on")
        page.click("#tab-flow")
        assert page.table("#pairs") == [["COUNT", "COUNT", "2", "next"]]
        assert page.complaints() == []


def test_the_manuals_example_runs(root, environment, tmp_path):
    (block,) = re.findall(r"```python\n(.*?)```", (root / "docs/do/inspector.md").read_text(), re.S)
    for folder in ("models", "examples"):
        (tmp_path / folder).symlink_to(root / folder)
    subprocess.run([sys.executable, "-c", block], cwd=tmp_path, env=environment, check=True)
    assert recorded_rows((tmp_path / "bread.html").read_text(), "retrievals")
    assert [part["number"] for part in recorded_rows((tmp_path / "list.html").read_text(), "parts")] == [3]


def test_a_failure_that_a_hook_decides_is_put_down_to_the_hook():
    simulation = package.Simulation(
        text="""(define-model m (sgp :esc t :rt -5 :retrieval-set-hook refuse) (chunk-type fact n)
        (add-dm (one n 1)) (p ask ?retrieval> state free buffer empty ==> +retrieval> n 1))"""
    )
    simulation.bind("refuse", lambda _: 0.5)
    recording = simulation.record()
    simulation.run(1)
    (retrieval,) = recorded_rows(recording.html(), "retrievals")
    assert retrieval["outcome"] == "failure, as :retrieval-set-hook decided"
    assert retrieval["outcome"] in simulation.explain()


def test_links_end_where_a_hook_takes_over_their_strengths():
    simulation = package.Simulation(
        text="""(define-model m (sgp :esc t :mas 2 :ga 1) (chunk-type fact of) (add-dm (cue) (one of cue))
        (goal-focus (of cue)) (p on =goal> ==>))"""
    )
    recording = simulation.record()
    simulation.run(0.1)
    simulation.command("sgp", ":sji-hook", lambda source, target: 9)
    simulation.run(0.1)
    strengths = unpacked(recording.html())["tracks"]["strengths"]
    values, lengths = strengths["changes"]["strength"]["numbers"], strengths["keys"]["end"]["differences"]
    assert lengths and set(lengths) == {2}
    assert [value is None for value in values] == [False, True] * len(lengths)
