import csv
import json
import random
import subprocess
import time

import pytest

SPAN = "tests/tools/fit/span.json"


def rows(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def finished_cells(folder):
    journal = folder / "sweep.journal"
    return journal.read_bytes().count(b"\n") - 1 if journal.exists() else 0


def test_a_cell_is_what_simulate_gives_with_its_settings(cogspan, tmp_path):
    cogspan("sweep", SPAN, "--vary", ":ans=0.2:0.4:0.2", "--vary", ":lf=0.1,0.3", "--out", tmp_path / "sweep")
    cogspan("simulate", SPAN, "--set", ":ans=0.4", "--set", ":lf=0.1", "--out", tmp_path / "one")
    cell = [row for row in rows(tmp_path / "sweep/summary.csv") if row["cell"] == "3"]
    assert {(row.pop("cell"), row.pop(":ans"), row.pop(":lf")) for row in cell} == {("3", "0.4", "0.1")}
    assert cell == rows(tmp_path / "one/summary.csv")
    (scored,) = [row for row in rows(tmp_path / "sweep/sweep.csv") if row["cell"] == "3" and row["data_set"]]
    assert scored["rmse"] in (tmp_path / "one/run.json").read_text()
    assert {"loss.svg", "heat-map.svg"} < {path.name for path in (tmp_path / "sweep/figures").iterdir()}


def test_a_sweep_killed_at_random_moments_ends_with_the_same_bytes(cogspan, binary, root, tmp_path):
    command = ["sweep", SPAN, "--vary", ":ans=0.1:0.6", "--samples", "60", "--subjects", "4", "--out"]
    cogspan(*command, tmp_path / "unbroken", "--jobs", 1)
    broken, seed = tmp_path / "broken", random.randrange(1 << 32)
    chance = random.Random(seed)
    kept = b""
    for cells in sorted(chance.sample(range(1, 30), 3)):
        with subprocess.Popen([binary, *command, broken], cwd=root, stderr=subprocess.DEVNULL) as process:
            while finished_cells(broken) < cells and process.poll() is None:
                time.sleep(0.001)
            time.sleep(chance.random() / 200)
            process.kill()
        if not (broken / "sweep.journal").exists():
            continue  # it was too quick for us
        journal = (broken / "sweep.journal").read_bytes()
        assert journal.startswith(kept), seed
        kept = journal[: journal.rindex(b"\n") + 1]
        numbers = [line.split()[1] for line in kept.splitlines()[1:]]
        assert len(numbers) == len(set(numbers)), seed
    assert kept, seed
    cogspan(*command, broken)
    assert contents(broken) == contents(tmp_path / "unbroken"), seed


def test_an_unfinished_sweep_is_not_mixed_with_another(cogspan, tmp_path):
    (tmp_path / "sweep.journal").write_text("cogspan sweep journal 2 0123456789abcdef\n")
    error = cogspan("sweep", SPAN, "--vary", ":ans=0.1,0.2", "--out", tmp_path, status=1).stderr
    assert "sweep.journal: error: it holds an unfinished sweep of other files" in error
    assert [path.name for path in tmp_path.iterdir()] == ["sweep.journal"]


def test_data_outside_the_design_get_one_warning(cogspan, tmp_path):
    (tmp_path / "long.csv").write_text("measure,length,value\nlist_accuracy,20,0.1\n")
    flags = ["--vary", ":ans=0.1,0.2", "--subjects", 1, "--human", tmp_path / "long.csv"]
    assert cogspan("sweep", SPAN, *flags, "--out", tmp_path / "out").stderr.count("long.csv: warning") == 1


def test_words_can_be_swept(cogspan, tmp_path):
    cogspan("sweep", SPAN, "--vary", ":association=fan,hebbian", "--out", tmp_path)
    accuracy = {r[":association"]: float(r["mean"]) for r in rows(tmp_path / "sweep.csv") if r["data_set"]}
    assert accuracy["fan"] + 0.2 < accuracy["hebbian"]


def test_a_conditioning_design_can_be_swept(cogspan, tmp_path):
    (tmp_path / "design.txt").write_text("Only | 3A+\n")
    learner = ["--learner", "rescorla-wagner", "--set", "context.alpha=0", "--set", "A.alpha=1"]
    cogspan("sweep", tmp_path / "design.txt", *learner, "--vary", "beta=0.1,0.5", "--out", tmp_path / "out")
    last = [float(row["value"]) for row in rows(tmp_path / "out/summary.csv") if row["presentation"] == "3"]
    assert last == pytest.approx([1 - 0.9**2, 1 - 0.5**2])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--vary", ":anz=0.1,0.2"], "did you mean ':ans'"),
        (["--vary", ":ans=-1:1:0.5"], ":ans=-1"),
        (["--vary", ":ans=0.1:0.5:1e-9"], "limit of 10000000 cells"),
        (["--vary", ":ans=0.1,0.2", "--measure", "latency_s"], "selects none of the human figures"),
        (["--vary", ":ans=0.1,0.2", "--learner", "pearce"], "a learner is for a conditioning design"),
    ],
)
def test_a_bad_sweep_leaves_nothing_behind(cogspan, tmp_path, flags, message):
    assert message in cogspan("sweep", SPAN, *flags, "--out", tmp_path / "out", status=1).stderr
    assert not (tmp_path / "out").exists()


def test_each_part_of_a_file_keeps_its_own_warning(cogspan, root, tmp_path):
    experiment = json.loads((root / SPAN).read_text())
    experiment["model"] = str(root / "models/serial-recall/chaining.lisp")
    foreign = ["accuracy", "correct_latency_s"]
    experiment["human"] = [{"file": "h.csv", "where": {"measure": name}} for name in foreign]
    (tmp_path / "two.json").write_text(json.dumps(experiment))
    (tmp_path / "h.csv").write_text("measure,value\naccuracy,0.5\ncorrect_latency_s,1\n")
    told = cogspan("sweep", "two.json", "--vary", ":rt=-2,-1", "--out", "out", cwd=tmp_path).stderr
    assert [told.count(f"no measure {name}") for name in foreign] == [1, 1]
