"""A progress bar on stderr, for work that lasts over a second, on a terminal only."""

from __future__ import annotations

import sys
import threading
import time
from typing import TYPE_CHECKING

from c45py.cli.kit.process import flush_output, output_is_terminal, write_output

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 1.0


class ProgressBar:
    """Use it in a ``with`` block. Any thread may call `show`."""

    def __init__(self, wanted: bool = True) -> None:
        self._wanted = wanted and sys.stderr is not None and sys.stderr.isatty()
        self._shares_screen = output_is_terminal()
        self._due = time.monotonic() + _PATIENCE_SECONDS
        self._bar: Progress | None = None
        self._latest = "", 0.0
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def show(self, activity: str, fraction: float) -> None:
        """Say what is being done, and how much of it is done, from 0 to 1.

        If it is too early for a bar, one appears once it is due, even if the work has said nothing since.
        """
        if not self._wanted:
            return
        with self._lock:
            self._latest = activity, fraction
            delay = self._due - time.monotonic()
            if delay <= 0:
                self._draw()
            elif self._timer is None:
                self._timer = threading.Timer(delay, self._draw_if_still_waiting)
                self._timer.daemon = True
                self._timer.start()

    def write(self, text: str | bytes) -> None:
        """Write to standard output, without mixing the text and the bar on one screen."""
        self.hide_from_output()
        write_output(text)
        if self._shares_screen:
            flush_output()

    def hide_from_output(self) -> None:
        """Clear the bar if standard output goes to the same screen."""
        if self._shares_screen:
            self.hide()

    def hide(self) -> None:
        """Clear the bar before other output. It returns after another quiet second."""
        with self._lock:
            self._due = time.monotonic() + _PATIENCE_SECONDS
            if self._timer is not None:
                self._timer.cancel()
                self._timer = None
            if self._bar is not None:
                self._bar.stop()
                self._bar = None

    def _draw_if_still_waiting(self) -> None:
        with self._lock:
            if threading.current_thread() is self._timer:
                self._draw()

    def _draw(self) -> None:
        if self._bar is None:
            self._bar = _start_bar()
        activity, fraction = self._latest
        self._bar.update(self._bar.task_ids[0], description=activity, completed=fraction)


def _start_bar() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=1)
    bar.start()
    return bar
