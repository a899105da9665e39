"""The command line of tools/compare-with-actr."""

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from .events import Event, RefusedError, first_difference, run_cogspan, write_expected
from .generator import model_features, random_model
from .reference import ReferenceRun, run_reference
from .sequences import compare_sequences


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="compare-with-actr",
        description="Runs models in both cogspan and an installed ACT-R 7, and reports where their events "
        "differ. With no MODEL, it makes random ones. It needs sbcl.",
    )
    add = parser.add_argument
    add(
        "files", metavar="MODEL", nargs="*", type=Path, help="with a :seed or no noise; ACT-R runs it as Lisp"
    )
    add("--actr", metavar="FOLDER", type=Path, required=True, help="an ACT-R last loaded single-threaded")
    add("--cogspan", metavar="FILE", type=Path, default=Path(__file__).parents[2] / "build" / "cogspan")
    add("--models", metavar="N", type=int, default=1000, help="how many random models (default: 1000)")
    add("--sequences", metavar="N", type=int, help="compare that many random sequences of commands instead")
    add("--seed", metavar="N", type=int, default=1, help="of the random models (default: 1)")
    add("--time", metavar="S", type=float, default=10, help="simulated seconds for each (default: 10)")
    add("--keep", metavar="FOLDER", type=Path, help="copy each model that differs to here")
    add("--record", action="store_true", help="write ACT-R's events beside each MODEL, as NAME.expected")
    arguments = parser.parse_args()
    if arguments.models < 1 or not 0 < arguments.time < 1e6:
        parser.error("--models must be at least 1, and --time between 0 and 1000000")
    if arguments.record and not arguments.files:
        parser.error("--record needs a MODEL")
    return arguments


def comparable(events: list[Event], run: ReferenceRun) -> list[Event]:
    return [event for event in events if run.cut is None or float(event.time) < run.cut]


def difference(binary: Path, model: Path, run: ReferenceRun, seconds: float) -> str | None:
    if run.error and run.cut is None:
        return f"ACT-R failed: {run.error}"
    if run.cut is not None:
        seconds = max(run.cut - 0.001, 0)
    bold = any(event.kind == "BOLD" for event in comparable(run.events, run))
    try:
        with tempfile.TemporaryDirectory() as folder:
            events = run_cogspan(binary, model, seconds, Path(folder), bold)
    except RefusedError as refusal:
        return str(refusal)
    return first_difference(comparable(run.events, run), comparable(events, run))


def print_shares(arguments: argparse.Namespace, runs: list[ReferenceRun]) -> None:
    """Of the random models that have each feature, and of those whose run in ACT-R has each kind of event."""
    written = Counter(each for number in range(len(runs)) for each in model_features(arguments.seed, number))
    reached = Counter(each for run in runs for each in kinds_reached(comparable(run.events, run)))
    for title, counts in ("Written with", written), ("Reaching", reached):
        print(f"{title}:", ", ".join(f"{name} {n / len(runs):.1%}" for name, n in sorted(counts.items())))


def kinds_reached(events: list[Event]) -> set[str]:
    kinds = {event.kind for event in events}
    if any(event.kind == "FIRED" and event.detail.startswith("PRODUCTION") for event in events):
        kinds.add("LEARNED-FIRED")
    return kinds


def compare(arguments: argparse.Namespace, models: list[Path], runs: list[ReferenceRun]) -> int:
    differing = 0
    for model, run in zip(models, runs, strict=True):
        if found := difference(arguments.cogspan, model, run, arguments.time):
            differing += 1
            print(f"{model.name}: {found}")
            if arguments.keep:
                arguments.keep.mkdir(parents=True, exist_ok=True)
                shutil.copy(model, arguments.keep)
    events = sum(len(comparable(run.events, run)) for run in runs)
    print(f"{differing} of {len(models)} models differ, over {events} events.")
    for reason, count in Counter(run.why_cut for run in runs if run.cut is not None).items():
        print(f"{count} were compared only until ACT-R {reason}.")
    if not arguments.files:
        print_shares(arguments, runs)
    return 1 if differing else 0


def record(models: list[Path], runs: list[ReferenceRun]) -> int:
    for model, run in zip(models, runs, strict=True):
        if run.error or run.cut is not None:
            raise RefusedError(f"{model}: {run.error or f'at {run.cut} s, ACT-R {run.why_cut}'}")
    for model, run in zip(models, runs, strict=True):
        write_expected(model.with_suffix(".expected"), run.events)
    return 0


def write_random_models(folder: Path, arguments: argparse.Namespace) -> list[Path]:
    models = [folder / f"random-{arguments.seed}-{number}.lisp" for number in range(arguments.models)]
    for number, model in enumerate(models):
        model.write_text(random_model(arguments.seed, number, arguments.time), encoding="utf-8")
    return models


def main() -> int:
    arguments = read_arguments()
    try:
        for needed in arguments.files + ([] if arguments.record else [arguments.cogspan]):
            if not needed.is_file():
                raise RefusedError(f"there is no file {needed}")
        if arguments.sequences is not None:
            client = arguments.cogspan.parent / "lisp" / "cogspan.lisp"
            return compare_sequences(
                arguments.actr, client, arguments.sequences, arguments.seed, arguments.keep
            )
        with tempfile.TemporaryDirectory() as folder:
            models = arguments.files or write_random_models(Path(folder), arguments)
            runs = run_reference(arguments.actr, models, arguments.time)
            return record(models, runs) if arguments.record else compare(arguments, models, runs)
    except (RefusedError, OSError) as fault:
        print(f"error: {fault}", file=sys.stderr)
        return 1
