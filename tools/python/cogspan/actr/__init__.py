"""ACT-R 7's Python interface, answered by cogspan in this process.

The names, arguments and results are those of the actr.py that comes with ACT-R's tutorial.
"""

from __future__ import annotations

import time as _time
from collections.abc import Callable as _Callable
from collections.abc import Sequence as _Sequence
from functools import partial as _partial
from typing import Any as _Any
from typing import TypeVar as _TypeVar

from .._core import InputError as InputError
from .._recording import Recording as _Recording
from ._connection import Connection as _Connection
from ._connection import call_command as call_command
from ._connection import current_connection as current_connection
from ._knowledge import *  # noqa: F403
from ._running import *  # noqa: F403
from ._world import *  # noqa: F403

_Item = _TypeVar("_Item")

add_command = current_connection.add_command
remove_command = current_connection.remove_command
monitor_command = current_connection.monitor_command
remove_command_monitor = current_connection.remove_command_monitor


def connection() -> _Connection:
    return current_connection


def start(host: str | None = None, port: int | None = None) -> _Connection:
    """There is nothing to connect to, so the arguments are not used."""
    return current_connection


def stop() -> None:
    """There is no connection to close."""


def process_events() -> None:
    """Lets other threads run."""
    _time.sleep(0)


def set_current_model(name: str) -> None:
    if name.upper() != call_command("current-model"):
        raise InputError(f"{name} is not the model that is defined, and cogspan lacks several models at once")


def permute_list(l: _Sequence[_Item]) -> list[_Item]:  # noqa: E741
    return [l[index] for index in call_command("permute-list", list(range(len(l)))) or []]


def record(
    *, start: float | None = None, end: float | None = None, candidates: int | None = None
) -> _Recording:
    """Starts to record for cogspan's inspector, through any resets, and stops any earlier recording."""
    recording = _Recording(start, end, candidates)
    if current_connection.recording is not None:
        current_connection.recording.stop()
    recording._follow(current_connection.session)
    current_connection.recording = recording
    return recording


def hide_output() -> None:
    current_connection.show_output = False


def unhide_output() -> None:
    current_connection.show_output = True


def stop_output() -> None:
    current_connection.echo = False


def resume_output() -> None:
    current_connection.echo = True


def __getattr__(name: str) -> _Callable[..., _Any]:
    """Any other command goes by its name too, as in erase_buffer("goal"). One that cogspan lacks says so."""
    command = name.replace("_", "-")
    try:
        if not call_command("check-act-r-command", command):
            call_command(command)  # which says why it is lacking
    except InputError as fault:
        raise AttributeError(str(fault)) from None
    return _partial(call_command, command)
