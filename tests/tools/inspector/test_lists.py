"""An experiment's responses, and the retrievals behind them."""

import csv
import json
import re

import pytest
from pages import recorded_rows
from selenium.webdriver import Keys


@pytest.fixture
def experiment(root, tmp_path):
    def write(model, task="serial-recall", **design):
        described = {
            "format": 1,
            "task": task,
            "model": str(root / "models" / model),
            "subjects": 2,
            "design": design,
        }
        (tmp_path / "e.json").write_text(json.dumps(described))
        return tmp_path / "e.json"

    return write


@pytest.mark.parametrize(
    ("model", "reset", "asker"),
    [("list-memory/person.lisp", False, "ASK-FOR-ITEM"), ("serial-recall/positional.lisp", True, None)],
)
def test_responses_and_errors_are_those_of_simulate(
    cogspan, inspect, page, experiment, tmp_path, model, reset, asker
):
    path = experiment(model, lengths=9, lists=5, reset=reset)
    cogspan("simulate", path, "--out", tmp_path / "out", env={"PATH": str(tmp_path)})
    rows = [
        row
        for row in csv.DictReader((tmp_path / "out/trials.csv").read_text().splitlines())
        if row["subject"] == "2"
    ]
    inspect(path, "--subject", 2)
    transposed = []
    for number in range(1, 6):
        studied, recalled = (
            [row["item"] for row in rows if (row["list"], row["trial_type"]) == (str(number), kind)]
            for kind in ["study", "recall"]
        )
        recalled += [""] * (9 - len(recalled))
        assert page.texts(f"[data-part='{number}'] .mark b") == [item or "–" for item in recalled]
        signs = page.texts(f"[data-part='{number}'] .mark small:first-of-type")
        for at, (due, given) in enumerate(zip(studied, recalled, strict=False)):
            error = (
                "omission"
                if not given
                else "intrusion"
                if given not in studied
                else "repetition"
                if given in recalled[:at]
                else "transposition"
            )
            assert signs[at] == ("✓" if due == given else f"✗ {error}")
            transposed += [(number, at + 1, due, given)] * (signs[at] == "✗ transposition")

    assert transposed
    for number, position, due, given in transposed[:4]:
        page.click("#tab-lists")
        page.click(f"[data-part='{number}'] .mark:nth-child({position})")
        assert (
            f"response {position} in list {number}. That was “{given}”, where “{due}” was due"
            in page.text(".notice")
        )
        assert page.line[1] == "start-retrieval"
        held = page.titles("#candidates tr:has(.tag.failure) small")
        assert all(f'"{due}"' in slots for slots in held)
        winner = page.texts("#candidates .chunk")[0]
        assert f'"{given}"' in page.titles("#candidates small")[0]
        assert f'"{given}"' not in page.text("#request")
        assert asker is None or page.text("#retrieval h2").endswith(asker)
        if asker is None:  # its retrievals take time, so each is the last of its instant
            explained = cogspan(
                "explain", path, "--subject", 2, "--list", number, "--at", page.line[0]
            ).stdout
            assert re.search(r"result: +(\S+),", explained)[1] == winner


def test_a_digit_is_not_taken_for_its_place(inspect, page, root):
    inspect(root / "tests/release/0.1.0/results/span.json")
    # Each list's responses come from requests for place 1, place 2 and so on.
    for number in [6, 7]:
        for place, given in enumerate(page.texts(f"[data-part='{number}'] .mark b"), 1):
            page.click(f"[data-part='{number}'] .mark:nth-child({place})")
            assert given == "–" or page.text("#request") == f"place {place}"
            assert len(page.texts("#candidates .tag.failure")) <= 1
            page.click("#tab-lists")


def test_a_guess_is_not_said_to_have_been_retrieved(inspect, page, root):
    inspect(root / "models/list-memory/page2006-silent.json", "--list", 8)
    steps, notices = [], []
    for position, given in enumerate(page.texts(".mark b"), 1):
        page.click(f".mark:nth-child({position})")
        assert page.text("#request") != f'item "{given}"'
        steps.append(page.line[0])
        notices.append(page.text(".notice"))
        assert "did not bring it" in notices[-1] or f'item "{given}"' in page.titles("#candidates small")[0]
        page.click("#tab-lists")
    assert steps == sorted(steps)
    assert {"did not bring it" in notice for notice in notices} == {True, False}


def test_an_omission_before_feedback_has_its_failure_and_a_study_trial_has_no_mark(inspect, page, root):
    inspect(root / "models/paired-associates/paired-associates.json", "--trial", 1)
    page.click("[data-error=omission]")
    assert page.text("#result").startswith("failure")
    inspect(root / "models/fan/fan.json", "--trial", 4)
    assert "not scored" in page.text("#parts")
    assert page.texts(".mark") == []


def test_a_response_outside_the_window_leads_nowhere(inspect, page, root):
    inspect(root / "models/list-memory/farrell2004.json", "--from", 38, "--to", 39.3)
    assert page.texts(".mark:enabled b") == ["7"]
    assert len(page.texts(".mark:disabled")) == 5


def test_a_time_in_the_address_is_on_the_clock_of_its_list(inspect, page, root):
    inspect(root / "tests/release/0.1.0/results/span.json", address="#list=3&time=1")
    assert page.line[0] == 1
    assert page.text("[data-part='3'] td:first-child") == "▸ 3"
    page.go("time=999")
    assert page.text("[data-part='1'] td:first-child") == "▸ 1"


def test_a_term_can_be_left_out_of_the_bars(inspect, page, root):
    inspect(root / "models/list-memory/farrell2004.json", "--list", 4)
    page.press("/transposition", Keys.ENTER, Keys.ESCAPE)
    page.click("#tab-retrieval")
    assert "(transposition)" in page.text(".notice")
    assert page.texts(".term.spread") and page.texts(".threshold")
    page.click("#without-spread")
    assert page.texts(".term.noise")
    assert page.texts(".term.spread, .threshold") == []


def test_a_keys_bar_is_not_named_after_the_key_before(cogspan, root, tmp_path):
    cogspan(
        "inspect",
        root / "models/serial-recall/attention-network.json",
        "--list",
        3,
        "--out",
        tmp_path / "run.html",
    )
    spans, requests = (
        recorded_rows((tmp_path / "run.html").read_text(), name) for name in ["spans", "requests"]
    )
    keys = [re.search(r'key "(.*?)"', each["text"])[1] for each in requests if each["buffer"] == "manual"]
    labels = [span["label"] for span in spans if span["lane"] == "motor"]
    assert [(re.findall(r'key "(.*?)"', label) or [label])[0] for label in labels] == keys


def test_what_free_recall_leaves_out_leads_to_a_failure(inspect, page, experiment):
    inspect(experiment("list-memory/person.lisp", "free-recall", items="words", lengths=15, reset=False))
    assert len(page.texts(".mark:not([data-error])")) + len(page.texts("[data-error=omission]")) == 15
    page.click("[data-error=omission]")
    assert "ended without" in page.text(".notice")
    assert page.text("#result").startswith("failure")


def test_a_table_of_trials_has_its_responses(cogspan, inspect, page, root):
    pairs = root / "tests/release/0.1.0/results/pairs.json"
    inspect(pairs)
    answered = [
        cogspan("explain", pairs, "--trial", trial).stdout.rpartition("In the end: ")[2].strip()
        for trial in [1, 7]
    ]
    assert page.titles("[data-part='1'] td[title], [data-part='7'] td[title]") == answered
    assert page.text("[data-part='7'] .mark b") == re.match(r"response (\w+)", answered[1])[1]
    page.click("[data-part='7'] .mark")
    assert "in trial 7" in page.text(".notice")
