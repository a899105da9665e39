"""Orderings of means over 10 runs, judged by the script that writes the manual's table."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

table = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[3] / "models/conditioning/phenomena.py")))


@pytest.fixture(scope="module")
def find(binary):
    def finding(name, setup):
        (phenomenon,) = (phenomenon for phenomenon in table.PHENOMENA if phenomenon.name == name)
        return phenomenon.find(table.Simulator(str(binary), 10), setup)

    return finding


@pytest.mark.parametrize("setup", [table.NETWORK, table.NO_WITHIN_LINKS], ids=lambda setup: setup.title)
@pytest.mark.parametrize(
    "name",
    [
        "Sigmoid acquisition",
        "Extinction",
        "Attention removed",
        "Blocking",
        "Overshadowing",
        "Conditioned inhibition",
        "Retardation",
        "Summation",
        "Negative patterning",
        "Positive patterning is easier",
        "Biconditional",
        "Overexpectation",
        "Trace interval",
        "CS duration",
        "Backward pairing",
        "Trial spacing",
    ],
)
def test_the_network_shows(find, name, setup):
    assert find(name, setup).verdict != "fails"


def test_without_within_links_the_biconditional_is_harder_than_negative_patterning(find):
    assert find("Biconditional is harder", table.NO_WITHIN_LINKS).verdict == "holds"


def test_what_fails_is_shown_as_failing(find):
    assert find("Blocking", table.RESCORLA_WAGNER).verdict == "holds"
    assert find("Negative patterning", table.RESCORLA_WAGNER).verdict == "fails"
    assert find("Negative patterning", table.UNIQUE_CUE).verdict == "holds"
    assert find("Summation", table.PEARCE).verdict == "fails"


def test_every_shipped_design_is_in_the_table():
    assert {path.stem for path in table.FOLDER.glob("*.txt")} == {row.design for row in table.PHENOMENA}
