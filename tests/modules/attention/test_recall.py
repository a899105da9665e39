import csv
import json

import pytest

EXPERIMENT = "models/serial-recall/attention-network.json"

COUNTING = """
(define-model counting
  (sgp :esc t :ans 0.01 :lf 0.4 :rt -1 :association attention-network :retrieval-activation 1)
  (chunk-type number value)
  (chunk-type task next)
  (add-dm (zero value 0) (one value 1) (two value 2) (three value 3))
  (define-chunks (task next 0))
  (goal-focus task)
  (p count
     =goal> next =n
     ?retrieval> state free
   ==>
     !bind! =next (mod (+ =n 1) 4)
     =goal> next =next
     +retrieval> value =n)
  (spp count :at 0.5))
"""


def read_rows(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def accuracies(out, direction="forward"):
    return {
        int(row["length"]): float(row["value"])
        for row in read_rows(out / "summary.csv")
        if (row["measure"], row["direction"]) == ("list_accuracy", direction)
    }


def test_span_through_the_network_is_like_peoples(cogspan, tmp_path):
    cogspan("simulate", EXPERIMENT, "--out", tmp_path)
    (comparison,) = json.loads((tmp_path / "run.json").read_text())["comparisons"]
    assert comparison["points"] == 7
    assert comparison["r_squared"] >= 0.9
    assert comparison["rmse"] <= 0.1


def test_without_the_network_order_is_lost(cogspan, tmp_path):
    cogspan("simulate", EXPERIMENT, "--out", tmp_path, "--subjects", 20, "--set", ":association=fan")
    assert accuracies(tmp_path)[6] < 0.1


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_without_noise_or_decay_any_list_is_recalled(cogspan, root, tmp_path, direction):
    experiment = {
        "format": 1,
        "task": "serial-recall",
        "model": str(root / "models/serial-recall/attention-network.lisp"),
        "subjects": 1,
        "parameters": {":ans": 0.001, ":network-half-life": 1000},
        "design": {
            "lengths": [1, 2, 15],
            "directions": [direction],
            "repeats": "apart",
            "reset": False,
            "timing": {"ready_s": 1, "recall_s": 90},
        },
    }
    (tmp_path / "long.json").write_text(json.dumps(experiment))
    cogspan("simulate", tmp_path / "long.json", "--out", tmp_path / "out")
    assert accuracies(tmp_path / "out", direction) == {1: 1, 2: 1, 15: 1}


def test_the_links_are_exported(cogspan, tmp_path):
    (tmp_path / "counting.lisp").write_text(COUNTING)
    cogspan("run", "counting.lisp", "--time", 30, "--associations", "links.csv", cwd=tmp_path)
    links = [row for row in read_rows(tmp_path / "links.csv") if row["source"] == "ONE"]
    assert max(links, key=lambda row: float(row["strength"]))["target"] == "TWO"


def test_a_saved_run_goes_on_as_an_unbroken_one(cogspan, tmp_path):
    (tmp_path / "counting.lisp").write_text(COUNTING)

    def run(*arguments):
        return cogspan("run", "counting.lisp", "--trace", "jsonl", *arguments, cwd=tmp_path).stdout

    def retrievals(trace):
        return [line for line in trace.splitlines() if "retrieved-chunk" in line]

    whole = run("--time", 20, "--associations", "whole.csv")
    first = run("--time", 7.33, "--save-state", "state.json")
    second = run("--time", 12.67, "--load-state", "state.json", "--associations", "parts.csv")
    assert len(retrievals(second)) > 10
    assert retrievals(first + second) == retrievals(whole)
    assert (tmp_path / "parts.csv").read_text() == (tmp_path / "whole.csv").read_text()
