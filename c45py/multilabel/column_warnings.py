"""Warns of columns that would spoil an ensemble in silence."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from c45py.data.sparse import as_dense, take_columns
from c45py.data.training_warnings import FEWEST_IDENTIFIERS, NEARLY_ALL
from c45py.learn.hidden_cuts import warn_of_hidden_cuts
from c45py.learn.options import Options
from c45py.multilabel.data import MultiLabelData
from c45py.notices import Notify, warning
from c45py.phrases import parameter
from c45py.wording import quoted


def warn_of_columns(data: MultiLabelData, methods: Collection[str], options: Options, notify: Notify) -> None:
    """Call it once for a data set, and not for each fold."""
    warn_of_hidden_cuts(data.attributes, data.values, 2, options, notify)
    # A test needs branches of several cases, which an identifier has only where a bootstrap sample repeats
    # cases. Gain ratio then still marks the test down for its many branches, and plain gain does not.
    if "ecc" in methods and options.gain:
        _warn_of_identifiers(data, notify)


def _warn_of_identifiers(data: MultiLabelData, notify: Notify) -> None:
    fewest = max(FEWEST_IDENTIFIERS, NEARLY_ALL * len(data))
    for at, attribute in enumerate(data.attributes):
        if len(attribute.values) < fewest or attribute.kind != "discrete":
            continue
        column = as_dense(take_columns(data.values, [at]))
        if (values := len(np.unique(column[~np.isnan(column)]))) >= fewest:
            finding = f"{quoted(attribute.name)} has {values:,} values in {len(data):,} cases"
            effect = (
                ", an ensemble's trees will test it, and then predict new cases badly. Leave it out with "
            )
            cause = f"{finding}, so it looks like an identifier. With " + parameter("gain", True) + effect
            notify(warning(cause + parameter("ignore") + "."))
