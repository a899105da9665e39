"""Running experiments and designs, and scoring trials."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._common import Parameters, Path, frame, listed, settings, warn, whole
from ._tables import Data, Reading, as_files, describe_reading

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

Functions = Mapping[str, Callable[..., Any]]


@dataclass(frozen=True)
class Simulated:
    """The tables of a simulated experiment."""

    trials: pd.DataFrame
    summary: pd.DataFrame
    comparisons: pd.DataFrame


def pairs(mapping: Mapping[str, Any] | None) -> list[str]:
    return [f"{name}={value}" for name, value in (mapping or {}).items()]


def folder(out: Path | None) -> str | None:
    return None if out is None else os.fspath(out)


def describe_job(
    experiments: Sequence[Path],
    model: Path | None,
    human: list[str],
    reading: Reading,
    parameters: Parameters | None,
    functions: Functions | None,
    subjects: int | None,
    seed: int | None,
    jobs: int | None,
) -> dict[str, Any]:
    """What simulate, sweep and fit have in common, as the core reads it."""
    shared = {
        "model": os.fspath(model or ""),
        "human": human,
        "reading": describe_reading(reading),
        "files": {},
    }
    return {
        "sources": [{"path": os.fspath(path), **shared} for path in experiments],
        "settings": settings(parameters),
        "functions": dict(functions or {}),
        "subjects": whole("subjects", subjects),
        "seed": whole("seed", seed, least=0),
        "jobs": whole("jobs", jobs) or 0,
    }


def simulate(
    experiment: Path,
    *,
    model: Path | None = None,
    human: Data | Sequence[Data] | None = None,
    parameters: Parameters | None = None,
    functions: Functions | None = None,
    subjects: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    out: Path | None = None,
    **reading: Unpack[Reading],
) -> Simulated:
    """Runs an experiment file. `functions` binds the model's host functions; `out` also gets the report."""
    with as_files(human, reading) as paths:
        job = describe_job([experiment], model, paths, reading, parameters, functions, subjects, seed, jobs)
        trials, summary, comparisons, warnings = _core.simulate(job, folder(out))
    warn(warnings)
    return Simulated(frame(trials), frame(summary), frame(comparisons))


def score(
    trials: Data | Sequence[Data],
    *,
    by: str | Sequence[str] = (),
    out: Path | None = None,
    **reading: Unpack[Reading],
) -> pd.DataFrame:
    """Every measure of some tables, files or folders of trials. `by` names their conditions."""
    with as_files(trials, reading) as paths:
        summary, warnings = _core.score(paths, describe_reading(reading), listed(by), folder(out))
    warn(warnings)
    return frame(summary)


def condition(
    design: Path,
    *,
    learners: str | Sequence[str] = (),
    parameters: Parameters | None = None,
    runs: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    out: Path | None = None,
) -> pd.DataFrame:
    """Every response in a conditioning design, from all three learners unless some are named."""
    responses, warnings = _core.condition(
        os.fspath(design),
        listed(learners),
        settings(parameters),
        whole("runs", runs),
        whole("seed", seed, least=0),
        whole("jobs", jobs) or 0,
        folder(out),
    )
    warn(warnings)
    return frame(responses)
