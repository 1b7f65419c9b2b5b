"""The options of ``c45``, and what they ask for."""

from __future__ import annotations

from c45py.cli.kit import reading
from c45py.cli.kit.class_numbers import CLASS_WEIGHT, COSTS
from c45py.cli.kit.command import Clash, Command, Option, learner_options, names_of
from c45py.cli.kit.judging import SEGMENTS, STATS, TEST, cv_options
from c45py.cli.kit.predicting import export_option, predict_options
from c45py.cli.kit.process import EXIT_STATUS_HELP
from c45py.cli.kit.request import Request
from c45py.cli.kit.serve import ABOUT
from c45py.cli.kit.shared_options import DIALECT, FILE, JOBS, NO_SAVE, OUTPUT, VERBOSE
from c45py.learn.options import Options
from c45py.notices import warning
from c45py.ranges import COUNT

_LEARNING = learner_options(Options, lambda declared: declared.group == "learning")
WINDOWING = [
    *learner_options(Options, lambda declared: declared.group == "windowing"),
    Option(
        "batch",
        "b",
        "",
        "Switch windowing off, as it is by default.",
        echo="Windowing disabled (now the default)",
    ),
]
_SMALL = learner_options(Options, lambda declared: declared.group == "small")
_SMALL_NAMES = tuple(names_of(_SMALL))
(_SEED,) = learner_options(Options, lambda declared: declared.group == "general")
TREE_GROUPS = {
    "Growing and pruning": _LEARNING,
    "Small trees": _SMALL,
    "Costs and weights": [COSTS, CLASS_WEIGHT, reading.WEIGHTS],
    "Windowing": WINDOWING,
    "What is printed": [
        Option(
            "brief",
            "",
            "",
            "Leave out the tree as it was before pruning.",
            idle_with=("cv", "no-prune", "textbook", *_SMALL_NAMES),
        ),
        VERBOSE._replace(
            help="Show the working: 1 choices and pruning, 2 each attribute, 3 each cut and table."
        ),
        Option(
            "annotate",
            "",
            "",
            "Add to -v each node's path, class counts and entropy, and at level 3 the arithmetic.",
            idle_without=("verbose",),
            idle_with=_SMALL_NAMES,
        ),
    ],
}
"""With `SEED`, all that `grow_and_report` obeys."""
SEED = _SEED._replace(idle_without=(*_SEED.idle_without, "cv"))
_GROWING = [
    *(option.long for group in TREE_GROUPS.values() for option in group if option != reading.WEIGHTS),
    *("unseen", "seed", "no-save"),
]

COMMAND = Command(
    name="c45",
    purpose="grow a decision tree, as Quinlan's C4.5 Release 8 does",
    synopsis=[
        "[-f STEM] [-bgpsuC] [-m N] [-c PERCENT] [-v LEVEL] [OPTION ...]",
        "-f TABLE [--target NAME] [--ignore NAMES] [--discrete NAMES] ...",
        "-f STEM --max-leaves N [--cost NAME=W] [--segments] [OPTION ...]",
        "-f STEM --cv K [--group COLUMN] [--repeats R] [OPTION ...]",
        "-f STEM --predict FILE",
        "--model MODEL [--test FILE | --predict FILE] [--export FILE]",
    ],
    description="""
        Reads the attributes and classes from STEM.names and the cases from STEM.data. Grows a tree,
        prunes it, and prints both with their errors. Saves them in STEM.unpruned and STEM.tree.

        A TABLE is a CSV, TSV, ARFF or Parquet file, and may stand wherever a STEM does.

        Short options may be joined, with their values too: -sm4 is -s -m 4.
    """,
    groups={
        "Files": [FILE, OUTPUT, NO_SAVE._replace(idle_with=("cv",))],
        "Tables": [
            reading.TARGET,
            *reading.COLUMNS,
            *reading.SYNTAX,
            Option(
                "write-names", "", "", "Convert the table to STEM.names and STEM.data, which must not exist."
            ),
        ],
        **TREE_GROUPS,
        "Judging a tree": [
            Option(
                "unseen",
                "u",
                "",
                "Evaluate the trees on the cases in STEM.test too.",
                echo="Trees evaluated on unseen cases",
                idle_with=("test",),
            ),
            TEST,
            STATS._replace(
                help="""Add accuracy, kappa, each class's precision, recall, F1 and ROC area, a confusion
                matrix, and each attribute's importance. They cover the test cases, or the folds of --cv,
                or else the training cases."""
            ),
            SEGMENTS,
            *cv_options("tree"),
        ],
        "Using a tree": [
            *predict_options("tree", "each case's path"),
            export_option("tree"),
            DIALECT,
            Option(
                "export-depth",
                "",
                "N",
                "Draw the tree down to N tests.",
                COUNT.parse,
                needs="export",
                keyword="max_depth",
            ),
            Option("model", "", "MODEL", "Use the tree in this .tree or exported .json file, and grow none."),
        ],
        "General": [SEED, JOBS, *ABOUT],
    },
    closing={
        "Examples": """
c45 -f golf -v 2
c45 -f vote -s -m 4
c45 -f golf --textbook -v 2
c45 -f credit-g --max-leaves 6
c45 -f contracts.csv --export contracts.png
c45 -f contracts.csv --predict offers.csv
c45 -f claims.csv --ignore claim --cost fraud=5 -m 20 --cv 10 --stats
c45 -f claims.csv --ignore claim --test claims-test.csv --segments
c45 -f vote --cv 10 --noise 20 -C
""",
        "Exit status": EXIT_STATUS_HELP,
        "See also": "c45(1), c45-files(5), c45-verbose(7), c45rules(1), c45xval(1), ecc45(1)",
    },
    clashes=[
        Clash(
            "model",
            [*_GROWING, "cv", "write-names", "file", "output"],
            "--model uses a tree as it was saved. Leave one of them out.",
        ),
        Clash(
            "predict",
            [*_GROWING, "cv", "write-names"],
            "--predict uses the saved tree. Grow that first, in a run of its own.",
        ),
        Clash("predict", ["test", "stats"], "--predict prints only CSV. Run them one at a time."),
        Clash(
            "cv",
            ["unseen", "test", "verbose", "write-names", "output"],
            "--cv keeps no tree. Run them one at a time.",
        ),
        Clash(
            "write-names",
            [*_GROWING, "weights", "group", "test", "stats", "segments", "export"],
            "Convert first, then grow the tree.",
        ),
        Clash("no-save", ["output"], "Leave one of them out."),
    ],
)


def tree_options(request: Request) -> Options:
    return request.settings(Options, **dict.fromkeys(cancelled_windowing(request)))


def warn_of_cancelled_windowing(request: Request) -> None:
    for name in cancelled_windowing(request):
        request.notify(warning(f"{request.command.flag(name)} has no effect with -b after it."))


def cancelled_windowing(request: Request) -> list[str]:
    """The windowing options that ``-b`` undoes. As in Release 8, it does so only if it follows them all."""
    switches = [name for name, _ in request.given if name in names_of(WINDOWING)]
    return [name for name in dict.fromkeys(switches) if name != "batch" and switches[-1] == "batch"]
