import csv
import json
from math import log

import pytest


def script(*steps):
    """Productions that fire once each, in order. A step is its actions, or (conditions, actions)."""
    productions = []
    for number, step in enumerate(steps):
        conditions, actions = step if isinstance(step, tuple) else ("?retrieval> state free", step)
        productions.append(
            f"(p step-{number} =goal> step {number} {conditions} ==> =goal> step {number + 1} {actions})"
        )
    return "\n".join(productions)


class Learner:
    """Runs a scripted model, whose goal holds nothing but a step number."""

    def __init__(self, cogspan, folder):
        self.cogspan = cogspan
        self.folder = folder
        self.model = folder / "model.lisp"

    def write(self, *steps, settings="", forms="", rule="hebbian"):
        self.model.write_text(f"""(define-model learner
(sgp :esc t :rt -100 :lf 0 :association {rule})
(sgp {settings or ":esc t"})
(chunk-type task step)
(chunk-type thing name a b c d)
(add-dm (lo name "lo") (mid name "mid") (hi name "hi") (other name "other"))
(define-chunks (task step 0))
(goal-focus task)
{forms}
{script(*steps)})""")
        return self

    def links(self, *arguments):
        """{(buffer, source, target): strength}"""
        path = self.folder / "links.csv"
        self.cogspan("run", self.model, "--trace", "none", "--associations", path, *arguments)
        with path.open(newline="") as file:
            rows = list(csv.DictReader(file))
        return {(row["buffer"], row["source"], row["target"]): float(row["strength"]) for row in rows}

    def events(self, *arguments):
        trace = self.cogspan("run", self.model, "--trace", "jsonl", *arguments).stdout
        return [json.loads(line) for line in trace.splitlines()]

    def last_activation(self, *arguments):
        """Of the last retrieval, from its latency of 100 e^-A seconds."""
        events = self.events("--set", ":lf=100", "--time", 1e6, *arguments)
        start = [e["time"] for e in events if e["event"] == "start-retrieval"][-1]
        end = [e["time"] for e in events if e["event"] == "retrieved-chunk"][-1]
        return -log((end - start) / 100)


@pytest.fixture
def learner(cogspan, tmp_path):
    return Learner(cogspan, tmp_path)
