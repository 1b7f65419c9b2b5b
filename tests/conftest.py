import shutil
import signal

import pytest
from support.commands import SAMPLES


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every command that a test starts from it.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def samples(tmp_path):
    """A scratch copy of samples/, since the commands write beside their input."""
    leftovers = shutil.ignore_patterns("*.tree", "*.unpruned", "*.rules", "*.schema.json")
    return shutil.copytree(SAMPLES, tmp_path / "samples", ignore=leftovers)
