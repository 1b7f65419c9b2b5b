"""A fitted tree, as users hold it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from c45py.api.cases import cases_with_classes, one_case, values_to_predict
from c45py.api.dataset import Names
from c45py.atomic import write_atomically
from c45py.data.schema import Schema
from c45py.data.sparse import Values
from c45py.errors import OptionError
from c45py.export.dot import dot_text
from c45py.export.formats import check_depth, export
from c45py.export.leaf_rules import rules_text
from c45py.export.picture import notebook_html
from c45py.export.python import python_text
from c45py.export.sql.tree import tree_sql
from c45py.learn.evaluation import Evaluation
from c45py.learn.tree_evaluation import evaluate_tree
from c45py.notices import warn
from c45py.report.tree_text import tree_text
from c45py.tree.explanation import Explanation, explain
from c45py.tree.files.tree_json import encode_json
from c45py.tree.importances import importances, tested_attributes
from c45py.tree.probabilities import Doubles, predictions, probabilities
from c45py.tree.tree import Tree
from c45py.tree.walk import Node


class Model:
    """A fitted tree, made by `fit` or `load`. It never changes, and it pickles.

    `str` gives the classic text, `len` the number of nodes, and a notebook shows its picture.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def __len__(self) -> int:
        return len(self._tree)

    def __str__(self) -> str:
        return tree_text(self._tree).rstrip("\n")

    def __repr__(self) -> str:
        return f"<Model: predicts {self.schema.target!r} with {len(self)} nodes>"

    def _repr_html_(self) -> str:
        return notebook_html(self._tree)

    @property
    def schema(self) -> Schema:
        """The attributes and classes, in the order that the tree uses."""
        return self._tree.schema

    @property
    def root(self) -> Node:
        """The first node."""
        return Node(self._tree)

    @property
    def importances(self) -> dict[str, float]:
        """Each attribute's share of the information that the tests gain. One that is never tested has 0."""
        shares = importances(self._tree).tolist()
        return {
            attribute.name: share for attribute, share in zip(self.schema.attributes, shares, strict=True)
        }

    def walk(self, max_depth: int | None = None) -> Iterator[Node]:
        """Every node down to `max_depth`, each before its children."""
        return self.root.walk(check_depth(max_depth))

    def predict(self, cases: Any) -> Names:
        """Each case's class, as text. `cases` is a file, a `Dataset` or any table that `read` takes.

        Named columns are matched by name. An unknown or unseen value goes down every branch.
        """
        return np.array(self.schema.classes, object)[predictions(self._tree, self._values(cases), None)]

    def predict_proba(self, cases: Any) -> Doubles:
        """A row of probabilities for each case, in the order of ``schema.classes``."""
        return probabilities(self._tree, self._values(cases), None)

    def evaluate(self, cases: Any, classes: Any = None) -> Evaluation:
        """The figures of ``c45 --test FILE --stats``. `cases` is anything that `predict` takes.

        The true classes are in the column ``schema.target``, unless `classes` gives them apart.
        """
        table = cases_with_classes(cases, classes, self.schema, tested_attributes(self._tree))
        return evaluate_tree(self._tree, table, None)

    def explain(self, case: Any) -> Explanation:
        """The way that one case takes. It is a dictionary, a list of values, or a table with one row."""
        return explain(self._tree, one_case(case, self.schema, tested_attributes(self._tree)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tree and its schema as JSON, which `load` reads."""
        if os.fspath(path).endswith(".tree"):
            raise OptionError("a .tree file is the command's own format", "End the name in .json.", path)
        write_atomically(path, encode_json(self._tree))

    def export(self, path: str | os.PathLike[str], max_depth: int | None = None) -> None:
        """Write what the suffix names: .svg, .png, .pdf, .dot, .json, .py, .sql, or .txt for rules.

        `max_depth` limits the first four. Without it, a picture shows the heaviest nodes that fit a screen.
        """
        export(self._tree, path, max_depth, warn)

    def to_dot(self, max_depth: int | None = None) -> str:
        """The tree in Graphviz's language, down to `max_depth`."""
        return dot_text(self._tree, check_depth(max_depth))

    def to_python(self) -> str:
        """The source of a standalone module with ``predict(case)`` and ``predict_proba(case)``."""
        return python_text(self._tree)

    def to_sql(self) -> str:
        """One ``SELECT`` that adds ``prediction`` and each class's probability to a table ``cases``."""
        return tree_sql(self._tree)

    def to_rules(self) -> str:
        """One if-then rule for each leaf."""
        return rules_text(self._tree)

    def _values(self, cases: Any) -> Values:
        return values_to_predict(cases, self.schema, tested_attributes(self._tree))


def tree_of(model: Model) -> Tree:
    """For the rest of the package. Users have no need of the arrays."""
    return model._tree
