import csv
import math

import pytest

ONE_IMAGE = """
(sgp :imaginal-delay 3 :bold-inc 0.5)
(chunk-type task step)
(goal-focus (step 1))
(p imagine =goal> step 1 ==> =goal> step 2 +imaginal> step 1)
(p rest =goal> step 2 =imaginal> ==> -goal>)
(spp rest :at 20)
"""


def impulse(lag):
    """ACT-R's default: a rise and an undershoot, in the ratio 6 to 1."""
    gamma = [lag**a * math.exp(-lag) / math.factorial(a) for a in (5, 15)]
    return (6 * gamma[0] - gamma[1]) / 5 if lag > 0 else 0


def response(cogspan, path, *options):
    cogspan("run", path, "--trace", "none", "--bold", path.with_name("bold.csv"), *options)
    with path.with_name("bold.csv").open(newline="") as file:
        return [{name: float(value) for name, value in row.items()} for row in csv.DictReader(file)]


def test_the_response_is_the_demand_convolved_with_the_impulse(cogspan, model):
    scans = response(cogspan, model(ONE_IMAGE))
    assert len(scans) == 46
    for scan in scans:
        busy = sum(impulse(scan["time"] - 0.05 - (k + 0.5) / 100) for k in range(300)) / 100
        assert scan["imaginal"] == pytest.approx(busy, abs=0.002)
        assert scan["goal"] == pytest.approx(impulse(scan["time"]), abs=1e-9)
        assert scan["manual"] == 0


def test_a_saved_run_gives_the_whole_response(cogspan, model, tmp_path):
    path, state = model(ONE_IMAGE), tmp_path / "state.json"
    cogspan("run", path, "--time", 1, "--set", ":bold=t", "--save-state", state)
    assert response(cogspan, path, "--load-state", state) == response(cogspan, path)


def test_a_state_that_lacks_the_demands_is_refused(cogspan, model, tmp_path):
    path, state = model(ONE_IMAGE), tmp_path / "state.json"
    cogspan("run", path, "--time", 1, "--save-state", state)
    done = cogspan("run", path, "--load-state", state, "--bold", tmp_path / "bold.csv", status=1)
    assert "save it with --set :bold=t" in done.stderr


def test_another_file_is_not_replaced(cogspan, model, tmp_path):
    (tmp_path / "bold.csv").write_text("time,signal\n")
    cogspan("run", model(ONE_IMAGE), "--bold", tmp_path / "bold.csv", status=1)
    assert (tmp_path / "bold.csv").read_text() == "time,signal\n"
