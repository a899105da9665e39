"""Runs models in an ACT-R 7 that the user has installed, under SBCL."""

import re
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from .events import (
    GENERATED_NAME,
    KINDS,
    LIVE_KINDS,
    Event,
    RefusedError,
    bold_events,
    is_seeded,
    predicts_bold,
)

LOADER = "load-single-threaded-act-r.lisp"
MOUSE_EVENTS = {"move-cursor": "CURSOR", "click-mouse": "CLICK"}
EXTRA = re.compile(r'\(require-extra "([^"]*)"')
TRACE_LINE = re.compile(r" +(\d+\.\d{3})   (\S+) +(\S+) ?(.*)")


@dataclass
class ReferenceRun:
    events: list[Event] = field(default_factory=list)
    cut: float | None = None  # the time from which the run cannot be compared
    why_cut: str = ""
    error: str | None = None


def read_event(time: str, module: str, name: str, detail: str) -> Event | None:
    kind = (MOUSE_EVENTS if module == "MOUSE" else KINDS | LIVE_KINDS).get(name.lower())
    if kind is None:
        return None
    if kind in ("KEY", "SPEECH"):
        detail = detail.partition(" ")[2]  # after the model's name
    elif kind in MOUSE_EVENTS.values():
        detail = " ".join(detail.partition("(")[2].split()[:2])
    elif kind in ("RETRIEVED", "STUFFED") and GENERATED_NAME.fullmatch(detail):
        detail = "*"
    return Event(time, kind, detail.rstrip() or "-")


def read_trace(text: str) -> ReferenceRun:
    run = ReferenceRun()
    time = "0.000"
    running = False
    bold: dict[str, list[str]] = {}
    for line in text.splitlines():
        if line == "@@run":
            running = True
        elif line.startswith("@@error "):
            run.error = line.removeprefix("@@error ")
        elif line.startswith("@@learned "):
            run.events.append(Event("inf", "LEARNED", line.removeprefix("@@learned ")))
        elif line.startswith("@@bold "):
            _, name, *values = line.split()
            bold[name] = values
        elif line.startswith("@@cut "):
            if run.cut is None:
                _, when, run.why_cut = line.split(" ", 2)
                run.cut = float(when)
        elif match := TRACE_LINE.fullmatch(line):
            time = match[1]
            if event := read_event(*match.groups()):
                run.events.append(event)
        elif running:
            run.events.append(Event(time, "OUTPUT", line.rstrip()))
    run.events += bold_events(bold)
    return run


def lisp_string(path: Path) -> str:
    return '"' + str(path.resolve()).replace("\\", "\\\\").replace('"', '\\"') + '"'


def run_reference(actr: Path, models: list[Path], seconds: float) -> list[ReferenceRun]:
    """An extra stays loaded, so models that require different ones run in different processes."""
    batches = defaultdict(list)
    for model in models:
        batches[frozenset(EXTRA.findall(model.read_text(encoding="utf-8")))].append(model)
    runs: dict[Path, ReferenceRun] = {}
    for batch in batches.values():
        runs.update(zip(batch, run_batch(actr, batch, seconds), strict=True))
    return [runs[model] for model in models]


def require_single_threaded(actr: Path) -> None:
    """In single-threaded mode ACT-R opens no socket."""
    if not (actr / LOADER).is_file():
        raise RefusedError(f"{actr} has no {LOADER}; give --actr the folder of an ACT-R 7")
    mode = actr / "support" / "load-mode.lisp"
    if not mode.is_file() or not mode.read_text().startswith(":SINGLE"):
        raise RefusedError(f"the ACT-R in {actr} must be one that was last loaded in single-threaded mode")


def run_batch(actr: Path, models: list[Path], seconds: float) -> list[ReferenceRun]:
    require_single_threaded(actr)
    truth = {True: "t", False: "nil"}
    listed = " ".join(
        f"({lisp_string(model)} {truth[is_seeded(model)]} {truth[predicts_bold(model)]})" for model in models
    )
    with tempfile.TemporaryDirectory() as folder:
        batch, output = Path(folder, "batch.lisp"), Path(folder, "traces.txt")
        batch.write_text(
            "(push :dont-compile-actr *features*)\n"
            f"(load {lisp_string(actr / LOADER)})\n"
            f"(load {lisp_string(Path(__file__).with_name('driver.lisp'))})\n"
            f"(run-batch '({listed}) {seconds} {lisp_string(output)})\n",
            encoding="utf-8",
        )
        command = ["sbcl", "--noinform", "--no-userinit", "--non-interactive", "--load", str(batch)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
        if done.returncode != 0:
            raise RefusedError(f"ACT-R stopped with status {done.returncode}:\n{done.stderr[:1000]}")
        return [read_trace(text) for text in output.read_text(encoding="utf-8").split("@@model\n")[1:]]
