"""Spreading the pieces of a sweep or a fit over a concurrent.futures executor."""

from __future__ import annotations

import functools
import itertools
import pickle
import zlib
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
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


def spread(
    executor: Executor,
    job: tuple[Any, ...],
    count: int,
    request: Callable[[int], str | None],
    keep: Callable[[int, str], None],
    files: dict[str, str],
) -> None:
    """Hands each piece's result to `keep` as it comes. The job carries its files, so workers need none."""
    name, options, reading, functions = job
    parcel = zlib.compress(pickle.dumps((name, {**options, "--jobs": ["1"]}, reading, functions, {}, files)))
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
