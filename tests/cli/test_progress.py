"""The progress bar of a command's long steps."""

import io
import sys
import time

import pytest

from c45py.cli.kit import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0.05)
    monkeypatch.setenv("TERM", "xterm")
    return Terminal()


def test_a_bar_appears_while_the_work_says_nothing_more(terminal, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal)
    deadline = time.monotonic() + 30
    with progress.ProgressBar() as bar:
        bar.show("Evaluating", 0)
        while "Evaluating" not in terminal.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
        assert "Evaluating" in terminal.getvalue()


def test_none_appears_after_the_work_has_ended(terminal, monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal)
    with progress.ProgressBar() as bar:
        bar.show("Evaluating", 0)
    printed = terminal.getvalue()
    time.sleep(0.2)
    assert terminal.getvalue() == printed
