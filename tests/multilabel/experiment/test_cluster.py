"""Against a real Dask cluster that the test starts on loopback."""

import logging
import socket
import sys

import dask
import distributed
import pytest
from distributed import Client, LocalCluster
from support.commands import run
from support.multilabel import SONGS, as_dataset, blurred_data, evaluate, findings, json_results

from c45py.errors import C45Error, OptionError
from c45py.learn.options import Options
from c45py.multilabel.experiment import cluster
from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.run import run_experiment

# More tasks than are ever submitted at once, so some are sure to start after a loss.
DESIGN = Design((Options(), Options(credal=True)), chains=5, noise=(0, 10))
DATASETS = [as_dataset(blurred_data())]


def local_cluster(workers, processes):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp://",
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )


@pytest.fixture(scope="module")
def two_workers():
    with local_cluster(2, processes=True) as running:
        yield running


def run_and_interrupt(running, interruption):
    """The experiment, with `interruption` called once when a tenth of it is done."""
    pending = [interruption]

    def progress(_, done):
        if done >= 0.1 and pending:
            pending.pop()()

    with cluster.dask_workers(running.scheduler_address) as workers:
        results = run_experiment(DATASETS, DESIGN, workers, progress)
    assert not pending
    return results


def test_the_command_gives_the_threads_figures(two_workers, tmp_path):
    arguments = ("-f", SONGS, "--compare", "--noise", 5, "--chains", 3, "-v")
    remote = json_results(*arguments, "--scheduler", two_workers.scheduler_address, cwd=tmp_path)
    assert remote == json_results(*arguments, cwd=tmp_path)


def test_another_version_on_a_worker_is_refused(two_workers, monkeypatch):
    monkeypatch.setattr(cluster, "VERSION", "0.0.0")
    with pytest.raises(C45Error, match="same version"), cluster.dask_workers(two_workers.scheduler_address):
        pass


def test_a_worker_of_another_version_is_refused_however_late_it_comes(two_workers):
    def set_version(version):
        with Client(two_workers) as client:
            client.run(exec, f"import c45py.version; c45py.version.VERSION = {version!r}")

    try:
        with pytest.raises(C45Error, match="has c45py 0.0.0, and this is"):
            run_and_interrupt(two_workers, lambda: set_version("0.0.0"))
    finally:
        set_version(cluster.VERSION)


def test_another_dask_gets_its_own_remedy(two_workers, monkeypatch):
    ours = distributed.versions.get_versions()
    ours["packages"] |= {"dask": "1.2.3", "distributed": "1.2.3"}
    monkeypatch.setattr(distributed.versions, "get_versions", lambda: ours)
    notices, remedy = [], "pip install dask==1.2.3 distributed==1.2.3"
    with (
        pytest.raises(C45Error, match=f"the scheduler at .* has dask {dask.__version__}") as failure,
        cluster.dask_workers(two_workers.scheduler_address, notices.append) as workers,
    ):
        workers.submit(divmod, 1, 0)()
    assert remedy in failure.value.remedy and remedy in str(*notices)


def test_a_worker_lost_midway_changes_no_figure(two_workers):
    def kill_a_holder_of_the_data():
        with Client(two_workers) as client:
            holder = next(holders[0] for key, holders in client.who_has().items() if key.startswith("_same"))
        (nanny,) = (nanny for nanny in two_workers.workers.values() if nanny.worker_address == holder)
        two_workers.sync(lambda: nanny.process.process.kill())

    remote, local = run_and_interrupt(two_workers, kill_a_holder_of_the_data), evaluate(DATASETS, DESIGN)
    assert findings(remote) == findings(local)


def test_losing_the_last_worker_is_an_error_and_not_a_hang(monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.2)
    with local_cluster(1, processes=False) as running, pytest.raises(C45Error, match="has had no worker"):
        run_and_interrupt(running, lambda: running.sync(running.workers[0].close))


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and never listening.
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = run("ecc45", "-f", SONGS, "--scheduler", address, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"ecc45: error: no Dask scheduler answers at '{address}'")


@pytest.mark.parametrize("scheme", ["tcp", "http"])
def test_a_port_that_says_nothing_is_an_error_and_not_a_hang(monkeypatch, scheme):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"{scheme}://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(C45Error, match="no Dask scheduler answers"), cluster.dask_workers(address):
            pass


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(OptionError, match="dask extra"), cluster.dask_workers("never used"):
        pass
