"""Runs the experiment's tasks on a Dask cluster. The only module that imports Dask."""

from __future__ import annotations

import asyncio
import logging
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, TypeVar

from c45py.errors import C45Error, OptionError
from c45py.multilabel.experiment.versions import VERSION_NAME, check_c45py, checked_task, dask_mismatch
from c45py.multilabel.tasks import TaskRunner
from c45py.notices import Notify, warn, warning
from c45py.phrases import parameter
from c45py.version import VERSION
from c45py.wording import excerpt

CONNECT_SECONDS = 4
SILENT_SECONDS = 30
WORKERLESS_SECONDS = 30
_POLL_SECONDS = 1

T = TypeVar("T")


@contextmanager
def dask_workers(address: str, notify: Notify = warn) -> Iterator[TaskRunner]:
    try:
        import dask
        import distributed
    except ImportError:
        raise OptionError(
            parameter("scheduler") + " needs Dask",
            "Install c45py's dask extra: pip install 'dask[distributed]'",
        ) from None
    # The data set is sent as part of a graph on purpose: see `_Cluster.share`.
    settings: Any = {"distributed.admin.large-graph-warning-threshold": "1 PB"}
    with dask.config.set(settings), _quiet_logs(), warnings.catch_warnings():
        warnings.simplefilter("ignore", distributed.versions.VersionMismatchWarning)
        client = _connect(distributed, address)
        try:
            cluster = _Cluster(client, address)
            if mismatch := cluster.mismatch:
                notify(warning(f"{mismatch.cause}, so the run may fail. {mismatch.remedy}"))
            yield cluster
        finally:
            with suppress(Exception):  # The scheduler may be gone, and that has been reported.
                client.close(timeout=CONNECT_SECONDS)


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.window = 0
        self.mismatch: C45Error | None = None
        with self._explained():
            self._await_worker()
            self._check_c45py()
        # Kept, since a worker with another Dask may die of its first task, and cannot be asked then.
        self.mismatch = _dask_mismatch(address)

    def share(self, value: object) -> object:
        # Scattered data dies with the workers that hold it. The scheduler can make a task's result again.
        with self._explained():
            return self._submit(_same, value)

    def submit(self, work: Callable[..., T], *arguments: object) -> Callable[[], T]:
        with self._explained():
            future = self._submit(work, *arguments)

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

    def _submit(self, work: Callable[..., object], *arguments: object) -> Any:
        key = f"{work.__name__}-{uuid.uuid4().hex}"
        return self._client.submit(checked_task, VERSION, self._address, work, *arguments, key=key)

    def _check_c45py(self) -> None:
        """Asks by a function of the standard library, which any release of c45py can answer."""
        found = self._client.run(
            resolve_name, VERSION_NAME, on_error="return", callback_timeout=SILENT_SECONDS
        )
        for version in found.values():
            if isinstance(version, (str, ImportError)):
                check_c45py(version if isinstance(version, str) else None, VERSION, self._address)

    def _await_worker(self) -> None:
        """Dask would wait for ever on a cluster that has none."""
        deadline = time.monotonic() + WORKERLESS_SECONDS
        while not (threads := sum(self._client.nthreads(callback_timeout=SILENT_SECONDS).values())):
            if time.monotonic() > deadline:
                raise _blame(
                    self.mismatch,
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
            # A worker of another release may fail to unpack a task, before the task can check anything.
            try:
                self._check_c45py()
            except C45Error as refusal:
                raise refusal from None
            except (Exception, CancelledError):  # The cluster is too broken to be asked.
                pass
            raise _failure(self._address, fault, self.mismatch) from None


def _connect(distributed: Any, address: str) -> Any:
    try:
        # A Client would wait for ever on a port that accepts and then says nothing.
        _ask_scheduler(address, "identity")
    except Exception as fault:  # Each kind of transport and of bad address raises its own.
        raise C45Error(
            f"no Dask scheduler answers at {address!r}: {_first_line(fault)}",
            "Start one with `dask scheduler`, and give the address that it prints, such as tcp://HOST:8786.",
        ) from None
    try:
        return distributed.Client(address, timeout=SILENT_SECONDS, set_as_default=False)
    except Exception as fault:
        raise _failure(address, fault) from None


def _ask_scheduler(address: str, question: str, **details: object) -> Any:
    """Needs no Client, so it works between versions of Dask that cannot work together."""
    distributed: Any = import_module("distributed")

    async def ask() -> Any:
        security = distributed.Security().get_connection_args("client")
        async with distributed.rpc(address, connection_args=security, timeout=CONNECT_SECONDS) as scheduler:
            return await getattr(scheduler, question)(**details)

    return asyncio.run(asyncio.wait_for(ask(), CONNECT_SECONDS))


def _dask_mismatch(address: str) -> C45Error | None:
    from distributed.versions import get_versions

    reports = {}
    with suppress(Exception):  # Whoever does not answer cannot be compared.
        reports[f"the scheduler at {address}"] = _ask_scheduler(address, "versions")
        workers = _ask_scheduler(address, "broadcast", msg={"op": "versions"}, on_error="ignore")
        reports |= {f"the worker at {worker}": report for worker, report in workers.items()}
    return dask_mismatch(get_versions(), reports)


def _failure(address: str, fault: BaseException, mismatch: C45Error | None = None) -> C45Error:
    return _blame(
        mismatch or _dask_mismatch(address),
        f"the cluster at {address} failed: {type(fault).__name__}: {_first_line(fault)}",
        "Check that it is still up, and that its scheduler and workers have c45py and enough memory.",
    )


def _blame(mismatch: C45Error | None, cause: str, remedy: str) -> C45Error:
    """Where Dask's versions differ, mending that is the remedy."""
    if mismatch:
        return C45Error(f"{cause}\n  The likely cause is that {mismatch.cause}.", mismatch.remedy)
    return C45Error(cause, remedy)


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
