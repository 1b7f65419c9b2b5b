"""Decides each numeric column's decimal mark, and whether its numbers are amounts.

Most numbers show their mark, as 1.5 and 1.250,40 do. One such as 6,400 is in doubt, since its comma may
part thousands. The column's other numbers settle that, or else the user, or else the rest of the table.
"""

from __future__ import annotations

import enum
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from c45py.data.amounts import Amount, amount_number, split_amount
from c45py.data.cells import NUMBER, cell_number, value_name
from c45py.data.notations import notated_number
from c45py.data.plan import Plan
from c45py.data.schema import Attribute, Notation
from c45py.data.shapes import by_shape, count_cells, is_text_without_digits, shown, without_words
from c45py.data.spelling import DecimalMark
from c45py.data.survey import Entry, FieldTally, Problem, Survey, may_have_commas
from c45py.errors import InputError
from c45py.notices import Notify, note, warning
from c45py.phrases import parameter
from c45py.wording import quoted

# Where these are the currency, a point between digits often parts thousands.
_UNITS_OF_COMMA_COUNTRIES = ("€", "R$", "₺", "₽", "₫", "₴")


class _Sign(enum.Enum):
    """What one number tells of its column's decimal mark."""

    POINT = enum.auto()
    COMMA = enum.auto()
    DOUBTFUL_POINT = enum.auto()
    DOUBTFUL_COMMA = enum.auto()


class _NumberColumn:
    """The ways in which one field's numbers are written.

    `read` are examples of those that the source has read by itself, and `words` of the others.
    Unless it `may_hold_amounts`, its numbers have no thousands separators.
    """

    def __init__(
        self, attribute: Attribute, read: Sequence[Entry], words: Sequence[Entry], may_hold_amounts: bool
    ) -> None:
        self.attribute = attribute
        self.read = read
        self.may_hold_amounts = may_hold_amounts
        self.numbers = sorted([*read, *filter(is_written_number, words)], key=lambda entry: entry.first)
        self.signs: dict[_Sign, Entry] = {}
        for entry in self.numbers:
            sign = _sign_of(_text(entry))
            if sign is not None:
                self.signs.setdefault(sign, entry)

    def first_with(self, *signs: _Sign) -> Entry | None:
        """The first number that gives one of these signs."""
        found = [self.signs[sign] for sign in signs if sign in self.signs]
        return min(found, key=lambda entry: entry.first, default=None)

    def own_mark(self) -> DecimalMark | None:
        """The mark that its numbers prove, if they agree."""
        if (_Sign.POINT in self.signs) == (_Sign.COMMA in self.signs):
            return None
        return "." if _Sign.POINT in self.signs else ","

    def amounts(self) -> list[tuple[Amount, Entry]]:
        """The parts of each number, but for those with an exponent."""
        split = ((split_amount(_text(entry)), entry) for entry in self.numbers)
        return [(amount, entry) for amount, entry in split if amount is not None]

    def has_amount(self) -> bool:
        """Whether some number is an amount, whichever its decimal mark is."""
        return any(not NUMBER.fullmatch(_text(entry).replace(",", ".")) for entry in self.numbers)

    def is_english_money(self) -> bool:
        """Whether it is written as in $1,200 or (1,200), where a comma parts thousands."""
        for amount, entry in self.amounts():
            text = _text(entry).lstrip("+- ")
            has_english_unit = amount.unit not in ("", "%", *_UNITS_OF_COMMA_COUNTRIES)
            if text.startswith("(") or (has_english_unit and text.startswith(amount.unit)):
                return True
        return False

    def is_continental_money(self) -> bool:
        """Whether its currency is one whose users part thousands with a point."""
        return any(amount.unit in _UNITS_OF_COMMA_COUNTRIES for amount, _ in self.amounts())

    def needs_amounts(self, mark: DecimalMark) -> bool:
        """Whether some number is more than digits and this decimal mark."""
        other_mark = "," if mark == "." else "."
        for _, entry in self.amounts():
            text = _text(entry).replace("\u2212", "-")
            if other_mark in text or not NUMBER.fullmatch(text.replace(mark, ".")):
                return True
        return False

    def notation(self, mark: DecimalMark) -> Notation:
        """The attribute's notation, changed to read these numbers with this decimal mark."""
        notation = replace(self.attribute.notation, decimal_mark=mark)
        if notation.measure == "amount" or not self.needs_amounts(mark):
            return notation
        return replace(notation, measure="amount", unit=commonest_unit(self.numbers))

    def is_misread(self, notation: Notation) -> bool:
        """Whether the source, which takes every mark for a decimal one, has read a number wrongly."""
        meaning = replace(notation, unknown=())
        texts = map(_text, self.read)
        return any(cell_number(text.replace(",", ".")) != notated_number(text, meaning) for text in texts)


def with_decimal_marks(survey: Survey, plan: Plan, training: bool, notify: Notify) -> Plan:
    """`plan` with each numeric field's decimal mark. Those that the source misread are to be read as text."""
    columns = _number_columns(survey, plan)
    marks = _MarkChooser(survey, columns, plan.spelling.decimal_mark, training)
    changed = {}
    misread = set()
    for field, column in columns.items():
        notation = column.notation(marks.mark_of(column))
        stored = column.attribute.notation
        if notation != stored or notation.decimal_mark != stored.decimal_mark:
            changed[field] = replace(column.attribute, notation=notation)
        if column.is_misread(notation):
            misread.add(field)
    marks.report(notify)
    return plan.with_attributes(changed)._replace(as_text=plan.as_text | misread)


def is_written_number(entry: Entry) -> bool:
    """Whether a cell is the text of a number or of an amount, with either decimal mark."""
    if not isinstance(entry.cell, (str, bytes)) or is_text_without_digits(entry):
        return False
    text = value_name(entry.cell)
    amount = split_amount(text)
    if amount is None:
        return bool(NUMBER.fullmatch(text.replace(",", ".")))
    return amount_number(amount, ".") is not None or amount_number(amount, ",") is not None


def unit_of(entry: Entry) -> str:
    """A cell's currency sign or percent sign, if it is an amount that has one."""
    amount = split_amount(value_name(entry.cell))
    return "" if amount is None else amount.unit


def commonest_unit(numbers: Sequence[Entry]) -> str:
    """The currency sign or percent sign that the most cells have, if any has one."""
    counts: Counter[str] = Counter()
    for entry in numbers:
        counts[unit_of(entry)] += entry.times
    del counts[""]
    return max(sorted(counts), key=counts.__getitem__, default="")


def in_another_unit(numbers: Sequence[Entry], other_numbers: int) -> set[Entry]:
    """The `numbers` that disagree with the rest: in another currency, or a few percentages among others.

    The column also has `other_numbers` cells that hold plain numbers.
    """
    unit = commonest_unit(numbers)
    with_unit = [entry for entry in numbers if unit_of(entry)]
    without_unit = other_numbers + count_cells(numbers) - count_cells(with_unit)
    if unit == "%" and without_unit > count_cells(with_unit):
        return set(with_unit)
    return {entry for entry in with_unit if unit_of(entry) != unit}


def _number_columns(survey: Survey, plan: Plan) -> dict[int, _NumberColumn]:
    """The numeric fields that may need another notation. A table of plain numbers has none."""

    def may_hold_amounts(field: int) -> bool:
        if plan.spelling.decimal_mark or plan.attributes[field].notation.measure == "amount":
            return True
        cells_decide_notation = field in plan.inferred or field in plan.measured
        return cells_decide_notation or field == plan.weights

    def is_numeric(field: int) -> bool:
        return plan.attributes[field].kind == "continuous" and plan.attributes[field].notation.is_numeric

    # The source reads plain numbers by itself. Those such as "$5" or "1,200.50" are left among its words.
    words = {}
    for field in filter(is_numeric, survey.tallies):
        if may_hold_amounts(field) or plan.attributes[field].notation.decimal_mark == ",":
            words[field] = _numbers_among_words(survey.tallies[field], plan, field)
    are_all_plain = not any(words.values()) and not may_have_commas(survey, plan)
    if are_all_plain:
        return {}
    read = survey.marked_numbers()
    return {
        field: _NumberColumn(
            plan.attributes[field], read.get(field, ()), words.get(field, ()), may_hold_amounts(field)
        )
        for field in sorted(filter(is_numeric, read.keys() | words.keys()))
    }


def _numbers_among_words(tally: FieldTally, plan: Plan, field: int) -> list[Entry]:
    """An entry for each shape of number, such as $5 or 1,200.50, that the source has left unread in a field.

    If the cells decide the field's type, those in another unit than the rest are left out, as faults.
    """
    shapes = by_shape(without_words(tally.entries, plan.attributes[field].notation.unknown))
    numbers = list(filter(is_written_number, shapes))
    if field not in plan.inferred or not numbers:
        return numbers
    strays = in_another_unit(numbers, tally.numbers)
    return [entry for entry in numbers if entry not in strays]


class _MarkChooser:
    """Chooses each column's decimal mark, in the light of all the table's numeric `columns`."""

    def __init__(
        self, survey: Survey, columns: Mapping[int, _NumberColumn], given: DecimalMark | None, training: bool
    ) -> None:
        self._survey = survey
        self._given = given
        self._training = training
        self._signs = {sign for column in columns.values() for sign in column.signs}
        self._unforeseen: list[tuple[_NumberColumn, DecimalMark]] = []

    def mark_of(self, column: _NumberColumn) -> DecimalMark:
        """The column's decimal mark, or an error if its numbers disagree or stay in doubt."""
        stored = column.attribute.notation
        if self._given:
            return column.own_mark() or self._given
        if stored.measure == "amount":
            return stored.decimal_mark
        if stored.decimal_mark == ",":
            return column.own_mark() or ","
        mark = self._mark_from_cells(column)
        self._unforeseen.append((column, mark))
        return mark

    def _mark_from_cells(self, column: _NumberColumn) -> DecimalMark:
        """The mark that a column's own numbers show, or else the one that the rest of the table suggests."""
        mark = column.own_mark()
        comma = column.first_with(_Sign.COMMA, _Sign.DOUBTFUL_COMMA)
        point = column.first_with(_Sign.POINT, _Sign.DOUBTFUL_POINT)
        # As 1.200 is a plain number too, only an amount beside it shows that its point parts thousands.
        is_settled = mark == "." or (mark == "," and column.has_amount())
        if comma and point and not (is_settled and column.may_hold_amounts):
            raise self._ambiguous(column, comma, "the column's other numbers have a point")
        if mark:
            return mark
        if comma:
            return self._mark_beside_doubtful_comma(column, comma)
        if point:
            return self._mark_beside_doubtful_point(column, point)
        is_amount_among_commas = column.needs_amounts(".") and _Sign.COMMA in self._signs
        return "," if is_amount_among_commas else "."

    def _mark_beside_doubtful_comma(self, column: _NumberColumn, number: Entry) -> DecimalMark:
        """The mark of a column whose only marks are as in 6,400."""
        table_has_commas = _Sign.COMMA in self._signs
        table_has_points = not self._signs.isdisjoint((_Sign.POINT, _Sign.DOUBTFUL_POINT))
        if column.is_english_money():
            if not table_has_commas:
                return "."
        elif (table_has_commas or self._survey.expects_decimal_commas) and not table_has_points:
            return ","
        raise self._ambiguous(column, number, "its comma may mark decimals or thousands")

    def _mark_beside_doubtful_point(self, column: _NumberColumn, number: Entry) -> DecimalMark:
        """The mark of a column whose only marks are as in 6.400."""
        if _Sign.COMMA in self._signs:
            raise self._ambiguous(column, number, "other columns have decimal commas, so it may be thousands")
        if column.is_continental_money() and _Sign.POINT not in self._signs:
            raise self._ambiguous(column, number, "its point may mark decimals or thousands")
        return "."

    def _ambiguous(self, column: _NumberColumn, number: Entry, reason: str) -> InputError:
        """The error for a number whose decimal mark cannot be told."""
        cause = f"{shown(number)} in {quoted(column.attribute.name)} is ambiguous: {reason}"
        remedy = "Write one decimal mark, or say which it is with " + parameter("decimal_mark") + "."
        if self._training and column.may_hold_amounts:
            remedy += " If the cells are labels, name the column with " + parameter("discrete") + "."
        return self._survey.refusal(Problem(number.first, cause, remedy))

    def report(self, notify: Notify) -> None:
        """Says where a mark was chosen that neither the user nor a stored model had named."""
        comma = self._first_read_with(",", _Sign.COMMA, _Sign.DOUBTFUL_COMMA)
        point = self._first_read_with(".", _Sign.DOUBTFUL_POINT)
        thousands = self._first_read_with(".", _Sign.DOUBTFUL_COMMA)
        if comma:
            notify(note(self._reading(comma, "the comma", "a decimal mark")))
        if thousands:
            notify(note(self._reading(thousands, "the comma", "a thousands separator")))
        if point and self._survey.expects_decimal_commas and _Sign.POINT not in self._signs:
            advice = " If it marks thousands, give " + parameter("decimal_mark", ",") + " to say so."
            notify(warning(self._reading(point, "the point", "a decimal mark") + advice))

    def _first_read_with(self, mark: DecimalMark, *signs: _Sign) -> Entry | None:
        """The first number with one of these signs, in the columns for which `mark` was chosen."""
        firsts = (column.first_with(*signs) for column, chosen in self._unforeseen if chosen == mark)
        return min(filter(None, firsts), key=lambda entry: entry.first, default=None)

    def _reading(self, number: Entry, character: str, meaning: str) -> str:
        """A sentence that says what a character in this number is taken to mean."""
        place = self._survey.place(number.first)
        return f"{place}{character} in numbers such as {shown(number)} is read as {meaning}."


def _text(number: Entry) -> str:
    """A number's text, without the period that may close a row."""
    return value_name(number.cell).removesuffix(".")


def _sign_of(text: str) -> _Sign | None:
    """What the text of a number tells of the decimal mark, if anything."""
    if "." not in text and "," not in text:
        return None
    amount = split_amount(text)
    if amount is None:  # It has an exponent.
        return _Sign.COMMA if "," in text else _Sign.POINT
    if amount_number(amount, ",") is None:
        return _Sign.POINT
    if amount_number(amount, ".") is None:
        return _Sign.COMMA
    return _Sign.DOUBTFUL_COMMA if "," in text else _Sign.DOUBTFUL_POINT
