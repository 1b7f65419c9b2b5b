"""The names of a query's columns, within what each database allows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from c45py.data.schema import Schema
from c45py.errors import OutputError
from c45py.export.sql.plain.dialects import Names, SqlDialect
from c45py.export.sql.syntax import check_writable
from c45py.wording import quoted

_RENAME = "Rename it, and learn again."


def check_names(schema: Schema, tested: Sequence[int], dialect: SqlDialect) -> None:
    """Refuse a tested attribute whose name the database cannot have, or would take for another's."""
    rules = dialect.names
    counts = Counter(_as_compared(attribute.name, rules) for attribute in schema.attributes)
    for name in (schema.attributes[column].name for column in tested):
        check_writable(name)
        if not name:
            raise OutputError("SQL cannot name a column whose name is empty", "Name it, and learn again.")
        if rules.forbidden and (found := re.search(rules.forbidden, name)):
            cause = f"{dialect.title} does not allow the {quoted(found.group())} in the name {quoted(name)}"
            raise OutputError(cause, _RENAME)
        if not rules.cuts_long_ones and _shortened(name, rules) != name:
            cause = (
                f"{dialect.title} allows {rules.longest} {rules.unit} in a name, and {quoted(name)} has more"
            )
            raise OutputError(cause, _RENAME)
        if counts[_as_compared(name, rules)] > 1:
            difference = "in letter case" if rules.ignores_case else f"after {rules.longest} {rules.unit}"
            cause = f"{dialect.title} cannot tell {quoted(name)} from a column that differs only {difference}"
            raise OutputError(cause, "Rename one of them, and learn again.")


def probability_headings(classes: Sequence[str], rules: Names) -> list[str]:
    """A name for each class's column. A number follows one that would otherwise repeat an earlier one."""
    headings = []
    taken: set[str] = set()
    for name in classes:
        check_writable(name)
        allowed = re.sub(rules.forbidden, "_", name) if rules.forbidden else name
        heading = _fitted(allowed, "", rules)
        count = 1
        while heading.lower() in taken:
            count += 1
            heading = _fitted(allowed, f" {count}", rules)
        taken.add(heading.lower())
        headings.append(heading)
    return headings


def _fitted(name: str, ending: str, rules: Names) -> str:
    room_taken = len(rules.probability.format("") + ending)
    return rules.probability.format(_shortened(name, rules, room_taken)) + ending


def _shortened(name: str, rules: Names, room_taken: int = 0) -> str:
    if rules.longest is None:
        return name
    room = rules.longest - room_taken
    if rules.unit == "characters":
        return name[:room]
    return name.encode(errors="ignore")[:room].decode(errors="ignore")


def _as_compared(name: str, rules: Names) -> str:
    stored = _shortened(name, rules) if rules.cuts_long_ones else name
    return stored.lower() if rules.ignores_case else stored
