#!/usr/bin/python3
"""Times `cogspan score` on random serial recall data in the long form, beside pandas merely reading it."""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

LISTS_PER_SUBJECT = 200


def write_trials(path: Path, rows: int) -> None:
    draw = random.Random(1)
    with path.open("w") as file:
        file.write("subject,list,length,direction,trial_type,position,item,latency_s\n")
        number = 0
        while rows > 0:
            shown = draw.sample("123456789", draw.randint(3, 9))
            direction = draw.choice(["forward", "backward"])
            start = (
                f"{number // LISTS_PER_SUBJECT + 1},{number % LISTS_PER_SUBJECT + 1},{len(shown)},{direction}"
            )
            for position, item in enumerate(shown, 1):
                file.write(f"{start},study,{position},{item},\n")
            for position, item in enumerate(shown if direction == "forward" else shown[::-1], 1):
                given = item if draw.random() < 0.8 else draw.choice([*shown, "", "0"])
                file.write(f"{start},recall,{position},{given},{draw.uniform(0.2, 2):.3f}\n")
            number += 1
            rows -= 2 * len(shown)


def processor_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cogspan", default=str(Path(__file__).resolve().parents[2] / "build/cogspan"))
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = Path(folder, "trials.csv")
        write_trials(trials, options.rows)
        scoring = processor_seconds([options.cogspan, "score", str(trials), "--out", f"{folder}/out"])
        peak_mib = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        reading = processor_seconds(
            [sys.executable, "-c", f"import pandas; pandas.read_csv({str(trials)!r})"]
        )
    print(f"{options.rows} rows: {scoring:.2f} s of processor time with the report, and {peak_mib:.0f} MiB")
    print(f"{scoring / reading:.1f} times the {reading:.2f} s in which Python imports pandas and reads it")


if __name__ == "__main__":
    main()
