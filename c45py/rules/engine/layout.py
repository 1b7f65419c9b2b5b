"""How rules lie in memory. `case_index.pxd` declares the same record for compiled code."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from c45py.data.table import Integers

CONDITION = np.dtype(
    [
        ("kind", "i4"),
        ("attribute", "i4"),
        ("branch", "i4"),
        ("subset", "i4"),  # where a subset test's map starts in `subsets`
        ("n_values", "i4"),  # the length of that map
        ("threshold", "f4"),
    ]
)
Conditions = np.ndarray[Any, np.dtype[np.void]]
Subsets = np.ndarray[Any, np.dtype[np.int16]]
Flags = np.ndarray[Any, np.dtype[np.bool_]]
BitSets = np.ndarray[Any, np.dtype[np.uint64]]
"""A row for each set of cases. Case i is bit i % 64 of word i // 64."""


class PackedRules(NamedTuple):
    conditions: Conditions
    """The conditions of the first rule, then those of the second, and so on."""
    subsets: Subsets
    """For each subset test, the branch of each of the attribute's values."""
    starts: Integers
    """Where each rule's conditions start, and at the end their total number."""
    can_fire: Flags
