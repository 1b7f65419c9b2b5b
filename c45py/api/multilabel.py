"""Learning an ensemble of chains, and measuring multi-label predictions."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np

from c45py.api.keywords import ChainKeywords, lists_options
from c45py.api.multilabel_dataset import MultiLabelDataset, loaded_set, read_multilabel
from c45py.api.multilabel_ensemble import Ensemble
from c45py.api.targets import read_labels
from c45py.errors import InputError, OptionError
from c45py.learn.declarations import declarations, from_keywords
from c45py.learn.idle_options import warn_of_options
from c45py.learn.options import Options, chain_options
from c45py.multilabel import ensemble
from c45py.multilabel.data import THRESHOLD
from c45py.multilabel.files.model_file import SavedModel
from c45py.multilabel.measures import measure, unknown_labels_warning
from c45py.notices import warn
from c45py.ranges import check_jobs

if TYPE_CHECKING:
    from typing_extensions import Unpack  # Python has it from 3.11, and type checkers bring their own.


@lists_options(ChainKeywords)
def fit_ensemble(
    data: MultiLabelDataset | str | os.PathLike[str],
    *,
    method: str = "ecc",
    chains: int = 10,
    threshold: float = THRESHOLD,
    seed: int = 0,
    jobs: int | None = None,
    **options: Unpack[ChainKeywords],
) -> Ensemble:
    """Learn the ensemble that ``ecc45 --save`` learns from the same cases.

    Args:
        data: A `MultiLabelDataset`, or a path for `read_multilabel`.
        method: "ecc" for an ensemble of chains, "cc" for one chain, or "br" for binary relevance.
        chains: Their number, under "ecc".
        threshold: A label is predicted when its confidence is at least this.
        seed: Fixes the chains' orders and samples.
        jobs: The number of threads, which changes no result. The default is every core.
        options: The trees' options that ``ecc45`` has, by name, such as ``credal=True``.
    """
    allowed = chain_options()
    if refused := [name for name in options if name in declarations(Options) and name not in allowed]:
        raise OptionError(
            f"an ensemble has no option {refused[0]!r}", f"Its trees take {', '.join(allowed)}."
        )
    checked, jobs = from_keywords(Options, options), check_jobs(jobs)
    warn_of_options(checked, warn)
    loaded = loaded_set(data if isinstance(data, MultiLabelDataset) else read_multilabel(data))
    fitted = ensemble.fit_ensemble(
        loaded.data, checked, method=method, chains=chains, seed=seed, threshold=threshold, jobs=jobs
    )
    return Ensemble(SavedModel(fitted, loaded.label_columns))


def multilabel_measures(labels: Any, confidences: Any, *, threshold: float = THRESHOLD) -> dict[str, float]:
    """The 16 measures of ``ecc45``, by their keys. One that has no case to count is NaN.

    Args:
        labels: A row of 0 and 1 for each case. A case with an unknown label (NaN) is left out.
        confidences: A table of the same shape, such as ``predict_proba`` gives.
        threshold: A label is predicted when its confidence is at least this.
    """
    threshold = ensemble.THRESHOLDS.check("threshold", threshold)
    remedy = "Give a row for each case, with a number for each label."
    try:
        scores = np.asarray(confidences, np.float64)
    except (TypeError, ValueError):
        raise InputError("the confidences are not a table of numbers", remedy) from None
    if scores.ndim != 2 or not scores.size:
        raise InputError(f"the confidences have the shape {scores.shape}", remedy)
    if np.isnan(scores).any():
        raise InputError("a confidence is NaN", remedy)
    truth = read_labels(labels, len(scores))
    if truth.classes is not None:
        raise InputError("the labels are one column of classes", "Give a row of 0 and 1 for each case.")
    if truth.labels.shape != scores.shape:
        shapes = f"the labels have the shape {truth.labels.shape}, and the confidences {scores.shape}"
        raise InputError(shapes, remedy)
    if unknown := unknown_labels_warning(truth.labels):
        warn(unknown)
    return measure(truth.labels, scores, threshold)
