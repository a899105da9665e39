import json
import math
from pathlib import Path
from xml.etree import ElementTree

import pytest

ECHO = Path(__file__).with_name("echo.lisp")
SPAN = "presented,recalled\nab,ab\nabc,abc\nabc,acb\nabcd,\nabcd,abcd\nabcd,a\nabcd,b\n"  # 1, 1/2, 1/4
HEADER = "measure,direction,length,position,value,n\n"


def compared(score, tmp_path, rows, **options):
    (tmp_path / "people.csv").write_text(HEADER + rows)
    return score(SPAN, "--human", "people.csv", **options)


def test_r_squared_and_rmse(score, tmp_path):
    rows = [f"list_accuracy,forward,{n},,{value},\n" for n, value in [(2, 0.9), (3, 0.8), (4, 0.1), (9, 0.5)]]
    out = compared(score, tmp_path, "".join(rows))
    (found,) = out.record()["comparisons"]
    assert found["points"] == 3
    assert found["r_squared"] == pytest.approx(0.275**2 / (7 / 24 * 0.38))
    assert found["rmse"] == pytest.approx(math.sqrt((0.01 + 0.09 + 0.0225) / 3))
    assert out.stdout.splitlines()[1].split() == ["people", "list_accuracy", "forward", "0.682", "0.202", "3"]


def test_a_row_without_a_level_is_compared_with_the_pooled_results(score, tmp_path):
    (found,) = compared(score, tmp_path, "list_accuracy,,,,0,\n").record()["comparisons"]
    assert (found["rmse"], found["r_squared"]) == (pytest.approx(3 / 7), None)


def test_points_that_cannot_be_compared_are_not_passed_over_in_silence(score, tmp_path):
    assert (
        "no forward latency_s at 1 of the 1" in compared(score, tmp_path, "latency_s,forward,2,1,1,\n").stderr
    )
    assert "nothing is compared" in compared(score, tmp_path, "latency_s,backward,2,1,1,\n").stderr
    out = compared(score, tmp_path, "list_accuracy,forward,2,,1,\nlist_accuracy,forward,9,,1,\n")
    assert "1 of its 2 figures are left out, since the results have no length 9" in out.stderr


def test_pooled_shares_count_the_lists_too_short_for_a_distance(score, tmp_path):
    (tmp_path / "people.csv").write_text(HEADER + "transposition_share,forward,,2,0,\n")
    out = score("presented,recalled\nab,ba\nabc,cba", "--human", "people.csv")
    assert out.record()["comparisons"][0]["rmse"] == 2 / 4


def test_levels_are_compared_as_numbers_and_a_near_miss_is_named(score, tmp_path):
    (tmp_path / "people.csv").write_text(
        "measure,load,value\naccuracy,1.0,1\naccuracy,hihg,1\naccuracy,HIGH,0\n"
    )
    out = score("load,correct\n1,1\nhigh,0", "--by", "load", "--human", "people.csv")
    assert out.record()["comparisons"][0]["points"] == 2
    assert "no load hihg; did you mean 'high'?" in out.stderr


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("list_accuracy,forward,2,,85,\n", "people.csv:2:26: error: list_accuracy must be from 0 to 1"),
        (
            "position_accuracy,forward,2,1,95,\n",
            "people.csv:2:31: error: position_accuracy must be from 0 to 1",
        ),
        ("list_acuracy,forward,2,,1,\n", "did you mean 'list_accuracy'?"),
        (
            "list_accuracy,forward,2,,1,\nlist_accuracy,F,2.0,,1,\n",
            "people.csv:3:1: error: line 2 already gives",
        ),
    ],
)
def test_a_faulty_summary_is_refused(score, tmp_path, rows, message):
    assert message in compared(score, tmp_path, rows, status=1).stderr


def test_human_trials_are_scored_as_the_model_is(simulate):
    design = {"lengths": [3, 4], "directions": ["forward", "backward"]}
    simulate(design, out="people")
    found = simulate(design, "--human", "people/trials.csv").record()["comparisons"]
    assert {c["rmse"] for c in found} == {0}
    assert [c["points"] for c in found if c["measure"] == "latency_s"] == [7, 7, 14]


def test_sources_and_cautions_travel_with_the_data(simulate, root):
    out = simulate({"lengths": [3, 4]}, "--human", root / "models/serial-recall/human/eisenberg2019.csv")
    for text in out.stdout, (out.folder / "report.html").read_text():
        assert "Self_Regulation_Ontology" in text
        assert "staircase" in text


def test_models_stand_side_by_side(simulate, tmp_path, root):
    (tmp_path / "slow.lisp").write_text(ECHO.read_text().replace(":lf 0.1", ":lf 0.6"))
    file = {"human": [str(root / "models/serial-recall/human/anderson1998.csv")]}
    both = simulate({"lengths": [4]}, "--model", ECHO, "--model", "slow.lisp", file=file, figures=True)
    alone = simulate({"lengths": [4]}, "--model", "slow.lisp", file=file, out="alone")
    assert both.values("latency_s", model="slow") == alone.values("latency_s")
    assert both.values("latency_s", model="echo") == pytest.approx(
        [t - 0.5 for t in alone.values("latency_s")]
    )
    assert both.record()["models"]["slow"]["comparisons"] == alone.record()["comparisons"]
    assert [line.split()[3] for line in both.stdout.splitlines()[:3]] == ["model", "echo", "slow"]
    assert {"People", "echo", "slow"} <= texts_of(both.folder / "figures/anderson1998-latency_s.svg")


def texts_of(svg):
    return {text.strip() for text in ElementTree.parse(svg).getroot().itertext()}


def test_labels_stay_text(simulate):
    names = ["=1+1", "<script>&amp;", "`touch x` '\"; @a %s \\n", "größe_{1}~0"]
    conditions = [{"name": name} for name in names]
    out = simulate({"lengths": [2, 3], "conditions": conditions}, file={"title": "<b>"}, figures=True)
    assert set(names) <= texts_of(out.folder / "figures/list_accuracy.svg")
    page = (out.folder / "report.html").read_text()
    assert "<script" not in page
    assert "<h1>&lt;b&gt;</h1>" in page
    assert {row["condition"] for row in out.table("trials.csv")} == {"'=1+1", *names[1:]}


def test_the_record_hashes_every_input(simulate, tmp_path):
    (tmp_path / "m.lisp").write_text(ECHO.read_text())
    first = simulate({"lengths": [2]}, "--model", "m.lisp").record()["inputs"]
    (tmp_path / "m.lisp").write_text(ECHO.read_text() + ";")
    second = json.loads(simulate({"lengths": [2]}, "--model", "m.lisp").files()["run.json"])["inputs"]
    assert [name for name in first if first[name] != second[name]] == ["m.lisp"]


def test_parameters_for_a_misspelt_model_are_refused(simulate):
    out = simulate({"lengths": [2]}, file={"model_parameters": {"ecko.lisp": {":lf": 1}}}, status=1)
    assert "these would not be used: the model is echo.lisp" in out.stderr


def test_a_copy_of_a_model_keeps_its_parameters(simulate, tmp_path):
    file = {"model_parameters": {"echo.lisp": {":lf": 0.7}}}
    (tmp_path / "mine.lisp").write_text(ECHO.read_text())
    assert simulate({"lengths": [2]}, "--model", "mine.lisp", file=file).record()["parameters"][":lf"] == 0.7
    (tmp_path / "mine.lisp").write_text(ECHO.read_text().replace("define-model echo", "define-model other"))
    record = simulate({"lengths": [2]}, "--model", "mine.lisp", file=file).record()
    assert record["parameters"][":lf"] == 0.1
    assert "none of these is for mine.lisp" in record["warnings"][0]


def test_a_setting_that_cannot_act_is_refused(simulate):
    assert "give --seed" in simulate({"lengths": [2]}, "--set", ":seed=(1 2)", status=1).stderr
    assert (
        "no list with that pause"
        in simulate({"lengths": [4], "timing": {"group_pause_s": 1}}, status=1).stderr
    )


def test_a_negative_correlation_shows(score, tmp_path):
    rows = [f"list_accuracy,forward,{n},,{value},\n" for n, value in [(2, 0), (3, 0.5), (4, 0.75)]]
    assert compared(score, tmp_path, "".join(rows)).record()["comparisons"][0]["r_squared"] == pytest.approx(
        -1
    )


def test_a_model_is_not_scored_on_only_the_points_that_it_reached(lab, root):
    models = root / "models/serial-recall"
    flags = ["--model", models / "chaining.lisp", "--set", ":rt=5", "--subjects", 5]
    found = lab("simulate", models / "anderson1998.json", *flags).record()["comparisons"]
    assert [(c["direction"], c["r_squared"], c["rmse"]) for c in found] == [
        ("forward", None, None),
        ("backward", None, None),
    ]
    assert [c["points"] + c["points_missing"] for c in found] == [75, 42]


@pytest.mark.parametrize(
    ("levels", "message"),
    [
        (["low", "hard"], "--recode load:hard=high"),
        (["0", "1"], "numbered differently"),
    ],
)
def test_levels_that_each_side_lacks_are_refused(score, tmp_path, levels, message):
    ours = ["low", "high"] if "low" in levels else ["1", "2"]
    (tmp_path / "people.csv").write_text(
        f"measure,load,value\naccuracy,{levels[0]},1\naccuracy,{levels[1]},0\n"
    )
    mine = f"weight,correct\n{ours[0]},1\n{ours[1]},0\n"
    flags = ["--by", "load", "--column", "load=weight", "--human", "people.csv"]
    assert message in score(mine, *flags, status=1).stderr


def test_data_that_name_a_level_otherwise_are_compared_once_recoded(lab, root, tmp_path):
    fan = [root / "models/fan/fan.json", "--subjects", 5]
    data = (root / "models/fan/human/anderson1974.csv").read_text()
    (tmp_path / "lure.csv").write_text(data.replace("foil", "lure"))
    assert "--recode probe:lure=foil" in lab("simulate", *fan, "--human", "lure.csv", status=1).stderr
    (recoded,) = lab("simulate", *fan, "--human", "lure.csv", "--recode", "probe:lure=foil").record()[
        "comparisons"
    ]
    (plain,) = lab("simulate", *fan).record()["comparisons"]
    assert (recoded["points"], recoded["rmse"]) == (18, plain["rmse"])


def test_times_in_a_summary_must_be_seconds_unless_said(score, tmp_path):
    (tmp_path / "people.csv").write_text("measure,value\nlatency_s,576\n")
    mine = "correct,latency_s\n1,0.5\n"
    assert "--column latency_ms=value" in score(mine, "--human", "people.csv", status=1).stderr
    out = score(mine, "--human", "people.csv", "--column", "latency_ms=value")
    assert out.record()["comparisons"][0]["rmse"] == pytest.approx(0.076)
    (tmp_path / "people.csv").write_text("measure,value\nlatency_s,0.576\n")
    assert (
        "too quick" in score(mine, "--human", "people.csv", "--column", "latency_ms=value", status=1).stderr
    )


def test_items_beside_a_template_are_refused(simulate):
    design = {"lengths": [2], "conditions": [{"name": "a", "items": "xyz", "template": ["ab", "cd"]}]}
    assert 'no effect beside a "template"' in simulate(design, status=1).stderr
