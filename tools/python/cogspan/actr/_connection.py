"""The one session of this process, under the names that ACT-R's connection has."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .. import _core
from .._recording import Recording

Items = Sequence[object]


def _succeed(*_: object) -> bool:
    return True


class Connection:
    def __init__(self) -> None:
        self.echo = self.show_output = True
        self.recording: Recording | None = None
        self.functions: dict[str, int] = {}  # by command, each one's place in _callables
        self._callables: list[Callable[..., object]] = []
        self._vacant: list[int] = []
        self.session = _core.Session(self._callables, self._show)
        self.evaluate, self.evaluate_single = self.session.evaluate, self.session.evaluate_single

    @property
    def interface(self) -> Connection:
        return self

    def _show(self, text: str) -> None:
        if self.echo and self.show_output:
            print(text.rstrip())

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
        place = self.functions.get(name.lower())
        is_known = place is not None
        if place is None:
            if not self._vacant:
                self._vacant.append(len(self._callables))
                self._callables.append(_succeed)
            if not self.evaluate_single("add-act-r-command", name, self._vacant[-1]):
                return False
            place = self.functions[name.lower()] = self._vacant.pop()
        self._callables[place] = function or _succeed
        return is_known or name

    def remove_command(self, name: str) -> bool:
        """Undoes add_command."""
        place = self.functions.pop(name.lower(), None)
        if place is not None:
            self._callables[place] = _succeed
            self._vacant.append(place)
        return bool(self.evaluate_single("remove-act-r-command", name))

    def monitor_command(self, original: str, monitor: str) -> list[str] | bool:
        """Has the command `monitor` called after each call of `original`, such as "output-key"."""
        return [monitor] if self.evaluate_single("monitor-act-r-command", original, monitor) else False

    def remove_command_monitor(self, original: str, monitor: str) -> list[str] | bool:
        """Undoes monitor_command."""
        return [monitor] if self.evaluate_single("remove-act-r-command-monitor", original, monitor) else False


current_connection = Connection()
call_command = current_connection.evaluate_single
