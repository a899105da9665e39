"""The inspector's page, for runs that are driven from Python."""

from __future__ import annotations

import html
import os
from collections.abc import Callable, Mapping
from typing import Any

from . import _core
from ._common import Parameters, Path, settings, warn, whole

Recorded = _core.Participant | _core.Session


class Recording:
    """A run as the inspector shows it. A notebook displays it, and `save` writes it as one HTML file."""

    def __init__(self, start: float | None, end: float | None, candidates: int | None) -> None:
        self._options = _core.RecorderOptions(start, end, whole("candidates", candidates))
        self._core = _core.Recording()
        self._source: Recorded | None = None

    def _follow(self, source: Recorded) -> None:
        self.stop()
        source.record(self._core, self._options)
        self._source = source

    def stop(self) -> None:
        """Records no more. Leaving a `with` block does so too."""
        if self._source is not None:
            self._source.record(None, self._options)
        self._source = None

    def _flush(self) -> None:
        if self._source is not None:
            self._source.flush_recording()
        warn(self._core.warnings(), depth=2)

    def html(self) -> str:
        """The page, up to now."""
        self._flush()
        return self._core.page()

    def save(self, path: Path) -> None:
        """Writes the page, up to now. Of existing files, it replaces only such a page."""
        self._flush()
        self._core.save(os.fspath(path))

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 720px; border: 1px solid #888"
        page = html.escape(self.html())
        return (
            f'<iframe title="The inspector" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
        )

    def __enter__(self) -> Recording:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def inspect(
    experiment: Path,
    *,
    subject: int | None = None,
    list: int | None = None,
    trial: int | None = None,
    model: Path | None = None,
    estimates: Path | None = None,
    parameters: Parameters | None = None,
    functions: Mapping[str, Callable[..., Any]] | None = None,
    subjects: int | None = None,
    seed: int | None = None,
    start: float | None = None,
    end: float | None = None,
    candidates: int | None = None,
) -> Recording:
    """Records one person of an experiment file, just as `simulate` runs them."""
    recording = Recording(start, end, candidates)
    counts = {"subject": subject, "list": list, "trial": trial, "subjects": subjects}
    paths = {"model": model, "parameters": estimates}
    person = {f"--{name}": str(whole(name, count)) for name, count in counts.items() if count is not None}
    person |= {f"--{name}": os.fspath(path) for name, path in paths.items() if path is not None}
    given = settings(parameters), whole("seed", seed, least=0), dict(functions or {})
    warn(recording._core.replay(os.fspath(experiment), person, *given, recording._options))
    return recording
