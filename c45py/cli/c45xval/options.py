"""The options and operands of ``c45xval``. The learners' options are those of their own commands."""

from __future__ import annotations

import os
from typing import NamedTuple

from c45py.cli.c45.options import SEED, TREE_GROUPS
from c45py.cli.c45rules.options import RULE_OPTIONS
from c45py.cli.kit import reading
from c45py.cli.kit.command import Clash, Command, Option, names_of
from c45py.cli.kit.process import EXIT_STATUS_HELP
from c45py.cli.kit.request import Request
from c45py.cli.kit.serve import ABOUT
from c45py.cli.kit.shared_options import JOBS, NO_SAVE, OUTPUT
from c45py.cli.kit.weka import weka_advice
from c45py.errors import OptionError
from c45py.ranges import FOLDS

_TREES = [option for group in TREE_GROUPS.values() for option in group]
FOR_TREES = names_of([*_TREES, SEED])
FOR_RULES = [*names_of(RULE_OPTIONS), "verbose", "cost"]


def _for_both(option: Option) -> Option:
    """An option that the rules obey has an effect even where the tree disregards it."""
    if option.long not in FOR_RULES:
        return option
    return option._replace(help=f"{option.help} It applies to the rules too.", idle_with=())


COMMAND = Command(
    name="c45xval",
    purpose="cross-validate trees and rules, as C4.5 Release 8 does",
    synopsis=["STEM K [OPTION ...] [+SUFFIX]", "TABLE K [--target NAME] [OPTION ...] [+SUFFIX]"],
    description="""
        Pools the cases of STEM.data and STEM.test, and deals them into K folds. For each fold, makes a
        tree and rules from the other cases, as c45 and c45rules would, and tests them on it.

        Writes the folds' reports to STEM.to0, STEM.ro0 and so on, and removes any further ones of an
        earlier run. Sums them up in STEM.tres and STEM.rres, and prints both. +SUFFIX ends the name of
        every file, so that runs can be kept side by side.
    """,
    groups={
        "Files": [OUTPUT, NO_SAVE],
        "Tables": [reading.TARGET, *reading.COLUMNS, *reading.SYNTAX],
        **{heading: list(map(_for_both, group)) for heading, group in TREE_GROUPS.items()},
        "Rules": [option for option in RULE_OPTIONS if option.long not in FOR_TREES],
        "General": [
            SEED._replace(help="Seed a tree's random choices. The folds are always the same."),
            JOBS,
            *ABOUT,
        ],
    },
    closing={
        "Examples": """
c45xval vote 10
c45xval vote 10 -s -m4 +subsets
c45xval contracts.csv 5 -C --no-save
""",
        "Exit status": EXIT_STATUS_HELP,
        "See also": "c45xval(1), c45(1), c45rules(1)",
    },
    clashes=[Clash("no-save", ["output"], "Leave one of them out.")],
    takes_operands=True,
)


class Operands(NamedTuple):
    data: str
    folds: int
    suffix: str
    """With its plus sign, or empty."""


def operands(request: Request) -> Operands:
    usage = f"Type {COMMAND.name} {COMMAND.synopsis[0]}, as in: {COMMAND.name} vote 10"
    words = list(request.operands)
    suffix = next((word for word in words[1:] if word.startswith("+")), "")
    if suffix:
        del words[words.index(suffix, 1)]
    if len(words) < 2:
        raise OptionError("a stem and a number of folds are needed", usage)
    if len(words) > 2:
        # Weka's -C takes a number, and ours takes none.
        advice = request.has("credal") and weka_advice(COMMAND, ["-C", words[2]])
        raise OptionError(f"{words[2]!r} is one word too many", advice or usage)
    if os.path.basename(suffix) != suffix:
        raise OptionError(f"the suffix {suffix!r} names a folder", "To save elsewhere, use --output STEM.")
    try:
        return Operands(words[0], int(FOLDS.parse(words[1])), suffix)
    except ValueError as wanted:
        raise OptionError(f"the number of folds cannot be {words[1]!r}", f"Give {wanted}.") from None
