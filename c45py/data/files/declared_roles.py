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
# The options by which the user says what a column is.
_OPTIONS = ("target", "weights", "groups", "ignore", "discrete", "continuous", "ordered")


def with_declared_roles(options: ReadOptions, file: Sheet | ParquetFile, has_class: bool) -> ReadOptions:
    """The options, completed by the roles that the file declares for its columns.

    Where one of the user's options names a column, the file's role for that column is passed over.
    """
    roles = file.roles
    if roles == NO_ROLES:
        return options
    names = file.names
    # By option, the positions of the columns that it names.
    asked = {
        option: chosen_columns(getattr(options, option), names, option, file.path) for option in _OPTIONS
    }
    if has_class and not asked["target"]:
        default_target = _default_target(roles, names, asked["weights"], file.path)
        asked["target"] = [default_target]
        options = options._replace(target=names[default_target])
    settled = {field for fields in asked.values() for field in fields}

    may_use_declared_weights = has_class and not asked["weights"] and roles.weights not in settled
    if may_use_declared_weights and roles.weights is not None:
        options = options._replace(weights=names[roles.weights])
    unused = _unused_columns(roles, asked["target"], may_use_declared_weights)

    def with_unsettled(option: str, declared: Sequence[int]) -> tuple[str, ...]:
        """The names of the columns that the option names, and of those `declared` that no option does."""
        fields = asked[option] + [field for field in declared if field not in settled]
        return tuple(names[field] for field in fields)

    return options._replace(
        ignore=with_unsettled("ignore", unused),
        discrete=with_unsettled("discrete", roles.discrete),
        continuous=with_unsettled("continuous", roles.continuous),
    )


def _unused_columns(roles: DeclaredRoles, target: Sequence[int], uses_weights: bool) -> list[int]:
    """The positions of the columns that the file's roles keep from being attributes, given this `target`."""
    unused = list(roles.ignored)
    target_is_an_output = not set(target).isdisjoint(roles.outputs)
    if target_is_an_output:  # One output must not be predicted from another.
        unused += roles.outputs
    if roles.weights is not None and not uses_weights:
        unused.append(roles.weights)
    return unused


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
