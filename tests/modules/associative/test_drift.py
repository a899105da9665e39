import csv
import subprocess


def test_all_strengths_drift_but_hebbian_ones(root, binary, tmp_path):
    subprocess.run([root / "models/drift/drift.py", "--cogspan", binary, "--out", tmp_path], check=True)
    with (tmp_path / "drift.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))

    def curve(rule, source):
        return [float(row["strength"]) for row in rows if (row["rule"], row["source"]) == (rule, source)]

    for rule in ("fan", "bayesian", "eal"):
        assert curve(rule, "KITCHEN")[0] > 0 > -4 > curve(rule, "KITCHEN")[-1]
    assert curve("bayesian", "SHED")[-1] > curve("bayesian", "SHED")[0] + 4
    assert 1 < curve("eal", "SHED")[-1] - curve("eal", "SHED")[0] < 2
    assert len(set(curve("fan", "SHED"))) == 1
    assert len(set(curve("hebbian", "KITCHEN") + curve("hebbian", "SHED"))) == 1
