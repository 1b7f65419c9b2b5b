"""Runs pieces of work that release the GIL on several threads."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Callable


class _Stopped(BaseException):
    """Ends a piece because another has failed. That first error is the one that the caller gets."""


class _ThisThread(threading.local):
    # The errors of each `run_pieces` that this thread works for, outermost first.
    runs: tuple[list[BaseException], ...] = ()


_this_thread = _ThisThread()


def thread_count(jobs: int | None) -> int:
    """`jobs` if it is positive, else every core that this process may use."""
    if jobs is not None and jobs > 0:
        return jobs
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def stop_if_abandoned() -> None:
    """A long piece calls this often, so that Ctrl-C or a failure on another thread ends it too."""
    if any(_this_thread.runs):
        raise _Stopped


def run_pieces(work: Callable[[int, int], object], pieces: int, threads: int) -> None:
    """Call ``work(piece, thread)`` for each piece. The caller is thread 0; the first error is raised.

    No piece outlives the call, even after Ctrl-C, since pieces use raw memory that the caller then frees.
    """
    waiting = list(range(pieces - 1, -1, -1))
    errors: list[BaseException] = []
    outer_runs = _this_thread.runs
    # Locks, because an interrupted `Thread.join` can take a running thread for ended.
    busy = [threading.Lock() for _ in range(max(min(threads, pieces), 1))]

    def drain(thread: int) -> None:
        with busy[thread]:
            try:
                _this_thread.runs = (*outer_runs, errors)
                while not errors:
                    try:
                        piece = waiting.pop()
                    except IndexError:
                        return
                    work(piece, thread)
            except BaseException as error:
                errors.append(error)

    try:
        with contextlib.suppress(RuntimeError):  # No more threads are allowed; the others do every piece.
            for thread in range(1, len(busy)):
                threading.Thread(target=drain, args=(thread,), daemon=True).start()
        drain(0)
    except BaseException as interruption:
        errors.append(interruption)
    finally:
        _this_thread.runs = outer_runs
        _wait_for(busy[1:], errors)
    if errors:
        raise errors[0]


def _wait_for(locks: list[threading.Lock], errors: list[BaseException]) -> None:
    while True:
        try:
            for lock in locks:
                with lock:
                    pass
            return
        except BaseException as interruption:
            errors.append(interruption)
