"""``--write-names``: convert a table to C4.5 files."""

from __future__ import annotations

from c45py.cli.kit.destinations import check_output_folder, saved_stem
from c45py.cli.kit.process import write_output
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.load import read_training
from c45py.data.files.write_c45 import write_c45_files
from c45py.errors import OptionError


def write_names(request: Request) -> None:
    check_output_folder(request)
    source = requested_source(request)
    if source.format == "c45":
        cause = f"--write-names converts a CSV, TSV, ARFF or Parquet file, and {source.stem} names C4.5 files"
        raise OptionError(cause, "Give -f the table's whole name, such as table.csv.")
    if source.path == "-" and not request.has("output"):
        raise OptionError("standard input gives the new files no name", "Add --output STEM.")
    cases, stem = read_training(source, request.notify, read_options(request)), saved_stem(request, source)
    write_c45_files(cases, stem)
    write_output(f"Wrote {stem}.names and {stem}.data ({len(cases)} cases)\n")
