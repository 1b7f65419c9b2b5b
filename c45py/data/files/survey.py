"""Hands over a file's distinct cells, so that the code which all sources share can judge them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from c45py.data.cells import UNKNOWN, UNKNOWN_NUMBERS
from c45py.data.files.row_faults import check_rows, report_workarounds
from c45py.data.files.scanner.scan import Scan, Style
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.limits import MAX_VALUES
from c45py.data.plan import CLASS, PASSED_OVER, Plan
from c45py.data.read_options import ReadOptions
from c45py.data.reader import check_values
from c45py.data.schema import Attribute, holds_numbers
from c45py.data.sparse import as_dense
from c45py.data.survey import Entry, FieldTally, Problem, Rows, TemporalCells
from c45py.errors import InputError
from c45py.notices import Notify

_UNKNOWN_NUMBERS: dict[Dialect, Sequence[str]] = {
    Dialect.C45: UNKNOWN,
    Dialect.CSV: UNKNOWN_NUMBERS,
    Dialect.ARFF: ("nan",),
}
# Words that differ in their quotes or escapes may be one value, but not many more than this.
_SPELLINGS_OF_A_VALUE = 4
_CELLS_SAMPLED = 1000


class FileSurvey:
    """The `Survey` of a text file: the distinct texts in each field, and how often each stands there.

    A *word* is a field's text that the scanner did not read as a number. A *moment* is a date or a
    timestamp. If `class_is_optional`, a row may end before its class.
    """

    def __init__(
        self, sheet: Sheet, plan: Plan, options: ReadOptions, class_is_optional: bool = False
    ) -> None:
        self._sheet = sheet
        self._options = options
        self._class_is_optional = class_is_optional
        self.path: str | None = sheet.path
        self.unknown_numbers = _UNKNOWN_NUMBERS[sheet.dialect]
        # Semicolons are what spreadsheets write where the comma is the decimal mark.
        self.expects_decimal_commas = sheet.separator == ";"
        self._survey(plan)

    def look_through(self, plan: Plan) -> None:
        """Survey the file afresh, by `plan`."""
        del self._scan, self._words, self.tallies  # Two scans at once would take twice the memory.
        self._survey(plan)

    def _survey(self, plan: Plan) -> None:
        """Scan the file by `plan`, and set `rows`, `has_decimal_commas` and `tallies` from what it holds."""
        self._plan = plan
        self._omitted = _omitted_cells(self._sheet, plan)
        self._scan = Scan(self._sheet, plan, self._options, list(self._omitted), self._class_is_optional)
        self.rows = self._scan.rows
        self.has_decimal_commas = any(map(self._scan.examples, (Style.COMMA, Style.GROUPING_COMMA)))

        self._refuse_identifiers()
        self._words = self._scan.words()
        weight_field = len(plan.attributes)  # An ARFF row's weight is one more field, and must be a number.
        self._bad_weights = self._words.pop(weight_field, {})
        self.tallies = self._tallies()

    def _refuse_identifiers(self) -> None:
        """Refuse a column with far too many distinct texts, before they, perhaps millions, become objects."""
        for piece in self._scan.pieces:
            word_counts = piece.distinct_words()
            for field in self._plan.inferred | self._plan.collected:  # Those whose texts may become values.
                fewest_values = word_counts[field] // _SPELLINGS_OF_A_VALUE
                if fewest_values > MAX_VALUES and not self._may_be_continuous(field):
                    check_values(fewest_values, self._plan, field, self.path)

    def _may_be_continuous(self, field: int) -> bool:
        """Whether a field with very many words may be one of dates or amounts, to judge by its first rows."""
        from c45py.data.column_types import may_be_measured  # Most runs never need it.

        if self._plan.attributes[field].kind != "continuous":
            return False
        (cells,) = self.first_cells([field], _CELLS_SAMPLED)
        return may_be_measured(cells, self._plan.date_format(field), self._plan.spelling.unknown)

    def _tallies(self) -> dict[int, FieldTally]:
        """By field, a tally of what it holds. A field of nothing but plain numbers gets none."""
        # How numbers are written matters only to the choice of a column's type.
        examples = {style: self._scan.examples(style) if self._plan.inferred else {} for style in Style}
        moments = self._scan.take_moments()
        with_leading_zeros = examples[Style.PADDED]  # Such as 007, which may be a code.
        fields = {*self._words, *self._omitted, *with_leading_zeros, *moments}
        return {field: self._tally(field, examples, moments.get(field)) for field in fields}

    def _tally(
        self, field: int, examples: Mapping[Style, Mapping[int, int]], moments: TemporalCells | None
    ) -> FieldTally:
        """What one field holds: its distinct texts, a count of its numbers, and any dates in ISO form.

        `examples` has, for each style of writing a number and each field, the offset of the first such one.
        """
        entries = [
            Entry(self._cell(field, typed), found.times, found.first)
            for typed, found in self._words.get(field, {}).items()
        ]
        other_cells = self.rows - sum(entry.times for entry in entries)
        if field in self._omitted and other_cells:
            # Even its numbers were read as texts, so the other cells are those that sparse rows leave out.
            left_out = Entry(self._omitted[field], other_cells, self._sheet.start)
            return FieldTally([*entries, left_out])
        if moments is not None:
            other_cells -= int(np.count_nonzero(~np.isnat(moments.cells)))

        numbers = other_cells if self._plan.attributes[field].kind == "continuous" else 0
        offsets = [by_field[field] for by_field in examples.values() if field in by_field]
        return FieldTally(entries, numbers, [self._example(offset) for offset in offsets], moments)

    def _example(self, offset: int) -> Entry:
        """The number at this offset, as an entry that counts no rows."""
        return Entry(self._scan.number_at(offset), 0, offset)

    def marked_numbers(self) -> dict[int, list[Entry]]:
        """By field, an example of each way in which the scanner's numbers use a point or a comma."""
        by_field: dict[int, list[Entry]] = {}
        for style in (Style.POINT, Style.GROUPING_POINT, Style.COMMA, Style.GROUPING_COMMA):
            for field, offset in self._scan.examples(style).items():
                by_field.setdefault(field, []).append(self._example(offset))
        weight_field = len(self._plan.attributes)  # An ARFF row's weight is one more field, but no column.
        by_field.pop(weight_field, None)
        return by_field

    def _cell(self, field: int, typed: bytes) -> str | None:
        """The text that `typed` stands for in this field, or None if the file's syntax makes it unknown."""
        text = self._sheet.text_of(typed)
        attribute = self._plan.attributes[field]
        if typed in self._sheet.unknown_marks and text not in attribute.values:
            return None
        if self._sheet.dialect == Dialect.CSV:
            return text
        if self._sheet.dialect == Dialect.ARFF:
            # A bare ? is unknown even if a value has that name.
            return None if typed in (b"", b"?") else text

        if self._plan.places[field] == CLASS:  # In a C4.5 file, only a class may be named ?.
            return text
        is_decimal_with_closing_period = attribute.kind == "continuous" and text.count(".") == 2  # "1.5."
        if is_decimal_with_closing_period:
            return text.removesuffix(".")
        is_unescaped_question_mark = typed.strip(b'" ') == b"?"
        return None if is_unescaped_question_mark else text

    def place(self, first: int | None = None) -> str:
        """The start of a message, such as "a.csv:3: ", about the offset `first` or about the whole file."""
        return f"{self.path if first is None else self._sheet.text.place(first)}: "

    def error(self, row: int, cause: str, remedy: str) -> InputError:
        """An error that gives the line of this case, counted from 0."""
        return self._sheet.text.error(self._sheet.offset_of_case(row), cause, remedy)

    def refusal(self, problem: Problem) -> InputError:
        """The error for this problem, with the line on which it first stands."""
        return self._sheet.text.error(problem.first, problem.cause, problem.remedy)

    def first_cells(self, fields: list[int], count: int) -> list[list[str]]:
        """For each of these fields, its texts in the first `count` rows."""
        dense_rows = [row.fields for row in self._sheet.first_rows(count) if not row.is_sparse]
        return [
            [self._sheet.text_of(row[field]) for row in dense_rows if field < len(row)] for field in fields
        ]

    def filled(self, meanings: Mapping[int, list[float]], problems: list[Problem], notify: Notify) -> Rows:
        """The finished rows, in which each text has become its number. Oddities that were met get a notice.

        `meanings` has, by field, the number for each entry of its tally. If there are `problems`, or rows
        of the wrong shape, the file is refused.
        """
        word_meanings: dict[tuple[int, bytes], float] = {}
        omitted_meanings: dict[int, float] = {}
        for field in self.tallies:
            words = self._words.get(field, {})
            for typed, number in zip(words, meanings[field], strict=False):
                word_meanings[field, typed] = number
            # After its words, a tally may have one more entry, for the cells that sparse rows leave out.
            has_entry_for_omitted = len(meanings[field]) > len(words)
            if has_entry_for_omitted:
                omitted_meanings[int(self._plan.places[field])] = meanings[field][-1]

        rows = self._scan.filled(word_meanings, omitted_meanings)
        check_rows(self._scan, rows, problems, self._bad_weights)
        report_workarounds(self._scan, self._words, notify)
        return rows


def _omitted_cells(sheet: Sheet, plan: Plan) -> dict[int, str | None]:
    """By field, the cell that a sparse ARFF row means by leaving it out. None is unknown.

    The arrays start as zeros, so a field is not listed if the plan gives that cell the number 0.
    """
    if sheet.dialect != Dialect.ARFF:
        return {}
    omitted: dict[int, str | None] = {}
    target = plan.target
    for field, declared in enumerate(sheet.columns):
        planned = plan.attributes[field]
        if planned.kind == "ignored":
            continue
        # Then the omitted cell is the number 0 or the first value, whose position is 0.
        is_read_as_declared = planned is declared and (declared.values or declared.kind == "continuous")
        is_zero = is_read_as_declared or _omitted_is_zero(declared, planned)
        if field in sheet.omitted_is_unknown:
            omitted[field] = None
        elif field == target or not is_zero:  # The classes start as NaN, not as zeros.
            omitted[field] = _omitted_cell(declared)
    return omitted


def _omitted_cell(declared: Attribute) -> str | None:
    """What a sparse row means by leaving out this column: 0, or the first value that the file declares."""
    if declared.kind == "continuous":
        return "0"
    return declared.values[0] if declared.values else None


def _omitted_is_zero(declared: Attribute, planned: Attribute) -> bool:
    """Whether a cell that a sparse row leaves out becomes the number 0 in the table.

    The file has `declared` the column in one way, and it is read as `planned`, as a model may have it.
    """
    if declared.values:
        first_value_may_be_unknown = bool(planned.notation.unknown)
        has_same_first_value = declared.values[:1] == planned.values[:1]
        return has_same_first_value and not first_value_may_be_unknown
    return declared.kind == "continuous" and holds_numbers(planned)


def field_texts(sheet: Sheet, field: int, field_count: int, options: ReadOptions) -> list[str]:
    """The text of one field in each of the sheet's rows, which have `field_count` fields."""
    # Scan the file as if this field were its one attribute, and discrete. That lists its distinct texts.
    attributes = [PASSED_OVER] * field_count
    attributes[field] = Attribute("", "discrete")
    only_this_field = Plan(attributes, np.zeros(field_count, np.int32), width=1)
    survey = FileSurvey(sheet, only_this_field, options, class_is_optional=sheet.dialect == Dialect.C45)
    entries = survey.tallies.get(field, FieldTally()).entries

    # Each cell becomes the position of its text. A row that ends before this field keeps its 0.
    texts = ["", *("?" if entry.cell is None else entry.cell for entry in entries)]
    meanings: dict[int, list[float]] = {field: list(range(1, len(texts)))}
    rows = survey.filled(meanings, problems=[], notify=lambda _notice: None)
    positions = as_dense(rows.values)[:, 0].astype(np.intp)
    return list(np.array(texts, object)[positions])
