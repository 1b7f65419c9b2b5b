"""Runs Graphviz's program ``dot``."""

from __future__ import annotations

import shutil
import subprocess

from c45py.errors import OutputError
from c45py.notices import Notify, warning
from c45py.wording import excerpt

TOO_BIG_REMEDY = "Give a lower depth, or export a .dot file."
_MOST_WARNINGS = 3


def find_graphviz() -> str:
    """The path of Graphviz's ``dot``, or an `OutputError` that says how to install it."""
    program = shutil.which("dot")
    if program is None:
        raise OutputError(
            "pictures need Graphviz, and its program `dot` is not on the PATH",
            "Install it (apt install graphviz, brew install graphviz or winget install graphviz), "
            "or export a .dot file, which does not need it.",
        )
    return program


def measure(source: str) -> tuple[float, float]:
    """The width and height of a graph in inches, without its margin."""
    # The first line of this format is "graph", a scale, the width and the height.
    _, _, width, height, _ = _run(source, "-Tplain").stdout.split(maxsplit=4)
    return float(width), float(height)


def draw(source: str, options: list[str], notify: Notify) -> bytes:
    done = _run(source, *options)
    lines = map(str.strip, done.stderr.decode(errors="replace").splitlines())
    for complaint in list(dict.fromkeys(filter(None, lines)))[:_MOST_WARNINGS]:
        notify(warning(f"Graphviz says: {excerpt(complaint, 200)}"))
    return done.stdout


def _run(source: str, *options: str) -> subprocess.CompletedProcess[bytes]:
    try:
        done = subprocess.run([find_graphviz(), *options], input=source.encode(), capture_output=True)
    except OSError as error:
        raise OutputError(f"Graphviz cannot be run: {error.strerror}", "Install it again.") from None
    if done.returncode or not done.stdout:
        complaint = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise OutputError(f"Graphviz failed: {complaint or f'status {done.returncode}'}", TOO_BIG_REMEDY)
    return done
