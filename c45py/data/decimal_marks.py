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
from c45py.data.schema import Attribute, Notation, holds_numbers
from c45py.data.shapes import by_shape, count_cells, is_text_without_digits, shown, without_words
from c45py.data.spelling import DecimalMark
from c45py.data.survey import Entry, FieldTally, Problem, Survey, may_have_commas
from c45py.errors import InputError
from c45py.notices import Notify, note, warning
from c45py.phrases import parameter
from c45py.wording import quoted

# Where these are the currency, a point between digits often parts thousands.
_UNITS_OF_COMMA_COUNTRIES = ("€", "R$", "₺", "₽", "₫", "₴")


class _Clue(enum.Enum):
    """What one number tells of its column's decimal mark."""

    POINT = enum.auto()
    """It can be read only with a decimal point, as 1.5 and 1,250.40 can."""
    COMMA = enum.auto()
    """It can be read only with a decimal comma, as 1,5 and 1.250,40 can."""
    DOUBTFUL_POINT = enum.auto()
    """Its point may mark decimals or thousands, as in 6.400."""
    DOUBTFUL_COMMA = enum.auto()
    """Its comma may mark decimals or thousands, as in 6,400."""


class _NumberColumn:
    """The ways in which one field's numbers are written.

    `read` are examples of those that the source has read by itself, and `words` of the others.
    Unless it `may_hold_amounts`, its numbers have no thousands separators.
    """

    def __init__(
        self, attribute: Attribute, read: Sequence[Entry], words: Sequence[Entry], may_hold_amounts: bool
    ) -> None:
        """Gathers the numbers in their order in the source, and the first that gives each kind of clue."""
        self.attribute = attribute
        self.read = read
        self.may_hold_amounts = may_hold_amounts
        self.numbers = sorted([*read, *filter(is_written_number, words)], key=lambda entry: entry.first)
        self.clues: dict[_Clue, Entry] = {}
        for entry in self.numbers:
            clue = _clue_in(_text(entry))
            if clue is not None:
                self.clues.setdefault(clue, entry)

    def first_with(self, *clues: _Clue) -> Entry | None:
        """The first number that gives one of these clues to the decimal mark, if any does."""
        found = [self.clues[clue] for clue in clues if clue in self.clues]
        return min(found, key=lambda entry: entry.first, default=None)

    def own_mark(self) -> DecimalMark | None:
        """The decimal mark that its numbers prove. None if they prove neither, or both."""
        proves_point = _Clue.POINT in self.clues
        proves_comma = _Clue.COMMA in self.clues
        if proves_point == proves_comma:
            return None
        return "." if proves_point else ","

    def amounts(self) -> list[tuple[Amount, Entry]]:
        """Each number's sign, digits and unit, with its entry. Numbers with an exponent are left out."""
        split = ((split_amount(_text(entry)), entry) for entry in self.numbers)
        return [(amount, entry) for amount, entry in split if amount is not None]

    def has_amount(self) -> bool:
        """Whether some number has a unit, brackets or thousands, whichever its decimal mark is."""
        return any(not NUMBER.fullmatch(_text(entry).replace(",", ".")) for entry in self.numbers)

    def is_english_money(self) -> bool:
        """Whether it is written as in $1,200 or (1,200), where a comma parts thousands."""
        for amount, entry in self.amounts():
            text = _text(entry).lstrip("+- ")
            has_english_unit = amount.unit not in ("", "%", *_UNITS_OF_COMMA_COUNTRIES)
            starts_with_english_unit = has_english_unit and text.startswith(amount.unit)
            if starts_with_english_unit or text.startswith("("):
                return True
        return False

    def is_continental_money(self) -> bool:
        """Whether its currency is one whose users part thousands with a point."""
        return any(amount.unit in _UNITS_OF_COMMA_COUNTRIES for amount, _ in self.amounts())

    def needs_amounts(self, mark: DecimalMark) -> bool:
        """Whether, under this decimal mark, some number is no plain one and must be read as an amount."""
        other_mark = "," if mark == "." else "."
        for _, entry in self.amounts():
            text = _text(entry).replace("\N{MINUS SIGN}", "-")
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
        """Whether the source has read some number otherwise than `notation` does.

        The source takes every point or comma for a decimal mark, and so reads 6,400 as 6.4.
        """
        without_unknowns = replace(notation, unknown=())
        for text in map(_text, self.read):
            as_source_read_it = cell_number(text.replace(",", "."))
            if as_source_read_it != notated_number(text, without_unknowns):
                return True
        return False


def with_decimal_marks(survey: Survey, plan: Plan, training: bool, notify: Notify) -> Plan:
    """`plan`, with each numeric field's decimal mark, and its unit if it holds amounts.

    A field whose numbers the source has misread is marked `as_text`, to be surveyed again.
    """
    columns = _number_columns(survey, plan)
    marks = _MarkChooser(survey, columns, plan.spelling.decimal_mark, training)
    changed = {}
    misread = set()
    for field, column in columns.items():
        notation = column.notation(marks.mark_of(column))
        stored = column.attribute.notation
        has_other_mark = notation.decimal_mark != stored.decimal_mark  # Equality ignores the mark.
        if notation != stored or has_other_mark:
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
    if amount is None:  # It may still be a number with an exponent.
        return bool(NUMBER.fullmatch(text.replace(",", ".")))
    return amount_number(amount, ".") is not None or amount_number(amount, ",") is not None


def unit_of(entry: Entry) -> str:
    """A cell's currency sign or percent sign, if it is an amount that has one."""
    amount = split_amount(value_name(entry.cell))
    return "" if amount is None else amount.unit


def commonest_unit(numbers: Sequence[Entry]) -> str:
    """The currency sign or percent sign that the most cells have, or the empty text if none has one."""
    counts: Counter[str] = Counter()
    for entry in numbers:
        counts[unit_of(entry)] += entry.times
    del counts[""]
    return max(sorted(counts), key=lambda unit: counts[unit], default="")  # Sorting settles ties.


def in_another_unit(numbers: Sequence[Entry], other_numbers: int) -> set[Entry]:
    """The `numbers` that disagree with the rest: in another currency, or a few percentages among others.

    The column also has `other_numbers` cells that hold plain numbers.
    """
    unit = commonest_unit(numbers)
    with_unit = [entry for entry in numbers if unit_of(entry)]
    without_unit = other_numbers + count_cells(numbers) - count_cells(with_unit)
    are_few_percentages = unit == "%" and without_unit > count_cells(with_unit)
    if are_few_percentages:
        return set(with_unit)
    return {entry for entry in with_unit if unit_of(entry) != unit}


def _number_columns(survey: Survey, plan: Plan) -> dict[int, _NumberColumn]:
    """By field, the numeric columns that may need another notation. A table of plain numbers has none."""
    # The source reads plain numbers by itself. Those such as "$5" or "1,200.50" are left among its words.
    words = {}
    for field, tally in survey.tallies.items():
        attribute = plan.attributes[field]
        if not holds_numbers(attribute):
            continue
        if _may_hold_amounts(plan, field) or attribute.notation.decimal_mark == ",":
            words[field] = _numbers_among_words(tally, plan, field)
    are_all_plain = not any(words.values()) and not may_have_commas(survey, plan)
    if are_all_plain:
        return {}
    read = survey.marked_numbers()
    columns = {}
    for field in sorted(read.keys() | words.keys()):
        attribute = plan.attributes[field]
        if holds_numbers(attribute):
            columns[field] = _NumberColumn(
                attribute, read.get(field, ()), words.get(field, ()), _may_hold_amounts(plan, field)
            )
    return columns


def _may_hold_amounts(plan: Plan, field: int) -> bool:
    """Whether a numeric field may have cells such as $1,200. One that is declared as plain may not.

    But any field may if the user has given the decimal mark.
    """
    if plan.spelling.decimal_mark or plan.attributes[field].notation.measure == "amount":
        return True
    cells_decide_notation = field in plan.inferred or field in plan.measured
    return cells_decide_notation or field == plan.weights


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
    """Chooses each column's decimal mark, in the light of all the table's numeric `columns`.

    `given` is the mark that the user has named, if any.
    """

    def __init__(
        self, survey: Survey, columns: Mapping[int, _NumberColumn], given: DecimalMark | None, training: bool
    ) -> None:
        self._survey = survey
        self._given = given
        self._training = training
        self._table_clues = {clue for column in columns.values() for clue in column.clues}
        self._chosen_by_cells: list[tuple[_NumberColumn, DecimalMark]] = []

    def mark_of(self, column: _NumberColumn) -> DecimalMark:
        """The column's decimal mark, or an error if its numbers disagree or stay in doubt.

        A mark that neither the user nor a stored model had named is remembered for `report`.
        """
        stored = column.attribute.notation
        if self._given:
            return column.own_mark() or self._given
        if stored.measure == "amount":
            return stored.decimal_mark
        if stored.decimal_mark == ",":
            return column.own_mark() or ","
        mark = self._mark_from_cells(column)
        self._chosen_by_cells.append((column, mark))
        return mark

    def _mark_from_cells(self, column: _NumberColumn) -> DecimalMark:
        """The mark that a column's own numbers show, or else the one that the rest of the table suggests."""
        mark = column.own_mark()
        comma = column.first_with(_Clue.COMMA, _Clue.DOUBTFUL_COMMA)
        point = column.first_with(_Clue.POINT, _Clue.DOUBTFUL_POINT)
        # As 1.200 is a plain number too, only an amount beside it shows that its point parts thousands.
        is_settled = mark == "." or (mark == "," and column.has_amount())
        other_mark_parts_thousands = is_settled and column.may_hold_amounts
        if comma and point and not other_mark_parts_thousands:
            raise self._ambiguous(column, comma, "the column's other numbers have a point")
        if mark:
            return mark
        if comma:
            return self._mark_beside_doubtful_comma(column, comma)
        if point:
            return self._mark_beside_doubtful_point(column, point)
        is_amount_among_commas = column.needs_amounts(".") and _Clue.COMMA in self._table_clues
        return "," if is_amount_among_commas else "."

    def _mark_beside_doubtful_comma(self, column: _NumberColumn, number: Entry) -> DecimalMark:
        """The decimal mark of a column whose only marks are as in 6,400, or an error if nothing tells."""
        table_has_commas = _Clue.COMMA in self._table_clues
        table_has_points = not self._table_clues.isdisjoint((_Clue.POINT, _Clue.DOUBTFUL_POINT))
        table_suggests_commas = table_has_commas or self._survey.expects_decimal_commas
        is_english_money = column.is_english_money()
        if is_english_money and not table_has_commas:
            return "."
        if not is_english_money and table_suggests_commas and not table_has_points:
            return ","
        raise self._ambiguous(column, number, "its comma may mark decimals or thousands")

    def _mark_beside_doubtful_point(self, column: _NumberColumn, number: Entry) -> DecimalMark:
        """The decimal mark of a column whose only marks are as in 6.400: a point, or an error if in doubt."""
        if _Clue.COMMA in self._table_clues:
            raise self._ambiguous(column, number, "other columns have decimal commas, so it may be thousands")
        if column.is_continental_money() and _Clue.POINT not in self._table_clues:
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
        comma = self._first_read_with(",", _Clue.COMMA, _Clue.DOUBTFUL_COMMA)
        point = self._first_read_with(".", _Clue.DOUBTFUL_POINT)
        thousands = self._first_read_with(".", _Clue.DOUBTFUL_COMMA)
        if comma:
            notify(note(self._reading(comma, "the comma", "a decimal mark")))
        if thousands:
            notify(note(self._reading(thousands, "the comma", "a thousands separator")))
        points_are_unlikely = self._survey.expects_decimal_commas and _Clue.POINT not in self._table_clues
        if point and points_are_unlikely:
            advice = " If it marks thousands, give " + parameter("decimal_mark", ",") + " to say so."
            notify(warning(self._reading(point, "the point", "a decimal mark") + advice))

    def _first_read_with(self, mark: DecimalMark, *clues: _Clue) -> Entry | None:
        """The first number that gives one of these clues, in the columns whose cells led to `mark`."""
        firsts = (column.first_with(*clues) for column, chosen in self._chosen_by_cells if chosen == mark)
        return min(filter(None, firsts), key=lambda entry: entry.first, default=None)

    def _reading(self, number: Entry, character: str, meaning: str) -> str:
        """A sentence that says what a character in this number is taken to mean."""
        place = self._survey.place(number.first)
        return f"{place}{character} in numbers such as {shown(number)} is read as {meaning}."


def _text(number: Entry) -> str:
    """A number's text, without the period that may close a row."""
    return value_name(number.cell).removesuffix(".")


def _clue_in(text: str) -> _Clue | None:
    """What the text of a number tells of the decimal mark, if anything."""
    if "." not in text and "," not in text:
        return None
    amount = split_amount(text)
    if amount is None:  # It has an exponent.
        return _Clue.COMMA if "," in text else _Clue.POINT
    if amount_number(amount, ",") is None:
        return _Clue.POINT
    if amount_number(amount, ".") is None:
        return _Clue.COMMA
    # Either decimal mark can read it.
    return _Clue.DOUBTFUL_COMMA if "," in text else _Clue.DOUBTFUL_POINT
