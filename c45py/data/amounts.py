"""Reads one cell as an amount: a number with thousands separators, a currency or percent sign, or brackets.

Exported Python holds a copy of everything below the imports, so this needs only the standard library.
"""

from __future__ import annotations

import re
from typing import NamedTuple

# A sign of Unicode's currency blocks. A dollar may say whose it is, as in US$ or R$.
CURRENCY = "(?:[A-Z]{1,2}\\$|[$\xa2-\xa5\u0e3f\u20a0-\u20c0\uffe0\uffe1\uffe5\uffe6])"
# Such as -$1,200.50, $-5, 1 200,50 or 3.5%.
AMOUNT = re.compile(
    r"(?P<early_sign>[+-])? ?"
    rf"(?:(?P<unit_before>{CURRENCY}) ?)?"
    r"(?P<late_sign>[+-])?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?)"
    rf"(?: ?(?P<unit_after>{CURRENCY}|%))?"
)
# Such as (1,200), $(1,200) or (3.5)%. The groups are what stands before, inside and after the brackets.
BRACKETED = re.compile(r"([^()0-9+-]*)\(([^()+-]+)\)([^()0-9+-]*)")
# One separator parts the digits in threes, as in 1,234,567. India has 12,34,567.
GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}")


class Amount(NamedTuple):
    """The parts of an amount's text."""

    is_negative: bool
    digits: str
    """With their decimal mark and thousands separators."""
    unit: str
    """The currency sign or the percent sign, if there is one."""


def split_amount(text: str) -> Amount | None:
    """The parts of `text`, or None if it does not have the shape of an amount."""
    if not text.isascii():
        text = text.replace("\N{MINUS SIGN}", "-").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    if "(" in text:
        text = with_minus_for_brackets(text)
    parts = AMOUNT.fullmatch(text)
    if parts is None:
        return None
    early_sign, unit_before, late_sign, digits, unit_after = parts.groups()
    has_two_signs = early_sign and late_sign
    has_two_units = unit_before and unit_after
    if has_two_signs or has_two_units:
        return None
    is_negative = (early_sign or late_sign) == "-"
    return Amount(is_negative, digits, unit_before or unit_after or "")


def with_minus_for_brackets(text: str) -> str:
    """Rewrites a loss in accountants' brackets, such as $(1,200), as -$1,200. Any other text stays."""
    loss = BRACKETED.fullmatch(text)
    if loss is None:
        return text
    return "-" + "".join(part.strip() for part in loss.groups())


def amount_number(amount: Amount, decimal_mark: str) -> float | None:
    """The amount's number, or None if its digits cannot be read with this decimal mark."""
    whole, _, decimals = amount.digits.partition(decimal_mark)
    if decimals and not decimals.isdigit():
        return None
    if whole and not whole.isdigit():
        if not GROUPED.fullmatch(whole):
            return None
        separator = whole[-4]  # Every grouping ends with a separator and three digits.
        whole = whole.replace(separator, "")
    number = float(f"{whole}.{decimals}")
    return -number if amount.is_negative else number
