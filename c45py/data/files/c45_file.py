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
    """The sheet of a data file with these `columns`. Its rows may lack the last, which is the class."""
    # Where a declared value starts with a quote, quotes are plain text, as in Release 8.
    quotes_are_text = any(value.startswith('"') for column in columns for value in column.values)
    sheet = Sheet(text, Dialect.C45, quotes="" if quotes_are_text else '"', columns=columns)

    widths = (len(columns) - 1, len(columns))
    sheet = with_separator(sheet, separator, widths)
    file_names_its_separator = sheet.start > 0
    if sheet.separator != "," and not separator and not file_names_its_separator:
        name = "tabs" if sheet.separator == "\t" else "semicolons"
        notify(note(f"{text.path}: {name} are read as the separators, in place of commas."))

    first_row = sheet.row_at(sheet.start)
    if first_row and first_row.fields and len(first_row.fields) in widths and _is_header(sheet, first_row):
        return sheet._replace(header=first_row)
    return sheet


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
        return not all(cell.text in cell.column.values for cell in telling_cells)

    if not any(cell.could_be_value() for cell in cells) and _looks_like_header(attribute_cells):
        name = quoted(misnamed.column.name)
        cause = f"the row looks like a header, but has {quoted(misnamed.text)} for {name}"
        raise sheet.text.error(row.start, cause, "Remove the row, or spell the names as they are declared.")
    return False


def _looks_like_header(cells: Sequence[_Cell]) -> bool:
    """Whether cells that are no values are too wrong for a case: one is a name, or several are no numbers."""
    continuous = [cell for cell in cells if cell.column.kind == "continuous"]
    return len(continuous) > 1 or any(cell.is_columns_name() for cell in cells)
