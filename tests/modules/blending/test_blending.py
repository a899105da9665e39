import csv
import math

import pytest

PRICES = """
(sgp :esc t :tmp 2 :rt -9)
(chunk-type sale thing price)
(add-dm (cheap thing "hat" price 10) (dear thing "hat" price 40) (other thing "cap" price 99))
(set-base-levels (cheap 1) (dear -1))
(goal-focus (thing "hat"))
(p ask =goal> thing =thing ==> =goal> thing nil +blending> thing =thing)
(p tell =blending> price =price ==> !output! (=price))
"""


def test_a_blend_follows_its_equations(model, events):
    ((time, price),) = events(model(PRICES), "output")
    weight = 1 / (1 + math.exp(-2 / 2))
    assert float(price) == pytest.approx(10 * weight + 40 * (1 - weight), abs=1e-4)
    assert time == pytest.approx(0.1 + 1 / (math.e + 1 / math.e), abs=0.0006)


def test_explain_gives_each_chunks_share(cogspan, model):
    lines = [line.split() for line in cogspan("explain", model(PRICES), "--at", 0.1).stdout.splitlines()]
    assert lines[-2:] == [["0.731", "1.000", "CHEAP"], ["0.269", "-1.000", "DEAR"]]


def test_a_blend_under_the_threshold_fails(model, events):
    assert events(model(PRICES), "blending-failure", "--set", ":rt=1.2") == [(0.351, "")]


def test_a_request_parameter_needs_a_list(cogspan, model):
    path = model(PRICES.replace("+blending> thing =thing", "+blending> :ignore-slots price"))
    assert "takes a list of slots" in cogspan("check", path, status=1).stderr


def test_the_example_learns_unless_all_instances_weigh_the_same(cogspan, tmp_path):
    options = ["--vary", ":bll=0.5,nil", "--subjects", 50, "--out", tmp_path]
    cogspan("sweep", "models/blending/choice.json", *options, env={"PATH": ""})
    with (tmp_path / "summary.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["measure"] == "accuracy"]
    wins = {
        row[":bll"]: float(row["value"]) for row in rows if (row["odds"], row["block"]) == ("9 in 10", "8")
    }
    assert wins["0.5"] > 0.85 > 0.6 > wins["nil"]
