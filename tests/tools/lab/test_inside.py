"""`run` and `explain` inside an experiment, and where warnings and errors say that they came from."""

import csv
import json
import re
from pathlib import Path

import pytest

ECHO = Path(__file__).with_name("echo.lisp").read_text()
NOISY = {":ans": 0.6, ":bll": 0.5, ":rt": -0.7}
# Its choice depends on noise, and on the rewards of earlier trials.
CHOOSER = """(define-model chooser (sgp :esc t :ul t :egs 1 :randomize-time t)
  (p look =visual-location> ?visual> state free ==> +visual> cmd move-attention screen-pos =visual-location)
  (p left =visual> ?visual> buffer requested ==> +manual> cmd press-key key "f")
  (p right =visual> ?visual> buffer requested ==> +manual> cmd press-key key "j"))"""
# The second key is asked for while the first is being pressed, and a third production fires before either.
HASTY = """(define-model hasty
  (chunk-type task step) (define-chunks (task step 1)) (goal-focus task)
  (p look =visual-location> ?visual> state free ==> +visual> cmd move-attention screen-pos =visual-location)
  (p first =goal> step 1 =visual> value "7" ==> =goal> step 2 +manual> cmd press-key key "t")
  (p second =goal> step 2 ?manual> preparation free ==> =goal> step 3 +manual> cmd press-key key "r")
  (p innocent =goal> step 3 ==> =goal> step 4))"""


@pytest.fixture
def inside(cogspan, tmp_path):
    return lambda command, *arguments, **options: cogspan(
        command, "e.json", *arguments, cwd=tmp_path, **options
    )


@pytest.fixture
def trace(inside):
    def run(*arguments):
        return list(map(json.loads, inside("run", "--trace", "jsonl", *arguments).stdout.splitlines()))

    return run


@pytest.fixture
def lists(simulate, tmp_path):
    def run(*arguments, model=ECHO, parameters=NOISY, status=0, **design):
        (tmp_path / "m.lisp").write_text(model)
        file = {"model": "m.lisp", "parameters": parameters}
        return simulate({"lengths": [3, 5], "lists": 2} | design, *arguments, file=file, status=status)

    return run


@pytest.fixture
def trials(simulate, tmp_path):
    def run(*arguments, **design):
        (tmp_path / "t.csv").write_text("phase,scored,show,key\n1,no,p,f\n2,yes,a,f\n2,yes,b,j\n")
        (tmp_path / "m.lisp").write_text(CHOOSER)
        usual = {"trials": "t.csv", "stimuli": [{"text": "$show"}], "correct": "$key", "conditions": ["show"]}
        usual |= {"phase": "$phase", "scored": "$scored", "blocks": 2}
        return simulate(usual | design, *arguments, file={"task": "trials", "model": "m.lisp"})

    return run


def keys(events):
    return [(event["time"], event["detail"]) for event in events if event["event"] == "output-key"]


@pytest.mark.parametrize("reset", [True, False])
@pytest.mark.parametrize("options", [[], ["--seed", 9], ["--set", ":lf=0.4"], ["--model", "other.lisp"]])
def test_a_list_is_the_one_that_was_simulated(lists, trace, tmp_path, reset, options):
    (tmp_path / "other.lisp").write_text(ECHO.replace(":lf 0.1", ":lf 0.3"))
    rows = lists(*options, reset=reset, timing={"ready_s": 0.5}).table("trials.csv")
    assert {row["item"] == "" for row in rows} == {True, False}, "the noise must matter"
    for subject, number in [("1", "1"), ("3", "2"), ("2", "4")]:
        own = [row for row in rows if (row["subject"], row["list"]) == (subject, number)]
        items = [row["item"] for row in own if row["trial_type"] == "study"]
        recalled = [row for row in own if row["trial_type"] == "recall"]
        events = trace("--subject", subject, "--list", number, *options)
        start, end = events[0], events[-1]
        assert (
            start["detail"] == f"subject {subject}, list {number} of 4: {' '.join(items)}; direction forward"
        )
        assert (start["time"] == 0) == (reset or number == "1")
        assert end["detail"].startswith(f"recalled {' '.join(row['item'] or '(pass)' for row in recalled)};")
        time, expected = start["time"] + 0.5 + len(items), []
        for row in recalled:
            time += float(row["latency_s"])
            expected.append((round(time, 3), row["item"] or "space"))
        assert keys(events)[:-1] == expected


@pytest.mark.parametrize("design", [{"reset": True}, {"reward": {"right": 3, "wrong": -3}}])
@pytest.mark.parametrize("options", [[], ["--seed", 9], ["--set", ":dat=0.07"], ["--model", "other.lisp"]])
def test_a_trial_is_the_one_that_was_simulated(trials, trace, tmp_path, design, options):
    (tmp_path / "other.lisp").write_text(CHOOSER.replace(":egs 1", ":egs 3 :dat 0.03"))
    rows = trials(*options, **design).table("trials.csv")
    assert {row["response"] for row in rows} == {"f", "j"}
    for row in rows[4:]:
        events = trace("--subject", row["subject"], "--trial", row["trial"], *options)
        assert f'trial {row["trial"]} of 6: text "{row["show"]}"; show {row["show"]};' in events[0]["detail"]
        assert keys(events) == [(round(events[0]["time"] + float(row["latency_s"]), 3), row["response"])]
        verdict = "right" if row["correct"] == "1" else "wrong"
        latency = float(row["latency_s"])
        assert events[-1]["detail"] == f"response {row['response']}; latency {latency:.3f} s; {verdict}"


@pytest.mark.parametrize("reset", [True, False])
def test_the_whole_person_is_the_lists_in_a_row(lists, trace, inside, reset):
    lists(reset=reset)
    each = [trace("--subject", 1, "--list", number) for number in (1, 2, 3, 4)]
    assert trace() == sum(each, [])
    for events, options in [(each[2], ["--list", 3]), (sum(each, []), [])]:
        stats = json.loads(inside("run", "--trace", "none", "--stats", *options).stdout)
        kinds = [event["event"] for event in events]
        assert stats["firings"] == kinds.count("production-fired")
        assert stats["retrievals"] == kinds.count("retrieved-chunk")


def test_links_are_those_at_the_end_of_the_list(cogspan, root, tmp_path):
    experiment = {"format": 1, "task": "serial-recall", "design": {"lengths": 3, "lists": 3, "reset": False}}
    experiment["model"] = str(root / "models/serial-recall/chaining.lisp")
    (tmp_path / "e.json").write_text(json.dumps(experiment))

    def links(*options):
        cogspan("run", "e.json", "--associations", "l.csv", *options, cwd=tmp_path)
        return list(csv.DictReader((tmp_path / "l.csv").read_text().splitlines()))

    assert links() == links("--list", 3)
    assert 0 < len(links("--list", 1)) < len(links("--list", 2))


@pytest.mark.parametrize("reset", [True, False])
def test_explain_keeps_the_clock_of_the_trace(lists, trace, inside, reset):
    lists(reset=reset)
    where = ["--subject", 2, "--list", 3]
    events = trace(*where)
    outcomes = [event for event in events if event["event"] in ("retrieved-chunk", "retrieval-failure")]
    starts = [event["time"] for event in events if event["event"] == "start-retrieval"]

    def explained(*options):
        text = inside("explain", *options).stdout
        assert text.startswith(f"In {events[0]['detail']}\n")
        assert text.endswith(f"\nIn the end: {events[-1]['detail']}\n")
        return text

    second = explained(*where, "--at", starts[1])
    assert f"started at {starts[1]:.3f} s" in second
    assert re.search(
        rf"result: +{outcomes[1]['detail'] or 'failure'}.*at {outcomes[1]['time']:.3f} s", second
    )
    just_before = explained(*where, "--at", round(starts[1] - 0.001, 3))
    assert f"At {starts[1] - 0.001:.3f} s\n" in just_before
    assert f"started at {starts[0]:.3f} s" in just_before
    assert f"At {events[-1]['time']:.3f} s, where it ends" in explained(*where)
    assert explained(*where, "--at", events[-1]["time"]) == explained(*where)
    assert ("No retrieval has started" in explained(*where, "--at", events[0]["time"])) == reset

    start, end = events[0]["time"], events[-1]["time"]
    span = f"outside list 3 of subject 2, which runs from {start:.3f} s to {end:.3f} s"
    assert span in inside("explain", *where, "--at", events[-1]["time"] + 0.001, status=1).stderr
    if reset:
        assert "--at needs --list" in inside("explain", "--at", 1, status=1).stderr
    else:
        assert span in inside("explain", *where, "--at", 1, status=1).stderr
        assert explained("--subject", 2, "--at", starts[1]) == second


def test_neither_tracing_nor_explaining_draws_the_runs_random_numbers(lists, trace, inside):
    dice = "(p idle !eval! (> (act-r-random 9) 9) ==>)"
    out = lists(model=ECHO.replace("(p store", dice + "(p store"))
    latencies = [row["latency_s"] for row in out.table("trials.csv") if row["subject"] == row["list"] == "1"]
    expected = " ".join(f"{float(latency):.3f}" for latency in latencies if latency)
    assert trace("--list", 1)[-1]["detail"].endswith(f"latencies {expected} s")
    assert inside("explain", "--list", 1, "--at", 1).stdout.endswith(f"latencies {expected} s\n")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("run e.json --list 1", 2, "this experiment has trials, so give --trial in place of --list"),
        ("run e.json --trial 7", 1, "there is no trial 7, since each person gets 6"),
        ("run e.json --trial 0", 2, "--trial must be a whole number of 1 or more"),
        ("explain e.json --subject 4", 1, "there is no subject 4, since the last is 3"),
        ("run e.json --subjects 2", 2, "choose one of them with --subject"),
        ("run m.lisp --subject 1", 2, "--subject is for an experiment"),
        ("explain m.lisp --at 1 --trial 1", 2, "--trial is for an experiment"),
        ("explain m.lisp", 2, "--at is required"),
        ("run e.json --repeat 1", 2, "--repeat is not for an experiment"),
        ("run e.json --time 1", 2, "--time is not for an experiment"),
        ("run e.json --save-state s.json", 2, "--save-state is not for an experiment"),
        ("explain e.json --load-state s.json", 2, "--load-state is not for an experiment"),
        ("run e.json --set :seed=3", 1, ":seed has no effect in an experiment"),
        ("run e.json --associations ./t.csv", 1, "this is one of the experiment's own files"),
        ("run e.json --report m.lisp", 1, "this is one of the experiment's own files"),
        ("run e.json --report e.json", 1, "this is one of the experiment's own files"),
    ],
)
def test_what_makes_no_sense_is_refused(trials, cogspan, tmp_path, arguments, status, message):
    trials()
    done = cogspan(*arguments.split(), cwd=tmp_path, status=status)
    assert message in done.stderr
    assert done.stdout == ""


def test_people_beyond_the_files_number_and_unscored_trials(trials, trace):
    last = trials("--subjects", 5).table("trials.csv")[-1]
    events = trace("--subjects", 5, "--subject", 5, "--trial", 6)
    assert events[-1]["detail"].startswith(
        f"response {last['response']}; latency {float(last['latency_s']):.3f}"
    )
    assert trace("--trial", 1)[0]["detail"].endswith("row 1; not scored")


def test_a_warning_leads_to_its_list_and_its_production(lists, trace, inside):
    design = {"model": HASTY, "parameters": {}, "lengths": 3, "lists": 3, "timing": {"delay_s": 3}}
    out = lists("--subjects", 30, "--seed", 5, "--jobs", 1, **design)
    with_seven = [(r["subject"], r["list"]) for r in out.table("trials.csv") if r["item"] == "7"]
    subject, number = with_seven[0]
    assert (subject, number) != ("1", "1")
    where = ["--subject", subject, "--list", number, "--seed", 5]
    warnings = out.record()["warnings"]
    for line, name, (time, _) in zip((4, 5), ("first", "second"), keys(trace(*where)), strict=True):
        text = f"production '{name}': a key was pressed outside recall, and ignored ("
        place = f"at {time:.3f} s in list {number} of subject {subject}, with seed 5)"
        counted = f"{text}{len(with_seven)} times, first {place}"
        assert f"m.lisp:{line}: {counted}" in warnings
        assert re.search(rf"m.lisp:{line}:\d+: warning: {re.escape(counted)}", out.stderr)
        for command in ("run", "explain"):
            assert text + place in inside(command, *where).stderr
    assert "innocent" not in out.stderr
    assert lists("--subjects", 30, "--seed", 5, "--jobs", 2, **design).record()["warnings"] == warnings


def test_a_fits_warning_leads_to_its_run(lists, lab, inside):
    model = ECHO.replace("(p store", "(p halt =imaginal> place 5 ==> !stop!) (p store")
    lists(model=model, parameters=NOISY | {"halt:u": 1})
    search = ["--free", ":dat=0.03:0.04", "--evaluations", 45, "--resamples", 100, "--subjects", 2]
    fit = lab("fit", "e.json", "--human", "out/trials.csv", *search, out="fit").stderr
    place, number, subject, seed = re.search(
        r"first (at \S+ s in list (\d+) of subject (\d+), with seed (\d+))", fit
    ).groups()
    where = ["--subject", subject, "--list", number, "--seed", seed]
    assert place in inside("run", *where, "--parameters", "fit/fit.json").stderr
    assert place not in inside("run", *where).stderr


def test_a_list_shows_only_its_own_warnings(lists, inside):
    model = ECHO.replace("(p store", "(p halt =imaginal> of 1 place 1 ==> !stop!) (p store")
    out = lists(model=model, parameters={"halt:u": 1}, reset=False)
    assert re.search(
        r"production 'halt': !stop! .*\(3 times, first at .* in list 1 of subject 1\)", out.stderr
    )
    assert "!stop!" in inside("run", "--list", 1).stderr
    assert inside("run", "--list", 2).stderr == ""


def test_no_production_is_blamed_for_what_the_task_does(trials):
    stderr = trials("--set", ":ul=nil", reward={"right": 1, "wrong": 0}).stderr
    assert re.search(
        r'm.lisp: warning: "reward" changes no .*18 times, first at .* in trial 1 of subject 1', stderr
    )


def test_an_error_says_where_and_explain_works_up_to_it(lists, inside):
    model = ECHO.replace("(p store", "(p crash =imaginal> of 2 ==> !eval! (/ 1 0)) (p store")
    out = lists(model=model, parameters={"crash:u": 1}, reset=False, status=1)
    time = float(re.search(r"note: that was at (\S+) s in list 2 of subject 1\n", out.stderr)[1])
    done = inside("run", "--list", 2, status=1)
    assert done.stderr == out.stderr
    assert done.stdout.splitlines()[-1].split() == [f"{time:.3f}", "PROCEDURAL", "PRODUCTION-FIRED", "CRASH"]
    before = inside("explain", "--list", 2, "--at", time - 0.001, status=1).stdout
    assert re.search("CRASH +matches.*fires next", before)


def test_simulate_prints_latency_beside_accuracy(trials):
    out = trials()
    printed = [line.split() for line in out.stdout.splitlines()]
    for measure in ("accuracy", "latency_s"):
        values = [float(line[2]) for line in printed if line[:1] == [measure]]
        assert values == pytest.approx(out.values(measure), abs=0.001)
