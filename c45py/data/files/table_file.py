"""Opens a training file that is one table: CSV, ARFF or Parquet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.data.files.arff import is_keel, open_arff
from c45py.data.files.csv_file import csv_syntax, open_csv
from c45py.data.files.sheet import Sheet
from c45py.data.files.source import STANDARD_INPUT, Source, suffix_of
from c45py.data.files.text import Text, read_text_or_parquet
from c45py.data.read_options import ReadOptions
from c45py.errors import InputError
from c45py.notices import Notify, note
from c45py.phrases import parameter

if TYPE_CHECKING:
    from c45py.data.files.parquet_file import ParquetFile


def open_table(source: Source, notify: Notify, options: ReadOptions) -> Sheet | ParquetFile:
    """Open the source's file in the format that its name or its content tells, and find its columns."""
    file = read_text_or_parquet(source.path, notify, options)
    if not isinstance(file, Text):
        return file
    if _is_arff(source, file):
        return open_arff(file)
    if suffix_of(source.path) == ".data":
        notify(note(f"there is no {source.stem}.names, so {source.path} is read as CSV."))
    sheet = open_csv(csv_syntax(file, options), notify, options)
    if len(sheet.columns) < 2:
        remedy = "If blanks separate its columns, give " + parameter("separator", "space") + "."
        raise InputError("has only one column", remedy, sheet.path)
    return sheet


def _is_arff(source: Source, text: Text) -> bool:
    """Whether a training file is read as ARFF. Where its name does not tell, its content does."""
    if source.format == "arff":
        return True
    if source.path == STANDARD_INPUT or suffix_of(source.path) == ".dat":
        return text.is_arff
    return is_keel(text)
