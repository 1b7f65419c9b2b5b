"""Says how a comment line of a CSV file starts. The format has none, but loggers and scripts write them."""

from __future__ import annotations

from c45py.data.files.sheet import Row

_MARKS = (b"#", b"%", b"//")


def looks_like_comment(row: Row) -> bool:
    """Whether the row starts with #, % or //, as a comment does. It may still be a case, or the header."""
    return bool(row.fields) and row.fields[0].startswith(_MARKS)


def comment_marks(first_rows: list[Row], width: int) -> tuple[bytes, ...]:
    """The marks that start a comment in a file whose cases have `width` fields.

    Where cases start with a mark, as with #17 or #ff0000, a comment needs a space after it. So a case that
    lacks a field is an error there, as in any other file.
    """
    first_cells = [row.fields[0] for row in first_rows if row.fields and len(row.fields) == width]
    marks = []
    for mark in _MARKS:
        starts_a_case = any(cell.startswith(mark) for cell in first_cells)
        marks.append(mark + b" " if starts_a_case else mark)
    return tuple(marks)
