#!/usr/bin/python3
"""Fits data that were simulated at known values, and prints how near the fits come and what they cost."""

import argparse
import math
import os
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, median, stdev

import recovery_scenarios as scenarios
from recovery_scenarios import Recovery, Study

Scenario = Callable[[Study], Recovery]
Row = dict[str, object]

# Each with its default number of recoveries.
COVERAGE: dict[str, tuple[Scenario, int]] = {
    **{f"people-{count}": (partial(scenarios.people, count=count), 200) for count in (3, 5, 8, 30)},
    "people-summary": (partial(scenarios.people, count=30, summarised=True), 200),
    "two-optima": (scenarios.two_optima, 1000),  # an interval over both can miss only at its outer ends
    "three": (scenarios.three, 100),
    "ten": (scenarios.ten, 100),
}
JOINT_RECOVERIES = 3
AIC_SEEDS = {10: 20, 100: 10, 600: 5}  # by the number of final subjects
NAMES = [*COVERAGE, "joint", "aic"]


@dataclass
class Interval:
    covers: bool
    whole_range: bool
    width: float
    error: float
    range_width: float


def intervals(fits: Iterable[Recovery], names: Sequence[str]) -> list[Interval]:
    found = [(each.fit["parameters"][name], each.truth[name]) for each in fits for name in names]
    return [
        Interval(
            covers=entry["low"] <= truth <= entry["high"],
            whole_range=[entry["low"], entry["high"]] == entry["bounds"],
            width=entry["high"] - entry["low"],
            error=entry["estimate"] - truth,
            range_width=entry["bounds"][1] - entry["bounds"][0],
        )
        for entry, truth in found
    ]


def covered(among: list[Interval]) -> str:
    count = sum(each.covers for each in among)
    return f"{count} of {len(among)} ({count / len(among):.1%})" if among else "none"


def rms(values: Iterable[float]) -> float:
    return math.sqrt(mean(value**2 for value in values))


def mean_and_error(values: Sequence[float]) -> str:
    return f"{mean(values):.1f} ± {stdev(values) / math.sqrt(len(values)):.1f}"


def interval_cells(fits: list[Recovery], names: Sequence[str]) -> Row:
    """Several parameters have no unit in common, so only their shares of the range are pooled."""
    found = intervals(fits, names)
    single = len(names) == 1
    return {
        "recoveries": len(fits),
        "covered": covered(found),
        "whole range": sum(each.whole_range for each in found),
        "covered without those": covered([each for each in found if not each.whole_range]),
        "median width": f"{median(each.width for each in found):.3g}" if single else "",
        "width / range": f"{median(each.width / each.range_width for each in found):.1%}",
        "RMS error": f"{rms(each.error for each in found):.3g}" if single else "",
        "error / range": f"{rms(each.error / each.range_width for each in found):.1%}",
    }


def coverage_rows(name: str, fits: list[Recovery]) -> list[Row]:
    parameters = list(fits[0].truth)
    whole: Row = {
        "scenario": name,
        **interval_cells(fits, parameters),
        "unfinished": sum(not each.fit["finished"] for each in fits),
        "with rivals": sum(bool(each.fit["rivals"]) for each in fits),
        "processor s a fit": f"{mean(each.processor_s for each in fits):.2f}",
    }
    rows = [whole]
    if len(parameters) > 1:
        for each in parameters:
            cells: Row = {"scenario": f"{name} `{each}`", **interval_cells(fits, [each])}
            rows.append({column: cells.get(column, "") for column in whole})
    return rows


def joint_row(seed: int, recovery: Recovery) -> Row:
    at_estimates, at_truth = zip(*recovery.fresh_losses, strict=True)
    cells = interval_cells([recovery], list(recovery.truth))
    return {
        "joint, seed": seed,
        "loss at the estimates": mean_and_error(at_estimates),
        "loss at the truth": mean_and_error(at_truth),
        "difference": mean_and_error([fitted - true for fitted, true in recovery.fresh_losses]),
        "loss in fit.json": f"{recovery.fit['loss']:.1f}",
        **{key: cells[key] for key in ("covered", "whole range", "width / range", "error / range")},
        "finished": "yes" if recovery.fit["finished"] else "no",
        "processor s": f"{recovery.processor_s:.0f}",
    }


def aic_row(final_subjects: int, fits: list[Recovery]) -> Row:
    values = [each.fit["aic"] for each in fits]
    return {
        "aic, final subjects": final_subjects,
        "seeds": len(fits),
        "mean AIC": f"{mean(values):.1f}",
        "standard deviation": f"{stdev(values):.1f}" if len(values) > 1 else "",
        "mean `aic_error`": f"{mean(each.fit['aic_error'] for each in fits):.1f}",
    }


def print_table(rows: Iterable[Row]) -> None:
    """Prints each row as it comes, so that an interrupted benchmark keeps what it has measured."""
    for number, row in enumerate(rows):
        if number == 0:
            print(f"\n| {' | '.join(row)} |\n{'|---' * len(row)}|")
        print(f"| {' | '.join(map(str, row.values()))} |", flush=True)


def recover(program: Path, scenario: Scenario, seed: int) -> Recovery:
    with tempfile.TemporaryDirectory() as scratch:
        return scenario(Study(program, Path(scratch), seed))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cogspan", type=Path, default=scenarios.ROOT / "build/cogspan", metavar="PATH")
    parser.add_argument("--recoveries", type=int, metavar="N", help="in place of each scenario's own number")
    parser.add_argument("--workers", type=int, default=len(os.sched_getaffinity(0)), metavar="N")
    parser.add_argument("--first", type=int, default=1001, metavar="SEED", help="the first recovery's seed")
    parser.add_argument("scenarios", nargs="*", default=NAMES, metavar="SCENARIO", help=", ".join(NAMES))
    options = parser.parse_args()
    if unknown := [name for name in options.scenarios if name not in NAMES]:
        parser.error(f"there is no scenario '{unknown[0]}'; choose from {', '.join(NAMES)}")
    if options.workers < 1 or (options.recoveries is not None and options.recoveries < 1):
        parser.error("--workers and --recoveries must be at least 1")
    return options


def main() -> None:
    options = parse_options()
    with ProcessPoolExecutor(options.workers) as pool:

        def repeat(scenario: Scenario, default: int) -> list[Recovery]:
            seeds = range(options.first, options.first + (options.recoveries or default))
            return list(pool.map(partial(recover, options.cogspan.resolve(), scenario), seeds))

        chosen = [name for name in options.scenarios if name in COVERAGE]
        print_table(row for name in chosen for row in coverage_rows(name, repeat(*COVERAGE[name])))
        if "joint" in options.scenarios:
            fits = repeat(scenarios.joint, JOINT_RECOVERIES)
            print_table(joint_row(seed, fit) for seed, fit in enumerate(fits, options.first))
        if "aic" in options.scenarios:
            print_table(
                aic_row(subjects, repeat(partial(scenarios.aic, final_subjects=subjects), seeds))
                for subjects, seeds in AIC_SEEDS.items()
            )


if __name__ == "__main__":
    main()
