"""Reads the two kinds of header in which Orange's files declare their columns' types and roles.

One has three rows: the names, the types, and flags such as ``class``. The other has one row, with letters
before a ``#`` in each name, as in ``cD#species``.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from c45py.data.files.declared_roles import DeclaredRoles
from c45py.data.files.sheet import Row, Sheet
from c45py.data.files.source import suffix_of
from c45py.data.limits import checked_values
from c45py.errors import InputError
from c45py.phrases import parameter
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
# A small letter for the role, a capital for the type, or both in either order. Then a #, and the name.
_FLAGGED_NAME = re.compile(r"(?s)(?P<flags>[cmiw][CDST]?|[CDST][cmiw]?)#(?P<name>\S.*)")
_WORD = r"(?:\\ |\S)+"  # Anything but white space, which may hold a space after a backslash.
_UNKNOWN_MARKS = frozenset({b"~", b".", b"nan", b"NA"})
_CASES_COMPARED = 40
_FIRST_CELLS_JUDGED = 100


class _Declaration(NamedTuple):
    """What the header says of one column. An empty type or role was not given."""

    type: str = ""
    role: str = ""
    values: tuple[str, ...] = ()


class OrangeHeader(NamedTuple):
    """A header of Orange's: the columns' names without any flags, and what it declares of each."""

    names: list[str]
    declarations: list[_Declaration]
    row: Row
    """The row of names, lengthened to the end of the whole header."""

    def applied_to(self, sheet: Sheet) -> Sheet:
        """The sheet with this header's lists of values and roles, and with its cases starting after it."""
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
        """The values that the header lists for this column. Too many, or a repeated one, are refused."""
        try:
            return checked_values(self.declarations[field].values, f"values of {quoted(self.names[field])}")
        except InputError as fault:
            row_of_types = sheet.text.line_end(self.row.start)
            raise sheet.text.error(row_of_types, fault.cause, fault.remedy) from None

    def _roles(self, sheet: Sheet) -> DeclaredRoles:
        """Group the named columns by the role that the header gives each, or else by its type."""
        fields: defaultdict[str, list[int]] = defaultdict(list)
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
    may_have_flags = sheet.header_is_guessed and known_names.isdisjoint(flagged)
    if may_have_flags and _are_surely_flags(sheet, flagged):
        declarations = [_declared_by_flags(name) for name in names]
        return OrangeHeader([without_flags(name) for name in names], declarations, header)
    return None


def without_flags(name: str) -> str:
    """A column's name without any letters that stand before a ``#`` as Orange's flags."""
    flagged = _FLAGGED_NAME.fullmatch(name)
    return flagged["name"] if flagged else name


def _are_surely_flags(sheet: Sheet, flagged_names: list[str]) -> bool:
    """Whether the letters before the # in these names are Orange's flags, and not part of the names.

    In a file with Orange's suffix they are. Elsewhere D#5, or a lone C#Developer, may mean just that.
    """
    if suffix_of(sheet.path) == ".tab":
        return bool(flagged_names)
    flagged_words = [name for name in flagged_names if without_flags(name)[0].isalpha()]
    return len(flagged_words) > 1 or any(not name.startswith("C#") for name in flagged_words)


def _declared_by_flags(name: str) -> _Declaration:
    """What the letters before a name declare: a capital is its type, and a small letter its role."""
    flagged = _FLAGGED_NAME.fullmatch(name)
    letters = flagged["flags"] if flagged else ""
    declaration = _Declaration()
    for letter in letters:
        if letter.isupper():
            declaration = declaration._replace(type=_TYPES[letter.lower()])
        else:
            declaration = declaration._replace(role=_ROLES[letter])
    return declaration


def _three_row_header(sheet: Sheet, header: Row, names: list[str]) -> OrangeHeader | None:
    """Read the `header` and the two rows under it as Orange's names, types and flags, if they are that."""
    width = len(names)
    types_row = sheet.row_at(header.end)
    if types_row is None or len(types_row.fields) > width or not _may_be_types(sheet, types_row):
        return None
    types = _cells(sheet, types_row, width)
    flags_row = _flags_row(sheet, types_row, width)
    flags = _cells(sheet, flags_row, width)

    cases = sheet._replace(start=flags_row.end)
    has_line_of_flags = flags_row.end > types_row.end  # Even a blank one.
    if not _are_declarations(cases, types, flags, has_line_of_flags) or _recur_in_cases(cases, types):
        return None
    _check_cells(sheet, types_row, types, flags_row, flags)
    declarations = [_declared_by_cells(*cells) for cells in zip(types, flags, strict=True)]
    return OrangeHeader(names, declarations, header._replace(end=flags_row.end))


def _may_be_types(sheet: Sheet, row: Row) -> bool:
    """Whether most of the row's first cells could be types. This settles a wide table of numbers quickly."""
    cells = [sheet.text_of(field).lower() for field in row.fields[:_FIRST_CELLS_JUDGED]]
    return len(list(filter(_is_type, cells))) > len(cells) / 2


def _flags_row(sheet: Sheet, types_row: Row, width: int) -> Row:
    """The row of flags that follows the row of types.

    If its line is blank or missing, the result has no fields, and spans whatever lies before the first case.
    """
    row = sheet.row_at(types_row.end)
    if row is None:
        return Row(start=types_row.end, fields=[], end=len(sheet.text.content))
    cells = sheet.texts(row)
    follows_at_once = row.start == types_row.end
    could_be_flags = follows_at_once and all(map(_are_flags, cells))
    if len(cells) <= width and (could_be_flags or _spell_out_a_role(cells)):
        return row
    return Row(start=types_row.end, fields=[], end=row.start)


def _cells(sheet: Sheet, row: Row, width: int) -> list[str]:
    """The row's texts, filled up to `width` with empty ones. A word such as Class is put in small letters."""
    cells = []
    for text in sheet.texts(row):
        is_keyword = len(text) > 1 and (text.lower() in _TYPES or text.lower() in _ROLES)
        cells.append(text.lower() if is_keyword else text)
    return cells + [""] * (width - len(cells))


def _words(cell: str) -> list[str]:
    """The words of a cell. A backslash keeps the space after it within a word."""
    return [word.replace("\\ ", " ") for word in re.findall(_WORD, cell)]


def _is_type(cell: str) -> bool:
    """Whether the cell is empty, names a type, or lists values."""
    return not cell or cell in _TYPES or len(_words(cell)) > 1


def _are_flags(cell: str) -> bool:
    """Whether the cell holds nothing but roles, and notes of the form key=value."""
    return all(word in _ROLES or "=" in word[1:] for word in _words(cell))


def _spell_out_a_role(cells: list[str]) -> bool:
    """Whether one of these cells gives a role as a whole word, such as ``class``, and not as a letter."""
    flag_cells = [cell.lower() for cell in cells if _are_flags(cell.lower())]
    return any(len(word) > 1 and word in _ROLES for cell in flag_cells for word in _words(cell))


def _are_declarations(cases: Sheet, types: list[str], flags: list[str], has_line_of_flags: bool) -> bool:
    """Whether two rows look enough like Orange's types and flags, and not like cases of one-letter codes.

    A whole word such as ``class`` or ``discrete`` is strong evidence, and its letter is weak. Where the user
    has named the header's line, only whole words count.
    """
    may_guess = cases.header_is_guessed
    keywords = [cell for cell in types if cell in _TYPES]
    is_well_formed = all(map(_is_type, types)) and all(map(_are_flags, flags))
    if _spell_out_a_role(flags):
        are_mostly_keywords = len(keywords) > len(types) / 2
        return is_well_formed or (may_guess and are_mostly_keywords)
    if not keywords or not is_well_formed:
        return False

    has_only_keywords = len(types) > 1 and len(keywords) == len(types)
    if not has_line_of_flags and not has_only_keywords:  # A blank line of flags may have been dropped.
        return False
    spells_out_type = any(len(keyword) > 1 for keyword in keywords)
    if spells_out_type:
        return True
    return may_guess and _letters_suffice(cases.path, flags, has_line_of_flags, has_only_keywords)


def _letters_suffice(path: str, flags: list[str], has_line_of_flags: bool, has_only_keywords: bool) -> bool:
    """Whether a header whose types and flags are mere letters, such as c and d, is still surely Orange's.

    `has_only_keywords` says that every column has such a letter for its type.
    """
    has_oranges_suffix = suffix_of(path) == ".tab"
    if not has_line_of_flags:
        return has_oranges_suffix
    if any(flags):
        return not all(flags)  # A case would fill every column.
    return has_only_keywords or has_oranges_suffix


def _check_cells(sheet: Sheet, types_row: Row, types: list[str], flags_row: Row, flags: list[str]) -> None:
    """Refuse a header of Orange's that has a cell which is no type, or no flag."""
    if_cases = " If these rows are cases, name the header's line with " + parameter("header_line") + "."
    for type_cell, flags_cell in zip(types, flags, strict=True):
        if not _is_type(type_cell):
            cause = f"the row seems to hold Orange's types, but {quoted(type_cell)} is none"
            remedy = "Write continuous, discrete, string, time or a list of values."
            raise sheet.text.error(types_row.start, cause, remedy + if_cases)
        if not _are_flags(flags_cell):
            cause = f"the row seems to hold Orange's flags, but {quoted(flags_cell)} is none"
            remedy = "Write class, meta, weight or ignore."
            raise sheet.text.error(flags_row.start, cause, remedy + if_cases)


def _recur_in_cases(cases: Sheet, types: list[str]) -> bool:
    """Whether most of the supposed types also stand in their columns among the first cases, as values do."""
    types_by_field = {(field, cell) for field, cell in enumerate(types) if cell}
    cells_by_field: set[tuple[int, str]] = set()
    for row in cases.first_rows(_CASES_COMPARED):
        if cases.header and row.fields == cases.header.fields:  # Another file was joined on here.
            break
        cells_by_field.update(enumerate(cases.texts(row)))
    return len(types_by_field & cells_by_field) > len(types_by_field) / 2


def _declared_by_cells(type_cell: str, flags_cell: str) -> _Declaration:
    """What a column's cells in the rows of types and of flags declare."""
    roles = [_ROLES[word] for word in _words(flags_cell) if word in _ROLES]
    first_role = roles[0] if roles else ""
    role = "ignored" if "ignored" in roles else first_role
    if type_cell in _TYPES:
        return _Declaration(_TYPES[type_cell], role)
    return _Declaration(role=role, values=tuple(_words(type_cell)))
