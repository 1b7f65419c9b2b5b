import shutil

import pytest
from support.commands import SAMPLES


@pytest.fixture
def samples(tmp_path):
    """A scratch copy of samples/, since the commands write beside their input."""
    leftovers = shutil.ignore_patterns("*.tree", "*.unpruned", "*.rules", "*.schema.json")
    return shutil.copytree(SAMPLES, tmp_path / "samples", ignore=leftovers)
