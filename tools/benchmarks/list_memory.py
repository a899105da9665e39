#!/usr/bin/python3
"""Times the model of list memory: a long session, its scoreboard and a fit."""

import json
import tempfile
from pathlib import Path

from engine import REPETITIONS, ROOT, Bench

MODELS = ROOT / "models/list-memory"
FREE = ["--objective", "rmse", "--free", ":ans=0.05:1", "--free", "*encoding*=0.3:4"]


def session(bench: Bench, name: str, lists: int) -> float:
    """The processor time of one person who is never reset, in the experiment's first condition."""
    experiment = json.loads((MODELS / f"{name}.json").read_text())
    design = experiment["design"]
    design |= {"lists": lists, "conditions": design["conditions"][:1]}
    experiment |= {"model": str(MODELS / "person.lisp"), "human": [], "subjects": 1}
    path = bench.folder / "session.json"
    path.write_text(json.dumps(experiment))
    return bench.cost("simulate", path, "--out", tempfile.mkdtemp(dir=bench.folder)).processor_seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(ROOT / "build/cogspan", Path(folder))
        print("| lists of six | 1,000 | 10,000 | ratio |\n|---|---|---|---|")
        for items, name in ("letters", "farrell-inpress-e2"), ("words", "tan2008"):
            # In turn, so that a slow spell of the machine falls on both.
            rounds = [[session(bench, name, n) for n in (1, 1_001, 10_001)] for _ in range(REPETITIONS)]
            overhead, short, long = (min(times) for times in zip(*rounds, strict=True))
            short, long = short - overhead, long - overhead  # loading and the report would flatter the ratio
            print(f"| {items} | {short:.2f} s | {long:.2f} s | {long / short:.1f} |", flush=True)

        jobs: dict[str, list[object]] = {
            "the scoreboard": ["simulate", *sorted(MODELS.glob("*.json"))],
            "a fit": ["fit", MODELS / "tan2008.json", *FREE],
        }
        print("\n| on two cores | time | processor time |\n|---|---|---|")
        for name, command in jobs.items():
            cost = bench.cost(*command, "--jobs", 2, "--out", tempfile.mkdtemp(dir=folder))
            print(f"| {name} | {cost.seconds:.1f} s | {cost.processor_seconds:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
