"""The roles that some files give their own columns, and how the user's options override them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from c45py.data.column_names import chosen_columns
from c45py.data.read_options import ReadOptions
from c45py.errors import InputError
from c45py.phrases import parameter
from c45py.wording import quoted_list

if TYPE_CHECKING:
    from c45py.data.files.parquet_file import ParquetFile
    from c45py.data.files.sheet import Sheet


class DeclaredRoles(NamedTuple):
    """What a file says of its columns, as KEEL's and Orange's do. Each entry is a column's position."""

    outputs: tuple[int, ...] = ()
    """The class, or the several labels."""
    ignored: tuple[int, ...] = ()
    weights: int | None = None
    discrete: tuple[int, ...] = ()
    """Columns that are discrete, but whose values are not listed."""
    continuous: tuple[int, ...] = ()
    """Columns that are continuous, in a kind of file whose cells would otherwise decide that."""


NO_ROLES = DeclaredRoles()


def with_declared_roles(options: ReadOptions, file: Sheet | ParquetFile, has_class: bool) -> ReadOptions:
    """The options, with the file's word added for each column of which the user said nothing."""
    roles = file.roles
    if roles == NO_ROLES:
        return options
    names = file.names

    def named_by(option: str) -> list[int]:
        return chosen_columns(getattr(options, option), names, option, file.path)

    targets = named_by("target")
    ignored = named_by("ignore")
    discrete = named_by("discrete")
    continuous = named_by("continuous")
    weights = named_by("weights")
    if has_class and not targets:
        targets = [_default_target(roles, names, weights, file.path)]
    settled = {*targets, *ignored, *discrete, *continuous, *weights, *named_by("ordered")}

    def unsettled(fields: Sequence[int]) -> list[int]:
        return [field for field in fields if field not in settled]

    ignored += unsettled(roles.ignored)
    if set(targets) & set(roles.outputs):  # One output must not be predicted from another.
        ignored += unsettled(roles.outputs)
    if roles.weights is not None:
        if weights or not has_class:
            ignored += unsettled([roles.weights])
        else:
            weights = unsettled([roles.weights])
    return options._replace(
        target=names[targets[0]] if len(targets) == 1 else options.target,
        ignore=tuple(names[field] for field in ignored),
        discrete=tuple(names[field] for field in discrete + unsettled(roles.discrete)),
        continuous=tuple(names[field] for field in continuous + unsettled(roles.continuous)),
        weights=names[weights[0]] if weights else None,
    )


def _default_target(roles: DeclaredRoles, names: Sequence[str], weights: Sequence[int], path: str) -> int:
    """The position of the class: the file's one output, or else its last column that has no other role."""
    if len(roles.outputs) > 1:
        cause = f"declares several classes: {quoted_list([names[field] for field in roles.outputs])}"
        remedy = "Choose one with " + parameter("target") + ", or learn them together with ecc45."
        raise InputError(cause, remedy, path)
    if roles.outputs:
        return roles.outputs[0]
    taken = {*roles.ignored, roles.weights, *weights}
    free = [field for field in range(len(names)) if field not in taken]
    return free[-1] if free else len(names) - 1
