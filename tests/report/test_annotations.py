"""The lines of ``--annotate`` are true, and leave Release 8's trace as it was."""

import math
import re

import numpy as np
import pytest

from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.report.classic import ClassicReport

VARIANTS = [
    {},
    {"subsets": True, "min_cases": 1},
    {"subsets": True, "gain": True, "min_cases": 4},
    {"credal": True},
    {"credal": True, "credal_s": 2.5, "subsets": True},
    {"textbook": True, "gain_ratio": True},
    {"trials": 1, "all_cuts": True},
]


def report(table, level, annotate=True, **settings):
    parts, options = [], Options(**settings)
    observer = ClassicReport(table, options, level, parts.append, annotate)
    fit_tree(TrainingSet(table), options, observer=observer)
    return "".join(part if isinstance(part, str) else bytes(part).decode() for part in parts)


def with_holes():
    """Three classes, unknown values, and names that could be taken for a format or for the mark."""
    random = np.random.RandomState(1)
    values = np.floor(random.rand(70, 3) * [9, 5, 3]).astype(np.float32)
    classes = (values @ [0.2, 1, 0.5] + random.rand(70) * 2).astype(np.int32) % 3
    values[random.rand(70, 3) < 0.15] = np.nan
    attributes = (
        Attribute("# 100%d", "continuous"),
        Attribute("{b}", "discrete", ("p", "q%s", "r", "s", "t", "unused")),
        Attribute("c", "discrete", ("x", "y", "z")),
    )
    return Table(Schema(attributes, ("one", "two%", "three")), values, classes)


def play_tennis():
    """The 14 days of Quinlan's Induction of Decision Trees (1986). The last digit is the class."""
    days = "00000 00010 10001 21001 22101 22110 12111 01000 02101 21101 01111 11011 10101 21010"
    cells = np.array([list(day) for day in days.split()], np.float32)
    attributes = (
        Attribute("Outlook", "discrete", ("Sunny", "Overcast", "Rain")),
        Attribute("Temperature", "discrete", ("Hot", "Mild", "Cool")),
        Attribute("Humidity", "discrete", ("High", "Normal")),
        Attribute("Wind", "discrete", ("Weak", "Strong")),
    )
    return Table(Schema(attributes, ("No", "Yes")), cells[:, :4].copy(), cells[:, 4].astype(np.int32))


@pytest.mark.parametrize("level", [0, 1, 2, 3])
@pytest.mark.parametrize("settings", VARIANTS)
def test_taking_the_added_lines_out_leaves_the_trace(level, settings):
    annotated = report(with_holes(), level, **settings)
    left = "".join(line for line in annotated.splitlines(True) if not line.startswith("\t# "))
    assert left == report(with_holes(), level, annotate=False, **settings)
    assert (left != annotated) == (level > 0)


def worked_out(expression):
    def entropy(*weights):
        return -sum(weight / sum(weights) * math.log2(weight / sum(weights)) for weight in weights if weight)

    return eval(expression, {"entropy": entropy, "log2": math.log2})


@pytest.mark.parametrize("settings", VARIANTS)
def test_every_sum_holds(settings):
    number = r"-?\d+\.\d{3}"
    sums = re.findall(
        rf"^\t# (?!gain ratio).*?((?:entropy\(|\(|{number} [-*]|\d[\d.]* / )[^=\n]*) = ({number})",
        report(with_holes(), 3, **settings),
        re.M,
    )
    assert len(sums) > 100
    assert [worked_out(left) for left, _ in sums] == pytest.approx([float(b) for _, b in sums], abs=0.004)


@pytest.mark.parametrize("settings", VARIANTS)
def test_the_arithmetic_ends_at_the_traces_own_gain(settings):
    text = report(with_holes(), 3, **settings)
    added = r"(?:\t#.*\n)*?"
    gain = rf"{added}\t# (?:gain = .* = |fewer.* so )(\S+).*\n"
    table = r"\t\t\t.*\n(?:\t\t\[.*\n)+"
    of_tables = re.findall(rf"\]\n{gain}{added}\tinf \S+ gain ([-\d.]+)", text)
    of_cuts = re.findall(rf"Cut at \S+  \(gain (\S+),.*\n{table}{gain}", text)
    of_merges = re.findall(rf"subsets, inf \S+ gain (\S+),.*\n\t\tcombine.*\n{table}{gain}", text)
    less_cost = re.findall(r"best cut .* = ([\d.]+).*\n\tcut=.* gain (\S+)", text)
    pairs = np.array(of_tables + of_cuts + of_merges + less_cost, float)
    assert len(pairs) - len(less_cost) == text.count("\t\t[unknown") + text.count("\t\t[0 ")
    assert len(less_cost) == text.count("\tcut=")
    assert pairs[:, 0] == pytest.approx(pairs[:, 1], abs=0.0011)
    assert "known share" in text


def test_each_node_has_its_path_and_classes():
    assert re.findall(r"\t# (.*)\n\t# (.*)", report(play_tennis(), 1)) == [
        ("node: root", "classes: No 5, Yes 9; entropy 0.940"),
        ("node: Outlook = Sunny", "classes: No 3, Yes 2; entropy 0.971"),
        ("leaf: Outlook = Sunny and Humidity = High", "classes: No 3, Yes 0; entropy 0.000"),
        ("leaf: Outlook = Sunny and Humidity = Normal", "classes: No 0, Yes 2; entropy 0.000"),
        ("leaf: Outlook = Overcast", "classes: No 0, Yes 4; entropy 0.000"),
        ("node: Outlook = Rain", "classes: No 2, Yes 3; entropy 0.971"),
        ("leaf: Outlook = Rain and Wind = Weak", "classes: No 0, Yes 3; entropy 0.000"),
        ("leaf: Outlook = Rain and Wind = Strong", "classes: No 2, Yes 0; entropy 0.000"),
    ]


def test_paths_through_thresholds_subsets_and_empty_branches():
    assert "\t# node: Outlook in {Sunny, Rain}\n" in report(play_tennis(), 1, subsets=True)
    text = report(with_holes(), 1, textbook=True)
    assert re.search(r"and # 100%d <= \d\.5\n", text) and re.search(r"and # 100%d > \d\.5\n", text)
    assert "{b} = unused\n\t# no cases\n" in text


def test_textbook_gains_are_the_published_ones():
    """As in Mitchell's Machine Learning, which cuts its figures short where we round them."""
    text = report(play_tennis(), 2, textbook=True)
    gains = [float(gain) for gain in re.findall(r", gain (\S+)", text)]
    assert gains[:7] == pytest.approx([0.246, 0.029, 0.151, 0.048, 0.570, 0.970, 0.019], abs=0.0011)
    assert re.findall(r"best attribute (\w+)", text) == ["Outlook", "Humidity", "Wind"]


def test_textbook_gain_ratios_are_the_published_ones():
    """As in Witten and Frank's Data Mining."""
    text = report(play_tennis(), 3, textbook=True, gain_ratio=True)
    scores = np.array(re.findall(r"gain ratio = \S+ / (\S+) = (\S+)", text)[:4], float)
    assert scores[:, 0].tolist() == [1.577, 1.557, 1.0, 0.985]
    assert scores[:, 1] == pytest.approx([0.157, 0.019, 0.152, 0.049], abs=0.0011)
    assert "best attribute Outlook inf 1.577 gain 0.247 val 0.156" in text
    assert re.findall(r"best attribute (\w+)", text) == ["Outlook", "Humidity", "Wind"]


def test_the_textbook_ratio_has_no_floor():
    """The flag has the highest ratio, but less than the average gain."""
    cells = np.array([[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5], [1] * 5 + [0] * 7], np.float32).T.copy()
    attributes = (Attribute("six", "discrete", tuple("abcdef")), Attribute("flag", "discrete", ("0", "1")))
    table = Table(Schema(attributes, ("no", "yes")), cells, np.repeat([0, 1], 6).astype(np.int32))
    assert re.findall(r"best attribute (\w+)", report(table, 1, textbook=True))[0] == "six"
    assert re.findall(r"best attribute (\w+)", report(table, 1, textbook=True, gain_ratio=True))[0] == "flag"
