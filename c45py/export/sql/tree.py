"""A tree as SQL: the plain query of one dialect, or else the portable one."""

from __future__ import annotations

from c45py.export.sql.needs import warn_of_columns, warn_of_repeated_names
from c45py.export.sql.plain.dialects import dialect_named
from c45py.export.sql.plain.frame import ADDED_COLUMNS
from c45py.export.sql.plain.tree import plain_tree_sql
from c45py.export.sql.portable.tree import portable_tree_sql
from c45py.formats import SQL
from c45py.notices import Notify, warn
from c45py.tree.importances import tested_attributes
from c45py.tree.tree import Tree


def tree_sql(tree: Tree, dialect: str | None = None, notify: Notify = warn) -> str:
    """One query over a table ``cases``. It has no closing semicolon."""
    if dialect is None:
        query = portable_tree_sql(tree)
    else:
        query = plain_tree_sql(tree, dialect_named(dialect))
        warn_of_repeated_names(tree.schema, ADDED_COLUMNS, notify)
    warn_of_columns(tree.schema, sorted(tested_attributes(tree)), notify)
    return SQL.writers["tree"].opening + query
