"""Runs tasks somewhere, and hands back their results in the order they were given."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from c45py.threads import thread_count

Progress = Callable[[str, float], None]
"""Told what is being done, and how much of it is done, from 0 to 1."""

T = TypeVar("T")


class TaskRunner(Protocol):
    """Local threads, or a cluster."""

    window: int
    """How many tasks may wait at once: enough to keep every worker busy."""

    def share(self, value: object) -> object:
        """What to pass to tasks in place of `value`, so that it travels once."""

    def submit(self, work: Callable[..., T], *arguments: object) -> Callable[[], T]:
        """Start a task. The function that is returned waits for its result."""


class Threads:
    def __init__(self, jobs: int | None) -> None:
        self.window = 8 * thread_count(jobs)
        self.pool = ThreadPoolExecutor(thread_count(jobs))

    def share(self, value: object) -> object:
        return value

    def submit(self, work: Callable[..., T], *arguments: object) -> Callable[[], T]:
        try:
            return self.pool.submit(work, *arguments).result
        except RuntimeError:
            raise MemoryError("no more threads can be started") from None


@contextmanager
def local_threads(jobs: int | None) -> Iterator[TaskRunner]:
    threads = Threads(jobs)
    try:
        yield threads
    finally:
        # Not waiting lets Ctrl-C end the process at once.
        threads.pool.shutdown(wait=False, cancel_futures=True)


def run_in_order(
    workers: TaskRunner, work: Callable[..., T], tasks: Iterable[tuple[Any, ...]]
) -> Iterator[T]:
    """``work(*task)`` for each task. Few are under way at once, so memory does not grow with their number."""
    waiting: deque[Callable[[], T]] = deque()
    for task in tasks:
        waiting.append(workers.submit(work, *task))
        if len(waiting) >= workers.window:
            yield waiting.popleft()()
    while waiting:
        yield waiting.popleft()()
