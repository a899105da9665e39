"""What the tests of the two interfaces for ACT-R's drivers share."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
TYPED = ["t 511", "f 370", "j 353"]  # what ACT-R 7.27.7 gives for the drivers in examples/actr
SHOWN = re.compile(r"PRODUCTION-FIRED|RETRIEVED-CHUNK|RETRIEVAL-FAILURE|OUTPUT-|BLENDING|^\S|^ *[^ \d]")


def conformance_batches():
    """An extra stays on for later models, so each batch has the same ones."""
    batches = defaultdict(list)
    for model in sorted((ROOT / "tests/conformance").glob("*.lisp")):
        batches[frozenset(re.findall(r'\(require-extra "([^"]*)"', model.read_text()))].append(model)
    return list(batches.values())


def main_lines(trace):
    return [line.rstrip() for line in trace.splitlines() if SHOWN.search(line) and not line.startswith("#|")]


def assert_runs_as_the_program_does(cogspan, models, output):
    """In `output`, each model's run stands between @@run and @@end."""
    runs = re.findall(r"@@run\n(.*?)@@end", output, re.S)
    assert len(runs) == len(models)
    for model, run in zip(models, runs, strict=True):
        generator = ["--set", ":rng=mt19937"] if ":seed" in model.read_text() else []
        expected = main_lines(cogspan("run", model, "--time", 10, "--trace", "text", *generator).stdout)
        assert (model.name, main_lines(run)) == (model.name, expected)
