"""Opens a CSV or TSV file: settles its syntax, finds its header, and names its columns."""

from __future__ import annotations

import re
from collections.abc import Set

from c45py.data import limits
from c45py.data.cells import cell_number
from c45py.data.column_names import default_names
from c45py.data.files.comment_lines import comment_marks, looks_like_comment
from c45py.data.files.header_doubts import LIKE_A_CASE, what_to_do_about_header
from c45py.data.files.header_row import asked_header, guessed_header, header_start, lacks_row_names_column
from c45py.data.files.orange import orange_header
from c45py.data.files.separators import with_separator
from c45py.data.files.sheet import Dialect, Row, Sheet
from c45py.data.files.text import Text
from c45py.data.read_options import ReadOptions
from c45py.data.schema import Attribute
from c45py.errors import InputError
from c45py.notices import Notify, note
from c45py.phrases import parameter
from c45py.wording import quoted

_SAMPLE_ROWS = 40
# A name and a colon, and then a blank and anything up to a period, or else just "continuous".
_C45_DECLARATION = r"[^,:]+:(\s.*\.|\s*continuous\.?)"


def csv_syntax(text: Text, options: ReadOptions) -> Sheet:
    """The text as a CSV sheet whose separator and quotes are settled, but not yet its columns."""
    sheet = Sheet(text, Dialect.CSV, quotes="'\"", start=header_start(text, options))
    return with_separator(sheet, options.separator)


def open_csv(
    sheet: Sheet, notify: Notify, options: ReadOptions, known_names: Set[str] = frozenset()
) -> Sheet:
    """The sheet with its header found, its columns named, and the marks of its comment lines settled.

    A column is continuous until the cases say more. One without a name is ignored.
    `known_names` are the names of a model's columns, if the cases are for one. They help to tell the header.
    """
    rows = sheet.first_rows(_SAMPLE_ROWS)
    if not rows and options.header_line is None:
        raise InputError("is empty", "Name the columns on one line, then give the cases.", sheet.path)
    _refuse_other_formats(sheet.text, rows)
    if not options.header:
        return _without_header(sheet, rows)

    if options.header_line is None:
        header = guessed_header(sheet, rows, known_names, notify)
    else:
        header = asked_header(sheet, options.header_line, notify)
    limits.check_attributes(len(header.fields) - 1, sheet.path)  # One column is the class.
    sheet = sheet._replace(start=header.end, header=header, header_is_guessed=options.header_line is None)

    below_header = [row for row in rows if row.start > header.start]
    sheet = _with_columns(sheet, header, below_header, known_names, notify)
    return sheet._replace(comment_marks=comment_marks(below_header, len(sheet.columns)))


def _refuse_other_formats(text: Text, rows: list[Row]) -> None:
    """Refuse an ARFF file or a names file that has the wrong suffix."""
    if text.is_arff:
        raise InputError("seems to be an ARFF file, not CSV", "Rename it to end in .arff.", text.path)
    if _looks_like_names_file(text, rows):
        remedy = "Rename it to end in .names, beside the cases in a .data file of the same stem."
        raise InputError("seems to be a C4.5 names file, not CSV", remedy, text.path)


def _looks_like_names_file(text: Text, rows: list[Row]) -> bool:
    """Whether the first rows are a list of classes, and then mostly C4.5's declarations."""
    without_comments = [text.line(row.start).partition("|")[0].strip() for row in rows]
    lines = [line for line in without_comments if line]
    second_line_declares = len(lines) > 1 and re.fullmatch(_C45_DECLARATION, lines[1])
    if not second_line_declares:
        return False
    classes, *others = lines
    declarations = [line for line in others if re.fullmatch(_C45_DECLARATION, line)]
    mostly_declares = len(declarations) > len(others) / 2
    rows_are_uneven = len({len(row.fields) for row in rows}) > 1
    return mostly_declares and (classes.endswith(".") or rows_are_uneven)


def _without_header(sheet: Sheet, rows: list[Row]) -> Sheet:
    """The sheet of a file that starts with a case. Its columns are named x0, x1 and so on."""
    cases = [row for row in rows if not looks_like_comment(row)] or rows
    width = max(len(row.fields) for row in cases)
    columns = [Attribute(name, "continuous") for name in default_names(width)]
    return sheet._replace(columns=columns, comment_marks=comment_marks(rows, width))


def _with_columns(
    sheet: Sheet, header: Row, below_header: list[Row], known_names: Set[str], notify: Notify
) -> Sheet:
    """The sheet with a column for each name in its header.

    A header in the style of the tool Orange also gives their types and roles. If the rows start with a name
    that the header has no field for, an ignored column is put first.
    """
    names = sheet.texts(header)
    declared = orange_header(sheet, header, names, known_names)
    if declared is not None:
        notify(note(f"{sheet.text.place(header.start)}: Orange's header gives the columns' types and roles."))
        names = declared.names
    _check_distinct(sheet, header, names, below_header)
    columns = _columns(names, _headings(sheet, header))

    if declared is not None:
        return declared.applied_to(sheet._replace(columns=columns))
    if lacks_row_names_column(sheet, header, below_header):
        cause = "the header is one name short, so the rows' first values are ignored as row names."
        notify(note(f"{sheet.text.place(header.start)}: {cause} If they are not, add the missing name."))
        columns = _columns(["", *names], ["", *_headings(sheet, header)])
    return sheet._replace(columns=columns)


def _check_distinct(sheet: Sheet, header: Row, names: list[str], below_header: list[Row]) -> None:
    """Refuse a header that has a name twice. If the row may well be a case, the error says that instead."""
    first_field_of: dict[str, int] = {}
    for field, name in enumerate(names):
        if name and name in first_field_of:
            is_also_a_cell = any(header.fields[field] in row.fields for row in below_header)
            may_be_a_case = sheet.header_is_guessed and (is_also_a_cell or cell_number(name) is not None)
            if may_be_a_case:
                raise sheet.text.error(header.start, LIKE_A_CASE, what_to_do_about_header())
            cause = f"columns {first_field_of[name] + 1} and {field + 1} have the same name, {quoted(name)}"
            remedy = "Rename one. If this line is a case, give " + parameter("header", False) + "."
            raise sheet.text.error(header.start, cause, remedy)
        first_field_of[name] = field


def _headings(sheet: Sheet, header: Row) -> list[str]:
    """The header's cells as another program would read them, with the blanks round them.

    An empty text stands for a heading that is the same as its column's name.
    """
    if sheet.separator == " ":
        return [sheet.unquoted(field) for field in header.fields]
    line = sheet.text.content[header.start : header.end - 1]  # Without its newline.
    # A name loses only its outer spaces, and Orange's flags before a "#". Most wide files have neither.
    may_be_trimmed = b" " in line or b"#" in line
    if not may_be_trimmed:
        return [""] * len(header.fields)
    return [sheet.unquoted(cell) for cell in _untrimmed(header.fields, line, sheet.separator.encode())]


def _untrimmed(fields: list[bytes], line: bytes, separator: bytes) -> list[bytes]:
    """Each of the line's `fields` with the blanks round it: all that stands between its two separators."""
    cells = []
    cell_start = 0
    for field in fields:
        # The search for the separator starts after the field, since a quoted field may hold one.
        field_end = line.index(field, cell_start) + len(field)
        cell_end = line.find(separator, field_end)
        if cell_end < 0:
            cell_end = len(line)
        cells.append(line[cell_start:cell_end])
        cell_start = cell_end + 1
    return cells


def _columns(names: list[str], headings: list[str]) -> list[Attribute]:
    """A continuous column for each of a header's names. One without a name is ignored, as "unnamed N".

    A column keeps its heading, which is the header's untrimmed cell, only if that differs from its name.
    """
    taken = set(names)
    columns = []
    for number, (name, heading) in enumerate(zip(names, headings, strict=True), start=1):
        if name:
            columns.append(Attribute(name, "continuous", heading="" if heading == name else heading))
            continue
        stand_in = f"unnamed {number}"
        while stand_in in taken:
            stand_in += "'"
        columns.append(Attribute(stand_in, "ignored"))
    return columns
