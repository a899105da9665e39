#!/usr/bin/python3
"""Runs person.lisp, its rivals and its lesions on every experiment, and writes the manual's scoreboard."""

import argparse
import csv
import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isnan
from pathlib import Path
from statistics import fmean

from effects import EFFECTS, Effect, Figures

FOLDER = Path(__file__).resolve().parent
SEED = 1998  # which no fit uses
EXPERIMENTS = sorted(path.stem for path in FOLDER.glob("*.json"))
CURVES = ("position_accuracy", "recall_probability")
LESION_SUBJECTS = 36

# Settings, and replacements in the model's text.
Lesion = list[str | tuple[str, str]]
LESIONS: dict[str, Lesion] = {
    "Nothing": [],
    "All links": [":al-step=0"],
    "The anti-Hebbian step": [("(when (eq slot 'list)", "(when nil")],
    "Fading": ["*fading*=0"],
    "Load": ["*load*=0"],
    "Lasting links": [":al-lasting=0"],
    "Their competition": [":al-competition=0"],
    "The group's cue": ["*group*=0"],
    "The place's cue": [("(place 1)", "(place 0)")],
    "The previous item's cue": [("((list previous) *weak*)", "(list *weak*)")],
    "Links between edges and groups": [("((opener end) ", "((rest) ")],
    "The start's cue": ["*start*=0"],
    "The last group's boost": ["*last-group*=1"],
    "Noticing pauses": ["*pause*=1000"],
    "The echo": [("last =length echoes t)", "last =length)")],
    "Dwelling": ["*dwelling*=0"],
    "Choosing among rhymes": [
        ("kind =kind rhyme =rhyme\n", "item =item\n"),
        ("kind =kind rhyme =rhyme)", "item =item)"),
    ],
    "Going back through a group": [("(if (= (1+ =last) =was) -1 1)", "(if =was 1 1)")],
}
FIGURES = {
    "murdock1962-free-recall_probability": "Free recall of 10 to 40 words, against Murdock",
    "anderson1998-latency_s": "Forward latencies in grouped lists, against Anderson et al.",
    "madigan1971-modality-position_accuracy": "Seen and heard words in both directions, against Madigan",
    "frankish1989-e1-position_accuracy": "Seen and heard digits with pauses, against Frankish",
}


def number(value: float, decimals: int = 3) -> str:
    return "none" if isnan(value) else f"{value:.{decimals}f}".replace("-", "−")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *rows])


class Board:
    """The results of one `cogspan simulate` on several experiments."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with (folder / "scoreboard.csv").open(newline="", encoding="utf-8") as file:
            self.scores = {(row["experiment"], row["measure"]): row for row in csv.DictReader(file)}

    def score(self, experiment: str, measure: str, figure: str = "rmse") -> float:
        return float(self.scores[experiment, measure][figure] or "nan")

    def errors(self, *measures: str) -> dict[str, float]:
        return {name: self.score(name, measure) for name, measure in self.scores if measure in measures}

    def figures(self, experiment: str) -> Figures:
        return Figures(self.folder / "experiments" / experiment / "summary.csv")

    def size(self, effect: Effect) -> str:
        if not (self.folder / "experiments" / effect.experiment).exists():
            return ""
        return number(effect.size(self.figures(effect.experiment)))


@dataclass(frozen=True)
class Lab:
    program: str
    out: Path
    options: Sequence[str]

    def simulate(self, name: str, paths: Iterable[Path], *arguments: object, draws: bool = False) -> Board:
        folder = self.out / name
        print(name, file=sys.stderr)
        command = [
            self.program,
            "simulate",
            *paths,
            "--seed",
            SEED,
            *arguments,
            *self.options,
            "--out",
            folder,
        ]
        # With no PATH there is no gnuplot, which is slow.
        environment = None if draws else {"PATH": ""}
        done = subprocess.run(
            list(map(str, command)), capture_output=True, text=True, check=False, env=environment
        )
        if done.returncode != 0:
            sys.exit(done.stderr)
        return Board(folder)

    def shipped(
        self, name: str, experiments: Iterable[str], *arguments: object, draws: bool = False
    ) -> Board:
        return self.simulate(name, (FOLDER / f"{each}.json" for each in experiments), *arguments, draws=draws)

    def fitted(self, name: str, *arguments: object, draws: bool = False) -> Board:
        """A model with the values in fitted/, whose names may start with an experiment's and a slash."""
        fit = json.loads((FOLDER / "fitted" / f"{name}.json").read_text())
        values = fit["fixed"] | fit["free"]

        def settings(experiment: str) -> dict[str, object]:
            own = {key.removeprefix(f"{experiment}/"): value for key, value in values.items()}
            return {key: value for key, value in own.items() if "/" not in key}

        model = FOLDER / fit.get("model", "person.lisp")
        names = fit.get("experiments", EXPERIMENTS)
        each = {experiment: {"model": model.name, "settings": settings(experiment)} for experiment in names}
        path = self.out / f"{name}.json"
        path.write_text(json.dumps({"format": 1, "settings": {}, "experiments": each}))
        return self.shipped(name, names, "--model", model, "--parameters", path, *arguments, draws=draws)

    def lesioned(self, index: int, changes: Lesion) -> Board:
        text, settings = lesioned_model(changes)
        model = self.out / "lesions" / "person.lisp"
        model.parent.mkdir(exist_ok=True)
        model.write_text(text)
        arguments = ["--model", model, "--subjects", LESION_SUBJECTS, *settings]
        return self.shipped(f"lesions/{index}", EXPERIMENTS, *arguments)

    def long_sessions(self) -> Board:
        """Two of the experiments, with 500 lists of one kind in blocks of 20."""
        paths = []
        for name in ("farrell-inpress-e2", "tan2008"):
            experiment = json.loads((FOLDER / f"{name}.json").read_text())
            design = experiment["design"]
            design |= {"lists": 20, "blocks": 25, "by_block": True, "conditions": design["conditions"][:1]}
            experiment |= {"model": str(FOLDER / "person.lisp"), "human": [], "subjects": 40}
            paths.append(self.out / f"{name}.json")
            paths[-1].write_text(json.dumps(experiment))
        return self.simulate("long-sessions", paths)


def lesioned_model(changes: Lesion) -> tuple[str, list[str]]:
    """Its text, and its options."""
    text, options = (FOLDER / "person.lisp").read_text(), []
    for change in changes:
        if isinstance(change, str):
            options += ["--set", change]
        elif text.count(change[0]) == 1:
            text = text.replace(*change)
        else:
            sys.exit(f"a lesion replaces '{change[0]}', which person.lisp must have just once")
    return text, options


def people(experiment: str) -> Figures:
    return Figures(
        *(FOLDER / path for path in json.loads((FOLDER / f"{experiment}.json").read_text())["human"])
    )


def scores_table(boards: dict[str, Board], rows: Iterable[tuple[str, str, str]]) -> str:
    def cell(board: Board, *which: str) -> str:
        return number(board.score(*which)) if which[:2] in board.scores else ""

    return table(
        ["Experiment", "Measure", *boards],
        (
            [f"`{name}`", f"`{measure}`" + (", r squared" if figure != "rmse" else "")]
            + [cell(board, name, measure, figure) for board in boards.values()]
            for name, measure, figure in rows
        ),
    )


def curves_table(boards: dict[str, Board], held_out: dict[str, float]) -> str:
    columns = {title: board.errors(*CURVES) for title, board in boards.items()} | {"Held out": held_out}
    names = list(columns["person.lisp"])
    rows = [
        [f"`{name}`", *(number(c[name]) if name in c else "" for c in columns.values())] for name in names
    ]
    complete = [list(c.values()) if len(c) == len(names) else [] for c in columns.values()]
    rows.append(["**Mean**", *(number(fmean(c)) if c else "" for c in complete)])
    rows.append(["**Worst**", *(number(max(c)) if c else "" for c in complete)])
    return table(["Experiment", *columns], rows)


def effects_table(boards: dict[str, Board]) -> str:
    return table(
        ["Effect", "What is measured", "People", *boards],
        (
            [effect.name, effect.definition, number(effect.size(people(effect.experiment)))]
            + [board.size(effect) for board in boards.values()]
            for effect in EFFECTS
        ),
    )


def lesions_table(lab: Lab) -> str:
    effects = [effect for effect in EFFECTS if effect.name not in ("Fillers", "Neighbours", "Load")]
    rows = []
    for index, (title, changes) in enumerate(LESIONS.items()):
        board = lab.lesioned(index, changes)
        errors = [
            fmean(board.errors(*CURVES).values()),
            board.score("eisenberg2019", "list_accuracy"),
            board.score("anderson1998", "latency_s"),
            board.score("howard1999-free", "lag_crp"),
        ]
        rows.append([title, *map(number, errors), *map(board.size, effects)])
    return table(["Switched off", "Curves", "Span", "Latencies", "Lag-CRP", *(e.name for e in effects)], rows)


def associative_table(lab: Lab, person: Board) -> str:
    measures = {"anderson1998": "latency_s", "eisenberg2019": "list_accuracy"}
    measures |= {"farrell2004": "position_accuracy", "madigan1971": "position_accuracy"}
    with_resets = (FOLDER.parent / "serial-recall" / f"{name}.json" for name in measures)
    boards = {
        "person.lisp": person,
        "associative.lisp, never reset": lab.fitted("associative"),
        "associative.lisp, reset for each list": lab.simulate("associative-reset", with_resets),
    }
    return scores_table(boards, ((name, measure, "rmse") for name, measure in measures.items()))


def sessions_table(board: Board) -> str:
    return table(
        ["Lists of six", "Lists 1 to 20", "21 to 40", "481 to 500"],
        (
            [title, *(number(board.figures(name)("item_accuracy", block=block)) for block in (1, 2, 25))]
            for name, title in (("farrell-inpress-e2", "Letters"), ("tan2008", "Words"))
        ),
    )


def figures(board: Board, folder: Path) -> str:
    (folder / "figures").mkdir(exist_ok=True)
    for name in FIGURES:
        shutil.copy(board.folder / "figures" / f"{name}.svg", folder / "figures" / f"person-{name}.svg")
    return "\n\n".join(f"![{caption}](figures/person-{name}.svg)" for name, caption in FIGURES.items())


def page(lab: Lab, folder: Path) -> str:
    person = lab.shipped("person", EXPERIMENTS, draws=True)
    boards = {
        "person.lisp": person,
        "Additions off": lab.fitted("additions-off", draws=True),
        "Attention network": lab.fitted("attention-network", "--subjects", 6, draws=True),
        "Positional": lab.fitted("positional", draws=True),
    }
    folds = [lab.fitted(f"fold-{fold}").errors(*CURVES) for fold in range(1, 5)]
    others = [
        ("eisenberg2019", "list_accuracy", "rmse"),
        ("anderson1998", "latency_s", "rmse"),
        ("anderson1998", "latency_s", "r_squared"),
        ("farrell2004", "latency_s", "rmse"),
        *(
            (*key, "rmse")
            for m in ("first_recall_probability", "lag_crp")
            for key in person.scores
            if m in key
        ),
        ("roberts1972-free", "items_recalled", "rmse"),
        ("roberts1972-free", "items_recalled", "r_squared"),
        ("page2006-silent", "repetition_accuracy", "rmse"),
        ("henson1998-e1", "pair_item_accuracy", "rmse"),
        ("henson1998-e1", "pair_position_accuracy", "rmse"),
        ("barrouillet2007-e3", "span", "rmse"),
    ]
    return (
        (FOLDER / "scoreboard-template.md")
        .read_text()
        .format(
            seed=SEED,
            curves=curves_table(boards, {name: error for fold in folds for name, error in fold.items()}),
            folds=", ".join(number(fmean(fold.values())) for fold in folds),
            figures=figures(person, folder),
            others=scores_table(boards, others),
            fixed_times=number(lab.fitted("fixed-times").score("anderson1998", "latency_s")),
            effects=effects_table(boards),
            associative=associative_table(lab, person),
            sessions=sessions_table(lab.long_sessions()),
            lesion_subjects=LESION_SUBJECTS,
            lesions=lesions_table(lab),
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = FOLDER.parents[1] / "docs" / "theory" / "list-memory-scoreboard.md"
    parser.add_argument("--out", type=Path, required=True, help="each run's results go to a folder in here")
    parser.add_argument("--page", type=Path, default=default, help="the page to write")
    parser.add_argument("--cogspan", default="cogspan", help="the program to run")
    parser.add_argument("--jobs", type=int, help="threads (default: all cores)")
    options = parser.parse_args()
    program = shutil.which(options.cogspan)
    if not program or not shutil.which("gnuplot"):
        parser.error(f"this needs gnuplot and {options.cogspan}, whose path you can give with --cogspan")

    for folder in (options.out, options.page.parent):
        folder.mkdir(parents=True, exist_ok=True)
    lab = Lab(program, options.out, ["--jobs", str(options.jobs)] if options.jobs else [])
    options.page.write_text(page(lab, options.page.parent), encoding="utf-8")
    print(options.page)


if __name__ == "__main__":
    main()
