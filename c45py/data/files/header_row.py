"""Finds the row that names a CSV file's columns: on the line that the user gives, or by its looks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Set

from c45py.data.cells import NUMBER
from c45py.data.files.comment_lines import looks_like_comment
from c45py.data.files.sheet import EMPTY_FIELDS, Row, Sheet
from c45py.data.files.text import Text
from c45py.data.read_options import ReadOptions
from c45py.errors import InputError, OptionError
from c45py.notices import Notify, note
from c45py.phrases import parameter
from c45py.wording import count_of

_ROW_NUMBER = "[0-9]{1,18}"  # A whole number that fits in 64 bits.
_COUNT_THE_LINES = "Give the number of the line that names the columns. The file's first line is 1."


def header_start(text: Text, options: ReadOptions) -> int:
    """The offset of the line that the user has named as the header. It is 0 if they have not."""
    if options.header_line is None:
        return 0
    if not options.header:
        cause = parameter("header_line") + " and " + parameter("header", False) + " contradict each other"
        raise OptionError(cause, "Give only one.")
    start = text.start_of_line(options.header_line)
    if start is None:
        lines = count_of(text.content.count(b"\n"), "line")
        cause = f"has only {lines}, so " + parameter("header_line", options.header_line) + " names none"
        raise InputError(cause, _COUNT_THE_LINES, text.path)
    return start


def asked_header(sheet: Sheet, line: int, notify: Notify) -> Row:
    """The header on the `line` that the user has named, where the sheet starts. An empty line is refused."""
    header = sheet.row_at(sheet.start)
    if header is None or sheet.text.line_number(header.start) != line:
        cause = parameter("header_line", line) + " names a line that has no names"
        raise InputError(cause, _COUNT_THE_LINES, sheet.path, line)
    _note_lines_above(sheet, header, line - 1, notify)
    return header


def guessed_header(sheet: Sheet, rows: list[Row], known_names: Set[str], notify: Notify) -> Row:
    """The header among the sheet's first `rows`: the first that is neither a title nor a comment.

    Skipped lines get a note. If the last of them could as well be the header, the file is refused.
    """
    width = _usual_width(rows)
    candidates = rows[:-1]  # Some case must follow the header.
    titles = 0
    while titles < len(candidates) and _is_title(sheet, candidates[titles], width, known_names):
        titles += 1
    all_look_like_titles = titles == len(candidates)
    if titles == 0 or all_look_like_titles:
        return rows[0]

    header = rows[titles]
    row_above = rows[titles - 1]
    above_could_be_header = len(row_above.fields) > 1 and not looks_like_comment(row_above)
    if above_could_be_header and _could_be_case(sheet, header, known_names):
        raise _which_is_header(sheet, row_above, header)
    _note_lines_above(sheet, header, titles, notify)
    return header


def _note_lines_above(sheet: Sheet, header: Row, count: int, notify: Notify) -> None:
    """Tell the user that `count` lines above the header are skipped, unless there are none."""
    if count:
        skipped = count_of(count, "line")
        notify(note(f"{sheet.text.place(header.start)}: this is the header; skipped {skipped} above it."))


def _usual_width(rows: list[Row]) -> int:
    """The commonest number of fields among the rows that are no comments. Of equals, the largest."""
    plain_rows = [row for row in rows if not looks_like_comment(row)]
    counted_rows = plain_rows if len(plain_rows) > 1 else rows  # The "comments" may be the cases.
    rows_of_width = Counter(len(row.fields) for row in counted_rows)
    return max(rows_of_width, key=lambda width: (rows_of_width[width], width))


def _is_title(sheet: Sheet, row: Row, width: int, known_names: Set[str]) -> bool:
    """Whether the row is a comment, or fills too few of the table's `width` columns to be its header."""
    if len(row.fields) >= width:
        return False
    # R's header has no field for the row names. A model's `known_names` show such a row to be the header.
    lacks_only_row_names = len(row.fields) == width - 1 and set(sheet.texts(row)) <= known_names
    if lacks_only_row_names:
        return False
    filled_fields = [field for field in row.fields if field not in EMPTY_FIELDS]
    return looks_like_comment(row) or len(filled_fields) == 1 or len(row.fields) <= width / 2


def _could_be_case(sheet: Sheet, row: Row, known_names: Set[str]) -> bool:
    """Whether the row holds a number that is not known to be the name of a column."""
    return any(NUMBER.fullmatch(text) and text not in known_names for text in sheet.texts(row))


def _which_is_header(sheet: Sheet, short_row: Row, row_with_numbers: Row) -> InputError:
    """The error for a short row that may be a title or a faulty header, above one that may be a case."""
    line = sheet.text.line_number(row_with_numbers.start)
    short_line = sheet.text.line_number(short_row.start)
    cause = (
        f"the row has {len(row_with_numbers.fields):,} values where {len(short_row.fields):,} stand on"
        f" line {short_line:,}, and it holds a number, so it is not clear which line is the header"
    )
    if_header = "If this line names the columns, give " + parameter("header_line", line) + "."
    if_case = f" If it is a case, give each column a name on line {short_line:,}."
    return sheet.text.error(row_with_numbers.start, cause, if_header + if_case)


def lacks_row_names_column(sheet: Sheet, header: Row, below_header: list[Row]) -> bool:
    """Whether each case starts with a row name, for which the header has no field. R writes tables so."""
    cases = [row for row in below_header if not looks_like_comment(row) and row.fields != header.fields]
    width = len(header.fields) + 1
    full_cases = [row for row in cases if len(row.fields) == width]
    most_are_one_field_longer = len(full_cases) > len(cases) / 2
    if not most_are_one_field_longer:
        return False
    # Empty fields count here, since a header may just end in a column without a name.
    fields_with_row_name = sheet.field_count(header) + 1
    all_are_one_field_longer = all(
        sheet.field_count(row) == fields_with_row_name and row.fields for row in cases
    )
    return all_are_one_field_longer and _are_row_names(sheet, [row.fields[0] for row in cases])


def _are_row_names(sheet: Sheet, fields: list[bytes]) -> bool:
    """Whether the rows' first fields look like row names, and not like values or the halves of decimals."""
    texts = [sheet.text_of(field) for field in fields]
    each_has_own_name = len(set(texts)) == len(texts) and "" not in texts
    if not each_has_own_name:
        return False
    numbers = [text for text in texts if NUMBER.fullmatch(text.replace(",", "."))]
    numbers_could_count_rows = all(re.fullmatch(_ROW_NUMBER, number) for number in numbers)
    if not numbers_could_count_rows:
        return False
    are_quoted = all(field.startswith(b'"') for field in fields)
    if are_quoted:
        return True
    # Without quotes, the header may just lack a name. Only words, or a plain count, are taken for row names.
    if len(texts) < 2:
        return False
    count_from_one = [str(number) for number in range(1, len(texts) + 1)]
    return not numbers or texts == count_from_one
