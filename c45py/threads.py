"""Runs pieces of work that release the GIL on several threads."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable


def thread_count(jobs: int | None) -> int:
    """`jobs` if it is positive, else every core that this process may use."""
    if jobs is not None and jobs > 0:
        return jobs
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_pieces(work: Callable[[int, int], object], pieces: int, threads: int) -> None:
    """Call ``work(piece, thread)`` for each piece. The caller is thread 0; the first error is raised."""
    waiting = list(range(pieces - 1, -1, -1))
    errors: list[BaseException] = []

    def drain(thread: int) -> None:
        try:
            while not errors:
                try:
                    piece = waiting.pop()
                except IndexError:
                    return
                work(piece, thread)
        except BaseException as error:
            errors.append(error)

    helpers = []
    for thread in range(1, min(threads, pieces)):
        helper = threading.Thread(target=drain, args=(thread,), daemon=True)
        try:
            helper.start()
        except RuntimeError:  # No more threads are allowed; those that run do all the pieces.
            break
        helpers.append(helper)
    drain(0)
    for helper in helpers:
        helper.join()
    if errors:
        raise errors[0]
