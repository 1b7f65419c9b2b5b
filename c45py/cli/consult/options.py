"""The options and help of ``consult`` and ``consultr``."""

from __future__ import annotations

from c45py.cli.kit.command import Clash, Command, Option
from c45py.cli.kit.process import EXIT_STATUS_HELP
from c45py.cli.kit.reading import SYNTAX
from c45py.cli.kit.serve import ABOUT
from c45py.cli.kit.shared_options import DEFAULT_STEM, FILE, OUTPUT

_DIALOGUE = """
    After each decision, type r to change some answers, n for a new case, or q to quit. On a terminal,
    Tab completes a value. Replies may also be piped in, one on each line.
"""
_REPLIES = """
sunny                a discrete value
sunny:0.5, rain:0.3  values with probabilities; the others share the rest
5.5                  a number
5 - 7                a range, all of it equally likely
?                    unknown
(nothing)            the answer shown in brackets, or else unknown
"""


def _interpreter(name: str, model: str, maker: str, suffix: str, reason: str, replies: str) -> Command:
    return Command(
        name=name,
        purpose=f"classify a case by {model}, asking for its values",
        synopsis=["[-f STEM] [-tv] [--output STEM]", "--model MODEL [-tv]"],
        description=f"""
            Reads {model} that {maker} saved in STEM{suffix}, asks for each attribute that is needed, and
            prints the class with its certainty factor, CF. It does not need the training cases.

            {_DIALOGUE}
        """,
        groups={
            "Options": [
                FILE._replace(
                    help=f"The STEM or TABLE that {maker} was given. The default is {DEFAULT_STEM}."
                ),
                Option("show", "t", "", f"Print {model} first."),
                Option("verbose", "v", "", f"Show {reason} behind each decision."),
                OUTPUT._replace(help=f"The --output that {maker} was given, if any."),
                Option("model", "", "MODEL", f"Use this {suffix} or exported .json file."),
                *(option for option in SYNTAX if option.long == "encoding"),
                *ABOUT,
            ]
        },
        closing={
            "Replies": replies,
            "Examples": f"{name} -f golf -t\n{name} -f contracts.csv -v",
            "Exit status": EXIT_STATUS_HELP,
            "See also": f"{name}(1), {maker}(1), c45-files(5)",
        },
        clashes=[Clash("model", ["file", "output"], "--model names the file itself. Leave one of them out.")],
    )


CONSULT = _interpreter(
    "consult", "the tree", "c45", ".tree", "the path", _REPLIES + "?t                   show the subtree here"
)
CONSULTR = _interpreter("consultr", "the rules", "c45rules", ".rules", "the rule", _REPLIES)
