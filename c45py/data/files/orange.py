"""Reads the two kinds of header in which Orange's files declare their columns' types and roles.

One has three rows: the names, the types, and flags such as ``class``. The other has one row, with letters
before a ``#`` in each name, as in ``cD#species``.
"""

from __future__ import annotations

import re
from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from c45py.data.files.declared_roles import DeclaredRoles
from c45py.data.files.sheet import Row, Sheet
from c45py.data.files.source import suffix_of
from c45py.data.limits import checked_values
from c45py.errors import InputError
from c45py.wording import quoted

# Each spelling of a type or a role, with its meaning. The cells decide the type of a column of times.
_TYPES = {
    **dict.fromkeys(("c", "continuous"), "continuous"),
    **dict.fromkeys(("d", "discrete"), "discrete"),
    **dict.fromkeys(("s", "string", "text", "basket"), "text"),
    **dict.fromkeys(("t", "time"), "time"),
}
_ROLES = {
    **dict.fromkeys(("c", "class"), "class"),
    **dict.fromkeys(("m", "meta", "i", "ignore"), "ignored"),
    **dict.fromkeys(("w", "weight"), "weight"),
}
_FLAGGED_NAME = re.compile(r"(?s)(?P<flags>[cmiw][CDST]?|[CDST][cmiw]?)#(?P<name>\S.*)")
_UNKNOWN_MARKS = frozenset({b"~", b".", b"nan", b"NA"})
_CASES_COMPARED = 40


class _Declaration(NamedTuple):
    """What the header says of one column. An empty type or role was not given."""

    type: str = ""
    role: str = ""
    values: tuple[str, ...] = ()


class OrangeHeader(NamedTuple):
    names: list[str]
    declarations: list[_Declaration]
    row: Row
    """The row of names, lengthened to the end of the whole header."""

    def applied_to(self, sheet: Sheet) -> Sheet:
        """The sheet, whose columns have these names, with what the header declares of them."""
        columns = list(sheet.columns)
        for field, declaration in enumerate(self.declarations):
            if declaration.values and columns[field].kind != "ignored":
                values = self._checked_values(sheet, field)
                columns[field] = replace(columns[field], kind="discrete", values=values)
        return sheet._replace(
            start=self.row.end,
            header=self.row,
            columns=columns,
            roles=self._roles(sheet),
            unknown_marks=_UNKNOWN_MARKS,
        )

    def _checked_values(self, sheet: Sheet, field: int) -> tuple[str, ...]:
        try:
            return checked_values(self.declarations[field].values, f"values of {quoted(self.names[field])}")
        except InputError as fault:
            row_of_types = sheet.text.line_end(self.row.start)
            raise sheet.text.error(row_of_types, fault.cause, fault.remedy) from None

    def _roles(self, sheet: Sheet) -> DeclaredRoles:
        fields: dict[str, list[int]] = {
            part: [] for part in ("class", "weight", "ignored", "text", "discrete", "continuous", "time", "")
        }
        for field, declaration in enumerate(self.declarations):
            if self.names[field]:  # A role outranks a type, since it says what becomes of the column.
                fields[declaration.role or declaration.type].append(field)
        if len(fields["weight"]) > 1:
            raise sheet.text.error(self.row.start, "several columns are flagged as weights", "Flag only one.")
        return DeclaredRoles(
            outputs=tuple(fields["class"]),
            ignored=tuple(sorted(fields["ignored"] + fields["text"])),
            weights=fields["weight"][0] if fields["weight"] else None,
            discrete=tuple(fields["discrete"]),
            continuous=tuple(fields["continuous"]),
        )


def orange_header(sheet: Sheet, header: Row, names: list[str], known_names: Set[str]) -> OrangeHeader | None:
    """What the header declares, if it is one of Orange's. `known_names` are those of a model's columns."""
    three_rows = _three_row_header(sheet, header, names)
    if three_rows is not None:
        return three_rows
    flagged = [name for name in names if "#" in name and _FLAGGED_NAME.fullmatch(name)]
    # A header that the user pointed to is taken as it stands, and so are names that a model has.
    if sheet.header_is_guessed and known_names.isdisjoint(flagged) and _are_surely_flags(sheet, flagged):
        declarations = [_declared_by_flags(name) for name in names]
        return OrangeHeader([without_flags(name) for name in names], declarations, header)
    return None


def without_flags(name: str) -> str:
    """A column's name without any letters that stand before a ``#`` as Orange's flags."""
    flagged = _FLAGGED_NAME.fullmatch(name)
    return flagged["name"] if flagged else name


def _are_surely_flags(sheet: Sheet, flagged_names: list[str]) -> bool:
    """Whether some of these names has true flags. Those such as C#Developer or D#5 may mean themselves."""
    if suffix_of(sheet.path) == ".tab":
        return bool(flagged_names)
    before_words = [name for name in flagged_names if without_flags(name)[0].isalpha()]
    return len(before_words) > 1 or any(not name.startswith("C#") for name in before_words)


def _declared_by_flags(name: str) -> _Declaration:
    """What the letters before a name declare: a capital is its type, and a small letter its role."""
    flagged = _FLAGGED_NAME.fullmatch(name)
    declaration = _Declaration()
    for letter in flagged["flags"] if flagged else "":
        if letter.isupper():
            declaration = declaration._replace(type=_TYPES[letter.lower()])
        else:
            declaration = declaration._replace(role=_ROLES[letter])
    return declaration


def _three_row_header(sheet: Sheet, header: Row, names: list[str]) -> OrangeHeader | None:
    """The header, if the two lines under the names are Orange's types and flags."""
    types, types_end = _line_cells(sheet, header.end, len(names))
    if types is None or not all(map(_is_type, types)):
        return None
    flags, flags_end = _line_cells(sheet, types_end, len(names))
    if flags is None or not all(map(_are_flags, flags)):
        return None
    if not _are_declarations(sheet._replace(start=flags_end), types, flags):
        return None
    declarations = [_declared_by_cells(*cells) for cells in zip(types, flags, strict=True)]
    return OrangeHeader(names, declarations, header._replace(end=flags_end))


def _line_cells(sheet: Sheet, offset: int, width: int) -> tuple[list[str] | None, int]:
    """The `width` cells of the line at `offset`, which may be empty, and its end. None if it has more."""
    fields, end = sheet.splitter().split(offset, 2 * width)
    if not fields or any(fields[width:]):
        return None, end
    cells = [sheet.text_of(field) for field in fields[:width]]
    return cells + [""] * (width - len(cells)), end


def _words(cell: str) -> list[str]:
    """The words of a cell. A backslash keeps the space after it within a word."""
    return [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", cell)]


def _is_type(cell: str) -> bool:
    """Whether the cell is empty, names a type, or lists values."""
    return not cell or cell in _TYPES or len(_words(cell)) > 1


def _are_flags(cell: str) -> bool:
    """Whether the cell holds nothing but roles, and notes of the form key=value."""
    return all(word in _ROLES or "=" in word[1:] for word in _words(cell))


def _are_declarations(cases: Sheet, types: list[str], flags: list[str]) -> bool:
    """Whether rows that could be types and flags surely are. Cases of one-letter codes look the same."""
    names_a_type = any(cell in _TYPES for cell in types)
    flag_words = [word for cell in flags for word in _words(cell)]
    spells_out_role = any(len(word) > 1 and word in _ROLES for word in flag_words)
    spells_out_type = any(len(cell) > 1 and cell in _TYPES for cell in types)
    if not (names_a_type or spells_out_role) or _recur_in_cases(cases, types):
        return False
    if spells_out_role or spells_out_type:
        return True
    leaves_a_column_unflagged = "" in flags
    return cases.header_is_guessed and leaves_a_column_unflagged


def _recur_in_cases(cases: Sheet, types: list[str]) -> bool:
    """Whether most of the supposed types also stand in their columns among the first cases."""
    given = {(field, cell) for field, cell in enumerate(types) if cell}
    cells: set[tuple[int, str]] = set()
    for row in cases.first_rows(_CASES_COMPARED):
        if cases.header and row.fields == cases.header.fields:  # Another file was joined on here.
            break
        cells.update(enumerate(cases.texts(row)))
    return len(given & cells) > len(given) / 2


def _declared_by_cells(type_cell: str, flags_cell: str) -> _Declaration:
    """What a column's cells in the rows of types and of flags declare."""
    roles = [_ROLES[word] for word in _words(flags_cell) if word in _ROLES]
    role = "ignored" if "ignored" in roles else next(iter(roles), "")
    if type_cell in _TYPES:
        return _Declaration(_TYPES[type_cell], role)
    return _Declaration(role=role, values=tuple(_words(type_cell)))
