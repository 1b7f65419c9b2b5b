"""The scanner's numbers are exact, and neither threads nor blocks change what it reads."""

import random
import struct
from decimal import Decimal

import numpy as np
import pytest
from support.reading import CASES, DATA, cases_of, read_c45, read_file, refusal

from c45py.data.files.scanner import scan

BITS_OF_LARGEST_FLOAT32 = 0x7F7FFFFF
SPELLINGS = ["1e-3", "+5", ".5", "5.", "-0", "-0.0e5", "-1e-99", "-999", "1E+2", "5.e1", "007"]
EXTREMES = ["1e-45", "16777217", "3.4028235e38", "0e999999999999", "0." + "0" * 400 + "1e400"]


def awkward_numbers(rng, count):
    """Texts that are hard to round: the points halfway between two float32s, and long decimals."""
    for _ in range(count):
        bits = rng.randrange(BITS_OF_LARGEST_FLOAT32)
        low, high = struct.unpack("2f", struct.pack("2I", bits, bits + 1))  # Two neighbouring float32s.
        tie = (low + high) / 2  # Where an error in float64's last place changes the float32.
        yield from (
            repr(tie),
            f"{tie:.15e}",
            f"{tie:.18e}",
            f"{Decimal(tie):f}",
            f"{-tie:.{rng.randrange(25)}e}",
        )
        digits = "".join(rng.choices("0123456789", k=rng.randint(1, 24)))
        point = rng.randint(0, len(digits))
        yield f"{digits[:point]}.{digits[point:]}"


def test_numbers_round_to_float64_and_then_to_float32(tmp_path):
    numbers = [*SPELLINGS, *EXTREMES, *awkward_numbers(random.Random(45), 10_000)]
    table, _ = read_c45(
        tmp_path, "c.\na: continuous.\nb: continuous.\n", "".join(f"{n},{n} ,c\n" for n in numbers)
    )
    expected = np.array([float(number) for number in numbers]).astype(np.float32) + np.float32(0)
    for column in table.values.T:
        assert [numbers[k] for k in np.flatnonzero(column.view(np.uint32) != expected.view(np.uint32))] == []


@pytest.fixture
def tiny_pieces(monkeypatch):
    """Let even a file of a few bytes be shared among threads."""
    monkeypatch.setattr(scan, "SMALLEST_PIECE", 1)


@pytest.mark.parametrize("jobs", [2, 3, 7, 50])
@pytest.mark.parametrize("data", [DATA, DATA.replace(",", ",\n"), DATA.replace("\n", "\n\n| note\n")])
def test_threads_read_the_same_cases(tmp_path, tiny_pieces, data, jobs):
    assert cases_of(read_c45(tmp_path, data="sky,heat,wind\n" + data * 5, jobs=jobs)[0]) == CASES * 5


@pytest.mark.parametrize("jobs", [2, 3, 7])
def test_threads_keep_the_order_of_values_and_of_faults(tmp_path, tiny_pieces, jobs):
    values = [f"a rather long value {k}" for k in random.Random(1).choices(range(3000), k=6000)]
    table, _ = read_c45(tmp_path, "c.\nx: discrete 3000.\n", "".join(f"{v},c\n" for v in values), jobs=jobs)
    assert table.schema.attributes[0].values == tuple(dict.fromkeys(values))
    assert [case[0] for case in cases_of(table)] == values
    bad = (DATA * 3 + "fog,1,true,no\nshort\n") * 9
    assert refusal(read_c45, tmp_path, data=bad, jobs=jobs) == refusal(read_c45, tmp_path, data=bad)


@pytest.mark.parametrize("jobs", range(2, 12))
def test_a_piece_may_start_inside_quotes(tmp_path, tiny_pieces, jobs):
    table, _ = read_file(tmp_path / "t.csv", "x,y\n" + '"1,a\n2,b\n3",c\n' * 7, jobs=jobs)
    assert cases_of(table) == [["1,a\n2,b\n3", "c"]] * 7
