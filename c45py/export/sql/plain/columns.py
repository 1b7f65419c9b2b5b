"""The comparisons that a plain query makes on one column of ``cases``.

Each is true, or else false or NULL. None is ever negated, so an unknown value meets none.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import cached_property

from c45py.data.cells import EXACT_IN_FLOAT32, cell_text, is_named_unknown
from c45py.data.dates import EPOCH, SECONDS_IN_A_DAY
from c45py.data.schema import Attribute, Schema, value_names
from c45py.data.value_text import plain_text
from c45py.export.sql.plain import literals
from c45py.export.sql.plain.dialects import SqlDialect
from c45py.export.sql.plain.expressions import Depth
from c45py.export.sql.plain.names import check_names
from c45py.export.sql.spellings import (
    are_codes,
    matching_range,
    number_positions,
    truth_positions,
    unknown_numbers,
)
from c45py.export.sql.syntax import chained, highest_at_most
from c45py.tree.requirements import Requirement
from c45py.wording import quoted_list

NEVER = "1 = 0"
_LONGEST_LIST = 1000  # Oracle's limit for IN.
_SPELLINGS_SHOWN = 6
_SYMBOLS_OF_A_TIME = 20
_LONGEST_DURATION = SECONDS_IN_A_DAY * 999_999


class SqlColumn:
    """A column of numbers. The other kinds derive from it."""

    def __init__(self, attribute: Attribute, dialect: SqlDialect, whole_thresholds: bool = False) -> None:
        self.attribute = attribute
        self._dialect = dialect
        self._whole_thresholds = whole_thresholds
        # SQLite takes a quoted name for text if there is no such column, unless the name has its table.
        self._cell = f"cases.{dialect.names.quote(attribute.name)}"

    def meets(self, requirement: Requirement) -> str:
        """Whether the value is on one branch of a test."""
        if requirement.at_most is not None:
            return self.at_most(highest_at_most(requirement.at_most))
        assert requirement.above is not None
        return self.above(highest_at_most(requirement.above))

    def at_most(self, bound: float) -> str:
        return f"{self._subject} <= {self._literal(bound)}"

    def above(self, bound: float) -> str:
        return f"{self._subject} > {self._literal(bound)}"

    def is_unknown(self) -> str:
        return f"{self._subject} IS NULL"

    def as_float32(self) -> str:
        """The number that the engine would see."""
        return self._dialect.single.format(self._dialect.as_double.format(self._number()))

    def expectation(self) -> str:
        """What the query takes the column to hold."""
        return "a number" + self._unknown_codes_text()

    def own_depth(self) -> Depth:
        """How much deeper a comparison on this column goes than one on a bare name. NULLIF is a CASE."""
        n_codes = len(unknown_numbers(self.attribute))
        for_functions = _SYMBOLS_OF_A_TIME if self.attribute.notation.is_temporal else 0
        return Depth(levels=n_codes, nested_cases=n_codes, open_symbols=4 * n_codes + for_functions)

    def _number(self) -> str:
        return self._subject

    def _literal(self, number: float) -> str:
        # PostgreSQL converts the column to the literal's type. Whole numbers are quickest as float64, and
        # a NUMERIC column as it is.
        write = literals.exact if self._whole_thresholds else literals.exact_decimal
        return write(number, self._dialect)

    def _unknown_codes_text(self) -> str:
        codes = list(unknown_numbers(self.attribute).values())
        return f", where {quoted_list(codes)} is unknown too" if codes else ""

    @cached_property
    def _subject(self) -> str:
        subject = self._cell
        for code in unknown_numbers(self.attribute):
            if code.is_integer() and abs(code) < EXACT_IN_FLOAT32:
                subject = f"NULLIF({subject}, {int(code)})"
            else:
                # A column of float32 holds another number for this code than one of float64 does.
                low, high = map(self._literal, matching_range(code))
                subject = f"CASE WHEN {self._cell} BETWEEN {low} AND {high} THEN NULL ELSE {subject} END"
        return subject


class TimeColumn(SqlColumn):
    """Dates, timestamps, times or durations, which are compared with literals of their own type."""

    def __init__(self, attribute: Attribute, dialect: SqlDialect) -> None:
        super().__init__(attribute, dialect)
        self._measure = attribute.notation.measure
        self._type = dialect.time_types[self._measure]

    def at_most(self, bound: float) -> str:
        return self._compared(bound, is_above=False)

    def above(self, bound: float) -> str:
        return self._compared(bound, is_above=True)

    def expectation(self) -> str:
        return self._type.expected + self._unknown_codes_text()

    def _compared(self, bound: float, is_above: bool) -> str:
        if self._measure in ("timestamp", "time"):
            # The model drops any fraction of a second, so the next second is the first to be above.
            edge: float = math.floor(bound) + 1
            operator = ">=" if is_above else "<"
        else:
            edge = math.floor(bound * 1e6) / 1e6 if self._measure == "duration" else math.floor(bound)
            operator = ">" if is_above else "<="
        lowest, highest = self._range()
        if lowest <= edge <= highest:
            return f"{self._subject} {operator} {self._literal(edge)}"
        holds_for_all = is_above == (edge < lowest)
        return f"{self._subject} IS NOT NULL" if holds_for_all else NEVER

    def _range(self) -> tuple[float, float]:
        """The numbers that can be written as literals."""
        if self._measure == "time":
            return 0, SECONDS_IN_A_DAY - 1
        if self._measure == "duration":
            return -_LONGEST_DURATION, _LONGEST_DURATION
        first, last = ((moment - EPOCH).total_seconds() for moment in (datetime.min, datetime(9999, 12, 31)))
        if self._measure == "date":
            return first / SECONDS_IN_A_DAY, last / SECONDS_IN_A_DAY
        origin = self.attribute.notation.origin
        return first - origin, last + SECONDS_IN_A_DAY - 1 - origin

    def _literal(self, number: float) -> str:
        if self._measure == "date":
            iso = (EPOCH + timedelta(days=number)).date().isoformat()
        elif self._measure == "timestamp":
            iso = (EPOCH + timedelta(seconds=self.attribute.notation.origin + number)).isoformat(" ")
        else:
            iso = plain_text(timedelta(seconds=number))
        return self._type.literal.format(iso=iso, seconds=f"{number:.6f}".rstrip("0").rstrip("."))

    def _number(self) -> str:
        number = self._type.number.format(self._cell)
        origin = self.attribute.notation.origin
        return f"({number} - ({origin}))" if origin else number

    @cached_property
    def _subject(self) -> str:
        subject = self._type.subject.format(self._cell)
        lowest, highest = self._range()
        for code in unknown_numbers(self.attribute):
            if lowest <= code <= highest:
                subject = f"NULLIF({subject}, {self._literal(code)})"
        return subject


class NamesColumn(SqlColumn):
    """Discrete values or ordered levels, which are compared with training's spellings."""

    def __init__(self, attribute: Attribute, dialect: SqlDialect) -> None:
        super().__init__(attribute, dialect)
        self._values = value_names(attribute)
        self._truths = truth_positions(self._values)
        self._are_codes = are_codes(self._values)
        self._may_be_typed = bool(self._truths) or self._are_codes

    def meets(self, requirement: Requirement) -> str:
        return super().meets(requirement) if requirement.values is None else self.among(requirement.values)

    def at_most(self, bound: float) -> str:
        return self.among(at for at in range(len(self._values)) if at <= bound)

    def above(self, bound: float) -> str:
        return self.among(at for at in range(len(self._values)) if at > bound)

    def is_unknown(self) -> str:
        return f"{self._number()} IS NULL"

    def among(self, positions: Iterable[int]) -> str:
        spellings = [spelling for at in positions for spelling in self._spellings[at]]
        if not spellings:
            return NEVER
        singly = self._may_be_typed and self._dialect.codes == "converted singly"
        step = 1 if singly else _LONGEST_LIST
        tests = [self._listed(spellings[at : at + step]) for at in range(0, len(spellings), step)]
        return tests[0] if len(tests) == 1 else f"({chained(' OR ', tests)})"

    def expectation(self) -> str:
        kind = "text"
        if self._truths:
            kind = "a boolean, or text"
        if self._are_codes:
            kind = f"a number, {'' if self._truths else 'or '}{kind}"
        return f"{kind}: {quoted_list(self._values, _SPELLINGS_SHOWN)}"

    def _listed(self, spellings: list[str]) -> str:
        first = spellings[0] if self._may_be_typed else spellings[0] + self._dialect.collation
        if len(spellings) == 1:
            return f"{self._subject} = {first}"
        return f"{self._subject} IN ({', '.join([first, *spellings[1:]])})"

    def _number(self) -> str:
        positions = " ".join(f"WHEN {self.among([at])} THEN {at}" for at in range(len(self._values)))
        return f"CASE {positions} END"

    @cached_property
    def _subject(self) -> str:
        return self._dialect.as_text.format(self._cell) if self._is_cast_to_text() else self._cell

    def _is_cast_to_text(self) -> bool:
        if self._are_codes:
            return self._dialect.codes == "as text"
        return bool(self._truths) and self._dialect.truths_as_text is not None

    @cached_property
    def _spellings(self) -> list[list[str]]:
        """The literals that stand for each value. One that the user called unknown has none."""
        unknown = self.attribute.notation.unknown
        spellings = [[literals.text(value, self._dialect)] for value in self._values]
        for at, literal in self._typed_spellings():
            if literal not in spellings[at]:
                spellings[at].append(literal)
        pairs = zip(self._values, spellings, strict=True)
        return [[] if is_named_unknown(value, unknown) else found for value, found in pairs]

    def _typed_spellings(self) -> list[tuple[int, str]]:
        """What else to list for a value, where the database does not convert it to the column's type."""
        numbers = number_positions(self._values) if self._are_codes else {}
        codes = [(at, cell_text(number)) for number, at in numbers.items()]
        bits = [(at, str(int(truth))) for truth, at in self._truths.items()]
        words = [(at, str(truth).lower()) for truth, at in self._truths.items()]
        if self._dialect.codes == "both ways":
            return codes + bits
        if not self._is_cast_to_text():
            return []
        texts = codes + (bits if self._dialect.truths_as_text == "bits" else words)
        return [(at, literals.text(text, self._dialect)) for at, text in texts]


def threshold_of(requirement: Requirement) -> float:
    """The one bound of a branch or of a rule's condition. A discrete one has 0."""
    return float(requirement.at_most or requirement.above or 0)


def tested_columns(
    schema: Schema, requirements: Sequence[Requirement], dialect: SqlDialect
) -> dict[int, SqlColumn]:
    """The column of each attribute that `requirements` test, in the schema's order."""
    tested = sorted({requirement.column for requirement in requirements})
    check_names(schema, tested, dialect)
    fractional = {each.column for each in requirements if not threshold_of(each).is_integer()}
    columns: dict[int, SqlColumn] = {}
    for position in tested:
        attribute = schema.attributes[position]
        if value_names(attribute):
            columns[position] = NamesColumn(attribute, dialect)
        elif attribute.notation.is_temporal:
            columns[position] = TimeColumn(attribute, dialect)
        else:
            columns[position] = SqlColumn(attribute, dialect, whole_thresholds=position not in fractional)
    return columns
