"""What passes between Python and the compiled core."""

from __future__ import annotations

import numbers
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ._core import InputError

if TYPE_CHECKING:
    import pandas as pd

Path = str | os.PathLike[str]
Parameters = Mapping[str, Any]


class ModelWarning(UserWarning):
    """Something in a model, a file or a fit that is probably a mistake."""


def warn(messages: Iterable[str], depth: int = 1) -> None:
    """Attributes the warnings to the caller of the public function, which is `depth` calls above this."""
    for message in messages:
        warnings.warn(message, ModelWarning, stacklevel=2 + depth)


def listed(given: Any) -> list[Any]:
    """One thing or several, as a list."""
    if given is None:
        return []
    return list(given) if isinstance(given, Sequence) and not isinstance(given, str) else [given]


def setting_text(value: Any) -> str:
    """A value as a model would write it."""
    if hasattr(value, "tolist"):  # NumPy's
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return "t" if value else "nil"
    if isinstance(value, str | numbers.Real):
        return str(value)
    if isinstance(value, Sequence):
        return f"({' '.join(map(setting_text, value))})"
    raise TypeError(f"a parameter is None, a bool, a number, a str or a list of them, not {value!r}")


def settings(parameters: Parameters | None) -> list[tuple[str, str]]:
    if parameters is not None and not hasattr(parameters, "items"):
        raise TypeError(f"parameters is a dict of names and values, not {parameters!r}")
    return [(name, setting_text(value)) for name, value in (parameters or {}).items()]


def whole(name: str, value: int | None, least: int = 1) -> int | None:
    if value is None:
        return None
    if not isinstance(value, numbers.Integral) or not least <= value < 2**64:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def frame(columns: list[tuple[str, str, Any]]) -> pd.DataFrame:
    # Importing pandas takes longer than most runs of a model.
    import numpy as np
    import pandas as pd

    table = {}
    for name, kind, values in columns:
        if kind == "text":
            table[name] = pd.Series(values, dtype=object)
        else:
            table[name] = pd.Series(np.frombuffer(values).copy())
            if kind == "integer" and (table[name].dropna() % 1 == 0).all():
                table[name] = table[name].astype("Int64" if table[name].hasnans else "int64")
    return pd.DataFrame(table)
