"""The commands print and store what Release 8 does."""

import re

import pytest
from replay import CASES, expected_report, fault
from support.commands import command_line

GOLF = next(case for case in CASES if case["case"] == "uci-golf")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_report_and_files(case, tmp_path):
    found = fault(case, command_line, tmp_path)
    assert found is None, found


def test_a_later_b_switches_windowing_off(tmp_path):
    stem = b"\tFile stem <golf>\n"
    echoes = b"\tWindowing enabled with 3 trials\n\tWindowing disabled (now the default)\n"
    expected = expected_report(GOLF).replace(stem, stem + echoes)
    assert fault(GOLF | {"steps": ["c45 -f golf -t 3 -b"]}, command_line, tmp_path, expected) is None


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({"steps": ["c45 -f golf -g"]}, "Gain criterion used"),
        ({"steps": ["c45 -f nothing"]}, "ended with status 1"),
        ({"files": {"golf.tree": "0" * 16}}, "these files differ: golf.tree"),
        ({"files": {"golf.rules": "0" * 16}}, "did not write golf.rules"),
    ],
)
def test_a_difference_is_found(change, found, tmp_path):
    assert found in fault(GOLF | change, command_line, tmp_path)


@pytest.mark.parametrize(("command", "letters"), [("c45", "Ccfgimpstuvw"), ("c45rules", "Facfruv")])
def test_the_cases_cover_every_recorded_option_and_level(command, letters):
    steps = " ".join(step for case in CASES for step in case["steps"] if step.split()[0] == command)
    assert set(re.findall(r" -(\w)", steps)) == set(letters)
    assert set(re.findall(r"-v (\d)", steps)) == set("123")
