"""The options of ``c45rules``."""

from __future__ import annotations

from c45py.cli.c45.options import SEED, TREE_GROUPS, WINDOWING
from c45py.cli.kit import reading
from c45py.cli.kit.class_numbers import CLASS_WEIGHT, COSTS
from c45py.cli.kit.command import Clash, Command, Option, learner_options, long_name, names_of
from c45py.cli.kit.judging import SEGMENTS, STATS, TEST, cv_options
from c45py.cli.kit.predicting import export_option, predict_options
from c45py.cli.kit.process import EXIT_STATUS_HELP
from c45py.cli.kit.serve import ABOUT
from c45py.cli.kit.shared_options import DIALECT, FILE, JOBS, NO_SAVE, OUTPUT, VERBOSE
from c45py.rules.options import PRUNED_TREE_OPTIONS, RuleOptions

RULE_OPTIONS = learner_options(RuleOptions)
TREE_OPTIONS = [
    option._replace(needs="cv")
    for option in (*TREE_GROUPS["Growing and pruning"], *TREE_GROUPS["Small trees"], *WINDOWING)
    if option.long.removeprefix("no-") not in map(long_name, PRUNED_TREE_OPTIONS)
] + [SEED._replace(needs="cv", help="Seed the folds and the noise. The default is 0.")]
"""Those that shape an unpruned tree, for ``--cv``, which grows its own."""
_MAKING = [*names_of(RULE_OPTIONS), "cost", "class-weight", "cv", "unseen", "verbose", "no-save"]

COMMAND = Command(
    name="c45rules",
    purpose="turn decision trees into rules, as Quinlan's C4.5 Release 8 does",
    synopsis=[
        "[-f STEM] [-au] [-c PERCENT] [-F PERCENT] [-r FACTOR] [-v LEVEL] [OPTION ...]",
        "-f STEM --cv K [--group COLUMN] [--repeats R] [OPTION ...]",
        "-f STEM --predict FILE [--keep COLUMNS] [--explain]",
        "--model MODEL [--predict FILE] [--test FILE] [--export FILE]",
    ],
    description="""
        Run c45 first. This reads the same cases, and the trees that it saved in STEM.unpruned. It makes a
        rule of each leaf, prunes the rules, selects and orders the best, and prints them with their errors.
        Several trees give a composite list. The result is saved in STEM.rules.

        A TABLE is a CSV, TSV, ARFF or Parquet file, and may stand wherever a STEM does.

        Short options may be joined, with their values too: -uc10 is -u -c 10.
    """,
    groups={
        "Files and output": [
            FILE,
            VERBOSE._replace(
                help="Show the working: 1 pruning and selection, 2 the rules left out, 3 each error."
            ),
            OUTPUT._replace(help="The stem that c45 saved the trees under. The rules go there too."),
            NO_SAVE._replace(idle_with=("cv",)),
        ],
        "Pruning and selecting rules": RULE_OPTIONS,
        "Judging rules": [
            Option(
                "unseen",
                "u",
                "",
                "Evaluate the rules on the cases in STEM.test too.",
                echo="Rulesets evaluated on unseen cases",
                idle_with=("test",),
            ),
            TEST,
            STATS._replace(help=STATS.help.replace("test cases, or", "test cases, or the folds of --cv, or")),
            SEGMENTS,
            *cv_options("rules"),
        ],
        "Growing the trees of --cv": TREE_OPTIONS,
        "Using rules": [
            *predict_options("rules", "the rule that fired"),
            export_option("rules"),
            DIALECT,
            Option(
                "model", "", "MODEL", "Use the rules in this .rules or exported .json file, and make none."
            ),
        ],
        "Tables (c45 saved the columns' roles, so the first four need not be repeated)": [
            reading.TARGET,
            *reading.COLUMNS,
            *reading.SYNTAX,
        ],
        "Costs and weights": [
            COSTS._replace(
                help="""Misclassifying a case of this class costs W, a whole number, where the others cost 1.
                Repeat it for other classes. Without it, the costs that c45 saved with the trees apply."""
            ),
            CLASS_WEIGHT._replace(
                help="Count each case of this class W times, a whole number. Repeat it for other classes."
            ),
            reading.WEIGHTS._replace(help="The column that says how many times each case counts."),
        ],
        "General": [JOBS, *ABOUT],
    },
    closing={
        "Examples": """
c45 -f vote && c45rules -f vote
c45 -f vote -t 5 && c45rules -f vote -F 5 --stats
c45 -f contracts.csv && c45rules -f contracts.csv --export contracts.sql
c45rules -f vote --cv 10 -m 4 --stats
c45rules -f contracts.csv --predict offers.csv --explain
""",
        "Exit status": EXIT_STATUS_HELP,
        "See also": "c45rules(1), c45(1), consultr(1), c45-files(5), c45-verbose(7)",
    },
    clashes=[
        Clash(
            "model",
            [*_MAKING, "file", "output"],
            "--model uses rules as they were saved. Leave one of them out.",
        ),
        Clash("predict", _MAKING, "--predict uses the saved rules. Make them first, in a run of their own."),
        Clash("predict", ["test", "stats"], "--predict prints only CSV. Run them one at a time."),
        Clash("cv", ["unseen", "test", "verbose", "output"], "--cv keeps no rules. Run them one at a time."),
    ],
)
