"""A function of the user's as the experiment of a sweep or a fit."""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
import numbers
import os
import random
import sys
import threading
import types
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ._common import listed, setting_text, settings, whole
from ._core import InputError
from ._tables import cell_text

ExperimentFunction = Callable[..., Any]
Row = tuple[str, list[str], float, float | None]  # measure, levels, value and n

FOR_FILES = ["model", "learner", "functions", "free_each", "per_participant", "task", "times", "same_people"]
SWEEP_COLUMNS = [
    "cell",
    "loss",
    "measure",
    "direction",
    "mean",
    "data_set",
    "points",
    "r_squared",
    "rmse",
    "accuracy",
]

# A process has one state for each generator, and a function may have more that is global.
_calling = threading.RLock()


def _renew_lock() -> None:
    global _calling
    _calling = threading.RLock()


os.register_at_fork(after_in_child=_renew_lock)  # the thread that held it is not in the child


@functools.cache
def _give_dask_its_own_generator() -> None:
    """Its threads draw from `random` at any moment, and would take numbers from the middle of a call."""
    generator = random.Random()
    own = {name: getattr(generator, name, getattr(random, name)) for name in random.__all__}
    for name, module in list(sys.modules.items()):
        if name.startswith("distributed.") or name == "dask.sizeof":
            for key, value in list(vars(module).items()):
                if value is random:
                    setattr(module, key, types.SimpleNamespace(**own))
                elif key in own and value is getattr(random, key):
                    setattr(module, key, own[key])


@contextlib.contextmanager
def _seed_person(seed: int) -> Iterator[None]:
    """Seeds the global generators for one call. The caller gets Python's and NumPy's states back."""
    import numpy as np

    from .actr import current_connection

    if "distributed" in sys.modules:
        _give_dask_its_own_generator()
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    current_connection.session.seed_person(seed)
    try:
        yield
    finally:
        current_connection.session.seed_person(None)
        random.setstate(python_state)
        np.random.set_state(numpy_state)


class Driver:
    """What the core calls for each person. The core knows a parameter's value only as text."""

    def __init__(self, function: ExperimentFunction, given: Mapping[str, Any]) -> None:
        self.function = inner = function
        while isinstance(inner, functools.partial):
            inner = inner.func
        name = getattr(inner, "__name__", type(inner).__name__)
        self.name = name if name.isidentifier() else "function"
        self.code, self.takes_seed = "", False
        with contextlib.suppress(OSError, TypeError):
            self.code = inspect.getsource(inner)
        with contextlib.suppress(ValueError):
            self.takes_seed = "seed" in inspect.signature(function).parameters
        self.processes = whole("jobs", given.get("jobs")) or 1
        self.free = list(given.get("free", {}))
        fixed = given.get("parameters", {})
        self.originals = {(name, text): fixed[name] for name, text in settings(fixed)}
        for name, values in given.get("vary", {}).items():
            for value in [] if isinstance(values, str) else values:
                if {",", ":"} & set(setting_text(value)):
                    raise InputError(f"cannot vary {name}: its value {value!r} has a comma or a colon")
                self.originals[name, setting_text(value)] = value

    @classmethod
    def take(cls, given: dict[str, Any]) -> Driver | None:
        """If the experiment among a job's keywords is a function, leaves them as the core wants them."""
        keyword = "experiment" if "experiment" in given else "experiments"
        experiments = listed(given.get(keyword))
        if not any(map(callable, experiments)):
            return None
        if len(experiments) > 1:
            raise InputError("a function is fitted alone; let one function run all the experiments")
        for option in FOR_FILES:
            if given.get(option) or given["reading"].get(option):
                raise InputError(f"{option}= is for an experiment in a file, not for a function")
        if "executor" in given and "jobs" in given:
            raise InputError("a function takes jobs= or executor=, not both")
        if "vary" in given:
            given["vary"] = {name: v if isinstance(v, str) else list(v) for name, v in given["vary"].items()}
        driver = cls(experiments[0], given)
        for name in [*given.get("parameters", {}), *given.get("vary", {}), *driver.free]:
            if not isinstance(name, str) or "=" in name:
                raise InputError(f"a parameter's name is a str without '=', not {name!r}")
            if name in SWEEP_COLUMNS and name in given.get("vary", {}):
                raise InputError(f"a sweep's table has its own column '{name}'; rename that parameter")
        given.update({keyword: driver.name, "jobs": 1})
        return driver

    def value(self, name: str, text: str) -> Any:
        """As the user gave it, unless it comes from a search, a range or an earlier fit."""
        if name not in self.free and (name, text) in self.originals:
            return copy.deepcopy(self.originals[name, text])
        with contextlib.suppress(ValueError):
            return int(text) if text.lstrip("-").isdigit() and name not in self.free else float(text)
        if text.startswith("("):
            raise InputError(f"{name} is the list {text}; give it as a Python list")
        return {"t": True, "nil": None}.get(text, text)

    def __call__(
        self, texts: dict[str, str], seed: int, measures: list[str], conditions: list[str]
    ) -> tuple[list[str], list[Row]]:
        """One person's conditions and rows. `measures` and `conditions` are those of the human data."""
        parameters = {name: self.value(name, text) for name, text in texts.items()}
        with _calling, _seed_person(seed):
            table = self.function(dict(parameters), **({"seed": seed} if self.takes_seed else {}))
            try:  # still under the lock, since the next call may fill the same table
                return _read(table, measures, conditions)
            except InputError as error:
                raise InputError(f"{self.name}({parameters}), with the seed {seed}: {error}") from None


def _columns(table: Any) -> tuple[dict[str, list[Any]], list[str]]:
    """With those of a named index, whose names come second."""
    import pandas as pd

    if isinstance(table, Mapping) and not any(map(pd.api.types.is_list_like, table.values())):
        table = [table]
    try:
        frame = table if isinstance(table, pd.DataFrame) else pd.DataFrame(table)
    except (TypeError, ValueError) as error:
        raise InputError(f"it must return a table, not this {type(table).__name__} ({error})") from None
    if frame.empty:
        raise InputError(f"it must return a table, not {'None' if table is None else 'an empty one'}")
    names = list(frame.columns)
    if not all(isinstance(name, str) for name in names) or len(set(names)) < len(names):
        raise InputError(f"each column of its table needs a name of its own, but they are {names}")
    index = [name for name in frame.index.names if isinstance(name, str) and name not in names]
    columns = {name: frame.index.get_level_values(name).tolist() for name in index}
    return columns | {name: column.tolist() for name, column in frame.items()}, index


def _read(table: Any, measures: list[str], conditions: list[str]) -> tuple[list[str], list[Row]]:
    columns, index = _columns(table)
    is_summary = "measure" in columns
    if is_summary:
        mean = "mean" if "mean" in columns and "value" not in columns else "value"
        wanted = [mean]
        conditions = [name for name in columns if name not in ("measure", mean, "n", "se")]
    elif measures:
        wanted, conditions = measures, [name for name in conditions if name in columns]
    elif index:
        wanted, conditions = [name for name in columns if name not in index], index
    else:
        raise InputError(
            "without human data, nothing says which columns are measures; return the columns 'measure' and "
            "'value', or make the conditions the table's index"
        )
    for name in wanted:
        if name not in columns:
            raise InputError(f"its table has no column '{name}', only {', '.join(columns)}")

    rows: list[Row] = []
    for cells in zip(*columns.values(), strict=True):
        row = dict(zip(columns, cells, strict=True))
        levels = [cell_text(row[name]) for name in conditions]
        if is_summary:
            if not isinstance(row["measure"], str) or not row["measure"]:
                raise InputError(f"a measure's name must be a str, in the row {row}")
            n = _number(row, "n") if "n" in row else None
            if n is not None and (n < 1 or n % 1):
                raise InputError(
                    f"'n' counts observations, so it is a whole number above 0, in the row {row}"
                )
            rows.append((row["measure"], levels, _number(row, mean), n))
        elif "" in levels:
            raise InputError(f"'{conditions[levels.index('')]}' is missing in the row {row}")
        else:
            rows += [(name, levels, _number(row, name), None) for name in wanted]
    if is_summary and len({(measure, *levels) for measure, levels, _, _ in rows}) < len(rows):
        raise InputError(f"its summary has a measure twice in the same conditions, which are {conditions}")
    return conditions, rows


def _number(row: dict[str, Any], name: str) -> float:
    value = row[name]
    if hasattr(value, "tolist"):  # NumPy's
        value = value.tolist()
    if not isinstance(value, numbers.Real) or not abs(float(value)) <= 1e15:
        raise InputError(f"'{name}' must be a number from -1e15 to 1e15, not {value!r}, in the row {row}")
    return float(value)
