import csv
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

WANDER = """(define-model wander
(sgp :esc t :er t :ans 0.5 :bll 0.5 :rt -3 :lf 0.1 :retrieval-activation 1 :association hebbian)
(chunk-type thought about count)
(add-dm (a about b count "one") (b about c count "two") (c about a count "three"))
(add-sji (a c 0.7))
(define-chunks (task count 0))
(goal-focus task)
(p ask ?retrieval> state free - buffer full ==> +retrieval> - about nil)
(p think =goal> count =n =retrieval> about =x ?imaginal> state free
 ==> !bind! =m (+ =n 1) =goal> count =m +imaginal> about =x count =n +retrieval> - about =x))"""
DECAY = ["--set", ":al-buffer-decay=0.6", "--set", ":al-link-decay=0.3", "--set", ":al-spread-chunks=t"]

SCALED = ["--set", ":mp=0.3", "--set", ":al-step=(+ time (exp mismatch) (if (eq slot 'about) 1 0))"]
ADDED = [
    word
    for setting in (":al-fading=0.1", ":al-load=0.3", ":al-lasting=0.2", ":al-competition=0.1")
    for word in ("--set", setting)
]
WORDS = ["--set", ":word-cues=all"]


@pytest.fixture
def wander(tmp_path):
    path = tmp_path / "wander.lisp"
    path.write_text(WANDER)
    return path


@pytest.mark.parametrize(
    "settings", [[], DECAY, DECAY + SCALED, DECAY + ADDED, WORDS, ["--set", ":association=bayesian"]]
)
@pytest.mark.parametrize("pause", [2.03, 2.17, 2.31])
def test_a_saved_run_goes_on_exactly_as_an_unbroken_one(cogspan, wander, tmp_path, settings, pause):
    def run(*arguments):
        return cogspan("run", wander, "--trace", "jsonl", *settings, *arguments, cwd=tmp_path).stdout

    whole = run("--seed", 5, "--time", 6, "--associations", "whole.csv")
    first = run("--seed", 5, "--time", pause, "--save-state", "state.json")
    second = run("--load-state", "state.json", "--time", 6 - pause, "--associations", "joined.csv")
    assert first.splitlines()[:-1] + second.splitlines() == whole.splitlines()
    assert (tmp_path / "joined.csv").read_text() == (tmp_path / "whole.csv").read_text()
    assert len((tmp_path / "whole.csv").read_text().splitlines()) > 10


@pytest.mark.parametrize("setting", [":association=bayesian", ":al-buffer-specific=nil"])
def test_a_state_is_refused_by_a_rule_that_would_misread_it(cogspan, wander, tmp_path, setting):
    cogspan("run", wander, "--time", 1, "--save-state", tmp_path / "state.json")
    done = cogspan("run", wander, "--load-state", tmp_path / "state.json", "--set", setting, status=1)
    assert setting.split("=")[0] in done.stderr


NAMES = ['@SUM(1,"2")', "<B>&AMP;\\N"]


@pytest.fixture
def export(learner, cogspan, tmp_path):
    first, second = ("|" + name.replace("\\", "\\\\") + "|" for name in NAMES)
    learner.write(
        "+retrieval> name 1", "+retrieval> name 2", forms=f"(add-dm ({first} name 1) ({second} name 2))"
    )

    def run(name):
        cogspan("run", learner.model, "--associations", tmp_path / name)
        return tmp_path / name

    return run


def test_names_stay_text_in_csv(export):
    with export("links.csv").open(newline="") as file:
        rows = list(csv.reader(file))
    assert rows[0] == ["buffer", "source", "target", "strength", "source_slots", "target_slots"]
    assert ["retrieval", "'" + NAMES[0], NAMES[1], "1", "name 1", "name 2"] in rows


def test_names_stay_text_in_graphml(export):
    graph = ElementTree.parse(export("links.graphml"))
    assert sorted(data.text for data in graph.findall(".//{*}node/{*}data")) == sorted(
        [*NAMES, "name 1", "name 2"]
    )
    edges = [[data.text for data in edge] for edge in graph.findall(".//{*}edge")]
    assert sorted(edges) == [["retrieval", "-1"], ["retrieval", "-1"], ["retrieval", "1"]]


def test_names_stay_text_in_dot(export):
    text = export("links.dot").read_text()
    assert r'[label="@SUM(1,\"2\")\nname 1"]' in text
    assert r'[label="<B>&amp;AMP;\\N\nname 2"]' in text
    assert text.count("->") == 3


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_the_names_as_they_are(export):
    svg = subprocess.run(["dot", "-Tsvg", export("links.dot")], capture_output=True, check=True).stdout
    assert set(NAMES) <= {text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")}


def test_a_table_that_a_user_has_added_to_is_not_replaced(cogspan, wander, tmp_path):
    notes = "buffer,source,target,strength,my_notes\ngoal,A,B,1,mine\n"
    (tmp_path / "links.csv").write_text(notes)
    cogspan("run", wander, "--time", 1, "--associations", tmp_path / "links.csv", status=1)
    assert (tmp_path / "links.csv").read_text() == notes


def test_an_unknown_extension_is_refused(cogspan, wander, tmp_path):
    done = cogspan("run", wander, "--associations", tmp_path / "links.txt", status=1)
    assert ".graphml" in done.stderr
