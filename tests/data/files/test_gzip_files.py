"""A gzip file is read whole, or refused for its true fault and with its true size."""

import gzip
import tracemalloc
import zlib

import pytest
from support.reading import read_file, refusal

from c45py.data import limits
from c45py.data.files import gzip_file

HEADER = gzip.compress(b"x,y\n")
ROWS = gzip.compress(b"1,a\n2,b\n")


@pytest.mark.parametrize("padding", [b"", b"\n", b"\r\n", b"\0" * 512, b" \n\x1a"])
def test_blanks_may_follow_each_member(tmp_path, padding):
    table, _ = read_file(tmp_path / "t.csv.gz", HEADER + padding + ROWS + padding + ROWS + padding)
    assert len(table) == 4


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (HEADER + ROWS + b"3,c\n", "4 other bytes follow its end"),
        (HEADER + ROWS[:-3], "but cut off"),
        (HEADER + ROWS[:-8] + bytes(8), "damaged"),
    ],
    ids=["added rows", "cut off", "wrong checksum"],
)
def test_what_is_refused(tmp_path, content, said):
    assert said in refusal(read_file, tmp_path / "t.csv.gz", content)


@pytest.mark.parametrize(
    ("line", "ceiling", "said"),
    [
        (b"1" * 97 + b",a\n", 150_000_000, "not enough memory .*: about 10,000 MB are needed"),
        (b"1,a\n", 10**11, "holds about 10,000 MB of text, with far more lines than the limit"),
        (b"1", 10**11, "holds about 10,000 MB of text, with a line that is longer than the limit"),
    ],
    ids=["memory", "cases", "one line"],
)
def test_ten_gigabytes_are_refused_early(monkeypatch, line, ceiling, said):
    packed = gzip.compress(line * (10**7 // len(line))) * 1000
    monkeypatch.setattr(limits, "memory_ceiling", lambda: ceiling)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=said):
            gzip_file.unpack(packed, "t.csv.gz")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 150_000_000


def test_one_member_has_its_exact_size(monkeypatch):
    packer = zlib.compressobj(level=1, wbits=31)  # 31 asks for gzip's format.
    packed = b"".join(packer.compress((b"1" * 97 + b",a\n") * 10**5) for _ in range(30)) + packer.flush()
    monkeypatch.setattr(limits, "memory_ceiling", lambda: 10**8)
    assert "about 300 MB are needed" in refusal(gzip_file.unpack, packed, "t.csv.gz")


def test_a_file_that_only_starts_alarmingly_is_read(monkeypatch):
    monkeypatch.setattr(gzip_file, "_ALWAYS_KEPT", 1000)
    monkeypatch.setattr(limits, "memory_ceiling", lambda: 3 * 10**6)
    rows = b"1,a\n" * 250_000
    assert gzip_file.unpack(gzip.compress(rows) + gzip.compress(rows, 0), "t.csv.gz") == rows * 2
