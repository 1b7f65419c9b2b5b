import signal
import threading

import numpy as np
import pytest

from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.learn.fit import fit_tree
from c45py.learn.observer import Observer
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.threads import run_pieces, stop_if_abandoned


def wait_until_stopped():
    for _ in range(2_000):
        stop_if_abandoned()
        threading.Event().wait(0.005)
    raise AssertionError("the piece was never stopped")


def noise(cases, arities, classes):
    random = np.random.default_rng(0)
    attributes = tuple(
        Attribute(f"a{at}", "discrete" if arity else "continuous", tuple(map(str, range(arity))))
        for at, arity in enumerate(arities)
    )
    values = np.column_stack([random.integers(arity or cases, size=cases) for arity in arities])
    schema = Schema(attributes, tuple(map(str, range(classes))))
    return Table(schema, values.astype(np.float32), random.integers(classes, size=cases, dtype=np.int32))


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs a signal for the main thread")
def test_no_piece_outlives_an_interrupted_wait():
    both_started, ended = threading.Barrier(2), []

    def work(_piece, thread):
        both_started.wait()
        if thread:
            threading.Event().wait(0.05)  # The caller is now waiting for this thread.
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            try:
                wait_until_stopped()
            except BaseException as reason:
                threading.Event().wait(0.05)
                ended.append(isinstance(reason, Exception))

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            run_pieces(work, 2, 2)
    finally:
        signal.signal(signal.SIGINT, before)
    assert ended == [False]


def test_a_failure_stops_a_fit_on_another_thread_and_no_later_one():
    training = TrainingSet(noise(60_000, [0] * 8, 2))
    fitting, fits = threading.Event(), []

    class Waiting(Observer):
        def progress(self, activity, fraction):
            fitting.set()
            threading.Event().wait(0.05)

    def work(piece, _thread):
        if piece:
            fitting.wait(10)
            raise ValueError("the first error")
        fits.append(fit_tree(training, Options(textbook=True), jobs=2, observer=Waiting()))

    with pytest.raises(ValueError, match="the first error"):
        run_pieces(work, 2, 2)
    assert fitting.is_set() and not fits
    stop_if_abandoned()


@pytest.mark.parametrize("arities, classes", [([0, 0], 1_000), ([0, 0, 30_000], 300)])
def test_few_cases_with_many_classes_or_values_still_pulse(arities, classes):
    class Impatient(Observer):
        def progress(self, activity, fraction):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit_tree(TrainingSet(noise(3_000, arities, classes)), Options(prune=False), observer=Impatient())
