"""Runs the commands as a user would."""

import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SAMPLES = PROJECT / "samples"


def command_line(name):
    return [sys.executable, "-c", f"from c45py.cli.{name} import main; main()"]


def run(name, *arguments, cwd, **options):
    """The finished process of `c45` or `ecc45`, with its output as text. A traceback fails the test."""
    done = subprocess.run(
        [*command_line(name), *map(str, arguments)],
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
