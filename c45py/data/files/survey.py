"""Hands over a file's distinct cells, and reports the faults that only files can have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import zip_longest

import numpy as np

from c45py.data.cells import UNKNOWN, UNKNOWN_NUMBERS
from c45py.data.files.decimal_marks import check_decimal_marks
from c45py.data.files.scanner.scan import Scan, Style
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.plan import CLASS, Plan
from c45py.data.reader import check_values
from c45py.data.sparse import SparseValues
from c45py.data.survey import Entry, Problem, Rows, Tally
from c45py.errors import InputError
from c45py.notices import Notify, note, warning
from c45py.phrases import parameter
from c45py.wording import count_of, quoted

_UNKNOWN_NUMBERS: list[Sequence[str]] = [UNKNOWN, UNKNOWN_NUMBERS, ("nan",)]  # By `Dialect`.


class FileSurvey:
    """A `Survey`. If the class is `optional`, rows may lack it."""

    def __init__(self, sheet: Sheet, plan: Plan, jobs: int | None, optional: bool = False) -> None:
        self._sheet, self._plan, self._omitted = sheet, plan, _omitted_cells(sheet, plan)
        self._scan = scan = Scan(sheet, plan, list(self._omitted), optional, jobs)
        self.path: str | None = sheet.text.path
        self.rows, self.unknown_numbers = scan.rows, _UNKNOWN_NUMBERS[sheet.dialect]
        # A column of identifiers is refused before its words, which may be millions, become objects.
        for counts in (piece.distinct_words() for piece in scan.pieces):
            for field in plan.inferred | plan.collected:
                check_values(counts[field] // 4, plan, field, self.path)
        self._words = scan.words()
        self._bad_weights = self._words.pop(len(plan.attributes), {})
        examples = [scan.examples(style) if plan.inferred else {} for style in Style]
        fields = {*self._words, *self._omitted, *examples[Style.PADDED]}
        self.tallies = {field: self._tally(field, examples) for field in fields}

    def _tally(self, field: int, examples: list[dict[int, int]]) -> Tally:
        words = self._words.get(field, {})
        entries = [Entry(self._cell(field, typed), *found) for typed, found in words.items()]
        rest = self.rows - sum(entry.times for entry in entries)
        if field in self._omitted and rest:
            return Tally([*entries, Entry(self._omitted[field], rest, self._sheet.start)])
        offsets = [found[field] for found in examples if field in found]
        numbers = rest if self._plan.attributes[field].kind == "continuous" else 0
        return Tally(entries, numbers, [Entry(self._scan.number_at(offset), 0, offset) for offset in offsets])

    def _cell(self, field: int, typed: bytes) -> str | None:
        """Outside CSV, a bare ``?`` is unknown even if a value has that name, unless it is a C4.5 class."""
        text, dialect = self._sheet.text_of(typed), self._sheet.dialect
        if dialect == Dialect.ARFF:
            return None if typed in (b"", b"?") else text
        if dialect == Dialect.CSV or self._plan.places[field] == CLASS:
            return text
        if self._plan.attributes[field].kind == "continuous" and text.count(".") == 2:
            return text.removesuffix(".")
        return None if typed.strip(b'" ') == b"?" else text

    def place(self, first: int | None = None) -> str:
        return f"{self.path if first is None else self._sheet.text.place(first)}: "

    def error(self, row: int, cause: str, remedy: str) -> InputError:
        splitter = self._sheet.splitter()
        offset = splitter.first_row(self._sheet.start)
        for _ in range(row):
            offset = splitter.first_row(splitter.split(offset, 0)[1])
        return self._sheet.text.error(offset, cause, remedy)

    def first_cells(self, fields: list[int], count: int) -> list[list[str]]:
        rows = [row.fields for row in self._sheet.first_rows(count) if row.fields[:1] != [b"{"]]
        return [[self._sheet.text_of(r[f]).replace(",", ".") for r in rows if f < len(r)] for f in fields]

    def filled(self, meanings: Mapping[int, list[float]], problems: list[Problem], notify: Notify) -> Rows:
        by_word, omitted = {}, {}
        for field in self.tallies:
            # An entry beyond the words stands for the omitted cells.
            for typed, number in zip_longest(self._words.get(field, ()), meanings[field]):
                if typed is None:
                    omitted[int(self._plan.places[field])] = number
                else:
                    by_word[field, typed] = number
        rows = self._scan.filled(by_word, omitted)
        for typed, (_, offset) in self._bad_weights.items():
            cause = f"the weight {quoted(typed.decode())} is not a number"
            problems = [*problems, Problem(offset, cause, "Write a weight as in {2.5}.")]
        if problems or self._scan.total("rejected"):
            shapes = [self._wrong_shape(*row) for piece in self._scan.pieces for row in piece.rejects_kept()]
            raise self._sheet.text.refusal(problems + shapes, self._scan.total("rejected") + _count_bad(rows))
        check_decimal_marks(self._scan, notify)
        self._report(notify)
        return rows

    def _wrong_shape(self, offset: int, found: int) -> Problem:
        sheet, width = self._sheet, len(self._plan.attributes)
        if found < 0:
            remedy = f"Write {{index value, ...}}, with each index once, from 0 to {width - 1}."
            return Problem(offset, "the braces do not hold a sparse row or a weight", remedy)
        cause = f"the row has {count_of(found, 'value')} where {width:,} are expected"
        if sheet.dialect == Dialect.C45 and sheet.text.line(offset).rstrip().endswith(sheet.separator):
            cause += ", counting the next line, since this one ends in a separator"
        protect = "put \\ before it" if sheet.dialect == Dialect.C45 else "put the value in quotes"
        too_many = f"If a value holds {quoted(sheet.separator)}, {protect}; write decimals as 1.5."
        too_few = "Give each column a value, or ? for unknown, on one line for each case."
        if found == 1 and sheet.dialect != Dialect.ARFF:
            return Problem(
                offset, cause, too_few + " Or name the separator with " + parameter("separator") + "."
            )
        return Problem(offset, cause, too_few if found < width else too_many)

    def _report(self, notify: Notify) -> None:
        """One notice for each kind of thing that was worked around."""
        if headers := self._scan.total("headers"):
            notify(note(f"{self.place()}skipped {count_of(headers, 'row')} repeating the column names."))
        if mended := self._scan.total("mended"):
            place = self.place(next(piece.first_mended for piece in self._scan.pieces if piece.mended))
            notify(warning(f"{place}passed over the empty fields of {count_of(mended, 'overlong row')}."))
        if self._sheet.dialect != Dialect.CSV:
            blank = (b"",) if self._sheet.dialect == Dialect.ARFF else (b"", b'""')
            if empty := [words[typed] for words in self._words.values() for typed in blank if typed in words]:
                counts, offsets = zip(*empty, strict=True)
                text = f"{count_of(sum(counts), 'empty field')} read as unknown; write ? to say so."
                notify(warning(self.place(min(offsets)) + text))
            return
        separator = self._sheet.separator.encode()
        for typed, (_, offset) in (word for words in self._words.values() for word in words.items()):
            holds_a_row = b"\n" in typed and typed.count(separator) >= len(self._plan.attributes) - 1
            if typed.startswith(b'"') and (holds_a_row or not typed[1:].endswith(b'"')):
                text = f"{self.place(offset)}{quoted(typed.decode())} is read as one value."
                notify(warning(f"{text} Check that its quote closes where it should."))
                return


def _count_bad(rows: Rows) -> int:
    bad = np.isinf(rows.classes) | np.isinf(1 if rows.weights is None else rows.weights)
    if isinstance(rows.values, SparseValues):
        bad[rows.values.cell_rows()[np.isinf(rows.values.cells)]] = True
        return int(bad.sum())
    return int((bad | np.isinf(rows.values).any(axis=1)).sum())


def _omitted_cells(sheet: Sheet, plan: Plan) -> dict[int, str | None]:
    """What a sparse ARFF row omits is 0, or the first value that its file declares.

    This gives that cell for each field in which the plan does not make it the number 0.
    """
    omitted: dict[int, str | None] = {}
    special = {plan.target, *sheet.omitted_is_unknown}
    for field, own in enumerate(sheet.columns if sheet.dialect == Dialect.ARFF else ()):
        planned, listed = plan.attributes[field], own.values
        both_numbers = not listed and own.kind == planned.kind == "continuous"
        same = own is planned or listed[:1] == planned.values[:1] if listed else both_numbers
        if (not same or field in special) and planned.kind != "ignored":
            first = None if field in sheet.omitted_is_unknown else next(iter(own.values), None)
            omitted[field] = "0" if own.kind == "continuous" else first
    return omitted
