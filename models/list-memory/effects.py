"""The benchmark effects. Each is one number, worked out alike from people's figures and from a model's."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean


class Figures:
    """The rows of summaries."""

    def __init__(self, *paths: Path) -> None:
        self.rows: list[dict[str, str]] = []
        for path in paths:
            with path.open(newline="", encoding="utf-8") as file:
                self.rows += csv.DictReader(file)

    def __call__(self, measure: str, **levels: object) -> float:
        """The mean of the measure over the rows that have those levels; NaN if there is none."""
        wanted = {"measure": measure} | {name: str(level) for name, level in levels.items()}
        values = [float(row["value"]) for row in self.rows if wanted.items() <= row.items() and row["value"]]
        return fmean(values) if values else float("nan")


Size = Callable[[Figures], float]


@dataclass(frozen=True)
class Effect:
    name: str
    experiment: str
    definition: str
    size: Size


def gain(measure: str, better: str, worse: str, **levels: object) -> Size:
    return lambda of: of(measure, condition=better, **levels) - of(measure, condition=worse, **levels)


def mean_of(sizes: list[Size]) -> Size:
    return lambda of: fmean(size(of) for size in sizes)


def at_even_places(better: str, worse: str) -> Size:
    return mean_of([gain("position_accuracy", better, worse, position=even) for even in (2, 4, 6)])


APART = ("1-5", "2-4", "2-5", "2-6", "3-5", "3-6")
DISTRACTED = ("one-distractor", "three-same", "three-different")
EFFECTS = (
    Effect("Fill-in", "farrell2004", "The fill-in ratio, less 1", lambda of: of("fill_in_ratio") - 1),
    Effect(
        "Hebb",
        "page2006-silent",
        "The repeated list's gain at each repetition",
        lambda of: of("repetition_slope", condition="hebb"),
    ),
    Effect(
        "Fillers",
        "page2006-silent",
        "The same for the two lists between",
        lambda of: fmean(of("repetition_slope", condition=kind) for kind in ("filler", "filler-a")),
    ),
    Effect(
        "Rate",
        "tan2008",
        "Items right at 5 s, less at 1 s",
        gain("item_accuracy", "rate-5000ms", "rate-1000ms"),
    ),
    Effect(
        "Grouping",
        "frankish1989-e3",
        "Items right with pauses, less without",
        gain("item_accuracy", "pause", "ungrouped"),
    ),
    Effect(
        "Interpositions",
        "frankish1989-e3",
        "Their share of transpositions with pauses, less without",
        gain("interposition_share", "pause", "ungrouped"),
    ),
    Effect(
        "Hearing",
        "madigan1971-modality",
        "The last item in forward recall: heard, less seen",
        gain("position_accuracy", "auditory", "visual", direction="forward", position=8),
    ),
    Effect(
        "Similarity",
        "farrell2003-e1",
        "Items right in dissimilar lists, less in rhyming ones",
        gain("item_accuracy", "dddddd", "ssssss"),
    ),
    Effect(
        "Neighbours",
        "farrell2003-e1",
        "Dissimilar letters between rhyming ones, less the same places of a dissimilar list",
        at_even_places("sdsdsd", "dddddd"),
    ),
    Effect(
        "Ranschburg",
        "henson1998-e1",
        "Both of two different items recalled, less both of a repeat; ungrouped, and not adjacent",
        mean_of(
            [gain("pair_item_accuracy", f"ungrouped-control-{at}", f"ungrouped-repeat-{at}") for at in APART]
        ),
    ),
    Effect(
        "Distractors",
        "lewandowsky2010-e2",
        "Items right with none, less with any",
        mean_of([gain("item_accuracy", "quiet", kind) for kind in DISTRACTED]),
    ),
    Effect(
        "Load",
        "barrouillet2007-e3",
        "Span with 4 judgements after each letter, less with 8",
        lambda of: of("span", position=4) - of("span", position=8),
    ),
)
