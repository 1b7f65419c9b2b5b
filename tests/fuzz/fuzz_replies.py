"""The interviews' replies. Whatever is typed, each question is answered or asked again."""

import io
from functools import cache, partial
from unittest import mock

from c45py.cli.consult.console import open_console
from c45py.consult.interview import Interview
from c45py.consult.rule_decision import rule_decision
from c45py.consult.tree_decision import tree_decision
from c45py.data.files.load import find_source, read_training
from c45py.errors import InputError
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet
from c45py.rules.options import RuleOptions
from c45py.rules.report import write_report

# Each seed has a reply for every attribute in turn, several times, so it gets through any order of questions.
ROUNDS = [
    "sun\n2.5\n1\n",
    "light rain:0.25, a\\,b:.5\n-3--1\n0:0.3\n",
    "?t\na,b\n-3e38 - 3e38\n?\n",
    "\nFOG:1|sure\n1e-3 - 7\n",
]
SEEDS = [(replies * 3 + "r\n" + ROUNDS[0] * 3 + "n\n" + replies * 3 + "q\n").encode() for replies in ROUNDS]


@cache
def deciders(folder):
    cases = read_training(find_source(folder / "seed"), print)
    settings = Options(min_cases=1), Options(subsets=True, soft_thresholds=True, prune=False, min_cases=1)
    fits = [fit_tree(TrainingSet(cases), options) for options in settings]
    lists = [write_report(len, cases, [fit.trials[0].unpruned], RuleOptions()) for fit in fits]
    by_trees = [partial(tree_decision, fit.tree, True) for fit in fits]
    return cases.schema, by_trees + [partial(rule_decision, rules, True) for rules in lists]


def use_replies(path):
    """Counts as refused if the replies ran out before the `q` of some interview."""
    schema, ways = deciders(path.parent)
    ends = [interview(schema, decide, path.read_bytes()) for decide in ways]
    if not all(end.endswith("[r,n,q]: ") for end in ends):
        raise InputError("the replies ran out")


def interview(schema, decide, replies):
    """All that it prints, through the console of a pipe. Each reply is also tried for completion."""
    stdin, stdout = io.TextIOWrapper(io.BytesIO(replies)), io.TextIOWrapper(io.BytesIO())
    with mock.patch("sys.stdin", stdin), mock.patch("sys.stdout", stdout):
        console = open_console(str)

        def ask(prompt, complete):
            reply = console.ask(prompt, complete)
            assert complete is None or len(complete(reply)) <= 5
            return reply

        Interview(schema, console._replace(ask=ask)).run(decide)
    text = stdout.buffer.getvalue().decode()
    assert text.replace("\n", "").replace("\t", "").isprintable(), text
    assert "nan" not in text and "inf" not in text, text
    return text
