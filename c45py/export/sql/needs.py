"""Warns of the columns that a database must hold otherwise than training's file did."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from c45py.data.schema import Attribute, Schema
from c45py.notices import Notify, warning
from c45py.wording import quoted


def warn_of_columns(schema: Schema, tested: Sequence[int], notify: Notify) -> None:
    """No query reads amounts, decimal commas or dates in a local spelling, or finds a trimmed name."""
    attributes = [schema.attributes[column] for column in tested]
    if numbers := [a.name for a in attributes if _has_written_numbers(a)]:
        notify(
            warning(
                f"the database must hold {_listed(numbers)} as numbers. SQL does not read decimal commas, "
                "thousands separators, or currency and percent signs, and SQLite misreads them in silence."
            )
        )
    if moments := [a.name for a in attributes if a.notation.pattern]:
        notify(
            warning(
                f"the database must hold {_listed(moments)} as dates or times, or in SQLite as ISO text such "
                "as 2023-05-04. SQL does not read the spelling that training had."
            )
        )
    if trimmed := [f"{quoted(a.heading)} to {quoted(a.name)}" for a in attributes if a.heading]:
        notify(
            warning(
                f"names in the header were trimmed, from {', '.join(trimmed)}. The query has the trimmed "
                "names, so rename these columns if the database took its names from that header."
            )
        )


def warn_of_repeated_names(schema: Schema, added: Iterable[str], notify: Notify) -> None:
    """`added` are the names that a query gives to its own columns."""
    own_names = {name.lower() for name in added}
    names = [*(attribute.name for attribute in schema.attributes), schema.target]
    if repeated := [name for name in names if name.lower() in own_names]:
        notify(
            warning(
                f"the query adds its own {_listed(repeated)}, ahead of any column of that name in cases. "
                "Most databases refuse a view with a name twice, unless CREATE VIEW lists other names."
            )
        )


def _has_written_numbers(attribute: Attribute) -> bool:
    notation = attribute.notation
    has_decimal_comma = notation.is_numeric and notation.decimal_mark == ","
    return not attribute.values and (has_decimal_comma or notation.measure == "amount")


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))
