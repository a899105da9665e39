#!/usr/bin/python3
"""Lexical decision: is this a word? Words that were seen before are judged faster."""

import random
from pathlib import Path

import cogspan
import pandas as pd

WORDS = ["bread", "chair", "river", "stone"]
NONWORDS = ["blick", "dorch", "fleem", "trask"]


def run_person(person: cogspan.Simulation, seed: int) -> list[dict[str, object]]:
    person.reset(seed)
    for word in WORDS:
        person.add_chunk({"spelling": cogspan.String(word)})
    person.run(600, full_time=True)  # the words were last met ten minutes ago

    rows: list[dict[str, object]] = []
    order = random.Random(seed)
    for block in (1, 2, 3):
        for text in order.sample(WORDS + NONWORDS, k=8):
            keys.clear()
            start = person.time
            person.show(text)
            person.run(5, until=lambda: keys)
            correct = bool(keys) and keys[0].text == ("j" if text in WORDS else "f")
            time = keys[0].time - start if keys else None
            rows.append({"block": block, "word": text in WORDS, "correct": correct, "time_s": time})
            person.show()
            person.run(1, full_time=True)
    return rows


keys: list[cogspan.Response] = []
model = cogspan.Simulation(Path(__file__).with_suffix(".lisp"), parameters={":ans": 0.3})
model.on_response(keys.append)

trials = pd.DataFrame([row for seed in range(50) for row in run_person(model, seed)])
print(trials.groupby(["word", "block"]).mean().round(3).to_csv(), end="")
