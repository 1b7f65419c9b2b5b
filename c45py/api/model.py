"""A fitted tree, as users hold it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from c45py.api.dataset import Dataset, Names
from c45py.api.messages import reading_files
from c45py.atomic import write_atomically
from c45py.data.files.load import read_cases
from c45py.data.frames.columns import as_frame
from c45py.data.frames.read import case_values, frame_of_table
from c45py.data.schema import Schema
from c45py.data.table import Floats
from c45py.errors import InputError, OptionError, warn
from c45py.export.dot import dot_text
from c45py.export.formats import check_depth, export
from c45py.export.leaf_rules import rules_text
from c45py.export.picture import notebook_html
from c45py.export.python import python_text
from c45py.report.tree_text import tree_text
from c45py.tree.explanation import Explanation, explain
from c45py.tree.files.saved import load_tree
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

    def explain(self, case: Any) -> Explanation:
        """The way that one case takes. It is a dictionary, a list of values, or a table with one row."""
        is_list = isinstance(case, (list, tuple)) and not any(isinstance(c, dict) or np.ndim(c) for c in case)
        values = self._values(
            [case] if is_list or (isinstance(case, np.ndarray) and case.ndim == 1) else case
        )
        if len(values) != 1:
            raise InputError(f"explain takes one case, not {len(values):,}", "Call it for each of them.")
        return explain(self._tree, values)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tree and its schema as JSON, which `load` reads."""
        if os.fspath(path).endswith(".tree"):
            raise OptionError("a .tree file is the command's own format", "End the name in .json.", path)
        write_atomically(path, encode_json(self._tree))

    def export(self, path: str | os.PathLike[str], max_depth: int | None = None) -> None:
        """Write the format that the suffix names: .dot, .svg, .png, .json, .py, or .txt for rules.

        `max_depth` limits the first three. Without it, a picture shows the levels that hold 100 nodes.
        """
        export(self._tree, path, max_depth, lambda note: warn(f"{note} Choose another with max_depth."))

    def to_dot(self, max_depth: int | None = None) -> str:
        """The tree in Graphviz's language, down to `max_depth`."""
        return dot_text(self._tree, check_depth(max_depth))

    def to_python(self) -> str:
        """The source of a standalone module with ``predict(case)`` and ``predict_proba(case)``."""
        return python_text(self._tree)

    def to_rules(self) -> str:
        """One if-then rule for each leaf."""
        return rules_text(self._tree)

    def _values(self, cases: Any) -> Floats:
        if isinstance(cases, (str, os.PathLike)):
            with reading_files() as notify:
                return read_cases(cases, self.schema, notify, jobs=None).values
        if isinstance(cases, Dataset) and cases.schema.attributes == self.schema.attributes:
            return cases._table.values
        frame = frame_of_table(cases._table) if isinstance(cases, Dataset) else as_frame(cases)
        return case_values(frame, self.schema.attributes, tested_attributes(self._tree), jobs=None)


def load(path: str | os.PathLike[str]) -> Model:
    """Read a JSON model, or a ``STEM.tree`` file from ``c45`` or Release 8. No code in a file is run.

    A tree file needs the ``STEM.names`` or ``STEM.schema.json`` that lies beside it.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise OptionError(f"the path is of the type {type(path).__name__}", "Give a file's name.")
    with reading_files() as notify:
        return Model(load_tree(os.fspath(path), notify))
