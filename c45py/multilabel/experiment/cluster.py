"""Runs the experiment's tasks on a Dask cluster. The only module that imports Dask."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from c45py.errors import C45Error, OptionError
from c45py.multilabel.tasks import Workers
from c45py.version import VERSION
from c45py.wording import excerpt

CONNECT_SECONDS = 4
SILENT_SECONDS = 30
WORKERLESS_SECONDS = 30
_POLL_SECONDS = 1

T = TypeVar("T")


@contextmanager
def dask_workers(address: str) -> Iterator[Workers]:
    try:
        import dask
        import distributed
    except ImportError:
        raise OptionError(
            "--scheduler needs Dask", "Install c45py's dask extra: pip install 'dask[distributed]'"
        ) from None
    # The data set is sent as part of a graph on purpose: see `_Cluster.share`.
    settings: Any = {"distributed.admin.large-graph-warning-threshold": "1 PB"}
    with dask.config.set(settings), _quiet_logs():
        client = _connect(distributed, address)
        try:
            yield _Cluster(client, address)
        finally:
            with suppress(Exception):  # The scheduler may be gone, and that has been reported.
                client.close(timeout=CONNECT_SECONDS)


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.window = 0
        with self._explained():
            self._await_worker()
            versions = set(client.run(_version).values()) - {VERSION}
        if versions:
            raise C45Error(
                f"a worker of {address} has c45py {min(versions)}, and this is {VERSION}",
                "Install the same version everywhere, or the figures may differ.",
            )

    def share(self, value: object) -> object:
        # Scattered data dies with the workers that hold it. The scheduler can make a task's result again.
        with self._explained():
            return self._client.submit(_same, value, pure=False)

    def submit(self, work: Callable[..., T], *arguments: object) -> Callable[[], T]:
        with self._explained():
            future = self._client.submit(work, *arguments, pure=False)

        def wait() -> T:
            from distributed import TimeoutError as StillRunning

            patience = _POLL_SECONDS
            with self._explained():
                while True:
                    try:
                        result: T = future.result(timeout=patience)
                    except StillRunning:
                        self._await_worker()
                        patience *= 2  # A big result on a slow network must get through in one try.
                    else:
                        return result

        return wait

    def _await_worker(self) -> None:
        """Dask would wait for ever on a cluster that has none."""
        deadline = time.monotonic() + WORKERLESS_SECONDS
        while not (threads := sum(self._client.nthreads(callback_timeout=SILENT_SECONDS).values())):
            if time.monotonic() > deadline:
                raise C45Error(
                    f"the scheduler at {self._address} has had no worker for {WORKERLESS_SECONDS} seconds",
                    f"Start one with: dask worker {self._address}",
                )
            time.sleep(_POLL_SECONDS / 10)
        self.window = max(64, 8 * threads)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (C45Error, MemoryError):
            raise
        except (Exception, CancelledError) as fault:
            raise C45Error(
                f"the cluster at {self._address} failed: {type(fault).__name__}: {_first_line(fault)}",
                "Check that it is still up, and that its scheduler and workers have c45py and enough memory.",
            ) from None


def _connect(distributed: Any, address: str) -> Any:
    async def greet() -> None:
        security = distributed.Security().get_connection_args("client")
        async with distributed.rpc(address, connection_args=security, timeout=CONNECT_SECONDS) as scheduler:
            await scheduler.identity()

    try:
        # A Client would wait for ever on a port that accepts and then says nothing.
        asyncio.run(asyncio.wait_for(greet(), CONNECT_SECONDS))
        return distributed.Client(address, timeout=SILENT_SECONDS, set_as_default=False)
    except Exception as fault:  # Each kind of transport and of bad address raises its own.
        raise C45Error(
            f"no Dask scheduler answers at {address!r}: {_first_line(fault)}",
            "Start one with `dask scheduler`, and give the address that it prints, such as tcp://HOST:8786.",
        ) from None


@contextmanager
def _quiet_logs() -> Iterator[None]:
    """Dask logs a traceback for each failure that it then raises."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(before)


def _first_line(fault: BaseException) -> str:
    return excerpt(str(fault).partition("\n")[0], 200) or "no answer"


def _same(value: T) -> T:
    return value


def _version() -> str:
    return VERSION
