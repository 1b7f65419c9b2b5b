"""The training cases that ``c45``'s options name, and ``--write-names``."""

from __future__ import annotations

import os

from c45py.cli.c45.options import DEFAULT_STEM, Request
from c45py.cli.kit.process import notifier, write_output
from c45py.data.files.load import Source, find_source, read_training
from c45py.data.table import Table
from c45py.errors import InputError, OptionError


def requested_source(request: Request) -> Source:
    if not request.has("file") and not os.path.exists(f"{DEFAULT_STEM}.names"):
        raise InputError(
            f"no -f was given, and there is no {DEFAULT_STEM}.names here",
            "Type `c45 -f STEM` to read STEM.names and STEM.data, or `c45 --help` for more.",
        )
    return find_source(request.get("file", DEFAULT_STEM))


def requested_cases(request: Request, source: Source) -> Table:
    return read_training(
        source,
        notifier("c45"),
        target=request.get("target"),
        ignore=request.columns("ignore"),
        discrete=request.columns("discrete"),
        jobs=request.get("jobs"),
    )


def write_names(request: Request) -> None:
    from c45py.data.files.write_c45 import write_c45_files

    source = requested_source(request)
    if source.format == "c45":
        cause = f"--write-names converts a CSV, TSV or ARFF file, and {source.stem} names C4.5 files"
        raise OptionError(cause, "Give -f the table's whole name, such as table.csv.")
    cases = requested_cases(request, source)
    write_c45_files(cases, source.stem)
    write_output(f"Wrote {source.stem}.names and {source.stem}.data ({len(cases)} cases)\n")
