"""The one session of this process, under the names that ACT-R's connection has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .. import _core
from .._recording import Recording

Items = Sequence[object]


class Connection:
    def __init__(self) -> None:
        self.functions: dict[str, Callable[..., object]] = {}
        self.echo = self.show_output = True
        self.recording: Recording | None = None
        self.session = _core.Session(self._call, self._show)

    @property
    def interface(self) -> Connection:
        return self

    def _call(self, name: str, *arguments: object) -> object:
        result = self.functions[name.lower()](*arguments)
        # A tuple is several values, of which a model uses the first.
        return next(iter(result), None) if isinstance(result, tuple) else result

    def _show(self, text: str) -> None:
        if self.echo and self.show_output:
            print(text.rstrip())

    def evaluate(self, command: str, *arguments: object) -> list[Any]:
        """The list of a command's values."""
        result = self.session.evaluate(command, arguments)
        return list(result) if result and self.session.has_many_values(command) else [result]

    def evaluate_single(self, command: str, *arguments: object) -> Any:
        """The first of them."""
        return self.evaluate(command, *arguments)[0]

    def add_command(
        self,
        name: str,
        function: Callable[..., object] | None = None,
        documentation: str = "",
        single: bool = True,
        local_name: str | None = None,
        encoded: bool = False,
    ) -> str | bool:
        """Lets models, monitors and scheduled events call `function` by that name."""
        if function is not None and not callable(function):
            raise TypeError(f"the command {name!r} needs a function, not {function!r:.100}")
        is_known = name.lower() in self.functions
        if not is_known and not self.evaluate_single("add-act-r-command", name, name):
            return False
        self.functions[name.lower()] = function or (lambda *_: True)
        return is_known or name

    def remove_command(self, name: str) -> bool:
        """Undoes add_command."""
        self.functions.pop(name.lower(), None)
        return bool(self.evaluate_single("remove-act-r-command", name))

    def monitor_command(self, original: str, monitor: str) -> list[str] | bool:
        """Has the command `monitor` called after each call of `original`, such as "output-key"."""
        return [monitor] if self.evaluate_single("monitor-act-r-command", original, monitor) else False

    def remove_command_monitor(self, original: str, monitor: str) -> list[str] | bool:
        """Undoes monitor_command."""
        return [monitor] if self.evaluate_single("remove-act-r-command-monitor", original, monitor) else False


current_connection = Connection()
call_command = current_connection.evaluate_single


def options(**given: object) -> list[list[object]]:
    return [[name.replace("_", "-"), value] for name, value in given.items()]
