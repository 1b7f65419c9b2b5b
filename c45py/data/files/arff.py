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
# KEEL, a tool for data mining, writes ARFF with lines that list the attributes and the classes.
_KEEL_LINE = rb"(?im)^[ \t]*@(input|output)s?\b"
_KEEL_INPUTS = (b"@input", b"@inputs")
_KEEL_OUTPUTS = (b"@output", b"@outputs")
_KEEL_UNKNOWN = frozenset({b"<null>"})

# A wide file has long runs of declarations that differ only in a plain name. Only the first needs parsing.
_RUN_OF_DECLARATIONS = re.compile(
    # One line: what stands `before` its name, the name, and what stands `after` it.
    rb"(?P<before>(?i:@attribute) +(?P<quote>'?))[\w.-]+(?P<after>(?P=quote) .*\n)"
    # The `others`: up to 2,000 more lines that have the same text round their names.
    rb"(?P<others>(?:(?P=before)[\w.-]+(?P=after)){1,2000})"
)


def open_arff(text: Text) -> Sheet:
    """The sheet of an ARFF file, with the columns that its header declares."""
    # Far too many attributes are refused before they take memory.
    declared_columns = text.content.count(b"\n@attribute")
    limits.check_attributes(declared_columns - 1, text.path)  # One column is the class.
    sheet = _HeaderReader(text).read()
    header_is_long = sheet.start > len(text.content) / 4
    return _without_header_text(sheet) if header_is_long else sheet


def is_keel(text: Text) -> bool:
    """Whether the text is ARFF with an ``@inputs`` or ``@outputs`` line, which only the tool KEEL writes."""
    return text.is_arff and bool(re.search(_KEEL_LINE, text.content))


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
        """Read the whole header, and return the sheet with its columns. Bad lines give one error together."""
        self._read_lines()
        limits.check_attributes(len(self._columns) - 1, self._text.path)  # One column is the class.
        self._refuse_problems()
        roles = self._keel_roles()
        self._refuse_problems()  # KEEL's lines may have named a column that does not exist.
        return self._sheet._replace(
            start=self._next_line,
            columns=self._columns,
            roles=roles,
            relation=self._relation,
            omitted_is_unknown=self._omitted_is_unknown,
            date_formats=self._date_formats,
        )

    def _refuse_problems(self) -> None:
        """Raise one error for the bad lines that have been noted, if there are any."""
        if self._problems:
            raise self._text.refusal(self._problems, len(self._problems), "line")

    def _read_lines(self) -> None:
        """Take in each line of the header by its keyword, and move `_next_line` past it.

        It stops after the line that ends the header, or once there are more attributes than the limit.
        """
        most_declarations = limits.MAX_ATTRIBUTES + 1  # With the class. A faulty one is among the problems.
        while len(self._columns) + len(self._problems) <= most_declarations:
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
        follows_attribute = bool(self._columns or self._problems)  # Even a faulty declaration counts.
        if keyword != b"@data" or not follows_attribute:
            self._problems.append(Problem(row.start, "'@attribute' or '@data' is expected here", _LAYOUT))
        elif len(row.fields) > 1:
            self._problems.append(Problem(row.start, "something follows '@data' on its line", _LAYOUT))

    def _read_attribute(self, row: Row) -> None:
        """Add the column that an ``@attribute`` row declares, or note what is wrong with it.

        It may read on, moving `_next_line`: over a long list of values, or over declarations like this one.
        """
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

        position = len(self._columns) - 1
        first_value_is_unknown = fields[1:3] == [b"{", b"?"]  # As in: name {?, a, b}
        date_format = declared_date_format(self._sheet, fields)
        if date_format:
            self._date_formats[position] = date_format
        elif first_value_is_unknown:  # A sparse row means the first value by leaving a column out.
            self._omitted_is_unknown.add(position)
        else:
            self._read_run_like(attribute, row.start)

    def _whole_declaration(self, fields: list[bytes]) -> list[bytes]:
        """Extend the `fields` of a declaration's first line by the lines over which its list of values runs.

        It returns the same list, and moves `_next_line` past those lines.
        """
        list_is_open = b"{" in fields and b"}" not in fields
        most_fields = 2 * limits.MAX_VALUES  # Well past the limit, so such a list is refused anyway.
        while list_is_open and len(fields) <= most_fields:
            row = self._sheet.row_at(self._next_line)
            if row is None:
                break
            starts_with_keyword = bool(row.fields) and row.fields[0].startswith(b"@")
            if starts_with_keyword:
                break
            fields += row.fields
            self._next_line = row.end
            list_is_open = b"}" not in row.fields
        return fields

    def _read_run_like(self, attribute: Attribute, offset: int) -> None:
        """A fast path: add all the next columns that differ from the `attribute` at `offset` only in name.

        It moves `_next_line` past their lines. If there are none, nothing changes.
        """
        run = _RUN_OF_DECLARATIONS.match(self._text.content, offset)
        if run is None or run.start("others") != self._next_line:
            return
        before, after, lines = (part.decode() for part in run.group("before", "after", "others"))
        # Each line is `before`, a name and `after`. So `after + before` stands between any two names.
        names = lines[len(before) : -len(after)].split(after + before)
        distinct = set(names)
        all_are_new = len(distinct) == len(names) and self._names.isdisjoint(distinct)
        if all_are_new:  # Otherwise they are read one by one, which finds the line at fault.
            self._names |= distinct
            self._columns += attributes_like(attribute, names)
            self._next_line = run.end()

    def _keel_roles(self) -> DeclaredRoles:
        """The roles that the ``@inputs`` and ``@outputs`` lines give the columns. The outputs are classes.

        If there are inputs, a column that neither line lists is ignored, or is a class if no output is.
        """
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
        """The sorted positions of the columns that these lines name. A wrong name is noted as a problem."""
        if not lines:
            return []
        names = [column.name for column in self._columns]
        finder = NameFinder(names)
        positions = set()
        for line in lines:
            after_keyword = self._sheet.texts(line)[1:]
            for name in filter(None, after_keyword):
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
