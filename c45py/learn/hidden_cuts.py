"""Warns when Release 8's two rules about cuts hide cuts that may matter. `all_cuts` lifts both rules."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from c45py.data.schema import Attribute
from c45py.data.sparse import SparseValues, Values
from c45py.data.survey import MOST_NAMED
from c45py.engine.scoring.hidden_cuts import Finding, survey_dense, survey_sparse
from c45py.learn.options import Options
from c45py.notices import Notify, warning
from c45py.phrases import parameter
from c45py.wording import quoted_list

_CAUSES = {
    Finding.CLOSE_VALUES: "many values of {} lie within 0.00001 of the next, so no cut between them is tried",
    Finding.RARE_VALUES: "every cut of {} leaves too few cases on one side, so none is tried",
}


def warn_of_hidden_cuts(
    attributes: Sequence[Attribute], values: Values, n_classes: int, options: Options, notify: Notify
) -> None:
    """One warning for the whole training data. Call it once a run, not for each fold or tree."""
    if options.all_cuts or options.textbook:
        return
    continuous = np.array([attribute.kind == "continuous" for attribute in attributes], bool)
    survey = survey_sparse if isinstance(values, SparseValues) else survey_dense
    findings = survey(values, continuous, n_classes, options.min_cases_or_default)
    causes = [
        cause.format(quoted_list([attributes[column].name for column in columns], MOST_NAMED))
        for finding, cause in _CAUSES.items()
        if (columns := np.flatnonzero(findings & int(finding)).tolist())
    ]
    if causes:
        notify(warning(", and ".join(causes) + ". Try every cut with " + parameter("all_cuts", True) + "."))
