"""Numbers and text as one dialect writes them."""

from __future__ import annotations

from c45py.export.sql.plain.dialects import SqlDialect
from c45py.export.sql.syntax import check_writable

_DIGITS_OF_A_SHARE = ".12g"


def text(value: str, dialect: SqlDialect) -> str:
    check_writable(value)
    return dialect.text(value)


def exact(number: float, dialect: SqlDialect) -> str:
    """Exactly this float64."""
    return _double(format(number, dialect.digits), dialect)


def exact_decimal(number: float, dialect: SqlDialect) -> str:
    """The same, but left a decimal in the databases where only a cast would make it a float64."""
    digits = format(number, dialect.digits)
    return digits if dialect.double else _double(digits, dialect)


def share(number: float, dialect: SqlDialect) -> str:
    """A share or a probability, as a float64 with more digits than matter."""
    return _double(format(number, _DIGITS_OF_A_SHARE), dialect)


def _double(digits: str, dialect: SqlDialect) -> str:
    digits = digits.removesuffix(".0")
    if dialect.double:
        return dialect.double.format(digits)
    return digits if "e" in digits else digits + "e0"
