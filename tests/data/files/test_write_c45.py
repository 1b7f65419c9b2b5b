"""Written C4.5 files read back as the same table."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.reading import read_c45, refusal, write

from c45py.data.files.load import find_source, read_training
from c45py.data.files.write_c45 import write_c45_files
from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table

WORDS = ["continuous", "ignore", "discrete 3", "date", "[ordered]", "attributes included", "class", "real"]
NAME = st.text("aA1 .,:;|\\?\"'=%\t\n\x1cé", min_size=1, max_size=4) | st.sampled_from(WORDS)
NAMES = st.lists(NAME, min_size=1, max_size=3, unique=True).map(tuple)


@st.composite
def tables(draw):
    """A table of three cases, with awkward names and values, any float32 numbers, and unknown cells."""
    attributes, columns = [], []
    for name in draw(NAMES):
        values = draw(NAMES | st.just(()))
        attributes.append(Attribute(name, "discrete" if values else "continuous", values))
        known = st.integers(0, len(values) - 1) if values else st.floats(width=32, allow_infinity=False)
        columns.append(draw(st.lists(known | st.just(np.nan), min_size=3, max_size=3)))
    classes = draw(NAMES)
    values = np.ascontiguousarray(np.array(columns, np.float32).T) + np.float32(0)
    return Table(Schema(tuple(attributes), classes), values, np.arange(3, dtype=np.int32) % len(classes))


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(tables())
def test_any_names_and_numbers_read_back(tmp_path_factory, table):
    stem = tmp_path_factory.mktemp("written") / "t"
    write_c45_files(table, stem)
    again = read_training(find_source(stem), lambda note: None)
    assert again.schema == table.schema
    np.testing.assert_array_equal(again.values, table.values)
    np.testing.assert_array_equal(again.classes, table.classes)


@pytest.mark.parametrize("suffix", [".names", ".data"])
def test_nothing_is_overwritten(tmp_path, suffix):
    table, _ = read_c45(tmp_path)
    path = write(tmp_path / f"out{suffix}", "mine")
    assert "never overwritten" in refusal(write_c45_files, table, tmp_path / "out")
    assert [found.read_text() for found in tmp_path.glob("out.*")] == [path.read_text()] == ["mine"]


def test_what_the_format_cannot_hold_is_refused(tmp_path):
    table, _ = read_c45(tmp_path)
    weighted = Table(table.schema, table.values, table.classes, np.full(4, 2, np.float32))
    assert "weights" in refusal(write_c45_files, weighted, tmp_path / "out")
    unnamed = Table(Schema(table.schema.attributes, ("", "no")), table.values, table.classes)
    assert "cannot be written" in refusal(write_c45_files, unnamed, tmp_path / "out")
    assert not list(tmp_path.glob("out.*"))
