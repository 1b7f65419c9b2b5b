"""Opens a C4.5 file of cases, whose columns stand in a known order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from c45py.data.cells import cell_number, folded, match_value, value_positions
from c45py.data.files.separators import with_separator
from c45py.data.files.sheet import Dialect, Row, Sheet
from c45py.data.files.text import Text
from c45py.data.schema import Attribute
from c45py.notices import Notify, note
from c45py.wording import quoted


class _Cell(NamedTuple):
    """A text in the file's first row, and the column that it stands in."""

    text: str
    column: Attribute

    def is_columns_name(self) -> bool:
        """Whether the text is the name of its column, whatever its letter case."""
        return folded(self.text) == folded(self.column.name)

    def could_be_value(self) -> bool:
        """Whether a case could have this text in this column. An unknown value counts."""
        if self.column.kind == "continuous":
            return cell_number(self.text) is not None
        if self.text in self.column.values:
            return True
        _, way = match_value(self.text, value_positions(self.column.values))
        return way != "unseen"


def open_c45(text: Text, columns: Sequence[Attribute], notify: Notify, separator: str | None) -> Sheet:
    """The sheet of a C4.5 data file with these `columns`, with its separator and any header row found.

    Its rows may lack the last column, which is the class. `separator` is the user's choice, if any.
    """
    # Where a declared value starts with a quote, quotes are plain text, as in Release 8.
    quotes_are_text = any(value.startswith('"') for column in columns for value in column.values)
    sheet = Sheet(text, Dialect.C45, quotes="" if quotes_are_text else '"', columns=columns)

    widths = (len(columns) - 1, len(columns))  # Without the class, and with it.
    sheet = with_separator(sheet, separator, widths)
    if not separator:
        _note_guessed_separator(sheet, notify)

    first_row = sheet.row_at(sheet.start)
    if first_row is None or not first_row.fields:
        return sheet
    has_header = len(first_row.fields) in widths and _is_header(sheet, first_row)
    return sheet._replace(header=first_row) if has_header else sheet


def _note_guessed_separator(sheet: Sheet, notify: Notify) -> None:
    """Tell the user if the separator was guessed to be something other than the comma."""
    file_names_its_separator = sheet.start > 0  # Its cases then start after a line such as sep=;
    if sheet.separator != "," and not file_names_its_separator:
        name = "tabs" if sheet.separator == "\t" else "semicolons"
        notify(note(f"{sheet.path}: {name} are read as the separators, in place of commas."))


def _is_header(sheet: Sheet, row: Row) -> bool:
    """Whether the row repeats the attributes' names, and is no case. A misspelt header is refused."""
    # The first cell settles most files, and a wide row takes a while to look through.
    first_cell = _Cell(sheet.text_of(row.fields[0]), sheet.columns[0])
    if first_cell.could_be_value() and not first_cell.is_columns_name():
        return False

    cells = [_Cell(text, column) for text, column in zip(sheet.texts(row), sheet.columns, strict=False)]
    attribute_count = len(sheet.columns) - 1
    attribute_cells = cells[:attribute_count]
    misnamed = next((cell for cell in attribute_cells if not cell.is_columns_name()), None)
    if misnamed is None:
        # The attributes may have values that are their own names. Then the class tells, if there is one.
        telling_cells = cells[attribute_count:] or cells
        is_a_case = all(cell.text in cell.column.values for cell in telling_cells)
        return not is_a_case

    has_a_value = any(cell.could_be_value() for cell in cells)
    if not has_a_value and _looks_like_header(attribute_cells):
        name = quoted(misnamed.column.name)
        cause = f"the row looks like a header, but has {quoted(misnamed.text)} for {name}"
        raise sheet.text.error(row.start, cause, "Remove the row, or spell the names as they are declared.")
    return False


def _looks_like_header(cells: Sequence[_Cell]) -> bool:
    """Whether a row in which no cell is a valid value is a misspelt header, and not just a bad case.

    It is if one cell is its column's name, or if several stand where numbers should.
    """
    continuous = [cell for cell in cells if cell.column.kind == "continuous"]
    return len(continuous) > 1 or any(cell.is_columns_name() for cell in cells)
