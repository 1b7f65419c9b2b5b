"""Reads the header of an ARFF file, with the lines that KEEL adds. The scanner reads the rows."""

from __future__ import annotations

import re

from c45py.data import limits
from c45py.data.column_names import NameFinder
from c45py.data.files.arff_attribute import declared_date_format, parse_attribute
from c45py.data.files.declared_roles import DeclaredRoles
from c45py.data.files.sheet import Dialect, Row, Sheet
from c45py.data.files.text import Text
from c45py.data.schema import Attribute
from c45py.data.sparse import attributes_like
from c45py.data.survey import Problem
from c45py.errors import InputError
from c45py.wording import quoted, suggestion

_LAYOUT = "An ARFF file has '@relation NAME', an '@attribute' line for each column, '@data', then the cases."
_KEEL_INPUTS = (b"@input", b"@inputs")
_KEEL_OUTPUTS = (b"@output", b"@outputs")
_KEEL_UNKNOWN = frozenset({b"<null>"})

# A wide file has long runs of declarations that differ only in a plain name. Only the first needs parsing.
_RUN_OF_DECLARATIONS = re.compile(
    rb"(?P<before>(?i:@attribute) +(?P<quote>'?))[\w.-]+(?P<after>(?P=quote) .*\n)"
    rb"(?P<others>(?:(?P=before)[\w.-]+(?P=after)){1,2000})"
)


def open_arff(text: Text) -> Sheet:
    """The sheet of an ARFF file, with the columns that its header declares."""
    # Far too many attributes are refused before they take memory.
    limits.check_attributes(text.content.count(b"\n@attribute") - 1, text.path)
    sheet = _HeaderReader(text).read()
    header_is_long = sheet.start > len(text.content) / 4
    return _without_header_text(sheet) if header_is_long else sheet


def is_keel(text: Text) -> bool:
    """Whether the text has an ARFF header with a line that only KEEL writes."""
    return text.is_arff and bool(re.search(rb"(?im)^[ \t]*@(input|output)s?\b", text.content))


class _HeaderReader:
    """Reads a header line by line, and gathers its columns and its faults."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._sheet = Sheet(text, Dialect.ARFF, quotes="'\"", unknown_marks=_KEEL_UNKNOWN)
        self._next_line = 0  # The offset up to which the header has been read.
        self._relation: str | None = None
        self._columns: list[Attribute] = []
        self._names: set[str] = set()
        self._omitted_is_unknown: set[int] = set()
        self._date_formats: dict[int, str] = {}
        self._input_lines: list[Row] = []
        self._output_lines: list[Row] = []
        self._problems: list[Problem] = []

    def read(self) -> Sheet:
        """The sheet whose cases start after the header, or one error for all of the header's bad lines."""
        self._read_lines()
        limits.check_attributes(len(self._columns) - 1, self._text.path)
        self._refuse_problems()
        roles = self._keel_roles()
        self._refuse_problems()
        return self._sheet._replace(
            start=self._next_line,
            columns=self._columns,
            roles=roles,
            relation=self._relation,
            omitted_is_unknown=self._omitted_is_unknown,
            date_formats=self._date_formats,
        )

    def _refuse_problems(self) -> None:
        if self._problems:
            raise self._text.refusal(self._problems, len(self._problems), "line")

    def _read_lines(self) -> None:
        """Read up to the line that ends the header, or until there are more attributes than the limit."""
        while len(self._columns) + len(self._problems) <= limits.MAX_ATTRIBUTES + 1:
            row = self._sheet.row_at(self._next_line)
            if row is None:
                if not self._problems:
                    last_line = len(self._text.content) - 1
                    self._problems.append(Problem(last_line, "the file has no @data line", _LAYOUT))
                return
            self._next_line = row.end
            keyword = row.fields[0].lower() if row.fields else b""
            if keyword == b"@attribute":
                self._read_attribute(row)
            elif keyword == b"@relation":
                self._relation = " ".join(self._sheet.texts(row)[1:])
            elif keyword in _KEEL_INPUTS:
                self._input_lines.append(row)
            elif keyword in _KEEL_OUTPUTS:
                self._output_lines.append(row)
            else:
                self._check_end_of_header(row, keyword)
                return

    def _check_end_of_header(self, row: Row, keyword: bytes) -> None:
        """Note a problem unless this line is a bare ``@data`` that follows some attribute."""
        follows_attribute = bool(self._columns or self._problems)
        if keyword != b"@data" or not follows_attribute:
            self._problems.append(Problem(row.start, "'@attribute' or '@data' is expected here", _LAYOUT))
        elif len(row.fields) > 1:
            self._problems.append(Problem(row.start, "something follows '@data' on its line", _LAYOUT))

    def _read_attribute(self, row: Row) -> None:
        """Add the column that is declared from this row on, or note what is wrong with it."""
        fields = self._whole_declaration(row.fields[1:])
        try:
            attribute = parse_attribute(self._sheet, fields)
            if attribute.name in self._names:
                raise InputError(f"{quoted(attribute.name)} is declared twice", "Rename one of them.")
        except InputError as fault:
            self._problems.append(Problem(row.start, fault.cause, fault.remedy))
            return
        self._columns.append(attribute)
        self._names.add(attribute.name)
        first_value_is_unknown = fields[1:3] == [b"{", b"?"]
        date_format = declared_date_format(self._sheet, fields)
        if date_format:
            self._date_formats[len(self._columns) - 1] = date_format
        elif first_value_is_unknown:
            self._omitted_is_unknown.add(len(self._columns) - 1)
        else:
            self._read_run_like(attribute, row.start)

    def _whole_declaration(self, fields: list[bytes]) -> list[bytes]:
        """The fields of a declaration's first line, and of the lines over which its list of values runs."""
        list_is_open = b"{" in fields and b"}" not in fields
        while list_is_open and len(fields) <= 2 * limits.MAX_VALUES:
            row = self._sheet.row_at(self._next_line)
            if row is None or (row.fields and row.fields[0].startswith(b"@")):
                break
            fields += row.fields
            self._next_line = row.end
            list_is_open = b"}" not in row.fields
        return fields

    def _read_run_like(self, attribute: Attribute, offset: int) -> None:
        """Add at once the next columns that are declared just as the `attribute` at `offset` is."""
        run = _RUN_OF_DECLARATIONS.match(self._text.content, offset)
        if run is None or run.start("others") != self._next_line:
            return
        before, after, lines = (part.decode() for part in run.group("before", "after", "others"))
        names = lines[len(before) : -len(after)].split(after + before)
        distinct = set(names)
        all_are_new = len(distinct) == len(names) and self._names.isdisjoint(distinct)
        if all_are_new:  # Otherwise they are read one by one, which finds the line at fault.
            self._names |= distinct
            self._columns += attributes_like(attribute, names)
            self._next_line = run.end()

    def _keel_roles(self) -> DeclaredRoles:
        """What KEEL's lines say: the outputs are classes, and a column that neither line lists is ignored."""
        inputs = self._listed_columns(self._input_lines)
        outputs = self._listed_columns(self._output_lines)
        if not inputs:
            return DeclaredRoles(outputs=tuple(outputs))
        listed = {*inputs, *outputs}
        unlisted = tuple(field for field in range(len(self._columns)) if field not in listed)
        if not outputs:
            return DeclaredRoles(outputs=unlisted)
        return DeclaredRoles(outputs=tuple(outputs), ignored=unlisted)

    def _listed_columns(self, lines: list[Row]) -> list[int]:
        """The positions of the columns that these lines name after their keyword."""
        if not lines:
            return []
        names = [column.name for column in self._columns]
        finder = NameFinder(names)
        positions = set()
        for line in lines:
            for name in filter(None, self._sheet.texts(line)[1:]):
                position = finder.find(name)
                if position is None:
                    cause = f"{quoted(name)} is not a declared attribute{suggestion(name, names)}"
                    self._problems.append(Problem(line.start, cause, "Spell it as its declaration does."))
                    break
                positions.add(position)
        return sorted(positions)


def _without_header_text(sheet: Sheet) -> Sheet:
    """The sheet with blank lines in place of its header, which frees memory and keeps the line numbers."""
    content = sheet.text.content
    blank_lines = b"\n" * content.count(b"\n", 0, sheet.start)
    cases = memoryview(content)[sheet.start :]
    return sheet._replace(text=Text(sheet.path, blank_lines + cases), start=len(blank_lines))
