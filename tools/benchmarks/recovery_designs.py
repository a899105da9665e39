"""The parameters' ranges and the experiments of recovery/cued-recall.lisp."""

import itertools
import json
from collections.abc import Sequence
from pathlib import Path

FILES = Path(__file__).resolve().parent / "recovery"

Ranges = dict[str, tuple[float, float]]
Condition = tuple[str, str, str]

# The model's file has the middle of each range, and that is where a fit starts.
RANGES: Ranges = {
    ":lf": (0.2, 0.8),
    ":rt": (-0.9, 0.3),
    ":ans": (0.2, 0.5),
    ":bll": (0.3, 0.7),
    ":mas": (2.2, 3.8),
    ":mp": (1.5, 3.5),
    "*close*": (-0.5, -0.1),
    "*distant*": (-0.8, -0.4),
    "answer:at": (0.05, 0.4),
    "reject:at": (0.05, 0.4),
    ":ga": (0.3, 0.9),
    "*rhyme*": (-0.65, -0.25),
    **{f"look-{place}:at": (0.05, 0.3) for place in ("left", "right", "up", "down")},
    **{f"*{kind}*": (2, 10) for kind in ("tools", "fruit", "trees", "metals", "clothes", "rooms")},
}
TEN_RANGES = dict(itertools.islice(RANGES.items(), 10))
# In a joint fit, each experiment's people have their own threshold and their own speed of answering.
OWN_RANGES = {name: RANGES[name] for name in (":rt", "answer:at")}
SHARED_RANGES = {name: bounds for name, bounds in RANGES.items() if name not in OWN_RANGES}

ANIMALS = ["ant", "bee", "cow", "doe", "eel", "fox"]
PLURALS = ["ants", "bees", "cows", "does", "eels", "foxes"]
RELATED = ["wasp", "stag", "fish"]
RHYMES = ["pant", "toe", "peel"]
KINDS = ["saw", "fig", "oak", "tin", "hat", "den"]
KEYS = dict(zip(ANIMALS + KINDS, "asdfjkqwerui", strict=True))
LEARNED_IN = {
    "red": ["ant", "fox"],
    "blue": ["bee", "cow", "doe", "eel", "saw", "fig", "oak"],
    "green": ["tin", "hat", "den"],
}
PLACES = {"ahead": "146,140", "left": "20,140", "right": "260,140", "up": "146,20", "down": "146,260"}


def crossed(
    words: Sequence[str], inks: Sequence[str] = ("black",), places: Sequence[str] = ("ahead",)
) -> list[Condition]:
    return list(itertools.product(words, inks, places))


def as_learned(words: Sequence[str]) -> list[Condition]:
    return [(word, ink, "ahead") for word in words for ink in LEARNED_IN if word in LEARNED_IN[ink]]


TEN_DESIGN = (
    crossed(ANIMALS + PLURALS + RELATED) + as_learned(ANIMALS) + crossed(["new"], ["black", "red", "blue"])
)
JOINT_DESIGNS = {
    "forgetting": crossed([*ANIMALS, "new"]),
    "context": crossed(ANIMALS) + as_learned(ANIMALS),
    "plurals": crossed(ANIMALS + PLURALS),
    "lures": crossed(["ant", "doe", "eel", *RELATED, *RHYMES, "new"]),
    "sideways": crossed(["ant", "eel", "new"], places=["ahead", "left", "right"]),
    "upright": crossed(["bee", "doe", "new"], places=["ahead", "up", "down"]),
    "kinds": crossed([*KINDS, "bee", "doe"]),
    "kinds-in-context": crossed(KINDS) + as_learned(KINDS),
    "colours": crossed(["ant", "bee", "fox", "new"], ["red", "blue", "green"]),
    "mixed": crossed(["saw", "tin", "ants", "stag"], places=["ahead", "left", "up"]),
}


def write_experiment(path: Path, conditions: list[Condition], blocks: int, human: Sequence[str] = ()) -> None:
    """Writes the experiment's file, and its table of trials beside it."""
    table = path.with_suffix(".csv")
    rows = [f"{word},{ink},{place},{PLACES[place]},{KEYS.get(word, 'n')}" for word, ink, place in conditions]
    table.write_text("\n".join(["word,ink,place,x,y,key", *rows, ""]))
    design = {
        "trials": table.name,
        "conditions": ["place", "ink", "word"],
        "blocks": blocks,
        "reset": True,
        "stimuli": [{"text": "$word", "color": "$ink", "x": "$x", "y": "$y"}],
        "correct": "$key",
    }
    model = str(FILES / "cued-recall.lisp")
    experiment = {"format": 1, "task": "trials", "model": model, "subjects": 50, "design": design}
    path.write_text(json.dumps({**experiment, "human": human} if human else experiment))
