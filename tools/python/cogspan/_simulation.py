"""One simulated person, for experiments that are written in Python."""

from __future__ import annotations

import itertools
import multiprocessing
import os
import secrets
import weakref
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsFloat, TypeVar

from . import _core
from ._common import Parameters, Path, frame, settings, warn, whole
from ._recording import Recording
from ._tables import Data, cell_texts

if TYPE_CHECKING:
    import pandas as pd

Value = None | bool | int | float | str | list["Value"]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_first_process = os.getpid()
_unused_seeds = itertools.count(1)


class String(str):
    """A string in a model, such as "a" on the screen. A plain str stands for a name."""


class Text(NamedTuple):
    """Text in the 300 x 300 pixel window. x and y are those of its top left corner."""

    text: str
    x: int = 146
    y: int = 140
    color: str = "black"
    font_size: int = 12


class Button(NamedTuple):
    """A button in the window."""

    text: str
    x: int
    y: int
    width: int = 75
    height: int = 20
    color: str = "gray"


class Response(NamedTuple):
    """A key press, an utterance or a click. x and y are those of a click."""

    time: float
    kind: Literal["key", "speech", "click"]
    text: str
    x: int
    y: int


class Event(NamedTuple):
    """A line of the trace."""

    time: float
    module: str
    event: str
    detail: str


def _new_seed() -> int:
    """Counts from 1, so that a script repeats. Worker processes would all count alike, so they draw."""
    in_worker = os.getpid() != _first_process or multiprocessing.parent_process() is not None
    return secrets.randbits(63) if in_worker else next(_unused_seeds)


def _wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {value!r:.100}")


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise _wrong_type(name, "a str", value)
    value.encode()  # says what is wrong with a lone surrogate
    return value


def _path(value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise _wrong_type("a path", "a str or a pathlib.Path", value)
    return _text("a path", os.fspath(value))


def _number(name: str, value: object) -> float:
    if isinstance(value, str) or not isinstance(value, SupportsFloat):
        raise _wrong_type(name, "a number", value)
    return float(value)


def _function(name: str, value: _Function) -> _Function:
    if not callable(value):
        raise _wrong_type(name, "a function", value)
    return value


def _named(name: str, values: Any) -> dict[str, Any]:
    if not hasattr(values, "items"):
        raise _wrong_type(name, "a dict of names and values", values)
    return {_text(f"a name in {name}", key): value for key, value in values.items()}


def _table(name: str, data: Data) -> tuple[str, str, str]:
    """The table's name, its file's name, and its text."""
    if isinstance(data, str | os.PathLike):
        return name, _path(data), _core.read_text(_path(data))
    if not hasattr(data, "columns"):
        raise _wrong_type(f"the table {name!r}", "a path or a pandas table", data)
    return name, f"<{name}>", cell_texts(data).to_csv(index=any(data.index.names))


def _screen_item(item: object) -> Text | Button:
    if isinstance(item, str):
        return Text(item)
    if not isinstance(item, Text | Button):
        raise _wrong_type("an item to show", "a str, a Text or a Button", item)
    for field, value in item._asdict().items():
        if field == "color":
            _text(field, value)
        elif field != "text":
            _number(field, value)
    return item


def _weakly(method: Callable[..., Any], *first: Any) -> Callable[..., Any]:
    """The garbage collector cannot see into the core, so the core must not keep a Simulation alive."""
    reference = weakref.WeakMethod(method)

    def call(*arguments: Any) -> Any:
        alive = reference()
        return alive(*first, *arguments) if alive else None

    return call


class Simulation:
    """A model, loaded from a file or from `text`. `parameters` win over its own. Times are in seconds.

    Unless a `seed` is given here or in the model, each Simulation is another person. `knowledge` has tables
    for the model's add-dm-from, by name: each is the path of a CSV file, or a pandas table.
    """

    def __init__(
        self,
        model: Path | None = None,
        *,
        text: str | None = None,
        parameters: Parameters | None = None,
        seed: int | None = None,
        knowledge: Mapping[str, Data] | None = None,
    ) -> None:
        if model is not None and text is None:
            self._source = _path(model), _core.read_text(_path(model))
        elif model is None and text is not None:
            self._source = "<model>", _text("text", text)
        else:
            raise TypeError("give either a model's path or its text")
        self._parameters = {} if parameters is None else _named("parameters", parameters)
        tables = {} if knowledge is None else _named("knowledge", knowledge)
        self._knowledge = [_table(name, data) for name, data in tables.items()]
        self._functions: dict[str, Callable[..., Value]] = {}
        self._actions: dict[object, Callable[[], object]] = {}
        self._response_listeners: list[Callable[[Response], object]] = []
        self._event_listeners: list[Callable[[Event], object]] = []
        self._stopping = False
        self._recording: Recording | None = None
        self._core = self._compile(self._parameters)
        if seed is None:
            seed = self._core.model_seed()
        self.reset(_new_seed() if seed is None else seed)
        warn(self._core.take_warnings())

    def _compile(self, parameters: Parameters) -> _core.Participant:
        core = _core.Participant(*self._source, settings(parameters), self._knowledge)
        core.on_response(_weakly(self._respond))
        for name in self._functions:
            core.bind(name, _weakly(self._call, name))
        return core

    def _respond(self, *fields: Any) -> None:
        for listener in self._response_listeners:
            listener(Response(*fields))

    def _call(self, name: str, *arguments: Value) -> Value:
        return self._functions[name](*arguments)

    def _act(self, key: object) -> None:
        self._actions.pop(key)()

    @property
    def time(self) -> float:
        """The model's clock."""
        return self._core.time()

    @property
    def seed(self) -> int:
        """The seed that gives this person again, here or as --seed."""
        return _core.seed_of_run(*self._stream)

    def reset(self, seed: int | None = None, *, parameters: Parameters | None = None) -> None:
        """Goes back to time 0 as a new person, with new noise unless `seed` repeats an earlier one.

        `parameters` are added to those given before. Listeners and bound functions stay.
        """
        self._core.require_idle()
        seed = whole("seed", seed, least=0)
        if parameters is not None and (parameters := _named("parameters", parameters)):
            combined = {name: value for name, value in self._parameters.items() if name not in parameters}
            combined.update(parameters)
            self._core, self._parameters = self._compile(combined), combined
            if self._recording is not None and self._recording._source is not None:
                self._recording._follow(self._core)
            warn(self._core.take_warnings())
        self._stream: tuple[int, int] = (self._stream[0], self._stream[1] + 1) if seed is None else (seed, 0)
        self._actions.clear()
        self._given: dict[object, str] = {}
        self._callables: list[Callable[..., Value]] = []
        self._core.reset(self.seed)

    def parameter(self, name: str) -> Value:
        """The value of a parameter, such as ":ans", or of one of the model's globals."""
        return self._core.parameter(_text("name", name))

    def run(
        self, seconds: float, *, until: Callable[[], object] | None = None, full_time: bool = False
    ) -> Literal["time", "idle", "stopped"]:
        """Runs until `seconds` have passed, nothing is left to happen, or the run is stopped, and says which.

        `until` is asked at the start, and after each instant at which something happened. With `full_time`
        the clock goes on to the end even if the model falls idle.
        """
        self._core.require_idle()
        seconds = _number("seconds", seconds)
        self._stopping = False
        if until is not None and _function("until", until)():
            return "stopped"

        def watch(events: list[tuple[float, str, str, str]]) -> bool:
            for event in events:
                for listener in self._event_listeners:
                    listener(Event(*event))
            return self._stopping or bool(until and until())

        reason = self._core.run(seconds, bool(full_time), watch if until or self._event_listeners else None)
        warn(self._core.take_warnings())
        return reason

    def step(self) -> list[Event] | None:
        """Runs the next event alone, and returns its lines of the trace; or None if nothing is left."""
        lines = self._core.step()
        events = [Event(*line) for line in lines or []]
        for event, listener in itertools.product(events, self._event_listeners):
            listener(event)
        warn(self._core.take_warnings())
        return None if lines is None else events

    def stop(self) -> None:
        """From a listener or a scheduled action: ends the run."""
        self._core.stop()
        self._stopping = True

    def schedule(self, delay: float, action: Callable[[], object]) -> None:
        """Has `action` called once the model's clock has gone on by `delay`."""
        key = object()
        _function("action", action)
        self._core.schedule(_number("delay", delay), _weakly(self._act, key))
        self._actions[key] = action

    def show(self, *items: str | Text | Button) -> None:
        """Replaces what is on the screen. A str goes in the middle; with no items the screen is blank."""
        self._core.show([_screen_item(item) for item in items])

    def play_tone(self, hertz: float, seconds: float) -> None:
        """Starts a tone."""
        self._core.play("tone", "", _number("hertz", hertz), _number("seconds", seconds))

    def play_speech(self, word: str | int) -> None:
        """Speaks a word, or a digit given as a number."""
        if isinstance(word, str):
            self._core.play("word", _text("word", word), 0, None)
        else:
            self._core.play("digit", "", _number("a word that is not a str", word), None)

    def on_response(self, listener: Callable[[Response], object]) -> None:
        """Calls `listener` with each key, utterance and click as it happens."""
        self._response_listeners.append(_function("listener", listener))

    def on_event(self, listener: Callable[[Event], object]) -> None:
        """Calls `listener` with each event of later runs, once that event's instant is over."""
        self._event_listeners.append(_function("listener", listener))

    def bind(self, name: str, function: Callable[..., Value]) -> None:
        """Supplies a function or a hook that the model names."""
        _function("function", function)
        self._core.bind(_text("name", name), _weakly(self._call, name))
        self._functions[name] = function

    def command(self, name: str, *arguments: Value | Callable[..., Value]) -> Value:
        """Gives one of ACT-R's commands, such as "sgp" or "whynot", and returns its result.

        A function may stand where the command wants one. What the command changes lasts until the next reset.
        """
        given = [self._name_of(each) if callable(each) else each for each in arguments]
        result, printed = self._core.command(_text("name", name), given)
        print(printed, end="")
        warn(self._core.take_warnings())
        return result

    def _name_of(self, function: Callable[..., Value]) -> str:
        if function not in self._given:
            self._given[function] = self._core.name_function(_weakly(self._call_given, len(self._callables)))
            self._callables.append(function)
        return self._given[function]

    def _call_given(self, index: int, *arguments: Value) -> Value:
        return self._callables[index](*arguments)

    def explain(self) -> str:
        """What is in the buffers, why each production matches or not, and how the last retrieval went."""
        return self._core.explain().lstrip("\n")

    def record(
        self, *, start: float | None = None, end: float | None = None, candidates: int | None = None
    ) -> Recording:
        """Starts to record for the inspector, through any resets, and stops any earlier recording.

        `start` and `end` are a window of time on the model's clock.
        """
        recording = Recording(start, end, candidates)
        if self._recording is not None:
            self._recording.stop()
        given = "".join(f" {name} is set to {text}." for name, text in settings(self._parameters))
        model = os.path.basename(self._source[0])
        recording._core.describe(
            f"The model is {model}. When the recording began, the seed was {self.seed}.{given}"
        )
        recording._follow(self._core)
        self._recording = recording
        return recording

    def buffer(self, name: str) -> dict[str, Value] | None:
        """The slots of the chunk in a buffer, or None if it is empty."""
        return self._core.buffer(_text("name", name))

    def set_buffer(self, name: str, slots: Mapping[str, Value] | None) -> None:
        """Clears a buffer, which sends its chunk to memory, and fills it unless `slots` is None."""
        self._core.set_buffer(_text("name", name), None if slots is None else _named("slots", slots))

    def modify_buffer(self, name: str, slots: Mapping[str, Value]) -> None:
        """Changes slots of the chunk in a buffer. None empties a slot."""
        self._core.modify_buffer(_text("name", name), _named("slots", slots))

    def chunk(self, name: str) -> dict[str, Value] | None:
        """The slots of the chunk of that name, or None if there is none."""
        return self._core.chunk(_text("name", name))

    def memory(self) -> list[str]:
        """The names of the chunks in declarative memory, the oldest first."""
        return self._core.memory()

    def add_chunk(self, slots: Mapping[str, Value], name: str | None = None) -> str:
        """Adds a chunk to declarative memory, and returns its name."""
        return self._core.add_chunk(_named("slots", slots), None if name is None else _text("name", name))

    def reward(self, value: float | None) -> None:
        """Rewards the productions fired since the last reward. None only marks the time."""
        self._core.reward(None if value is None else _number("value", value))

    def associations(self) -> pd.DataFrame:
        """The links through which activation spreads, with what their chunks hold."""
        links = frame(self._core.associations())
        warn(self._core.take_warnings())
        return links

    def learned_productions(self) -> str:
        """The productions that compilation has made, as they would stand in a model file."""
        return self._core.learned_productions()

    def bold(self) -> pd.DataFrame:
        """Each module's predicted BOLD response so far, with a row for each scan. It needs :bold t."""
        return frame(self._core.bold())

    def save_state(self, path: Path) -> None:
        """Writes all that has changed since the reset, as --save-state does."""
        self._core.save_state(_path(path))

    def load_state(self, path: Path, seed: int | None = None) -> None:
        """Goes on from a saved state of the same model, with the saved noise unless `seed` is given."""
        self._core.load_state(_path(path), whole("seed", seed, least=0))
        self._actions.clear()
        warn(self._core.take_warnings())
