"""The options of ``c45``, and what they ask for."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from c45py.cli.kit.arguments import HELP, VERSION, Command, Option, number, setting
from c45py.cli.kit.common import name_list
from c45py.cli.kit.process import EXIT_STATUS_HELP
from c45py.data.limits import MAX_CASES
from c45py.errors import OptionError
from c45py.learn.options import Options

DEFAULT_STEM = "DF"

COMMAND = Command(
    name="c45",
    purpose="grow a decision tree, as Quinlan's C4.5 Release 8 does",
    synopsis=[
        "[-f STEM] [-bgpsuC] [-m N] [-c PERCENT] [-v LEVEL] [OPTION ...]",
        "-f TABLE [--target NAME] [--ignore NAMES] [--discrete NAMES] ...",
        "-f STEM --cv K [--noise PERCENT] [OPTION ...]",
        "-f STEM --predict FILE",
        "--model MODEL [--predict FILE] [--export FILE]",
    ],
    description="""
        Reads the attributes and classes from STEM.names and the cases from STEM.data. Grows a tree,
        prunes it, and prints both with their errors. Saves them in STEM.unpruned and STEM.tree.

        A TABLE is a CSV, TSV or ARFF file, and may stand wherever a STEM does.

        Short options may be joined, with their values too: -sm4 is -s -m 4.
    """,
    groups={
        "Files and output": [
            Option("file", "f", "STEM", "Read STEM.names and STEM.data, or a TABLE. The default is DF."),
            Option("unseen", "u", "", "Evaluate the trees on the cases in STEM.test too."),
            Option(
                "verbose",
                "v",
                "LEVEL",
                "Show the working: 1 each choice and the pruning, 2 each attribute, 3 each cut and table.",
                number(True, 0, 2**31 - 1),
            ),
        ],
        "Tables": [
            Option("target", "", "NAME", "The column that holds the class. The default is the last."),
            Option("ignore", "", "NAMES", "Never test these columns. Commas separate them.", name_list),
            Option("discrete", "", "NAMES", "Read these columns of numbers as discrete values.", name_list),
            Option(
                "write-names", "", "", "Convert the table to STEM.names and STEM.data, which must not exist."
            ),
        ],
        "Growing and pruning": [
            Option("gain", "g", "", "Choose tests by gain, not by gain ratio."),
            Option("subsets", "s", "", "Test discrete attributes by groups of values."),
            Option(
                "min-cases",
                "m",
                "N",
                "A test needs two branches with at least N cases. The default is 2.",
                setting("min_cases"),
            ),
            Option(
                "confidence",
                "c",
                "PERCENT",
                "The pruning confidence, from 0.001 to 100. Lower prunes more. The default is 25.",
                setting("confidence"),
            ),
            Option("soft-thresholds", "p", "", "Soften the thresholds of continuous tests."),
            Option("credal", "C", "", "Grow a Credal C4.5 tree, which resists label noise.", alias="-credal"),
            Option(
                "credal-s",
                "",
                "S",
                "Credal C4.5's caution, above 0. The default is 1. Implies -C.",
                setting("credal_s"),
            ),
            Option(
                "textbook",
                "",
                "",
                "Grow the tree that courses work by hand: highest gain, midpoints, -m 1 and no pruning.",
            ),
            Option("midpoints", "", "", "Put thresholds midway between values."),
            Option("no-prune", "", "", "Keep the tree as it was grown."),
            Option("keep-min-cases", "", "", "Keep -m as given where Release 8 slips to 1 under -s."),
        ],
        "Windowing": [
            Option("trials", "t", "N", "Grow N trees by windowing. The default is 10.", setting("trials")),
            Option("window", "w", "N", "Start each window with N cases.", setting("window")),
            Option("increment", "i", "N", "Add about N cases at most in each cycle.", setting("increment")),
            Option("batch", "b", "", "Switch windowing off, as it is by default."),
        ],
        "Cross-validation": [
            Option(
                "cv",
                "",
                "K",
                "Estimate the error on new cases with K stratified folds. No tree is saved.",
                number(True, 2, MAX_CASES),
            ),
            Option(
                "noise",
                "",
                "PERCENT",
                "Give this share of each fold's training cases a wrong class.",
                number(False, 0, 100),
            ),
        ],
        "Using a tree": [
            Option("predict", "", "FILE", "Classify FILE's cases with the saved tree, and print CSV."),
            Option(
                "export",
                "",
                "FILE",
                "Write the tree as FILE's suffix says: .dot, .svg, .png, .json, .py, or .txt for rules.",
            ),
            Option("export-depth", "", "N", "Draw the tree down to N tests.", number(True, 0, 2**31 - 1)),
            Option("model", "", "MODEL", "Use the tree in this .tree or exported .json file, and grow none."),
        ],
        "General": [
            Option("seed", "", "N", "Seed the random choices. The default is 0.", setting("seed")),
            Option(
                "jobs",
                "",
                "N",
                "Use N threads. The default is every core. The output is the same.",
                number(True, 1, 4096),
            ),
            HELP,
            VERSION,
        ],
    },
    closing={
        "Examples": """
c45 -f golf -v 2
c45 -f vote -s -m 4
c45 -f golf --textbook -v 2
c45 -f contracts.csv --export contracts.png
c45 -f contracts.csv --predict offers.csv
c45 -f vote --cv 10 --noise 20 -C
""",
        "Exit status": EXIT_STATUS_HELP,
        "See also": "c45(1), c45-files(5), c45-verbose(7), ecc45(1)",
    },
)

# The report's line for each option that can change it.
_ECHOES = {
    "file": "File stem <{stem}>",
    "batch": "Windowing disabled (now the default)",
    "unseen": "Trees evaluated on unseen cases",
    "soft-thresholds": "Probability thresholds used",
    "verbose": "Verbosity level {value}",
    "trials": "Windowing enabled with {value} trials",
    "window": "Initial window size of {value} items",
    "increment": "Maximum window increment of {value} items",
    "gain": "Gain criterion used",
    "subsets": "Tests on discrete attribute groups",
    "min-cases": "Sensible test requires 2 branches with >={value} cases",
    "confidence": "Pruning confidence level {value:g}%",
    "credal": "Credal gain used (s={options.credal_s:g})",
    "textbook": "Textbook tree (ties broken with seed {options.seed})",
    "midpoints": "Thresholds at midpoints",
    "no-prune": "Pruning disabled",
    "keep-min-cases": "Minimum cases kept as given",
}
_WINDOWING = ("trials", "window", "increment")
_LEARNING = [
    option.long for group in ("Growing and pruning", "Windowing") for option in COMMAND.groups[group]
]
_GROWING = [*_LEARNING, "unseen", "verbose", "seed", "cv", "write-names"]
# For each job, the options that it would have to disregard, and the remedy.
_CLASHES = {
    "model": ([*_GROWING, "file"], "--model uses a tree as it was saved. Leave one of them out."),
    "predict": (_GROWING, "--predict uses the saved tree. Grow that first, in a run of its own."),
    "cv": (["unseen", "verbose", "export", "write-names"], "--cv keeps no tree. Run them one at a time."),
    "write-names": (
        [*_LEARNING, "unseen", "verbose", "seed", "export"],
        "Convert first, then grow the tree.",
    ),
}
_NEEDS = {"noise": "cv", "export-depth": "export"}


class Request(NamedTuple):
    given: list[tuple[str, Any]]
    """Each option's long name and value, in order."""
    options: Options

    def get(self, name: str, default: Any = None) -> Any:
        """An option's last value."""
        return dict(self.given).get(name, default)

    def has(self, name: str) -> bool:
        return bool(self.every(name))

    def every(self, name: str) -> list[Any]:
        """The values of an option that may be repeated."""
        return [value for given, value in self.given if given == name]

    def columns(self, name: str) -> list[str]:
        return [column for columns in self.every(name) for column in columns]

    def echoes(self, stem: str) -> list[str]:
        """The lines under "Options:" in the report. `stem` is what the last ``-f`` was taken to mean."""
        last_file = self.get("file")
        return [
            _ECHOES[name].format(
                value=float(np.float32(value)) if name == "confidence" else value,
                stem=stem if value == last_file else value,
                options=self.options,
            )
            for name, value in self.given
            if name in _ECHOES
        ]


def read_request(given: list[tuple[str, Any]]) -> Request:
    names = [name for name, _ in given]
    _check_combination(names)
    if "credal-s" in names and "credal" not in names:
        given = [*given, ("credal", True)]
    fields = {name.replace("-", "_"): value for name, value in given}
    fields["prune"] = "no_prune" not in fields
    switches = [name for name in names if name in (*_WINDOWING, "batch")]
    if switches[-1:] == ["batch"]:
        fields.update(dict.fromkeys(_WINDOWING))
    known = Options.__dataclass_fields__
    return Request(given, Options(**{name: value for name, value in fields.items() if name in known}))


def _check_combination(names: list[str]) -> None:
    for job, (rivals, remedy) in _CLASHES.items():
        if job in names and (clashing := [name for name in names if name in rivals]):
            (option,) = (option for option in COMMAND.options if option.long == clashing[0])
            raise OptionError(f"{option.spellings[0]} does not go with --{job}", remedy)
    for name, needed in _NEEDS.items():
        if name in names and needed not in names:
            raise OptionError(f"--{name} needs --{needed}", f"Add --{needed}, or leave --{name} out.")
    if names.count("predict") > 1:
        raise OptionError("--predict is given twice", "Predict one file in each run.")
