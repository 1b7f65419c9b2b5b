"""The formats that a model is exported in.

The check of a suffix, the commands' help and the recognition of an exported file all follow from this table.
A new format is a file with its writer, and a row here.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

ModelKind = Literal["tree", "rules"]


class Writer(NamedTuple):
    """How one kind of model is written in one format."""

    function: str
    """As ``module:function``, which is imported when it is needed. It returns the file's text or bytes.

    Its first argument is the `Tree` or the `RuleList`. The keywords that `takes` names follow.
    """
    product: str
    """What a message calls the file."""
    opening: str = ""
    """The file's first line, by which it is recognized."""
    pattern: bytes = b""
    """For a file with no fixed first line, a regular expression that matches its start."""
    takes: tuple[str, ...] = ()
    """The fields of `export.writing.Export` that the function takes."""
    other_suffixes: tuple[str, ...] = ()
    """Suffixes that name the format for this kind of model alone."""


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    """The help gives the first."""
    writers: Mapping[ModelKind, Writer]
    help: str = ""
    """What the file holds, where its suffix does not say."""
    check: str = ""
    """A ``module:function`` that is called before the work, and raises if the format cannot be written."""
    needs_cases: bool = False
    """Whether it is refused in a run that has no cases."""


def _picture(suffix: str, product: str, pattern: bytes) -> Format:
    takes = ("max_depth", "path", "notify")
    writer = Writer("c45py.export.picture:picture", product, pattern=pattern, takes=takes)
    return Format((suffix,), {"tree": writer}, check="c45py.export.graphviz:find_graphviz")


DOT = Format(
    (".dot", ".gv"),
    {
        "tree": Writer(
            "c45py.export.dot:dot_text",
            "a picture's source, in Graphviz's language",
            pattern=rb"digraph ",
            takes=("max_depth",),
        )
    },
)
JSON = Format(
    (".json",),
    {
        "tree": Writer(
            "c45py.tree.files.tree_json:encode_json",
            "a decision tree",
            pattern=rb'\s*\{.*"format"\s*:\s*"c45py tree"',
        ),
        "rules": Writer(
            "c45py.rules.files.rules_json:encode_json",
            "a rule set",
            pattern=rb'\s*\{.*"format"\s*:\s*"c45py rules"',
        ),
    },
)
PYTHON = Format(
    (".py",),
    {
        "tree": Writer(
            "c45py.export.python:python_text",
            "a decision tree, exported as Python",
            '"""A C4.5 decision tree, exported by c45py.',
        ),
        "rules": Writer(
            "c45py.rules.python:rules_python",
            "a rule set, exported as Python",
            '"""A C4.5 rule set, exported by c45py.\n',
        ),
    },
)
SQL = Format(
    (".sql",),
    {
        "tree": Writer(
            "c45py.export.sql.tree:tree_sql",
            "a decision tree, exported as SQL",
            "-- A C4.5 decision tree, exported by c45py.\n",
            takes=("dialect", "notify"),
        ),
        "rules": Writer(
            "c45py.rules.sql:rules_sql",
            "a rule set, exported as SQL",
            "-- A C4.5 rule set, exported by c45py.\n",
            takes=("dialect", "notify"),
        ),
    },
)
TEXT = Format(
    (".txt",),
    {
        "tree": Writer(
            "c45py.export.leaf_rules:rules_text",
            "a tree's leaves, exported as text",
            "# One rule for each leaf of a C4.5 tree.",
            other_suffixes=(".rules",),
        ),
        "rules": Writer(
            "c45py.rules.export:rules_as_text",
            "a rule set, exported as text",
            "# A C4.5 rule set, exported by c45py.\n",
        ),
    },
    help="rules as text",
)


def _segments(function: str) -> Writer:
    opening = "segment,conditions,cases,share,prediction,rate_of,rate,rate_low,rate_high,lift\n"
    return Writer(function, "a table of segments", opening, takes=("findings", "jobs"))


HTML = Format(
    (".html",),
    {
        "tree": Writer(
            "c45py.export.page.tree_page:tree_page",
            "a decision tree, exported as a web page",
            "<!doctype html><!-- A C4.5 decision tree, exported by c45py. -->\n",
            takes=("findings", "jobs"),
        ),
        "rules": Writer(
            "c45py.rules.page:rules_page",
            "a rule set, exported as a web page",
            "<!doctype html><!-- A C4.5 rule set, exported by c45py. -->\n",
            takes=("findings", "jobs"),
        ),
    },
)
SEGMENTS = Format(
    (".csv",),
    {
        "tree": _segments("c45py.export.segments_csv:tree_segments_csv"),
        "rules": _segments("c45py.rules.segments:rules_segments_csv"),
    },
    help="the table of segments",
    needs_cases=True,
)

FORMATS = (
    _picture(".svg", "an SVG picture", rb"<\?xml.*<svg"),
    _picture(".png", "a PNG picture", rb"\x89PNG"),
    _picture(".pdf", "a PDF document", rb"%PDF-"),
    DOT,
    JSON,
    PYTHON,
    SQL,
    HTML,
    SEGMENTS,
    TEXT,
)


def formats_for(kind: ModelKind) -> list[Format]:
    return [each for each in FORMATS if kind in each.writers]


def suffixes_text(formats: list[Format]) -> str:
    """The formats as a help text lists them: ``.json, .py or .txt (rules as text)``."""
    *others, last = (each.suffixes[0] + (f" ({each.help})" if each.help else "") for each in formats)
    return f"{', '.join(others)} or {last}" if others else last
