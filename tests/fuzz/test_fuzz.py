"""Short seeded runs of each fuzzer, and the inputs that once gave a wrong outcome.

To keep a finding, copy it into findings/ as TARGET-accepted-NAME or TARGET-refused-NAME.
"""

from pathlib import Path

import pytest
from fuzz_targets import TARGETS, Fuzzer

FINDINGS = sorted(Path(__file__).with_name("findings").glob("*-*-*"))


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_files_give_a_result_or_our_error(tmp_path, name):
    fuzzer = Fuzzer(name, tmp_path)
    assert all(map(fuzzer.accepts, fuzzer.seeds))
    assert {fuzzer.accepts(fuzzer.damaged(number)) for number in range(60)} == {True, False}


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: path.name)
def test_findings(tmp_path, path):
    name, outcome, _ = path.name.split("-", 2)
    assert Fuzzer(name, tmp_path).accepts(path.read_bytes()) == (outcome == "accepted")
