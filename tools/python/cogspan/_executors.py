"""Spreading the pieces of a sweep or a fit over a concurrent.futures executor."""

from __future__ import annotations

import contextlib
import functools
import importlib
import itertools
import multiprocessing
import os
import pickle
import threading
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from typing import Any

from . import _core

# Enough to keep a large cluster busy, and few enough that memory does not grow with the job.
MOST_IN_FLIGHT = 4096
MOST_BYTES_IN_FLIGHT = 1 << 29


@functools.lru_cache(maxsize=2)
def _unpack(version: str, parcel: bytes) -> _core.Job:
    if version != _core.version:
        raise _core.InputError(f"a worker has cogspan {_core.version}, but the job comes from {version}")
    return _core.Job(*pickle.loads(zlib.decompress(parcel)))


def run_piece(version: str, parcel: bytes, request: str) -> str:
    return _unpack(version, parcel).run_piece(request)


def _pickled(executor: Executor, job: tuple[Any, ...]) -> bytes:
    """Dask's workers cannot import a script's own functions, so those go by value, as Dask sends them."""
    is_dask = type(executor).__module__.startswith("distributed.")
    dumps: Callable[[Any], bytes] = importlib.import_module("cloudpickle").dumps if is_dask else pickle.dumps
    try:
        return dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise _core.InputError(
            f"a function cannot be sent to the workers ({error}); define it at the top level of a file, "
            "and give it further arguments with functools.partial"
        ) from error


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever once their job is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    with ProcessPoolExecutor(count, initializer=_end_with_parent) as pool:
        pool.submit(int).result()  # forks them now, so that none holds the job's journal open
        yield pool


def spread(
    executor: Executor,
    job: tuple[Any, ...],
    count: int,
    request: Callable[[int], str | None],
    keep: Callable[[int, str], None],
    files: dict[str, str],
) -> None:
    """Hands each piece's result to `keep` as it comes. The job carries its files, so workers need none."""
    name, options, *rest = job
    parcel = zlib.compress(_pickled(executor, (name, {**options, "--jobs": ["1"]}, *rest, {}, files)))
    window = min(MOST_IN_FLIGHT, MOST_BYTES_IN_FLIGHT // len(parcel) + 1)
    waiting = ((piece, text) for piece in range(count) if (text := request(piece)) is not None)
    running: dict[Future[str], int] = {}
    try:
        while True:
            for piece, asked in itertools.islice(waiting, window - len(running)):
                running[executor.submit(run_piece, _core.version, parcel, asked)] = piece
            if not running:
                return
            done = wait(running, return_when=FIRST_COMPLETED).done
            for future in sorted(done, key=lambda future: future.exception() is not None):  # failures last
                keep(running.pop(future), future.result())
    finally:
        for future in running:
            future.cancel()
