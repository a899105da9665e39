"""person.lisp. These runs are smaller than its scoreboard's, so the bounds allow for their noise."""

import csv
import json
import re
import sys
from pathlib import Path
from statistics import fmean

import pytest

FOLDER = Path(__file__).parents[2] / "models/list-memory"
sys.path.insert(0, str(FOLDER))

import scoreboard  # noqa: E402
from effects import EFFECTS, Figures  # noqa: E402

PERSON = FOLDER / "person.lisp"
# Every cue then passes its threshold, and no rival wins by chance.
CLEAR = ["--set", ":ans=0.001", "--set", "*encoding*=50"]


@pytest.fixture(scope="module")
def lab(binary, tmp_path_factory):
    return scoreboard.Lab(str(binary.resolve()), tmp_path_factory.mktemp("lab"), [])


@pytest.fixture(scope="module")
def board(lab):
    return lab.shipped("person", scoreboard.EXPERIMENTS, "--subjects", 36)


def test_the_curves_span_and_latencies_are_near_peoples(board):
    curves = board.errors(*scoreboard.CURVES)
    assert len(curves) == 14
    assert fmean(curves.values()) < 0.075
    assert all(error < 0.115 for error in curves.values())
    assert all(error < 0.085 for error in board.errors("first_recall_probability").values())
    assert all(board.score(name, "lag_crp") < 0.06 for name in ("howard1999-free", "murdock1962-free"))
    assert board.score("eisenberg2019", "list_accuracy") < 0.07
    assert board.score("anderson1998", "latency_s") < 0.155
    assert board.score("roberts1972-free", "items_recalled", "r_squared") > 0.9


@pytest.mark.parametrize(
    "effect", [e for e in EFFECTS if e.name not in ("Fillers", "Neighbours")], ids=lambda effect: effect.name
)
def test_each_effect_is_there(board, effect):
    share = effect.size(board.figures(effect.experiment)) / effect.size(scoreboard.people(effect.experiment))
    assert 0.25 < share < 2.5


@pytest.mark.parametrize("name", scoreboard.LESIONS)
def test_each_lesion_still_applies(cogspan, tmp_path, name):
    text, settings = scoreboard.lesioned_model(scoreboard.LESIONS[name])
    (tmp_path / "person.lisp").write_text(text)
    cogspan("run", tmp_path / "person.lisp", "--time", 0.1, *settings)
    assert (text != PERSON.read_text() or bool(settings)) == (name != "Nothing")


def test_only_noise_encoding_and_a_responses_time_differ_between_experiments():
    for name in scoreboard.EXPERIMENTS:
        experiment = json.loads((FOLDER / f"{name}.json").read_text())
        timed = {"*response*"} if name == "farrell2004" else set()
        assert set(experiment["model_parameters"]["person.lisp"]) == {":ans", "*encoding*"} | timed
        assert "parameters" not in experiment
        assert experiment["design"]["reset"] is False


@pytest.fixture
def give(cogspan, tmp_path):
    def run(design, *options, task="serial-recall", model=PERSON, subjects=3):
        experiment = {"format": 1, "task": task, "model": str(model), "subjects": subjects, "design": design}
        (tmp_path / "try.json").write_text(json.dumps(experiment))
        done = cogspan(
            "simulate", tmp_path / "try.json", "--out", tmp_path / "out", *options, env={"PATH": ""}
        )
        assert ("warning" in done.stderr) == (":al-step=0" in options)
        return Figures(tmp_path / "out/summary.csv")

    return run


BOTH = {"directions": ["forward", "backward"]}
DESIGNS = {
    "one item": BOTH | {"lengths": [1, 2]},
    "boxes": BOTH | {"lengths": [7], "grouping": [1, 3, 1, 2], "boxes": True},
    "fast": BOTH | {"lengths": [3], "timing": {"item_s": 0.15}},
    "fast speech": BOTH | {"lengths": [3], "modality": "auditory", "timing": {"item_s": 0.25}},
    "pauses": BOTH | {"grouping": [2, 3, 1], "timing": {"item_s": 0.4, "group_pause_s": 0.4}},
    "a delay": {"lengths": [3], "timing": {"ready_s": 0.3, "item_s": 2, "gap_s": 0.05, "delay_s": 50}},
    "capitals": {"lengths": [3], "items": ["H", "L", "M", "R", "O"]},
    "words": BOTH | {"lengths": [3], "items": "words"},
    "unknown words": BOTH | {"lengths": [3], "items": ["blick", "42", "forward", "ready"]},
    "unknown words, heard": {"lengths": [3], "items": ["blick", "dax", "wug"], "modality": "auditory"},
    "letters among digits": {"template": ["h", "7", "m"]},
    "reconstruction": {"lengths": [3], "items": "words", "response": "reconstruction"},
    "complex span": {"lengths": [3], "distractor": {"after_item_s": 2, "judgement": "location"}},
}


@pytest.mark.parametrize("name", DESIGNS)
def test_with_clear_links_a_short_list_of_any_kind_is_recalled(give, name):
    assert give(DESIGNS[name] | {"lists": 3}, *CLEAR)("list_accuracy") == 1


@pytest.mark.parametrize("modality", ["visual", "auditory"])
def test_free_recall_ends_and_gives_each_word_once(give, modality):
    design = {"lengths": [4], "items": "words", "modality": modality, "lists": 5, "reset": False}
    figures = give(design, *CLEAR, task="free-recall")
    assert (figures("items_recalled"), figures("repetitions")) == (4, 0)


@pytest.mark.parametrize("modality", ["visual", "auditory"])
@pytest.mark.parametrize("ready_s", [0, 1])
def test_a_list_whose_time_runs_out_does_not_spoil_the_next(cogspan, tmp_path, modality, ready_s):
    conditions = [
        {"name": "cut", "lengths": [20], "timing": {"recall_s": 3}},
        {"name": "next", "lengths": [2]},
    ]
    design = {
        "items": "words",
        "modality": modality,
        "timing": {"ready_s": ready_s},
        "conditions": conditions,
    }
    design |= {"reset": False, "order": "given", "blocks": 5}
    experiment = {"format": 1, "task": "free-recall", "model": str(PERSON), "subjects": 4, "design": design}
    (tmp_path / "try.json").write_text(json.dumps(experiment))
    cogspan(
        "simulate", tmp_path / "try.json", "--out", tmp_path / "out", "--set", ":ans=0.05", env={"PATH": ""}
    )
    assert Figures(tmp_path / "out/summary.csv")("items_recalled", condition="next") == 2


LETTERS = {"lengths": [6], "items": list("hklmqrwxyz"), "lists": 30, "reset": False}


def test_without_links_nothing_is_recalled(give):
    assert give(LETTERS)("item_accuracy") > 0.6
    assert give(LETTERS, "--set", ":al-step=0")("item_accuracy") < 0.02


def test_the_anti_hebbian_step_is_what_prevents_repetitions(give, tmp_path):
    text, _ = scoreboard.lesioned_model(scoreboard.LESIONS["The anti-Hebbian step"])
    (tmp_path / "person.lisp").write_text(text)
    intact = give(LETTERS)("repetition_rate")
    assert give(LETTERS, model=tmp_path / "person.lisp")("repetition_rate") > max(0.05, 3 * intact)


def test_the_five_hundredth_list_is_recalled_as_well_as_the_twentieth(give):
    figures = give(LETTERS | {"lists": 50, "blocks": 10, "by_block": True}, subjects=8)
    assert figures("item_accuracy", block=10) == pytest.approx(figures("item_accuracy", block=1), abs=0.05)


def test_no_chunk_holds_an_item_beside_its_place(cogspan, tmp_path):
    links = tmp_path / "links.csv"
    cogspan("run", FOLDER / "tan2008.json", "--list", 3, "--trace", "none", "--associations", links)
    with links.open(newline="") as file:
        rows = list(csv.DictReader(file))
    markers = {
        row[f"{end}_slots"] for row in rows for end in ("source", "target") if "WORDS-" not in row[end]
    }
    assert len(markers) > 10
    assert not [slots for slots in markers if re.search(r'WORDS-|"', slots)]


@pytest.mark.parametrize("name", ["tan2008", "page2006-silent"])
def test_the_goal_always_has_seven_cues(cogspan, name):
    """One more would silently shrink every step and every weight."""
    options = [FOLDER / f"{name}.json", "--list", 2, "--set", "*encoding*=2"]
    events = map(json.loads, cogspan("run", *options, "--trace", "jsonl").stdout.splitlines())
    times = [event["time"] for event in events if event["event"] == "start-retrieval"]
    for time in times[::6]:
        weights = re.findall(r"in goal: weight (\S+)", cogspan("explain", *options, "--at", time).stdout)
        assert set(weights) == {"2.000"}
