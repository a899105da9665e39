"""Recording changes nothing, and keeps to its limits."""

import json

import pytest
from pages import recorded_rows, unpacked

RING = "(chunk-type task n) (goal-focus (n 1)) (p on =goal> ==> =goal> n 1)"


def final_states(cogspan, tmp_path, *arguments):
    """Without a page, and with one."""
    for page in [[], ["--report", tmp_path / "run.html"]]:
        done = cogspan("run", *arguments, "--trace", "none", "--save-state", tmp_path / "state.json", *page)
        yield (tmp_path / "state.json").read_text(), done.stderr


def test_no_conformance_model_runs_differently(cogspan, root, tmp_path):
    for model in sorted((root / "tests/conformance").glob("*.lisp")):
        run = ["run", model, "--time", 10, "--trace", "jsonl", "--set", ":rng=mt19937"]
        assert cogspan(*run, "--report", tmp_path / "run.html").stdout == cogspan(*run).stdout, model.name


@pytest.mark.parametrize("rule", ["fan", "hebbian", "bayesian", "attention-network"])
@pytest.mark.parametrize("more", [":rng=counter", ":rng=mt19937", ":ppm=1", ":epl=t"])
def test_the_state_at_the_end_is_the_same(cogspan, busy, tmp_path, rule, more):
    plain, recorded = final_states(
        cogspan, tmp_path, busy, "--time", 10, "--set", f":association={rule}", "--set", more
    )
    assert plain == recorded


def test_a_crowded_memory_gives_the_same_winners(cogspan, model, tmp_path):
    facts = " ".join(f"(f{n} n {n})" for n in range(300))
    rules = f"""(sgp :esc t :bll 0.5 :ans 0.4 :pas 0.2 :lf 0.1 :rt -9) (chunk-type fact n) (add-dm {facts})
        (p ask ?retrieval> state free ==> +retrieval> - n nil)"""
    plain, recorded = final_states(cogspan, tmp_path, model(rules), "--time", 20)
    assert plain == recorded
    retrieval = recorded_rows((tmp_path / "run.html").read_text(), "retrievals")[0]
    assert (retrieval["scored"], retrieval["candidates"]) == (300, 10)


def test_a_change_of_one_slot_is_not_recorded_for_each_production(cogspan, model, tmp_path):
    rules = "".join(f"(p r{n} =goal> n {n} ==> =goal> n {(n + 1) % 100})" for n in range(100))
    cogspan(
        "inspect",
        model("(chunk-type task n) (goal-focus (n 0))" + rules),
        "--time",
        50,
        "--out",
        tmp_path / "run.html",
    )
    verdicts = unpacked((tmp_path / "run.html").read_text())["tracks"]["verdicts"]["changes"]["at"][
        "differences"
    ]
    assert len(verdicts) == 100 + 2 * 1000


def test_past_the_limit_inspect_asks_for_a_window_and_run_keeps_its_other_results(cogspan, model, tmp_path):
    path, page = model(RING), tmp_path / "run.html"
    done = cogspan("inspect", path, "--time", 1e9, "--out", page, status=1)
    assert "limit of 500000 events at 8333." in done.stderr
    assert "--from and --to" in done.stderr
    assert not page.exists()

    cogspan("inspect", path, "--from", 9000, "--to", 9001, "--out", page)
    assert [row["at"] for row in recorded_rows(page.read_text(), "steps")][-1] == 9_001_000
    done = cogspan("run", path, "--time", 9000, "--trace", "none", "--stats", "--report", page)
    assert json.loads(done.stdout)["firings"] == 180_000
    assert "the page ends there" in done.stderr
    assert "the page ends there" in unpacked(page.read_text())["about"]["warnings"][0]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("{model} --from 2 --to 1", 1, "before its start"),
        ("{model} --from 5 --time 1", 1, "nothing was recorded"),
        ("{model} --list 1", 2, "is for an experiment"),
        ("tests/release/0.1.0/results/span.json --from 1", 1, "--from needs --list"),
        ("models/fan/fan.json --time 1", 2, "not for an experiment"),
    ],
)
def test_a_mistake_is_named(cogspan, model, tmp_path, arguments, status, message):
    done = cogspan(
        "inspect", *arguments.format(model=model(RING)).split(), "--out", tmp_path / "run.html", status=status
    )
    assert message in done.stderr
    assert not (tmp_path / "run.html").exists()


def test_only_a_page_of_a_run_is_replaced(cogspan, model, tmp_path):
    path, page = model(RING), tmp_path / "run.html"
    cogspan("inspect", path, "--out", page)
    first = page.read_text()
    cogspan("run", path, "--time", 60, "--report", page)
    assert page.read_text() == first
    page.write_text("<title>My notes</title>")
    cogspan("inspect", path, "--out", page, status=1)
    assert page.read_text() == "<title>My notes</title>"


def test_the_page_has_the_warnings_and_no_folder(cogspan, model, tmp_path):
    path = model("(sgp :mp 1) (chunk-type task n) (p a ?imaginal> buffer empty ==> +imaginal> n 1)")
    cogspan("run", path, "--time", 0, "--save-state", tmp_path / "state.json")
    options = ["--load-state", tmp_path / "state.json", "--seed", 7, "--set", ":dat=0.05"]
    cogspan("run", path, "--time", 0.25, *options, "--report", tmp_path / "run.html")
    page = json.dumps(unpacked((tmp_path / "run.html").read_text()))
    for part in [
        ":mp has no effect",
        "was busy (4 times, first",
        "state.json",
        "seed is 7",
        ":dat is set to 0.05",
    ]:
        assert part in page
    assert tmp_path.name not in page
