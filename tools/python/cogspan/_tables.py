"""Hands pandas tables to the same reader as files, with the options for reading them."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ._common import Path, listed
from ._core import InputError

if TYPE_CHECKING:
    import pandas as pd

Data: TypeAlias = "Path | pd.DataFrame"


class Reading(TypedDict, total=False):
    """The keywords that say how to read data, as the command's options of the same names do."""

    columns: Mapping[str, str] | None  # from our names to theirs
    where: Mapping[str, Any] | None  # a value or a list of them; "COLUMN!" leaves those rows out
    recode: Mapping[str, Mapping[Any, Any]] | None
    constant: Mapping[str, Any] | None
    times: Literal["gaps", "from-cue"] | None
    separator: str | None
    encoding: str | None
    same_people: bool


def describe_reading(reading: Reading) -> dict[str, Any]:
    """As the core reads it."""

    def text(value: Any) -> str:
        return value if isinstance(value, str) else cell_text(value)

    def each(values: Any) -> list[Any]:
        return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]

    def items(name: str, given: Any) -> list[tuple[str, Any]]:
        if given is not None and not isinstance(given, Mapping):
            raise TypeError(f"{name} is a dict, not {given!r}")
        return [(text(key), value) for key, value in (given or {}).items()]

    for name in reading:
        if name not in Reading.__annotations__:
            raise TypeError(f"there is no keyword argument {name!r}")
    return {
        "columns": {ours: text(theirs) for ours, theirs in items("columns", reading.get("columns"))},
        "constant": {column: text(value) for column, value in items("constant", reading.get("constant"))},
        "where": [
            f"{column}={text(value)}"
            for column, values in items("where", reading.get("where"))
            for value in each(values)
        ],
        "recode": [
            (column, old, text(new))
            for column, changes in items("recode", reading.get("recode"))
            for old, new in items(f"recode[{column!r}]", changes)
        ],
        "times": str(reading.get("times") or ""),
        "separator": str(reading.get("separator") or ""),
        "encoding": str(reading.get("encoding") or ""),
        "same_people": bool(reading.get("same_people")),
    }


def cell_text(value: Any, missing: str = "") -> str:
    """pandas would wrap a long array, and write 5281 as 5281.0 once its column has a gap."""
    import pandas as pd

    if pd.api.types.is_list_like(value):
        return json.dumps([cell_text(item, missing="_") for item in value], ensure_ascii=False)
    if pd.isna(value):
        return missing
    return str(int(value) if pd.api.types.is_float(value) and float(value).is_integer() else value)


def write_table(table: pd.DataFrame, path: str, encoding: str | None) -> None:
    texts = table.astype(object).apply(lambda column: column.map(cell_text))
    if (texts == "").all(axis="columns").any():  # the reader passes over a row with nothing in it
        texts["(row)"] = range(len(texts))
    texts.to_csv(path, index=any(table.index.names), encoding=encoding)


@contextmanager
def as_files(data: Data | Sequence[Data] | None, reading: Reading) -> Iterator[list[str]]:
    """Messages and results call the tables data.csv, data-2.csv and so on."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = []
        for number, item in enumerate(listed(data), 1):
            if isinstance(item, str | os.PathLike):
                paths.append(os.fspath(item))
            elif not hasattr(item, "columns"):
                raise TypeError(f"data are a path or a pandas table, not {type(item).__name__}")
            else:
                paths.append(os.path.join(scratch, f"data-{number}.csv" if number > 1 else "data.csv"))
                write_table(item, paths[-1], reading.get("encoding"))
        try:
            yield paths
        except InputError as error:
            raise InputError(str(error).replace(scratch + os.sep, "")) from None
