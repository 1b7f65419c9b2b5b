"""Files at the stated limits are read, and those past them are refused under caps on memory and time."""

import os
import subprocess
import sys

import pytest
from support.reading import read_c45, write

from c45py.data import limits

READ_UNDER_CAPS = """
import resource, sys
from c45py.data.files.load import find_source, read_training
from c45py.errors import C45Error

with open("/proc/self/statm") as status:
    used = int(status.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 300 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
try:
    read_training(find_source(sys.argv[1]), print)
except C45Error as error:
    print(error)
"""
ONE = "a, b.\nx: continuous.\n"


def numbered(pattern, count, separator=""):
    """`count` copies of `pattern`, with the numbers from 0 up in place of its braces."""
    return separator.join(pattern.format(k) for k in range(count))


def wide_arff(rows):
    """An ARFF file that declares 30,000 attributes. Its `rows` are too short, but still ask for room."""
    return numbered("@attribute x{} real\n", 30_000) + "@attribute y {a}\n@data\n" + "1\n" * rows


PAST = {
    "cases": (".data", lambda: "1\n" * (limits.MAX_CASES + 1), "cases are more than the limit of 16,777,216"),
    "attributes": (".names", lambda: "a.\n" + numbered("x{}: ignore.\n", 10**6), "limit of 32,767"),
    "values": (".names", lambda: "a.\nx: " + numbered("v{}", 32_768, ","), "32,768 values of 'x' are more"),
    "classes": (
        ".names",
        lambda: numbered("c{}", 32_768, ",") + "\nx: ignore",
        "32,768 classes are more than the limit",
    ),
    "capacity": (".names", lambda: "a.\nx: discrete 32768.", "limit of 32,767"),
    "line": (".data", lambda: "1,a\n" + "1" * (limits.MAX_LINE_BYTES + 1), "t.data:2: the line is longer"),
    "csv columns": (".csv", lambda: numbered("x{}", 10**6 + 2, ",") + "\n1\n", "limit of 1,000,000"),
    "csv values": (".csv", lambda: "id,y\n" + numbered("k{},a\n", 10**6), "'id' has more distinct values"),
    "csv classes": (".csv", lambda: "x,y\n" + numbered("1,{}\n", 32_768), "'y' has more distinct values"),
    "arff attributes": (".arff", lambda: numbered("@attribute x{} real\n", 10**6 + 3), "limit of 1,000,000"),
    "arff values": (
        ".arff",
        lambda: "@attribute x {" + numbered("v{}", 32_768, ",") + "}",
        "limit of 32,767",
    ),
    "measured class": (".csv", lambda: "x,y\n" + numbered("1,{}.5\n", 30_000), "class column with target="),
    "memory cap": (".arff", lambda: wide_arff(5_000), "5,000 cases of 30,000 attributes: about 601 MB"),
    "any memory": (".arff", lambda: wide_arff(10**7), "about 1,200,101 MB are needed"),
}
linux_only = pytest.mark.skipif(
    sys.platform != "linux" or "asan" in os.environ.get("LD_PRELOAD", ""), reason="caps the address space"
)


def read_under_caps(path):
    """What reading the file prints in a process that may take only 300 MB more, and 20 seconds."""
    command = [sys.executable, "-c", READ_UNDER_CAPS, path]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@linux_only
@pytest.mark.parametrize(("suffix", "content", "cause"), PAST.values(), ids=PAST)
def test_past_a_limit(tmp_path, suffix, content, cause):
    write(tmp_path / "t.names", ONE)
    path = write(
        tmp_path / f"t{suffix}", content().replace("1\n", "1,a\n") if suffix == ".data" else content()
    )
    assert cause in read_under_caps(path)
    path.unlink()


@linux_only
def test_a_file_too_big_for_memory(tmp_path):
    path = write(tmp_path / "t.csv", "x,y\n" + "1,a\n" * 20_000)
    os.truncate(path, 10**9)
    assert "not enough memory for the file's text: about 1,000 MB" in read_under_caps(path)


def test_at_the_limits(tmp_path):
    names = numbered("c{}", limits.MAX_CLASSES, ",") + "\nv: " + numbered("v{}", limits.MAX_VALUES, ",")
    names += "\n" + numbered("x{}: continuous\n", limits.MAX_CLASSIC_ATTRIBUTES - 1)
    row = "v32766," + numbered("{},", limits.MAX_CLASSIC_ATTRIBUTES - 1) + "c32766"
    table, _ = read_c45(tmp_path, names, row.ljust(limits.MAX_LINE_BYTES) + "\n" + row)
    assert table.values.tolist() == [[32_766, *range(32_766)]] * 2
    assert table.classes.tolist() == [32_766] * 2
