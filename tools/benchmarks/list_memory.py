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
            pairs = [[session(bench, name, lists) for lists in (1_000, 10_000)] for _ in range(REPETITIONS)]
            short, long = (min(times) for times in zip(*pairs, strict=True))
            print(f"| {items} | {short:.2f} s | {long:.2f} s | {long / short:.1f} |", flush=True)

        fit: list[object] = ["fit", MODELS / "tan2008.json", *FREE]
        jobs: dict[str, list[object]] = {
            "the scoreboard": ["simulate", *sorted(MODELS.glob("*.json"))],
            "a fit": fit,
            "a local fit, with 20 people": [*fit, "--local", "--subjects", 20],
        }
        print("\n| on two cores | time | processor time |\n|---|---|---|")
        for name, command in jobs.items():
            cost = bench.cost(*command, "--jobs", 2, "--out", tempfile.mkdtemp(dir=folder))
            print(f"| {name} | {cost.seconds:.1f} s | {cost.processor_seconds:.1f} s |", flush=True)


if __name__ == "__main__":
    main()
