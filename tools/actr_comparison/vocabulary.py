"""The slots and values that random models are made of."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

FACTS = [f"fact-{letter}" for letter in "abcdefghij"]
ATOMS = ["ash", "elm", "oak"]
KEYS = [*"abcdefghijklmnopqrstuvwxyz0123456789-=[];',./", "space", "return", "tab", "delete", "right-shift"]
COLORS = ["black", "red", "blue"]

# Each slot holds one sort of value, so that no expression meets a value that it cannot take.
VALUES = {
    "name": ATOMS + FACTS[:3],
    "number": ["1", "2", "3", "2.0", "2.5", "-1"],
    "mean": ["2.0"],
    "string": ['"a"', '"J"', '"j"', '"7"', '"space"', '"two words"'],
    "field": ["head", "tail"],
    "sign": ["+", "?", "ash"],
}
SLOTS = {
    "head": "name",
    "tail": "name",
    "amount": "number",
    "label": "string",
    "field": "field",
    "sign": "sign",
}
LOCATION_SLOTS = {
    "screen-x": "number",
    "screen-y": "number",
    "color": "name",
    "kind": "name",
    "size": "number",
}
SOUND_EVENT_SLOTS = {
    "onset": "number",
    "duration": "number",
    "kind": "name",
    "location": "name",
    "pitch": "name",
}

TYPES = """(chunk-type fact head tail amount label field sign)
(chunk-type (marked (:include fact)) (tail oak) (mark t))
(chunk-type (job (:include fact)) step)"""


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def between(self, low: float, high: float) -> float:
        return round(self.uniform(low, high), 3)

    def some(self, items: Sequence[T], least: int, most: int) -> list[T]:
        return self.sample(items, self.randint(least, min(most, len(items))))
