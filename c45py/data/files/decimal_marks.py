"""The scanner takes both 1.5 and 1,5 for a decimal. This refuses a mark that may group thousands."""

from __future__ import annotations

from c45py.data.files.scanner.scan import Scan, Style
from c45py.errors import InputError
from c45py.notices import Notify, note, warning
from c45py.wording import quoted


def check_decimal_marks(scan: Scan, notify: Notify) -> None:
    commas, maybe_commas = scan.examples(Style.COMMA), scan.examples(Style.GROUPING_COMMA)
    points, maybe_points = scan.examples(Style.POINT), scan.examples(Style.GROUPING_POINT)
    semicolons = scan.sheet.separator == ";"
    if not commas and not maybe_commas:
        if semicolons and maybe_points and not points:
            advice = " If it marks thousands, save the numbers without it."
            notify(warning(_note(scan, min(maybe_points.values()), "the point") + advice))
        return
    for field, offset in (maybe_commas | commas).items():
        if field in points or field in maybe_points:
            raise _ambiguous(scan, field, offset, "the column's other numbers have a point")
        # Semicolons are what spreadsheets write where the comma is the decimal mark.
        if field not in commas and (points or maybe_points or not (commas or semicolons)):
            raise _ambiguous(scan, field, offset, "its comma may mark decimals or thousands")
    for field, offset in maybe_points.items():
        if field not in points:
            raise _ambiguous(scan, field, offset, "other columns have decimal commas, so it may be thousands")
    notify(note(_note(scan, min((maybe_commas | commas).values()), "the comma")))


def _note(scan: Scan, offset: int, mark: str) -> str:
    place = scan.sheet.text.place(offset)
    return f"{place}: {mark} in numbers such as {quoted(scan.number_at(offset))} is read as a decimal mark."


def _ambiguous(scan: Scan, field: int, offset: int, reason: str) -> InputError:
    name = scan.plan.attributes[field].name if field < len(scan.plan.attributes) else "the weight"
    cause = f"{quoted(scan.number_at(offset))} in {quoted(name)} is ambiguous: {reason}"
    return scan.sheet.text.error(offset, cause, "Write one decimal mark, and no thousands separator.")
