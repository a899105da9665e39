import csv
import json
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest

NOISY = """(sgp :esc t :ans 0.5 :rt -9 :lf 0.1) (chunk-type fact n) (add-dm (a n 1) (b n 2))
(goal-focus (n 0))
(p ask =goal> n 0 ==> =goal> n 1 +retrieval> - n nil)
(p take =goal> n 1 =retrieval> ==> -goal>)"""

BUSY = """(sgp :esc t :bll 0.5 :rt -3 :association hebbian :retrieval-activation 1) (chunk-type knot use)
(add-dm (b use "loop")) (p practise ?retrieval> state free ==> +retrieval> use "loop")"""
FILES = [
    ("--save-state", "state.json"),
    ("--report", "run.html"),
    ("--associations", "links.csv"),
    ("--associations", "links.dot"),
    ("--associations", "links.graphml"),
]


def test_the_text_trace_has_act_rs_columns(cogspan, model):
    path = model(
        "(chunk-type task n) (add-dm (g n 1)) (goal-focus g) (p a =goal> n =n ==> !output! (got =n) -goal>)"
    )
    assert cogspan("run", path).stdout.splitlines() == [
        "     0.000   GOAL                   SET-BUFFER-CHUNK GOAL G NIL",
        "     0.000   PROCEDURAL             CONFLICT-RESOLUTION",
        "     0.050   PROCEDURAL             PRODUCTION-FIRED A",
        "GOT 1 ",
        "     0.050   PROCEDURAL             CLEAR-BUFFER GOAL",
        "     0.050   PROCEDURAL             CONFLICT-RESOLUTION",
        "     0.050   ------                 Stopped because no events left to process",
    ]


def test_a_users_text_stays_text_in_the_json_trace(events, model):
    assert events(model('(p a ==> !output! ("~a" "a\\"b\\\\c\té") !stop!)'), "output") == [
        (0.05, 'a"b\\c\té')
    ]


def test_stats_count_over_all_runs(cogspan, model):
    stats = json.loads(cogspan("run", model(NOISY), "--repeat", 7, "--trace", "none", "--stats").stdout)
    assert stats.pop("run_seconds") > 0
    assert stats == {"runs": 7, "firings": 14, "retrievals": 7}


def test_the_seed_fixes_the_noise_and_each_repetition_has_its_own(events, model):
    path = model(NOISY + "(sgp :seed (5 0))")
    runs = events(path, "retrieved-chunk", "--repeat", 5)
    assert len(set(runs)) == 5
    assert events(path, "retrieved-chunk", "--repeat", 5, "--seed", 5) == runs
    assert events(path, "retrieved-chunk", "--repeat", 5, "--seed", 6) != runs


def test_a_jam_is_reported_once_with_its_count(cogspan, model):
    path = model("(chunk-type task n) (p a ?imaginal> buffer empty ==> +imaginal> n 1)")
    warning = "production 'a': a request to the imaginal buffer was dropped, because the module was busy"
    assert (
        f":2:24: warning: {warning} (4 times, first at 0.100 s)"
        in cogspan("run", path, "--time", 0.25).stderr
    )
    repeated = cogspan("run", path, "--time", 0.25, "--repeat", 3).stderr
    assert f"{warning} (12 times, first at 0.100 s in run 1)" in repeated


def test_a_warning_names_its_cause_and_not_the_last_to_fire(cogspan, model):
    path = model("""(chunk-type task n) (define-chunks (task n 1)) (goal-focus task)
        (p twice =goal> n 1 ==> =goal> n 2 !bind! =slot 'n +imaginal> n 1 =slot 2)
        (p later =goal> n 2 ==> =goal> n 3)""")
    assert (
        "'twice': a request gave the slot 'n' twice, so it made no chunk (at 0.250 s)"
        in cogspan("run", path).stderr
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "subcommand"),
        (["rnu"], "did you mean 'run'?"),
        (["run"], "MODEL is required"),
        (["run", "m", "--time", "nan"], "--time must be a number"),
        (["run", "m", "--time", "-1"], "--time must be a number"),
        (["run", "m", "--repeat", "0"], "--repeat must be a whole number"),
        (["run", "m", "--trace", "xml"], "--trace"),
        (["run", "m", "--set", ":ans"], "NAME=VALUE"),
    ],
)
def test_wrong_usage(cogspan, arguments, message):
    assert message in cogspan(*arguments, status=2).stderr


@pytest.mark.parametrize(("path", "message"), [("absent.lisp", "No such file"), ("models", "Is a directory")])
def test_an_unreadable_model(cogspan, path, message):
    assert f"{path}: error: cannot read it: {message}" in cogspan("run", path, status=1).stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_a_failure(binary, model):
    with open("/dev/full", "w") as full:
        done = subprocess.run([binary, "run", model(NOISY)], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "No space left" in done.stderr


def test_a_closed_pipe_ends_the_run_and_leaves_no_result(binary, model, tmp_path):
    command = [binary, "run", model("(p a ==>)"), "--time", "1e9", "--save-state", tmp_path / "state.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.wait(timeout=60) != 0
    assert [path.name for path in tmp_path.iterdir()] == ["model.lisp"]


def test_params(cogspan):
    described = cogspan("params", "LF").stdout
    assert "default: 1 s" in described
    assert "needs:   :esc" in described
    assert ":imaginal-delay" in cogspan("params", "imaginal").stdout
    assert "did you mean ':bll'?" in cogspan("params", ":bbl", status=1).stderr


def test_the_manuals_page_of_parameters_is_current(cogspan, root):
    assert (root / "docs/look-up/parameters.md").read_text() == cogspan("params", "--markdown").stdout


def test_a_result_cannot_overwrite_the_model_or_go_to_a_missing_folder(cogspan, model, tmp_path):
    path = model(NOISY)
    assert "the model itself" in cogspan("run", path, "--save-state", path, status=1).stderr
    done = cogspan("run", path, "--report", tmp_path / "none/run.html", status=1)
    assert "folder does not exist" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("option", [*FILES[:3], ("--stats",)], ids=lambda option: option[0])
def test_no_result_comes_from_a_run_that_the_default_time_cut_short(cogspan, model, tmp_path, option):
    arguments = ["run", model(BUSY), "--trace", "none", *option]
    done = cogspan(*arguments, status=1, cwd=tmp_path)
    assert f"so {option[0]} would describe a run that was cut short; give --time" in done.stderr
    assert (done.stdout, [path.name for path in tmp_path.iterdir()]) == ("", ["model.lisp"])
    cogspan(*arguments, "--time", 60, cwd=tmp_path, env={"PATH": ""})


def test_a_trace_alone_may_end_at_the_default_time(events, model):
    assert events(model(BUSY), "stopped") == [(60, "because time limit reached")]


@pytest.mark.parametrize(
    "mine",
    [
        b'{"format":1,"task":"trials"}',
        b"source,target,strength\na,b,1\n",
        b'digraph G {\n0[label="a"];\n}\n',
        b"<title>A run of luck</title>",
        b"\xff\x00",
    ],
)
@pytest.mark.parametrize(("option", "name"), FILES)
def test_a_file_of_the_users_own_is_kept(cogspan, model, tmp_path, option, name, mine):
    (tmp_path / name).write_bytes(mine)
    done = cogspan("run", model(NOISY), option, name, status=1, cwd=tmp_path)
    assert "that cogspan wrote, so it is kept" in done.stderr
    assert (done.stdout, (tmp_path / name).read_bytes()) == ("", mine)


@pytest.mark.parametrize(("option", "name"), FILES)
def test_an_empty_file_or_one_of_the_same_kind_is_replaced(cogspan, model, tmp_path, option, name):
    (tmp_path / name).touch()
    versions = set()
    for seconds in (0, 5, 9):
        cogspan("run", model(BUSY), "--time", seconds, option, name, cwd=tmp_path, env={"PATH": ""})
        versions.add((tmp_path / name).read_bytes())
    assert len(versions) == 3


def test_links_have_all_their_digits_in_every_format(cogspan, model, tmp_path):
    path = model("(sgp :esc t :mas 2) (chunk-type pair of) (add-dm (one isa pair) (two of one))")
    for _, name in FILES[2:]:
        cogspan("run", path, "--associations", tmp_path / name)
    with (tmp_path / "links.csv").open() as file:
        strengths = [float(row["strength"]) for row in csv.DictReader(file)]
    assert strengths[0] == pytest.approx(1.3068528, abs=1e-7)
    assert list(map(float, re.findall('strength="(.*?)"', (tmp_path / "links.dot").read_text()))) == strengths
    edges = ElementTree.parse(tmp_path / "links.graphml").findall(".//{*}edge")
    assert [float(edge[1].text) for edge in edges] == strengths


def test_explain_shows_a_request_whose_string_the_model_has_dropped(cogspan, model):
    path = model("""(defvar *log* "") (chunk-type task n) (goal-focus (n 1))
        (p ask =goal> n 1 ==> !bind! =s (concatenate 'string "lo" "st") =goal> n 2 +retrieval> n =s)
        (p log =goal> n 2 ==> !eval! (setf *log* (concatenate 'string *log* "0123456789")))""")
    assert 'request:  n "lost"' in cogspan("explain", path, "--at", 100).stdout


def test_the_manuals_table_of_commands_is_current(cogspan, root):
    assert (root / "docs/look-up/commands.md").read_text().endswith(cogspan("commands", "--markdown").stdout)


def test_v_and_trace_detail_shape_the_trace_unless_it_is_asked_for(cogspan, model):
    path = model("(sgp :trace-detail low) (p once ?goal> buffer empty ==> +goal> value 1)")
    low = cogspan("run", path).stdout
    assert "PRODUCTION-FIRED" in low and "CONFLICT-RESOLUTION" not in low
    silent = cogspan("run", path, "--set", ":v=nil")
    assert silent.stdout == "" and "give --trace text" in silent.stderr
    assert "CONFLICT-RESOLUTION" in cogspan("run", path, "--set", ":v=nil", "--trace", "text").stdout


def test_a_model_may_be_in_several_files(cogspan, model, tmp_path):
    main = model('(load "rules.lisp") (spp speak :at 0.3)')
    rules = tmp_path / "rules.lisp"
    rules.write_text("(p speak ==> !output! (hello) !stop!)")
    assert "0.300   PROCEDURAL             PRODUCTION-FIRED SPEAK" in cogspan("run", main, rules).stdout
    assert "ok, 1 production" in cogspan("check", rules, main).stdout
    assert "Lisp client" in cogspan("run", main, status=1).stderr
    rules.write_text("\n(p speak =gaol> ==>)")
    assert "rules.lisp:2:10: error" in cogspan("check", main, rules, status=1).stderr


@pytest.mark.parametrize("command", ['(load-act-r-model "x")', '("load-act-r-code" "x")', "(run 1)"])
def test_a_model_cannot_give_a_drivers_commands(cogspan, model, command):
    assert "unbound" in cogspan("run", model(f"(p go ==> !eval! {command})"), status=1).stderr
