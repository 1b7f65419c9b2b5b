"""Words the faults that only a file's rows can have, and tells of those that the scanner worked around."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from c45py.data.files.scanner.scan import Occurrences, Scan, Words
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.sparse import SparseValues
from c45py.data.survey import Problem, Rows
from c45py.notices import Notify, note, warning
from c45py.phrases import Phrase, parameter
from c45py.wording import count_of, quoted

_MALFORMED = -1  # As in lines.pyx, this stands in place of a row's number of fields.


def check_rows(scan: Scan, rows: Rows, bad_cells: list[Problem], bad_weights: Words) -> None:
    """Refuse the file if it has bad cells, bad weights or rows of the wrong shape.

    The one error shows the first few, and says how many rows are bad in all.
    """
    problems = list(bad_cells)
    for typed, found in bad_weights.items():
        cause = f"the weight {quoted(typed.decode())} is not a number"
        problems.append(Problem(found.first, cause, "Write a weight as in {2.5}."))
    for piece in scan.pieces:
        for offset, field_count in piece.first_rejects():
            problems.append(_wrong_shape(scan, offset, field_count))
    if problems:
        rejected = sum(piece.rejected for piece in scan.pieces)
        raise scan.sheet.text.refusal(problems, rejected + _count_bad_rows(rows))


def _count_bad_rows(rows: Rows) -> int:
    """How many rows have a cell that could not be read. Such a cell holds infinity."""
    is_bad = np.isinf(rows.classes)
    if rows.weights is not None:
        is_bad |= np.isinf(rows.weights)
    if isinstance(rows.values, SparseValues):
        is_bad[rows.values.cell_rows()[np.isinf(rows.values.cells)]] = True
    else:
        is_bad |= np.isinf(rows.values).any(axis=1)
    return int(is_bad.sum())


def _wrong_shape(scan: Scan, offset: int, field_count: int) -> Problem:
    """The problem with the row at `offset`, which has the wrong number of fields, or malformed braces."""
    sheet = scan.sheet
    expected = len(scan.plan.attributes)
    if field_count == _MALFORMED:
        remedy = f"Write {{index value, ...}}, with each index once, from 0 to {expected - 1}."
        return Problem(offset, "the braces do not hold a sparse row or a weight", remedy)

    cause = f"the row has {count_of(field_count, 'value')} where {expected:,} are expected"
    ends_in_separator = sheet.text.line(offset).rstrip().endswith(sheet.separator)
    if sheet.dialect == Dialect.C45 and ends_in_separator:
        cause += ", counting the next line, since this one ends in a separator"
    advice = _advice_on_shape(sheet, field_count, expected)
    no_row_fits_header = sheet.dialect == Dialect.CSV and scan.rows == 0
    if no_row_fits_header and sheet.header and sheet.header_is_guessed:
        line = sheet.text.line_number(sheet.header.start)
        advice += f" If line {line:,} is not the header, say which is with " + parameter("header_line") + "."
    return Problem(offset, cause, advice)


def _advice_on_shape(sheet: Sheet, field_count: int, expected: int) -> str | Phrase:
    """What to do about a row that has too many fields, or too few."""
    fill_the_row = "Give each column a value, or ? for unknown, on one line for each case."
    if field_count == 1 and sheet.dialect != Dialect.ARFF:
        return fill_the_row + " Or name the separator with " + parameter("separator") + "."
    if field_count < expected:
        return fill_the_row
    protect_it = "put \\ before it" if sheet.dialect == Dialect.C45 else "put the value in quotes"
    return f"If a value holds {quoted(sheet.separator)}, {protect_it}; write decimals as 1.5."


def report_workarounds(scan: Scan, words: Mapping[int, Words], notify: Notify) -> None:
    """Give one notice for each kind of oddity that the scan worked around, such as comment lines.

    `words` has, by field, the distinct texts that the scan did not read as numbers.
    """
    _note_repeated_headers(scan, notify)
    _note_comments(scan, notify)
    _warn_of_mended_rows(scan, notify)
    if scan.sheet.dialect == Dialect.CSV:
        _warn_of_open_quote(scan, words, notify)
    else:
        _warn_of_empty_fields(scan.sheet, words, notify)


def _note_repeated_headers(scan: Scan, notify: Notify) -> None:
    """Say how many rows were skipped for being the header again, as where files were joined."""
    count = sum(piece.headers for piece in scan.pieces)
    if count:
        notify(note(f"{scan.sheet.path}: skipped {count_of(count, 'row')} repeating the column names."))


def _note_comments(scan: Scan, notify: Notify) -> None:
    """Say how many comment lines stood among a CSV file's cases, and show the first."""
    pieces = [piece for piece in scan.pieces if piece.comments]
    if pieces:
        text = scan.sheet.text
        first = pieces[0].first_comment
        lines = count_of(sum(piece.comments for piece in pieces), "comment line")
        notify(note(f"{text.place(first)}: skipped {lines}, such as {quoted(text.line(first))}."))


def _warn_of_mended_rows(scan: Scan, notify: Notify) -> None:
    """Warn of the ARFF rows that had too many fields until their empty ones were left out."""
    pieces = [piece for piece in scan.pieces if piece.mended]
    if pieces:
        place = scan.sheet.text.place(pieces[0].first_mended)
        rows = count_of(sum(piece.mended for piece in pieces), "overlong row")
        notify(warning(f"{place}: passed over the empty fields of {rows}."))


def _warn_of_empty_fields(sheet: Sheet, words: Mapping[int, Words], notify: Notify) -> None:
    """Warn of the empty fields of a C4.5 or ARFF file, where an unknown value ought to be a ?."""
    empty_words = (b"",) if sheet.dialect == Dialect.ARFF else (b"", b'""')  # In ARFF, "" is a value.
    found: list[Occurrences] = []
    for field_words in words.values():
        found += [field_words[typed] for typed in empty_words if typed in field_words]
    if found:
        place = sheet.text.place(min(each.first for each in found))
        fields = count_of(sum(each.times for each in found), "empty field")
        notify(warning(f"{place}: {fields} read as unknown; write ? to say so."))


def _warn_of_open_quote(scan: Scan, words: Mapping[int, Words], notify: Notify) -> None:
    """Warn of the first word of a CSV file whose opening quote seems not to close where it should."""
    for field_words in words.values():
        for typed, found in field_words.items():
            if typed.startswith(b'"') and _quote_runs_on(scan, typed):
                cause = f"{quoted(typed.decode())} is read as one value."
                place = scan.sheet.text.place(found.first)
                notify(warning(f"{place}: {cause} Check that its quote closes where it should."))
                return


def _quote_runs_on(scan: Scan, typed: bytes) -> bool:
    """Whether a word that starts with a quote lacks the closing one, or seems to have swallowed a row."""
    is_closed = typed[1:].endswith(b'"')
    separators = typed.count(scan.sheet.separator.encode())
    holds_a_row = b"\n" in typed and separators >= len(scan.plan.attributes) - 1
    return holds_a_row or not is_closed
