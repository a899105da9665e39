import csv
import subprocess


def test_fan_and_bayesian_strengths_drift_and_hebbian_ones_do_not(root, binary, tmp_path):
    subprocess.run([root / "models/drift/drift.py", "--cogspan", binary, "--out", tmp_path], check=True)
    with (tmp_path / "drift.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))

    def curve(rule, source):
        return [float(row["strength"]) for row in rows if (row["rule"], row["source"]) == (rule, source)]

    for rule in ("fan", "bayesian"):
        assert curve(rule, "KITCHEN")[0] > 0 > -4 > curve(rule, "KITCHEN")[-1]
    assert curve("bayesian", "SHED")[-1] > curve("bayesian", "SHED")[0] + 4
    assert len(set(curve("fan", "SHED"))) == 1
    assert len(set(curve("hebbian", "KITCHEN") + curve("hebbian", "SHED"))) == 1
