import re
import runpy
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "models/refit.py"
REFIT = runpy.run_path(str(SCRIPT))


@pytest.mark.parametrize("fit", REFIT["FITS"])
def test_each_shipped_value_is_found_and_lies_in_its_range(fit):
    folder, arguments = REFIT["FITS"][fit]
    free = re.findall(r"--free (\S+)=(\S+):(\S+)", arguments)
    assert free
    for name, low, high in free:
        value = REFIT["shipped_value"](SCRIPT.parent / folder, arguments.split(), name)
        assert float(low) <= value <= float(high), name


def test_an_estimate_is_printed_beside_the_shipped_value(binary, tmp_path, monkeypatch, capsys):
    small = "fan.json --objective rmse --subjects 2 --final-subjects 2 --evaluations 45 --free :lf=0.1:1"
    monkeypatch.setitem(REFIT["FITS"], "small", ("fan", small))
    REFIT["refit"]("small", str(binary.resolve()), tmp_path / "out", [])
    name, shipped, estimate, *_ = capsys.readouterr().out.splitlines()[-1].split()
    assert (name, shipped) == (":lf", "0.4735")
    assert float(estimate) == pytest.approx(0.4735, rel=0.05)
