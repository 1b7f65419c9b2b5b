"""The form "Try a case", with a field for each tested attribute."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from string import Template

from c45py.data.cells import float32, unknown_codes
from c45py.data.notations import notated_number
from c45py.data.schema import Attribute, Notation, Schema, value_names
from c45py.export.page.markup import asset

_INPUTS = {
    "plain": 'type="number" step="any" placeholder="unknown"',
    "amount": 'type="number" step="any" placeholder="unknown"',
    "date": 'type="date" max="9999-12-31"',
    "timestamp": 'type="datetime-local" step="1" max="9999-12-31T23:59:59"',
    "time": 'type="time" step="1"',
    "duration": 'type="text" placeholder="hours:minutes:seconds"',
}


def form_html(schema: Schema, columns: Iterable[int]) -> str:
    """`schema` is a `shown_schema`. The fields are in the order of `columns`."""
    fields = "".join(_field(column, schema.attributes[column]) for column in columns)
    return Template(asset("form.html")).substitute(fields=fields)


def _field(column: int, attribute: Attribute) -> str:
    notation = attribute.notation
    identity = f'id="column-{column}" data-column="{column}"'
    if choices := value_names(attribute):
        options = "".join(f'<option value="{at}">{escape(name)}</option>' for at, name in enumerate(choices))
        control = f'<select {identity}><option value="">(unknown)</option>{options}</select>'
    else:
        codes = _codes_for_unknown(notation)
        reading = f'data-measure="{notation.measure}" data-origin="{notation.origin}"'
        control = (
            f'<input {identity} {_INPUTS[notation.measure]} {reading} data-unknown="{json.dumps(codes)}">'
        )
    unit = "UTC, if it has a zone" if notation.measure == "timestamp" else notation.unit
    hint = f" <small>({escape(unit)})</small>" if unit else ""
    return f'<div><label for="column-{column}">{escape(attribute.name)}{hint}</label>{control}</div>\n'


def _codes_for_unknown(notation: Notation) -> list[float]:
    """The words for an unknown value that the field can hold, such as -999 or 9999-12-31, as its numbers."""
    if notation.is_numeric:
        return sorted(code for code in unknown_codes(notation.unknown) if math.isfinite(code))
    literal = replace(notation, unknown=())
    numbers = [notated_number(word, literal) for word in notation.unknown]
    return [float32(number) for number in numbers if number is not None and math.isfinite(number)]
