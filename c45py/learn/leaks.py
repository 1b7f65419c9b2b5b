"""Warns of a column whose repeats put a patient's or a customer's cases on both sides of a fold."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from c45py.data.schema import Attribute
from c45py.data.table import NO_IDENTITY, Integers, Table
from c45py.learn.groups import column_identities
from c45py.notices import Notify, warning
from c45py.phrases import parameter
from c45py.wording import quoted

_SOMEONE = "patient|customer|client|subject|user|account|person|participant|member|student|household"
_THEIR_NUMBER = r"[\W_]*(id|no|nr|nbr|num|number|code|key|#)\.?"
_NAME_OF_SOMEONE = re.compile(rf"(?i:(^|[\W_])(id|({_SOMEONE})({_THEIR_NUMBER})?)$|^id[\W_])|[a-z]I[dD]$")
_FEWEST_VALUES = 5
# A tested column with no telling name needs this many values to look like an identifier.
_FEWEST_UNNAMED_VALUES = 20
_LEAST_SHARE_REPEATED = 0.1
# Agreement means nothing unless chance alone would have made this many cases disagree.
_FEWEST_BY_CHANCE = 5
# With two even classes, this is a value that gives the class of nine of its ten cases.
_LEAST_AGREEMENT = 0.6


def warn_of_leaks(cases: Table, notify: Notify) -> None:
    """Warn of the first ignored or identifier-like column that repeats and all but fixes the class."""
    for name, identities in _suspects(cases):
        if _fixes_the_class(identities, cases.classes):
            values = len(np.unique(identities[identities != NO_IDENTITY]))
            notify(
                warning(
                    f"the error is probably too low, by a leak: {quoted(name)} has {values:,} values in"
                    f" {len(cases):,} cases and all but fixes the class, so a fold is tested on cases like"
                    " those it learned from. Keep each value's cases in one fold with "
                    + parameter("groups", name)
                    + "."
                )
            )
            return


def _suspects(cases: Table) -> Iterator[tuple[str, Integers]]:
    for column, attribute in enumerate(cases.schema.attributes):
        if attribute.kind == "ignored" or _looks_like_identifier(attribute):
            identities = column_identities(cases, column)
            if identities is not None:
                yield attribute.name, identities


def _looks_like_identifier(attribute: Attribute) -> bool:
    return len(attribute.values) >= _FEWEST_UNNAMED_VALUES or bool(_NAME_OF_SOMEONE.search(attribute.name))


def _fixes_the_class(identities: Integers, classes: Integers) -> bool:
    """Whether cases with one value agree on their class far more often than any two cases do."""
    is_known = identities != NO_IDENTITY
    _, value_of, sizes = np.unique(identities[is_known], return_inverse=True, return_counts=True)
    is_repeated = sizes[value_of] > 1
    value_of, labels = value_of[is_repeated], classes[is_known][is_repeated]
    class_sizes = np.bincount(labels)
    # A column with about as many values as there are classes is a copy of the class, and names nobody.
    has_many_values = np.count_nonzero(sizes > 1) >= max(
        _FEWEST_VALUES, 2 * int(np.count_nonzero(class_sizes))
    )
    if not has_many_values or len(labels) < _LEAST_SHARE_REPEATED * len(classes):
        return False
    pairs = value_of.astype(np.int64) * len(class_sizes) + labels
    _, pair_of, alike = np.unique(pairs, return_inverse=True, return_counts=True)
    # For each case, the share of the others with its value that have another class.
    disagreeing = float(((sizes[value_of] - alike[pair_of]) / (sizes[value_of] - 1)).sum())
    by_chance = len(labels) * (1 - float(np.square(class_sizes / len(labels)).sum()))
    return by_chance >= _FEWEST_BY_CHANCE and 1 - disagreeing / by_chance >= _LEAST_AGREEMENT
