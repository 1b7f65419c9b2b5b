"""The options that say how to read a table, and the cases that a request names."""

from __future__ import annotations

import os
from functools import partial

from c45py.cli.kit.command import Option, name_list
from c45py.cli.kit.request import Request
from c45py.cli.kit.shared_options import DEFAULT_STEM
from c45py.data.files.source import Source, find_source
from c45py.data.read_options import ReadOptions
from c45py.errors import InputError
from c45py.ranges import POSITIVE_COUNT

TARGET = Option("target", "", "NAME", "The column that holds the class. The default is the last.")
COLUMNS = (
    Option("ignore", "", "NAMES", "Never test these columns. Commas separate them.", name_list),
    Option("discrete", "", "NAMES", "Read these columns of numbers as discrete values.", name_list),
    Option("continuous", "", "NAMES", "Read these columns as numbers, even if padded as 06 is.", name_list),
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
)
"""How any file of cases is written."""


def read_options(request: Request) -> ReadOptions:
    return ReadOptions(
        target=request.get("target"),
        ignore=request.joined("ignore"),
        discrete=request.joined("discrete"),
        continuous=request.joined("continuous"),
        weights=request.get("weights"),
        header=not request.has("no-header"),
        header_line=request.get("header-line"),
        separator=request.get("separator"),
        encoding=request.get("encoding"),
        jobs=request.get("jobs"),
        progress=partial(request.bar.show, "Reading"),
    )


def requested_source(request: Request) -> Source:
    if not request.has("file") and not os.path.exists(f"{DEFAULT_STEM}.names"):
        name = request.command.name
        raise InputError(
            f"no -f was given, and there is no {DEFAULT_STEM}.names here",
            f"Type `{name} -f STEM` to name your files, or `{name} --help` for more.",
        )
    return find_source(request.get("file", DEFAULT_STEM))
