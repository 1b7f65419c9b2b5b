"""The options that say how to read a table, and the cases that a request names."""

from __future__ import annotations

import os
import re
from functools import partial

from c45py.cli.kit.command import Option, name_list
from c45py.cli.kit.request import Request
from c45py.cli.kit.shared_options import DEFAULT_STEM
from c45py.data.files.source import Source, find_source
from c45py.data.read_options import ReadOptions
from c45py.errors import InputError
from c45py.ranges import POSITIVE_COUNT


def ordered_columns(text: str) -> tuple[tuple[str, tuple[str, ...] | None], ...]:
    """Converts ``NAME=LOW,HIGH`` or ``NAME,NAME`` to pairs of a column and its levels, if they are given."""
    # A name that holds an equals sign is in double quotes.
    with_levels = re.fullmatch(r'(?s)\s*("(?:[^"]|"")*"\s*|[^"=][^=]*)=(.*)', text)
    try:
        if with_levels is None:
            return tuple((name, None) for name in name_list(text))
        name = with_levels[1].strip()
        is_quoted = name.startswith('"')
        return ((name_list(name)[0] if is_quoted else name, name_list(with_levels[2])),)
    except ValueError:
        raise ValueError("a column's name, alone or as in size=small,medium,large") from None


def decimal_mark(text: str) -> str:
    """Converts a point or a comma, or the word for either, to that mark."""
    mark = {"point": ".", "comma": ","}.get(text, text)
    if mark not in (".", ","):
        raise ValueError("a point or a comma")
    return mark


TARGET = Option("target", "", "NAME", "The column that holds the class. The default is the last.")
COLUMNS = (
    Option("ignore", "", "NAMES", "Never test these columns. Commas separate them.", name_list),
    Option("discrete", "", "NAMES", "Read these columns of numbers or dates as labels.", name_list),
    Option(
        "continuous",
        "",
        "NAMES",
        "Read these columns as numbers or dates, even if padded as 06 is.",
        name_list,
    ),
    Option(
        "ordered",
        "",
        "NAME=LEVELS",
        "Test this column by thresholds. Its levels go from low to high. NAME alone sorts them.",
        ordered_columns,
    ),
)
"""What the columns of the training cases are."""
WEIGHTS = Option("weights", "", "COLUMN", "The column that holds each case's weight. It is never tested.")
SYNTAX = (
    Option("no-header", "", "", "A CSV file starts with a case. Its columns are named x0, x1 and so on."),
    Option(
        "header-line",
        "",
        "N",
        "The line of a CSV file that names the columns, from 1. Else it is guessed.",
        POSITIVE_COUNT.parse,
    ),
    Option(
        "separator", "", "CHAR", "What separates the fields: a character, tab or space. Else it is guessed."
    ),
    Option("encoding", "", "NAME", "The files' encoding, such as gbk, if it is not Unicode or Windows-1252."),
    Option("date-format", "", "PATTERN", "How dates are written, such as %d/%m/%Y, where that is in doubt."),
    Option("decimal-mark", "", "CHAR", "A point or a comma, for numbers such as 6,400.", decimal_mark),
    Option(
        "unknown", "", "WORDS", "More words or codes for a missing value, such as n.a. or -999.", name_list
    ),
)
"""How any file of cases is written."""


def read_options(request: Request) -> ReadOptions:
    """What a request says about how to read its files."""
    return ReadOptions(
        target=request.get("target"),
        ignore=request.joined("ignore"),
        discrete=request.joined("discrete"),
        continuous=request.joined("continuous"),
        weights=request.get("weights"),
        groups=request.get("group"),
        header=not request.has("no-header"),
        header_line=request.get("header-line"),
        separator=request.get("separator"),
        encoding=request.get("encoding"),
        date_format=request.get("date-format"),
        decimal_mark=request.get("decimal-mark"),
        unknown=request.joined("unknown"),
        ordered=dict(request.joined("ordered")),
        jobs=request.get("jobs"),
        progress=partial(request.bar.show, "Reading"),
    )


def requested_source(request: Request) -> Source:
    """The training files that a request names, or else those of the default stem."""
    if not request.has("file") and not os.path.exists(f"{DEFAULT_STEM}.names"):
        name = request.command.name
        raise InputError(
            f"no -f was given, and there is no {DEFAULT_STEM}.names here",
            f"Type `{name} -f STEM` to name your files, or `{name} --help` for more.",
        )
    return find_source(request.get("file", DEFAULT_STEM))
