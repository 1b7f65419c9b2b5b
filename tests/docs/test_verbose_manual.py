"""c45-verbose(7) shows what `c45` and `c45rules` really print, and its sums add up."""

import math
import re

import pytest
from support.commands import PROJECT, run

PAGE = (PROJECT / "man" / "c45-verbose.7").read_text(encoding="utf-8").replace("\\&", "")
DISPLAYS = re.findall(r"^\.Bd -literal.*?\n(.*?)^\.Ed", PAGE, re.MULTILINE | re.DOTALL)
EXAMPLES = [display.split("\n", 1) for display in DISPLAYS if display.startswith("$ c45")]
SUMS = [display for display in DISPLAYS if not display.startswith("$") and re.search(r"[=<] \d", display)]


def squeezed(text):
    """The page sets tabs as spaces, and leaves out blank lines."""
    return "".join(f"\n{' '.join(line.split())}\n" for line in text.splitlines() if line.strip())


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command[2:] for command, _ in EXAMPLES])
def test_example(command, shown, samples):
    _, name, *arguments = command.split()
    if name == "c45rules":
        run("c45", *arguments[:2], cwd=samples)
    printed = squeezed(run(name, *arguments, cwd=samples).stdout)
    for passage in map(squeezed, shown.split("...\n")):
        assert passage in printed
        printed = printed[printed.index(passage) + len(passage) :]


def entropy(*counts):
    return -sum(count / sum(counts) * math.log2(count / sum(counts)) for count in counts if count)


def value_of(expression, names):
    products = re.sub(r"(?<=[\d)]) (?=[H(])", " * ", expression)
    return eval(products.replace("^", "**"), {"H": entropy, "log2": math.log2, **names})


@pytest.mark.parametrize("display", SUMS, ids=range(len(SUMS)))
def test_arithmetic(display):
    """A line is `name = expression = result`, or `name: expression = expression < 0`."""
    names = {}
    for line in display.splitlines():
        name, *_, expression, result = re.split(r" *[=:] +", line.removesuffix("< 0"))
        names[name] = value_of(expression, names)
        assert names[name] == pytest.approx(value_of(result, {}), abs=0.00051)
        assert (names[name] < 0) == line.endswith("< 0")
