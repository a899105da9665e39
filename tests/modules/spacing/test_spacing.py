import csv

import pytest

PRACTICE = """
(sgp :esc t :eblse t :se-intercept 0.2 :se-scale 0.3 :rt -9 :lf 0)
(chunk-type fact n)
(add-dm (fact n 1))
(set-base-levels (fact 1 -100))
(p recall ?retrieval> state free ==> +retrieval> n 1)
(spp recall :at 100)
"""


def test_explain_gives_decays_that_follow_the_equation(cogspan, model):
    # The second use has the decay 0.3 e^m + 0.2. At its retrieval, the first was 200 s old.
    account = cogspan("explain", model(PRACTICE), "--at", 250).stdout
    assert f"decay at 0.200 {0.3 * 200**-0.2 + 0.2:.3f}, the oldest" in account


def test_a_runaway_is_an_error_and_not_a_number(cogspan, model):
    path = model(PRACTICE.replace(":at 100", ":at 0.05"))
    assert "has run away" in cogspan("run", path, "--trace", "none", status=1).stderr


@pytest.mark.parametrize(("settings", "helps"), [([], True), ([":se-scale=0", ":se-intercept=0.24"], False)])
def test_the_example_gains_from_spacing_only_if_decay_follows_activation(cogspan, tmp_path, settings, helps):
    options = [word for setting in settings for word in ("--set", setting)]
    cogspan("simulate", "models/spacing/spacing.json", *options, "--out", tmp_path, env={"PATH": ""})
    with (tmp_path / "summary.csv").open(newline="") as file:
        rows = [
            row
            for row in csv.DictReader(file)
            if (row["measure"], row["test_after"]) == ("accuracy", "1 day")
        ]
    gain = float(rows[-1]["value"]) - float(rows[0]["value"])
    assert gain > 0.25 if helps else gain < 0
