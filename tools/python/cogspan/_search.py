"""Sweeps and fits."""

from __future__ import annotations

import functools
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _core, _executors
from ._common import Parameters, Path, frame, listed, setting_text, warn, whole
from ._lab import Functions, describe_job, folder, pairs
from ._tables import Data, Reading, as_files

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

Objective = Literal["likelihood", "wls", "rmse"]
Ranges = Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class Fitted:
    """The result of a fit. `settings[name]` can be given to simulate as that experiment's parameters."""

    parameters: pd.DataFrame
    scores: pd.Series[float]
    comparisons: pd.DataFrame
    participants: pd.DataFrame | None
    settings: dict[str, dict[str, str]]


def _ranges(ranges: Ranges | None) -> list[str]:
    return [f"{name}={low}:{high}" for name, (low, high) in (ranges or {}).items()]


def _values(values: str | Iterable[Any]) -> str:
    return values if isinstance(values, str) else ",".join(map(setting_text, values))


def _scoring(
    learner: str | None,
    objective: Objective,
    measures: str | Sequence[str],
    weights: Mapping[str, float] | None,
) -> dict[str, Any]:
    return dict(learner=learner or "", objective=objective, measures=listed(measures), weights=pairs(weights))


def _read_cells(path: str) -> pd.DataFrame:
    import pandas as pd

    table = pd.read_csv(path, keep_default_na=False, na_values=[""], float_precision="round_trip")
    table[["direction", "data_set"]] = table[["direction", "data_set"]].fillna("")
    # The file guards a text that a spreadsheet would take for a formula with an apostrophe.
    guard = r"^'(?=[-=+@'])"
    table.columns = table.columns.str.replace(guard, "", regex=True)
    return table.replace(guard, "", regex=True)


def sweep(
    experiment: Path,
    vary: Mapping[str, str | Iterable[Any]],
    *,
    samples: int | None = None,
    model: Path | None = None,
    learner: str | None = None,
    human: Data | Sequence[Data] | None = None,
    parameters: Parameters | None = None,
    functions: Functions | None = None,
    objective: Objective = "likelihood",
    measures: str | Sequence[str] = (),
    weights: Mapping[str, float] | None = None,
    subjects: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    out: Path | None = None,
    **reading: Unpack[Reading],
) -> pd.DataFrame:
    """Runs an experiment or a conditioning design in every cell of a grid, and returns each cell's fit.

    `vary` gives each parameter its values, or "LOW:HIGH:STEP", or "LOW:HIGH" to take `samples` Sobol points.
    With `out`, that folder gets the report and every cell's measures, and an interrupted sweep resumes.
    """
    with as_files(human, reading) as paths:
        job = describe_job([experiment], model, paths, reading, parameters, functions, subjects, seed, jobs)
        job.update(_scoring(learner, objective, measures, weights))
        job["vary"] = [f"{name}={_values(values)}" for name, values in vary.items()]
        job["samples"] = whole("samples", samples)
        grid = _core.Sweep(job)
    with tempfile.TemporaryDirectory() as scratch:
        path = scratch if out is None else os.fspath(out)
        with closing(_core.OpenSweep(grid, path)) as journal:
            if executor is not None:
                cells = (cell for cell in range(grid.size()) if not journal.has(cell))
                left = grid.size() - journal.finished()
                _executors.spread(
                    executor, _executors.run_cell, job, cells, _core.Progress("Sweeping", left), journal.add
                )
            warn(journal.finish())
        return _read_cells(os.path.join(path, "sweep.csv"))


def fit(
    experiments: Path | Sequence[Path],
    free: Ranges | None = None,
    *,
    free_each: Ranges | None = None,
    model: Path | None = None,
    learner: str | None = None,
    human: Data | Sequence[Data] | None = None,
    parameters: Parameters | None = None,
    functions: Functions | None = None,
    objective: Objective = "likelihood",
    measures: str | Sequence[str] = (),
    weights: Mapping[str, float] | None = None,
    per_participant: bool = False,
    local: bool = False,
    evaluations: int | None = None,
    resamples: int = 1000,
    subjects: int | None = None,
    final_subjects: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    out: Path | None = None,
    **reading: Unpack[Reading],
) -> Fitted:
    """Estimates the `free` parameters, each within (low, high), from one experiment or several jointly.

    Those of `free_each` get a value for each experiment. An `executor` runs the fits to each participant.
    """
    if executor is not None and not per_participant:
        raise _core.InputError("an executor runs the fits to each participant; add per_participant=True")
    with as_files(human, reading) as paths:
        files = listed(experiments)
        job = describe_job(files, model, paths, reading, parameters, functions, subjects, seed, jobs)
        job.update(_scoring(learner, objective, measures, weights))
        job.update(free=_ranges(free), free_each=_ranges(free_each), local=bool(local))
        job.update(evaluations=whole("evaluations", evaluations), resamples=whole("resamples", resamples))
        job["final_subjects"] = whole("final_subjects", final_subjects)
        problem = _core.Fit(job)

    def elsewhere(pool: Executor, people: int, start: list[float]) -> list[str]:
        fits = [""] * people
        work = functools.partial(_executors.run_participant, start=start)
        _executors.spread(pool, work, job, range(people), _core.Progress("Fitting", people), fits.__setitem__)
        return fits

    estimates, scores, comparisons, participants, values, warnings = problem.run(
        per_participant, None if executor is None else functools.partial(elsewhere, executor), folder(out)
    )
    warn(warnings)
    return Fitted(
        frame(estimates).set_index("parameter"),
        frame(scores).iloc[0].rename("scores"),
        frame(comparisons),
        None if participants is None else frame(participants),
        values,
    )
